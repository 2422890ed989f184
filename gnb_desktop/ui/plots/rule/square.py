"""The unit square, cut across by the prior and then upwards by each likelihood."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter

from gnb_desktop.study.formatting.numbers import rate
from gnb_desktop.study.state.bayes_rule import Result
from gnb_desktop.study.topics.bayes import decimal
from gnb_desktop.ui.plots.rule.outcomes import CELLS, Outcomes
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import LEFT, RIGHT, text_width, write
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.wording import clipped


class Square(Outcomes):
    """The unit square. `dragged` gives the name of one of the rule's three rates, and its new value."""

    dragged = Signal(str, float)
    released = Signal()

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self._held: str | None = None
        self.setMouseTracking(True)

    def title(self) -> str:
        result, evidence = self.rule.name(self.rule.observed), self.rule.evidence(self.rule.observed)
        return f"The solid area is the evidence: P({clipped(result, 14)})\u00a0=\u00a0{decimal(evidence)}"

    def square(self) -> QRectF:
        room = self.room().adjusted(px(10), px(24), -px(10), -px(60))
        size = min(room.width(), room.height())
        return QRectF(room.center().x() - size / 2, room.center().y() - size / 2, size, size)

    def handles(self) -> dict[str, QPointF]:
        whole, (first, second) = self.square(), (self._cell(side, "positive") for side in (0, 1))
        return {
            "prior": QPointF(first.right(), whole.top() - px(9)),
            "sensitivity": QPointF(first.center().x(), first.top()),
            "false_positive_rate": QPointF(second.center().x(), second.top()),
        }

    def _cell(self, side: int, result: Result) -> QRectF:
        whole, rule = self.square(), self.rule
        width, height = whole.width() * rule.share(side), whole.height() * rule.likelihood(side, result)
        left = whole.right() - width if side else whole.left()
        return QRectF(left, whole.bottom() - height if result == "positive" else whole.top(), width, height)

    def draw(self, painter: QPainter, room: QRectF) -> None:
        rule, whole, now = self.rule, self.square(), theme.now()
        for side, result in CELLS:
            painter.fillRect(self._cell(side, result), self.fill(side, result))
        for side, result in CELLS:
            self._label(painter, side, result)
        x = self.handles()["prior"].x()
        painter.setPen(theme.pen(now.ink, 1))
        painter.drawRect(whole)
        painter.drawLine(QPointF(x, whole.top() - px(9)), QPointF(x, whole.bottom()))
        for name, centre in self.handles().items():
            width, height = (px(10), px(16)) if name == "prior" else (px(20), px(8))
            painter.setPen(theme.pen(theme.THEMES["light"].ink, 1))
            painter.setBrush(QColor(now.handle))
            painter.drawRoundedRect(
                QRectF(-width / 2, -height / 2, width, height).translated(centre), px(3), px(3)
            )
        for side, align in ((0, LEFT), (1, RIGHT)):
            box = QRectF(
                room.left() + side * room.width() / 2, whole.bottom() + px(7), room.width() / 2, px(17)
            )
            box = box.intersected(whole.adjusted(-px(20), 0, px(20), px(99)))
            lines = (
                self.side(side),
                f"width {rate(rule.share(side))}",
                f"height {rate(rule.likelihood(side, rule.observed))}",
            )
            for i, line in enumerate(lines):
                write(
                    painter,
                    box.translated(0, i * px(16)),
                    line,
                    now.muted if i else self.styles[side].colour,
                    align,
                )

    def _label(self, painter: QPainter, side: int, result: Result) -> None:
        cell = self._cell(side, result)
        name, amount = self.rule.name(result), self.amount(side, result)
        for lines in ((name, amount), (amount,)):
            if (
                max(text_width(painter, line) for line in lines) + px(4) < cell.width()
                and len(lines) * px(16) + px(8) < cell.height()
            ):
                for i, line in enumerate(lines):
                    top = cell.center().y() + (i - len(lines) / 2) * px(16)
                    write(painter, QRectF(cell.left(), top, cell.width(), px(16)), line, self.ink(result))
                return

    def _near(self, point: QPointF) -> str | None:
        """Return the name of the rate whose handle, or whose line, is at `point`."""
        handles, whole, reach = self.handles(), self.square(), px(8)
        name = min(handles, key=lambda name: (handles[name] - point).manhattanLength())
        if (handles[name] - point).manhattanLength() < 2 * reach:
            return name
        if not whole.adjusted(-reach, -reach, reach, reach).contains(point):
            return None
        if abs(point.x() - handles["prior"].x()) < reach:
            return "prior"
        name = "sensitivity" if point.x() < handles["prior"].x() else "false_positive_rate"
        return name if abs(point.y() - handles[name].y()) < reach else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._near(event.position()) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, whole = event.position(), self.square()
        if self._held is None:
            shapes = {None: Qt.CursorShape.ArrowCursor, "prior": Qt.CursorShape.SizeHorCursor}
            self.setCursor(shapes.get(self._near(point), Qt.CursorShape.SizeVerCursor))
            return
        along = point.x() - whole.left() if self._held == "prior" else whole.bottom() - point.y()
        self.dragged.emit(self._held, round(min(max(along / whole.width(), 0), 1), 2))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.end_drag()

    def end_drag(self) -> None:
        if self._held is not None:
            self._held = None
            self.released.emit()
