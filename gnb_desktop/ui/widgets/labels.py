"""Labels and buttons that show text as written, where Qt would read HTML and swallow `&`."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QLabel,
    QPushButton,
    QSizePolicy,
)

from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.ui.styling.text_cache import LEFT, TextLine, elided, lay_out
from gnb_desktop.ui.styling.theme import ClassStyle, px
from gnb_desktop.ui.styling.veil import veiled, veiled_words
from gnb_desktop.ui.widgets.typed_number import enter_typed_number

_WRAPPED = Qt.TextFlag.TextWordWrap.value | Qt.AlignmentFlag.AlignBottom.value


def tooltip(text: str) -> str:
    return f"<qt>{escape(isolate_names(text)).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Return text escaped for a button or menu, where `&` marks a shortcut."""
    return isolate_names(text).replace("&", "&&")


def marked(name: str, style: ClassStyle) -> str:
    """Return rich text of a class’s symbol in its colour, followed by its name."""
    return f'<span style="color:{style.colour}">{style.glyph}</span>&nbsp;{escape(name)}'


class Text(QLabel):
    """A label that wraps. Its text is plain unless `rich`, and then the caller escapes what users wrote."""

    def __init__(self, text: str = "", *, role: str = "", id: str = "", rich: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.RichText if rich else Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(True)
        self.setObjectName(id)
        self.setProperty("role", role)

    def setText(self, text: str) -> None:
        self._written = text
        super().setText(isolate_names(veiled_words(self, text)))

    def veil(self) -> None:
        self.setText(self._written)


class Line(Text):
    """One line of text. Where it does not fit it shrinks, then is cut with … and shows whole as a tooltip.

    With `stretch` it takes whatever width it is given, so that a new text does not lay the window out again.
    """

    _text = ""
    wraps = False  # It goes on to further lines if it is given the height.
    keeps_end = False  # Words are dropped from the start instead, so that a sum keeps its result.

    def __init__(self, text: str = "", *, role: str = "", id: str = "", stretch: bool = False) -> None:
        self._stretch = stretch
        super().__init__(text, role=role, id=id)
        self.setWordWrap(False)
        policy = QSizePolicy.Policy
        self.setSizePolicy(policy.Ignored if stretch else policy.Preferred, policy.Fixed)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        """Set the text without QLabel, which asks for a new layout at every change."""
        self._written = text
        if (text := isolate_names(veiled_words(self, text))) != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()
            if not self._stretch:
                self.updateGeometry()

    def clear(self) -> None:
        self.setText("")

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._text) + 2, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def height_in(self, width: int) -> int:
        """Return the height that the text needs if it wraps, or 0 if one of its words is too wide."""
        if round(lay_out(self._text, self.font()).width) < width:
            return self.fontMetrics().height()
        box = self.fontMetrics().boundingRect(QRect(0, 0, width, 0), _WRAPPED, self._text)
        return box.height() if box.width() <= width else 0

    def paintEvent(self, event: QPaintEvent) -> None:
        line = whole = lay_out(self._text, font := self.font())
        if (
            self.wraps
            and self.height() > 1.5 * line.height
            and 0 < self.height_in(self.width()) <= self.height()
        ):
            self.setToolTip("")
            with QPainter(self) as painter:
                painter.drawText(self.rect(), _WRAPPED, self._text)
            return
        if round(line.width) >= self.width():
            line = _squeezed(self._text, font, self.width(), self.keeps_end)
        tip = "" if line.layout.text() == whole.layout.text() else tooltip(self._text)
        if tip != self.toolTip():
            self.setToolTip(tip)
        with QPainter(self) as painter:
            line.draw(painter, QRectF(self.rect()), LEFT)


def _squeezed(text: str, font: QFont, width: int, keeps_end: bool) -> TextLine:
    """Fit text into `width`: first in smaller type, then by cutting it."""
    least = max(px(11), round(0.7 * font.pixelSize()))
    while round(lay_out(text, font).width) >= width and font.pixelSize() > least:
        font = QFont(font)
        font.setPixelSize(font.pixelSize() - 1)
    words = text.split(" ")
    while keeps_end and round(lay_out(text, font).width) >= width and len(words := words[1:]) > 1:
        text = " ".join(["…", *words])
    return elided(text, font, width)


class Button(QPushButton):
    def __init__(
        self, text: str, clicked: Callable[[], object] = lambda: None, *, id: str = "", role: str = ""
    ) -> None:
        super().__init__()
        self.set_text(text)
        self.setObjectName(id)
        self.setProperty("role", role)
        # A click leaves the keyboard where it was, so `_press` enters any number that is typed there.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._clicked = clicked
        self.clicked.connect(self._press)

    def set_text(self, text: str) -> None:
        self._written = text
        self.setText(literal(text := veiled(self, text)))
        self.setAccessibleName(text)

    def veil(self) -> None:
        self.set_text(self._written)

    def set_role(self, role: str) -> None:
        self.setProperty("role", role)
        self.style().polish(self)

    def _press(self) -> None:
        if enter_typed_number():
            self._clicked()
