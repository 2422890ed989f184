"""Picking a quantity or parts of the screen, by a click or from a list."""
