"""What stands where in the sheet: the table's columns, and the model's results beside them."""

from dataclasses import replace

import numpy as np

from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.data.column import Column
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import with_unit
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.data import PARTS, Listing, ResultColumn
from gnb_desktop.study.topics.data.data_notes import describe_column, role_of
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.widgets.tables.grid import Cell
from gnb_desktop.ui.widgets.tables.row_cells import (
    WRONG,
    class_cell,
    predicted_cell,
    probability_cell,
    value_cell,
)

_RESULTS: dict[ResultColumn, tuple[str, str]] = {
    "part": ("Part", ""),
    "predicted": ("Predicted", "by the model"),
    "probability": ("Probability", "of that class"),
}
# A table this narrow reads left to right as in a textbook. A wider one would push the results out of sight.
_NARROW = 5
_EMPTY = Cell("")


class Contents:
    """A line is a place in the sheet, and a row a place in the table. A spare last line takes a new row."""

    def __init__(self, project: Project, analysis: Analysis | None, listing: Listing) -> None:
        self.table, self.settings, self.view = project.table, project.settings, project.view.data
        self.analysis, self.listing = analysis, listing
        self.lines = len(listing.rows) + (not listing.filtered)
        columns = self.table.columns
        self.slots: list[Column | ResultColumn] = [*columns, *_RESULTS]
        self.narrow = len(columns) <= _NARROW
        if not self.narrow:
            self.slots = [*_RESULTS, *sorted(columns, key=lambda column: column.name != self.settings.target)]
        self.titles = [slot.name if isinstance(slot, Column) else _RESULTS[slot][0] for slot in self.slots]
        self.editable = [place for place, slot in enumerate(self.slots) if isinstance(slot, Column)]
        self._wrong_fill = theme.tint(theme.now().mistake, 0.12)

    def row(self, line: int) -> int:
        return int(self.listing.rows[line]) if line < len(self.listing.rows) else len(self.table)

    def rows(self, first: int, last: int) -> Ints:
        return self.listing.rows[first : last + 1]

    def line_of(self, row: int) -> int | None:
        if row == len(self.table) and not self.listing.filtered:
            return self.lines - 1
        found = np.flatnonzero(self.listing.rows == row)
        return int(found[0]) if len(found) else None

    def column(self, place: int) -> Column | None:
        slot = self.slots[place] if 0 <= place < len(self.slots) else None
        return slot if isinstance(slot, Column) else None

    def place_of(self, name: str) -> int:
        return self.slots.index(self.table[name])

    def is_wrong(self, row: int) -> bool:
        return self.analysis is not None and row < len(self.table) and bool(self.analysis.mistakes[row])

    def role(self, place: int) -> str:
        slot = self.slots[place]
        return role_of(slot, self.settings) if isinstance(slot, Column) else slot

    def subtitle(self, place: int) -> str:
        slot = self.slots[place]
        if not isinstance(slot, Column):
            return _RESULTS[slot][1]
        role = self.role(place)
        if slot.name == self.settings.weights:
            return "weights ▾"
        if slot.name in self.settings.test_where:
            return "split ▾"
        if role == "ignore":
            return "empty ▾" if slot.missing("ignore") == len(slot) else "ignored ▾"
        return f"{role} ▾"

    def about(self, place: int) -> str:
        if (column := self.column(place)) is None:
            return f"{self.titles[place]} {self.subtitle(place)}"
        return (
            f"{with_unit(column.name, column.unit)}\n{describe_column(column, self.settings, self.analysis)}"
        )

    def sorts_by(self, place: int) -> bool:
        slot, view = self.slots[place], self.view
        if isinstance(slot, Column):
            return (view.sort, view.sort_column) == ("column", slot.name)
        return view.sort == slot

    def cell(self, line: int, place: int) -> Cell:
        row, slot, analysis = self.row(line), self.slots[place], self.analysis
        if row == len(self.table):
            return Cell("new row…", theme.now().muted) if place == self.editable[0] else _EMPTY
        if not isinstance(slot, Column):
            return _EMPTY if analysis is None else self._result(analysis, slot, row)
        if analysis is not None and slot.name == analysis.target and analysis.y.codes[row] >= 0:
            return class_cell(analysis.y.codes[row], analysis.class_titles)
        return value_cell(slot, row, role_of(slot, self.settings))

    def _result(self, analysis: Analysis, result: ResultColumn, row: int) -> Cell:
        if result == "part":
            part = self.listing.parts[row]
            if part == PARTS.index("test"):
                return Cell("test", bold=True)
            return Cell("train" if part >= 0 else "neither", theme.now().muted)
        if result == "probability":
            cell = probability_cell(analysis.predictions, row)
        else:
            cell = predicted_cell(analysis.predictions, row, analysis.class_titles)
        return replace(cell, fill=self._wrong_fill) if self.is_wrong(row) else cell

    def label(self, line: int) -> str:
        row = self.row(line)
        return "+" if row == len(self.table) else f"{WRONG + ' ' if self.is_wrong(row) else ''}{row + 1:,}"
