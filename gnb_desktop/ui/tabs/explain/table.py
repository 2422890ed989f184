"""The table of factors, whose values can be edited."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractItemModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from gnb_desktop.study.topics.explain import Working
from gnb_desktop.study.topics.explain.factors import Factor
from gnb_desktop.ui.widgets.grid import Grid, GridModel, Index

VALUE = 1
_MOST_LISTED = 1000
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2, Qt.Key.Key_Space)
_BLANKING_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


def is_editable(factor: Factor) -> bool:
    return factor.kind in ("number", "category")


class _Model(GridModel):
    def flags(self, index: Index) -> Qt.ItemFlag:
        # Only `FactorTable.open_value` starts an edit, so every cell may allow one.
        return _FLAGS


class FactorTable(Grid):
    """`edited` gives a column's name and what was typed. Words are edited in the message instead."""

    edited = Signal(str, str)
    text_wanted = Signal()
    working: Working

    def __init__(self, id: str, title: str) -> None:
        super().__init__(id, title)
        self.cells = _Model(self)
        self.setModel(self.cells)
        self.setAccessibleDescription("Enter edits a value, and Delete blanks it. The data is not changed.")
        self.setEditTriggers(Grid.EditTrigger.NoEditTriggers)
        self.setItemDelegateForColumn(VALUE, _Editor(self))
        self.clicked.connect(self._clicked)

    def open_value(self, row: int) -> None:
        factor = self.working.factors[row]
        if is_editable(factor):
            self.edit(self.cells.index(row, VALUE))
        elif factor.column:
            self.text_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, factors = self.currentIndex().row(), self.working.factors
        if self.state() == Grid.State.EditingState or not 0 <= row < len(factors):
            super().keyPressEvent(event)
        elif event.key() in _BLANKING_KEYS and factors[row].column:
            self.edited.emit(factors[row].column, "") if is_editable(
                factors[row]
            ) else self.text_wanted.emit()
        elif event.key() in _OPENING_KEYS:
            self.open_value(row)
        elif event.text() and event.text().isprintable() and is_editable(factors[row]):
            self.open_value(row)
            if editor := self.indexWidget(self.cells.index(row, VALUE)):
                editor.event(event)
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: Index) -> None:
        if index.column() == VALUE and self.state() != Grid.State.EditingState:
            self.open_value(index.row())


class _Editor(QStyledItemDelegate):
    def __init__(self, table: FactorTable) -> None:
        super().__init__(table)
        self._table = table
        self._opened: tuple[int | None, str, str] = (None, "", "")

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        working = self._table.working
        factor = working.factors[index.row()]
        self._opened = (working.case.row, factor.column, factor.value)
        categorical = working.analysis.model.categories.get(factor.column)
        editor = QLineEdit(parent) if categorical is None else self._list(parent, categorical.levels)
        editor.setObjectName("explain.value")
        editor.setAccessibleName(f"Value of {factor.column}")
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(factor.value))
        _line(editor).setText(factor.value)
        _line(editor).selectAll()
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """The cell's text has a unit in it, so the editor is filled when it is made."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        (row, name, before), case, text = self._opened, self._table.working.case, _line(editor).text()
        # An editor that was left open must not write into the next row or table.
        if text != before and row == case.row and name in case.values:
            self._opened = (row, name, text)
            self._table.edited.emit(name, text)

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
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)


def _line(editor: QWidget) -> QLineEdit:
    line = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    assert isinstance(line, QLineEdit)
    return line
