"""A thousand cases, an icon each."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from gnb_desktop.study.topics.bayes import ICONS, RESULTS, Result, in_icons
from gnb_desktop.ui import theme
from gnb_desktop.ui.plots.lettering import LEFT, RIGHT, write
from gnb_desktop.ui.plots.rule.outcomes import FAINT, Outcomes
from gnb_desktop.ui.theme import px
from gnb_desktop.wording import clipped


class Crowd(Outcomes):
    def title(self) -> str:
        return in_icons(self.rule)

    def amount(self, side: int, result: Result) -> str:
        return f"{self.rule.icons(side, result):,}"

    def _groups(self) -> Iterator[tuple[int, Result]]:
        """The observed result first, so that the cases which still count stand together."""
        for result in sorted(RESULTS, key=lambda result: result != self.rule.observed):
            yield from ((0, result), (1, result))

    def draw(self, painter: QPainter, room: QRectF) -> None:
        field = room.adjusted(0, 0, 0, -px(72))
        pitch, across = max((min(field.width() / n, field.height() * n / ICONS), n) for n in (20, 25, 40, 50))
        left, top = field.center().x() - pitch * across / 2, field.center().y() - pitch * ICONS / across / 2
        first = 0
        for line, (side, result) in enumerate(self._groups()):
            n = self.rule.icons(side, result)
            places = [
                (left + (i % across + 0.5) * pitch, top + (i // across + 0.5) * pitch)
                for i in range(first, first + n)
            ]
            self._icons(painter, side, result, places, pitch)
            first += n
            y, x = top + pitch * ICONS / across + px(6 + 16 * line), min(left, room.right() - px(200))
            self._icons(painter, side, result, [(x + px(6), y + px(8))], px(12))
            colour = theme.now().ink if result == self.rule.observed else theme.now().muted
            write(painter, QRectF(x + px(12), y, px(36), px(16)), self.amount(side, result), colour, RIGHT)
            names = f"{clipped(self.rule.sides[side], 16)}, {self.rule.name(result)}"
            write(painter, QRectF(x + px(53), y, room.right() - x - px(53), px(16)), names, colour, LEFT)

    def _icons(
        self, painter: QPainter, side: int, result: Result, places: list[tuple[float, float]], pitch: float
    ) -> None:
        seen = result == self.rule.observed
        r = pitch * (0.42 if seen else 0.27)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint(self.styles[side].colour, 1 if seen else 2 * FAINT))
        triangle = QPolygonF([QPointF(-1.1 * r, -r), QPointF(1.1 * r, -r), QPointF(0, 1.1 * r)])
        for x, y in places:
            if side:
                painter.drawEllipse(QPointF(x, y), r, r)
            else:
                painter.drawConvexPolygon(triangle.translated(x, y))
