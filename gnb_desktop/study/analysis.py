"""The one fitted model, with its split and predictions, that every view reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import cast

import numpy as np

from gnb_desktop.bayes.decision import Predictions, decide
from gnb_desktop.bayes.evaluation.metrics import Confusion, confusion
from gnb_desktop.bayes.evaluation.splits import Split, split
from gnb_desktop.bayes.inputs.columns import Inputs, Ints, Kind, Levels, Mask
from gnb_desktop.bayes.inputs.weights import Weights, checked_weights, total
from gnb_desktop.bayes.likelihoods.normal_curves import NormalCurves, fit_curves
from gnb_desktop.bayes.likelihoods.protocol import NumberLikelihood, Training
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.notices import prediction_notices, training_notices
from gnb_desktop.bayes.options import MAX_VALUE, Options
from gnb_desktop.data.limits import MIN_SIGMA
from gnb_desktop.data.spelling import fold, is_number, parse_numbers
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.study.state.settings import DATA_FIELDS, Settings
from gnb_desktop.wording import listed
from gnb_desktop.work import Job, Progress, stage


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    settings: Settings
    target: str
    kinds: dict[str, Kind]
    inputs: Inputs
    y: Levels
    split: Split
    model: Model
    predictions: Predictions
    train: Confusion
    test: Confusion | None
    # What the split and the model decided. The importer's notices are on the table.
    notices: tuple[Notice, ...]

    @property
    def classes(self) -> tuple[str, ...]:
        return self.y.names

    @property
    def class_titles(self) -> tuple[str, ...]:
        return self.model.class_titles

    @cached_property
    def mistakes(self) -> Mask:
        return (self.y.codes >= 0) & (self.predictions.label != self.y.codes)

    @property
    def has_rows(self) -> bool:
        """Whether any row was trained on. An exercise that only gives parameters has none."""
        return len(self.split.train) > 0

    @cached_property
    @np.errstate(divide="ignore")
    def likeliest(self) -> Ints:
        """The class that each row would be given if all mistakes cost the same."""
        if self.model.costs is None:
            return self.predictions.label
        return decide(np.log(self.predictions.posterior), self.model.prior).label

    def copies(self, rows: Ints | Mask) -> int:
        """Return how many rows `rows` stand for, by their weights. It is a fraction only if a weight is."""
        weights = self.inputs.weights
        return len(self.y.codes[rows]) if weights is None else total(weights[rows])

    def parts(self) -> Levels:
        """Whether each row was trained or tested on. A row with no class was neither."""
        codes = np.full(len(self.table), -1, np.int8)
        codes[self.split.train], codes[self.split.test] = 0, 1
        return Levels(codes, ("train", "test"))

    @property
    def all_notices(self) -> tuple[Notice, ...]:
        return (*self.table.notices_for(self.target, self.settings.kinds), *self.notices)

    def scored(self, kind: Kind) -> tuple[str, ...]:
        """The columns of one kind that the model uses."""
        return tuple(name for name in self.model.names if self.kinds[name] == kind)

    def curves(self, name: str) -> NumberLikelihood:
        """Return the likelihood of a number column that the model scores."""
        return cast(NumberLikelihood, self.model.likelihoods[name])


def analyse(table: Table, settings: Settings, before: Analysis | None = None) -> Job[Analysis]:
    """Fit and test a model. What `before` has worked out is taken from it, where that still holds."""
    if before and not (before.has_rows and before.table is table and _same_rows(before.settings, settings)):
        before = None
    if before:
        target, kinds, inputs, y, parts = before.target, before.kinds, before.inputs, before.y, before.split
    else:
        target, kinds, inputs, y, parts = yield from _prepare(table, settings)
    yield Progress(0.5)
    others = _not_gaussian(inputs.number_names, settings)
    is_checked = before and others == _not_gaussian(inputs.number_names, before.settings)
    if len(parts.train) and others and not is_checked:
        _check_scales(measure_numbers(inputs, others, y, parts.train))
    model = Model.fit(inputs, y, parts.train, settings, ranges=True, before=before.model if before else None)
    if model.gaussians:
        _check_scales(model.gaussians.curves)
    yield Progress(0.7)
    predictions = model.predict(inputs)
    yield Progress(0.95)

    def score(rows: Ints) -> Confusion:
        return confusion(y.codes[rows], predictions.label[rows], len(y.names), inputs.weights_of(rows))

    train, test = score(parts.train), score(parts.test) if len(parts.test) else None
    notices = (*parts.notices, *training_notices(model), *prediction_notices(model, inputs, predictions))
    return Analysis(
        table, settings, target, kinds, inputs, y, parts, model, predictions, train, test, notices
    )


def _same_rows(a: Settings, b: Settings) -> bool:
    return all(getattr(a, name) == getattr(b, name) for name in (*DATA_FIELDS, "convention"))


def _prepare(table: Table, settings: Settings) -> Job[tuple[str, dict[str, Kind], Inputs, Levels, Split]]:
    """Return the class column's name, the other columns' kinds and values, the classes, and the split."""
    typed = typed_classes(table, settings)
    if not len(table) and typed is None:
        raise InputError(f"{table.name} has no rows yet.")
    if settings.target is None:
        raise InputError(f"{table.name} has no class column. Choose the column to predict.")
    y = typed or table.labels(settings.target, settings.kinds.get(settings.target))
    kinds = settings.kinds_in(table)
    if all(kind == "ignore" for kind in kinds.values()):
        raise InputError(
            f"{table.name} has no column to predict “{settings.target}” from: "
            + ("all the others are ignored." if kinds else "it is the only one.")
        )
    inputs = yield from stage(table.inputs(kinds, settings.convention), 0, 0.4)
    parts = split_rows(table, y, settings)
    if settings.weights is not None:
        inputs = replace(inputs, weights=(weights := row_weights(table, settings, y.codes >= 0)))
        if len(parts.test) and not weights[parts.test].any():
            notice = Notice("weightless-test", "Every test row has a weight of 0, so nothing is tested.")
            parts = Split(parts.train, parts.test[:0], (*parts.notices, notice))
    return settings.target, kinds, inputs, y, parts


def typed_classes(table: Table, settings: Settings) -> Levels | None:
    """Return the classes of the typed priors, if the model is all typed and no row has a class."""
    if not (settings.typed and isinstance(settings.priors, dict) and settings.target):
        return None
    return (
        Levels(np.full(len(table), -1), tuple(settings.priors))
        if table[settings.target].empty.all()
        else None
    )


def row_weights(table: Table, settings: Settings, needed: Mask) -> Weights:
    """Return each row's weight. Rows that are not `needed`, and a test file with no weights, may lack one."""
    column = table[settings.weights or ""]
    if column.name == settings.target:
        raise InputError(f"“{column.name}” is the class column, so it cannot also hold the weights.")
    if table.held_out is not None and column.empty[table.held_out].all():
        needed = needed & ~table.held_out
    return checked_weights(np.where(column.empty & ~needed, 1.0, column.numbers), f"“{column.name}”")


def _not_gaussian(names: Sequence[str], settings: Settings) -> list[str]:
    if not settings.by_column and settings.numbers.family == "gaussian":
        return []
    return [name for name in names if settings.of_column(name).family != "gaussian"]


def measure_numbers(inputs: Inputs, names: Sequence[str], y: Levels, rows: Ints) -> NormalCurves:
    """Return each class's mean and spread in number columns, whatever likelihood those are given."""
    codes = y.codes[rows]
    training = Training(
        rows, codes, np.bincount(codes, minlength=len(y.names)), Options(), y.names, ranges=True
    )
    return fit_curves(inputs.numbers_of(names), names, training)


def _check_scales(curves: NormalCurves) -> None:
    for beyond, fault in (
        (np.maximum(-curves.low, curves.high) > MAX_VALUE, "has a value beyond ±10²⁵⁰"),
        ((curves.sigma < MIN_SIGMA).any(axis=0), "varies by less than 10⁻²⁵⁰ within a class"),
        ((curves.sigma < MIN_SIGMA * curves.spread).any(axis=0), "has spreads over 10²⁵⁰ times apart"),
    ):
        for j in np.flatnonzero(beyond & curves.varies):
            raise InputError(
                f"“{curves.names[j]}” {fault}, which is past what can be calculated with. "
                "Correct its values, or ignore the column."
            )


def attempt(
    table: Table, settings: Settings, before: Analysis | None = None
) -> Job[tuple[Analysis | None, str]]:
    """The analysis, or the reason why there is none."""
    try:
        return (yield from analyse(table, settings, before)), ""
    except InputError as error:
        return None, str(error)


def split_rows(table: Table, y: Levels, settings: Settings) -> Split:
    if settings.test_where:
        held_out = np.any([_rows_with(table, *chosen) for chosen in settings.test_where.items()], axis=0)
    elif table.held_out is not None and settings.given_split:
        held_out = table.held_out
    elif table.kept_test is not None and settings.kept_split:
        held_out = table.kept_test
    else:
        return split(y, settings.test_size, settings.seed, settings.stratify)
    labelled = y.codes >= 0
    train, test = np.flatnonzero(labelled & ~held_out), np.flatnonzero(labelled & held_out)
    if not len(train) and labelled.any():
        raise InputError(f"{table.name} has no labelled row outside its test rows to train on.")
    return Split(train, test, ())


def _rows_with(table: Table, name: str, values: tuple[str, ...]) -> Mask:
    """Mark the rows that have any of `values`: as spelt, or else as a number or in another letter case."""
    column, found = table[name], np.zeros(len(table), dtype=bool)
    levels = column.levels
    for value in values:
        if value in levels.names:
            rows = levels.codes == levels.names.index(value)
        elif is_number(value):
            rows = column.numbers == parse_numbers((value,), ".")[0]
        else:
            rows = np.isin(levels.codes, [i for i, it in enumerate(levels.names) if fold(it) == fold(value)])
        if not rows.any():
            raise InputError(f"No row has “{value}” in “{name}” to test on. It holds {listed(levels.names)}.")
        found |= rows
    return found
