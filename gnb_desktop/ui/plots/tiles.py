"""Features side by side as small plots. A click, or the arrow keys and Enter, opens one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter

from gnb_desktop.study.topics.features.overview import Sketch
from gnb_desktop.ui import theme
from gnb_desktop.ui.plots.figure import Painted
from gnb_desktop.ui.plots.word_bars import write
from gnb_desktop.ui.theme import ClassStyle, class_styles, px
from gnb_desktop.ui.widgets.basics import column, tooltip
from gnb_desktop.ui.widgets.grid import LEFT
from gnb_desktop.ui.widgets.legend import Legend

_SHAPE = 1.4
_CENTRE = Qt.AlignmentFlag.AlignCenter


@dataclass(frozen=True)
class Tile:
    name: str
    rank: int
    score: str
    sketch: Sketch


class Tiles(Painted):
    opened = Signal(str)

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.tiles: Sequence[Tile] = ()
        self._styles: tuple[ClassStyle, ...] = ()
        self._current = 0
        self._legend = Legend()
        self.setLayout(column(self._legend, 1))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMouseTracking(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumHeight(px(300))

    def show_tiles(self, classes: tuple[str, ...], tiles: Sequence[Tile], current: str) -> None:
        self.tiles, self._styles = tiles, class_styles(classes)
        self._current = next((i for i, tile in enumerate(tiles) if tile.name == current), 0)
        self._legend.show_classes(classes)
        self.describe("; ".join(f"{tile.rank}. {tile.name}, {tile.score}" for tile in tiles))
        self.update()

    def _room(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, self._legend.geometry().bottom() + px(6), 0, 0)

    def _across(self) -> int:
        """The number of columns that gives the largest tiles."""
        room, n = self._room(), max(len(self.tiles), 1)
        return max(
            range(1, n + 1), key=lambda c: min(room.width() / c / _SHAPE, room.height() / math.ceil(n / c))
        )

    def boxes(self) -> list[QRectF]:
        room, across, gap = self._room(), self._across(), px(6)
        width = (room.width() + gap) / across
        height = (room.height() + gap) / max(math.ceil(len(self.tiles) / across), 1)
        return [
            QRectF(i % across * width, room.top() + i // across * height, width - gap, height - gap)
            for i in range(len(self.tiles))
        ]

    def paint(self, painter: QPainter) -> None:
        colours = theme.now()
        for i, (box, tile) in enumerate(zip(self.boxes(), self.tiles, strict=True)):
            painter.setPen(
                theme.pen(colours.accent, 2 if self.hasFocus() else 1)
                if i == self._current
                else Qt.PenStyle.NoPen
            )
            painter.setBrush(QColor(colours.panel))
            painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), px(8), px(8))
            inner, line = box.adjusted(px(8), px(5), -px(8), -px(5)), px(17)
            title = QRectF(inner.left(), inner.top(), inner.width(), line)
            painter.setPen(QColor(colours.ink))
            painter.setFont(theme.font(12.5, bold=inner.width() > px(150)))
            write(painter, title, LEFT, f"{tile.rank}. {tile.name}")
            painter.setFont(theme.font(11.5))
            painter.setPen(QColor(colours.muted))
            write(painter, title.translated(0, line), LEFT, tile.score)
            roomy = inner.height() > 5 * line
            picture = inner.adjusted(0, (2.2 if roomy else 1.6) * line, 0, -line if roomy else 0)
            foot = QRectF(picture.left(), picture.bottom(), picture.width(), line) if roomy else None
            paint = {"number": self._curves, "category": self._bars, "text": self._words}[tile.sketch.kind]
            paint(painter, picture, tile.sketch, foot)

    def _curves(self, painter: QPainter, box: QRectF, sketch: Sketch, foot: QRectF | None) -> None:
        assert sketch.x is not None
        if foot:
            write(painter, foot, _CENTRE, sketch.labels[0])
        x, ys = box.left() + sketch.x * box.width(), box.bottom() - sketch.heights * box.height()
        for y, style in zip(ys.T, self._styles, strict=True):
            painter.strokePath(pg.arrayToQPath(x, y), style.pen(1.8 if len(self._styles) <= 6 else 1))

    def _bars(self, painter: QPainter, box: QRectF, sketch: Sketch, foot: QRectF | None) -> None:
        group = box.width() / len(sketch.labels)
        width = 0.7 * group / len(self._styles)
        cap = px(13) if width > px(8) else 0
        room = box.height() - cap / 2
        for i, (label, heights) in enumerate(zip(sketch.labels, sketch.heights * room, strict=True)):
            left = box.left() + i * group
            for k, (height, style) in enumerate(zip(heights, self._styles, strict=True)):
                bar = QRectF(left + 0.15 * group + k * width, box.bottom() - height, 0.9 * width, height)
                painter.fillRect(bar, style.brush)
                if cap:
                    painter.setPen(QColor(style.colour))
                    painter.drawText(
                        QRectF(bar.center().x() - cap, bar.top() - cap, 2 * cap, cap), _CENTRE, style.glyph
                    )
            painter.setPen(QColor(theme.now().muted))
            if foot and group > px(30):
                write(
                    painter,
                    QRectF(left, foot.top(), group - 2, foot.height()),
                    _CENTRE,
                    label,
                )

    def _words(self, painter: QPainter, box: QRectF, sketch: Sketch, foot: QRectF | None) -> None:
        """As many of the words as fit, in two columns, in type that grows with the tile."""
        box = box.united(foot or box)
        lines = max(1, min(math.ceil(len(sketch.labels) / 2), int(box.height() / px(16))))
        height = box.height() / lines
        painter.setFont(theme.font(min(max(0.4 * height / theme.now().scale, 12), 26)))
        shown = np.unique(np.linspace(0, len(sketch.labels), 2 * lines, endpoint=False, dtype=int))
        for place, i in enumerate(shown[: len(sketch.labels)]):
            style, width = self._styles[sketch.heights[i].argmax()], box.width() / 2
            painter.setPen(QColor(style.colour))
            cell = QRectF(
                box.left() + place // lines * width, box.top() + place % lines * height, width, height
            )
            write(painter, cell, LEFT, f"{style.glyph} {sketch.labels[i]}")

    def _under(self, event: QMouseEvent) -> Tile | None:
        pairs = zip(self.boxes(), self.tiles, strict=True)
        return next((tile for box, tile in pairs if box.contains(event.position())), None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tile = self._under(event)
        self.setToolTip(tooltip(f"{tile.name}\n{tile.score}" if tile else ""))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (tile := self._under(event)):
            self.opened.emit(tile.name)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, across, keys = event.key(), self._across(), Qt.Key
        steps = {keys.Key_Left: -1, keys.Key_Right: 1, keys.Key_Up: -across, keys.Key_Down: across}
        if self.tiles and key in steps:
            self._current = min(max(self._current + steps[Qt.Key(key)], 0), len(self.tiles) - 1)
            self.update()
        elif self.tiles and key in (keys.Key_Return, keys.Key_Enter, keys.Key_Space):
            self.opened.emit(self.tiles[self._current].name)
        else:
            super().keyPressEvent(event)
