"""A number feature's training values, binned on the scale of its curves."""

import math
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.likelihoods.protocol import Interval
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families.family import NumberFamily
from gnb_desktop.study.families.steps import measured
from gnb_desktop.study.formatting.ranges import round_step
from gnb_desktop.study.state.view import Curve
from gnb_desktop.study.topics.features.reading import heights
from gnb_desktop.work import Job, Progress

_GLANCE = 2_000
_MOST_CODES = 10
_FEWEST_FOR_A_SHARE = 5


@dataclass(frozen=True)
class Histogram:
    """The bins of a number feature. `counts` is (bins, K), and `coded` says that it looks like codes."""

    edges: Floats
    counts: Ints | Floats
    coded: bool

    @property
    def density(self) -> Floats:
        """Each class's bars have a total area of 1, as its curve has."""
        return (
            self.counts
            / np.where(self.counts.any(axis=0), self.counts.sum(axis=0), 1)
            / np.diff(self.edges)[:, None]
        )

    def heights(self, family: NumberFamily, curve: Curve) -> Floats:
        """Return the bars' heights on the scale of `curve`. A bin with few rows has the posterior NaN."""
        if not family.per_unit:
            likelihood = self.density * np.diff(self.edges)[:, None]
        else:
            likelihood = self.density if (bands := family.curves.widths) is None else self._in_bands(bands)
        with np.errstate(divide="ignore"):
            found = heights(family.model, np.log(likelihood), curve)
        if curve == "posterior":
            found[self.counts.sum(axis=1) < _FEWEST_FOR_A_SHARE] = np.nan
        return found

    def _in_bands(self, widths: Floats) -> Floats:
        """Return the area of each class's bars within its band around each bin's centre."""
        centres = (self.edges[1:] + self.edges[:-1])[:, None, None] / 2
        starts, ends = self.edges[:-1, None] - centres, self.edges[1:, None] - centres
        overlap = np.minimum(ends, widths / 2) - np.maximum(starts, -widths / 2)
        return (np.maximum(overlap, 0) * self.density).sum(axis=1)


def looks_like_codes(values: Floats) -> bool:
    """Return whether the values are a few whole numbers, each of which comes up again and again."""
    present = values[~np.isnan(values)]
    return not np.any(present % 1) and 1 < len(np.unique(present)) <= min(_MOST_CODES, len(present) / 3)


def may_be_codes(analysis: Analysis, name: str, values: Floats) -> bool:
    """Return whether to offer a column as a category. A pixel that is seldom inked has few values too."""
    pixels = analysis.table.pixels
    return not (pixels and name in pixels.names) and looks_like_codes(values)


def histogram(analysis: Analysis, feature: str) -> Job[Histogram]:
    values, train, classes = analysis.table[feature].numbers, analysis.split.train, len(analysis.classes)
    glance = values[train[:: len(train) // _GLANCE + 1]]
    edges = _edges(glance, **measured(analysis, feature))
    yield Progress(0)
    rows = train[~np.isnan(values[train])]
    bins = np.searchsorted(edges[1:-1], values[rows], side="right")
    counts = np.bincount(
        bins * classes + analysis.y.codes[rows],
        analysis.inputs.weights_of(rows),
        minlength=(len(edges) - 1) * classes,
    )
    return Histogram(edges, counts.reshape(-1, classes), may_be_codes(analysis, feature, glance))


def _edges(values: Floats, seen: Interval, n: Ints, sigma: Floats, **_: object) -> Floats:
    """Return bin edges a whole number of the values' rounding steps apart, so that no comb shows."""
    span = seen.high - seen.low or 1.0
    # More bins for more values, and for curves that are narrow.
    bins = max(0.65 * math.sqrt(n.sum()), span / float(sigma.mean()), 4)
    width = round_step(span, round(min(bins, 30)))
    gaps = np.diff(np.unique(values[~np.isnan(values)]))
    step = float(gaps.min()) if len(gaps) else width
    if step > width / 20:
        width = max(1, round(width / step)) * step
    start = seen.low - step / 2
    return np.unique(start + width * np.arange(math.floor((seen.high - start) / width) + 2))
