"""Rows in order of how strongly the model believes in one class, against all the others."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Confusion, Curve, precision_recall, roc
from gnb_desktop.bayes.fast.blocks import blocks
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.inputs.weights import as_counts, copies
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.state.view import CERTAIN
from gnb_desktop.work import Job, Progress

_DECIMALS = 9
_DRAWN = 500


@dataclass(frozen=True, eq=False)
class RowRanking:
    """Thresholds are log odds. `drawn` picks enough of the curves' points to draw them."""

    roc: Curve
    precision_recall: Curve
    positives: int
    negatives: int
    drawn: Ints

    def point(self, threshold: float) -> int:
        """Return the point on both curves that flags the rows at or above `threshold`."""
        rising = self.roc.thresholds[::-1]
        return len(rising) - 1 - int(rising.searchsorted(np.round(threshold, _DECIMALS)))

    def flagged(self, point: int) -> Confusion:
        """Return the 2 × 2 confusion at a point of the curves: the class first, and then the rest."""
        hits, alarms = self.roc.y[point] * self.positives, self.roc.x[point] * self.negatives
        matrix = as_counts(np.round([[hits, self.positives - hits], [alarms, self.negatives - alarms]], 6))
        return Confusion(matrix, matrix.sum(axis=1))


@np.errstate(invalid="ignore")
def log_odds(scores: Floats, k: int) -> Floats:
    """Return class k's log odds, which still rank rows whose posteriors round to 1. Undefined is lowest."""
    odds = scores[:, k] - np.logaddexp.reduce(np.delete(scores, k, axis=1), axis=1)
    # Rounded, so that odds which are equal on paper tie.
    return np.round(np.clip(np.where(np.isnan(odds), -np.inf, odds), -CERTAIN, CERTAIN), _DECIMALS)


def rank(analysis: Analysis, rows: Ints, k: int) -> Job[RowRanking]:
    """Order rows by the model's belief in a class. `rows` must hold that class and another."""
    rows, odds = np.sort(rows), np.empty(len(rows))
    for block in blocks(len(rows), len(analysis.classes), cells=1 << 17):
        odds[block] = log_odds(analysis.model.scores(analysis.inputs, rows[block]), k)
        yield Progress(0.8 * block.stop / len(rows))
    positive = analysis.y.codes[rows] == k
    weights = analysis.inputs.weights_of(rows)
    curves = roc(positive, odds, weights), precision_recall(positive, odds, weights)
    travelled = sum(np.abs(np.diff(values, prepend=0)) for values in (curves[0].x, curves[0].y, curves[1].y))
    moved = np.diff(np.floor(np.cumsum(travelled) * _DRAWN), prepend=-1) > 0
    # Both ends of a long step are kept, so that corners stay sharp.
    drawn = np.flatnonzero(moved | np.append(moved[1:], True))
    return RowRanking(*curves, copies(positive, weights), copies(~positive, weights), drawn)
