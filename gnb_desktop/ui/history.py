"""Undo: each step holds the project before and after it."""

from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from gnb_desktop.data.column import Column
from gnb_desktop.data.table import Table
from gnb_desktop.study.project import Project

MOST_STEPS = 200
# For the cells that cannot be rebuilt, such as the old copy of a column that was edited.
MOST_BYTES = 256 * 2**20


class _Edit(QUndoCommand):
    def __init__(
        self, text: str, before: Project, after: Project, restore: Callable[[Project], None]
    ) -> None:
        super().__init__(text)
        self.before, self.after, self._restore = before, after, restore
        self._already_shown = True

    def undo(self) -> None:
        self._restore(self.before)

    def redo(self) -> None:
        if not self._already_shown:
            self._restore(self.after)
        self._already_shown = False


class History(QUndoStack):
    def __init__(self, parent: QObject, restore: Callable[[Project], None]) -> None:
        super().__init__(parent)
        self.setUndoLimit(MOST_STEPS)
        self._restore = restore
        self._due: list[Project] = []
        self.indexChanged.connect(self._catch_up)
        self._drag: _Edit | None = None

    def record(self, text: str, before: Project, after: Project, drag: bool) -> None:
        """Steps with `drag` and the same `text` are one step, until `settle`."""
        if drag and self._drag is not None and self._drag.text() == text:
            self._drag.after = after
            return
        if after.table is not before.table:
            self._forget_the_oldest(before.table, after.table)
        edit = _Edit(text, before, after, self._due.append)
        self.push(edit)
        self._drag = edit if drag else None

    def settle(self) -> None:
        self._drag = None

    def spare(self, current: Table) -> None:
        """The other tables drop their caches, and whatever cells the next one towards `current` can give."""
        edits = self._edits(self.count())
        tables = [table for table, _ in groupby(p.table for e in edits for p in (e.before, e.after))]
        if current not in tables:
            return
        at, in_use = tables.index(current), set(current.columns)
        for near, far in (*pairwise(tables[at::-1]), *pairwise(tables[at:])):
            for column, neighbour in _side_by_side(far, near):
                if column not in in_use:
                    column.lean_on(neighbour)
                    column.drop_caches()

    def _edits(self, count: int) -> list[_Edit]:
        return [edit for i in range(count) if isinstance(edit := self.command(i), _Edit)]

    def _catch_up(self) -> None:
        """Restoring can commit a half-typed box, whose push must not delete a step during its redo."""
        if self._due:
            project = self._due[-1]
            self._due.clear()
            self._restore(project)

    def _forget_the_oldest(self, last: Table, current: Table) -> None:
        edits = self._edits(self.index())
        held, seen = dict.fromkeys(_sizes(current), 0), {current}
        # These are about to be given up.
        held |= {id(old.held): 0 for old, new in _side_by_side(last, current) if new.comes_from(old)}
        for kept, table in enumerate([last, *(edit.before.table for edit in reversed(edits))], -1):
            if table not in seen:
                seen.add(table)
                held = _sizes(table) | held
                if sum(held.values()) > MOST_BYTES:
                    self._start_again(edits[len(edits) - max(kept, 0) :])
                    return

    def _start_again(self, edits: list[_Edit]) -> None:
        """Qt has no way to drop the bottom of a stack."""
        copies = [_Edit(edit.text(), edit.before, edit.after, self._due.append) for edit in edits]
        self.clear()
        for copy in copies:
            self.push(copy)


def _side_by_side(a: Table, b: Table) -> Iterator[tuple[Column, Column]]:
    return zip(a.columns, b.columns, strict=False)


def _sizes(table: Table) -> dict[int, int]:
    """By identity, since an edited table shares the columns that were not touched."""
    return {id(array): array.nbytes for column in table.columns if (array := column.held) is not None}
