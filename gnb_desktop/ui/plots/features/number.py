"""One number feature: curves over their histograms, a strip of decisions below them, and an x to drag."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QGraphicsObject

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.ui.plots.base.handles import PointHandle, Rule
from gnb_desktop.ui.plots.base.plot import Plot, Pool
from gnb_desktop.ui.plots.base.shapes import Dots, Shape
from gnb_desktop.ui.plots.curves import CurvePlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import text_width, write
from gnb_desktop.ui.styling.theme import class_styles, px

_STRIP = 27
_MOST_OUTLINES = 6
_GRIP = (22, 20)


class FeaturePlot(CurvePlot):
    """Curves over histograms. A bar has its class's tint, and is grey where classes overlap."""

    # The place of a grip among those shown, and the x that it is pulled to.
    gripped = Signal(int, float)
    let_go = Signal()

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self._fills: Pool[Shape] = Pool(self, Shape)
        self._outlines: Pool[Shape] = Pool(self, lambda: Shape(z=2))
        self._shares: Pool[Dots] = Pool(self, Dots)
        self.strip = _Strip(self)
        # The lines are items of the plot, so that they pass behind the labels.
        self._cuts = self.add(Shape(theme.pen(theme.now().muted, 1, Qt.PenStyle.DashLine), z=15))
        self._line = self.add(Shape(theme.pen(theme.now().ink, 1.5), z=15))
        self.probe = Rule(self, line=False)
        self.key: list[tuple[str, str, str]] = []
        # While a parameter is dragged, the labels stay where they are.
        self.held = False
        self.grips: dict[tuple[int, str], PointHandle] = {}
        self._grip_points: dict[tuple[int, str], tuple[float, float]] = {}

    @property
    def is_gripped(self) -> bool:
        return self.canvas.scene().mouseGrabberItem() in self.grips.values()

    def show_grips(self, grips: Sequence[tuple[str, float, float]]) -> None:
        """Show a tag to drag for each text, x and y."""
        wanted = {(i, text): (x, y) for i, (text, x, y) in enumerate(grips)}
        for key in wanted.keys() - self.grips.keys():
            knob = self.grips[key] = PointHandle(self, key[1], _GRIP, marks=False)
            knob.setCursor(Qt.CursorShape.SizeHorCursor)
            knob.dragged.connect(partial(self._pull, key[0]))
            knob.released.connect(self.let_go)
        for key, knob in self.grips.items():
            knob.setVisible(key in wanted)
        self._grip_points = wanted
        self._place_grips()

    def _place_grips(self) -> None:
        """Put each grip at its point, or above it if an earlier grip is in the way."""
        (left, right), (width, height) = self.whole[0], map(px, _GRIP)
        taken: list[QPointF] = []
        for key, (x, y) in self._grip_points.items():
            x = min(max(x, left), right)
            wanted = self.box.mapFromView(QPointF(x, y))
            at = QPointF(wanted)
            while any(abs(at.x() - it.x()) < width and abs(at.y() - it.y()) < height for it in taken):
                at.setY(at.y() - height - 2)
            taken.append(at)
            self.grips[key].place(x, y if at == wanted else self.box.mapToView(at).y())

    def _pull(self, i: int, point: tuple[float, float]) -> None:
        self.gripped.emit(i, point[0])

    def set_range(self, x: tuple[float, float], y: tuple[float, float]) -> None:
        """Set the axes' ranges, with room below zero for the strip of predictions."""
        below = min(px(_STRIP) / max(self.box.height(), 1), 0.3)
        super().set_range(x, (-y[1] * below / (1 - below), y[1]))

    def _place_labels(self) -> None:
        if not self.held:
            super()._place_labels()

    def _follow_view(self) -> None:
        self.set_range(*self.whole)
        self._place_grips()
        super()._follow_view()

    def show_classes(self, classes: tuple[str, ...], *more: tuple[str, str, str]) -> None:
        super().show_classes(classes, *self.key)

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Take the tag off x in a step that has a slider for the prior and none for x."""
        self.probe.setVisible("features.x" in ids or "features.prior_slider" not in ids)

    def show_probe(self, x: float) -> None:
        self.probe.place(x)
        self._line.show_path(np.full(2, self.probe.point[0]), np.array([0, 0.97 * self.whole[1][1]]))

    def show_regions(self, points: Floats, winners: Ints, texts: Sequence[str]) -> None:
        """Mark the decision `points`, and the `winners` that are predicted before, between and after them."""
        self.strip.show_regions(self._classes, points, winners, texts)
        ends = np.tile([0, self.whole[1][1]], len(points))
        self._cuts.show_path(points.repeat(2), ends, connect="pairs")

    def show_bars(self, edges: Floats, bars: Floats | None) -> None:
        """Draw each class's histogram. `bars` is (len(edges) − 1, classes), or None for no histogram."""
        styles = class_styles(self._classes)
        fills = self._fills.take(0 if bars is None else len(styles) + 1)
        outlines = self._outlines.take(len(styles) if fills and len(styles) <= _MOST_OUTLINES else 0)
        if bars is not None:
            tints = [
                *(theme.tint(style.colour, 0.2) for style in styles),
                theme.tint(theme.now().muted, 0.12),
            ]
            layers = np.column_stack([bars, np.sort(bars, axis=1)[:, -2]])
            x, paths = edges.repeat(2), np.zeros((len(fills), 2 * len(edges)))
            paths[:, 1:-1] = layers.T.repeat(2, axis=1)
            for fill, path, tint in zip(fills, paths, tints, strict=True):
                fill.show_path(x, path, fill=tint)
            for outline, path, style in zip(outlines, paths, styles, strict=False):
                outline.show_path(x, path, theme.pen(theme.tint(style.colour, 0.5)))

    def show_shares(self, edges: Floats, shares: Floats | None) -> None:
        """Draw each class's share of each bin as a hollow symbol. NaN draws nothing."""
        styles = class_styles(self._classes)
        for k, dots in enumerate(self._shares.take(0 if shares is None else len(styles))):
            assert shares is not None
            known, middles = shares[:, k] > 0, (edges[1:] + edges[:-1]) / 2
            pen = theme.pen(theme.tint(styles[k].colour, 0.7))
            dots.show_dots(middles[known], shares[known, k], px(8), (styles[k].symbol, None), outline=pen)


class _Strip(QGraphicsObject):
    """A strip under the curves that shows the predicted class at each x."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot.box)
        self._plot, self._box, self._bounds = plot, plot.box, QRectF()
        self._classes: tuple[str, ...] = ()
        self._texts: Sequence[str] = ()
        self.points: Floats = np.zeros(0)
        self.winners: Ints = np.zeros(0, dtype=int)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.setZValue(5)
        plot.box.sigTransformChanged.connect(self._follow)

    def show_regions(
        self, classes: tuple[str, ...], points: Floats, winners: Ints, texts: Sequence[str]
    ) -> None:
        shown = self._classes, self.points.tolist(), self.winners.tolist(), self._texts
        if shown != (classes, points.tolist(), winners.tolist(), texts):
            self._classes, self.points, self.winners, self._texts = classes, points, winners, texts
            self._follow()

    def _follow(self) -> None:
        self.prepareGeometryChange()
        top = self._box.height() - min(px(_STRIP), 0.3 * self._box.height()) + px(3)
        # The curves of a zoomed plot run on below zero's usual place.
        self.setZValue(35 if self._plot.is_zoomed else 5)
        self._bounds = QRectF(0, top, self._box.width(), self._box.height() - top)
        self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        strip = self._bounds.adjusted(0, 1, 0, -px(2))
        cuts = [self._box.mapFromView(QPointF(point, 0)).x() for point in self.points]
        painter.setFont(theme.font(12))
        tags = self._tags(painter, cuts, strip)
        ends, styles = [0, *cuts, strip.right()], class_styles(self._classes)
        for i, k in enumerate(self.winners):
            part = QRectF(ends[i], strip.top(), ends[i + 1] - ends[i], strip.height()) & strip
            if k < 0 or ends[i + 1] < ends[i]:
                continue
            painter.fillRect(part, QColor(styles[k].colour))
            part.adjust(tags[i - 1].width() / 2 if i - 1 in tags else 0, 0, 0, 0)
            part.adjust(0, 0, -tags[i].width() / 2 if i in tags else 0, 0)
            glyph, name = styles[k].glyph, self._classes[k]
            texts = (f"predicts {glyph} {name}", f"{glyph} {name}", glyph)
            fitting = (text for text in texts if text_width(painter, text) + px(6) < part.width())
            write(painter, part, next(fitting, ""), theme.now().paper)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(theme.now().paper))
        for i, tag in tags.items():
            painter.setPen(theme.pen(theme.now().ink))
            painter.drawRoundedRect(tag, px(5), px(5))
            write(painter, tag, self._texts[i], theme.now().ink)

    def _tags(self, painter: QPainter, cuts: list[float], strip: QRectF) -> dict[int, QRectF]:
        """Return a box for the value of each decision point that has room for one, by the point's index."""
        tags, free = {}, 0.0
        for i, (cut, text) in enumerate(zip(cuts, self._texts, strict=True)):
            half = text_width(painter, text) / 2 + px(5)
            if free <= cut - half and cut + half <= strip.right():
                tags[i], free = QRectF(cut - half, strip.top(), 2 * half, strip.height()), cut + half + px(14)
        return tags
