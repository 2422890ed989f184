"""Passes the text of widgets through a lesson's cover, so that no tab need know about covers.

A widget that prints figures calls `veiled`, and has a method `veil` that prints its text afresh.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING
from weakref import WeakSet

from PySide6.QtWidgets import QWidget

if TYPE_CHECKING:
    from gnb_desktop.study.lessons.steps.covers import Cover

# Each holds its own cover, since a cover can refer to the window, and here would keep a closed one alive.
_hosts: WeakSet[QWidget] = WeakSet()


def set_cover(host: QWidget, cover: Callable[[], Cover] | None) -> None:
    """Cover all that is or will be inside `host`, or with None uncover it."""
    if cover is not None:
        _hosts.add(host)
    elif host in _hosts:
        _hosts.remove(host)
    else:
        return
    vars(host)["_cover"] = cover
    veil_again(host)


def veil_again(host: QWidget) -> None:
    """Print the text of all that is inside `host` afresh, under the cover as it is now."""
    for widget in (host, *host.findChildren(QWidget)):
        if hasattr(widget, "veil"):
            widget.veil()


def cover_over(widget: QWidget | None) -> tuple[Cover, bool] | None:
    """Return the cover that a widget is under, and whether it names the widget or one that holds it."""
    ids: list[str] = []
    while _hosts and widget is not None:
        if widget in _hosts:
            return (cover := vars(widget)["_cover"]()), not cover.ids.isdisjoint(ids)
        ids.append(widget.objectName())
        widget = widget.parentWidget()
    return None


def veiled(widget: QWidget | None, text: str) -> str:
    return found[0].hide(text, found[1]) if (found := cover_over(widget)) else text


def is_covered(widget: QWidget, *plotted: Iterable[float]) -> bool:
    """Return whether any of the values that a picture draws is hidden."""
    found = cover_over(widget)
    return found is not None and any(found[0].holds(x) for values in plotted for x in values)


def veiled_words(widget: QWidget, text: str) -> str:
    """Return a label's text, which goes whole if the cover names it and the answer may be a word."""
    if (found := cover_over(widget)) is None:
        return text
    cover, _ = found
    worded = widget.objectName() in cover.ids and not cover.numeric
    return "?" if worded and text else cover.hide(text, found[1])
