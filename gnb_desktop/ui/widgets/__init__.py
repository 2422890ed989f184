"""Small parts that many screens share."""
