"""Number columns whose likelihood is a probability, and so is drawn as steps along the number line."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast
from weakref import WeakKeyDictionary

import numpy as np

from gnb_desktop.bayes.evaluation.splits import Split
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.likelihoods.curve import DensityCurve, curve_fields
from gnb_desktop.bayes.likelihoods.normal_curves import NormalCurves
from gnb_desktop.bayes.likelihoods.protocol import Interval, NumberLikelihood
from gnb_desktop.study.analysis import Analysis, measure_numbers
from gnb_desktop.study.families.family import NumberFamily

_MOST_WHOLE_STEPS = 400
# Analyses share a split only if they have the same rows, as they do while a cut is dragged.
_measured: WeakKeyDictionary[Split, dict[str, NormalCurves]] = WeakKeyDictionary()


def measured(analysis: Analysis, name: str) -> dict[str, Any]:
    """Return the `DensityCurve` fields of a column. Values that do not vary get a spread of 1."""
    known = _measured.setdefault(analysis.split, {})
    if name not in known:
        known[name] = measure_numbers(analysis.inputs, [name], analysis.y, analysis.split.train)
    curves = known[name]
    if curves.varies[0]:
        return curve_fields(curves, 0)
    only, ones = float(np.nan_to_num(curves.low[0])), np.ones(len(analysis.classes))
    return curve_fields(curves, 0) | {
        "mu": only * ones,
        "sigma": ones,
        "spread": 1.0,
        "seen": Interval(only, only),
    }


@dataclass(frozen=True, eq=False, kw_only=True)
class Steps(DensityCurve):
    """Probabilities as curves, which `score` gives as (m, K) logs, and which are level between `jumps`."""

    score: Callable[[Floats], Floats]
    jumps: Callable[[], Floats]

    def log_density(self, x: Floats) -> Floats:
        return self.score(x)

    def fine_points(self, step: float) -> Floats:
        jumps = self.jumps()
        return np.concatenate([np.nextafter(jumps, -np.inf), jumps, np.nextafter(jumps, np.inf)])


class StepFamily(NumberFamily):
    """The base of the families that have no density, and so no bands."""

    is_discrete = uses_alpha = True

    @abstractmethod
    def _score(self, x: Floats) -> Floats:
        """Return the (m, K) log-likelihoods of values that the model scores."""

    def _jumps(self) -> Floats:
        """Return where the likelihood changes: by default halfway between whole numbers."""
        low, high = self.extent
        return np.arange(low, high + 0.5) if high - low <= _MOST_WHOLE_STEPS else np.zeros(0)

    @cached_property
    def curves(self) -> NumberLikelihood:
        def score(x: Floats) -> Floats:
            return self._score(self.nearest(x))

        return cast(
            NumberLikelihood, Steps(**measured(self.analysis, self.name), score=score, jumps=self._jumps)
        )

    @cached_property
    def extent(self) -> tuple[float, float]:
        """The training values with a margin, which for whole numbers ends halfway between two."""
        low, high = self.curves.seen
        if self.whole_numbers:
            return max(np.floor(low) - 2, 0.0) - 0.5, np.ceil(high) + 1.5
        margin = max((high - low) / 20, self.curves.spread / 2)
        return low - margin, high + margin

    def nearest(self, x: Floats) -> Floats:
        return np.ceil(x - 0.5).clip(0, 2**52) + 0.0 if self.whole_numbers else x

    def log_fits(self, rows: Ints) -> Floats | None:
        return None
