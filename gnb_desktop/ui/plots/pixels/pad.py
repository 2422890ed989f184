"""A picture that can be drawn over, with the mouse or with a pen that the arrow keys move."""

import math
from collections.abc import Collection

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPolygonF

from gnb_desktop.study.state.view import Strokes
from gnb_desktop.ui.plots.pixels.pixel_map import PIXEL_MOVES, TitledPicture
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.keys import PRESSES, came_by_tab

# As shares of the pad's side.
_PEN, _LEAST_MOVE, _KEY_STEP = 0.055, 0.012, 0.1


class Pad(TitledPicture):
    """Emits `drawn` with all the strokes at each move of the pen, and `lifted` at the end of a stroke."""

    drawn = Signal(object)
    lifted = Signal()
    cleared = Signal()

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.strokes: Strokes = ()
        self._pen, self._down, self._by_keys, self._can_draw = (0.5, 0.1), False, False, False

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Invite no drawing in a lesson's step that is about the picture, and so lacks the button to draw."""
        self.shows_hints = not ids or "explain.draw" in ids
        self.update()

    def show_strokes(self, strokes: Strokes, can_draw: bool) -> None:
        if can_draw != self._can_draw:
            self._can_draw = can_draw
            self.setCursor(Qt.CursorShape.CrossCursor if can_draw else Qt.CursorShape.ArrowCursor)
            self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if can_draw else Qt.FocusPolicy.NoFocus)
        if strokes != self.strokes:
            # An undo or a new row has taken the stroke from under the pen.
            self.strokes, self._down = strokes, False
            self.update()

    def point(self, x: float, y: float) -> QPointF:
        """Return where a point of a stroke is on the widget. Strokes lie in a square around the picture."""
        box = self.box()
        return box.center() + QPointF(x - 0.5, y - 0.5) * max(box.width(), box.height())

    def paint(self, painter: QPainter) -> None:
        super().paint(painter)
        corner = self.point(0, 0)
        side = self.point(1, 1).x() - corner.x()
        painter.setClipRect(self.box())
        pen = theme.pen(theme.now().ink)
        pen.setWidthF(_PEN * side)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        for stroke in self.strokes:
            points = [corner + QPointF(x, y) * side for x, y in stroke]
            painter.drawPoint(points[0])
            painter.drawPolyline(points)
        if self.hasFocus() and self._by_keys:
            painter.setPen(theme.pen(theme.now().accent, 2))
            painter.setBrush(QColor(theme.now().handle) if self._down else Qt.BrushStyle.NoBrush)
            painter.drawEllipse(self.point(*self._pen), px(7), px(7))

    def _move_to(self, x: float, y: float) -> None:
        self._pen = round(min(max(x, 0.0), 1.0), 3), round(min(max(y, 0.0), 1.0), 3)
        if self._down and math.dist(self._pen, self.strokes[-1][-1]) >= _LEAST_MOVE:
            self._draw((*self.strokes[:-1], (*self.strokes[-1], self._pen)))

    def _follow(self, event: QMouseEvent) -> None:
        corner = self.point(0, 0)
        at = (event.position() - corner) / (self.point(1, 1).x() - corner.x())
        self._move_to(at.x(), at.y())

    def _draw(self, strokes: Strokes) -> None:
        self.strokes, self._down = strokes, True
        # Only the newest piece needs painting.
        reach = _PEN * max(self.width(), self.height())
        piece = QPolygonF([self.point(*it) for it in strokes[-1][-3:]]).boundingRect()
        self.update(piece.adjusted(-reach, -reach, reach, reach).toAlignedRect())
        self.drawn.emit(strokes)

    def _lift(self) -> None:
        self._down = False
        self.update()
        self.lifted.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self._can_draw
            and event.button() == Qt.MouseButton.LeftButton
            and self.box().contains(event.position())
        ):
            self._lift()
            self._by_keys = False
            self._follow(event)
            self._draw((*self.strokes, (self._pen,)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._down and not self._by_keys:
            self._follow(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._lift()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keys = came_by_tab(event)
        super().focusInEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._lift()
        super().focusOutEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if not self._can_draw or key not in (*PIXEL_MOVES, *PRESSES, Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            return super().keyPressEvent(event)
        self._by_keys = True
        if key in PIXEL_MOVES:
            self._move_to(*(at + _KEY_STEP * by for at, by in zip(self._pen, PIXEL_MOVES[key], strict=True)))
        elif key not in PRESSES:
            self.cleared.emit()
        elif self._down:
            self._lift()
        else:
            self._draw((*self.strokes, (self._pen,)))
        self.update()
