"""The most telling words, each with a bar for how much likelier it is in its class than in any other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from gnb_desktop.study.formats import clipped
from gnb_desktop.ui import theme
from gnb_desktop.ui.plots.figure import Painted
from gnb_desktop.ui.theme import class_styles, px
from gnb_desktop.ui.widgets.grid import LEFT, RIGHT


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
        """Each word's line, after a line with its class's number. Many classes go by their symbols alone."""
        entries: list[WordBar | int] = []
        for i, bar in enumerate(self.bars):
            opens = i == 0 or bar.k != self.bars[i - 1].k
            entries += [bar.k, bar] if opens and len(self._classes) <= 4 else [bar]
        top, room = px(24), self.height() - px(44)
        height = min(px(28), room / max(len(entries), 1))
        return [(QRectF(0, top + i * height, self.width(), height), it) for i, it in enumerate(entries)]

    def paint(self, painter: QPainter) -> None:
        colours, styles = theme.now(), class_styles(self._classes)
        painter.setFont(theme.font(bold=True))
        painter.drawText(QRectF(0, 0, self.width(), px(22)), LEFT, self.accessibleName())
        painter.setFont(theme.font(12))
        longest = max((bar.log_ratio for bar in self.bars if math.isfinite(bar.log_ratio)), default=1)
        for line, entry in self.lines():
            if isinstance(entry, WordBar):
                self._paint_bar(painter, line, entry, min(entry.log_ratio / longest, 1))
            else:
                painter.setPen(QColor(styles[entry].colour))
                write(painter, line, LEFT, f"for {styles[entry].glyph} {self._classes[entry]}")
        painter.setPen(QColor(colours.muted))
        foot = QRectF(0, self.height() - px(20), self.width(), px(20))
        write(
            painter, foot, RIGHT, "likelihood ratio (log scale)" if self.bars else "No word favours a class."
        )

    def _paint_bar(self, painter: QPainter, line: QRectF, bar: WordBar, length: float) -> None:
        style, start = class_styles(self._classes)[bar.k], 0.33 * line.width()
        if bar.word == self._chosen:
            painter.fillRect(line, theme.tint(theme.now().handle, 0.18))
        end = start + length * (line.width() - start - px(72))
        box = QRectF(start, line.top() + 0.18 * line.height(), end - start, 0.64 * line.height())
        painter.fillRect(box, theme.tint(style.colour, 0.6))
        painter.setPen(QColor(theme.now().ink))
        write(painter, line.adjusted(0, 0, start - line.width() - px(6), 0), RIGHT, bar.word)
        painter.setPen(QColor(style.colour))
        write(painter, line.adjusted(end + px(4), 0, 0, 0), LEFT, f"{style.glyph} {bar.text}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for line, entry in self.lines():
            if isinstance(entry, WordBar) and line.contains(event.position()):
                self.picked.emit(entry.word)


def write(painter: QPainter, box: QRectF, align: Qt.AlignmentFlag, text: str) -> None:
    """One line, cut short with … where it does not fit."""
    text = clipped(text, 120)
    painter.drawText(
        box, align, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
    )
