"""A three-lane road from above, with cars on it. They drive to the right, so their left is up."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor

from gnb_desktop.bayes.inputs.columns import Floats, Ints, Mask
from gnb_desktop.data.lanes import LANE_CENTRES, LANE_EDGES
from gnb_desktop.ui.plots.base.handles import PointHandle
from gnb_desktop.ui.plots.base.plot import Plot, Pool
from gnb_desktop.ui.plots.base.shapes import Dots, Label, Shape
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px

_REACH = 12  # pixels within which the pointer is on a car


class RoadPlot(Plot):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        colours = theme.now()
        self.box.invertY()
        self.set_axes("s, along the road (m)", "d, across the road (m)")
        self._tarmac = self.add_rectangle(QColor(colours.panel))
        self._markings = {edge: self.add(Shape()) for edge in LANE_EDGES}
        for edge, marking in self._markings.items():
            kerb = edge in (LANE_EDGES[0], LANE_EDGES[-1])
            marking.pen = theme.pen(theme.tint(colours.muted, 0.7), 2.5 if kerb else 1.5)
            if not kerb:
                marking.pen.setDashPattern([12, 8])
        self.cars: Pool[Dots] = Pool(self, Dots)
        self._trails: Pool[Shape] = Pool(self, Shape)
        # Above the student's car, which would hide one.
        self.rings = self.add(Dots(z=45))
        self._flag, self._tip = (self.add(Label(patch=theme.pen(colours.line))) for _ in range(2))
        self._flag.hide()
        self._tip.hide()
        self._tip.setZValue(50)
        self.car = PointHandle(self, "you ▸", size=(54, 28))
        self._places = np.zeros((0, 2))

    def show_cars(self, classes: tuple[str, ...], places: Floats, labels: Ints, ringed: Mask) -> None:
        """Draw cars at `places`, which is (n, 2), s and d. A label of -1 is drawn as a grey cross."""
        self._places = places
        s, d = places.T
        left, right = np.nanmin(s, initial=0) - 1, np.nanmax(s, initial=44) + 2
        top, bottom = np.nanmin(d, initial=LANE_EDGES[0]) - 0.4, np.nanmax(d, initial=LANE_EDGES[-1]) + 0.4
        self.set_range((left, right), (top, bottom))
        self._tarmac.setRect(QRectF(left, LANE_EDGES[0], right - left, LANE_EDGES[-1] - LANE_EDGES[0]))
        for edge, marking in self._markings.items():
            marking.show_path(np.array([left, right]), np.array([edge, edge]))
        lanes = [(y, f"{y:g}".replace("-", "−")) for y in (*LANE_CENTRES, *LANE_EDGES)]
        self.y_axis.name_ticks(lanes if bottom - top < 30 else None)
        looks = [(theme.now().muted, "x"), *((s.colour, s.symbol) for s in theme.class_styles(classes))]
        for k, (item, (colour, symbol)) in enumerate(zip(self.cars.take(len(looks)), looks, strict=True), -1):
            size = px(8 if symbol == "o" else 11)
            item.show_dots(s[labels == k], d[labels == k], size, (symbol, colour))
        self.show_tip(None)
        self.rings.show_dots(
            s[ringed], d[ringed], px(19), ("o", None), outline=theme.pen(theme.now().mistake, 1.5)
        )

    def show_trail(self, classes: tuple[str, ...], places: Floats, labels: Ints) -> None:
        """Draw the car's path so far, each stretch in the style of the class predicted there."""
        styles = theme.class_styles(classes)
        for k, trail in enumerate(self._trails.take(len(classes) if len(places) else 0)):
            trail.show_path(places[:, 0], places[:, 1], styles[k].pen(4), connect=labels == k)
            trail.setZValue(15)

    def show_flag(self, place: Floats | None, text: str = "", above: bool = True) -> None:
        self._flag.setVisible(place is not None)
        if place is not None:
            self._flag.show_text(text, theme.now().ink, anchor=(0.08, 1.4 if above else -0.4))
            self._flag.setPos(*place)

    def car_near(self, point: tuple[float, float] | None) -> int | None:
        return self.nearest(self._places, point, _REACH)

    def show_tip(self, car: int | None, text: str = "") -> None:
        self._tip.setVisible(car is not None)
        self.canvas.setCursor(
            Qt.CursorShape.ArrowCursor if car is None else Qt.CursorShape.PointingHandCursor
        )
        if car is not None:
            s, d = self._places[car]
            middle = self.box.viewRect().center()
            anchor = 1.05 if s > middle.x() else -0.05, 1.1 if d > middle.y() else -0.1
            self._tip.show_text(text, theme.now().ink, anchor)
            self._tip.setPos(s, d)

    @property
    def tip(self) -> str:
        return self._tip.text if self._tip.isVisible() else ""
