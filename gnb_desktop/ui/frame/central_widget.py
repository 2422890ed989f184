"""The window's contents: the bars, and the tabs, each built when it is first shown."""

from importlib import import_module

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from gnb_desktop.study.state.view import TABS, TabName
from gnb_desktop.ui.frame.model_bar import ModelBar
from gnb_desktop.ui.frame.pin_button import PinButton
from gnb_desktop.ui.frame.tab_order import SECTION
from gnb_desktop.ui.frame.top_bar import TopBar
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.widgets.labels import Button
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.notices import MessageBar, NoticeList
from gnb_desktop.ui.widgets.pruning import Pruner


def make_tab(name: TabName, workspace: Workspace) -> Tab:
    tab: Tab = import_module(f"gnb_desktop.ui.tabs.{name}").TAB(workspace, name)
    return tab


class CentralWidget(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.top_bar, self.message = TopBar(workspace), MessageBar()
        self._model_bar: ModelBar | None = None
        self.top_pruner = Pruner(self.top_bar)
        self.model_pruner: Pruner | None = None
        self.everything = Button("Show everything", id="lesson.everything")
        self.everything.setCheckable(True)
        self.everything.hide()
        self.hide_controls = Button("Hide the controls", id="view.hide_controls.button")
        self.hide_controls.setCheckable(True)
        self.hide_controls.hide()
        self.hide_controls.toggled.connect(self._show_controls)
        self.pin = PinButton(workspace)
        self._notices = NoticeList("notices")
        self.tab_bar = QTabBar()
        self.tab_bar.setObjectName("tab")
        self.tab_bar.setAccessibleName("Tabs")
        self.tab_bar.setExpanding(False)
        self.tab_bar.setDrawBase(False)
        for title in TABS.values():
            self.tab_bar.addTab(title)
        self._tabs: dict[TabName, Tab] = {}
        self._stack = QStackedWidget()
        self.beside_tabs = row(self._stack, spacing=0)
        self.beside_tabs.setStretchFactor(self._stack, 1)
        # “Show everything” comes last, so that what it shows does not push it from under the pointer.
        tabs = frame(
            row(self.tab_bar, 1, self.hide_controls, self.pin, self.everything, margins=(0, 0, 8, 0)),
            role="panel",
        )
        self._column = column(self.top_bar, self._notices, tabs, spacing=0)
        self._bars, self._body = frame(self._column), frame(self.beside_tabs)
        for section in (self._bars, self._body):
            section.setProperty(SECTION, True)
        self._page: QWidget | None = None
        self._whole = column(self._bars, self.message, spacing=0)
        self._whole.addWidget(self._body, 1)
        self.setLayout(self._whole)
        self.covered_parts = self.top_bar, self._notices, self._stack
        self.tab_bar.currentChanged.connect(self._show_tab)
        self.top_bar.model.toggled.connect(self._refresh_bars)
        self.top_bar.notices.toggled.connect(self._refresh_bars)

    @property
    def tab(self) -> Tab:
        return self._tabs[self._workspace.project.view.tab]

    @property
    def tabs(self) -> list[Tab]:
        """The tabs that have been built."""
        return list(self._tabs.values())

    def refresh(self) -> None:
        name = self._workspace.project.view.tab
        self._refresh_bars()
        if name not in self._tabs:
            self._tabs[name] = make_tab(name, self._workspace)
            self._stack.addWidget(self._tabs[name])
        for tab in self._tabs.values():
            if tab is not self.tab:
                tab.leave()
        with QSignalBlocker(self.tab_bar):
            self.tab_bar.setCurrentIndex(list(TABS).index(name))
        self._stack.setCurrentWidget(self.tab)
        self._show_controls()
        self.tab.refresh()

    def show_tabs(self, shown: bool) -> None:
        """Show the tabs and their bars, or leave all their room to what is beside them."""
        self._stack.setVisible(shown)
        self._bars.setVisible(shown and self._page is None)

    def show_page(self, page: QWidget | None) -> None:
        """Fill the window with `page`, or with None go back to the tabs. The last page is deleted."""
        old, self._page = self._page, page
        if old is not None:
            # Or the window would grow, to hold both pages for a moment.
            self._whole.removeWidget(old)
        if page is not None:
            self._whole.addWidget(page, 1)
            page.show()
            page.setFocus()
        self._body.setVisible(page is None)
        self.show_tabs(not self._stack.isHidden())
        if old is not None:
            if page is None:
                self.tab_bar.setFocus()
            old.hide()
            old.deleteLater()

    def take_over(self, old: "CentralWidget") -> None:
        """Reopen the bars and the message that `old` showed before a change of theme or zoom."""
        self.message.take_over(old.message)
        self.hide_controls.setHidden(old.hide_controls.isHidden())
        self.hide_controls.setChecked(old.hide_controls.isChecked())
        self.everything.setChecked(old.everything.isChecked())
        self.top_bar.model.setChecked(old.top_bar.model.isChecked())
        self.top_bar.notices.setChecked(old.top_bar.notices.isChecked())

    def drop_hidden_tabs(self) -> bool:
        """Delete the tabs that are out of sight, and return whether there were any."""
        hidden = [name for name, tab in self._tabs.items() if tab is not self.tab]
        for name in hidden:
            self._drop(name)
        return bool(hidden)

    def drop_tabs(self) -> None:
        """Stop and delete all tabs."""
        # What is being typed is taken when the keyboard leaves it, and that redraws its tab.
        if (focus := self._stack.focusWidget()) is not None:
            focus.clearFocus()
        for name in list(self._tabs):
            self._drop(name)

    def _drop(self, name: TabName) -> None:
        tab = self._tabs[name]
        tab.leave()
        self._stack.removeWidget(tab)
        # PySide never frees a widget that findChildren meets between deleteLater and its end.
        tab.setParent(None)
        tab.deleteLater()
        del self._tabs[name]

    def _refresh_bars(self) -> None:
        project, analysis = self._workspace.project, self._workspace.analysis
        notices = (
            analysis.all_notices
            if analysis
            else project.table.notices_for(project.settings.target, project.settings.kinds)
        )
        self.top_bar.refresh(len(notices))
        self.pin.refresh()
        self._notices.setVisible(self.top_bar.notices.isChecked() and bool(notices))
        if self.top_bar.notices.isChecked():
            self._notices.show_notices(notices)
        if self.top_bar.model.isChecked():
            if self._model_bar is None:
                self._model_bar = ModelBar(self._workspace)
                self.model_pruner = Pruner(self._model_bar)
                self._column.insertWidget(1, self._model_bar)
            self._model_bar.refresh()
        if self._model_bar is not None:
            self._model_bar.setVisible(self.top_bar.model.isChecked())

    def _show_controls(self) -> None:
        for tab in self._tabs.values():
            tab.side.setHidden(self.hide_controls.isChecked())

    def _show_tab(self, index: int) -> None:
        self._workspace.set_view({"tab": list(TABS)[index]})
