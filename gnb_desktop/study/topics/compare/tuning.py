"""The best value of one setting."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from gnb_desktop.bayes.rivals.neighbours import Neighbours
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.comparison import SIGNIFICANT, p_text
from gnb_desktop.study.experiments.compare.entrants import Entrant
from gnb_desktop.study.experiments.compare.tuning import (
    KNOBS,
    Tuning,
    knobs_for,
    tune,
    value_of,
    values_between,
    with_knob,
)
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import NOTHING, percent, short
from gnb_desktop.study.formatting.quantity import Quantity, share
from gnb_desktop.study.state.view import CompareView, View
from gnb_desktop.wording import counted


class Search(NamedTuple):
    """A knob, the model that it belongs to, and the values to try."""

    knob: str
    entrant: Entrant
    values: tuple[float, ...]

    @property
    def label(self) -> str:
        return KNOBS[self.knob].label

    def changes(self, value: float, view: CompareView) -> dict[str, Any]:
        """Return the changes that adopt a value. Adopting a number of neighbours ticks that rival."""
        entrant = with_knob(self.entrant, self.knob, value)
        if self.knob == "neighbours":
            rivals = tuple(dict.fromkeys([*view.shown_rivals, "knn"]))
            return {"compare.neighbours": entrant.neighbours, "compare.rivals": rivals}
        fields = ("numbers", "by_column") if KNOBS[self.knob].family else (self.knob,)
        return {f"settings.{name}": getattr(entrant.settings, name) for name in fields}


def knobs(analysis: Analysis) -> list[str]:
    """Return the knobs that apply, those of a chosen likelihood first."""
    own = knobs_for(analysis, Entrant("naive-bayes", "", analysis.settings))
    has_neighbours = any(analysis.inputs.kinds[kind] for kind in Neighbours.kinds)
    return sorted(own, key=lambda knob: KNOBS[knob].family is None) + ["neighbours"] * has_neighbours


def search_of(analysis: Analysis, view: CompareView) -> Search:
    offered = knobs(analysis)
    knob = view.knob if view.knob in offered else offered[0]
    entrant = Entrant(
        "knn" if knob == "neighbours" else "naive-bayes", "", analysis.settings, view.neighbours
    )
    # A range that was typed for another knob means nothing to this one.
    ends = (view.start, view.stop) if knob == view.knob else (None, None)
    return Search(knob, entrant, values_between(knob, *ends))


def task(analysis: Analysis, view: CompareView) -> Task[Tuning]:
    knob, entrant, values = search_of(analysis, view)
    key = "tuning", knob, entrant, values, view.folds
    return Task(analysis.table, key, lambda: tune(analysis, entrant, knob, values, view.folds))


def quantities(analysis: Analysis, view: View) -> Iterator[Quantity]:
    if found := task(analysis, view.compare).result():
        yield from cards(search_of(analysis, view.compare), found)


def heading(search: Search, found: Tuning) -> str:
    if found.current is None or found.chosen is None:
        return "Which value of a setting is best?"
    now = percent(found.current.accuracy)
    if found.best is None:
        return f"{search.label}: no value tried does better than the current {now}"
    rows = f"{counted(found.chosen.correct - found.current.correct, 'row')} in {found.current.total:,}"
    best, p = short(found.best), p_text(found.p)
    if found.p < SIGNIFICANT:
        return f"{search.label}: {best} is best, by {rows}: more than luck would explain ({p})"
    return f"{search.label}: {best} is best, but its gain of {rows} could be luck ({p})"


def cards(search: Search, found: Tuning) -> list[Quantity]:
    if (cv := found.chosen) is None:
        return []
    value, test = found.best or value_of(search.entrant, search.knob), found.test
    why = "kept as it is" if found.best is None else f"the best of {len(found.values)} tried"
    worst = min(found.scores, key=lambda it: it.correct)
    return [
        Quantity("compare.tuned", search.label, math.nan if value is None else value, _value_text, why),
        share("compare.tuned_accuracy", "Its cross-validated accuracy", cv.correct, cv.total),
        share("compare.worst_accuracy", "The worst value’s", worst.correct, worst.total),
        *(
            [share("compare.tuned_test", "Final check on test rows", test.correct, test.total)]
            if test
            else []
        ),
    ]


def _value_text(value: float) -> str:
    return NOTHING if math.isnan(value) else short(value)
