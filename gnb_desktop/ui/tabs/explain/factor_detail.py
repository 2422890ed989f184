"""Under the table: the whole calculation, or where the selected factor comes from."""

import math

import numpy as np
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gnb_desktop.bayes.likelihoods.protocol import NumberLikelihood
from gnb_desktop.data.spelling import format_number
from gnb_desktop.study.families.factor import Factor
from gnb_desktop.study.families.family import NumberFactor
from gnb_desktop.study.formatting.numbers import with_unit
from gnb_desktop.study.formatting.ranges import band_outline, extent, grid, round_step, snap
from gnb_desktop.study.topics.explain.calculation_table import CalculationTable
from gnb_desktop.study.topics.explain.formulas import blackboard, origin, written
from gnb_desktop.study.topics.explain.sentences import rule_of
from gnb_desktop.study.topics.explain.working import Working
from gnb_desktop.ui.plots.band import BandPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import class_styles, px
from gnb_desktop.ui.styling.veil import cover_over
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.labels import Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid, class_header
from gnb_desktop.wording import clipped

# Keeps the drag handle clear of the curves.
_HEADROOM = 1.4


class FactorDetail(QWidget):
    """`dragged` gives a column's name, and the value that it is pulled to."""

    dragged = Signal(str, str)
    released = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("explain.source")
        self._board = Formula(id="explain.blackboard", size=20)
        self._title, self._words = Line(role="strong"), Text(role="small", id="explain.origin")
        self._formula = Formula(id="explain.formula", size=15, centred=False)
        self._counts = Grid("explain.counts", "The counts behind the factor")
        self._counts.setSelectionMode(Grid.SelectionMode.NoSelection)
        self._counts.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._counts.verticalHeader().setDefaultSectionSize(px(23))
        self._curves: BandPlot | None = None
        self._sheet: CalculationTable | None = None
        self._drawn: object = None
        self._column, self._step, self._least = "", 1.0, 0
        text = self._text = frame(column(self._title, self._words, self._formula, 1, spacing=3))
        for part in (text, self._counts):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._beside = row(spacing=16)
        self._beside.addWidget(text, 5)
        self._beside.addWidget(self._counts, 4)
        self._whole, self._one = frame(column(1, self._board, 2)), frame(self._beside)
        self.setLayout(column(self._whole, self._one))

    def hasHeightForWidth(self) -> bool:
        """Otherwise Qt would take the plot's preferred height as its least, at the table's cost."""
        return False

    def minimumSizeHint(self) -> QSize:
        if self._one.isHidden():
            return QSize(0, self._board.height() + px(8))
        return QSize(0, max(self._least, self._text.heightForWidth(max(self.width(), px(740)) // 2)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Have the least height asked for again, since the words wrap with the width."""
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()

    def show_factor(self, sheet: CalculationTable, factor: Factor | None) -> None:
        working = sheet.working
        self._whole.setVisible(factor is None)
        self._one.setVisible(factor is not None)
        if factor is None:
            self._sheet = sheet
            return self.veil()
        self._title.setText(factor.title)
        self._words.setText(rule_of(working, factor))
        self._formula.show_lines(*origin(working, factor))
        has_curves = isinstance(factor, NumberFactor)
        self._counts.setVisible(not has_curves)
        self._least = px(156 if has_curves else 140)
        if isinstance(factor, NumberFactor):
            self._show_curves(working, factor)
        else:
            self._show_counts(sheet, factor)
        if self._curves is not None:
            self._curves.setVisible(has_curves)

    def veil(self) -> None:
        """Write the blackboard, for the class that an open question asks about if there is one."""
        if self._sheet is not None:
            found = cover_over(self)
            self._board.show_lines(*blackboard(self._sheet, found[0].asked if found else ""))

    def _show_counts(self, sheet: CalculationTable, factor: Factor) -> None:
        classes, counts = sheet.working.class_titles, factor.counts(sheet.working.pair)
        styles, fill = class_styles(classes), theme.tint(theme.now().handle, 0.3)

        def cell(row: int, column: int) -> Cell:
            text = counts.cell(row, sheet.order[column - 1]) if column else counts.names[row]
            return Cell(text, fill=fill if row == counts.used else None, bold=row == counts.used)

        headers: list[str | Cell] = [
            counts.title,
            *(class_header(classes[k], styles[k]) for k in sheet.order),
        ]
        self._counts.show_cells(headers, len(counts.names), cell)
        if counts.used is not None:
            self._counts.scrollTo(self._counts.cells.index(counts.used, 0))

    def _show_curves(self, working: Working, factor: NumberFactor) -> None:
        plot, curves = self._curves or self._make_curves(), factor.family.likelihood
        x, (low, high) = factor.x, extent(curves)
        self._column, self._step = factor.column, round_step(high - low, 100)
        key = (
            working.analysis.table,
            working.class_titles,
            written(working),
            factor.column,
            *np.ravel(list(curves.parameters.values())),
        )
        if key != self._drawn:
            self._drawn, xs = key, grid(curves, low, high)
            plot.set_axes(with_unit(factor.column, working.analysis.table[factor.column].unit), "density")
            ys = np.exp(curves.log_density(xs))
            plot.show_curves(working.class_titles, xs, ys, [], top=_HEADROOM * float(ys.max()))
            styles = class_styles(working.class_titles)
            legend = [
                (styles[k].glyph, styles[k].colour, clipped(working.class_titles[k], 20))
                for k in written(working)
            ]
            plot.legend.show_entries(legend)
        self._mark(plot, working.class_titles, curves, x)
        plot.describe(f"Each class’s curve for {factor.column}, at {factor.value or 'no value'}.")

    def _mark(self, plot: BandPlot, classes: tuple[str, ...], curves: NumberLikelihood, x: float) -> None:
        """Mark x on the curves. With no value only the handle shows, ready to drag one in."""
        blank, (low, high) = math.isnan(x), extent(curves)
        x = (low + high) / 2 if blank else min(max(x, 2 * low - high), 2 * high - low)
        half = 0 * curves.sigma if blank or curves.widths is None else curves.widths / 2
        xs, ys = band_outline(curves, x, 2 * half)
        plot.show_band(classes, (x - half.max(), x + half.max()), xs, ys * (half > 0))
        plot.show_dots(3 * high - 2 * low if blank else x, np.exp(curves.log_density(np.array([x]))[0]))
        for edge in (plot.left, plot.right):
            edge.setVisible(not blank)

    def _make_curves(self) -> BandPlot:
        plot = self._curves = BandPlot("explain.curves", "The curves behind the factor")
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        for edge in (plot.left, plot.right):
            edge.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        plot.centre.setZValue(41)
        plot.centre.dragged.connect(self._drag)
        plot.centre.released.connect(self.released)
        self._beside.addWidget(plot, 4)
        return plot

    def _drag(self, point: tuple[float, float]) -> None:
        self.dragged.emit(self._column, format_number(snap(point[0], self._step)))
