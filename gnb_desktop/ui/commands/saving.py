"""Saving, and guarding unsaved work."""

from PySide6.QtCore import QObject

from gnb_desktop.ui.frame.shell import Shell


class Saving(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)

    def may_leave(self, closing: bool = False) -> bool:
        return True
