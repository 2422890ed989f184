"""Lines, areas and symbols whose strokes keep their weight on a dense screen and in an export.

The usual way to stroke in data coordinates, a cosmetic pen, is counted in device pixels. So it comes out
thin at 200% or 3×, and many programs misdraw it in SVG. These items go over to pixels before they stroke.
"""

from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPainterPathStroker,
    QPen,
    QTransform,
)

from gnb_desktop.bayes.inputs import Floats, Mask
from gnb_desktop.ui.theme import px

NO_PEN = QPen(Qt.PenStyle.NoPen)
# The distance between any two points must itself be a number.
_FARTHEST = 8e307


class Shape(pg.GraphicsObject):
    def __init__(self, pen: QPen = NO_PEN, z: float = 0) -> None:
        super().__init__()
        self.setZValue(z)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.pen = pen
        self.points: tuple[Floats, Floats] = (np.zeros(0), np.zeros(0))
        self._fill: QColor | None = None
        self._path, self._bounds = QPainterPath(), QRectF()

    def show_path(
        self,
        x: Floats,
        y: Floats,
        pen: QPen | None = None,
        *,
        fill: QColor | None = None,
        connect: str | Mask = "finite",
    ) -> None:
        """`connect` is "finite", "pairs", or whether each point joins the next."""
        self.points, self._fill = (x, y), fill
        self._path = pg.arrayToQPath(x, y, connect) if len(x) else QPainterPath()
        self.pen = self.pen if pen is None else pen
        self.viewTransformChanged()

    def viewTransformChanged(self) -> None:
        scene, reach = self.sceneTransform(), self.pen.widthF() + 1
        dx, dy = reach / abs(scene.m11() or 1), reach / abs(scene.m22() or 1)
        self.prepareGeometryChange()
        self._bounds = self._path.controlPointRect().adjusted(-dx, -dy, dx, dy)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        scene, device = self.sceneTransform(), painter.transform()
        if scene.m11() and scene.m22():
            sx, sy = device.m11() / scene.m11(), device.m22() / scene.m22()
            shift = device.dx() - sx * scene.dx(), device.dy() - sy * scene.dy()
            painter.setTransform(QTransform(sx, 0, 0, sy, *shift))
            self._paint_pixels(painter, scene.map(self._path))

    def _paint_pixels(self, painter: QPainter, path: QPainterPath) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self._fill is not None:
            painter.fillPath(path, self._fill)
        axes, reach = QPainterPath(), self.pen.widthF()
        axes.addRect(self.getViewBox().sceneBoundingRect().adjusted(-reach, -reach, reach, reach))
        if axes.controlPointRect().contains(path.controlPointRect()):
            painter.strokePath(path, self.pen)
        else:
            self._stroke_within(painter, path, axes)

    def _stroke_within(self, painter: QPainter, path: QPainterPath, area: QPainterPath) -> None:
        if painter.paintEngine().type() != QPaintEngine.Type.SVG:
            painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
            painter.strokePath(path, self.pen)
        elif self.pen.style() != Qt.PenStyle.NoPen:
            # Qt writes no sound clipping to SVG, so the stroke itself is cut.
            painter.fillPath(
                QPainterPathStroker(self.pen).createStroke(path).intersected(area), self.pen.color()
            )


class Hatched(Shape):
    """An outline filled with parallel lines, which stays readable where two overlap."""

    angle = 45.0

    def _paint_pixels(self, painter: QPainter, path: QPainterPath) -> None:
        super()._paint_pixels(painter, path)
        box, gap = QTransform().rotate(-self.angle).mapRect(path.controlPointRect()), px(7)
        lines = QPainterPath()
        for y in range(int(box.top() // gap * gap), int(box.bottom()) + gap, gap):
            lines.moveTo(box.left(), y)
            lines.lineTo(box.right(), y)
        self._stroke_within(painter, QTransform().rotate(self.angle).map(lines), path)


class Dots(pg.ScatterPlotItem):
    """Symbols of one size. On screen they are stamped from a bitmap, and in an export drawn as shapes."""

    def __init__(self, z: float = 0) -> None:
        super().__init__()
        self.setZValue(z)
        self._outline = NO_PEN

    def show_dots(self, x: Any, y: Any, size: float, symbol: Any, fill: Any, outline: QPen = NO_PEN) -> None:
        """`symbol` and `fill` are each one value, or one for each point."""
        self._outline = outline
        pen = QPen(outline)
        pen.setCosmetic(True)
        pen.setWidthF(outline.widthF() * QGuiApplication.primaryScreen().devicePixelRatio())
        x, y = (np.clip(values, -_FARTHEST, _FARTHEST) for values in (x, y))
        self.setData(x=x, y=y, size=size, symbol=symbol, brush=fill, pen=pen)

    def mouseClickEvent(self, event: Any) -> None:
        """The plot reports clicks. pyqtgraph's own handler makes an object a point, and never frees them."""

    def setExportMode(self, export: bool, opts: Any = None) -> None:
        super().setExportMode(export, opts)
        if export:
            # pyqtgraph draws a shape one unit wide, and scales the painter to the size.
            self._on_screen, pen = self.opts["pen"], QPen(self._outline)
            pen.setWidthF(pen.widthF() / self.opts["size"])
        self.opts["pen"] = pen if export else self._on_screen
