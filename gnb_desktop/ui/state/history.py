"""Undo: each step holds the project before and after it."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gnb_desktop.data.column import array_of
from gnb_desktop.data.table import Table
from gnb_desktop.study.state.project import Project

MOST_STEPS = 200
# For the cells that only undo holds. Past this, undo starts afresh with the last step.
MOST_BYTES = 256 * 2**20


class _Edit(QUndoCommand):
    def __init__(
        self, text: str, before: Project, after: Project, restore: Callable[[Project], None]
    ) -> None:
        super().__init__(text)
        self.before, self.after, self._restore = before, after, restore
        self._already_shown = True

    def undo(self) -> None:
        _drop_caches(self.after.table, self.before.table)
        self._restore(self.before)

    def redo(self) -> None:
        _drop_caches(self.before.table, self.after.table)
        if not self._already_shown:
            self._restore(self.after)
        self._already_shown = False


class History(QUndoStack):
    # With the one earlier table that undo can still bring back.
    forgot = Signal(object)

    def __init__(self, parent: QObject, restore: Callable[[Project], None]) -> None:
        super().__init__(parent)
        self.setUndoLimit(MOST_STEPS)
        self._restore = restore
        self._pending: list[Project] = []
        self.indexChanged.connect(self._restore_pending)
        self._drag: _Edit | None = None

    def record(self, text: str, before: Project, after: Project, drag: bool) -> None:
        """Add an undo step. Consecutive ones with `drag` and equal `text` merge until `settle` is called."""
        if drag and self._drag is not None and self._drag.text() == text:
            self._drag.after = after
            return
        if after.table is not before.table and self._bytes_held(before.table, after.table) > MOST_BYTES:
            self.clear()
            self.forgot.emit(before.table)
        edit = _Edit(text, before, after, self._pending.append)
        self.push(edit)
        self._drag = edit if drag else None

    def settle(self) -> None:
        self._drag = None

    def _restore_pending(self) -> None:
        """Restore the project only after Qt’s undo or redo, since restoring can push a half-typed edit."""
        if self._pending:
            project = self._pending[-1]
            self._pending.clear()
            self._restore(project)

    def _bytes_held(self, last: Table, current: Table) -> int:
        """Return the bytes of the cells that only undo holds. Tables share their untouched columns."""
        edits = (self.command(i) for i in range(self.index()))
        tables = {last, *(edit.before.table for edit in edits if isinstance(edit, _Edit))}
        columns = {column for table in tables for column in table.columns}.difference(current.columns)
        return sum(array_of(column.cells).nbytes for column in columns)


def _drop_caches(left: Table, current: Table) -> None:
    """Drop the caches of the columns that only undo now holds, so that they cost only their cells."""
    for column in set(left.columns).difference(current.columns):
        column.drop_caches()
