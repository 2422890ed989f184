"""Tries a numeric setting at several values, and chooses by cross-validation on the training rows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Confusion, mcnemar
from gnb_desktop.bayes.inputs.columns import Mask
from gnb_desktop.bayes.options import FamilyName
from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.comparison import final_check, rows_won
from gnb_desktop.study.experiments.compare.entrants import Entrant
from gnb_desktop.study.experiments.compare.folds import USUAL_FOLDS, deal
from gnb_desktop.study.experiments.tasks import Task, repeating_partial
from gnb_desktop.work import Job, Progress, stage


class Knob(NamedTuple):
    """A numeric setting, and the values worth trying. One of a `family` is set in all its columns."""

    label: str
    values: tuple[float, ...]
    whole: bool = False
    family: FamilyName | None = None


_AMOUNTS = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)
# Each key is a field of `Settings`, of `NumberOptions` or of `Entrant`.
KNOBS = {
    "alpha": Knob("Smoothing α", _AMOUNTS),
    "m_estimate": Knob("The m-estimate’s m", _AMOUNTS),
    "band": Knob("Band width (σ)", (0.1, 0.2, 0.5, 1, 1.5, 2, 3, 4)),
    "bandwidth": Knob(
        "Bandwidth factor", (0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 1, 1.5, 2, 3, 5, 10), family="kernel"
    ),
    "bins": Knob("Bins", (2, 3, 4, 5, 6, 8, 10, 15, 20, 30, 50), True, "bins"),
    "top_words": Knob("Words kept", (1, 3, 10, 30, 100, 300, 1000, 3000, 10_000), True),
    "min_count": Knob("Minimum count of a word", (1, 2, 3, 5, 10, 20, 50), True),
    "neighbours": Knob("Neighbours", (1, 3, 5, 7, 9, 15, 25, 45, 75), True),
}


@dataclass(frozen=True, eq=False)
class Tuning:
    """The cross-validated score at each value so far, and at the end that of the `current` model.

    `best` is None unless a value beats the current model. Only the one that is chosen has a `test` score.
    `p` is McNemar's, for the best value against the current model.
    """

    values: tuple[float, ...]
    scores: tuple[Confusion, ...]
    current: Confusion | None = None
    best: float | None = None
    test: Confusion | None = None
    p: float = 1.0

    @property
    def chosen(self) -> Confusion | None:
        return self.current if self.best is None else self.scores[self.values.index(self.best)]


def knobs_for(analysis: Analysis, entrant: Entrant) -> list[str]:
    """Return the knobs that change an entrant's predictions."""
    settings = entrant.settings
    kinds = settings.kinds_in(analysis.table)
    if entrant.id in RIVALS:
        return {"knn": ["neighbours"], "joint": ["alpha"]}.get(entrant.id, [])
    numbers = [settings.of_column(name) for name in kinds if kinds[name] == "number"]
    used = {*kinds.values(), *(it.family for it in numbers)}
    levels = used & {"category", "bins"}
    applies = {
        "alpha": used & {"text", "poisson", "binary", "counts"} or (levels and settings.m_estimate is None),
        "m_estimate": levels and settings.m_estimate is not None,
        "band": used & {"gaussian", "kernel", "log-normal"},
        "bandwidth": "kernel" in used,
        "bins": any(it.family == "bins" and not it.cuts for it in numbers),
        "top_words": "text" in used,
        "min_count": "text" in used,
    }
    return [id for id in applies if applies[id]]


def values_between(knob: str, start: float | None, stop: float | None) -> tuple[float, ...]:
    """Return a knob's usual values, or as many in equal ratios if either end is given."""
    usual = KNOBS[knob].values
    if start is None and stop is None:
        return usual
    values = np.geomspace(start or usual[0], stop or usual[-1], len(usual)).tolist()
    values[1:-1] = (float(f"{x:.3g}") for x in values[1:-1])
    return tuple(sorted({max(1, round(x)) if KNOBS[knob].whole else x for x in values}))


def value_of(entrant: Entrant, knob: str) -> float | None:
    """Return where a knob stands, or None if it is off, or differs from column to column."""
    settings, family = entrant.settings, KNOBS[knob].family
    owners: list[object] = [entrant if knob == "neighbours" else settings]
    if family is not None:
        owners = [it for it in (settings.numbers, *settings.by_column.values()) if it.family == family]
    values = {getattr(it, knob) for it in owners}
    return values.pop() if len(values) == 1 else None


def with_knob(entrant: Entrant, knob: str, value: float) -> Entrant:
    """Return an entrant with a knob at `value`. To adopt the value, take its `settings` or `neighbours`."""
    settings, family = entrant.settings, KNOBS[knob].family
    change: dict[str, Any] = {knob: round(value) if KNOBS[knob].whole else float(value)}
    if knob == "neighbours":
        return replace(entrant, **change)
    if family is not None:
        numbers, *own = (
            replace(it, **change) if it.family == family else it
            for it in (settings.numbers, *settings.by_column.values())
        )
        change = {"numbers": numbers, "by_column": dict(zip(settings.by_column, own, strict=True))}
    return replace(entrant, settings=replace(settings, **change))


def tune(
    analysis: Analysis,
    entrant: Entrant,
    knob: str,
    values: Sequence[float] = (),
    k: int | Literal["loo"] = USUAL_FOLDS,
) -> Job[Tuning]:
    """Return the scores, reporting them on the way. Of better values that tie, the middle one wins."""
    if knob not in knobs_for(analysis, entrant):
        raise InputError(f"“{KNOBS[knob].label}” changes nothing in this model.")
    values, folds = tuple(sorted(set(values or KNOBS[knob].values))), deal(analysis, k)
    candidates, steps = [with_knob(entrant, knob, value) for value in values], len(values) + 1.1

    def score(candidate: Entrant) -> Job[tuple[Confusion, Mask]]:
        inputs = yield from candidate.inputs(analysis)
        held_out = yield from candidate.cross_validate(analysis, inputs, folds)
        return held_out.score, held_out.right

    def each() -> Job[Tuning]:
        scores: list[Confusion] = []
        rights: list[Mask] = []
        for i, candidate in enumerate([*candidates, entrant]):
            # Remembered, so that adopting a value does not try them all again.
            task = Task(analysis.table, (f"tuned {i}", candidate, folds.count), partial(score, candidate))
            found, right = yield from stage(task.recall(), i / steps, (i + 1) / steps)
            scores.append(found)
            rights.append(right)
            yield Progress((i + 1) / steps, Tuning(values[: i + 1], tuple(scores[: len(values)])))
        current, top = scores.pop(), max(it.correct for it in scores)
        better = [i for i, it in enumerate(scores) if it.correct == top > current.correct]
        best = values[better[len(better) // 2]] if better else None
        weights = analysis.inputs.weights_of(folds.rows)
        p = 1.0 if best is None else mcnemar(*rows_won(rights[values.index(best)], rights[-1], weights))
        job = final_check(analysis, entrant if best is None else with_knob(entrant, knob, best), folds.rows)
        _, test = yield from stage(job, (len(values) + 1) / steps, 1)
        return Tuning(values, tuple(scores), current, best, test.score if test else None, p)

    return (yield from repeating_partial(each()))
