"""The outlines over the tabs, which show what a teacher can click."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QApplication,
    QWidget,
)

from gnb_desktop.ui.lessons.editor.picking.spots import Spot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.cards import names
from gnb_desktop.ui.widgets.labels import tooltip


class Overlay(QWidget):
    """Lies over the tabs, outlines what can be clicked, and keeps the clicks from the controls beneath."""

    clicked = Signal(object)
    scrolled = Signal()

    def __init__(self, host: QWidget) -> None:
        super().__init__(host)
        self.setObjectName("editor.overlay")
        self.setAccessibleName("The screen to pick from")
        self.setMouseTracking(True)
        self._host = host
        self.spots: Sequence[Spot] = ()
        self.titles: dict[str, str] = {}
        self._lit: Sequence[str] = ()
        self._ticked: Sequence[str] = ()
        self._under: Spot | None = None
        self.hide()

    def cover(self, spots: Sequence[Spot], titles: dict[str, str], spared: Sequence[QWidget]) -> None:
        self.spots, self.titles, self._under = spots, titles, None
        region = QRegion(self._host.rect())
        for widget in spared:
            region -= QRegion(QRect(widget.mapTo(self._host, QPoint()), widget.size()))
        self.setGeometry(self._host.rect())
        self.setMask(region)
        self.show()
        self.raise_()
        self.update()

    def mark(self, lit: Sequence[str], ticked: Sequence[str]) -> None:
        self._lit, self._ticked = lit, ticked
        self.update()

    def _spot_at(self, place: QPoint) -> Spot | None:
        holding = (spot for spot in self.spots if spot.area.contains(place))
        return min(holding, key=lambda spot: spot.area.width() * spot.area.height(), default=None)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (spot := self._spot_at(event.position().toPoint())) is not self._under:
            self._under = spot
            self.setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)
            self.setToolTip(tooltip("\n".join(self.titles[id] for id in spot.ids[:8])) if spot else "")
            self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self._under = None
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (
            spot := self._spot_at(event.position().toPoint())
        ):
            self.clicked.emit(spot)

    def wheelEvent(self, event: QWheelEvent) -> None:
        for area in reversed(self._host.findChildren(QAbstractScrollArea)):
            inside = area.rect().contains(area.mapFrom(self._host, event.position().toPoint()))
            if inside and area.verticalScrollBar().isVisible():
                QApplication.sendEvent(area.verticalScrollBar(), event)
                return self.scrolled.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spot in self.spots:
                ticked = any(names(self._ticked, id) for id in spot.ids)
                lit = spot is self._under or any(id in self._lit for id in spot.ids)
                pen, fill = (
                    theme.pen(theme.now().accent, 2.4 if lit or ticked else 1),
                    QColor(theme.now().accent),
                )
                pen.setStyle(
                    Qt.PenStyle.SolidLine if ticked or (lit and not self._ticked) else Qt.PenStyle.DashLine
                )
                fill.setAlphaF(0.2 if ticked else 0.1 if lit else 0)
                painter.setPen(pen)
                painter.setBrush(fill)
                grown = -0.5 if spot.is_cell else px(1.5)
                painter.drawRoundedRect(
                    QRectF(spot.area).adjusted(-grown, -grown, grown, grown), px(4), px(4)
                )
