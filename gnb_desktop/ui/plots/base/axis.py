"""A plot's axis, with ticks that are numbers, percentages or names."""

import math
from collections.abc import Iterator
from html import escape

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem

from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.study.formatting.numbers import digits_for, short
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import lay_out
from gnb_desktop.ui.styling.theme import px


class Axis(pg.AxisItem):
    """An axis whose ticks pyqtgraph chooses. They are painted here, from cached text, for speed."""

    _title: str | None = None
    _fitted: object = None

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=px(4))
        self._percent = False
        self.is_blank = False
        self._names: list[tuple[float, str]] | None = None
        self._ticked: tuple[object, list[tuple[float, str]]] = None, []
        self.enableAutoSIPrefix(False)
        self.setTextPen(QColor(theme.now().muted))
        self.setStyle(maxTickLevel=0, hideOverlappingLabels=False)
        self.setTickDensity(1.6 / theme.now().scale)
        self.label.setFont(theme.font(12.5))
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)

    def set_title(self, title: str) -> None:
        self._title = title
        # pyqtgraph centres a label only when the axis is resized.
        self.resizeEvent()

    def resizeEvent(self, ev: object = None) -> None:
        """Fit the title to the axis: set it a little smaller, and then cut it short."""
        if self._title is None:
            return super().resizeEvent(ev)
        # An upright title may run down beside the other axis.
        upright = self.orientation == "left"
        room = self.size().height() + px(48) if upright else self.size().width() + px(24)
        sizes = (theme.font(size) for size in (12.5, 11.5))
        font = next((it for it in sizes if lay_out(self._title, it).width <= room), theme.font(10.5))
        text = QFontMetricsF(font).elidedText(self._title, Qt.TextElideMode.ElideLeft, room)
        if (text, font) != self._fitted:
            self._fitted = text, font
            self.label.setFont(font)
            self.setLabel(escape(isolate_names(text)))
        super().resizeEvent(ev)
        if upright:
            self.label.setY(max(self.label.y(), self.label.boundingRect().width() - px(10)))

    def set_percent(self, percent: bool) -> None:
        if percent != self._percent:
            self._percent = percent
            self.update()

    def set_blank(self, blank: bool) -> None:
        """Leave the ticks out, so that no value can be read off, or put them back."""
        if blank != self.is_blank:
            self.is_blank = blank
            self.update()

    def name_ticks(self, names: list[tuple[float, str]] | None) -> None:
        """Put ticks with these names at these values, or with None go back to numbers."""
        if names != self._names:
            self._names = names
            self.update()

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._percent:
            return [f"{short(round(100 * value, 9))}%" for value in values]
        ticks = (round(value / spacing) * spacing for value in values)
        return [short(tick, digits_for(tick, spacing, least=6)) for tick in ticks]

    def _ticks(self, length: float) -> Iterator[tuple[float, str]]:
        """Yield each tick's distance in pixels from the start of the axis's range, and its text."""
        (start, end), ticks = self.range, self._names
        if ticks is None:
            spacing, _ = next(iter(self.tickSpacing(start, end, length + 2)), (1.0, 0))
            values = [i * spacing for i in range(math.ceil(start / spacing), math.floor(end / spacing) + 1)]
            ticks = list(zip(values, self.tickStrings(values, 1, spacing), strict=True))
        for value, text in ticks if end != start else ():
            if 0 <= (share := (value - start) / (end - start)) <= 1:
                yield share * length, text

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, *_: object) -> None:
        if (exposed := option.exposedRect).isEmpty():
            return
        (width, height), tick, upright = self.size().toTuple(), px(4), self.orientation == "left"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(theme.pen(theme.now().muted))
        painter.drawLine(
            QLineF(width - 1, -1, width - 1, height + 1) if upright else QLineF(-1, 1, width + 1, 1)
        )
        if self.is_blank:
            return
        length = height if upright else width
        if (key := (*self.range, length, self._percent, self._names)) != self._ticked[0]:
            self._ticked = key, list(self._ticks(length))
        marks = [
            QLineF(width, height - along, width - tick, height - along)
            if upright
            else QLineF(along, 0, along, tick)
            for along, _ in self._ticked[1]
        ]
        painter.drawLines(marks)
        # A change within the plot exposes the edge of its axes too, but not their numbers.
        if (width - exposed.left() if upright else exposed.bottom()) < 2 * tick - 1:
            return
        room, font = self.boundingRect(), theme.font(12)
        for along, text in self._ticked[1]:
            line = lay_out(text, font)
            box = QRectF(along - line.width / 2, 2 * tick, line.width, line.height)
            if upright:
                box.moveCenter(QPointF(width - 2 * tick - line.width / 2, height - along))
            if room.contains(box):
                line.draw(painter, box)
