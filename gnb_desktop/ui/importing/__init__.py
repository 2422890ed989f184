"""Bringing data in: where it comes from, the import panel, and new rows to classify."""
