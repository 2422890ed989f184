"""A number column, cut into bins that are counted like the levels of a category."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints, Mask
from gnb_desktop.bayes.inputs.weights import Weights, distinct_values, quantiles, tally
from gnb_desktop.bayes.likelihoods.counting import Counted, CountedLikelihoods
from gnb_desktop.bayes.likelihoods.protocol import Interval, Scorer, Training, about_columns
from gnb_desktop.bayes.options import NumberOptions
from gnb_desktop.messages import Notice


def cut_points(x: Floats, weights: Weights | None, chosen: NumberOptions) -> Floats:
    """Return the typed cuts, or those that give bins of equal width or of equal counts. They may repeat."""
    if chosen.cuts:
        return np.array(chosen.cuts, dtype=float)
    if chosen.equal_widths:
        cuts = np.linspace(x.min(), x.max(), chosen.bins + 1)[1:-1]
    else:
        cuts = quantiles(*distinct_values(x, weights), np.arange(1, chosen.bins) / chosen.bins)
    # A cut that is 0.3 on paper must not be 0.30000000000000004, or a value of 0.3 would fall below it.
    return np.array([float(f"{cut:.15g}") for cut in cuts])


def cut_text(cut: float, digits: int = 6) -> str:
    """Return a cut as a level's name shows it. A large one is written out in full, as money is."""
    if 1e4 <= abs(cut) < 1e15:
        return f"{cut:,.{max(digits, len(f'{abs(cut):.0f}'))}g}"
    return f"{cut:.{digits}g}"


def bin_names(cuts: Floats) -> tuple[str, ...]:
    """Name the bins, with as many digits as it takes to tell the cuts apart."""
    for digits in (6, 10, 17):
        if len(set(ends := [cut_text(cut, digits) for cut in cuts])) == len(cuts):
            break
    return f"< {ends[0]}", *(f"{low} to < {high}" for low, high in pairwise(ends)), f"≥ {ends[-1]}"


@dataclass(frozen=True, eq=False, kw_only=True)
class Bins(Counted):
    """P(bin | class) = (count + α) / (the class's filled cells + α × bins). A value on a cut goes up.

    `extent` is the least and greatest training value. `merged` is whether some cuts fell on one another.
    """

    cuts: Floats
    extent: Interval
    merged: bool

    @classmethod
    def fit(cls, inputs: Inputs, names: Sequence[str], training: Training) -> "Binned":
        fitted, options, classes = {}, training.options, len(training.classes)
        for name in names:
            x, y, weights = training.values(inputs, name)
            if not len(x) or x.min() == x.max():
                continue
            cuts = np.unique(wanted := cut_points(x, weights, options.of_column(name)))
            bins = len(cuts) + 1
            counts = tally(cuts.searchsorted(x, "right") * classes + y, weights, bins * classes).reshape(
                bins, -1
            )
            fitted[name] = cls(
                bin_names(cuts),
                np.ones(bins, dtype=bool),
                counts,
                counts.sum(axis=0),
                options.alpha_for(bins),
                options.convention,
                cuts=cuts,
                extent=Interval(float(x.min()), float(x.max())),
                merged=len(cuts) < len(wanted),
            )
        return Binned(fitted)

    @property
    def edges(self) -> Floats:
        """The cuts, between outer edges that take in the training values."""
        return np.r_[min(self.extent.low, self.cuts[0]), self.cuts, max(self.extent.high, self.cuts[-1])]

    def codes(self, x: Floats) -> Ints:
        """Return the bin of each value, or -1 for a missing one."""
        return np.where(np.isnan(x), -1, self.cuts.searchsorted(x, "right"))

    def scorer(self, column: Floats) -> Scorer:
        table = self.lookup(self.log_likelihood, self.names)
        return lambda rows: table.take(self.codes(column[rows]), axis=1)

    def sample(self, classes: Ints, random: np.random.Generator) -> Floats:
        """Draw a bin, and then any value in it."""
        bins, edges = self.draw(classes, random), self.edges
        below_top = np.append(np.nextafter(self.cuts, -np.inf), np.inf)
        return np.minimum(random.uniform(edges[bins], edges[bins + 1]), below_top[bins])


class Binned(CountedLikelihoods[Bins]):
    def training_notices(self, classes: Sequence[str], trained: Mask) -> Iterator[Notice]:
        if merged := [name for name, it in self.items() if it.merged]:
            text = "So many values are equal in {columns} that some cuts coincide, which leaves fewer bins."
            yield about_columns("fewer-bins", text, merged)
        yield from super().training_notices(classes, trained)
