"""Release checks: each runs the product as a user gets it, and keeps what it saw."""
