"""The list of what can be picked, which the keyboard can search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import (
    QHideEvent,
    QKeyEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from gnb_desktop.ui.lessons.editor.fields import note
from gnb_desktop.ui.lessons.editor.picking.overlay import Overlay
from gnb_desktop.ui.lessons.editor.picking.spots import Spot
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.cards import names
from gnb_desktop.ui.widgets.labels import Button
from gnb_desktop.ui.widgets.layouts import column, row

_ID = Qt.ItemDataRole.UserRole
_Key = Qt.Key


@dataclass(frozen=True)
class PickRequest:
    """What is to be picked. `ticked` is None for one thing, and otherwise holds those picked so far."""

    prompt: str
    done: Callable[[tuple[str, ...]], object]
    ticked: tuple[str, ...] | None = None


class PickingPage(QFrame):
    """Takes the place of the editor's fields while something is being picked."""

    ended = Signal()

    def __init__(self, overlay: Overlay) -> None:
        super().__init__()
        self.request: PickRequest | None = None
        self.overlay = overlay
        self._ticked: list[str] = []
        self._prompt, self._help = note(id="pick.prompt", role="strong"), note(id="pick.help")
        self.search, self._list = QLineEdit(placeholderText="Search"), QListWidget()
        for widget, id, name in ((self.search, "search", "Search"), (self._list, "list", "What to pick")):
            widget.setObjectName(f"editor.pick.{id}")
            widget.setAccessibleName(name)
            widget.installEventFilter(self)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setWordWrap(True)
        self._list.setSpacing(px(1))
        self._list.itemClicked.connect(lambda item: self._choose(item.data(_ID)))
        self._list.currentRowChanged.connect(self._mark)
        self.search.textChanged.connect(lambda: self._narrow(()))
        overlay.clicked.connect(self._clicked)
        self._all = Button("List all", lambda: self._narrow(()), id="editor.pick.all")
        self._done = Button("Done", self._finish, id="editor.pick.done", role="primary")
        buttons = row(Button("Cancel", self.end, id="editor.pick.cancel"), self._all, 1, self._done)
        parts = (self._prompt, self._help, self.search, self._list, buttons)
        self.setLayout(column(*parts, margins=(12, 0, 12, 10), spacing=6))

    def begin(self, request: PickRequest) -> None:
        self.request, self._ticked = request, list(request.ticked or ())
        self._prompt.setText(request.prompt)
        self._done.setVisible(request.ticked is not None)
        self.search.clear()
        self._list.clear()

    def offer(self, titles: dict[str, str], spots: Sequence[Spot], spared: Sequence[QWidget]) -> None:
        """List what can be picked, and outline it. The `spared` widgets go on taking clicks."""
        changed = list(titles.items()) != list(self.overlay.titles.items())
        self.overlay.cover(spots, titles, spared)
        if changed or not self._list.count():
            self._narrow(())

    def end(self) -> None:
        if self.request is not None:
            self.request = None
            self.overlay.hide()
            self.ended.emit()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.end()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Escape:
            return self.end()
        super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let the arrow keys and Enter work the list, from the search box too."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (_Key.Key_Up, _Key.Key_Down) and watched is self.search:
            return QApplication.sendEvent(self._list, event) or True
        is_space = event.key() == _Key.Key_Space and watched is self._list
        if is_space or event.key() in (_Key.Key_Return, _Key.Key_Enter):
            if item := self._list.currentItem():
                self._choose(item.data(_ID))
            return True
        return False

    def _narrow(self, among: tuple[str, ...]) -> None:
        titles, words = self.overlay.titles, self.search.text().casefold().split()
        found = among or [id for id, title in titles.items() if all(w in title.casefold() for w in words)]
        with QSignalBlocker(self._list):
            self._list.clear()
            for id in found:
                item = QListWidgetItem(titles[id], self._list)
                item.setData(_ID, id)
                # A click anywhere on the row ticks it, so the box must not tick itself as well.
                item.setFlags(item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable)
            self._list.setCurrentRow(0 if found and (among or words) else -1)
        self._all.setVisible(bool(among))
        if among:
            self._help.setText("These figures are printed there. Choose the one that you mean.")
        else:
            self._help.setText("Or choose from this list." if found else "Nothing on this tab matches.")
        self._mark()

    def _mark(self) -> None:
        if self.request and self.request.ticked is not None:
            for item in map(self._list.item, range(self._list.count())):
                ticked = item.data(_ID) in self._ticked
                item.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
        current = self._list.currentItem()
        self.overlay.mark([current.data(_ID)] if current else [], tuple(self._ticked))

    def _clicked(self, spot: Spot) -> None:
        if not spot.is_one_thing:
            return self._narrow(spot.ids)
        # A card may be ticked as one of all the classes' cards.
        self._choose(next((id for id in self._ticked if names([id], spot.ids[0])), spot.ids[0]))

    def _choose(self, id: str) -> None:
        if self.request is None:
            return
        self._ticked = [each for each in self._ticked if each != id] + [id] * (id not in self._ticked)
        if self.request.ticked is None:
            self._finish()
        else:
            self._mark()

    def _finish(self) -> None:
        if request := self.request:
            self.end()
            request.done(tuple(self._ticked))
