"""Guided lessons: their format, their checking and a student's progress."""
