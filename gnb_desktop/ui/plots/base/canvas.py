"""The widget in which a plot is drawn. It turns a drag into a pan, or hands it to the held item."""

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsScene


class Canvas(pg.GraphicsView):
    """`panned` gives the pixels by which an empty place was dragged."""

    panned = Signal(object)
    _grip: QPointF | None = None
    has_panned = False

    def __init__(self, background: str) -> None:
        super().__init__(background=background)
        # Qt paints within one rectangle much faster than within a ragged region.
        self.setViewportUpdateMode(self.ViewportUpdateMode.BoundingRectViewportUpdate)
        # Neither a picture of the plain background nor an index of a few moving items pays its way.
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self._grip = None if event.button() == Qt.MouseButton.RightButton else event.position()
        self.has_panned = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Give a drag straight to the held item, sparing pyqtgraph's search for what is under the pointer."""
        if hasattr(held := self.scene().mouseGrabberItem(), "pull_to"):
            held.pull_to(self.mapToScene(event.position().toPoint()))
            return
        if self._grip is not None and event.buttons():
            moved = event.position() - self._grip
            if self.has_panned or moved.manhattanLength() >= QApplication.startDragDistance():
                self._grip, self.has_panned = event.position(), True
                self.panned.emit(moved)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
        super().mouseReleaseEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
