"""The table seen by column, where one click sets a kind, and seen by class."""

from collections.abc import Collection

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import NOTHING, with_unit
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.topics.data.data_notes import describe_column, role_of
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tabs.data.editing import ROLES, give_role
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid
from gnb_desktop.ui.widgets.tables.row_cells import class_cell
from gnb_desktop.wording import clipped

_WIDTHS = (170, 68, 76, 52, 60, 56, 68)
_FEW_COLUMNS = 6
_GROUPS = {"": "All", "train_": "Train", "test_": "Test"}


class ColumnList(Grid):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__("data.columns", "Columns")
        self._workspace = workspace
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setMinimumSectionSize(theme.px(40))
        header.setStretchLastSection(True)
        self.grow_rows(48)
        self.clicked.connect(self._choose)

    def show_columns(self) -> None:
        self._project = self._workspace.project
        headers = ["Column", *ROLES.values(), "Missing", "Notes"]
        self.show_cells(headers, len(self._project.table.columns), self._cell, text_columns=len(headers))
        self._size_columns()

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Set a short list larger while a lesson's step gives it the tab's room."""
        large = bool(ids) and len(self._workspace.project.table.columns) <= _FEW_COLUMNS
        self.delegate.enlarge(1.25 if large else 1.0)
        self.grow_rows(110 if large else 48)

    def _size_columns(self) -> None:
        for place, width in enumerate(_WIDTHS):
            self.setColumnWidth(place, theme.px(width))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _cell(self, line: int, place: int) -> str | Cell:
        column, settings, colours = self._project.table.columns[line], self._project.settings, theme.now()
        role = role_of(column, settings)
        if place == 0:
            ink = colours.muted if role == "ignore" else None
            return Cell(with_unit(clipped(column.name, 200), column.unit), ink, bold=role == "class")
        if place <= len(ROLES):
            chosen = list(ROLES)[place - 1] == role
            return (
                Cell("◉", colours.accent, theme.tint(colours.accent, 0.12))
                if chosen
                else Cell("○", colours.muted)
            )
        if place == len(ROLES) + 1:
            missing = column.missing("number" if role == "number" else "ignore")
            return f"{missing:,}" if missing else Cell("0", colours.muted)
        # Not kept with the project: while this page is hidden, it would hold on to old predictions.
        now = self._workspace.project
        current = now.table is self._project.table and now.settings == settings
        return describe_column(column, settings, self._workspace.analysis if current else None)

    def _choose(self, index: QModelIndex) -> None:
        if 1 <= index.column() <= len(ROLES):
            give_role(
                self._workspace, self._project.table.names[index.row()], list(ROLES)[index.column() - 1]
            )


def show_classes(grid: Grid, analysis: Analysis, found: dict[str, Quantity]) -> None:
    ids = [f"data.{prefix}{key}" for prefix in _GROUPS for key in ("count", "share")]
    headers = [title + sign for title in _GROUPS.values() for sign in ("", " %")]

    def cell(k: int, place: int) -> str | Cell:
        if place == 0:
            return class_cell(k, analysis.class_titles)
        quantity = found.get(f"{ids[place - 1]}[{analysis.classes[k]}]")
        return quantity.text if quantity else NOTHING

    grid.show_cells(["Class", *headers], len(analysis.classes), cell)
    grid.grow_rows(48)
    header = grid.horizontalHeader()
    header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    header.setDefaultSectionSize(header.minimumSectionSize())
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
