"""The table of factors, whose values can be edited."""

from collections.abc import Sequence
from typing import TypeAlias

from PySide6.QtCore import QAbstractItemModel, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gnb_desktop.study.topics.explain.working import Working
from gnb_desktop.ui.widgets.inputs.keys import is_enter
from gnb_desktop.ui.widgets.tables.grid import Grid, GridDelegate, GridModel, Index

VALUE = 1
_MOST_LISTED = 1000
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2, Qt.Key.Key_Space)
_BLANKING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_Hint: TypeAlias = QStyledItemDelegate.EndEditHint
_WAYS = {_Hint.EditNextItem: 1, _Hint.EditPreviousItem: -1}
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class _Model(GridModel):
    def flags(self, index: Index) -> Qt.ItemFlag:
        # Only `FactorTable.open_value` starts an edit, so every cell may allow one.
        return _FLAGS


class FactorTable(Grid):
    """`edited` gives a column's name and what was typed. Words are edited in the message instead."""

    edited = Signal(str, str)
    text_wanted = Signal()
    chosen = Signal(int)
    working: Working

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.cells = _Model(self)
        self.setModel(self.cells)
        self.setAccessibleDescription("Enter edits a value, and Delete blanks it. The data is not changed.")
        self.setEditTriggers(Grid.EditTrigger.NoEditTriggers)
        self.setItemDelegateForColumn(VALUE, _Editor(self))
        self._pressed = False
        self._case: object = None

    def show_working(self, working: Working) -> None:
        """Take a new calculation, and close any editor before the table takes another case or shape."""
        case = (working.analysis.table, working.case.row, working.contributions.shape, working.costs is None)
        if case != self._case and (editor := self.indexWidget(self.currentIndex())):
            self.closeEditor(editor, _Hint.NoHint)
        self.working, self._case = working, case

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        if current.isValid() and not self._pressed:
            self.chosen.emit(current.row())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # Showing a factor's source can move the rows, so that waits until the click is over.
        self._pressed = True
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        pressed, self._pressed, index = self._pressed, False, self.currentIndex()
        if pressed and index.isValid():
            self.chosen.emit(index.row())
            if index.column() == VALUE and self.state() != Grid.State.EditingState:
                self.open_value(index.row())

    def open_value(self, row: int) -> None:
        factor = self.working.factors[row]
        if factor.is_cell:
            self.setCurrentIndex(self.cells.index(row, VALUE))
            if self.indexWidget(self.currentIndex()) is None:
                self.edit(self.currentIndex())
        elif factor.column:
            self.text_wanted.emit()

    def closeEditor(self, editor: QWidget, hint: _Hint) -> None:
        """After Tab, open the next value. Qt would open the next cell, whatever it holds."""
        row, way = self.currentIndex().row(), _WAYS.get(hint, 0)
        super().closeEditor(editor, _Hint.NoHint if way else hint)
        factors = self.working.factors
        rows = range(row + way, len(factors) if way > 0 else -1, way) if way else ()
        values = (it for it in rows if it < len(factors) and factors[it].is_cell and not self.isRowHidden(it))
        if (following := next(values, None)) is not None:
            self.open_value(following)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, factors = self.currentIndex().row(), self.working.factors
        if self.state() == Grid.State.EditingState or not 0 <= row < len(factors):
            super().keyPressEvent(event)
        elif event.key() in _BLANKING_KEYS and factors[row].is_cell:
            self.edited.emit(factors[row].column, "")
        elif event.key() in _OPENING_KEYS:
            self.open_value(row)
        elif event.text() and event.text().isprintable() and factors[row].is_cell:
            self.open_value(row)
            if editor := self.indexWidget(self.cells.index(row, VALUE)):
                editor.event(event)
        else:
            super().keyPressEvent(event)


class _Editor(GridDelegate):
    def __init__(self, table: FactorTable) -> None:
        super().__init__(table, table.cell_at)
        self._table = table
        self._column = ""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        working = self._table.working
        factor = working.factors[index.row()]
        value = working.case.values[factor.column].text
        self._column = factor.column
        choices = working.case.families[factor.column].choices
        editor = QLineEdit(parent) if choices is None else self._list(parent, choices)
        editor.setObjectName("explain.value")
        editor.setAccessibleName(f"Value of {factor.column}")
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(value))
        _line(editor).setText(value)
        _line(editor).selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The cell's text has a unit in it, so the editor is filled when it is made."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        self._table.edited.emit(self._column, _line(editor).text())

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Left to Qt, Enter would finish a list twice: as a key, and as a choice."""
        if is_enter(event) and isinstance(editor, QWidget):
            self._finish(editor)
            return True
        return super().eventFilter(editor, event)

    def _list(self, parent: QWidget, levels: Sequence[str]) -> QComboBox:
        box = QComboBox(parent)
        box.setEditable(True)
        box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        # Completing as one types would turn the level 1 into 10.
        box.setCompleter(None)  # type: ignore[arg-type]
        box.addItems([*levels[:_MOST_LISTED], ""])
        box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 24, self._table.width()))
        box.activated.connect(lambda: self._finish(box))
        return box

    def _finish(self, editor: QWidget) -> None:
        # A list also reports a choice as it loses the focus, when it is already closed.
        if editor is self._table.indexWidget(self._table.currentIndex()):
            self.commitData.emit(editor)
            self.closeEditor.emit(editor)


def _line(editor: QWidget) -> QLineEdit:
    line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    assert isinstance(line, QLineEdit)
    return line
