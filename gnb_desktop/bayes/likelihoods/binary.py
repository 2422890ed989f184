"""A number column, read only as above a threshold or not. Together, such columns are the Bernoulli model."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from gnb_desktop.bayes.fast import products
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints, Mask, Numbers, Rows
from gnb_desktop.bayes.likelihoods.bins import cut_text
from gnb_desktop.bayes.likelihoods.counting import Counted, counting_notices, log_smoothed
from gnb_desktop.bayes.likelihoods.protocol import Scorer, Training
from gnb_desktop.bayes.likelihoods.side_by_side import SideBySide
from gnb_desktop.bayes.options import Options
from gnb_desktop.messages import Notice


@dataclass(frozen=True, eq=False, kw_only=True)
class Binary(Counted):
    """P(x > threshold | class) = (count + α) / (n + 2α). Its two levels are "not above" and "above"."""

    threshold: float

    @classmethod
    def fit(cls, inputs: Inputs, names: Sequence[str], training: Training) -> "Binaries":
        options = training.options
        thresholds = np.full(len(names), float(options.numbers.threshold))
        if options.by_column:
            thresholds[:] = [options.of_column(name).threshold for name in names]
        above, gaps = products.count_above(inputs.numbers_of(names), training, thresholds)
        return Binaries(
            names, training.as_counts(training.counts - gaps), training.as_counts(above), thresholds, options
        )

    def codes(self, x: Floats) -> Ints:
        """Return 1 for each value above the threshold, 0 for any other, and -1 for a missing one."""
        return np.where(np.isnan(x), -1, x > self.threshold)

    def scorer(self, column: Floats) -> Scorer:
        table = self.lookup(self.log_likelihood, self.names)
        return lambda rows: table.take(self.codes(column[rows]), axis=1)

    def sample(self, classes: Ints, random: np.random.Generator) -> Floats:
        """Draw the first whole number above the threshold, or else 0 or the last that is not above it."""
        whole = math.floor(self.threshold)
        above = random.random(len(classes)) < self.shares[1].take(classes)
        return np.where(above, max(whole + 1.0, math.nextafter(whole, math.inf)), min(float(whole), 0.0))


class Binaries(SideBySide[Binary]):
    """`above` is the (d, K) counts, and `log_above` and `log_below` the log-likelihoods of the two levels."""

    def __init__(
        self, names: Sequence[str], n: Ints, above: Ints, thresholds: Floats, options: Options
    ) -> None:
        super().__init__(names, n)
        self.above, self.thresholds, self._options = above, thresholds, options
        self._below = np.maximum(n - above, 0)
        self.log_below, self.log_above = (
            log_smoothed(counts, n, options.alpha, 2, options.convention) for counts in (self._below, above)
        )

    def likelihood(self, j: int) -> Binary:
        threshold, counts = float(self.thresholds[j]), np.stack([self._below[j], self.above[j]])
        levels, options = (f"≤ {cut_text(threshold)}", f"> {cut_text(threshold)}"), self._options
        return Binary(
            levels,
            np.ones(2, dtype=bool),
            counts,
            self.n[j],
            options.alpha,
            options.convention,
            threshold=threshold,
        )

    def terms(self, x: Floats, columns: Ints) -> Floats:
        above = x > self.thresholds[columns, None, None]
        return np.where(
            np.isnan(x),
            0.0,
            np.where(above, self.log_above[columns, :, None], self.log_below[columns, :, None]),
        )

    def sums(self, table: Numbers, rows: Rows, columns: Ints | slice) -> Floats:
        logs = self.log_below[columns], self.log_above[columns]
        return products.binary_scores(table, rows, self.thresholds[columns], *logs)

    def training_notices(self, classes: Sequence[str], trained: Mask) -> Iterator[Notice]:
        empty = self.n[:, trained].min(axis=1) == 0
        zeros = np.isinf((self.log_below + self.log_above).min(axis=1))
        return counting_notices(list(compress(self.names, empty)), list(compress(self.names, zeros)))
