"""Cross-validation and the learning curve. Both deal all labelled rows into stratified, shuffled folds."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.evaluation.leave_one_out import leave_one_out
from gnb_desktop.bayes.evaluation.metrics import Confusion, confusion
from gnb_desktop.bayes.evaluation.splits import Split, folds
from gnb_desktop.bayes.inputs.columns import Floats, Ints, Levels
from gnb_desktop.bayes.model import Model
from gnb_desktop.data.column import counts_of
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.tasks import repeating_partial
from gnb_desktop.work import Job, Progress, relay, stage

_SIZES = 8


@dataclass(frozen=True, eq=False)
class Trials:
    """Counts of right predictions. Both arrays end in an axis of two: rows trained on, and held out."""

    correct: Ints
    totals: Ints

    @property
    def accuracy(self) -> Floats:
        return self.correct / self.totals

    def first(self, n: int) -> "Trials":
        return Trials(self.correct[:n], self.totals[:n])


def usable_folds(analysis: Analysis, k: int) -> int:
    """Return `k`, or the largest class's number of rows if that is less."""
    return min(k, int(counts_of(_counted(analysis)).max()))


def _counted(analysis: Analysis) -> Levels:
    """Return the classes, with none for a row that counts as no copies."""
    y, weights = analysis.y, analysis.inputs.weights
    return y if weights is None else Levels(np.where(weights > 0, y.codes, -1), y.names)


def cross_validate(analysis: Analysis, k: int) -> Job[Trials]:
    """Return (folds, 2) trials, reporting those that are finished on the way."""
    return (yield from repeating_partial(_try_each(analysis, _folds(analysis, k))))


def leave_each_out(analysis: Analysis) -> Job[Confusion]:
    """Return the score of all labelled rows, each predicted by a model of all the others."""
    inputs, y = analysis.inputs, _counted(analysis)
    if len(rows := np.flatnonzero(y.codes >= 0)) < 2:
        raise InputError("Leaving one row out takes at least two rows.")
    _, label = yield from leave_one_out(inputs, y, rows, analysis.settings)
    return confusion(y.codes[rows], label, len(y.names), inputs.weights_of(rows))


def learning_curve(analysis: Analysis, k: int) -> Job[Trials]:
    """Return (sizes, folds, 2) trials, each trained on some of the rows outside its fold."""
    return (yield from repeating_partial(_grow(analysis, k)))


def training_sizes(most: int, classes: int) -> Ints:
    """Return the numbers of rows at a learning curve's points, evenly spaced on a logarithmic scale."""
    least = max(1, min(5 * classes, most // 3))
    return np.unique(np.geomspace(least, most, _SIZES).round().astype(int))


def _folds(analysis: Analysis, k: int) -> list[Split]:
    if usable_folds(analysis, k) < 2:
        raise InputError("No class has two rows, so the rows cannot be dealt into folds.")
    return folds(_counted(analysis), usable_folds(analysis, k), analysis.settings.seed)


def _try_each(analysis: Analysis, splits: list[Split]) -> Job[Trials]:
    inputs, y = analysis.inputs, analysis.y
    weights = np.ones(len(inputs), dtype=int) if inputs.weights is None else inputs.weights
    totals = np.array([(weights[split.train].sum(), weights[split.test].sum()) for split in splits])
    trials = Trials(np.zeros_like(totals), totals)
    for i, split in enumerate(splits):
        model = Model.fit(inputs, y, split.train, analysis.settings)
        yield Progress((i + 0.5) / len(splits))
        for part, rows in enumerate((np.sort(split.train), split.test)):
            trials.correct[i, part] = weights[rows] @ (model.predict(inputs, rows).label == y.codes[rows])
        yield Progress((i + 1) / len(splits), trials.first(i + 1))
    return trials


def _grow(analysis: Analysis, k: int) -> Job[Trials]:
    random = np.random.RandomState(analysis.settings.seed)
    splits = [Split(random.permutation(split.train), split.test) for split in _folds(analysis, k)]
    sizes = training_sizes(min(len(split.train) for split in splits), len(analysis.classes))
    done = np.append(0, sizes.cumsum() / sizes.sum())
    curve = Trials(*np.zeros((2, len(sizes), len(splits), 2), dtype=analysis.model.counts.dtype))
    for i, size in enumerate(sizes):
        job = _try_each(analysis, [Split(split.train[:size], split.test) for split in splits])
        # Its partial results are folds, not the curve's sizes.
        quiet = relay(job, lambda progress: Progress(progress.fraction))
        trials = yield from stage(quiet, done[i], done[i + 1])
        curve.correct[i], curve.totals[i] = trials.correct, trials.totals
        yield Progress(done[i + 1], curve.first(i + 1))
    return curve
