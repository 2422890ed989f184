"""Guesses the class column from names, position and values."""

import math
from collections.abc import Sequence

import numpy as np

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Column
from gnb_desktop.data.names import class_likeness
from gnb_desktop.data.tidy import is_generated

_FOR_CATEGORY, _FOR_TWO_CLASSES = 1.5, 0.5
_MOST_FOR_VALUES = _FOR_CATEGORY + _FOR_TWO_CLASSES


def guess_target(columns: Sequence[Column]) -> str | None:
    """Where no column suits, the likeliest is still named, so that the user is told what is wrong with it."""
    used = [column for column in columns if column.kind != "ignore" or class_likeness(column.name) == 10]
    if not used:
        return None
    leads = [_lead(column, column is used[0], column is used[-1]) for column in used]
    best = (-math.inf, 0)
    for lead, at in sorted(zip(leads, range(len(used)), strict=True), reverse=True):
        if lead + _MOST_FOR_VALUES < best[0]:
            break
        best = max(best, (_score(used[at], lead), at))
    return used[best[1]].name


def _lead(column: Column, first: bool, last: bool) -> float:
    """What its name and position say, which is far quicker to find than what its values say."""
    return class_likeness(column.name) + 3.0 * last + first * (2 if is_generated(column.name) else 0.4)


def _score(column: Column, score: float) -> float:
    named = class_likeness(column.name)
    classes = _count_classes(column)
    if classes is None:
        return score - 3 if named == 10 else score - 100
    if classes == 1:
        return score - 3 if named >= 9 else score - 50
    score += _FOR_CATEGORY * (column.kind == "category") + _FOR_TWO_CLASSES * (classes == 2)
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
