"""The list of columns, each with a switch and a bar for what switching it would do."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QStyleOptionViewItem

from gnb_desktop.study.experiments.compare.columns import Effects
from gnb_desktop.study.formatting.numbers import NOTHING
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.tables.grid import Cell, CellDelegate, Grid, Index

_SWITCH, _NAME, _BAR, _CHANGE, _STEP = range(5)
_HEADERS = ("Use", "Column", "If switched", "Points", "Added")
# The bars' half width stands for this much at least, so that a row or two looks as small as it is.
_LEAST_REACH = 0.02


class SwitchGrid(Grid):
    """`switched` gives a column whose switch was clicked or keyed, and `picked` one clicked elsewhere."""

    switched = Signal(str)
    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__("compare.switches", "Columns, and what switching each would do to the accuracy")
        self.names: list[str] = []
        self.used: Collection[str] = ()
        self.lengths: dict[str, float] = {}
        self.delegate = _Delegate(self)
        self.setItemDelegate(self.delegate)
        self.setShowGrid(False)
        self.grow_rows(56)
        self.clicked.connect(self._clicked)
        # Qt reports the second of two quick clicks only as this.
        self.doubleClicked.connect(self._clicked)

    def show_columns(
        self, names: list[str], used: Collection[str], effects: Effects | None, order: Sequence[str]
    ) -> None:
        """List the columns, each with its step in forward selection's `order` if that is in view."""
        steps = {name: f"step {i}" for i, name in enumerate(order, 1)}
        changes = {name: effects.change(name) for name in effects.switched} if effects else {}
        reach = max([_LEAST_REACH, *map(abs, changes.values())])
        self.names, self.used, self.lengths = names, used, {name: x / reach for name, x in changes.items()}

        def cell(i: int, j: int) -> str | Cell:
            name, colours = names[i], theme.now()
            if j == _SWITCH:
                return "on" if name in used else "off"
            if j == _NAME:
                return Cell(name, None if name in used else colours.muted)
            if j in (_BAR, _STEP):
                return Cell(steps.get(name, "") if j == _STEP else "", colours.muted)
            if effects is None or name not in changes:
                return NOTHING
            ink = colours.good if changes[name] > 0 else colours.bad if changes[name] else colours.muted
            return Cell(effects.change_text(name), ink)

        self.show_cells(_HEADERS, len(names), cell, 3)
        self._fit_bars()
        self.setColumnHidden(_STEP, not order)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_bars()

    def _fit_bars(self) -> None:
        """Give the bars the room that names seldom need."""
        if self.names:
            room = round(self.width() / theme.now().scale) - 330
            self.fix_widths({_SWITCH: 42, _BAR: max(88, room), _CHANGE: 56, _STEP: 64})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().isValid():
            self.switched.emit(self.names[self.currentIndex().row()])
        else:
            super().keyPressEvent(event)

    def _clicked(self, index: QModelIndex) -> None:
        (self.switched if index.column() == _SWITCH else self.picked).emit(self.names[index.row()])


class _Delegate(CellDelegate):
    def __init__(self, grid: SwitchGrid) -> None:
        super().__init__(grid, lambda i, j: (Cell(""), 0) if j == _SWITCH else grid.cell_at(i, j))
        self._grid = grid

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        name, box = self._grid.names[index.row()], QRectF(option.rect)
        painter.save()
        if index.column() == _SWITCH:
            _paint_switch(painter, box, name in self._grid.used)
        elif index.column() == _BAR:
            _paint_bar(painter, box, self._grid.lengths.get(name, 0))
        painter.restore()


def _paint_switch(painter: QPainter, box: QRectF, on: bool) -> None:
    colours, track = theme.now(), QRectF(0, 0, px(28), px(16))
    track.moveCenter(box.center())
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(theme.pen(colours.accent if on else colours.muted))
    painter.setBrush(QColor(colours.accent if on else colours.paper))
    painter.drawRoundedRect(track, track.height() / 2, track.height() / 2)
    slack = track.width() - track.height()
    knob = track.adjusted(slack * on, 0, -slack * (not on), 0).adjusted(px(3), px(3), -px(3), -px(3))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.on_accent if on else colours.muted))
    painter.drawEllipse(knob)


def _paint_bar(painter: QPainter, box: QRectF, length: float) -> None:
    """Paint a bar from the middle of `box`, where a `length` of ±1 reaches an edge."""
    colours, middle = theme.now(), box.center().x()
    bar = QRectF(middle, box.top() + px(6), length * (box.width() / 2 - px(3)), box.height() - px(12))
    painter.fillRect(bar.normalized(), theme.tint(colours.good if length > 0 else colours.bad, 0.7))
    painter.fillRect(QRectF(middle, box.top(), 1, box.height()), QColor(colours.muted))
