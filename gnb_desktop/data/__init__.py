"""From bytes to a typed table."""
