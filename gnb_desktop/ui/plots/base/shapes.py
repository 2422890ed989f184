"""Lines, areas, symbols and labels whose strokes keep their weight on a dense screen and in an export.

The usual way to stroke in data coordinates, a cosmetic pen, is counted in device pixels. So it comes out
thin at 200% or 3×, and many programs misdraw it in SVG. These items go over to pixels before they stroke.
"""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPainterPathStroker, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from gnb_desktop.bayes.inputs.columns import Floats, Mask
from gnb_desktop.ui.plots.base.stamps import Stamp
from gnb_desktop.ui.plots.base.strokes import Stroke, stroke
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import TextLine, lay_out
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import veiled

NO_PEN = QPen(Qt.PenStyle.NoPen)
_SVG = QPaintEngine.Type.SVG
_LABEL_MARGIN = 4


class _PixelItem(pg.GraphicsObject):
    """A plot item that is placed in data coordinates and painted in pixels."""

    def __init__(self, z: float) -> None:
        super().__init__()
        self.setZValue(z)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self._extent, self._margin, self._bounds = QRectF(), 0.0, QRectF()
        self._shown: object = None

    def _differs(self, *content: object) -> bool:
        """Return whether `content` differs from the last call's, so that the item needs repainting."""
        before, self._shown = self._shown, [c.tobytes() if isinstance(c, np.ndarray) else c for c in content]
        return before != self._shown

    def _occupy(self, extent: QRectF, margin: float) -> None:
        """Claim `extent`, in data coordinates, and `margin` pixels around it."""
        self._extent, self._margin = extent, margin
        self.viewTransformChanged()

    def viewTransformChanged(self) -> None:
        scene = self.sceneTransform()
        dx, dy = self._margin / abs(scene.m11() or 1), self._margin / abs(scene.m22() or 1)
        self.prepareGeometryChange()
        self._bounds = self._extent.adjusted(-dx, -dy, dx, dy)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        scene, device = self.sceneTransform(), painter.transform()
        if scene.m11() and scene.m22():
            sx, sy = device.m11() / scene.m11(), device.m22() / scene.m22()
            shift = device.dx() - sx * scene.dx(), device.dy() - sy * scene.dy()
            painter.setTransform(QTransform(sx, 0, 0, sy, *shift))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_pixels(painter, scene)

    def _paint_pixels(self, painter: QPainter, to_pixels: QTransform) -> None:
        raise NotImplementedError


class Shape(_PixelItem):
    """A line or a filled area."""

    def __init__(self, pen: QPen = NO_PEN, z: float = 0) -> None:
        super().__init__(z)
        self.pen = pen
        self.points: tuple[Floats, Floats] = (np.zeros(0), np.zeros(0))
        self._fill: QColor | None = None
        self._connect: str | Mask = "finite"
        self._made: QPainterPath | None = None
        self._stroked: tuple[QTransform | None, Stroke | None] = None, None

    def show_path(
        self,
        x: Floats,
        y: Floats,
        pen: QPen | None = None,
        *,
        fill: QColor | None = None,
        connect: str | Mask = "finite",
    ) -> None:
        """Set the points to draw. `connect` is "finite", "pairs", or whether each point joins the next."""
        self.points, self.pen = (x, y), self.pen if pen is None else pen
        if self._differs(x, y, connect, self.pen, fill):
            self._fill, self._connect, self._stroked, self._made = fill, connect, (None, None), None
            corners = (
                (float(x.min()), float(y.min()), float(x.max()), float(y.max())) if len(x) else (0.0,) * 4
            )
            box = QRectF(QPointF(*corners[:2]), QPointF(*corners[2:]))
            self._occupy(
                box if math.isfinite(sum(corners)) else self._path.controlPointRect(), self.pen.widthF() + 1
            )

    @property
    def _path(self) -> QPainterPath:
        if self._made is None:
            self._made = pg.arrayToQPath(*self.points, self._connect)
        return self._made

    def _paint_pixels(self, painter: QPainter, to_pixels: QTransform) -> None:
        if self._fill is not None:
            painter.fillPath(self._in_axes(painter, to_pixels.map(self._path)), self._fill)
        if self.pen.style() == Qt.PenStyle.NoPen:
            return
        engine = painter.paintEngine().type()
        if engine == _SVG:
            self._stroke_within(painter, to_pixels.map(self._path), self._axes(self.pen.widthF()))
        elif engine == QPaintEngine.Type.Raster and (pieces := self._pieces(to_pixels)):
            pieces.paint(painter)
        else:
            painter.strokePath(to_pixels.map(self._path), self.pen)

    def _pieces(self, to_pixels: QTransform) -> Stroke | None:
        if not isinstance(self._connect, str):
            return None
        if self._stroked[0] is None or self._stroked[0] != to_pixels:
            x, y = self.points
            with np.errstate(over="ignore", invalid="ignore"):
                x, y = x * to_pixels.m11() + to_pixels.dx(), y * to_pixels.m22() + to_pixels.dy()
            self._stroked = to_pixels, stroke(x, y, self.pen, self._connect == "pairs")
        return self._stroked[1]

    def _axes(self, reach: float = 0) -> QPainterPath:
        axes = QPainterPath()
        axes.addRect(self.getViewBox().sceneBoundingRect().adjusted(-reach, -reach, reach, reach))
        return axes

    def _in_axes(self, painter: QPainter, area: QPainterPath) -> QPainterPath:
        """Return `area`, cut to the axes if the painter cannot be trusted to clip it."""
        spills = painter.paintEngine().type() == _SVG and not self._axes(1).contains(area.controlPointRect())
        return area.intersected(self._axes()) if spills else area

    def _stroke_within(self, painter: QPainter, path: QPainterPath, area: QPainterPath) -> None:
        if painter.paintEngine().type() != _SVG:
            painter.setClipPath(area, Qt.ClipOperation.IntersectClip)
            painter.strokePath(path, self.pen)
        elif area.contains(path.controlPointRect()):
            painter.strokePath(path, self.pen)
        elif self.pen is not NO_PEN:
            # Qt writes no sound clipping to SVG, so the stroke itself is cut.
            outline = QPainterPathStroker(self.pen).createStroke(path)
            painter.fillPath(outline.intersected(area), self.pen.color())


class Hatched(Shape):
    """An outline filled with parallel lines, which stays readable where two overlap."""

    angle = 45.0

    def _paint_pixels(self, painter: QPainter, to_pixels: QTransform) -> None:
        super()._paint_pixels(painter, to_pixels)
        path, lines, gap = self._in_axes(painter, to_pixels.map(self._path)), QPainterPath(), px(7)
        box = QTransform().rotate(-self.angle).mapRect(path.controlPointRect())
        for y in range(int(box.top() // gap * gap), int(box.bottom()) + gap, gap):
            lines.moveTo(box.left(), y)
            lines.lineTo(box.right(), y)
        self._stroke_within(painter, QTransform().rotate(self.angle).map(lines), path)


class Dots(_PixelItem):
    """Symbols of one size. `data` holds their (n, 2) positions."""

    def __init__(self, z: float = 0) -> None:
        super().__init__(z)
        self.data: Floats = np.zeros((0, 2))
        self.symbols: Sequence[tuple[str, str | None]] = ()
        self._stamps: list[Stamp] = []

    def show_dots(
        self, x: Floats, y: Floats, size: float, *symbols: tuple[str, str | None], outline: QPen = NO_PEN
    ) -> None:
        """Set the points, which cycle through `symbols`: a shape's name and a fill. NaN draws nothing."""
        self.data, self.symbols = np.column_stack([x, y]), symbols
        if not self._differs(self.data, size, symbols, outline):
            return
        self._stamps = [symbol_stamp(*symbol, size, outline) for symbol in symbols]
        # The distance between any two points must itself be a number.
        known = self.data[np.isfinite(self.data).all(axis=1)].clip(-8e307, 8e307)
        corner, far = (known.min(axis=0), known.max(axis=0)) if len(known) else np.zeros((2, 2))
        self._occupy(QRectF(*corner, *(far - corner)), (size + outline.widthF()) / 2 + 1.5)

    def _paint_pixels(self, painter: QPainter, to_pixels: QTransform) -> None:
        # The plot's own area, or on screen only the part of that which needs painting.
        area, reach = self.getViewBox().sceneBoundingRect(), self._margin
        area = area & painter.clipBoundingRect() if painter.hasClipping() else area
        with np.errstate(over="ignore", invalid="ignore"):
            pixels = self.data * (to_pixels.m11(), to_pixels.m22()) + (to_pixels.dx(), to_pixels.dy())
        left, top, right, bottom = area.adjusted(-reach, -reach, reach, reach).getCoords()
        x, y = pixels.T
        inside = (left < x) & (x < right) & (top < y) & (y < bottom)
        for k, stamp in enumerate(self._stamps):
            turn = slice(k, None, len(self._stamps))
            stamp.paint(painter, pixels[turn][inside[turn]])


def symbol_stamp(shape: str, fill: str | None, size: float, outline: QPen = NO_PEN) -> Stamp:
    edge = None if outline is NO_PEN else (outline.color().name(), outline.widthF())
    side = size + outline.widthF() + 1
    return Stamp(side, side, _draw_symbol, (shape, fill, size, edge))


def _draw_symbol(
    painter: QPainter, shape: str, fill: str | None, size: float, edge: tuple[str, float] | None
) -> None:
    painter.setPen(QPen(QColor(edge[0]), edge[1]) if edge else NO_PEN)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawPath(QTransform.fromScale(size, size).map(Symbols[shape]))


def is_out_of_sight(item: QGraphicsItem) -> bool:
    """Return whether an item's place is outside its plot's axes, where an SVG would still show it."""
    axes = item.parentItem()
    while not isinstance(axes, pg.ViewBox):
        axes = axes.parentItem()
    return not axes.sceneBoundingRect().adjusted(-2, -2, 2, 2).contains(item.scenePos())


class Rectangle(QGraphicsRectItem):
    """A filled rectangle that keeps within the axes of `box`, in an SVG too."""

    def __init__(self, box: pg.ViewBox, fill: QColor) -> None:
        super().__init__()
        self._box, self._fill = box, fill
        self.setPen(NO_PEN)

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.fillRect(self.rect().normalized() & self._box.viewRect(), self._fill)


class Label(QGraphicsItem):
    """Plain text in a plot. With `patch` it lies on paper, edged by that pen, so that no line strikes it."""

    def __init__(self, size: float = 12.5, patch: QPen | None = None) -> None:
        super().__init__()
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(30)
        self.text, self._colour, self._font, self.patch = "", "", theme.font(size), patch
        self._written = ""
        self._lines: list[TextLine] = []
        self._box, self._anchor = QRectF(), (0.0, 0.0)

    def show_text(self, text: str, colour: str, anchor: tuple[float, float]) -> None:
        """Set the text, and which point of it is positioned: `anchor` (0, 0) is top left, (1, 1) opposite."""
        self._written, scene = text, self.scene()
        text = veiled(scene.views()[0] if scene else None, text)
        if (text, colour, anchor) == (self.text, self._colour, self._anchor):
            return
        self.text, self._colour, self._anchor = text, colour, anchor
        self._lines = [lay_out(line, self._font) for line in text.split("\n")]
        width = max(line.width for line in self._lines) + 2 * _LABEL_MARGIN
        height = sum(math.ceil(line.height) for line in self._lines) + 2 * _LABEL_MARGIN
        self.prepareGeometryChange()
        self._box = QRectF(-anchor[0] * width, -anchor[1] * height, width, height)

    def veil(self) -> None:
        self.show_text(self._written, self._colour, self._anchor)

    def boundingRect(self) -> QRectF:
        edge = self.patch.widthF() if self.patch and self.patch is not NO_PEN else 0
        return self._box.adjusted(-edge, -edge, edge, edge)

    def paint(self, painter: QPainter, *_: object) -> None:
        if painter.paintEngine().type() == _SVG and is_out_of_sight(self):
            return
        if self.patch is not None:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(self.patch)
            painter.setBrush(QColor(theme.now().paper))
            painter.drawRect(self._box)
        painter.setPen(QColor(self._colour))
        x, y = self._box.x() + _LABEL_MARGIN, self._box.y() + _LABEL_MARGIN
        for line in self._lines:
            line.layout.draw(painter, QPointF(x, y))
            y += math.ceil(line.height)
