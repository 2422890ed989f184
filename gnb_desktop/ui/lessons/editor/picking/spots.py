"""Where on screen the quantities and the parts of a tab are, so that a teacher can click them."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QAbstractButton, QLabel, QTableView, QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.ui.frame.central_widget import CentralWidget
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.plots.base.shapes import Label
from gnb_desktop.ui.plots.matrix import Matrix
from gnb_desktop.ui.tabs.explain.table import VALUE
from gnb_desktop.ui.widgets.cards import Card
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.inputs.numbers import NumberSlider
from gnb_desktop.wording import clipped

_NAMES = {
    "heading": "The heading",
    "caption": "The caption",
    "credit": "The data’s source",
    "listed": "The count of rows",
    "source": "Where a factor comes from",
    "split": "The size of the split",
}
_MOST_CELLS = 400
# Formulas and sentences hold these by chance, so they count only where they stand alone.
_COMMON = (0, 1, 2)


@dataclass(frozen=True)
class Spot:
    """An area of the central widget, and the ids of all that a click there may mean."""

    area: QRect
    ids: tuple[str, ...]
    is_cell: bool = False
    # Whether the quantities are only some of what a picture or a sentence holds.
    is_mixed: bool = False

    @property
    def is_one_thing(self) -> bool:
        return len(self.ids) == 1 and not self.is_mixed


def parts_in(central: CentralWidget) -> dict[str, QWidget]:
    """Return by id the pictures, cards and controls of the tab, and the bars' quantities and settings."""
    return {
        id: widget
        for widget in central.findChildren(QWidget)
        if (id := widget.objectName())
        and not id.startswith("qt_")
        and widget is not central.tab
        and (central.tab.isAncestorOf(widget) or id.startswith(("summary.", "settings.")))
        and widget.isVisibleTo(central)
    }


def part_name(id: str, widget: QWidget | None) -> str:
    """Return what to call a part of the screen. Its widget may be out of sight, or not built."""
    last = id.rpartition(".")[2] if "[" not in id else id.partition(".")[2]
    plain = last.replace("_", " ").replace("[", ": ").replace("]", "").capitalize()
    if isinstance(widget, Card):
        return clipped(widget.label.text(), 60)
    if widget is None or isinstance(widget, QLabel) or not widget.accessibleName():
        return _NAMES.get(last, plain)
    return clipped(widget.accessibleName().rstrip(" ▾▴"), 60)


def part_spots(central: CentralWidget) -> list[Spot]:
    return [Spot(_area(widget, widget.rect(), central), (id,)) for id, widget in parts_in(central).items()]


def quantity_spots(central: CentralWidget, quantities: Mapping[str, Quantity]) -> list[Spot]:
    """Return where quantities are printed: on a card or control of their own, in a cell, or among others."""
    finder, spots = _Finder(quantities), []
    for id, widget in parts_in(central).items():
        if id in quantities:
            spots.append(Spot(_area(widget, widget.rect(), central), (id,)))
        elif not isinstance(widget, Card | QAbstractButton):
            printed = ((area, finder.ids_in(text)) for area, text in _texts(widget))
            cells = isinstance(widget, QTableView | Matrix)
            mixed = not (cells or isinstance(widget, NumberSlider))
            spots += [Spot(_area(widget, area, central), ids, cells, mixed) for area, ids in printed if ids]
    return [spot for spot in spots if not spot.area.isEmpty()]


class _Finder:
    """Tells which quantities a text prints, by the rules with which a lesson covers them."""

    def __init__(self, quantities: Mapping[str, Quantity]) -> None:
        # A setting has a control of its own, and its small numbers would turn up by chance.
        self._quantities = [each for each in quantities.values() if not each.id.startswith("settings.")]
        numbers = {each.id: each.value for each in self._quantities if not isinstance(each.value, str)}
        numbers = {id: value for id, value in numbers.items() if value not in _COMMON}
        self._numbers = numbers
        self._covers = {id: Cover(values=(value,)) for id, value in numbers.items()}
        self._all = Cover(values=tuple(numbers.values()))
        self._by_text: dict[str, list[str]] = {}
        for each in self._quantities:
            self._by_text.setdefault(each.text, []).append(each.id)

    def ids_in(self, text: str) -> tuple[str, ...]:
        if exact := self._by_text.get(text.lstrip("×÷+ \xa0")):
            return tuple(exact)
        with suppress(InputError):
            # A fraction, as in (2 + 1)/(9 + 3), is exact.
            value = calculate(text.lstrip("×÷ \xa0").partition("=")[0]).value if "/" in text else math.nan
            if equal := tuple(id for id, x in self._numbers.items() if math.isclose(x, value)):
                return equal
        words = (
            q.id for q in self._quantities if isinstance(q.value, str) and len(q.text) > 3 and q.text in text
        )
        covers = self._covers.items() if self._all.hide(text) != text else ()
        return (*(id for id, cover in covers if cover.hide(text) != text), *words)


def _texts(widget: QWidget) -> Iterator[tuple[QRect, str]]:
    """Yield each area of a widget that prints something, with its text. A picture tells its description."""
    if isinstance(widget, QTableView):
        yield from _table_cells(widget)
    elif isinstance(widget, Matrix) and (cells := widget.cells) and cells.shade.size <= _MOST_CELLS:
        for i, j in product(range(len(cells.rows)), range(len(cells.columns))):
            yield widget.cell_rect(i, j).toRect(), cells.text(i, j)[0]
    elif isinstance(widget, Plot):
        yield from _plot_labels(widget)
    elif isinstance(widget, NumberSlider):
        yield widget.rect(), widget.box.text()
    elif isinstance(widget, QLabel | Formula):
        yield widget.rect(), widget.text()
    else:
        yield widget.rect(), widget.accessibleDescription()


def _plot_labels(plot: Plot) -> Iterator[tuple[QRect, str]]:
    """Yield each label of a plot, and then the whole plot with all that it says."""
    canvas, texts = plot.canvas, [plot.accessibleDescription()]
    for item in canvas.items():
        if isinstance(item, Label) and item.isVisible() and item.text:
            area = item.deviceTransform(canvas.viewportTransform()).mapRect(item.boundingRect()).toRect()
            texts.append(item.text)
            yield area.translated(canvas.viewport().mapTo(plot, QPoint())), item.text
    yield plot.rect(), "\n".join(texts)


def _table_cells(table: QTableView) -> Iterator[tuple[QRect, str]]:
    """Yield the cells in sight, but neither the data's own nor the names in the first column."""
    port, model = table.viewport(), table.model()
    if table.objectName() == "data.table" or model is None or table.rowAt(0) < 0:
        return
    rows = range(table.rowAt(0), table.rowAt(port.height()) % model.rowCount() + 1)
    first = VALUE + 1 if table.objectName() == "explain.table" else 1
    columns = range(max(table.columnAt(0), first), table.columnAt(port.width()) % model.columnCount() + 1)
    for index in (model.index(i, j) for i, j in product(rows, columns)):
        yield (table.visualRect(index) & port.rect()).translated(port.pos()), str(index.data() or "")


def _area(widget: QWidget, inside: QRect, central: QWidget) -> QRect:
    """Return as much of a widget's rectangle as is in sight, in the central widget's coordinates."""
    area, holder = inside.translated(widget.mapTo(central, QPoint())), widget.parentWidget()
    while holder is not None and holder is not central:
        area &= QRect(holder.mapTo(central, QPoint()), holder.size())
        holder = holder.parentWidget()
    return area
