"""Guesses the class column from names, position and values."""

from collections.abc import Sequence

import numpy as np

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Column
from gnb_desktop.data.names import class_likeness
from gnb_desktop.data.tidy import is_generated


def guess_target(columns: Sequence[Column]) -> str | None:
    """Where no column suits, the likeliest is still named, so that the user is told what is wrong with it."""
    used = [column for column in columns if column.kind != "ignore" or class_likeness(column.name) == 10]
    if not used:
        return None
    scores = [_score(column, column is used[0], column is used[-1]) for column in used]
    return used[max(range(len(used)), key=lambda at: (scores[at], at))].name


def _score(column: Column, first: bool, last: bool) -> float:
    named = class_likeness(column.name)
    score = named + 3.0 * last + first * (2 if is_generated(column.name) else 0.4)
    classes = _count_classes(column)
    if classes is None:
        return score - 3 if named == 10 else score - 100
    if classes == 1:
        return score - 3 if named >= 9 else score - 50
    score += 1.5 * (column.kind == "category") + 0.5 * (classes == 2)
    score -= (classes > 5) + (classes > 10 and column.kind == "number")
    return score - 3 * (classes == len(column) > 2)


def _count_classes(column: Column) -> int | None:
    """None for a column that cannot be the class."""
    if column.kind in ("text", "ignore"):
        return None
    if isinstance(column.cells, Levels):
        count = len(column.cells.names)
    else:
        # A spread of rows is enough to rule a large column in or out.
        column = Column(column.name, column.cells[:: max(1, len(column) // 5000)], column.kind)
        count = len(np.unique(column.numbers[~column.empty]))
    if count > limits.MAX_CLASSES or (column.kind == "number" and column.is_measurement):
        return None
    return count
