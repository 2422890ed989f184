"""What categories and words share: counts by class, smoothed into likelihoods."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Ints, Mask


@np.errstate(divide="ignore")
def log_smoothed(counts: Ints, totals: Ints, alpha: float, outcomes: int) -> Floats:
    """log((count + α) / (total + α × outcomes)), from (L, K) counts and (K,) totals."""
    # With nothing counted, any α above 0 makes all outcomes equally likely, so α = 0 does too.
    added = np.where(totals > 0, float(alpha), 1.0)
    return np.log(counts + added) - np.log(totals / outcomes + added) - np.log(outcomes)


@dataclass(frozen=True, eq=False)
class Known:
    """Which of a column's levels or words were seen in training."""

    source: tuple[str, ...]
    seen: Mask

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(compress(self.source, self.seen.tolist()))

    @cached_property
    def index(self) -> dict[str, int]:
        return {name: position for position, name in enumerate(self.names)}

    def positions(self, names: Sequence[str]) -> Ints:
        """Where each of `names` stands among the known ones, or -1."""
        if names is self.source:
            return np.where(self.seen, self.seen.cumsum() - 1, -1)
        index = self.index
        return np.fromiter((index.get(name, -1) for name in names), int, len(names))

    def lookup(self, values: Floats, names: Sequence[str]) -> Floats:
        """(K, len(names) + 1) from the known ones' (L, K) `values`. Unseen names, and code -1, read 0."""
        positions = self.positions(names)
        table = np.zeros((values.shape[1], len(names) + 1))
        table[:, :-1] = np.where(positions >= 0, values.T[:, positions], 0.0)
        return table
