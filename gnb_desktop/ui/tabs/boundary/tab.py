"""The Boundary tab: the map of two features, with its probe, its points and what can be painted on it."""

from dataclasses import replace
from typing import Any

import numpy as np
from PySide6.QtCore import Qt, QTimer

from gnb_desktop.data import canvas
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import with_unit
from gnb_desktop.study.formatting.quantity import described
from gnb_desktop.study.formatting.ranges import snap, value_text
from gnb_desktop.study.state.view import BoundaryView, View
from gnb_desktop.study.topics.boundary import painting, picture
from gnb_desktop.study.topics.boundary.painting import Names
from gnb_desktop.study.topics.boundary.pair_statistics import (
    PairStatistics,
    accuracy,
    by_correlation,
    class_counts,
    correlation,
    measure_pair,
)
from gnb_desktop.study.topics.boundary.plane import Plane, plane_of
from gnb_desktop.study.topics.boundary.rivals import USUAL_RIVALS
from gnb_desktop.study.topics.boundary.sentences import caption_of, formula_of, score_heading
from gnb_desktop.ui.plots.boundary.plot import BoundaryPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tab import Misfit, Tab
from gnb_desktop.ui.tabs.boundary.probe import Probe
from gnb_desktop.ui.tabs.boundary.rivals import Rivals
from gnb_desktop.ui.tabs.boundary.tools import Point, Tools
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.labels import tooltip
from gnb_desktop.ui.widgets.layouts import row
from gnb_desktop.wording import clipped

_POINTS = {"train": "training rows", "test": "test rows", "none": "none"}
_ABOUT_TILT = "Independence keeps the model’s ellipses upright. The tilt is what it throws away."
_FEW_CLASSES = 3
# The least number of places for a painted point along an axis.
_PLACES = 700


class BoundaryTab(Tab):
    # None while the columns that are being painted on cannot be modelled.
    _plane: Plane | None = None
    _points: picture.Points | painting.Scatter

    def build(self) -> None:
        self.plot = BoundaryPlot("boundary.plot", "Decision boundary")
        self._build_controls()
        self._statistics = self.derived("statistics")
        self._formula = Formula(id="boundary.formula")
        pictures = row(self.plot, self._rivals.maps, spacing=4)
        pictures.setStretchFactor(self.plot, 3)
        pictures.setStretchFactor(self._rivals.maps, 2)
        self.body.addLayout(pictures, 1)
        self.body.addWidget(self._formula)
        self.plot.clicked.connect(self._click)
        self.plot.hovered.connect(self._hover)
        self.plot.zoomed.connect(self._refresh_soon)
        self.plot.brush.released.connect(self._refresh_soon)
        self.workspace.opened.connect(self.start_afresh)

    def start_afresh(self) -> None:
        """Forget what no project holds: the zoom, the held axes, and any point that was picked up."""
        for part in ("axes", "range"):
            self.stale(part)
        self._tools.stop()
        self.plot.reset_zoom()

    def _build_controls(self) -> None:
        controls = self.controls
        self._switch = controls.switch("boundary.painting", "Paint points", edit=self._switched)
        self._tools = Tools(self.workspace, controls.group(), self.plot)
        self._tools.rounded = self._rounded
        self._probe = Probe(self.workspace, controls, self.plot, self._tools)
        self._probe.controls.add(self._tools.tap_button)
        self._about_points = self._probe.controls.group()
        self._drawn = self._about_points.note(id="boundary.drawn")
        self._tilt = self._probe.controls.group()
        self._tilt.switch("boundary.tilted", "The true, tilted ellipses")
        self._tilt_note = self._tilt.note(_ABOUT_TILT)
        self._fold, more = controls.fold("boundary.more", "Rivals and more")
        self._rivals_switch = more.switch("boundary.rivals", "The rivals’ maps", edit=self._rivals_switched)
        self._rival_boxes = more.group(indented=True)
        self._rivals = Rivals(self, self._rival_boxes)
        self._ellipses = more.switch("boundary.ellipses", "The model’s ellipses")
        self._curves = more.switch("boundary.curves", "Curves along the axes")
        more.switch("boundary.invented", "Points the model invents")
        self._parts = more.radios("boundary.points", "Points", _POINTS)

    def misfit(self, analysis: Analysis) -> Misfit | None:
        project = self.workspace.project
        if (n := len(analysis.scored("number"))) >= 2:
            return None
        if analysis.table is project.table and self._painted_axes():
            return None
        if n:
            return Misfit("A boundary needs two number columns, and this model uses one.", "iris")
        return Misfit("A boundary needs two number columns, and this model uses none.", "iris")

    def leave(self) -> None:
        super().leave()
        self._tools.stop()
        self._rivals.stop()
        self._hold_layout(False)

    def draw_without_model(self, view: View) -> Misfit | None:
        if (names := self._painted_axes()) is None:
            return super().draw_without_model(view)
        self._draw_points_alone(names, view)
        return None

    def draw(self, analysis: Analysis, view: View) -> None:
        state, names = view.boundary, self._painted_axes()
        if names and not set(names) <= set(analysis.scored("number")):
            return self._draw_points_alone(names, view)
        if self.stale("plane", analysis, state.across, state.up, view.feature) or self._plane is None:
            self._plane = plane_of(analysis, state, view.feature)
        plane = self._plane
        state = self._draw_frame(plane.names, state)
        spans, in_stroke = self.plot.in_sight, self.plot.brush.is_down
        if self.stale("map", plane, spans, in_stroke, state.curves):
            self._draw_map(plane, spans, state)
        parts = analysis.table, analysis.y, _split_inputs(analysis)
        if self.stale("points", plane.names, *parts, state.points, state.painting):
            self._draw_points(plane, state)
        if self.stale("invented", state.invented and plane):
            self._draw_invented(plane if state.invented else None)
        # Last, so that on a large table their threads do not slow the drawing above.
        found = self._statistics.get((plane, state.tilted), lambda: measure_pair(plane, state.tilted))
        self._draw_rivals(view)
        self._offer_ellipses(plane.has_ellipses)
        state = state if plane.has_ellipses else replace(state, ellipses=False, tilted=False)
        if self.stale("ellipses", plane, replace(state, x=None, y=None), found is None):
            self._draw_ellipses(plane, state, found)
        self._probe.place(plane.probe(state))
        self._show_quantities(plane, state, found)

    def _offer_ellipses(self, offered: bool) -> None:
        self._tilt.setVisible(offered)
        self._ellipses.setVisible(offered)

    def _painted_axes(self) -> Names | None:
        project = self.workspace.project
        return painting.painted_axes(project.table, project.settings, project.view.boundary)

    def _draw_frame(self, names: Names, state: BoundaryView) -> BoundaryView:
        """Show the axes and the controls, and return `state` with what it leaves open decided."""
        project, plane = self.workspace.project, self._plane
        table, on_canvas = project.table, canvas.is_canvas(project.table)
        is_painting = state.painting and self._painted_axes() is not None
        state = replace(
            state, painting=is_painting, curves=is_painting if state.curves is None else state.curves
        )
        self._hold_layout(in_stroke := self.plot.brush.is_down)
        if not self.stale("frame", in_stroke, names, state) and in_stroke:
            return state
        self._probe.names = self._tools.names = names
        self._switch.show_value(is_painting)
        self._switch.setEnabled(len(table) <= canvas.MOST_ROWS)
        self._switch.setToolTip("" if self._switch.isEnabled() else tooltip(painting.TOO_MANY))
        self._tools.show(project, is_painting)
        self._probe.features.setVisible(not on_canvas)
        self._probe.fold.setVisible(is_painting)
        self._probe.fold.show_use(is_painting and state.tilted)
        self._probe.controls.setVisible(self._probe.fold.isChecked() or not is_painting)
        for hidden in (self._parts, self._about_points, self._tilt_note):
            hidden.setVisible(plane is not None and not is_painting)
        self._curves.show_value(state.curves)
        self._rivals_switch.show_value(state.rivals)
        self._fold.show_use(state.rivals or state.invented)
        self.plot.show_margins(bool(state.curves))
        units = [table[name].unit for name in names]
        self.plot.set_axes(*(with_unit(clipped(n, 40), u) for n, u in zip(names, units, strict=True)))
        if self.stale("range", names, plane or table, is_painting, in_stroke, self.plot.in_sight):
            self._fit_range(is_painting)
        self._probe.show_features(plane.analysis.scored("number") if plane else names, units)
        return state

    def _fit_range(self, is_painting: bool) -> None:
        """Fit the sliders and the axes. While painting the axes only ever grow, to take in a point."""
        project, plane, plot = self.workspace.project, self._plane, self.plot
        on_canvas, fresh = canvas.is_canvas(project.table), self.stale("axes", self._probe.names, is_painting)
        xy = painting.scatter(project, self._probe.names).xy if is_painting or on_canvas else np.zeros((2, 0))
        if on_canvas:
            usual = canvas.SPAN, canvas.SPAN
        else:
            usual = picture.limits(plane) if plane else picture.around(xy)
        spans = picture.widened(usual, xy)
        if fresh or not is_painting:
            plot.set_range(*spans)
        elif not (plot.brush.is_down or plot.is_zoomed):
            plot.set_range(*(spans if on_canvas else picture.widened(plot.whole, xy)))
        least = [float(family.whole_numbers) for family in plane.families] if plane else [0.0, 0.0]
        self._probe.set_ranges(spans, least)

    def _hold_layout(self, held: bool) -> None:
        """During a stroke, stop a longer legend or caption from moving the plot under the pointer."""
        for widget in (self.plot, self.cards.parentWidget()):
            if widget and (layout := widget.layout()) and layout.isEnabled() == held:
                layout.setEnabled(not held)
                layout.invalidate()

    def _draw_points_alone(self, names: Names, view: View) -> None:
        """Draw points that cannot be modelled yet, with everything else in the place that it will have."""
        project, self._plane = self.workspace.project, None
        for part in ("map", "points", "invented", "ellipses", "legend"):
            self.stale(part)
        state = self._draw_frame(names, view.boundary)
        found = self._points = painting.scatter(project, names)
        classes = painting.brushes(project)
        titles = project.settings.class_titles(classes)
        codes = np.array([classes.index(name) for name in found.classes], int)[found.codes]
        self.plot.show_points(theme.class_styles(titles), found.xy, codes)
        self.plot.show_map((), None)
        self.plot.show_ellipses((), (), ())
        self._offer_ellipses(True)
        self._draw_invented(None)
        for margin in self.plot.margins:
            margin.show_curves((), np.zeros(0), np.zeros((0, 0)), "")
        self.plot.show_classes(titles)
        self._draw_rivals(view)
        middle = [sum(span) / 2 for span in self.plot.whole]
        self._probe.place(
            (middle[0] if state.x is None else state.x, middle[1] if state.y is None else state.y)
        )
        self._formula.show_lines(formula_of(None))
        if len(found.classes) < 2:
            self.heading.setText("Paint points of two classes")
            self.caption.setText(
                "The model and its boundary appear with the first point of the second class."
            )
        else:
            self.heading.setText("There is no boundary yet")
            self.caption.setText(
                self.workspace.problem or "The training points must differ in both features."
            )
        counts = class_counts(classes, titles, codes)
        self.cards.show_quantities(counts, titles)
        self.plot.describe(f"{names[1]} against {names[0]}: {described(counts)}")

    def _draw_map(self, plane: Plane, spans: picture.Spans, state: BoundaryView) -> None:
        analysis = plane.analysis
        styles = theme.class_styles(analysis.class_titles)
        self.plot.show_map(styles, picture.posterior_map(plane, spans, rough=self.plot.brush.is_down))
        for axis, margin in enumerate(self.plot.margins if state.curves else ()):
            label = f"{plane.letter(axis)}({'xy'[axis]} | C)"
            margin.show_curves(styles, *picture.marginal(plane, axis, spans[axis]), label)
        self._formula.show_lines(formula_of(plane))

    def _draw_points(self, plane: Plane, state: BoundaryView) -> None:
        analysis = plane.analysis
        train, test = analysis.split.train, analysis.split.test
        styles = theme.class_styles(analysis.class_titles)
        if state.painting:
            every = self._points = painting.scatter(self.workspace.project, plane.names)
            return self.plot.show_points(
                styles, every.xy, every.codes, analysis.parts().codes[every.rows] == 1
            )
        found = self._points = picture.points(
            plane, {"train": train, "test": test, "none": test[:0]}[state.points]
        )
        self.plot.show_points(styles, found.xy, analysis.y.codes[found.rows])
        self._drawn.setText(found.note())
        self._drawn.setVisible(state.points != "none")

    def _draw_invented(self, plane: Plane | None) -> None:
        if plane is None:
            self.plot.invented.take(0)
        else:
            self.plot.show_invented(theme.class_styles(plane.analysis.class_titles), *picture.invented(plane))

    def _draw_rivals(self, view: View) -> None:
        self._rival_boxes.setVisible(view.boundary.rivals)
        if view.boundary.rivals:
            self._rivals.draw(self._plane, view.compare, self.plot.in_sight, self.plot.brush.is_down)
        else:
            self._rivals.hide()

    def _draw_ellipses(self, plane: Plane, state: BoundaryView, found: PairStatistics | None) -> None:
        classes, ink = plane.analysis.class_titles, theme.now().ink
        crowded = len(classes) > _FEW_CLASSES or state.tilted or state.rivals or state.painting
        radii = (2,) if crowded else (1, 2)
        upright = [picture.ellipses(plane, radius) for radius in radii if state.ellipses]
        tilted = [picture.ellipses(plane, 2, found.r)] if found and state.tilted else []
        self.plot.show_ellipses(theme.class_styles(classes), upright, tilted)
        key = [("━", ink, "Naive Bayes’ boundary" if state.rivals else "decision boundary")]
        key += [("○", ink, f"the model, at {' and '.join(map(str, radii))} σ")] * state.ellipses
        key += [("◌", ink, "the true shape, at 2 σ")] * state.tilted
        key += [("▽", ink, "hollow: invented")] * state.invented
        key += [("●", theme.tint(ink, 0.35).name(), "pale: test rows")] * bool(self.plot.test_points.shown)
        # An exported picture has no caption to say so.
        key += [("", "", "(other columns skipped)")] if len(plane.analysis.model.names) > 2 else []
        if self.stale("legend", classes, key):
            self.plot.show_classes(classes, *key)

    def _show_quantities(self, plane: Plane, state: BoundaryView, found: PairStatistics | None) -> None:
        analysis, place = plane.analysis, ", ".join(map(value_text, self._probe.point, plane.axes_curves))
        tilts = sorted(by_correlation(found)[:_FEW_CLASSES]) if found and state.tilted else []
        if state.painting:
            heading = "Fitting…"
            cards = [] if tilts else class_counts(analysis.classes, analysis.class_titles, analysis.y.codes)
        else:
            reading = plane.read(*self._probe.point)
            heading = reading.headline(f"the point ({place})")
            leaders = [int(reading.log_joint.argmax())] if tilts else reading.leaders
            cards = [reading.posterior(k) for k in leaders]
        if found:
            cards += [*(correlation(analysis, found, k) for k in tilts), accuracy(analysis, found)]
            heading = score_heading(analysis, found) if state.painting or state.rivals else heading
        self.heading.setText(heading)
        self.caption.setText(caption_of(analysis, state))
        self.cards.show_quantities(cards, analysis.class_titles)
        self.plot.describe(
            f"{plane.names[1]} against {plane.names[0]}, probe at ({place}): {described(cards)}"
        )

    def _switched(self, on: bool) -> dict[str, Any]:
        """Return the changes that turn painting on or off. The features and probe must not drift with it."""
        return self._probe.changes() | {"boundary.painting": on}

    def _rivals_switched(self, on: bool) -> dict[str, Any]:
        ticked = self.workspace.latest.view.compare.rivals
        return {"boundary.rivals": on, "compare.rivals": ticked or USUAL_RIVALS * on}

    def _rounded(self, point: Point) -> Point:
        """Return a painted point with no more digits than the plot shows, at values that the model scores."""
        spans = zip(point, self.plot.in_sight, strict=True)
        x, y = (snap(value, 10 ** np.floor(np.log10((high - low) / _PLACES))) for value, (low, high) in spans)
        if self._plane is None:
            return x, y
        across, up = self._plane.families
        return across.scored_value(x), up.scored_value(y)

    def _refresh_soon(self) -> None:
        # Not at once, since drawing can itself reset the zoom or end a stroke.
        QTimer.singleShot(0, self, self._refresh_if_shown)

    def _refresh_if_shown(self) -> None:
        if self.isVisible():
            self.refresh()

    def _click(self, point: Point) -> None:
        if self._plane and (near := self.plot.point_near(point)) is not None:
            self.workspace.pick_row(self._points.rows[near], explain=True)
        else:
            self._probe.drag(point)
            self.workspace.settle()

    def _hover(self, point: Point | None) -> None:
        near, text = None if self.plot.brush.is_on else self.plot.point_near(point), ""
        if self._plane and near is not None:
            at, analysis = self._points.rows[near], self._plane.analysis
            text = f"Row {at + 1:,}: {analysis.class_titles[analysis.y.codes[at]]}\nClick to explain it."
        self.plot.canvas.setToolTip(tooltip(text))
        if not self.plot.brush.is_on:
            self.plot.box.setCursor(Qt.CursorShape.PointingHandCursor if text else Qt.CursorShape.CrossCursor)


def _split_inputs(analysis: Analysis) -> tuple[object, ...]:
    """Return the inputs that decide the split: the points need redrawing only when these change."""
    it = analysis.settings
    return it.test_size, it.seed, it.stratify, it.given_split, it.kept_split, it.test_where
