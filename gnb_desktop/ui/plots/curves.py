"""One curve for each class, labelled directly wherever a label touches nothing."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.ui.plots.base.plot import Plot, Pool
from gnb_desktop.ui.plots.base.shapes import NO_PEN, Dots, Label, Shape
from gnb_desktop.ui.styling.theme import class_styles, px

_MOST_LABELS = 6
# Along the top, where a handle can be dragged over any place.
_HANDLE_ROOM = 22


class CurvePlot(Plot):
    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.curves: Pool[Shape] = Pool(self, lambda: Shape(z=10))
        self._names: Pool[Label] = Pool(self, lambda: Label(patch=NO_PEN))
        self._dots = self.add(Dots(z=20))
        self._classes: tuple[str, ...] = ()
        self._x = np.zeros(0)
        # The heights that a label may rest on, with the best first.
        self._floors: list[Floats] = []
        self.box.sigResized.connect(self._follow_view)
        self.zoomed.connect(self._follow_view)

    def show_curves(
        self,
        classes: tuple[str, ...],
        x: Floats,
        ys: Floats,
        labels: Sequence[str],
        top: float | None = None,
        obstacles: Floats | None = None,
    ) -> None:
        """Draw `ys`, which is (len(x), classes), on axes that reach `top` or just above the highest curve.

        Labels keep above `obstacles` if there is room. They are heights laid out as `ys` is.
        """
        self._classes, self._x = classes, x
        self._floors = [ys] if obstacles is None else [np.maximum(ys, obstacles), ys]
        styles = class_styles(classes)
        for k, curve in enumerate(self.curves.take(len(classes))):
            curve.show_path(x, ys[:, k], styles[k].pen(2.5 if len(classes) <= _MOST_LABELS else 1))
        for k, name in enumerate(self._names.take(len(labels) if len(labels) <= _MOST_LABELS else 0)):
            name.show_text(labels[k], styles[k].colour, anchor=(0, 1))
        self.set_range((x[0], x[-1]), (0, top or 1.15 * float(np.nanmax(ys)) or 1))
        self.show_classes(classes)
        self._place_labels()

    def show_dots(self, x: float, heights: Floats) -> None:
        """Put each class's symbol on its curve at `x`."""
        symbols = ((style.symbol, style.colour) for style in class_styles(self._classes))
        self._dots.show_dots(np.full(len(heights), x), heights, px(12), *symbols)
        self.guard_heights(heights)

    def _follow_view(self) -> None:
        """Place again what is placed by pixels, after a resize or a zoom."""
        self._place_labels()

    def _place_labels(self) -> None:
        width, height = self.box.width(), self.box.height()
        if not self._names.shown or width < 2 or height < 2:
            return
        (left, right), (bottom, top) = self.box.viewRange()
        # Curves in pixels from the lower left corner, one sample a pixel column.
        xs = np.linspace(left, right, int(width))
        floors = (np.array([np.interp(xs, self._x, y) for y in ys.T]).T for ys in self._floors)
        in_pixels = [(np.nan_to_num(ys) - bottom) / (top - bottom) * height for ys in floors]
        taken: list[QRectF] = []
        for k, name in enumerate(self._names.shown):
            size, ceiling = name.boundingRect().size(), height - px(_HANDLE_ROOM)
            for ys in in_pixels:
                # Paper behind a label that lies on an obstacle would cut a piece out of it.
                name.patch = NO_PEN if ys is in_pixels[0] else None
                if spot := _clear_spot(ys, k, size.width(), size.height(), ceiling, taken):
                    break
            name.setVisible(spot is not None)
            if spot is not None:
                taken.append(spot)
                name.setPos(xs[int(spot.left())], bottom + spot.top() / height * (top - bottom))


def _clear_spot(
    ys: Floats, k: int, width: float, height: float, ceiling: float, taken: list[QRectF]
) -> QRectF | None:
    """Find a box for a label that rests on curve k, is crossed by no curve, and is far from the others."""
    span, gap = int(width) + 1, px(4)
    if span >= len(ys):
        return None
    starts = np.arange(0, len(ys) - span, px(8))
    # Every other run between these edges lies under a box.
    edges = np.column_stack([starts, starts + span]).ravel()
    low, high = (pick.reduceat(ys.T, edges, axis=1)[:, ::2].T for pick in (np.minimum, np.maximum))
    floor = high[:, k] + gap
    crossed = (high > floor[:, None] - gap / 2) & (low < floor[:, None] + height + gap)
    lead = high[:, k] - high.max(axis=1, initial=0, where=np.arange(high.shape[1]) != k)
    # Beside the curve's shoulder, not on its peak, where probes and bands usually are.
    merit = np.minimum(lead, px(40)) - 0.2 * np.abs(high[:, k] - 0.75 * ys[:, k].max())
    order, clear = np.argsort(-merit), ~crossed.any(axis=1) & (floor >= 0) & (floor < ceiling - height)
    for i in order[clear[order]]:
        spot = QRectF(float(starts[i]), float(floor[i]), width, height)
        if not any(map(spot.intersects, taken)):
            return spot
    return None
