"""The values that are explained: a row's, with any what-if values over them, or typed in."""

import math
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.categorical import Categorical
from gnb_desktop.data.spelling import format_number, is_plain_number, level_name
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formats import parse_number
from gnb_desktop.study.topics.explain.view import ExplainView


@dataclass(frozen=True)
class Case:
    """`row` is None for a typed-in case. `changed` are the columns whose value is not the row's.

    `numbers` has the number columns' values as the model reads them: NaN for a blank or a stray.
    """

    row: int | None
    values: dict[str, str]
    changed: tuple[str, ...]
    numbers: dict[str, float]

    @property
    def is_new(self) -> bool:
        """Whether nothing of a row is left in it."""
        return self.row is None or 0 < len(self.changed) == len(self.values)


def case_of(analysis: Analysis, row: int, view: ExplainView) -> Case:
    names, numbers = analysis.model.names, analysis.scored("number")
    given = {name: tidy(analysis, name, view.values[name]) for name in names if name in view.values}
    if view.typed:
        values = dict.fromkeys(names, "") | given
        return Case(None, values, (), {name: number_in(values[name]) for name in numbers})
    row = row_in(analysis, row)
    own = {name: cell(analysis, name, row) for name in names}
    changed = tuple(name for name in given if given[name] != own[name])
    # Typing takes more spellings than a file does, so the row's own cells are not read again.
    read = {
        name: number_in(given[name]) if name in changed else float(analysis.table[name].numbers[row])
        for name in numbers
    }
    return Case(row, own | given, changed, read)


def row_in(analysis: Analysis, row: int) -> int:
    return min(max(row, 0), len(analysis.table) - 1)


def cell(analysis: Analysis, name: str, row: int) -> str:
    """A cell as the model reads it."""
    column, kind = analysis.table[name], analysis.kinds[name]
    if kind == "number":
        return format_number(column.numbers[row]) or column.cell(row)
    if kind == "category":
        code = column.levels.codes[row]
        return column.levels.names[code] if code >= 0 else ""
    return column.cell(row)


def tidy(analysis: Analysis, name: str, text: str) -> str:
    """A typed value in the data's own spelling: `1,50` is 1.5, and `overcast` is Overcast."""
    kind = analysis.kinds[name]
    if kind == "number":
        return format_number(number_in(text)) or text.strip()
    return _level(analysis.model.categories[name], text.strip()) if kind == "category" else text


def number_in(text: str) -> float:
    """NaN for anything that is no finite number."""
    try:
        return x if is_plain_number(text) and math.isfinite(x := float(text)) else parse_number(text)
    except InputError:
        return math.nan


def _level(categorical: Categorical, text: str) -> str:
    text = level_name(text)
    if not text or text in categorical.index:
        return text
    alike = [level for level in categorical.levels if level.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else text


def next_mistake(analysis: Analysis, after: int) -> int | None:
    """Past the last mistake comes the first."""
    rows = np.flatnonzero(analysis.mistakes)
    return int(rows[np.searchsorted(rows, after, side="right") % len(rows)]) if len(rows) else None


def most_uncertain(analysis: Analysis) -> int:
    """The row whose winning posterior is the lowest. An undefined row has no winner."""
    predictions = analysis.predictions
    return int(np.where(predictions.label < 0, np.inf, predictions.posterior.max(axis=1)).argmin())
