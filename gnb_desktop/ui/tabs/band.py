"""Band: how likely is a value within an interval?"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import number_family
from gnb_desktop.study.formatting.numbers import digits_for, short, with_unit
from gnb_desktop.study.formatting.quantity import described
from gnb_desktop.study.formatting.ranges import band_outline, extent, grid, round_step, snap
from gnb_desktop.study.state.view import View
from gnb_desktop.study.topics.band import Band, band_of, heights_and_areas, ratios, reach
from gnb_desktop.ui.plots.band import BandPlot
from gnb_desktop.ui.tab import Misfit, Tab
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.inputs.model_controls import add_band_scale
from gnb_desktop.wording import clipped

_UNITS = {"feature": "the feature’s unit", "sigma": "standard deviations"}


class BandTab(Tab):
    _band: Band
    _step: float

    def build(self) -> None:
        controls = self.controls
        self._feature = controls.picker("feature", "Feature")
        self._centre = controls.slider("band.centre", "Centre", edit=self._typed_centre)
        self._width = controls.slider("band.width", "Width", edit=self._typed_width, limits=(1e-300, 1e300))
        self._equivalent = controls.note(id="band.equivalent")
        edges = controls.group(across=True)
        self._from = edges.number("band.from", "From a", edit=partial(self._typed_edge, -1))
        self._to = edges.number("band.to", "To b", edit=partial(self._typed_edge, 1))
        self._banded = controls.switch("settings.banded", "Classify with bands", edit=self._switch)
        self._effect = controls.note(id="band.effect")
        self._fold, more = controls.fold("band.more", "Scale and units")
        add_band_scale(more)
        self._compare = more.note(id="band.other_ratio")
        more.radios("band.unit", "Numbers in", _UNITS)
        self.plot = BandPlot("band.plot", "Probability of a band")
        self._formula = Formula(id="band.formula")
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self._formula)
        self.plot.centre.dragged.connect(self._drag_centre)
        self.plot.left.dragged.connect(partial(self._drag_edge, -1))
        self.plot.right.dragged.connect(partial(self._drag_edge, 1))
        for rule in (self.plot.centre, self.plot.left, self.plot.right):
            rule.released.connect(self.workspace.settle)

    def misfit(self, analysis: Analysis) -> Misfit | None:
        if analysis.model.banded:
            return None
        if analysis.scored("number"):
            return Misfit(
                "A band is an area under a density, and no likelihood of this model has one.", "heart"
            )
        return Misfit("A band is an interval of a number column, and this model uses none.", "heart")

    def draw(self, analysis: Analysis, view: View) -> None:
        band = self._band = band_of(analysis, view)
        unit = analysis.table[band.feature].unit
        low, high = extent(band.curves)
        self._step = round_step(high - low, 100)
        if self.stale("curves", analysis.table, replace(analysis.settings, band=None), band.feature):
            self._draw_curves(analysis, unit)
        self._show_controls(analysis, view, unit)
        self.plot.show_band(
            analysis.class_titles, band.edges, *band_outline(band.curves, band.centre, band.widths)
        )
        self.plot.show_dots(band.centre, np.exp(band.log_density))
        self._show_quantities(analysis, unit)

    def _draw_curves(self, analysis: Analysis, unit: str) -> None:
        curves = self._band.curves
        x = grid(curves, *extent(curves))
        family = number_family(analysis, self._band.feature)
        labels = [
            f"{clipped(name)}\n{family.parameter_text(k)}" for k, name in enumerate(analysis.class_titles)
        ]
        self._formula.show_lines(rf"P(a ≤ x ≤ b | C) = {family.area_formula} ≈ \text{{density}} × (b − a)")
        self.plot.set_axes(
            with_unit(self._band.feature, unit), with_unit("probability density", unit and f"per {unit}")
        )
        self.plot.show_curves(analysis.class_titles, x, np.exp(curves.log_density(x)), labels)

    def _show_controls(self, analysis: Analysis, view: View, unit: str) -> None:
        band, in_sigmas = self._band, view.band.unit == "sigma"
        origin, scale = self._origin_and_scale()
        low, high = ((x - origin) / scale for x in extent(band.curves))
        step = 0.05 if in_sigmas else self._step
        self._fold.show_use(in_sigmas or analysis.settings.band_scale != "shared")
        self._feature.set_options({name: name for name in analysis.model.banded})
        self._feature.show_value(band.feature)
        self._centre.set_label(with_unit("Centre", "σ from the mean" if in_sigmas else unit))
        self._centre.set_range(low, high, step)
        self._centre.show_value((band.centre - origin) / scale)
        self._width.set_label(with_unit("Width", "σ" if in_sigmas else unit))
        self._width.set_range(step, 4 * band.curves.spread / scale, step)
        self._width.show_value(band.width / scale)
        least, most = ((x - origin) / scale for x in reach(band.curves))
        self._centre.box.limits = least, most
        for box, edge in zip((self._from, self._to), band.edges, strict=True):
            box.step = step
            box.show_value((edge - origin) / scale)
        other = f"{short(band.width, 4)} {unit}".strip() if in_sigmas else f"{short(band.w, 3)} σ"
        self._equivalent.setText(f"= {other}, where σ = {short(band.curves.spread, 4)} over all classes")
        self._banded.show_value(analysis.settings.band is not None)
        self._effect.setText(
            "The model scores number columns by their densities."
            if analysis.settings.band is None
            else f"Every number column is scored by the area of a band {short(band.w, 3)} σ wide."
        )

    def _show_quantities(self, analysis: Analysis, unit: str) -> None:
        band, feature = self._band, clipped(self._band.feature, 36)
        areas, (ratio, other, densities) = heights_and_areas(analysis, band)[::3], ratios(analysis, band)
        if analysis.settings.band_scale == "shared":
            a, b = self._text(band.edges[0]), self._text(band.edges[1], unit)
            heading, place = f"How likely is {feature} between {a} and {b}?", f"Between {a} and {b}"
            caption = "The hatched area is a probability. The symbol on the curve is only a density."
        else:
            w, x = short(band.w / 2, 3), self._text(band.centre, unit)
            heading, place = f"How likely is {feature} within {w} σ of {x}?", f"Within {w} σ of {x}"
            caption = "Each class has a different interval, so even a tiny band disagrees with the density."
        self.say(heading, caption, [*areas, ratio])
        self._compare.setText(
            f"{other.label} the ratio is {other.text}. The densities alone give {densities.text}."
        )
        self.plot.describe(f"{place}: {described(areas)}")

    def _text(self, x: float, unit: str = "") -> str:
        return f"{short(x, digits_for(x, min(self._band.width, self._band.curves.spread)))} {unit}".strip()

    def _origin_and_scale(self) -> tuple[float, float]:
        """Return the origin and the scale of the numbers that the controls show."""
        curves = self._band.curves
        if self.workspace.project.view.band.unit == "feature":
            return 0.0, 1.0
        return float(np.average(curves.mu, weights=curves.n if curves.n.any() else None)), curves.spread

    def _placed(self, centre: float, width: float) -> dict[str, Any]:
        band = self._band
        changes: dict[str, Any] = {"band.feature": band.feature, "band.centre": centre}
        if width != band.width:
            changes["band.width"] = w = float(f"{width / band.curves.spread:.15g}")
            if self.workspace.latest.settings.band is not None:
                changes["settings.band"] = w
        return changes

    def _edge_moved(self, side: int, x: float) -> dict[str, Any]:
        fixed = self._band.centre - side * self._band.width / 2
        # An edge typed past the other one takes the band along.
        if side * (x - fixed) <= 0:
            fixed = x - side * self._band.width
        return self._placed((x + fixed) / 2, abs(x - fixed))

    def _typed_centre(self, value: float) -> dict[str, Any]:
        origin, scale = self._origin_and_scale()
        return self._placed(origin + value * scale, self._band.width)

    def _typed_width(self, value: float) -> dict[str, Any]:
        return self._placed(self._band.centre, value * self._origin_and_scale()[1])

    def _typed_edge(self, side: int, value: float) -> dict[str, Any]:
        origin, scale = self._origin_and_scale()
        return self._edge_moved(side, origin + value * scale)

    def _drag_centre(self, point: tuple[float, float]) -> None:
        self.workspace.set(self._placed(snap(point[0], self._step), self._band.width), "Band", drag=True)

    def _drag_edge(self, side: int, point: tuple[float, float]) -> None:
        x, fixed = snap(point[0], self._step), self._band.centre - side * self._band.width / 2
        if side * (x - fixed) > self._step / 100:
            self.workspace.set(self._edge_moved(side, x), "Band", drag=True)

    def _switch(self, on: bool) -> dict[str, Any]:
        return {"settings.band": self._band.w if on else None, "band.width": self._band.w}


TAB = BandTab
