"""A pyqtgraph plot in the theme, with a legend above it. It zooms and pans, without pyqtgraph's menus."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Generic, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QScrollArea

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.ui.plots.base.axis import Axis
from gnb_desktop.ui.plots.base.canvas import Canvas
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.plots.base.shapes import Label, Rectangle
from gnb_desktop.ui.plots.base.zoom import Span, Zoom
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import is_covered
from gnb_desktop.ui.widgets.inputs.keys import came_by_tab
from gnb_desktop.ui.widgets.labels import Button
from gnb_desktop.ui.widgets.layouts import column
from gnb_desktop.ui.widgets.legend import Legend
from gnb_desktop.wording import clipped

pg.setConfigOptions(antialias=True, mouseRateLimit=0)

Item = TypeVar("Item")

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Down: (0, -1), Qt.Key.Key_Up: (0, 1)}
# How much is in sight after one notch of the wheel, and after a key.
_NOTCH = 0.8
_ZOOM_KEYS = {Qt.Key.Key_Plus: _NOTCH, Qt.Key.Key_Equal: _NOTCH, Qt.Key.Key_Minus: 1 / _NOTCH}


class Pool(Generic[Item]):
    """Plot items that are kept and reused, since making and dropping them is slow."""

    def __init__(self, plot: "Plot", make: Callable[[], Item]) -> None:
        self._plot, self._make = plot, make
        self._items: list[Any] = []
        self.shown: list[Item] = []

    def take(self, n: int) -> list[Item]:
        while len(self._items) < n:
            self._items.append(self._plot.add(self._make()))
        for i, item in enumerate(self._items):
            item.setVisible(i < n)
        self.shown = self._items[:n]
        return self.shown


class Plot(Figure):
    """Axes with a legend. `clicked` and `hovered` give data coordinates, or None outside the axes.

    `whole` is the range of x and of y that `set_range` gave, of which the user may have less in sight.
    """

    clicked = Signal(object)
    hovered = Signal(object)
    zoomed = Signal()
    zooms_y = True
    # How many times the whole range can be brought into sight.
    widest = 1.0

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.whole: tuple[Span, Span] = (0.0, 1.0), (0.0, 1.0)
        self._zooms = Zoom(widest=self.widest), Zoom(widest=self.widest)
        self._reset: Button | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.x_axis, self.y_axis = Axis("bottom"), Axis("left")
        self.box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.item = pg.PlotItem(
            viewBox=self.box, axisItems={"bottom": self.x_axis, "left": self.y_axis}, enableMenu=False
        )
        self.item.hideButtons()
        # These are never shown, yet would typeset their labels at every change of range.
        for side in ("top", "right"):
            self.item.getAxis(side).unlinkFromView()
        self.item.layout.setContentsMargins(1, px(8), px(14), px(3))
        self.x_axis.setHeight(px(42))
        self.y_axis.setWidth(px(66))
        self.canvas = Canvas(background=theme.now().paper)
        self.canvas.setCentralItem(self.item)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.legend = Legend()
        self.legend.hide()
        layout = column(self.legend, self.canvas, spacing=2)
        layout.setStretchFactor(self.canvas, 1)
        self.setLayout(layout)
        self._labels = ("", "")
        self._guarded: tuple[Sequence[Iterable[float]], ...] = (), ()
        self.canvas.scene().sigMouseClicked.connect(self._clicked)
        self.canvas.scene().sigMouseMoved.connect(self._moved)
        self.canvas.panned.connect(self._pan_pixels)
        self.box.sigResized.connect(self._place_reset)

    def add(self, item: Item) -> Item:
        self.box.addItem(item, ignoreBounds=True)
        return item

    def veil(self) -> None:
        super().veil()
        self._blank_axes()
        for item in self.canvas.items():
            if isinstance(item, Label):
                item.veil()

    def guard_heights(self, *heights: Floats) -> None:
        """Note the heights of the markers. While a lesson covers one of them, the y axis has no numbers."""
        self._guarded = (), heights
        self._blank_axes()

    def guard_point(self, x: float, y: float) -> None:
        """Note the one marker of a square plot. While either value is covered, neither axis has numbers."""
        self._guarded = ([x, y],), ([x, y],)
        self._blank_axes()

    def _blank_axes(self) -> None:
        for axis, values in zip((self.x_axis, self.y_axis), self._guarded, strict=True):
            axis.set_blank(is_covered(self, *values))

    def add_rectangle(self, fill: QColor, z: float = 0) -> Rectangle:
        rectangle = self.add(Rectangle(self.box, fill))
        rectangle.setZValue(z)
        return rectangle

    def set_axes(self, x: str, y: str) -> None:
        if (x, y) != self._labels:
            self._labels = (x, y)
            self.reset_zoom()
            for axis, label in ((self.x_axis, x), (self.y_axis, y)):
                axis.set_title(clipped(label, 70))

    def set_range(self, x: Span, y: Span) -> None:
        self.whole = (x[0], x[1]), (y[0], y[1])
        self._show_range()

    @property
    def in_sight(self) -> tuple[Span, Span]:
        return self._zooms[0].of(self.whole[0]), self._zooms[1].of(self.whole[1])

    @property
    def pixel(self) -> Floats:
        """The width and the height of a pixel, in data coordinates."""
        return np.ptp(self.box.viewRange(), axis=1) / np.maximum(self.box.size().toTuple(), 1)

    @property
    def is_zoomed(self) -> bool:
        return not all(zoom.is_whole for zoom in self._zooms)

    def reset_zoom(self) -> None:
        self._zoom_to(self._zooms[0].whole(), self._zooms[1].whole())

    def set_exporting(self, exporting: bool) -> None:
        for item in self.box.childItems():
            if hasattr(item, "exporting"):
                item.exporting = exporting
        if self._reset is not None:
            self._reset.setVisible(self.is_zoomed and not exporting)
        self._show_focus(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        place = self.canvas.mapToScene(self.canvas.mapFrom(self, event.position().toPoint()))
        area, forced = self.box.sceneBoundingRect(), event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if not area.contains(place) or event.buttons() or (self._page_scrolls() and not forced):
            return event.ignore()
        up = (area.bottom() - place.y()) / area.height()
        anchor = (place.x() - area.left()) / area.width(), 1 - up if self.box.yInverted() else up
        self._scale(_NOTCH ** (event.angleDelta().y() / 120), *anchor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if factor := _ZOOM_KEYS.get(Qt.Key(event.key())):
            self._scale(factor, 0.5, 0.5)
        elif event.key() == Qt.Key.Key_0:
            self.reset_zoom()
        elif way := ARROWS.get(Qt.Key(event.key())):
            self._pan_pixels(QPointF(-way[0] * self.box.width(), way[1] * self.box.height()) / 10)
        else:
            super().keyPressEvent(event)

    def end_drag(self) -> None:
        held = self.canvas.scene().mouseGrabberItem()
        if hasattr(held, "released"):
            held.ungrabMouse()
            held.released.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._show_focus(came_by_tab(event))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._show_focus(False)

    def _show_focus(self, shown: bool) -> None:
        self.box.setBorder(theme.pen(theme.now().accent, 2) if shown else None)

    def _page_scrolls(self) -> bool:
        """Return whether the wheel is needed to scroll the page that holds the plot."""
        holder = self.parentWidget()
        while holder and not (isinstance(holder, QScrollArea) and holder.verticalScrollBar().maximum()):
            holder = holder.parentWidget()
        return holder is not None

    def _scale(self, factor: float, across: float, up: float) -> None:
        x, y = self._zooms
        self._zoom_to(x.scaled(factor, across), y.scaled(factor, up))

    def _pan_pixels(self, by: QPointF) -> None:
        (x, y), down = self._zooms, -by.y() if self.box.yInverted() else by.y()
        self._zoom_to(x.moved(-by.x() / max(self.box.width(), 1)), y.moved(down / max(self.box.height(), 1)))

    def _zoom_to(self, x: Zoom, y: Zoom) -> None:
        before, self._zooms = self._zooms, (x, y if self.zooms_y else y.whole())
        if self._zooms == before:
            return
        self._show_range()
        if self._reset is None:
            self._reset = Button("Reset zoom", self.reset_zoom, id=f"{self.objectName()}.reset_zoom")
            self._reset.setParent(self)
            self._reset.adjustSize()
        if self._reset.hasFocus() and not self.is_zoomed:
            self.setFocus()
        self._reset.setVisible(self.is_zoomed)
        self._place_reset()
        self.zoomed.emit()

    def _place_reset(self) -> None:
        if self._reset is not None:
            corner = self.canvas.pos() + self.canvas.mapFromScene(self.box.sceneBoundingRect().topRight())
            self._reset.move(corner.x() - self._reset.width() - px(6), corner.y() + px(6))

    def _show_range(self) -> None:
        x, y = self.in_sight
        if [list(x), list(y)] == self.box.viewRange():
            return
        self.box.setRange(xRange=x, yRange=y, padding=0, disableAutoRange=False)
        # pyqtgraph would do this while it paints, and then have to paint again.
        self.box.updateMatrix()

    def show_classes(self, classes: tuple[str, ...], *more: tuple[str, str, str]) -> None:
        self.legend.show_classes(classes, *more)
        self.legend.show()

    def nearest(self, places: Floats, point: tuple[float, float] | None, reach: float) -> int | None:
        """Return which of (n, 2) `places` is closest to `point`, if any is within `reach` pixels."""
        if point is None or not len(places):
            return None
        pixels = np.nan_to_num(np.hypot(*((places - point) / self.pixel).T), nan=np.inf)
        return int(pixels.argmin()) if pixels.min() <= px(reach) else None

    def leaveEvent(self, event: QEvent) -> None:
        self.hovered.emit(None)

    def _point(self, position: QPointF) -> tuple[float, float] | None:
        if not self.box.sceneBoundingRect().contains(position):
            return None
        point = self.box.mapSceneToView(position)
        return point.x(), point.y()

    def _clicked(self, event: Any) -> None:
        point = self._point(event.scenePos())
        # pyqtgraph takes the end of a quick drag for a click.
        if point and event.button() == Qt.MouseButton.LeftButton and not self.canvas.has_panned:
            self.clicked.emit(point)

    def _moved(self, position: QPointF) -> None:
        self.hovered.emit(self._point(position))
