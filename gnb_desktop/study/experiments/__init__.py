"""Work that fits many models, as jobs."""
