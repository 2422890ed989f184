"""A typed answer: its value, whether it is right, and the hint if it is not."""
