"""Compares a used window with a fresh one that has read the same project from a file."""

import zlib
from itertools import zip_longest
from unittest.mock import DEFAULT, patch

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimeLine
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QGraphicsPixmapItem,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QWidget,
)

from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.ui.frame.model_bar import ModelBar
from gnb_desktop.ui.plots.base.figure import Figure, Painted
from gnb_desktop.ui.plots.base.handles import Handle
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.plots.base.shapes import Dots, Label, Shape
from gnb_desktop.ui.plots.pixels.gallery import Gallery
from gnb_desktop.ui.state.derived import Derived
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tabs.boundary.tab import BoundaryTab
from gnb_desktop.ui.tabs.data.sheet import Sheet
from gnb_desktop.ui.widgets.fold import Fold
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.window import Window
from gnb_desktop.work import drain
from tests.stress import hands

_ROWS, _COLUMNS = 25, 20


def differences(window, path):
    """Pairs of what differs and how."""
    _settle(window)
    drain(save_project(window.workspace.project, path))
    # The theme belongs to the whole application, and stays as the used window has it.
    with patch.multiple("gnb_desktop.ui.window", apply_theme=DEFAULT, Appearance=DEFAULT):
        fresh = Window(Workspace.of(drain(load_project(path))))
    try:
        fresh.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        fresh.resize(window.size())
        fresh.show()
        if window.workspace.project.lesson and window.lessons.player.session.in_app:
            fresh.workspace.jobs.wait()
            fresh.lessons.player.see_in_app()
        fresh.central_widget.everything.setChecked(window.central_widget.everything.isChecked())
        fresh.central_widget.hide_controls.setChecked(window.central_widget.hide_controls.isChecked())
        for bar in ("model", "notices"):
            getattr(fresh.central_widget.top_bar, bar).setChecked(
                getattr(window.central_widget.top_bar, bar).isChecked()
            )
        fresh.central_widget.refresh()
        for fold in fresh.findChildren(Fold):
            # The model bar, and so its fold, is not built until it is first opened.
            fold.setChecked(any(used.isChecked() for used in window.findChildren(Fold, fold.objectName())))
        # Like a fold, “Set μ and σ by hand” and its class are no part of the project.
        if (adjust := window.control("features.adjust")) and adjust.isChecked():
            fresh.control("features.adjust").chosen.emit(True)
        if adjusted := window.control("features.adjusted"):
            fresh.control("features.adjusted").chosen.emit(adjusted.value)
        _lay_out_alike(window, fresh)
        pairs = zip_longest(_read(window), _read(fresh), fillvalue=("nothing", None))
        return next(([(used[0], f"shown: {used}\nfresh: {new}")] for used, new in pairs if used != new), [])
    finally:
        fresh.close_now()
        dispose(fresh)


def dispose(window):
    window.workspace.history.clear()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _lay_out_alike(window, fresh):
    """Pictures depend on their size, and some on how far a table is scrolled."""
    fresh.workspace.jobs.wait()
    sizes = {figure.objectName(): figure.size() for figure in hands.in_sight(window.tab, Figure)}
    fresh.tab.setFixedSize(window.tab.size())
    for figure in hands.in_sight(fresh.tab, Figure):
        figure.setFixedSize(sizes.get(figure.objectName(), figure.size()))
    fresh.workspace.jobs.wait()
    for tab in (window.tab, fresh.tab):
        for table in hands.in_sight(tab, QAbstractItemView):
            table.scrollToTop()
        for gallery in hands.in_sight(tab, Gallery):
            gallery.scroll_to_top()


def _settle(window):
    """Ends what a project does not hold: typing, hovering, a zoom, an animation, and a stopped job."""
    if "view" in vars(window.lessons):
        if (session := window.lessons.player.session) and session.opened_from == "gradebook":
            window.lessons.player.end_review()
        window.lessons.view.home.leave()
    hands.hover(window, QPoint(1, 1))
    for clock in window.tab.findChildren(QTimeLine):
        clock.stop()
    for _ in range(2):
        if focus := window.focusWidget():
            focus.clearFocus()
        window.workspace.jobs.wait()
    for derived in window.tab.findChildren(Derived):
        if derived.state == "cancelled":
            derived.restart()
    window.workspace.refit()
    window.workspace.jobs.wait()
    for plot in hands.in_sight(window.tab, Plot):
        plot.reset_zoom()
    for gallery in hands.in_sight(window.tab, Gallery):
        # Among invented pictures the ring is only the keyboard's cursor.
        if gallery.objectName().startswith("invent."):
            gallery.select(-1)
    if isinstance(window.tab, BoundaryTab):
        window.tab.start_afresh()
        window.tab.refresh()
    for sheet in hands.in_sight(window.tab, Sheet):
        # The cursor is free on the line for new rows, and while a filter hides the picked row.
        if sheet.row is None or sheet.contents.line_of(window.workspace.project.view.row) is None:
            sheet.setCurrentIndex(sheet.model().index(0, 0))
            sheet.moved.emit()
    window.workspace.jobs.wait()


def _read(window):
    workspace, central_widget = window.workspace, window.central_widget
    yield "pending edit", workspace.latest == workspace.project
    yield "problem", workspace.problem
    if analysis := workspace.analysis:
        yield "classes", analysis.classes
        yield "split", _digest(analysis.split.train, analysis.split.test)
        yield "predictions", _digest(analysis.predictions.posterior, analysis.predictions.label)
        yield "notices", analysis.all_notices
    yield "tab", central_widget.tab_bar.currentIndex()
    for part in (central_widget.top_bar, *central_widget.findChildren(ModelBar), window.tab):
        yield from _walk(part, type(part).__name__)


def _walk(parent, place):
    """By name, since the order of the children depends on when each was made."""
    children = [child for child in parent.children() if isinstance(child, QWidget) and child.isVisible()]
    for child in sorted(children, key=lambda child: (child.objectName(), type(child).__name__)):
        name = child.objectName() if child.objectName()[:3] not in ("", "qt_") else place
        for value in _shown(child):
            yield f"{name} {type(child).__name__}", child.isEnabled(), value
        if not isinstance(child, QAbstractItemView):
            yield from _walk(child, name)


def _shown(widget):
    if isinstance(widget, QLineEdit) and widget.objectName().startswith("exercise."):
        return  # A refused text stays there to be corrected.
    if isinstance(widget, QLabel | QLineEdit | Formula):
        yield widget.text()
    elif isinstance(widget, QPlainTextEdit):
        yield widget.toPlainText()
    elif isinstance(widget, QAbstractButton):
        yield widget.text(), widget.isChecked()
    elif isinstance(widget, QComboBox):
        yield widget.currentText(), [widget.itemText(i) for i in range(min(widget.count(), _ROWS))]
    elif isinstance(widget, QSlider):
        yield widget.value(), widget.maximum()
    elif isinstance(widget, QAbstractItemView) and not isinstance(widget, QHeaderView):
        yield from _cells(widget.model())
    elif isinstance(widget, Figure):
        yield widget.accessibleDescription()
        if isinstance(widget, Painted):
            picture = widget.grab().toImage()
            yield f"pixels {zlib.crc32(picture.constBits())}"
        elif isinstance(widget, Plot):
            yield widget.box.viewRange(), widget.x_axis.labelText, widget.y_axis.labelText
            yield from sorted(filter(None, map(_drawn, widget.canvas.scene().items())))


def _cells(model):
    rows, columns = model.rowCount(), range(min(model.columnCount(), _COLUMNS))
    yield rows, model.columnCount(), [model.headerData(c, Qt.Orientation.Horizontal) for c in columns]
    for r in range(0, rows, max(1, rows // _ROWS)):
        yield [model.index(r, c).data() for c in columns]


def _drawn(item):
    if not item.isVisible():
        return None
    if isinstance(item, Shape | Dots):
        x, y = item.points if isinstance(item, Shape) else item.data.T
        return f"{type(item).__name__} of {len(x)} points {_digest(x, y)}" if len(x) else None
    if isinstance(item, QGraphicsPixmapItem) and not item.pixmap().isNull():
        picture = item.pixmap().toImage()
        return f"map {zlib.crc32(picture.constBits())}"
    if isinstance(item, Label):
        return f"label {item.text}"
    return f"handle at {tuple(map(float, item.point))}" if isinstance(item, Handle) else None


def _digest(*arrays):
    return zlib.crc32(b"".join(np.asarray(array, float).tobytes() for array in arrays))
