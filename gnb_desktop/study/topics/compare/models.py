"""The current model beside its pins and its rivals."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.comparison import (
    Comparison,
    Result,
    compare,
    disagreements,
)
from gnb_desktop.study.experiments.compare.entrants import Entrant, entrants
from gnb_desktop.study.experiments.compare.folds import HeldOut, plain_folds
from gnb_desktop.study.experiments.compare.learning import LearningCurves, learning_curves
from gnb_desktop.study.experiments.compare.summary import score_text
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import percent, short
from gnb_desktop.study.formatting.quantity import Quantity, count, probability, share
from gnb_desktop.study.state.view import CompareView, View
from gnb_desktop.wording import clipped, counted, listed


def task(analysis: Analysis, chosen: Sequence[Entrant], view: CompareView) -> Task[Comparison]:
    key = "comparison", tuple(chosen), view.folds
    return Task(analysis, key, lambda: compare(analysis, chosen, view.folds, remember=True))


def learning_task(analysis: Analysis, chosen: Sequence[Entrant], view: CompareView) -> Task[LearningCurves]:
    k = plain_folds(view.folds)
    return Task(analysis, ("learning curves", tuple(chosen), k), lambda: learning_curves(analysis, chosen, k))


def quantities(analysis: Analysis, view: View) -> Iterator[Quantity]:
    chosen = entrants(analysis.settings, (), view.compare.shown_rivals, view.compare.neighbours)
    if comparison := task(analysis, chosen, view.compare).result():
        yield from quantities_of(comparison, view.compare)
    if view.compare.show == "learning" and (curves := learning_task(analysis, chosen, view.compare).result()):
        yield from learning_quantities(curves, chosen)


def quantities_of(comparison: Comparison, view: CompareView) -> Iterator[Quantity]:
    for id, it in comparison.results.items():
        name, score = it.entrant.name, it.cv.score
        yield share(
            f"compare.accuracy[{id}]", f"Cross-validated accuracy, {name}", score.correct, score.total
        )
        yield count(f"compare.correct[{id}]", f"Correct in cross-validation, {name}", score.correct)
        if it.test:
            test = it.test.score
            yield share(f"compare.test_accuracy[{id}]", f"Test accuracy, {name}", test.correct, test.total)
        yield Quantity(f"compare.roc_area[{id}]", f"ROC area, {name}", it.cv.roc_area, score_text)
        yield Quantity(f"compare.brier[{id}]", f"Brier score, {name}", it.cv.brier, score_text)
        if it.parameters < 2**53:
            yield count(f"compare.parameters[{id}]", f"Parameters, {name}", it.parameters)
    if comparison.results:
        yield count("compare.rows", "Training rows", comparison.ranking[0].cv.score.total)
        yield Quantity("compare.best", "Best by cross-validation", comparison.ranking[0].entrant.id)
    if best := comparison.best_two:
        yield count("compare.only_first", f"Only {best.first.entrant.name} is correct", best.only_first)
        yield count("compare.only_second", f"Only {best.second.entrant.name} is correct", best.only_second)
        yield count("compare.lead", "The best model’s lead in rows", best.only_first - best.only_second)
        yield Quantity("compare.p", "McNemar’s p", best.p, lambda p: short(p, 2))
        yield count(
            "compare.disagreements", "Rows with two predictions", len(Disputes(*pair(comparison, view)))
        )


def learning_quantities(curves: LearningCurves, chosen: Sequence[Entrant]) -> Iterator[Quantity]:
    for end, i in (("first", 0), ("last", -1)):
        rows = counted(curves.sizes[i], "row")
        yield count(f"compare.{end}_size", f"Rows at the curves’ {end} point", curves.sizes[i])
        for it in chosen:
            if it.id in curves.accuracy:
                label = f"{it.name} on {rows}"
                yield probability(f"compare.learning_{end}[{it.id}]", label, curves.accuracy[it.id][i])


def heading(comparison: Comparison) -> str:
    if verdict := comparison.verdict:
        return verdict
    if not comparison.results:
        return "No model could be cross-validated"
    only = comparison.ranking[0]
    return f"“{only.entrant.name}” is correct on {percent(only.cv.score.accuracy)}. Is that good?"


def curves_heading(comparison: Comparison, k: int | None) -> str:
    """Return which model has the largest ROC area for class k, or with None the lowest Brier score."""
    if not (results := comparison.ranking):
        return heading(comparison)
    if k is None:
        best = min(results, key=lambda it: it.cv.brier)
        return f"“{best.entrant.name}” has the lowest Brier score, {score_text(best.cv.brier)}"
    if k not in results[0].cv.rocs:
        return "A curve needs training rows both inside and outside this class"
    areas = [it.cv.rocs[k].area for it in results]
    return f"“{results[np.argmax(areas)].entrant.name}” has the largest ROC area, {score_text(max(areas))}"


def refusals(chosen: Sequence[Entrant], reasons: dict[str, str]) -> list[str]:
    return [f"{it.name} is left out. {reasons[it.id]}" for it in chosen if it.id in reasons]


def handicaps(comparison: Comparison) -> list[str]:
    """Return a sentence for each rival that races on fewer columns than the model."""
    return [
        f"{it.entrant.name} reads only {len(it.columns):,} of the {it.offered:,} columns."
        for it in comparison.ranking
        if it.reads_fewer
    ]


def learning_heading(curves: LearningCurves, chosen: Sequence[Entrant]) -> str:
    """Return which model leads on the fewest rows that any can be fitted on, and which on the most."""
    names = [clipped(it.name, 24) for it in chosen if it.id in curves.accuracy]
    if len(names) < 2:
        return "Which model learns fastest?"
    accuracy = np.nan_to_num(list(curves.accuracy.values()), nan=-1)
    i = int((accuracy >= 0).any(axis=0).argmax())
    few, many = (np.flatnonzero(accuracy[:, j] == accuracy[:, j].max()) for j in (i, -1))
    fewest, most = curves.sizes[[i, -1]]
    if len(few) > 1:
        return (
            f"“{names[many[0]]}” leads on {most:,} rows" if len(many) == 1 else "No model leads at either end"
        )
    if len(many) > 1:
        return f"“{names[few[0]]}” leads on {counted(fewest, 'row')}, but is level with another on {most:,}"
    if few[0] == many[0]:
        return f"“{names[few[0]]}” leads on {counted(fewest, 'row')}, and still on {most:,}"
    return f"“{names[few[0]]}” leads on {counted(fewest, 'row')}, and “{names[many[0]]}” on {most:,}"


def note(comparison: Comparison, entrant: Entrant) -> str:
    """Return which columns a model used and what it did about gaps, or why it has no result."""
    if (result := comparison.results.get(entrant.id)) is None:
        if refusal := comparison.refusals.get(entrant.id):
            return f"{entrant.name} has no result. {refusal}"
        return f"{entrant.name} has not been worked out yet."
    used = f"{entrant.name} uses no column."
    if result.columns:
        used = f"{entrant.name} uses {listed(result.columns, 4)}."
    return " ".join([used, *(notice.text for notice in result.notices)])


def pair(comparison: Comparison, view: CompareView) -> tuple[Result, Result]:
    """Return the two models whose disagreements are listed: by default the best two."""
    first = comparison.results.get(view.first or "")
    second = comparison.results.get(view.second or "")
    first = first or next(it for it in comparison.ranking if it is not second)
    if second is None or second is first:
        second = next(it for it in comparison.ranking if it is not first)
    return first, second


class Dispute(NamedTuple):
    """A row on which two models disagree: its `place` in the held-out rows of each."""

    tested: bool
    first: HeldOut
    second: HeldOut
    place: int

    @property
    def row(self) -> int:
        return int(self.first.rows[self.place])


class Disputes:
    """The test rows on which two models disagree and then the training rows, the starkest of each first."""

    def __init__(self, first: Result, second: Result) -> None:
        self._first, self._second, self._trained = first, second, disagreements(first.cv, second.cv)
        self._tested: Ints = np.empty(0, int)
        if first.test and second.test:
            self._tested = disagreements(first.test, second.test)

    def __len__(self) -> int:
        return len(self._tested) + len(self._trained)

    def __getitem__(self, i: int) -> Dispute:
        first, second = self._first, self._second
        if i < len(self._tested) and first.test and second.test:
            return Dispute(True, first.test, second.test, self._tested[i])
        return Dispute(False, first.cv, second.cv, self._trained[i - len(self._tested)])
