"""The sheet's contents as Qt asks for them, and the painting and editing of one cell."""

from dataclasses import replace
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractItemModel, QAbstractTableModel, QEvent, QObject, Qt, Signal
from PySide6.QtWidgets import (
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gnb_desktop.data.numbering import Numbering
from gnb_desktop.data.table import Table
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.veil import cover_over
from gnb_desktop.ui.tabs.data.contents import Contents
from gnb_desktop.ui.tabs.data.headers import PADDING, alignment
from gnb_desktop.ui.widgets.inputs.keys import is_enter, leave_undo_to_window
from gnb_desktop.ui.widgets.labels import tooltip
from gnb_desktop.ui.widgets.tables.grid import ROOT, Cell, CellDelegate, Index, Role

_TEXT, _EDIT, _TIP = Role.DisplayRole.value, Role.EditRole.value, Role.ToolTipRole.value
_FIXED = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _FIXED | Qt.ItemFlag.ItemIsEditable


class Address(NamedTuple):
    """A cell as the sheet showed it. On a large table, the sheet can be an edit or two behind."""

    row: int
    name: str
    numbering: Numbering
    names: tuple[str, ...]

    def find(self, table: Table) -> tuple[int, str] | None:
        """Return the cell's row and column in another version of the table, or None if it is gone."""
        row, name = self.numbering.follow(self.row, table.numbering), self.name
        if name not in table and len(self.names) == len(table.names):
            renamed = table.names[self.names.index(name)]
            name = name if renamed in self.names else renamed
        return None if row is None or row > len(table) or name not in table else (row, name)


class CellEditor(QLineEdit):
    def __init__(self, parent: QWidget, address: Address) -> None:
        super().__init__(parent)
        self.address = address
        self.setMaxLength(2**30)
        self.setAccessibleName(address.name)


class SheetModel(QAbstractTableModel):
    contents: Contents
    # Set while a lesson's step reads from the table.
    is_locked = False

    def __init__(self, sheet: QTableView) -> None:
        super().__init__(sheet)
        self._sheet, self._lines, self._places = sheet, 0, 0

    def cell(self, line: int, place: int) -> Cell:
        """Return a cell, with a ? for a probability that an open question asks for."""
        contents = self.contents
        cell = contents.cell(line, place)
        if contents.slots[place] != "probability" or not (cell.text and (found := cover_over(self._sheet))):
            return cell
        cover, _ = found
        # In order of probability, a row's neighbours would give it away.
        is_asked = cover.rows and (contents.sorts_by(place) or contents.row(line) in cover.rows)
        return replace(cell, text="?" if is_asked else cover.hide(cell.text))

    def show_contents(self, contents: Contents) -> None:
        """Show new contents. One more line is inserted, since a reset would close the open cell."""
        old, shape = (self._lines, self._places), (contents.lines, len(contents.slots))
        grown = shape == (old[0] + 1, old[1])
        if grown:
            self.beginInsertRows(ROOT, old[0], old[0])
        elif shape != old:
            self.beginResetModel()
        self.contents, (self._lines, self._places) = contents, shape
        if grown:
            self.endInsertRows()
        elif shape != old:
            self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._lines

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self._places

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FIXED if self.is_locked or self.contents.column(index.column()) is None else _EDITABLE

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _EDIT, _TIP):
            return None
        column, row = self.contents.column(index.column()), self.contents.row(index.row())
        if row == len(self.contents.table):
            return "Type here to add a row" if role == _TIP else ""
        if role == _TEXT:
            return self.cell(index.row(), index.column()).text
        if column is None:
            return "Double-click to see why"
        return column.cell(row) if role == _EDIT else tooltip(column.cell(row)[:600] or "missing")

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return self.contents.label(section) if role == _TEXT and section < self._lines else None
        if section >= self._places or role not in (_TEXT, _TIP):
            return None
        return self.contents.titles[section] if role == _TEXT else tooltip(self.contents.about(section))


class SheetDelegate(CellDelegate):
    typed = Signal(object, str)

    def __init__(self, sheet: QTableView, model: SheetModel) -> None:
        super().__init__(sheet, self._cell, theme.px(PADDING))
        self._model, self.lit = model, ""

    def _cell(self, line: int, place: int) -> tuple[Cell, float]:
        contents = self._model.contents
        cell = self._model.cell(line, place)
        if self.lit and (column := contents.column(place)) is not None and column.name == self.lit:
            cell = replace(cell, fill=theme.tint(theme.now().handle, 0.3))
        return cell, alignment(contents, place)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        contents = self._model.contents
        row, name, table = contents.row(index.row()), contents.titles[index.column()], contents.table
        return CellEditor(parent, Address(row, name, table.numbering, table.names))

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if isinstance(editor, CellEditor) and is_enter(event):
            # Qt would put this off, and a job's redraw could close the editor in the meantime.
            self.commitData.emit(editor)
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.SubmitModelCache)
        elif isinstance(editor, CellEditor) and not editor.isModified() and leave_undo_to_window(event):
            # Tab opens the next cell. Until that is typed in, it has nothing of its own to undo.
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)
        else:
            return super().eventFilter(editor, event)
        return True

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        if isinstance(editor, CellEditor) and editor.isModified():
            editor.setModified(False)
            self.typed.emit(editor.address, editor.text())
