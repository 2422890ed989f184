"""The training rows dealt into folds, and what a model predicts for rows that it has not seen."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from gnb_desktop.bayes.decision import normalise
from gnb_desktop.bayes.evaluation import metrics, splits
from gnb_desktop.bayes.inputs.columns import Floats, Ints, Levels, Mask
from gnb_desktop.bayes.inputs.weights import Weights
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.ranking import log_odds

USUAL_FOLDS = 10
_MOST_POINTS = 600


@dataclass(frozen=True, eq=False)
class Folds:
    """The training `rows` that count for anything, and the `fold` of each."""

    rows: Ints
    fold: Ints
    count: int
    # Whether more folds were asked for than any class has rows.
    is_capped: bool = False

    @property
    def leave_one_out(self) -> bool:
        return self.count == len(self.rows)

    def __iter__(self) -> Iterator[tuple[Ints, Ints]]:
        """Yield the rows outside each fold, and the places in `rows` of those inside."""
        for i in range(self.count):
            yield self.rows[self.fold != i], np.flatnonzero(self.fold == i)


def plain_folds(k: int | Literal["loo"]) -> int:
    """Return the number of folds for work that cannot leave out one row at a time."""
    return USUAL_FOLDS if k == "loo" else k


def deal(analysis: Analysis, k: int | Literal["loo"] = USUAL_FOLDS) -> Folds:
    """Return k stratified folds, shuffled by the split's seed, or fewer if no class has k rows."""
    rows, weights = np.sort(analysis.split.train), analysis.inputs.weights
    rows = rows if weights is None else rows[weights[rows] > 0]
    y = Levels(analysis.y.codes[rows], analysis.classes)
    if (most := int(np.bincount(y.codes).max(initial=0))) < 2:
        raise InputError("No class has two training rows, so the rows cannot be dealt into folds.")
    if k == "loo":
        return Folds(rows, np.arange(len(rows)), len(rows))
    fold = np.empty(len(rows), int)
    for i, split in enumerate(splits.folds(y, min(k, most), analysis.settings.seed)):
        fold[split.test] = i
    return Folds(rows, fold, min(k, most), k > most)


@dataclass(frozen=True, eq=False)
class HeldOut:
    """A model's (m, K) scores and predicted classes for some `rows`, with their true classes and weights."""

    rows: Ints
    true: Ints
    weights: Weights | None
    scores: Floats
    label: Ints
    # False for a model that scores all rows alike. Its folds' priors differ, but that is no ranking.
    ranks: bool = True

    @classmethod
    def of(cls, analysis: Analysis, rows: Ints, scores: Floats, label: Ints) -> "HeldOut":
        return cls(rows, analysis.y.codes[rows], analysis.inputs.weights_of(rows), scores, label)

    @property
    def right(self) -> Mask:
        return self.label == self.true

    @cached_property
    def score(self) -> metrics.Confusion:
        return metrics.confusion(self.true, self.label, self.scores.shape[1], self.weights)

    @cached_property
    def posterior(self) -> Floats:
        return normalise(self.scores)

    @cached_property
    def brier(self) -> float:
        return metrics.brier(self.true, self.posterior, self.weights)

    @cached_property
    def roc_area(self) -> float:
        """The mean area of each class against the rest, or NaN if the rows are all of one class."""
        return float(np.mean([it.area for it in self.rocs.values()])) if self.rocs else np.nan

    @cached_property
    def rocs(self) -> dict[int, metrics.Curve]:
        """The ROC curve of each class that has rows inside and outside it, with no more points than show."""
        present, found = np.flatnonzero(self.score.support).tolist(), {}
        for k in present if len(present) > 1 else ():
            odds = log_odds(self.scores, k) if self.ranks else np.zeros(len(self.rows))
            it = metrics.roc(self.true == k, odds, self.weights)
            some = np.linspace(0, len(it.x) - 1, min(len(it.x), _MOST_POINTS)).round().astype(int)
            found[k] = metrics.Curve(it.x[some], it.y[some], it.thresholds[some], it.area)
        return found

    def calibration(self, k: int, bins: int = 10) -> metrics.Calibration:
        return metrics.calibration(self.true == k, self.posterior[:, k], bins, self.weights)
