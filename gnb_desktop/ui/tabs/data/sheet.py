"""The table of rows, which is moved about in and typed into as a spreadsheet is."""

from collections.abc import Collection
from functools import partial

import numpy as np
from PySide6.QtCore import QItemSelectionModel, QModelIndex, Qt, QTimer, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemDelegate,
    QAbstractItemView,
    QLineEdit,
    QTableView,
    QWidget,
)

from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.tabs.data.contents import Contents
from gnb_desktop.ui.tabs.data.headers import PADDING, Headings, RowNumbers
from gnb_desktop.ui.tabs.data.sheet_model import CellEditor, SheetDelegate, SheetModel
from gnb_desktop.ui.widgets.inputs.keys import is_enter
from gnb_desktop.ui.widgets.tables.grid import Index

Hint = QAbstractItemDelegate.EndEditHint
_MEASURED_COLUMNS, _MEASURED_LINES = 60, 12
_FEW_ROWS = 30
_LEAST_WIDTHS = {"part": 62, "predicted": 110}


class Sheet(QTableView):
    moved = Signal()
    explain_wanted = Signal(int)

    def __init__(self, id: str, title: str) -> None:
        super().__init__()
        self.setObjectName(id)
        self.setAccessibleName(title)
        self.cells, self.headings, self.numbers = SheetModel(self), Headings(self), RowNumbers(self)
        self.setHorizontalHeader(self.headings)
        self.setVerticalHeader(self.numbers)
        self.setModel(self.cells)
        self.delegate = SheetDelegate(self, self.cells)
        self.setItemDelegate(self.delegate)
        for corner in self.findChildren(QAbstractButton):
            corner.setAccessibleName("Select all cells")
        # It cannot show that it has the keyboard, and Ctrl+A does the same.
        self.setCornerButtonEnabled(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.pressed.connect(self.moved)
        self.doubleClicked.connect(self._explain)
        self.numbers.sectionDoubleClicked.connect(self._explain_line)
        self._titles: list[str] = []
        self._with_results, self._narrowed, self._row_height = True, False, 26
        self._showing = self._measured = False
        # Where a run of Tabs began, to which Enter returns.
        self._run_start: int | None = None

    @property
    def contents(self) -> Contents:
        return self.cells.contents

    @property
    def place(self) -> int:
        return self.currentIndex().column()

    @property
    def row(self) -> int | None:
        """The table's row under the cursor."""
        line = self.currentIndex().row()
        return self.contents.row(line) if 0 <= line < len(self.contents.listing.rows) else None

    def show_contents(self, contents: Contents) -> None:
        """Show new contents. A cell that is being typed in stays open, wherever its row has moved to."""
        editor = self._typing()
        if editor is None or _same_cells(contents, self.contents):
            self._show(contents)
            return
        editor.setModified(False)
        self.closeEditor(editor, Hint.NoHint)
        self._show(contents)
        self._resume(editor)

    def light_column(self, name: str) -> None:
        self.delegate.lit = name
        self._hide_columns()
        if name and name in self.contents.table:
            self.clearSelection()
            self.scrollTo(self.cells.index(0, self.contents.place_of(name)))
        self.delegate.update_changed()

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Leave out the model's columns, unless a step shows everything or names them."""
        self._with_results = (not ids or "data.results" in ids) and "data.results" not in without
        self.numbers.marks_mistakes = self._with_results
        self._narrowed = bool(ids)
        self.cells.is_locked = self._narrowed
        self._hide_columns()

    def _hide_columns(self) -> None:
        """Hide the model's columns and, in a wide table, all but the lit one and the class."""
        contents, lit = self.contents, self.delegate.lit
        if not self._with_results or self.headings.hiddenSectionCount():
            for place in range(len(contents.slots)):
                column = contents.column(place)
                needed = column and (
                    contents.narrow or not lit or column.name in (lit, contents.settings.target)
                )
                self.setColumnHidden(place, not (self._with_results or needed))
        self._size_rows()

    def _size_rows(self) -> None:
        """Let a few rows that a step is about fill their room."""
        contents, room = self.contents, round(self.height() / theme.now().scale) - 80
        few = (contents.narrow or bool(self.delegate.lit)) and contents.lines <= _FEW_ROWS
        large = self._narrowed and few
        height = max(33, min(room // max(contents.lines, 1), 120)) if large else 26
        if height != self._row_height:
            self._row_height, modes = height, self.headings.ResizeMode
            self.headings.setSectionResizeMode(modes.Stretch if large else modes.Interactive)
            self.numbers.setDefaultSectionSize(px(height))
            self.delegate.enlarge(min(height / 24.5, 1.75) if large else 1)
            for place, width in enumerate(() if large else self._measure()):
                self.setColumnWidth(place, width)

    def _typing(self) -> CellEditor | None:
        return next((box for box in self.viewport().findChildren(CellEditor) if box.isModified()), None)

    def _resume(self, old: CellEditor) -> None:
        contents, found = self.contents, old.address.find(self.contents.table)
        line = contents.line_of(found[0]) if found else None
        if found is None or line is None:
            # Not from within a redraw, which the edit would start again.
            QTimer.singleShot(0, self, partial(self.delegate.typed.emit, old.address, old.text()))
            return
        self._showing = True
        self._move(line, contents.place_of(found[1]))
        self._showing = False
        self.edit(self.currentIndex())
        new = self.viewport().findChildren(CellEditor)[-1]
        new.setText(old.text())
        new.setCursorPosition(old.cursorPosition())
        new.setModified(True)

    def _show(self, contents: Contents) -> None:
        place, across, down = self.place, self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        widths = [self.columnWidth(c) for c in range(min(len(self._titles), _MEASURED_COLUMNS))]
        same_columns = contents.titles == self._titles and self._measured
        self._titles, self._measured = contents.titles, same_columns or bool(contents.lines)
        line, self._showing = self.currentIndex().row(), True
        self.headings.show_contents(contents)
        self.numbers.show_contents(contents)
        self.cells.show_contents(contents)
        for c, width in enumerate(widths if same_columns else self._measure()):
            self.setColumnWidth(c, width)
        self._hide_columns()
        self._fit_text()
        if not self.currentIndex().isValid():
            self._move(min(max(line, 0), contents.lines - 1), min(place, len(contents.slots) - 1))
            self.updateGeometries()
            self.horizontalScrollBar().setValue(across)
            self.verticalScrollBar().setValue(down)
        self._showing = False
        self.delegate.update_changed()
        self.numbers.viewport().update()

    def show_row(self, row: int, reveal: bool) -> None:
        """Put the cursor on the picked row, if that is listed."""
        if self.row != row and not self._typing() and (found := self.contents.line_of(row)) is not None:
            self._showing = True
            self.setAutoScroll(False)
            self._move(found, self.place)
            self.setAutoScroll(True)
            self._showing = False
            if reveal:
                self.scrollTo(self.currentIndex(), QAbstractItemView.ScrollHint.PositionAtCenter)

    def go_to(self, place: int) -> None:
        self._move(max(self.currentIndex().row(), 0), place)
        self.setFocus()

    def finish_typing(self) -> None:
        """Enter the cell or name that is being typed, by taking the keyboard from it."""
        if isinstance(box := self.focusWidget(), QLineEdit) and box.hasFocus():
            self.setFocus()

    def selected(self) -> tuple[Ints, list[str]]:
        """Return the table's rows and columns that the selection touches, in the order shown."""
        lines = np.zeros(len(self.contents.listing.rows), bool)
        places: set[int] = set()
        for part in self.selectionModel().selection().toList():
            lines[part.top() : part.bottom() + 1] = True
            places.update(range(part.left(), part.right() + 1))
        columns = map(self.contents.column, sorted(places))
        return self.contents.listing.rows[lines], [column.name for column in columns if column is not None]

    def corner(self) -> tuple[int, int]:
        """Return the selection's first line and place."""
        parts = self.selectionModel().selection().toList()
        line = min((part.top() for part in parts), default=max(self.currentIndex().row(), 0))
        return line, min((part.left() for part in parts), default=self.place)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.numbers.current = current.row()
        self.numbers.viewport().update()
        if current.isValid() and not self._showing:
            self.moved.emit()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, Hint.NoHint)
        if hint in (Hint.EditNextItem, Hint.EditPreviousItem):
            self._run_start = self.place if self._run_start is None else self._run_start
            self._step(1 if hint == Hint.EditNextItem else -1)
            self.edit(self.currentIndex())
        elif hint == Hint.SubmitModelCache:
            start, self._run_start = self._run_start, None
            below = min(self.currentIndex().row() + 1, self.contents.lines - 1)
            self._move(below, self.place if start is None else start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() == QAbstractItemView.State.EditingState
        if not is_enter(event):
            self._run_start = self._run_start if editing else None
            super().keyPressEvent(event)
        elif editing:
            return
        elif self.contents.column(self.place) is None:
            self._explain(self.currentIndex())
        elif not self.cells.is_locked:
            self.edit(self.currentIndex())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._narrowed:
            self._size_rows()
        self._fit_text()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._run_start = None
        super().mousePressEvent(event)

    def _step(self, by: int) -> None:
        editable, line = self.contents.editable, self.currentIndex().row()
        lines, at = divmod(editable.index(self.place) + by, len(editable))
        if lines:
            self._run_start = editable[0]
        self._move(min(max(line + lines, 0), self.contents.lines - 1), editable[at])

    def _move(self, line: int, place: int) -> None:
        index = self.cells.index(line, max(place, 0))
        self.selectionModel().setCurrentIndex(index, QItemSelectionModel.SelectionFlag.ClearAndSelect)

    def _explain(self, index: QModelIndex) -> None:
        if index.isValid() and self.contents.column(index.column()) is None:
            self._explain_line(index.row())

    def _explain_line(self, line: int) -> None:
        if self.contents.analysis is not None and 0 <= line < len(self.contents.listing.rows):
            self.explain_wanted.emit(self.contents.row(line))

    def _fit_text(self) -> None:
        """Give the text columns of a narrow table whatever width the others leave."""
        contents = self.contents
        texts = [c for c in contents.editable if contents.role(c) == "text"] if contents.narrow else []
        spare = self.viewport().width() - self.headings.length()
        for c in texts:
            self.setColumnWidth(c, max(self.columnWidth(c) + spare // len(texts), px(200)))

    def _measure(self) -> list[int]:
        contents, widths = self.contents, []
        plain, bold = QFontMetrics(theme.font()), QFontMetrics(theme.font(bold=True))
        lines = range(0, contents.lines, max(1, contents.lines // _MEASURED_LINES))
        for place, title in enumerate(contents.titles[:_MEASURED_COLUMNS]):
            texts = [contents.subtitle(place), *(contents.cell(line, place).text[:80] for line in lines)]
            heading = min(bold.horizontalAdvance(f"↑ {title}"), px(170))
            needed = max(heading, *map(plain.horizontalAdvance, texts)) + px(2 * PADDING + 4)
            role = contents.role(place)
            least = _LEAST_WIDTHS.get(role, 96 if contents.narrow else 0)
            widths.append(min(max(needed, px(least)), px(400 if role == "text" else 200)))
        return widths


def _same_cells(a: Contents, b: Contents) -> bool:
    return (a.table.numbering, a.lines, a.titles) == (b.table.numbering, b.lines, b.titles)
