"""Bars from prior to posterior, one beside each row of a table."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPolygonF

from gnb_desktop.study.topics.explain.sentences import headline
from gnb_desktop.study.topics.explain.waterfall import Waterfall, WaterfallBar
from gnb_desktop.ui.plots.base.figure import Figure, Painted
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import CENTRE, LEFT, RIGHT, text_width, write
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import cover_over, veiled

AXIS_HEIGHT = 36
_MOST_EXPORTED = 40


@dataclass(frozen=True)
class Rows:
    """Where the table's rows lie: factors scroll between `top` and `bottom`, then come the totals."""

    top: int
    bottom: int
    height: int
    scrolled: int = 0
    totals: int = 3

    def band(self, i: int) -> float:
        return self.top + i * self.height - self.scrolled

    @property
    def axis(self) -> int:
        return self.bottom + self.totals * self.height


class _Bars(Painted):
    """The waterfall's bars and axis, with `gutter` pixels at the left for the steps' names."""

    def __init__(self, id: str, title: str, rows: Callable[[], Rows], gutter: int = 0) -> None:
        super().__init__(id, title)
        self.rows, self._gutter = rows, gutter
        self.waterfall: Waterfall | None = None
        self.selected: int | None = None
        self._span = (-1.0, 1.0)
        self._styles: tuple[theme.ClassStyle, ...] = ()

    def show_waterfall(self, waterfall: Waterfall) -> None:
        self.waterfall, self._span = waterfall, waterfall.span
        self._styles = theme.class_styles(waterfall.working.class_titles)
        self.describe(waterfall.describe())
        self.update()

    def steps(self, waterfall: Waterfall, rows: Rows) -> Iterator[tuple[int, WaterfallBar]]:
        first, last = rows.scrolled // rows.height, (rows.scrolled + rows.bottom - rows.top) // rows.height
        return ((i, waterfall.step(i)) for i in range(first, min(last + 1, len(waterfall))))

    def x_of(self, level: float) -> float:
        """Return the x in pixels of a level on the axis. Infinite levels run to the edge."""
        (low, high), left, right = self._span, self._gutter + px(8), self.width() - px(4)
        margin = min(px(58), 0.2 * (right - left))
        x = left + margin + (level - low) / (high - low) * (right - left - 2 * margin)
        return min(max(x, left), right)

    def paint(self, painter: QPainter) -> None:
        if (waterfall := self.waterfall) is None:
            return
        rows = self.rows()
        painter.setFont(theme.font(12))
        body = QRectF(0, rows.top, self.width(), rows.bottom - rows.top)
        if self.selected is not None:
            strip = QRectF(0, rows.band(self.selected), self.width(), rows.height - 1)
            painter.fillRect(strip.intersected(body), theme.tint(theme.now().selection, 0.55))
        self._paint_heads(painter, waterfall, rows)
        self._paint_axis(painter, waterfall, rows)
        painter.setClipRect(body)
        for i, step in self.steps(waterfall, rows):
            self._paint_step(painter, step, rows.band(i), rows.height)
        painter.setClipping(False)
        painter.setFont(theme.font(12, bold=True))
        self._paint_step(painter, waterfall.total, rows.bottom, rows.height, onward=2)
        self._paint_outcome(painter, waterfall.outcome, rows.bottom + 2 * rows.height, rows.height)
        if waterfall.costs is not None:
            self._paint_step(painter, waterfall.costs, rows.axis - rows.height, rows.height, onward=0.5)

    def _paint_heads(self, painter: QPainter, waterfall: Waterfall, rows: Rows) -> None:
        half = (self.width() - self._gutter - px(12)) / 2
        for side, k in enumerate(waterfall.working.pair):
            name, style = waterfall.working.class_titles[k], self._styles[k]
            name = painter.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, round(half) - px(36))
            box = QRectF(self._gutter + px(8) + side * half, rows.top - px(26), half, px(26))
            text = f"{style.glyph} {name} →" if side else f"← {style.glyph} {name}"
            write(painter, box, text, style.colour, RIGHT if side else LEFT)
        painter.setPen(theme.pen(theme.now().line))
        for y in (rows.top - 0.5, rows.bottom + 0.5):
            painter.drawLine(QPointF(0, y), QPointF(self.width(), y))

    def ticks(self, waterfall: Waterfall) -> list[tuple[float, str]]:
        """Return the axis's ticks, or only a bare middle line if they would tell a covered value."""
        found = cover_over(self)
        covered = found is not None and any(id.startswith("explain.posterior") for id in found[0].ids)
        if covered or any(veiled(self, text) != text for _, text in waterfall.ticks):
            return [(0, "")]
        return waterfall.ticks

    def _paint_axis(self, painter: QPainter, waterfall: Waterfall, rows: Rows) -> None:
        now, y, left = theme.now(), rows.axis + 0.5, self._gutter + px(8)
        taken: list[QRectF] = []
        for level, text in self.ticks(waterfall):
            x, width = round(self.x_of(level)) + 0.5, text_width(painter, text) + px(10)
            box = QRectF(x - width / 2, y + px(3), width, px(15))
            if math.isinf(level):
                box.moveLeft(left - px(4) if level < 0 else self.width() - width)
            elif not left < box.left() < box.right() < self.width() - px(4):
                continue
            if not any(map(box.intersects, taken)):
                taken.append(box)
                side = self._styles[waterfall.working.pair[level > 0]].colour
                painter.setPen(theme.pen(now.muted if level == 0 else theme.tint(now.muted, 0.14)))
                painter.drawLine(QPointF(x, rows.top), QPointF(x, y + px(3)))
                write(painter, box, text, side if level else now.muted, CENTRE)
        painter.setPen(theme.pen(now.muted))
        painter.drawLine(QPointF(left, y), QPointF(self.width(), y))
        write(
            painter, QRectF(left, y + px(18), self.width() - left, px(17)), waterfall.axis, now.muted, CENTRE
        )

    def _paint_step(
        self, painter: QPainter, step: WaterfallBar, top: float, height: int, onward: float = 0.7
    ) -> None:
        """Paint one bar, and a dotted line from its end that reaches `onward` rows down."""
        now, middle = theme.now(), top + height / 2
        colour = now.muted if step.k is None else self._styles[step.k].colour
        self._paint_name(painter, step.name, top, height)
        start = self.x_of(0 if math.isnan(step.start) else step.start)
        end = start if math.isnan(step.end) else self.x_of(step.end)
        if math.isfinite(step.end):
            painter.setPen(theme.pen(now.muted, 1, Qt.PenStyle.DotLine))
            painter.drawLine(
                QPointF(end, middle - (0 if step.text else 0.3 * height)),
                QPointF(end, middle + onward * height),
            )
        if not step.text:
            return
        if not math.isnan(step.end):
            _arrow(painter, start, end, middle, 0.3 * min(height, px(44)), colour)
        text = step.text if step.k is None else f"{self._styles[step.k].glyph} {step.text}"
        self._paint_label(painter, text, colour, (start, end), top, height)

    def _paint_outcome(self, painter: QPainter, step: WaterfallBar, top: float, height: int) -> None:
        self._paint_name(painter, step.name, top, height)
        colour = theme.now().muted if step.k is None else self._styles[step.k].colour
        text = step.text if step.k is None else f"{self._styles[step.k].glyph} {step.text}"
        width, x = (
            text_width(painter, text) + px(16),
            self.x_of(0 if step.k is None else step.end),
        )
        left = min(max(x - width / 2, self._gutter + px(8)), self.width() - width)
        pill = QRectF(left, top + height / 2 - px(10), width, px(20))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(pill, px(10), px(10))
        write(painter, pill, text, theme.now().paper, CENTRE)

    def _paint_name(self, painter: QPainter, name: str, top: float, height: int) -> None:
        if self._gutter:
            write(painter, QRectF(px(8), top, self._gutter - px(8), height), name, theme.now().ink, RIGHT)

    def _paint_label(
        self, painter: QPainter, text: str, colour: str, bar: tuple[float, float], top: float, height: int
    ) -> None:
        """Paint a bar's label past its tip where that fits, else behind its tail, else on the bar."""
        width, gap = text_width(painter, text) + 2, px(4)
        behind = theme.now().paper
        sides = [max(bar) + gap, min(bar) - gap - width]
        for left in sides if bar[1] >= bar[0] else sides[::-1]:
            if self._gutter + gap <= left <= self.width() - width:
                break
        else:
            left = max(self._gutter + gap, min((sum(bar) - width) / 2, self.width() - width))
            colour, behind = behind, colour
        box = QRectF(left, top + height / 2 - px(7), width, px(14))
        painter.fillRect(box, QColor(behind))
        write(painter, box.adjusted(0, -px(3), 0, px(3)), text, colour, CENTRE)


def _arrow(painter: QPainter, start: float, end: float, y: float, half: float, colour: str) -> None:
    """Paint a bar with a point, which shows its direction without relying on colour."""
    length = max(abs(end - start), 1.5)
    way = 1 if end >= start else -1
    tip, neck = start + way * length, start + way * max(length - 0.8 * half, min(length, 1.5))
    corners = ((start, y - half), (neck, y - half), (tip, y), (neck, y + half), (start, y + half))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))


class WaterfallPlot(_Bars):
    """The waterfall beside Explain's table. `picked` gives a factor's index, or None for the totals."""

    picked = Signal(object)

    def for_export(self) -> Figure:
        return self if self.waterfall is None else _Standalone(self, self.waterfall)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        rows, y = self.rows(), round(event.position().y())
        if rows.top <= y < rows.axis and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit((y - rows.top + rows.scrolled) // rows.height if y < rows.bottom else None)


class _Standalone(_Bars):
    """The waterfall for export, with a title and every row named."""

    def __init__(self, shown: Figure, waterfall: Waterfall) -> None:
        self._steps = waterfall.condensed(_MOST_EXPORTED)
        rows = Rows(px(60), px(60) + px(24) * len(self._steps), px(24), totals=3 + bool(waterfall.costs))
        super().__init__(shown.objectName(), shown.accessibleName(), lambda: rows, gutter=px(250))
        self.show_waterfall(waterfall)
        ends = [step.end for step in self._steps if math.isfinite(step.end)]
        self._span = min(self._span[0], *ends, 0), max(self._span[1], *ends, 0)
        self._title = headline(waterfall.working)
        self.setFixedSize(px(760), rows.axis + px(AXIS_HEIGHT + 6))

    def steps(self, waterfall: Waterfall, rows: Rows) -> Iterator[tuple[int, WaterfallBar]]:
        return enumerate(self._steps)

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), QColor(theme.now().paper))
        painter.setFont(theme.font(16, bold=True))
        write(
            painter, QRectF(px(8), px(4), self.width() - px(16), px(26)), self._title, theme.now().ink, LEFT
        )
        super().paint(painter)
