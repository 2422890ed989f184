"""Leaves only the named widgets in a part of the window, and puts the rest back later."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QWidget
from shiboken6 import isValid

from gnb_desktop.ui.widgets.cards import Cards, names
from gnb_desktop.ui.widgets.labels import Line


class Pruner:
    """Moves widgets out of their layouts into a hidden parent, where their owner may show and hide them.

    A widget that arranges or rebuilds its own parts has a method `keep_only`, and is kept or left out whole.
    """

    def __init__(self, root: QWidget) -> None:
        self._root, self._store = root, QWidget(root)
        self._store.hide()
        self._undo: list[tuple[QBoxLayout, Callable[[], object]]] = []
        self._counts: list[tuple[QLayout, int]] = []

    @property
    def is_outdated(self) -> bool:
        """Whether a pruned layout has since gained or lost a widget."""
        return any(isValid(layout) and layout.count() != count for layout, count in self._counts)

    def keep_only(self, ids: Collection[str], without: Collection[str] = ()) -> None:
        """Keep the widgets that `ids` names, or all if it is empty, but none that `without` names."""
        self._counts = []
        while self._undo:
            layout, undo = self._undo.pop()
            if isValid(layout):
                undo()
        widgets = self._root.findChildren(QWidget)
        for widget in widgets:
            if hasattr(widget, "keep_only"):
                widget.keep_only(ids, without)
        named = {each for each in widgets if names(ids, each.objectName()) or isinstance(each, Cards)}
        if ids or without:
            holders = {holder for widget in named for holder in _holders(widget)}
            self._prune(self._root.layout(), named, holders if ids else None, without)

    def _prune(
        self,
        layout: QLayout | None,
        named: set[QWidget],
        holders: set[QWidget] | None,
        without: Collection[str],
    ) -> bool:
        """Return whether anything stays. With `holders` None, all stays that `without` does not name."""
        kept = False
        for index in reversed(range(layout.count() if layout else 0)):
            if layout is None or (item := layout.itemAt(index)) is None:
                continue
            if (widget := item.widget()) is None:
                if self._prune(item.layout(), named, holders, without):
                    kept = True
                elif item.layout() and isinstance(layout, QHBoxLayout):
                    self._undo.append((layout, partial(layout.setStretch, index, layout.stretch(index))))
                    layout.setStretch(index, 0)
                continue
            # A line with no id is the label of what follows it.
            is_label = kept and isinstance(widget, Line) and not widget.objectName()
            stays = holders is None or is_label or widget in named or widget in holders
            if isinstance(layout, QBoxLayout) and (not stays or widget.objectName() in without):
                self._remove(layout, index, widget)
                continue
            kept = True
            inner = widget.widget() if isinstance(widget, QScrollArea) else widget
            if inner is not None and not hasattr(widget, "keep_only"):
                self._prune(inner.layout(), named, None if widget in named else holders, without)
        if layout is not None:
            self._counts.append((layout, layout.count()))
        return kept

    def _remove(self, layout: QBoxLayout, index: int, widget: QWidget) -> None:
        stretch, siblings = layout.stretch(index), (widget.parent() or widget).children()
        later = (each for each in siblings[siblings.index(widget) + 1 :] if isinstance(each, QWidget))
        following = next(later, None)
        # Qt would pass the keyboard on to the next control, and a table picks a row when it gets it.
        if (focus := QApplication.focusWidget()) and widget.isAncestorOf(focus):
            self._root.setFocus()
        layout.removeWidget(widget)
        widget.setParent(self._store)
        self._undo.append((layout, partial(_put_back, layout, index, stretch, widget, following)))
        if stretch:
            # Takes the spare room if no picture is left to, so that lines do not drift apart.
            layout.addStretch(0)
            self._undo.append((layout, partial(layout.takeAt, layout.count() - 1)))


def _put_back(
    layout: QBoxLayout, index: int, stretch: int, widget: QWidget, following: QWidget | None
) -> None:
    hidden = widget.isHidden()
    layout.insertWidget(index, widget, stretch)
    widget.setHidden(hidden)
    # Screen readers go through children in this order.
    if following is not None and isValid(following):
        widget.stackUnder(following)


def _holders(widget: QWidget) -> Iterator[QWidget]:
    while (parent := widget.parentWidget()) is not None:
        yield (widget := parent)
