"""A box for several lines of plain text."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from gnb_desktop.messages import InputError
from gnb_desktop.ui.styling.theme import px


class ProseBox(QPlainTextEdit):
    """Hands each edit to `edited`, and takes back one for which that raises InputError."""

    refused = Signal(str)

    def __init__(self, edited: Callable[[str], object], height: int) -> None:
        super().__init__()
        self._edited, self._kept = edited, ""
        self.setTabChangesFocus(True)
        self.setFixedHeight(px(height))
        self.textChanged.connect(self._changed)

    def show_text(self, text: str) -> None:
        if text != self._kept:
            self._kept = text
            self.blockSignals(True)
            self.setPlainText(text)
            self.moveCursor(QTextCursor.MoveOperation.End)
            self.blockSignals(False)

    def _changed(self) -> None:
        before, self._kept = self._kept, self.toPlainText()
        try:
            if self._kept != before:
                self._edited(self._kept)
        except InputError as error:
            cursor = self.textCursor()
            place = cursor.position() - (len(self._kept) - len(before))
            self.show_text(before)
            cursor.setPosition(min(max(place, 0), len(before)))
            self.setTextCursor(cursor)
            self.refused.emit(str(error))
