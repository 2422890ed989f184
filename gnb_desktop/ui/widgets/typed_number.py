"""A number that has been typed into a box, but not yet entered."""

from PySide6.QtWidgets import QApplication


def enter_typed_number() -> bool:
    """Enter the number that is being typed, as Enter would. Return False if its box refuses it."""
    commit = getattr(QApplication.focusWidget(), "commit_number", None)
    return commit is None or commit()
