"""The main window without its commands: what menus and panels build on."""

import gc
from collections.abc import Callable
from typing import TypeAlias

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from gnb_desktop.ui.frame.central_widget import CentralWidget
from gnb_desktop.ui.frame.tab_order import next_in_tab_order
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.ui.widgets.notices import Remedy

Keys: TypeAlias = str | QKeySequence.StandardKey
_MENUS = ("&File", "&Edit", "E&xamples", "&Lessons", "&View", "&Help")
# From this many rows on, the old data that a hidden tab keeps costs more than building the tab again.
_MANY_ROWS = 100_000
_LAYOUT_LEVELS = 6


class BaseWindow(QMainWindow):
    """The menu bar and the central widget. A change of theme or zoom replaces the latter: see `rebuilt`."""

    rebuilt = Signal()
    resized = Signal()
    closed = Signal()
    # Whether the lesson editor is open.
    editing = Signal(bool)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        workspace.setParent(self)
        self.menus = {name.replace("&", ""): self.menuBar().addMenu(name) for name in _MENUS}
        self._shown = workspace.project
        self._make_central_widget()
        workspace.changed.connect(self._refresh)
        workspace.opened.connect(self._dismiss_problem)
        workspace.refused.connect(self.complain)
        workspace.said.connect(self.say)

    @property
    def tab(self) -> Tab:
        return self.central_widget.tab

    def command(self, menu: QMenu, id: str, text: str, run: Callable[[], object], *keys: Keys) -> QAction:
        action = menu.addAction(literal(text))
        action.setObjectName(id)
        bindings = ([QKeySequence(k)] if isinstance(k, str) else QKeySequence.keyBindings(k) for k in keys)
        action.setShortcuts(list({key.toString(): key for each in bindings for key in each}.values()))
        action.triggered.connect(lambda: run())
        if keys:
            # The keys then work while the menu bar is hidden.
            self.addAction(action)
        return action

    def say(self, text: str, *remedies: Remedy) -> None:
        self.central_widget.message.say(text, *remedies)

    def complain(self, text: str, *remedies: Remedy) -> None:
        """Show a problem until the user dismisses it, or changes the table, a setting or Bayes' rule."""
        self._shown = self.workspace.project
        self.central_widget.message.say(text, *remedies, problem=True)

    def control(self, id: str) -> QWidget | None:
        """Return the visible widget that has this id, if there is one."""
        found = self.findChildren(QWidget, id)
        return next((widget for widget in found if widget.isVisibleTo(self)), None)

    def focusNextPrevChild(self, forward: bool) -> bool:
        if (widget := next_in_tab_order(self, forward)) is None:
            return super().focusNextPrevChild(forward)
        widget.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            # Qt would lay out one level of widgets at a time, and paint in between.
            for _ in range(_LAYOUT_LEVELS):
                QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().event(event)

    def rebuild(self) -> None:
        old = self.central_widget
        old.drop_tabs()
        self.takeCentralWidget()
        old.deleteLater()
        try:
            self._make_central_widget()
        finally:
            # Even if the tab fails to draw, or the lesson panels would go on using the old widgets.
            self.central_widget.take_over(old)
            self.rebuilt.emit()

    def _make_central_widget(self) -> None:
        self.central_widget: CentralWidget = CentralWidget(self.workspace)
        self.setCentralWidget(self.central_widget)
        self.central_widget.refresh()
        self.central_widget.tab_bar.setFocus()

    def _refresh(self) -> None:
        before, now = self._shown, self.workspace.project
        self._shown, refitted = now, now.table is not before.table or now.settings != before.settings
        if refitted or now.view.bayes != before.view.bayes:
            self._dismiss_problem()
        self.central_widget.refresh()
        if refitted and len(before.table) >= _MANY_ROWS:
            dropped = self.central_widget.drop_hidden_tabs()
            if dropped or now.table.numbering is not before.table.numbering:
                # Once Qt has deleted a tab, only reference cycles keep the data that it drew.
                QTimer.singleShot(50, self, gc.collect)

    def _dismiss_problem(self) -> None:
        if self.central_widget.message.is_problem:
            self.central_widget.message.dismiss()
