"""Two features: the posterior as a map, its boundary, each class's points and ellipses, and a probe."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from gnb_desktop.bayes.inputs.columns import Floats, Ints, Mask
from gnb_desktop.study.topics.boundary.picture import Map
from gnb_desktop.ui.plots.base.handles import PointHandle
from gnb_desktop.ui.plots.base.plot import ARROWS, Plot, Pool
from gnb_desktop.ui.plots.base.shapes import Dots, Shape
from gnb_desktop.ui.plots.boundary.brush import Brush
from gnb_desktop.ui.plots.boundary.margins import DEPTH, Margin
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import ClassStyle, px

_DEEPEST, _PALE = 0.22, 0.45
_PRESS_KEYS = Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter


def shading_of(styles: Sequence[ClassStyle], shade: Map) -> QImage:
    """Return a map's colours, with its lowest y as the first line."""
    paper = np.array(QColor(theme.now().paper).getRgb(), dtype=np.float32)
    tints = np.array([theme.tint(style.colour, _DEEPEST).getRgb() for style in styles]) - paper
    pixels = (paper + shade.lead[..., None] * tints[shade.label]).round().astype(np.uint8)
    image = QImage(pixels.data, len(shade.x), len(shade.y), 4 * len(shade.x), QImage.Format.Format_RGBX8888)
    return image.convertToFormat(QImage.Format.Format_RGB32)


def symbol_size(style: ClassStyle, size: float) -> float:
    # At one size, the other shapes would look lighter than discs and squares.
    return size if style.symbol in ("o", "s") else 1.3 * size


class BoundaryPlot(Plot):
    """A map of the predicted class. Each class's tint fades towards the boundary, so colours never mix.

    While the brush is on, `stepped` gives an arrow key's direction, `tapped` is Space or Enter, and
    `numbered` gives the class, counted from 0, that a key from 1 to 9 chooses.
    """

    stepped = Signal(object)
    tapped = Signal()
    numbered = Signal(int)
    # There is room around the data to paint an outlier in.
    widest = 4.0

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.shading = self.add(QGraphicsPixmapItem())
        self.shading.setTransformationMode(Qt.TransformationMode.SmoothTransformation)
        self.shading.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
        self.shading.setZValue(-10)
        self.boundary = self.add(Shape(theme.pen(theme.now().ink, 2), z=15))
        self.points: Pool[Dots] = Pool(self, Dots)
        self.test_points: Pool[Dots] = Pool(self, lambda: Dots(z=-1))
        self.invented: Pool[Dots] = Pool(self, lambda: Dots(z=5))
        self.upright: Pool[Shape] = Pool(self, lambda: Shape(z=10))
        self.tilted: Pool[Shape] = Pool(self, lambda: Shape(z=10))
        self.margins = Margin(self, 0), Margin(self, 1)
        self.probe = PointHandle(self, "✚", (24, 24))
        self.brush = Brush(self)
        self._xy = np.zeros((2, 0))
        self._bare_margins = self.item.layout.getContentsMargins()

    def show_map(self, styles: Sequence[ClassStyle], shade: Map | None) -> None:
        for item in (self.shading, self.boundary):
            item.setVisible(shade is not None)
        if shade is not None:
            x, y = shade.x, shade.y
            self.shading.setPixmap(QPixmap.fromImage(shading_of(styles, shade)))
            dx, dy = (x[-1] - x[0]) / (len(x) - 1), (y[-1] - y[0]) / (len(y) - 1)
            self.shading.setTransform(QTransform(dx, 0, 0, dy, x[0] - dx / 2, y[0] - dy / 2))
            self.boundary.show_path(shade.boundary[0], shade.boundary[1], connect="pairs")

    def show_margins(self, shown: bool) -> None:
        if shown != self.margins[0].isVisible():
            (left, top, right, bottom), more = self._bare_margins, px(DEPTH - 6) * shown
            self.item.layout.setContentsMargins(left, top + more, right + more, bottom)
            for margin in self.margins:
                margin.setVisible(shown)

    def show_points(
        self, styles: Sequence[ClassStyle], xy: Floats, classes: Ints, pale: Mask | None = None
    ) -> None:
        """Draw the points `xy`, which is (2, n). Those that are `pale` stand back from the others."""
        self._xy, size = xy, px(9 if len(classes) <= 300 else 7)
        edge, pale = theme.pen(theme.now().paper, 0.6), np.zeros(len(classes), bool) if pale is None else pale
        for k, dots in enumerate(self.points.take(len(styles))):
            (x, y), style = xy.compress((classes == k) & ~pale, axis=1), styles[k]
            dots.show_dots(x, y, symbol_size(style, size), (style.symbol, style.colour), outline=edge)
        for k, dots in enumerate(self.test_points.take(len(styles) * bool(pale.any()))):
            (x, y), style = xy[:, (classes == k) & pale], styles[k]
            fill = theme.tint(style.colour, _PALE).name()
            dots.show_dots(x, y, symbol_size(style, size), (style.symbol, fill), outline=edge)

    def show_invented(self, styles: Sequence[ClassStyle], xy: Floats, classes: Ints) -> None:
        for k, dots in enumerate(self.invented.take(len(styles))):
            (x, y), style = xy[:, classes == k], styles[k]
            fill, edge = theme.now().paper, theme.pen(style.colour, 1.3)
            dots.show_dots(x, y, symbol_size(style, px(7)), (style.symbol, fill), outline=edge)

    def show_ellipses(
        self, styles: Sequence[ClassStyle], upright: Sequence[Floats], tilted: Sequence[Floats]
    ) -> None:
        """Draw `upright` ellipses solid and `tilted` ones dashed. Each is (classes, 2, points), or NaN."""
        width = 2 if len(styles) <= 6 else 1
        kinds = ((self.upright, upright, Qt.PenStyle.SolidLine), (self.tilted, tilted, Qt.PenStyle.DashLine))
        for pool, rings, dash in kinds:
            known = [
                (style, ring)
                for each in rings
                for style, ring in zip(styles, each, strict=True)
                if not np.isnan(ring).any()
            ]
            for curve, (style, ring) in zip(pool.take(len(known)), known, strict=True):
                curve.show_path(ring[0], ring[1], theme.pen(style.colour, width, dash))

    def point_near(self, point: tuple[float, float] | None) -> int | None:
        """Return the index of the drawn point under the pointer, if there is one."""
        return self.nearest(self._xy.T, point, reach=6)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        plain = self.brush.is_on and not event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if plain and event.key() in ARROWS:
            self.stepped.emit(ARROWS[Qt.Key(event.key())])
        elif plain and event.key() in _PRESS_KEYS:
            self.tapped.emit()
        elif self.brush.is_on and Qt.Key.Key_1 <= event.key() <= Qt.Key.Key_9:
            self.numbered.emit(event.key() - Qt.Key.Key_1)
        else:
            super().keyPressEvent(event)
