"""Which columns help: what switching each would do to the cross-validated accuracy, and forward selection."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from gnb_desktop.bayes.evaluation.metrics import mcnemar
from gnb_desktop.bayes.inputs.columns import Inputs, Kind
from gnb_desktop.bayes.model import Model
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.comparison import rows_won
from gnb_desktop.study.experiments.compare.folds import USUAL_FOLDS, deal
from gnb_desktop.study.experiments.compare.subsets import Subsets
from gnb_desktop.study.experiments.tasks import repeating_partial
from gnb_desktop.study.formatting.numbers import points
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.work import Job, Progress, stage

MOST_SELECTED = 50


@dataclass(frozen=True)
class Effects:
    """How many of `total` cross-validated rows are `correct`, and how many once a column is `switched`.

    `refusals` says why a column that is off cannot be switched on. `p` is McNemar's, for the `best` switch.
    """

    correct: int
    total: int
    switched: dict[str, int]
    refusals: dict[str, str]
    used: frozenset[str]
    p: float = 1.0

    @property
    def best(self) -> str | None:
        """The column whose switch raises the accuracy most, if any does. The last one on must stay."""
        best = max((name for name in self.switched if self.used != {name}), key=self.change, default=None)
        return best if best is not None and self.change(best) > 0 else None

    def change(self, name: str) -> float:
        """Return what switching a column adds to the accuracy."""
        return (self.switched[name] - self.correct) / self.total

    def change_text(self, name: str) -> str:
        change = self.change(name)
        return f"+{points(change, '')}" if change > 0 else points(change, "")


@dataclass(frozen=True)
class Selection:
    """The columns in the order they were added, and the rows `correct` after each. `baseline` uses none."""

    order: tuple[str, ...]
    correct: tuple[int, ...]
    baseline: int
    total: int

    @property
    def best(self) -> tuple[str, ...]:
        """The fewest columns that reach the highest count."""
        return self.order[: self.correct.index(max(self.correct)) + 1]


def with_all_on(settings: Settings) -> Settings:
    """Return the settings with every column that the user has switched off or ignored back in use."""
    kinds: dict[str, Kind] = {name: kind for name, kind in settings.kinds.items() if kind != "ignore"}
    return replace(settings, kinds=kinds, off=())


def switches(table: Table, settings: Settings) -> dict[str, Kind]:
    """Return the columns that have a switch, each with the kind that it has when it is on."""
    kinds = with_all_on(settings).kinds_in(table)
    return {name: kind for name, kind in kinds.items() if kind != "ignore"}


def with_columns(table: Table, settings: Settings, used: Collection[str]) -> Settings:
    """Return the settings with just the `used` columns switched on. The others keep their kinds."""
    on = set(used)
    if not on:
        raise InputError("The model needs at least one column. Switch another on first.")
    kinds = {name: kind for name, kind in settings.kinds.items() if kind != "ignore" or name not in on}
    off = (name for name in switches(table, settings) if name not in on and kinds.get(name) != "ignore")
    return replace(settings, kinds=kinds, off=tuple(off))


def column_effects(analysis: Analysis, k: int = USUAL_FOLDS) -> Job[Effects]:
    folds = deal(analysis, k)
    inputs, refusals = yield from stage(_candidates(analysis), 0, 0.1)
    subsets, used = Subsets(analysis, inputs, folds), frozenset(analysis.inputs.names)
    correct, switched = yield from stage(subsets.switched(used, inputs.names), 0.1, 1)
    found = Effects(correct, analysis.train.total, switched, refusals, used)
    if (best := found.best) is None:
        return found
    now = yield from stage(subsets.right(used), 1, 1)
    then = yield from stage(subsets.right(used ^ {best}), 1, 1)
    return replace(found, p=mcnemar(*rows_won(then, now, subsets.weights)))


def forward_selection(
    analysis: Analysis, k: int = USUAL_FOLDS, most: int = MOST_SELECTED, off_too: bool = True
) -> Job[Selection]:
    """Add the column that helps most, up to `most` times, reporting each step. The first wins a tie.

    With `off_too`, the columns that are switched off compete as well.
    """

    def steps() -> Job[Selection]:
        folds = deal(analysis, k)
        inputs = (yield from stage(_candidates(analysis), 0, 0))[0] if off_too else analysis.inputs
        subsets, left = Subsets(analysis, inputs, folds), list(inputs.names)
        found, count = Selection((), (), 0, analysis.train.total), min(most, len(left))
        for i in range(count):
            before, counts = yield from stage(subsets.switched(found.order, left), i / count, (i + 1) / count)
            left.remove(best := max(counts, key=counts.__getitem__))
            order, correct = (*found.order, best), (*found.correct, counts[best])
            found = Selection(order, correct, found.baseline if i else before, found.total)
            yield Progress((i + 1) / count, found)
        return found

    return repeating_partial(steps())


def _candidates(analysis: Analysis) -> Job[tuple[Inputs, dict[str, str]]]:
    """Return the columns that have a switch and can be fitted, and why each of the others cannot."""
    settings, kinds = analysis.settings, switches(analysis.table, analysis.settings)
    if not (off := [name for name in kinds if name not in analysis.inputs]):
        return analysis.inputs, {}
    inputs = yield from analysis.table.inputs(kinds, settings.convention)
    inputs = replace(inputs, weights=analysis.inputs.weights)

    def refusal(names: list[str]) -> str:
        try:
            Model.fit(inputs.only(names), analysis.y, analysis.split.train, settings)
        except InputError as error:
            return str(error)
        return ""

    refusals = {}
    for name in off if refusal(off) else ():
        if reason := refusal([name]):
            refusals[name] = reason
        yield Progress(1)
    return inputs.only(kinds.keys() - refusals.keys()), refusals
