"""The most telling words, each with a bar for how much likelier it is in its class than in any other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from gnb_desktop.ui.plots.base.figure import Painted
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import LEFT, RIGHT, write
from gnb_desktop.ui.styling.theme import class_styles, px


@dataclass(frozen=True)
class WordBar:
    word: str
    k: int
    log_ratio: float
    text: str


class WordBars(Painted):
    picked = Signal(str)

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.bars: Sequence[WordBar] = ()
        self._classes: tuple[str, ...] = ()
        self._chosen = ""
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumWidth(px(220))

    def show_words(self, classes: tuple[str, ...], bars: Sequence[WordBar], chosen: str) -> None:
        self._classes, self.bars, self._chosen = classes, bars, chosen
        self.describe("; ".join(f"{bar.word}: {classes[bar.k]} {bar.text}" for bar in bars))
        self.update()

    def lines(self) -> list[tuple[QRectF, WordBar | int]]:
        """Return each line's box and content: a class's index as a heading, then that class's words."""
        entries: list[WordBar | int] = []
        for k, bars in groupby(self.bars, lambda bar: bar.k):
            entries += [k, *bars]
        top, room = px(24), self.height() - px(44)
        height = min(px(56), room / max(len(entries), 1))
        return [(QRectF(0, top + i * height, self.width(), height), it) for i, it in enumerate(entries)]

    def paint(self, painter: QPainter) -> None:
        colours, styles = theme.now(), class_styles(self._classes)
        painter.setFont(theme.font(bold=True))
        write(painter, QRectF(0, 0, self.width(), px(18)), self.accessibleName(), colours.ink, LEFT)
        painter.setFont(theme.font(12))
        longest = max((bar.log_ratio for bar in self.bars if math.isfinite(bar.log_ratio)), default=1)
        for line, entry in self.lines():
            if isinstance(entry, WordBar):
                self._paint_bar(painter, line, entry, min(entry.log_ratio / longest, 1))
            else:
                write(
                    painter,
                    line,
                    f"for {styles[entry].glyph} {self._classes[entry]}",
                    styles[entry].colour,
                    LEFT,
                )
        foot = "likelihood ratio (log scale)" if self.bars else "none"
        write(painter, QRectF(0, self.height() - px(20), self.width(), px(20)), foot, colours.muted, RIGHT)

    def _paint_bar(self, painter: QPainter, line: QRectF, bar: WordBar, length: float) -> None:
        colour, start = class_styles(self._classes)[bar.k].colour, 0.33 * line.width()
        if bar.word == self._chosen:
            painter.fillRect(line, theme.tint(theme.now().handle, 0.18))
        end = start + length * (line.width() - start - px(56))
        box = QRectF(start, line.top() + 0.18 * line.height(), end - start, 0.64 * line.height())
        painter.fillRect(box, theme.tint(colour, 0.6))
        write(painter, line.adjusted(0, 0, start - line.width() - px(6), 0), bar.word, theme.now().ink, RIGHT)
        write(painter, line.adjusted(end + px(4), 0, 0, 0), bar.text, colour, LEFT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for line, entry in self.lines():
            if isinstance(entry, WordBar) and line.contains(event.position()):
                self.picked.emit(entry.word)
