"""How good the predictions are. A ratio with nothing to divide by is NaN, never a made-up 0.

With `weights`, every count is of copies.
"""

import math
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints, Mask
from gnb_desktop.bayes.inputs.weights import Weights, tally, total

Z_95 = 1.959963984540054


@dataclass(frozen=True, eq=False)
class Confusion:
    """A confusion `matrix[true, predicted]`. `support` counts each class's rows, undefined ones too."""

    matrix: Ints
    support: Ints

    @property
    def total(self) -> int:
        return total(self.support)

    @property
    def correct(self) -> int:
        return total(self.matrix.diagonal())

    @property
    def undefined(self) -> int:
        return total(self.support - self.matrix.sum(axis=1))

    @property
    def accuracy(self) -> float:
        return self.correct / self.total if self.total else math.nan

    @property
    def interval(self) -> tuple[float, float]:
        return wilson(self.correct, self.total)

    @property
    def kappa(self) -> float:
        """Cohen's κ: how far the accuracy is from that of guessing with the same shares, towards 1."""
        chance = (self.support / self.total) @ (self.matrix.sum(axis=0) / self.total) if self.total else 1
        return float((self.accuracy - chance) / (1 - chance)) if chance < 1 else math.nan

    @property
    def precision(self) -> Floats:
        return _ratio(self.matrix.diagonal(), self.matrix.sum(axis=0))

    @property
    def recall(self) -> Floats:
        return _ratio(self.matrix.diagonal(), self.support)

    @property
    def specificity(self) -> Floats:
        others = self.support.sum() - self.support
        return _ratio(others - (self.matrix.sum(axis=0) - self.matrix.diagonal()), others)

    @property
    def f1(self) -> Floats:
        return _ratio(2 * self.matrix.diagonal(), self.support + self.matrix.sum(axis=0))


@dataclass(frozen=True, eq=False)
class Curve:
    """An ROC or precision-recall curve. Point i flags the rows that score `thresholds[i]` or more."""

    x: Floats
    y: Floats
    thresholds: Floats
    area: float


@dataclass(frozen=True, eq=False)
class Calibration:
    """A calibration curve: each bin's mean posterior, share of positive rows, and number of rows."""

    predicted: Floats
    observed: Floats
    counts: Ints


def confusion(true: Ints, predicted: Ints, classes: int, weights: Weights | None = None) -> Confusion:
    """Count the rows that have a true class. An undefined prediction is wrong, and falls in no cell."""
    side = classes + 1
    cells = tally((true.astype(int) + 1) * side + predicted + 1, weights, side * side)
    labelled = cells.reshape(side, side)[1:]
    return Confusion(labelled[:, 1:], labelled.sum(axis=1))


def wilson(correct: int, total: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share."""
    centre = (correct + Z_95**2 / 2) / (total + Z_95**2)
    variance = correct * (total - correct) / (total or 1)
    reach = Z_95 * math.sqrt(variance + Z_95**2 / 4) / (total + Z_95**2)
    return (centre - reach if correct else 0.0), (centre + reach if correct < total else 1.0)


def brier(true: Ints, posterior: Floats, weights: Weights | None = None) -> float:
    """Return the posteriors' mean squared error: summed over the classes, or of one if there are two."""
    classes = posterior.shape[1]
    errors = ((posterior - (true[:, None] == np.arange(classes))) ** 2).sum(axis=1)
    return float(np.average(errors, weights=weights)) / (2 if classes == 2 else 1)


def mcnemar(only_first: float, only_second: float) -> float:
    """Return the exact two-sided p of McNemar's test, from the rows that only one model gets right."""
    from scipy.special import betainc

    fewer, more = sorted((only_first, only_second))
    return min(1.0, 2 * float(betainc(more, fewer + 1, 0.5))) if more else 1.0


def roc(positive: Mask, score: Floats, weights: Weights | None = None) -> Curve:
    """Return the true-positive rate (y) against the false-positive rate (x)."""
    thresholds, hits, false_alarms = _flagged(positive, score, weights)
    x, y = _ratio(false_alarms, false_alarms[-1]), _ratio(hits, hits[-1])
    return Curve(x, y, thresholds, float(np.trapezoid(y, x)) if len(score) else math.nan)


def precision_recall(positive: Mask, score: Floats, weights: Weights | None = None) -> Curve:
    """Return precision (y) against recall (x). The area is the average precision."""
    thresholds, hits, false_alarms = _flagged(positive, score, weights)
    recall, precision = _ratio(hits, hits[-1]), _ratio(hits, hits + false_alarms)
    precision[0] = 1
    area = float((np.diff(recall) * precision[1:]).sum()) if len(score) else math.nan
    return Curve(recall, precision, thresholds, area)


def calibration(
    positive: Mask, posterior: Floats, bins: int = 10, weights: Weights | None = None
) -> Calibration:
    which = np.searchsorted(np.linspace(0, 1, bins + 1)[1:-1], posterior)
    counts = tally(which, weights)
    used = counts > 0
    predicted, observed = (
        np.bincount(which, values if weights is None else values * weights)[used] / counts[used]
        for values in (posterior, positive)
    )
    return Calibration(predicted, observed, counts[used])


def _flagged(positive: Mask, score: Floats, weights: Weights | None) -> tuple[Floats, Ints, Ints]:
    """Return each threshold from the top down, and how many positive and negative rows reach it."""
    if weights is not None:
        kept = weights > 0
        falling, codes = np.unique(-score[kept], return_inverse=True)
        hits, false_alarms = (tally(codes, (weights * side)[kept]).cumsum() for side in (positive, ~positive))
        return np.append(np.inf, -falling), np.append(0, hits), np.append(0, false_alarms)
    ordered, positives = np.sort(score), np.sort(score[positive])
    first = np.flatnonzero(np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)])
    hits = len(positives) - np.searchsorted(positives, ordered[first])
    false_alarms = len(ordered) - first - hits
    return np.append(np.inf, ordered[first][::-1]), np.append(0, hits[::-1]), np.append(0, false_alarms[::-1])


@np.errstate(invalid="ignore")
def _ratio(part: Ints, whole: Ints) -> Floats:
    return np.true_divide(part, whole)
