"""The table and the waterfall, row by row. The totals and the factors' names stay in sight as it scrolls."""

from collections.abc import Collection
from functools import cache, partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QHeaderView, QScrollBar, QSizePolicy, QWidget

from gnb_desktop.study.families.factor import Factor
from gnb_desktop.study.state.view import TOTAL
from gnb_desktop.study.topics.explain.calculation_table import TEXT_COLUMNS, TOTAL_ROWS, CalculationTable
from gnb_desktop.study.topics.explain.waterfall import Waterfall
from gnb_desktop.ui.plots.waterfall import AXIS_HEIGHT, Rows, WaterfallPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import lay_out
from gnb_desktop.ui.styling.theme import class_styles, px
from gnb_desktop.ui.tabs.explain.table import VALUE, FactorTable
from gnb_desktop.ui.widgets.labels import Line
from gnb_desktop.ui.widgets.tables.grid import Cell, CellDelegate, Grid, Index, class_header

_PICK_FACTOR = "Click a factor to see where it comes from, or a value to ask “what if”."
_PICK_TOTAL = "Click a total for the whole formula, or a value to ask “what if”."
_SCROLL = "↕ Scroll the table: {count:,} factors in all make the total."
_HEADER = 28
_FEW_FACTORS = 5
_MEASURED_ROWS = 32
_OFF = Qt.ScrollBarPolicy.ScrollBarAlwaysOff


class Worksheet(QWidget):
    """`picked` gives a factor's id. The table's model has the totals too, so that it exports whole."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.table = FactorTable("explain.table", "The calculation")
        self.totals = Grid("explain.totals", "Product, evidence and posterior")
        self.plot = WaterfallPlot("explain.waterfall", "From prior to posterior", self._rows)
        self._more = QScrollBar(Qt.Orientation.Horizontal)
        self._more.setObjectName("explain.classes")
        self._more.setAccessibleName("More classes")
        self._hint = Line(role="small")
        for part in (self.table, self.totals, self.plot, self._more, self._hint):
            part.setParent(self)
        for grid in (self.table, self.totals):
            grid.setHorizontalScrollBarPolicy(_OFF)
            grid.setVerticalScrollMode(Grid.ScrollMode.ScrollPerPixel)
            grid.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            grid.horizontalHeader().setMinimumSectionSize(px(40))
            grid.verticalHeader().setMinimumSectionSize(px(16))
        self.table.horizontalHeader().setFixedHeight(px(_HEADER))
        self.table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.totals.horizontalHeader().hide()
        self.totals.setVerticalScrollBarPolicy(_OFF)
        self._factors: tuple[Factor, ...] = ()
        self._hidden, self._total_rows = range(0), TOTAL_ROWS
        self._wanted: tuple[int, ...] = (0, 0, 0)
        self._layout_key: object = None
        self._sizes: tuple[int, float] = (0, 1)
        self._showing = self._in_lesson = False
        self.table.chosen.connect(self._pick)
        self.totals.selectionModel().currentChanged.connect(self._moved_in_totals)
        self.plot.picked.connect(self._pick)
        self.table.verticalScrollBar().valueChanged.connect(lambda: self.plot.update())
        self._more.valueChanged.connect(self._arrange)

    def show_sheet(self, sheet: CalculationTable, selected: Factor | None) -> None:
        working, old = sheet.working, self._factors
        styles, n = class_styles(working.class_titles), len(working.factors)
        self._factors, self._showing = working.factors, True
        self.table.show_working(working)
        headers: list[str | Cell] = [
            *sheet.headers[:TEXT_COLUMNS],
            *(class_header(working.class_titles[k], styles[k]) for k in sheet.order),
        ]
        cell = cache(partial(_cell, sheet))
        reshaped = (len(old), len(self.table.cells.headers), self._total_rows) != (
            n,
            len(headers),
            sheet.total_rows,
        )
        self._total_rows = sheet.total_rows
        if reshaped:
            self._hide_rows(range(0))
        self.table.show_cells(headers, len(sheet), cell, TEXT_COLUMNS)
        self.totals.show_cells(
            headers, self._total_rows, lambda row, column: cell(n + row, column), TEXT_COLUMNS
        )
        self.plot.show_waterfall(Waterfall(working))
        if self._measure(sheet) or reshaped:
            self.updateGeometry()
            self._arrange()
            self._hide_rows(range(n, n + self._total_rows))
        self._select(None if selected is None else working.factors.index(selected))
        self._showing = False

    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Show the parts that a lesson names. The waterfall needs the table's rows beside it."""
        for part in (self.totals, self.plot):
            part.setVisible((not ids or part.objectName() in ids) and part.objectName() not in without)
        self.table.setVisible(self.table.objectName() not in without)
        self._hint.setVisible(not ids)
        self._in_lesson = bool(ids)
        self._arrange()
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        return QSize(px(500), self._height_for(len(self._factors), self._row_limits[1]))

    def minimumSizeHint(self) -> QSize:
        return QSize(px(500), self._height_for(min(len(self._factors), 2), self._row_limits[0]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.updateGeometry()
        self._arrange()
        if self.plot.selected is not None:
            self.table.scrollTo(self.table.cells.index(self.plot.selected, 0))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Over the waterfall too, the wheel scrolls the factors."""
        if self.plot.geometry().contains(event.position().toPoint()):
            self.table.verticalScrollBar().event(event)
        else:
            event.ignore()

    @property
    def _scale(self) -> float:
        """How much larger a lesson's table is set, as far as its rows and its share of the width allow."""
        if not self._in_lesson and not self.plot.isHidden():
            return 1
        room, most = (self.width(), 1.75) if self.plot.isHidden() else (self.width() / 2, 1.3)
        name, value, each = self._wanted
        needed = name + value + each * (len(self.table.cells.headers) - TEXT_COLUMNS)
        return max(1, min(room / max(needed, px(600)), self._row_height / px(28), most))

    @property
    def _row_limits(self) -> tuple[int, int]:
        """The least and the greatest height of a row, which grows in a tall window or a lesson's step."""
        least = px(28 if len(self._factors) <= _FEW_FACTORS else 24)
        return least, px(120) if self._in_lesson else max(least, self.window().height() // 32)

    @property
    def _row_height(self) -> int:
        least, most = self._row_limits
        room = self.height() - px(_HEADER) - px(AXIS_HEIGHT)
        return max(least, min(room // max(len(self._factors) + self._rows_below, 1), most))

    @property
    def _rows_below(self) -> int:
        """The rows of totals that take up room, in the table or in the waterfall."""
        return 0 if self.totals.isHidden() and self.plot.isHidden() else self._total_rows

    @property
    def _scrolls(self) -> bool:
        return self.height() < self._height_for(len(self._factors), self._row_height)

    def _write_hint(self) -> None:
        usual = _PICK_FACTOR if self.plot.selected is None else _PICK_TOTAL
        self._hint.setText(_SCROLL.format(count=len(self._factors)) if self._scrolls else usual)

    def _height_for(self, factors: int, row: int) -> int:
        return px(_HEADER) + (factors + self._rows_below) * row + px(AXIS_HEIGHT)

    def _rows(self) -> Rows:
        return Rows(
            px(_HEADER), self.totals.y(), self._row_height, self.table.verticalOffset(), self._total_rows
        )

    def _hide_rows(self, rows: range) -> None:
        for row in self._hidden:
            self.table.showRow(row)
        for row in rows:
            self.table.hideRow(row)
        self._hidden = rows

    def _measure(self, sheet: CalculationTable) -> bool:
        """Measure the columns, and return whether any changed. Within a case they only grow."""
        plain, bold = theme.font(), theme.font(bold=True)
        n, working = len(self._factors), sheet.working
        rows = [*range(min(n, _MEASURED_ROWS)), *range(n, n + self._total_rows)]

        def width(columns: range, least: int, most: int) -> int:
            # Not the table's own cells, which a lesson may be covering for the moment.
            cells = (_cell(sheet, row, column) for row in rows for column in columns)
            widths = (round(lay_out(c.text, bold if c.bold else plain).width) for c in cells)
            return min(max(max(widths) + px(14), px(least)), px(most))

        names = max(round(lay_out(name, plain).width) for name in working.class_titles) + px(32)
        numbers = width(range(TEXT_COLUMNS, TEXT_COLUMNS + min(3, len(sheet.order))), 76, 190)
        wanted: tuple[int, ...] = (
            width(range(1), 90, 200),
            width(range(1, 2), 100, 150),
            max(numbers, min(names, px(120))),
        )
        key = (working.analysis.table, working.case.row, working.in_logs, working.fractions)
        if key == self._layout_key:
            wanted = tuple(map(max, wanted, self._wanted))
        changed, self._wanted, self._layout_key = wanted != self._wanted, wanted, key
        return changed

    def _arrange(self) -> None:
        classes, row = len(self.table.cells.headers) - TEXT_COLUMNS, self._row_height
        if classes < 1:
            return
        bottom = self.height() - px(AXIS_HEIGHT) - self._rows_below * row
        bar = self.table.verticalScrollBar().sizeHint().width() if self._scrolls else 0
        # Without the waterfall, the table takes the share that it would leave.
        room = round((self.width() - bar) / (0.73 if self.plot.isHidden() else 1))
        name, value, each, shown = _column_widths(room, self._wanted, classes)
        if self.plot.isHidden():
            fill = (self.width() - bar) / (name + value + shown * each)
            name, value, each = (int(size * fill) for size in (name, value, each))
        self._more.setRange(0, classes - shown)
        self._more.setPageStep(shown)
        self._more.setVisible(shown < classes)
        first, width = self._more.value(), name + value + shown * each
        widths = [name, value, *(each if first <= k < first + shown else 0 for k in range(classes))]
        self._size_rows(row)
        for grid in (self.table, self.totals):
            for column, size in enumerate(widths):
                grid.setColumnHidden(column, not size)
                if size:
                    grid.setColumnWidth(column, size)
        self.table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn if bar else _OFF)
        self.table.setGeometry(0, 0, width + bar, bottom)
        self.totals.setGeometry(0, bottom, width, self._total_rows * row)
        self.plot.setGeometry(width + bar, 0, self.width() - width - bar, self.height())
        below = bottom + self._rows_below * row
        self._more.setGeometry(name + value, below + px(2), shown * each, px(14))
        self._hint.setGeometry(0, below + px(17), width, px(18))
        self._write_hint()
        self.plot.update()

    def _size_rows(self, row: int) -> None:
        if (sizes := (row, self._scale)) == self._sizes:
            return
        self._sizes, hidden = sizes, self._hidden
        # A hidden row would miss the change of height, and come back out of line with its bar.
        self._hide_rows(range(0))
        for grid in (self.table, self.totals):
            grid.verticalHeader().setDefaultSectionSize(row)
        self._hide_rows(hidden)
        for delegate in self.findChildren(CellDelegate):
            delegate.enlarge(self._scale)

    def _select(self, row: int | None) -> None:
        self.plot.selected = row
        self._write_hint()
        idle = self.table if row is None else self.totals
        if idle.currentIndex().isValid():
            idle.selectionModel().clear()
        if row is not None and self.table.currentIndex().row() != row:
            self.table.setCurrentIndex(self.table.cells.index(row, 0))

    def _moved_in_totals(self, index: Index) -> None:
        if index.isValid():
            self._pick(None)

    def _pick(self, row: int | None) -> None:
        if not self._showing:
            self.picked.emit(TOTAL if row is None or row >= len(self._factors) else self._factors[row].id)


def _column_widths(room: int, wanted: tuple[int, ...], classes: int) -> tuple[int, int, int, int]:
    """Return the widths of the name, the value and a class, and how many classes fit beside the waterfall."""
    name, value, each = wanted
    most = room - max(px(160), round(0.27 * room))
    spare = most - min(classes, 3) * each
    if name + value > spare:
        squeeze = max(spare, px(180)) / (name + value)
        name, value = int(name * squeeze), int(value * squeeze)
    shown = min(classes, max(1, (most - name - value) // each))
    extra = max(0, round(0.54 * room) - name - value - shown * each) // (TEXT_COLUMNS + shown)
    return name + extra, value + extra, each + extra, shown


def _cell(sheet: CalculationTable, row: int, column: int) -> Cell:
    working, now, text = sheet.working, theme.now(), sheet.cell(row, column)
    k = sheet.order[column - TEXT_COLUMNS] if column >= TEXT_COLUMNS else None
    colour = None if k is None else class_styles(working.class_titles)[k].colour
    if row >= len(working.factors):
        if column == VALUE:
            return Cell(text, now.muted, theme.tint(now.panel, 1))
        wins = colour is not None and k == working.label and row == len(sheet) - 1
        fill = theme.tint(colour, 0.2) if colour and wins else theme.tint(now.panel, 1)
        return Cell(text, None, fill, bold=row != len(working.factors) + 1)
    factor = working.factors[row]
    if column == VALUE and factor.is_cell:
        changed = factor.column in working.case.changed
        fill = theme.tint(now.handle, 0.4 if changed else 0.1)
        return Cell(text, now.muted if factor.skipped else None, fill, changed)
    if factor.skipped:
        return Cell(text, now.muted)
    if k is not None and factor.log[k] == float("-inf"):
        return Cell(text, now.bad, theme.tint(now.bad, 0.12), bold=True)
    return Cell(text)
