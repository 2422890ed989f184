"""Lines of text that are laid out once and drawn many times, since laying out costs more than drawing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout
from PySide6.QtWidgets import QWidget

from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.veil import veiled

# An alignment is the share of the spare width that goes before the text.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
_BREAKS_TO_SPACES = str.maketrans("\n\r\t\u2028", "    ")
_painting: list[QWidget] = []


class TextLine(NamedTuple):
    """A laid-out line with its size in pixels. `ascent` is the height above its baseline."""

    layout: QTextLayout
    width: float
    height: float
    ascent: float

    def draw(self, painter: QPainter, box: QRectF, align: float = CENTRE) -> None:
        """Draw the line in the pen's colour, half way down `box`."""
        x, y = box.x() + align * (box.width() - self.width), box.y() + (box.height() - self.height) / 2
        self.layout.draw(painter, QPointF(x, y))


@contextmanager
def painting(widget: QWidget) -> Iterator[None]:
    """Put all text that is laid out meanwhile under the cover that `widget` is under."""
    _painting.append(widget)
    try:
        yield
    finally:
        _painting.pop()


def lay_out(text: str, font: QFont) -> TextLine:
    """Lay out plain text on one line. `font` is a key of the cache, so it must not be changed afterwards."""
    return _laid_out(veiled(_painting[-1], text) if _painting else text, font)


@theme.font_cache(1024)
def _laid_out(text: str, font: QFont) -> TextLine:
    layout = QTextLayout(isolate_names(text).translate(_BREAKS_TO_SPACES), font)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return TextLine(layout, line.horizontalAdvance(), line.ascent() + line.descent(), line.ascent())


def elided(text: str, font: QFont, width: float) -> TextLine:
    """Lay out text on one line, ending in … if it is wider than `width`."""
    line = lay_out(text, font)
    return line if line.width <= round(width) else _cut(line.layout.text(), font, round(width))


def write(painter: QPainter, box: QRectF, text: str, colour: str, align: float = CENTRE) -> None:
    """Draw one line in the painter's font, ending in … where the box is too narrow."""
    painter.setPen(QColor(colour))
    elided(text, painter.font(), box.width()).draw(painter, box, align)


def text_width(painter: QPainter, text: str) -> int:
    return round(lay_out(text, painter.font()).width)


@theme.font_cache(256)
def _cut(text: str, font: QFont, width: int) -> TextLine:
    return _laid_out(QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, width), font)
