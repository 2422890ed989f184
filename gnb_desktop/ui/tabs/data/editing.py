"""The commands that change the table, with their keys and menus."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from gnb_desktop.data.table import is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.edits import table_edits
from gnb_desktop.study.edits.forgetting import with_table
from gnb_desktop.study.edits.renaming import level_names, rename_level
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.settings import RANDOM_SPLIT
from gnb_desktop.study.topics.data.data_notes import Role, merging_choices, role_of
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tabs.data.renaming import add_renaming, ask_name
from gnb_desktop.ui.tabs.data.sheet import Sheet
from gnb_desktop.ui.tabs.data.sheet_model import Address
from gnb_desktop.wording import clipped, counted
from gnb_desktop.work import Job, Progress

ROLES: dict[Role, str] = {
    "number": "Number",
    "category": "Category",
    "text": "Text",
    "ignore": "Ignore",
    "class": "Class",
}
_JOB = "data.edit"
_BUSY = "The last change is still being worked through. Try again when it is done."
_LOCKED = "This step reads from the table. In a lesson, “Show everything” lets you change it."


def give_role(workspace: Workspace, name: str, role: Role) -> None:
    project = workspace.latest
    if name not in project.table or role == role_of(project.table[name], project.settings):
        return
    if role == "class":
        workspace.set(table_edits.class_changes(project, name), "Class column")
    elif name == project.settings.target:
        workspace.refused.emit(f"“{name}” is the class column. Choose another class column first.")
    else:
        workspace.set(table_edits.kind_changes(project, name, role), "Column kind")


def run_command(widget: QWidget, id: str) -> None:
    """Run one of the window's menu commands."""
    if action := widget.window().findChild(QAction, id):
        action.trigger()


class Editing(QObject):
    def __init__(self, workspace: Workspace, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._workspace, self._sheet = workspace, sheet
        # What was typed while rows were being changed in the background.
        self._waiting: list[tuple[Address, str]] = []
        self.menu, keys = QMenu(sheet), QKeySequence.StandardKey
        self._add("copy", "Copy", self._copy, keys.Copy)
        self._add("cut", "Cut", self._cut, keys.Cut)
        self._add("paste", "Paste", self._paste, keys.Paste)
        self._add("clear", "Clear cells", self._clear, "Del", "Backspace")
        self.menu.addSeparator()
        self._add("append_row", "Add row", self.add_row)
        self._add("insert_row", "Insert row above", self._insert_row, "Ctrl+I")
        self._add("delete_rows", "Delete rows", self._delete_rows, "Ctrl+Del")
        self.menu.addSeparator()
        self._add("insert_column", "Add column", self.add_column, "Ctrl+Shift+I")
        self._add("rename_column", "Rename column", self._rename_current, "Shift+F2")
        self._add("rename_level", "Rename this class or level…", self._rename_current_level)
        self._add("delete_column", "Delete column", self._delete_current, "Ctrl+Shift+Del")
        self._add("column_menu", "Column kind and sorting…", self._offer_current, "Alt+Down")
        sheet.customContextMenuRequested.connect(self._pop_up)
        sheet.delegate.typed.connect(self._type)
        sheet.headings.renamed.connect(self._rename)
        sheet.headings.menu_wanted.connect(self._offer)
        sheet.headings.sort_wanted.connect(self._sort)

    def add_row(self) -> None:
        self._apply("Add row", table_edits.insert_row, len(self._workspace.latest.table), slow=True)
        self._sheet.go_to(self._sheet.contents.editable[0])

    def add_column(self) -> None:
        before = self._sheet.contents.table
        self._apply("Add column", table_edits.add_column)
        contents = self._sheet.contents
        for name in (name for name in contents.table.names if name not in before):
            self._start_renaming(contents.place_of(name))

    def _add(self, id: str, text: str, run: Callable[[], None], *keys: Any) -> None:
        action = self.menu.addAction(text)
        action.setObjectName(f"data.{id}")
        action.setShortcuts([QKeySequence(key) for key in keys])
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(partial(self._guarded, run))
        self._sheet.addAction(action)

    def _guarded(self, run: Callable[[], object], *_: object) -> None:
        try:
            run()
        except InputError as error:
            self._workspace.refused.emit(str(error))

    def _apply(self, text: str, edit: Callable[..., Project], *args: Any, slow: bool = False) -> None:
        """Run an edit, unless the sheet, which named its rows and columns, shows an older table."""
        shown, table = self._sheet.contents.table, self._workspace.latest.table
        same = (shown.numbering, len(shown), shown.names) == (table.numbering, len(table), table.names)
        if same and _JOB not in self._workspace.jobs.running:
            self._run(text, edit, *args, slow=slow)
        else:
            self._workspace.refused.emit(_BUSY)

    def _run(self, text: str, edit: Callable[..., Project], *args: Any, slow: bool) -> None:
        workspace, project = self._workspace, self._workspace.latest
        if self._sheet.cells.is_locked:
            workspace.refused.emit(_LOCKED)
        elif slow and is_large(project.table):
            job = _in_background(partial(edit, project, *args))
            done = partial(self._adopt, project, text)
            workspace.jobs.start(
                _JOB, job, done, title=text, failed=self._failed, cancelled=self._enter_waiting
            )
        else:
            self._guarded(lambda: workspace.edit(edit(project, *args), text))

    def _adopt(self, before: Project, text: str, after: Project) -> None:
        latest = self._workspace.latest
        if latest.table is before.table:
            untouched = (latest.view, latest.settings) == (before.view, before.settings)
            project = replace(after, lesson=latest.lesson) if untouched else with_table(latest, after.table)
            if all(getattr(latest.settings, it) == getattr(before.settings, it) for it in RANDOM_SPLIT):
                project = project.changed({"settings.kept_split": after.settings.kept_split})
            self._workspace.edit(project, text)
        self._enter_waiting()

    def _failed(self, error: InputError) -> None:
        self._enter_waiting()
        self._workspace.refused.emit(str(error))

    def _type(self, address: Address, text: str) -> None:
        self._waiting.append((address, text))
        self._enter_waiting()

    def _enter_waiting(self) -> None:
        while self._waiting and _JOB not in self._workspace.jobs.running:
            self._enter(*self._waiting.pop(0))

    def _enter(self, address: Address, text: str) -> None:
        table = self._workspace.latest.table
        if (found := address.find(table)) is None:
            problem = (
                f"That cell of “{address.name}” has been deleted, so “{clipped(text, 200)}” was not entered."
            )
            self._workspace.refuse_once_fitted(problem)
        elif text.strip() or found[0] < len(table):
            cell = np.array([found[0]]), [found[1]], [[text]]
            self._run("Edit cell", table_edits.write_cells, *cell, slow=found[0] == len(table))

    def _copy(self) -> None:
        rows, names = self._sheet.selected()
        if not names:
            raise InputError("Select cells in the data’s own columns to copy them.")
        QGuiApplication.clipboard().setText(table_edits.copied(self._sheet.contents.table, rows, names))

    def _cut(self) -> None:
        self._copy()
        self._clear()

    def _clear(self) -> None:
        self._fill("Clear cells", "")

    def _fill(self, action: str, text: str) -> None:
        rows, names = self._sheet.selected()
        if len(rows) and names:
            self._apply(
                action, table_edits.write_cells, rows, names, [[text] * len(names)] * len(rows), slow=True
            )

    def _paste(self) -> None:
        contents, (line, place) = self._sheet.contents, self._sheet.corner()
        text = QGuiApplication.clipboard().text()
        untouched = not len(contents.table) and not self._workspace.history.canUndo()
        if untouched and "\n" in text.strip():
            run_command(self._sheet, "file.paste")
            return
        block = table_edits.block_of(text)
        names = [contents.titles[c] for c in contents.editable if c >= place]
        if contents.column(place) is None:
            raise InputError("The model works that column out. Pick a cell of the data to paste into.")
        if (len(block), len(block[0])) == (1, 1) and len(self._sheet.selected()[0]):
            self._fill("Paste", block[0][0])
        else:
            rows = contents.rows(line, line + len(block) - 1)
            self._apply("Paste", table_edits.paste_cells, rows, names, block, slow=True)

    def _insert_row(self) -> None:
        contents = self._sheet.contents
        self._apply("Insert row", table_edits.insert_row, contents.row(self._sheet.corner()[0]), slow=True)

    def _delete_rows(self) -> None:
        if len(rows := self._sheet.selected()[0]):
            self._apply(f"Delete {counted(len(rows), 'row')}", table_edits.delete_rows, rows, slow=True)

    def _current(self) -> int:
        if self._sheet.contents.column(self._sheet.place) is None:
            raise InputError("Pick a cell in one of the data’s own columns first.")
        return self._sheet.place

    def _rename_current(self) -> None:
        self._start_renaming(self._current())

    def _start_renaming(self, place: int) -> None:
        self._sheet.go_to(place)
        self._sheet.headings.rename(place)

    def _rename(self, name: str, new_name: str) -> None:
        self._apply("Rename column", table_edits.rename_column, name, new_name)

    def _rename_current_level(self) -> None:
        contents, row = self._sheet.contents, self._sheet.row
        name = contents.titles[self._current()]
        levels = contents.table[name].levels
        if row is None or levels.codes[row] < 0 or not level_names(self._workspace.latest, name):
            raise InputError("Pick a cell that holds a class, or a level of a category.")
        self._rename_level(name, levels.names[levels.codes[row]])

    def _rename_level(self, name: str, old: str) -> None:
        ask_name(self._sheet, old, lambda new: self._apply("Rename", rename_level, name, old, new, slow=True))

    def _delete_current(self) -> None:
        self._apply("Delete column", table_edits.delete_column, self._sheet.contents.titles[self._current()])

    def _sort(self, place: int) -> None:
        """Move to a column's next sort order: up, then down, then the table's own."""
        contents = self._sheet.contents
        # A column may have gone while its menu was open.
        if not 0 <= place < len(contents.slots):
            return
        column, again = contents.column(place), contents.sorts_by(place)
        sort = "column" if column is not None else contents.role(place)
        changes = {
            "data.sort": "row" if again and contents.view.descending else sort,
            "data.sort_column": None if column is None else column.name,
            "data.descending": again and not contents.view.descending,
        }
        self._workspace.set(changes, "Sort")

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self._sheet.viewport().mapToGlobal(point))

    def _offer_current(self) -> None:
        place = max(self._sheet.place, 0)
        self._offer(place, self._sheet.headings.below(place))

    def _offer(self, place: int, point: QPoint) -> None:
        contents, menu = self._sheet.contents, QMenu(self._sheet)
        menu.setObjectName("data.column_choices")
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if (column := contents.column(place)) is not None:
            name = column.name
            for role, text in ROLES.items():
                action = menu.addAction(text, partial(give_role, self._workspace, name, role))
                action.setCheckable(True)
                action.setChecked(role == contents.role(place))
            menu.addSeparator()
            for merging, text in merging_choices(column, self._workspace.latest.settings).items():
                menu.addAction(text, partial(self._apply, text, table_edits.set_merging, [name], merging))
            menu.addAction("Rename", partial(self._start_renaming, place))
            add_renaming(menu, self._workspace.latest, name, partial(self._rename_level, name))
            menu.addAction("Delete", partial(self._apply, "Delete column", table_edits.delete_column, name))
        menu.addAction("Sort", partial(self._sort, place))
        menu.popup(point)


def _in_background(edit: Callable[[], Project]) -> Job[Project]:
    yield Progress(0)
    return edit()
