"""Pictures, tables and reports, written to files. It runs offscreen for the command line."""
