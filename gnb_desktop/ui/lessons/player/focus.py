"""One idea at a time: what a step leaves on screen, what it covers, and where it points."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QLabel, QWidget

from gnb_desktop.data.table import is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.open_questions import OpenQuestions, covered_elsewhere
from gnb_desktop.study.lessons.steps.covers import Cover, cover_of
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import SLOW_TOPICS, Scene
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.player.player import Player
from gnb_desktop.ui.styling.veil import set_cover, veil_again
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.widgets.cards import Card
from gnb_desktop.ui.widgets.fold import Fold
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox, NumberSlider
from gnb_desktop.ui.widgets.overlays import Ring

# What the top bar keeps in any step.
_ALWAYS = ("source", "job.title", "job.progress", "job.cancel")
# Among the covered ids, this stands for the open questions of the other steps.
_OTHERS = "others"
# What tells a row's predicted class in Data.
_PREDICTED = ("data.results", "data.mistakes")


def focus_tab(tab: Tab, page: Page | None, cover: Cover | None, everything: bool = False) -> None:
    """Leave on a tab what a step shows, less what would give its answer away even without numbers."""
    own = page is not None and tab.objectName() in {s.project.view.tab for s in (page.start, page.end)}
    shown = _shown(page) if page and own and not everything else ()
    telling = [
        widget.objectName()
        for id in (cover.ids if cover else ())
        for widget in tab.findChildren(QWidget, id)
        if isinstance(widget, NumberBox | NumberSlider)
        or not (cover is None or cover.numeric or isinstance(widget, QLabel | Card))
    ]
    if cover and cover.rows and not cover.numeric:
        telling += _PREDICTED
    tab.pruner.keep_only(shown, telling)
    tab.light_column(page.step.column if page else "")
    widgets = {each.objectName() for each in tab.findChildren(QWidget) if not isinstance(each, Card)}
    extra = [id for id in shown if id.startswith(f"{tab.objectName()}.") and id not in widgets]
    tab.cards.fetch_with(partial(_quantities, tab, page, extra) if page and extra else None)


def _shown(page: Page) -> tuple[str, ...]:
    return _named(page) if page.step.show else ()


def _named(page: Page) -> tuple[str, ...]:
    """Return what a step shows or points at. One cost box stands for all, since they change with the data."""
    ids = filter(None, (*page.step.show, page.step.point))
    return tuple("settings.costs" if id.startswith("settings.costs[") else id for id in ids)


def _unfold(root: QWidget, page: Page | None) -> None:
    """Open the folds that hold what a step shows or points at."""
    for fold in root.findChildren(Fold):
        fold.reveal(_named(page) if page else ())


def _quantities(tab: Tab, page: Page, ids: Collection[str], offered: Collection[str]) -> list[Quantity]:
    """Return the quantities that a step names as cards, and that the tab has not `offered`."""
    project, analysis, found = tab.workspace.project, tab.workspace.analysis, []
    # Another pane of Features is about something else, and may have been built before the step's controls.
    panes = {scene.project.view.features.show for scene in (page.start, page.end)}
    if analysis is not None and (tab.objectName() != "features" or project.view.features.show in panes):
        scene = Scene(project, analysis)
        for id in ids:
            if id not in offered:
                with suppress(InputError):
                    found.append(scene[id])
    return found


class StepScreen(QObject):
    """Keeps the window as the player's step wants it. Call `refresh` after any change."""

    def __init__(self, window: BaseWindow, player: Player) -> None:
        super().__init__(window)
        self._window, self._player, self._workspace = window, player, window.workspace
        self._opened_bar = self._applying = False
        self._applied: tuple[object, ...] = ()
        self._page: Page | None = None
        self._covered: tuple[str, ...] = ()
        self._cover: tuple[object, Cover] = (None, Cover())
        self._shown_cover: Cover | None = None
        self._open_questions = OpenQuestions()
        self._build()
        window.rebuilt.connect(self._build)
        player.step_entered.connect(self._step_entered)
        self._workspace.jobs.changed.connect(lambda: QTimer.singleShot(0, self, self.refresh))

    def refresh(self) -> None:
        # A box that is taken off the screen enters its text, and so changes the project midway.
        if self._applying:
            return QTimer.singleShot(0, self, self.refresh)
        session, central = self._player.session, self._window.central_widget
        run = session.run if session and not session.run.hidden else None
        page = session.page if session and run else None
        covered = run.covered if run and page else ()
        if session and page and (session.run.homework or covered_elsewhere(session)):
            covered = () if session.opened_from == "gradebook" else (*covered, _OTHERS)
        if central is not self._central or (page is None and self._page is None):
            return
        if page is not self._page or covered != self._covered:
            self._page, self._covered, self._cover = page, covered, (None, Cover())
            self._applied = ()
        # A drag changes none of these, so it costs nothing here.
        state = (central.tab, central.tab.body.count(), central.model_pruner, central.everything.isChecked())
        is_outdated = central.tab.pruner.is_outdated or self._needs_model_bar(page) != self._opened_bar
        if state != self._applied or is_outdated:
            self._applied, self._applying = state, True
            try:
                self._apply(page)
            finally:
                self._applying = False
        elif covered and self._current_cover() != self._shown_cover:
            # What does not depend on the change has not been drawn again.
            veil_again(central.tab)
        self._shown_cover = self._current_cover() if covered else None
        pointed = page.step.point if page and run and not run.settled else ""
        self.ring.follow(self._window.control(pointed) if pointed else None)

    def _build(self) -> None:
        self._central = self._window.central_widget
        self.ring = Ring(self._central)
        self._applied = ()
        self._central.everything.toggled.connect(self.refresh)
        self._central.top_bar.model.toggled.connect(self.refresh)

    def _step_entered(self) -> None:
        self._central.everything.setChecked(False)
        # The step may have been applied to the last one's screen, whose controls were others.
        self._applied = ()
        self.refresh()
        QTimer.singleShot(0, self.ring, self.ring.scroll_into_sight)

    def _apply(self, page: Page | None) -> None:
        central, everything = self._central, self._central.everything.isChecked()
        for host in central.covered_parts:
            set_cover(host, self._current_cover if self._covered else None)
        _unfold(central.tab, page)
        # A hidden tab has its turn when it is shown, unless the lesson is over by then.
        for tab in [central.tab] if page else central.tabs:
            focus_tab(tab, page, self._current_cover() if self._covered else None, everything)
        shown = _shown(page) if page and not everything else ()
        uses_data = page is None or page.step.uses_data
        central.everything.setVisible(page is not None and bool(page.step.show) and not self._is_for_marks())
        # “Show everything” leaves this bar alone, as it would push that button from under the pointer.
        central.top_bar.setVisible(uses_data)
        central.pin.setVisible("model.pin" in shown if shown else uses_data)
        central.top_pruner.keep_only(shown and (*shown, *_ALWAYS))
        self._open_model_bar(page)
        if central.model_pruner:
            _unfold(central, page)
            central.model_pruner.keep_only(shown)

    def _is_for_marks(self) -> bool:
        """Return whether homework covers this step's answer, whose working the rest of the tab would show."""
        session = self._player.session
        return bool(self._covered and session and session.run.homework and session.run.covered)

    def _needs_model_bar(self, page: Page | None) -> bool:
        """Return whether a step names a setting that the tab lacks."""
        tab = self._central.tab
        return any(
            id.startswith("settings.") and not any(w.isVisibleTo(tab) for w in tab.findChildren(QWidget, id))
            for id in (_named(page) if page else ())
        )

    def _open_model_bar(self, page: Page | None) -> None:
        """Open the model bar for a step that needs it, and close it again afterwards."""
        wanted = self._needs_model_bar(page)
        narrowed = page is not None and bool(page.step.show) and not self._central.everything.isChecked()
        if wanted != self._opened_bar or narrowed:
            self._opened_bar = wanted
            self._central.top_bar.model.setChecked(wanted)

    def _current_cover(self) -> Cover:
        """Return the step's cover, which follows the student's changes so that a nudge reveals nothing."""
        project, analysis, page = self._workspace.project, self._workspace.analysis, self._page
        if page is not None and self._cover[0] is not project:
            slow = is_large(project.table) or any(
                id.startswith(SLOW_TOPICS) for id in (*self._covered, page.step.ask)
            )
            now = None if slow or analysis is None else Scene(project, analysis)
            if _OTHERS in self._covered and (session := self._player.session):
                cover = self._open_questions.cover(session, project, now)
            else:
                cover = cover_of(page, self._covered, now)
            self._cover = project, cover
        return self._cover[1]
