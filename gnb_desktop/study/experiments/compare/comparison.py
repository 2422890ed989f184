"""Several models on the same rows and folds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import mcnemar
from gnb_desktop.bayes.inputs.columns import Ints, Mask
from gnb_desktop.bayes.inputs.weights import copies
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.bayes.rivals.rival import Rival
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.entrants import Entrant, predict
from gnb_desktop.study.experiments.compare.folds import USUAL_FOLDS, Folds, HeldOut, deal
from gnb_desktop.study.experiments.tasks import Task, repeating_partial
from gnb_desktop.study.formatting.numbers import short
from gnb_desktop.work import Job, Progress, stage

SIGNIFICANT = 0.05


@dataclass(frozen=True, eq=False)
class Result:
    """One model's predictions: out of fold for the training rows, and for any test rows from all of those."""

    entrant: Entrant
    cv: HeldOut
    test: HeldOut | None
    parameters: int
    columns: tuple[str, ...]
    notices: tuple[Notice, ...]
    # How many columns a rival was offered, of which it reads `columns`.
    offered: int = 0

    @property
    def reads_fewer(self) -> bool:
        """Whether it is a rival that cannot read some of the columns. The baseline is meant to read none."""
        return 0 < len(self.columns) < self.offered


class PairedTest(NamedTuple):
    """The rows that only the first and only the second of two models gets right, and McNemar's p."""

    first: Result
    second: Result
    only_first: int
    only_second: int
    p: float

    @property
    def verdict(self) -> str:
        first, second = self.first.entrant.name, self.second.entrant.name
        p = p_text(self.p)
        if self.only_first == self.only_second:
            return f"“{first}” and “{second}” are level"
        if self.p < SIGNIFICANT:
            return f"“{first}” beats “{second}” by more than luck would explain ({p})"
        return f"“{first}” leads “{second}”, but the gap could be luck ({p})"


@dataclass(frozen=True, eq=False)
class Comparison:
    """`results` are in the order of the entrants. `refusals` says why each of the others has none."""

    folds: Folds
    entrants: Sequence[Entrant]
    results: dict[str, Result]
    refusals: dict[str, str]

    @property
    def ranking(self) -> list[Result]:
        """The results, the best cross-validated first. The test rows have no say."""
        return sorted(self.results.values(), key=lambda it: -it.cv.score.correct)

    @cached_property
    def best_two(self) -> PairedTest | None:
        return paired_test(*self.ranking[:2]) if len(self.results) > 1 else None

    @property
    def verdict(self) -> str:
        """The test of the best two, or of the leader and the best Naive Bayes if both are rivals."""
        if (best := self.best_two) is None:
            return ""
        ours = next((it for it in self.ranking if it.entrant.id not in RIVALS), best.first)
        return (best if ours is best.first or ours is best.second else paired_test(best.first, ours)).verdict


def paired_test(first: Result, second: Result) -> PairedTest:
    """Return the paired test of two models' cross-validated predictions."""
    wins = rows_won(first.cv.right, second.cv.right, first.cv.weights)
    return PairedTest(first, second, *wins, mcnemar(*wins))


def rows_won(first: Mask, second: Mask, weights: Ints | None) -> tuple[int, int]:
    """Return how many rows only the first of two models gets right, and how many only the second."""
    return copies(first & ~second, weights), copies(second & ~first, weights)


def p_text(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {short(p, 2)}"


def disagreements(first: HeldOut, second: HeldOut) -> Ints:
    """Return the places in their `rows` at which two models predict different classes, the starkest first."""
    places = np.flatnonzero(first.label != second.label)
    apart = np.abs(first.posterior[places] - second.posterior[places]).sum(axis=1)
    return places[np.argsort(-apart, kind="stable")]


def compare(
    analysis: Analysis,
    entrants: Sequence[Entrant],
    k: int | Literal["loo"] = USUAL_FOLDS,
    *,
    remember: bool = False,
) -> Job[Comparison]:
    """Return the comparison, reporting each finished model. The window asks to `remember` each result."""
    return (yield from repeating_partial(_each(analysis, entrants, deal(analysis, k), remember)))


def _each(analysis: Analysis, entrants: Sequence[Entrant], folds: Folds, remember: bool) -> Job[Comparison]:
    results, refusals, n = {}, {}, len(entrants)
    found = Comparison(folds, entrants, {}, {})
    for i, entrant in enumerate(entrants):
        # An entrant's settings hold the split, so its result outlives a change to the current model.
        key = f"result of {entrant.id}", entrant, folds.count
        task = Task(analysis.table, key, partial(_judge, analysis, entrant, folds))
        try:
            job = task.recall() if remember else task.start()
            results[entrant.id] = yield from stage(job, i / n, (i + 1) / n)
        except InputError as error:
            refusals[entrant.id] = str(error)
        found = Comparison(folds, entrants, dict(results), dict(refusals))
        if remember:
            # Cached here, in the background, since they would hold the window up.
            _ = found.best_two, [(it.cv.roc_area, it.cv.brier) for it in results.values()]
        yield Progress((i + 1) / n, found)
    return found


def final_check(
    analysis: Analysis, entrant: Entrant, train: Ints
) -> Job[tuple[Model | Rival, HeldOut | None]]:
    """Return a model fitted on all the training rows, and its predictions for any test rows."""
    inputs, rows = (yield from entrant.inputs(analysis)), np.sort(analysis.split.test)
    entrant.check_time(analysis, inputs, 1, len(rows))
    model = yield from stage(entrant.fit(analysis, inputs, train), 0, 0.5)
    if not (analysis.test and analysis.test.total):
        return model, None
    return model, HeldOut.of(analysis, rows, *(yield from stage(predict(model, inputs, rows), 0.5, 1)))


def _judge(analysis: Analysis, entrant: Entrant, folds: Folds) -> Job[Result]:
    inputs = yield from entrant.inputs(analysis)
    cv = yield from stage(entrant.cross_validate(analysis, inputs, folds), 0, 0.9)
    model, test = yield from stage(final_check(analysis, entrant, cv.rows), 0.9, 1)
    if isinstance(model, Model):
        return Result(entrant, cv, test, model.parameters, model.names, ())
    notices = tuple(model.notices(inputs))
    return Result(entrant, cv, test, model.parameters, model.columns, notices, len(inputs.names))
