"""A read-only table of text. Cells are asked for as they are painted, so its length costs nothing."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QRegion, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from gnb_desktop.study.formatting.bidi import isolate_names
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import elided
from gnb_desktop.ui.styling.veil import cover_over
from gnb_desktop.ui.widgets.labels import tooltip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
ROOT = QModelIndex()
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
# Plain integers: comparing with Qt's enums is slow, and a view asks about seven roles for each cell.
_TEXT, _TIP, _ALIGN = Role.DisplayRole.value, Role.ToolTipRole.value, Role.TextAlignmentRole.value
_INK, _FILL, _FONT = Role.ForegroundRole.value, Role.BackgroundRole.value, Role.FontRole.value
_SELECTED, _FOCUSED = QStyle.StateFlag.State_Selected.value, QStyle.StateFlag.State_HasFocus.value


@dataclass(frozen=True)
class Cell:
    text: str
    ink: str | None = None
    fill: QColor | None = None
    bold: bool = False


def class_header(name: str, style: theme.ClassStyle, before: str = "") -> Cell:
    return Cell(f"{before}{style.glyph} {name}", ink=style.colour)


class GridModel(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.headers: Sequence[str | Cell] = ()
        self.rows = 0
        self.text_columns = 1
        self.cell: Callable[[int, int], str | Cell] = lambda row, column: ""

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = _TEXT) -> Any:
        if role in (_TEXT, _TIP, _ALIGN, _INK, _FILL, _FONT):
            return self._answer(self.cell(index.row(), index.column()), index.column(), role)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if orientation == Qt.Orientation.Horizontal and section < len(self.headers):
            return self._answer(self.headers[section], section, role)
        return None

    def _answer(self, cell: str | Cell, column: int, role: int) -> Any:
        if role == _ALIGN:
            return LEFT if column < self.text_columns else RIGHT
        text = cell if isinstance(cell, str) else cell.text
        if role in (_TEXT, _TIP):
            return isolate_names(text) if role == _TEXT else tooltip(text)
        if isinstance(cell, str):
            return None
        if role == _INK and cell.ink:
            return QColor(cell.ink)
        if role == _FONT and cell.bold:
            return theme.font(bold=True)
        return cell.fill if role == _FILL else None


class CellDelegate(QStyledItemDelegate):
    """Paints a table's cells, asking for each once where Qt's own delegate asks seven times."""

    _on_whole_pixels = _enlarged = False

    def __init__(
        self, view: QTableView, content: Callable[[int, int], tuple[Cell, float]], padding: int = 3
    ) -> None:
        """`content` gives the cell and its alignment for a row and a column."""
        super().__init__(view)
        self._view, self._content, self._padding = view, content, padding
        self._fonts = theme.font(), theme.font(bold=True)
        self._in_sight: dict[tuple[int, int], tuple[Cell, float]] = {}

    def enlarge(self, factor: float) -> None:
        """Set the text so many times its usual size."""
        self._enlarged = factor != 1
        self._fonts = QFont(theme.font()), QFont(theme.font(bold=True))
        for font in self._fonts:
            font.setPixelSize(round(factor * font.pixelSize()))
        self._view.viewport().update()

    def update_changed(self) -> None:
        """Repaint the cells in sight that differ from the last call's. Call this whenever any may differ."""
        view, before = self._view, self._in_sight
        places = product(
            _sections(view.verticalHeader(), view.viewport().height()).items(),
            _sections(view.horizontalHeader(), view.viewport().width()).items(),
        )
        self._in_sight, changed = {}, QRegion()
        for (row, (y, height)), (column, (x, width)) in places if view.isVisible() else ():
            content = self._in_sight[row, column] = self._content(row, column)
            if content != before.get((row, column)):
                changed += QRect(x, y, width, height)
        view.viewport().update(changed)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place, box, state = (index.row(), index.column()), option.rect, option.state.value
        (cell, align), colours = self._in_sight.get(place) or self._content(*place), theme.now()
        if fill := QColor(colours.selection) if state & _SELECTED else cell.fill:
            painter.fillRect(box, fill)
        room = QRectF(box.adjusted(self._padding, 0, -self._padding, 0))
        painter.setPen(QColor(cell.ink or colours.ink))
        line = elided(cell.text, self._fonts[bool(cell.bold)], room.width())
        if self._on_whole_pixels:
            room.setTop(box.y() + box.height() // 2 - math.ceil(line.height) // 2)
            room.setHeight(line.height)
        line.draw(painter, room, align)
        if state & _FOCUSED:
            painter.setPen(theme.pen(colours.accent, 2))
            painter.drawRect(box.adjusted(1, 1, -1, -1))


def _sections(header: QHeaderView, length: int) -> dict[int, tuple[int, int]]:
    """Return the position and size of each row or column in the first `length` pixels of a view."""
    sections, position = {}, 0
    while position < length and (i := header.logicalIndexAt(position)) >= 0:
        start, size = sections[i] = header.sectionViewportPosition(i), header.sectionSize(i)
        position = max(start + size, position + 1)
    return sections


class GridDelegate(CellDelegate):
    """Leaves selected and focused cells to Qt's style, and puts text on the same pixels as that does."""

    _on_whole_pixels = True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        # Qt would set an enlarged cell in the usual size.
        by_style = option.state.value & (_SELECTED | _FOCUSED) and not self._enlarged
        painting = QStyledItemDelegate if by_style else CellDelegate
        painting.paint(self, painter, option, index)


class Grid(QTableView):
    """Any visible table with an id and a title can be exported."""

    _tallest = 0

    def __init__(self, id: str, title: str) -> None:
        super().__init__()
        self.setObjectName(id)
        self.setAccessibleName(title)
        self.cells = GridModel(self)
        self._unveiled = self.cells.cell
        self.setModel(self.cells)
        self.delegate: CellDelegate = GridDelegate(self, self.cell_at)
        self.setItemDelegate(self.delegate)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.px(26))
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setMinimumSectionSize(theme.px(88))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def show_cells(
        self,
        headers: Sequence[str | Cell],
        rows: int,
        cell: Callable[[int, int], str | Cell],
        text_columns: int = 1,
    ) -> None:
        """The first `text_columns` are set left, and the rest right, as numbers."""
        model = self.cells
        reshaped = (rows, len(headers)) != (model.rows, len(model.headers))
        if reshaped:
            model.beginResetModel()
        elif (headers, text_columns) != (model.headers, model.text_columns):
            self.horizontalHeader().viewport().update()
        self._unveiled = cell
        model.headers, model.rows, model.text_columns = headers, rows, text_columns
        model.cell = self._veiled()
        if reshaped:
            model.endResetModel()
        self._fit_rows()
        self.delegate.update_changed()

    def grow_rows(self, tallest: int) -> None:
        """Let the rows of a short table grow into the spare room, up to this height."""
        self._tallest = tallest
        self._fit_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_rows()

    def _fit_rows(self) -> None:
        if self._tallest:
            # Not the viewport's height, which changes as a scroll bar comes and goes.
            room = self.height() - self.horizontalHeader().height() - theme.px(20)
            height = min(max(room // max(self.cells.rows, 1), theme.px(26)), theme.px(self._tallest))
            self.verticalHeader().setDefaultSectionSize(height)

    def fix_widths(self, widths: dict[int, int]) -> None:
        """Fix the widths of some columns, and leave the rest of the room to the others."""
        header = self.horizontalHeader()
        header.setMinimumSectionSize(theme.px(min(widths.values())))
        for j, width in widths.items():
            header.setSectionResizeMode(j, header.ResizeMode.Fixed)
            header.resizeSection(j, theme.px(width))

    def start_widths(self, widths: dict[int, int]) -> None:
        """Give some columns a width that can be dragged, the first time that they are shown."""
        header = self.horizontalHeader()
        for j, width in widths.items():
            if header.sectionResizeMode(j) != header.ResizeMode.Interactive:
                header.setSectionResizeMode(j, header.ResizeMode.Interactive)
                header.resizeSection(j, theme.px(width))

    def veil(self) -> None:
        self.cells.cell = self._veiled()
        self.delegate.update_changed()

    def _veiled(self) -> Callable[[int, int], str | Cell]:
        if (found := cover_over(self)) is None:
            return self._unveiled
        cell, (cover, named) = self._unveiled, found

        def hidden(row: int, column: int) -> str | Cell:
            if isinstance(shown := cell(row, column), str):
                return cover.hide(shown, named)
            # A tint would tell which of the hidden numbers is the largest.
            text = cover.hide(shown.text, named)
            return shown if text == shown.text else replace(shown, text=text, fill=None)

        return hidden

    def cell_at(self, row: int, column: int) -> tuple[Cell, float]:
        cell = self.cells.cell(row, column)
        return Cell(cell) if isinstance(cell, str) else cell, float(column >= self.cells.text_columns)

    def show_rows(
        self, headers: Sequence[str | Cell], rows: Sequence[Sequence[str | Cell]], text_columns: int = 1
    ) -> None:
        self.show_cells(headers, len(rows), lambda row, column: rows[row][column], text_columns)
