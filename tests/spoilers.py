"""Finds what on screen shows a number, as a check on covers."""

import re
from collections.abc import Iterator
from html import unescape
from itertools import filterfalse

import pyqtgraph as pg
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QLineEdit, QTableView, QWidget

from gnb_desktop.study.formatting.numbers import parse_number
from gnb_desktop.ui.export.pictures import svg_of
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.plots.base.shapes import Label

_NUMBER = re.compile(r"(?<![\w.,])−?\d+(?:,\d{3})*(?:\.\d+)?(?:%| × 10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")
_CELLS_READ = 40


def giving_away(root: QWidget, value: float) -> list[str]:
    """Return the ids of the visible widgets that show `value`, exactly or to three digits or more."""
    ids = []
    for widget in root.findChildren(QWidget):
        if widget.isVisibleTo(root) and any(_shows(text, value) for text in _texts(widget)):
            named: QWidget | None = widget
            while named is not None and not named.objectName():
                named = named.parentWidget()
            ids.append(named.objectName() if named else "")
    return [id for id in dict.fromkeys(ids) if "." in id and not id.startswith(("lesson.", "editor."))]


def _texts(widget: QWidget) -> Iterator[str]:
    yield widget.accessibleDescription()
    yield re.sub("<.*?>", " ", widget.toolTip())
    if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
        yield re.sub("<.*?>", " ", widget.text())
    elif isinstance(widget, QTableView) and (model := widget.model()) is not None:
        for row in filterfalse(widget.isRowHidden, range(min(model.rowCount(), _CELLS_READ))):
            for column in range(min(model.columnCount(), _CELLS_READ)):
                yield str(model.index(row, column).data() or "")
    elif isinstance(widget, Plot):
        yield from _plotted(widget)
    elif isinstance(widget, Figure):
        yield from _drawn(widget)


def _plotted(plot: Plot) -> list[str]:
    """Return a plot’s texts without its ticks, but with labels that only a larger window has room for."""
    items = plot.canvas.items()
    axes = [item for item in items if isinstance(item, pg.AxisItem)]
    for axis in axes:
        axis.setOpacity(0)
    drawn = _drawn(plot)
    for axis in axes:
        axis.setOpacity(1)
    return drawn + [item.text for item in items if isinstance(item, Label)]


def _drawn(figure: Figure) -> list[str]:
    """Return the texts in a figure, read from its SVG so that any way of painting them is covered."""
    return [unescape(text) for text in re.findall("<text[^>]*>([^<]*)", svg_of(figure).decode())]


def _shows(text: str, value: float) -> bool:
    for token in _NUMBER.findall(text):
        digits = re.sub(r"\D", "", token.partition(" ")[0]).lstrip("0")
        if 0 < len(digits) < 17 and len(token) < 30:
            shown = parse_number(token.replace(",", ""))
            slack = abs(shown) / int(digits) / 2 if len(digits) >= 3 else 0
            if abs(shown - value) <= slack + 1e-12 * abs(value):
                return True
    return False


def texts_in(root):
    """Return all the text in sight under a widget."""
    widgets = [widget for widget in root.findChildren(QWidget) if widget.isVisibleTo(root)]
    texts = [text for widget in widgets for text in (widget.accessibleName(), *_texts(widget))]
    for box in (widget for widget in widgets if isinstance(widget, QComboBox)):
        texts += map(box.itemText, range(box.count()))
    for model in (widget.model() for widget in widgets if isinstance(widget, QTableView)):
        texts += (str(model.headerData(c, Qt.Orientation.Horizontal)) for c in range(model.columnCount()))
    return texts
