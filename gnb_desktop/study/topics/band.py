"""The probability of an interval, beside the density at its centre."""

import math
from dataclasses import dataclass, replace
from importlib import import_module

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.bayes.likelihoods.protocol import NumberLikelihood
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import from_log, short
from gnb_desktop.study.formatting.posteriors import posterior_format, ratio_text
from gnb_desktop.study.formatting.quantity import Mistakes, Quantity, log_quantity
from gnb_desktop.study.formatting.ranges import round_step, snap
from gnb_desktop.study.state.view import View
from gnb_desktop.study.topics.features.reading import alone
from gnb_desktop.work import Job, Progress


@dataclass(frozen=True)
class Band:
    """`w` is the width in σ. `widths` is that in the feature's unit by class, on this scale and the other."""

    feature: str
    curves: NumberLikelihood
    centre: float
    w: float
    widths: Floats
    other_widths: Floats

    @property
    def width(self) -> float:
        return self.w * self.curves.spread

    @property
    def edges(self) -> tuple[float, float]:
        return self.centre - self.width / 2, self.centre + self.width / 2

    def log_area(self, widths: Floats) -> Floats:
        return self.curves.log_area(np.array([self.centre]), widths)[0]

    @property
    def log_density(self) -> Floats:
        return self.curves.log_density(np.array([self.centre]))[0]


def reach(curves: NumberLikelihood) -> tuple[float, float]:
    """Return the range in which a band may be centred. Far beyond, its edges would be the same float."""
    return curves.seen.low - 1e6 * curves.spread, curves.seen.high + 1e6 * curves.spread


def band_of(analysis: Analysis, view: View) -> Band:
    names, settings = analysis.model.banded, analysis.settings
    feature = view.feature if view.feature in names else names[0]
    curves = analysis.curves(feature)
    centre = view.band.centre if view.band.feature in (None, feature) else None
    low, high = reach(curves)
    if centre is None or not low <= centre <= high:
        centre = snap(float(np.mean(curves.mu)) + 0.7 * curves.spread, round_step(curves.spread, 2))
    w = settings.band or view.band.width
    shared, own = curves.band_width(w, "shared"), curves.band_width(w, "per-class")
    return Band(
        feature, curves, centre, w, *((shared, own) if settings.band_scale == "shared" else (own, shared))
    )


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    if not analysis.model.banded:
        return []
    band = band_of(analysis, view)
    return [
        *heights_and_areas(analysis, band),
        *ratios(analysis, band),
        *_posteriors(analysis, band),
        *_geometry(band),
    ]


def heights_and_areas(analysis: Analysis, band: Band) -> list[Quantity]:
    """Return three quantities for each class: the band's probability, the density, and density × width."""
    found = []
    logs = zip(analysis.classes, band.log_area(band.widths), band.log_density, band.widths, strict=True)
    for k, (name, log_area, log_density, width) in enumerate(logs):
        title = analysis.class_titles[k]
        area, log_box = math.exp(log_area), log_density + math.log(width)
        detail = f"estimate: density {from_log(log_density)} × width {short(width, 4)} = {from_log(log_box)}"
        as_density: Mistakes = {"density for probability": math.exp(log_density)}
        rows: list[tuple[str, str, float, str, Mistakes]] = [
            ("probability", f"P(band | {title})", log_area, detail, as_density | {"complement": 1 - area}),
            (
                "density",
                f"Density at the centre, {title}",
                log_density,
                "",
                {"probability for density": area},
            ),
            ("rectangle", f"Density × width, {title}", log_box, "", as_density),
        ]
        found += [
            replace(log_quantity(f"band.{key}[{name}]", label, log, text, k, wrong), detail_keeps_end=True)
            for key, label, log, text, wrong in rows
        ]
    return found


def ratios(analysis: Analysis, band: Band) -> list[Quantity]:
    """Return the likelihood ratio of the two likeliest classes, on each band scale and by density."""
    log_area = band.log_area(band.widths)
    first, second = np.argsort(-log_area, kind="stable")[:2]
    pair = f"{analysis.class_titles[first]} : {analysis.class_titles[second]}"
    other = "With each class’s own σ" if analysis.settings.band_scale == "shared" else "With one σ for all"
    return [
        log_quantity(f"band.{key}", label, float(logs[first]) - float(logs[second]), pair, format=ratio_text)
        for key, label, logs in (
            ("ratio", "Likelihood ratio", log_area),
            ("other_ratio", other, band.log_area(band.other_widths)),
            ("density_ratio", "Ratio of densities", band.log_density),
        )
    ]


def _posteriors(analysis: Analysis, band: Band) -> list[Quantity]:
    """Return each class's posterior from this feature alone, by the band and by the density."""
    found = alone(analysis.model, np.array([band.log_area(band.widths), band.log_density]))
    p, possible = found.posterior.tolist(), found.possible
    return [
        Quantity(
            f"band.{key}[{name}]", f"P({title} | {given})", p[i][k], posterior_format(k, possible[i]), k=k
        )
        for i, (key, given) in enumerate((("posterior", "band"), ("density_posterior", "x")))
        for k, (name, title) in enumerate(zip(analysis.classes, analysis.class_titles, strict=True))
    ]


def _geometry(band: Band) -> list[Quantity]:
    return [
        Quantity(f"band.{key}", label, value, short)
        for key, label, value in (
            ("from", "Left edge of the band", band.edges[0]),
            ("to", "Right edge of the band", band.edges[1]),
            ("middle", "Centre of the band", band.centre),
            ("length", "Width of the band", band.width),
            ("sigmas", "Width of the band, in standard deviations", band.w),
        )
    ]


def preload() -> Job[None]:
    """Import scipy ahead of the first band, which would otherwise wait several frames for it."""
    yield Progress(0)
    import_module("scipy.special")
