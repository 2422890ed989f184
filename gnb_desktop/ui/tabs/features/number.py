"""A number feature: each class's curve over its histogram."""

from typing import Any

import numpy as np

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import number_family
from gnb_desktop.study.families.family import NumberFamily
from gnb_desktop.study.formatting.numbers import short, with_unit
from gnb_desktop.study.formatting.quantity import described
from gnb_desktop.study.formatting.ranges import grid, snap, value_text
from gnb_desktop.study.state.view import Curve, FeaturesView
from gnb_desktop.study.topics.features import number
from gnb_desktop.study.topics.features.fit import data_key
from gnb_desktop.study.topics.features.histogram import Histogram, histogram
from gnb_desktop.study.topics.features.reading import heights
from gnb_desktop.study.topics.features.recode import as_categories, code_key
from gnb_desktop.ui.plots.features.number import FeaturePlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tabs.features.choosing_family import FamilyChoice
from gnb_desktop.ui.tabs.features.pane import CURVES, Pane
from gnb_desktop.ui.tabs.features.parameters import Parameters
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.wording import clipped

_CAPTIONS = {
    "joint": "Each curve is scaled by its class’s prior. The highest wins, so crossings are decision points.",
    "posterior": "Prior × likelihood is divided by its sum over the classes, so the curves add up to 100%.",
}
_CODES = "A few whole numbers may be codes for categories, which a Gaussian suits badly."


def _formula(family: NumberFamily, curve: Curve) -> str:
    banded = family.curves.widths is not None
    p = "P" if banded or family.is_discrete else "p"
    x, right = (r"\text{band}", family.area_formula) if banded else ("x", family.formula)
    if curve == "posterior":
        return rf"P(C | {x}) = \frac{{P(C) {p}({x} | C)}}{{∑_k P(C_k) {p}({x} | C_k)}}"
    if curve == "joint":
        return rf"P(C) {p}({x} | C) = P(C) × " + (rf"\paren{{{right}}}" if banded else right)
    return f"{p}({x} | C) = {right}"


def _y_label(family: NumberFamily, curve: Curve) -> str:
    unit = family.column.unit
    if curve == "posterior":
        return "posterior probability"
    if family.is_discrete:
        return "probability" if curve == "likelihood" else "prior × probability"
    if family.curves.widths is not None:
        return "probability of the band" if curve == "likelihood" else "prior × probability of the band"
    return with_unit(
        "probability density" if curve == "likelihood" else "prior × density", unit and f"per {unit}"
    )


class NumberPane(Pane):
    _family: NumberFamily
    _step: float
    _regions: number.Regions

    def build(self) -> None:
        controls = self.controls
        self._choice = FamilyChoice(self.tab, controls)
        controls.radios("features.curve", "Curves", CURVES)
        self._x = controls.slider("features.x", "x", edit=self._placed)
        self._prior = controls.slider(
            "features.prior_slider",
            "Prior",
            0.01,
            0.99,
            edit=self._priors,
            step=0.01,
            limits=(0, 1),
            percent=True,
        )
        self._show_data = controls.switch("features.histogram", "Show the training data")
        self._parameters = Parameters(self.tab, controls)
        self._rules = controls.note(id="features.rules")
        self._choice.add_misfit(controls)
        self._offer = controls.group()
        self._codes = self._offer.note(id="features.codes")
        self._offer.button("features.as_categories", "Treat as categories", self._recode)
        self._histogram = self.tab.derived("histogram")
        self.plot = FeaturePlot("features.plot", "Each class’s likelihood")
        self._formula = Formula(id="features.formula")
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self._formula)
        self.plot.probe.dragged.connect(self._drag)
        self.plot.probe.released.connect(self.workspace.settle)
        self.plot.clicked.connect(self._click)
        self.plot.gripped.connect(self._parameters.drag)
        self.plot.let_go.connect(self._parameters.release)

    def draw(self, analysis: Analysis, feature: str, view: FeaturesView) -> None:
        if self.tab.stale("family", analysis, feature):
            self._family, self._key = number_family(analysis, feature), data_key(analysis, feature)
        family, has_rows = self._family, analysis.has_rows
        key = analysis.table, self._key
        bins = self._histogram.get(key, lambda: histogram(analysis, feature)) if has_rows else None
        # The axes hold still while a parameter is dragged, or the grip would run from the pointer.
        held = self.plot.held = self.plot.is_gripped or self._parameters.is_sliding
        if self.tab.stale(
            "curves",
            family,
            view.curve,
            view.histogram,
            self._parameters.adjust,
            self._parameters.adjusted,
            bins is None,
            held,
        ):
            self._draw_curves(family, view.curve, bins if view.histogram else None, held)
            self._set_up(family, view)
            codes = code_key(analysis.table, feature)
            self._offer.setVisible(bool(codes or (bins and bins.coded and family.is_normal)))
            self._codes.setText(f"The codes: {codes}." if codes else _CODES)
        self._choice.draw(analysis, feature, bins is not None and not bins.coded)
        self._parameters.show_values()
        self._read(family, view)

    def _read(self, family: NumberFamily, view: FeaturesView) -> None:
        model, curves, x = family.model, family.curves, number.x_of(family, view)
        reading = number.NumberReading.at(family, x)
        self._x.show_value(x)
        if not self._prior.isHidden():
            self._prior.show_value(float(model.prior[0]))
        self.plot.show_probe(x)
        self.plot.show_dots(
            self.plot.probe.point[0], heights(model, reading.log_likelihood[None], view.curve)[0]
        )
        value = f"{value_text(x, curves, 6)} {clipped(family.column.unit, 12)}".strip()
        caption = _CAPTIONS.get(view.curve, family.caption)
        if view.curve == "likelihood":
            if (band := model.options.band) and curves.widths is not None:
                caption = f"With bands, each curve is the area within {short(band / 2, 3)} σ of x."
            caption = reading.prior_note() or caption
        elif view.curve == "joint" and model.costs is not None:
            caption = "Each curve is scaled by its class’s prior. Costs move the decision from the crossings."
        cards = [*reading.cards(view.curve), number.decision(model, curves, self._regions, x)]
        self.tab.say(reading.headline(f"{clipped(family.name, 26)} = {value}"), caption, cards)
        self.plot.describe(f"{family.name} at {value}: {described(cards)}")

    def _set_up(self, family: NumberFamily, view: FeaturesView) -> None:
        model, curves, unit = family.model, family.curves, family.column.unit
        self._step = family.step()
        self._x.set_label(with_unit("x", unit))
        if not self.plot.held:
            self._x.set_range(*family.extent, self._step)
        self._prior.setVisible(len(model.classes) == 2 and view.curve != "likelihood")
        self._prior.set_label(f"Prior of {clipped(model.class_titles[0], 20)}")
        self._show_data.setVisible(family.analysis.has_rows)
        self._rules.setText(family.special_cases())
        self._rules.setVisible(bool(self._rules.text()))
        self._formula.show_lines(_formula(family, view.curve))
        self.plot.set_axes(with_unit(family.name, unit), _y_label(family, view.curve))
        found = self._regions = number.regions(family)
        texts = [value_text(point, curves) for point in found.points]
        self.plot.show_regions(found.points, found.winners, texts)
        self._parameters.draw(family, view)
        self._draw_grips(family, view.curve)

    def _draw_grips(self, family: NumberFamily, curve: Curve) -> None:
        grips, top = self._parameters.grips, self.plot.whole[1][1]
        x = np.array([grip.x for grip in grips])
        ys = heights(family.model, family.curves.log_likelihood(x), curve) if grips else x
        places = (
            0.05 * top if it.k is None else min(y[it.k], 0.88 * top) for it, y in zip(grips, ys, strict=True)
        )
        self.plot.show_grips([(it.text, it.x, y) for it, y in zip(grips, places, strict=True)])

    def _draw_curves(self, family: NumberFamily, curve: Curve, bins: Histogram | None, held: bool) -> None:
        curves, (low, high) = family.curves, family.extent
        model, plot, shares, muted = family.model, self.plot, curve == "posterior", theme.now().muted
        edges, bars = (bins.edges, bins.heights(family, curve)) if bins else (np.array([low, high]), None)
        low, high = plot.whole[0] if held else (min(low, edges[0]), max(high, edges[-1]))
        x = grid(curves, low, high, 320 if shares else 160)
        ys = heights(model, curves.log_likelihood(family.nearest(x)), curve)
        # One needle of a curve must not flatten all the others.
        second, highest = np.sort(ys.max(axis=0))[-2:]
        ceiling = min(highest, 20 * second) if second > 1e-100 * highest else highest
        top = 1.2 * max(ceiling, 0 if bars is None else bars.max())
        top = max(top, plot.whole[1][1]) if held else top
        data = ("○", muted, "share in the training data") if shares else ("▟", muted, "training data")
        plot.key = [("┊", muted, "decision point")] + ([data] if bins else [])
        plot.y_axis.set_percent(shares)
        steps = None
        if not (shares or held or bars is None):
            steps = bars[np.searchsorted(edges[1:-1], x)] * ((edges[0] < x) & (x <= edges[-1]))[:, None]
        labels = number.curve_labels(family)
        plot.show_curves(model.class_titles, x, ys, labels, 1.19 if shares else top, obstacles=steps)
        if self.tab.stale(
            "bars", model.class_titles, shares, edges.tobytes(), bars is None or bars.tobytes()
        ):
            plot.show_bars(edges, None if shares else bars)
            plot.show_shares(edges, bars if shares else None)

    def _priors(self, p: float) -> dict[str, Any]:
        return {"settings.priors": dict(zip(self._family.model.classes, (p, round(1 - p, 12)), strict=False))}

    def _recode(self) -> None:
        self.recode(as_categories, self._family.name, "Treat as categories")

    def _placed(self, x: float) -> dict[str, Any]:
        return {"features.feature": self._family.name, "features.x": x}

    def _drag(self, point: tuple[float, float]) -> None:
        self.workspace.set(self._placed(snap(point[0], self._step)), "x", drag=True)

    def _click(self, point: tuple[float, float]) -> None:
        self._drag(point)
        self.workspace.settle()


PANE = NumberPane
