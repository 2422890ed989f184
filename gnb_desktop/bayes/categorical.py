"""A category column: how often each class shows each level."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gnb_desktop.bayes.blocks import Rows, blocks, within
from gnb_desktop.bayes.counting import Known, log_smoothed
from gnb_desktop.bayes.inputs import Floats, Ints, Levels


@dataclass(frozen=True, eq=False)
class Categorical:
    """`counts` is (L, K), for the L levels seen in training."""

    known: Known
    counts: Ints
    alpha: float

    @property
    def levels(self) -> tuple[str, ...]:
        return self.known.names

    @property
    def index(self) -> dict[str, int]:
        return self.known.index

    @cached_property
    def totals(self) -> Ints:
        """Each class's count of non-missing cells."""
        return self.counts.sum(axis=0)

    @cached_property
    def log_likelihood(self) -> Floats:
        return log_smoothed(self.counts, self.totals, self.alpha, len(self.counts))

    @property
    def rules_out(self) -> bool:
        """Whether some level is impossible for some class."""
        return bool(np.isinf(self.log_likelihood).any())

    def scorer(self, column: Levels) -> Callable[[Rows], Floats]:
        """A function from m rows of `column` to their (K, m) contributions."""
        table = self.known.lookup(self.log_likelihood, column.names)
        return lambda rows: table.take(column.codes[rows], axis=1)


def fit_categorical(column: Levels, rows: Ints | None, y: Ints, classes: int, alpha: float) -> Categorical:
    # Each pair of level and class has a bin. The first K bins collect the missing cells.
    bins = np.zeros((len(column.names) + 1) * classes, dtype=int)
    for block in blocks(len(y), least=len(bins)):
        pair = (column.codes[within(rows, block)].astype(int) + 1) * classes + y[block]
        bins += np.bincount(pair, minlength=len(bins))
    counts = bins.reshape(-1, classes)[1:]
    seen = counts.sum(axis=1) > 0
    return Categorical(Known(column.names, seen), counts[seen], alpha)
