"""Saving and opening projects, and guarding unsaved work."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis, attempt
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.changes import only_tried_out, same_work
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.study.storage.saved_file import SavedFile
from gnb_desktop.study.storage.snapshots import Snapshot
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.session.recent import RecentMenu, add_recent
from gnb_desktop.ui.session.recovery import Recovery, Unsaved
from gnb_desktop.ui.widgets.dialogs import ask_where, confirm, save_or_discard, suggested_path
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, drain, stage

_SAVE = "save"
# All ways of opening share this job key, so that the latest wins.
OPEN = "open"
_NO_INPUT = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents


class Loaded(NamedTuple):
    project: Project
    analysis: Analysis | None
    problem: str


class _Suspended(NamedTuple):
    """Work that waits while something else has the window. `restoring` is called just before it is back."""

    loaded: Loaded
    file: SavedFile | None
    saved: Project | None
    unsaved: Unsaved
    restoring: Callable[[], object]


def fitted(job: Job[Project]) -> Job[Loaded]:
    project = yield from stage(job, 0, 0.8)
    analysis, problem = yield from stage(attempt(project.table, project.settings), 0.8, 1)
    return Loaded(project, analysis, problem)


class Saving(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        self._file: SavedFile | None = None
        # The project as it was last saved or opened. None for recovered work, and past undo’s reach.
        self._saved: Project | None = self._workspace.project
        self._failed = self._offer_again = False
        # Whether all the work in a project is kept somewhere other than its file, as a lesson's is.
        self.is_kept: Callable[[Project], bool] = lambda _: False
        # An example with its controls moved, which was left unasked.
        self._tried_out: Project | None = None
        self._suspended: _Suspended | None = None
        self._recovery = Recovery(window, self._unsaved, self._recover)
        menu, keys = window.menus["File"], QKeySequence.StandardKey
        menu.addMenu(RecentMenu(window))
        window.command(menu, "file.recover", "Recover unsaved work", self._recovery.offer_or_explain)
        self._back = window.command(menu, "file.back", "", self._go_back)
        self._back.setVisible(False)
        menu.addSeparator()
        window.command(menu, "file.save", "Save project", self.save, keys.Save)
        window.command(menu, "file.save_as", "Save project as…", self.save_as, "Ctrl+Shift+S")
        self._workspace.opened.connect(self._opened)
        self._workspace.changed.connect(self._refresh)
        self._workspace.history.forgot.connect(self._release_saved)
        self._refresh()

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def modified(self) -> bool:
        project = self._workspace.latest
        return self._saved is None or not (same_work(project, self._saved) or self.is_kept(project))

    def may_leave(self, closing: bool = False) -> bool:
        """Return whether the open work may be replaced, after asking and saving if need be."""
        _finish_typing()
        self.resume()
        self._finish_saving()
        if not self.modified:
            return True
        if (
            not closing
            and not self.path
            and self._saved is not None
            and only_tried_out(self._workspace.latest)
        ):
            self._set_aside(self._workspace.latest)
            return True
        question = f"Save the changes to “{clipped(self._name, 60)}”?\nThey will be lost if you do not."
        return save_or_discard(self._window, question, self._save_and_wait)

    def suspend(self, restoring: Callable[[], object]) -> None:
        """Keep the open work, saved or not, until `resume`. It still counts for recovery and for leaving."""
        if self._suspended is None:
            _finish_typing()
            self._finish_saving()
            now = self._workspace
            is_fitted = now.latest == now.project
            fit = (
                (now.analysis, now.problem)
                if is_fitted
                else drain(attempt(now.latest.table, now.latest.settings))
            )
            self._suspended = _Suspended(
                Loaded(now.latest, *fit), self._file, self._saved, self._unsaved(), restoring
            )

    def resume(self) -> None:
        """Bring back any work that is suspended."""
        if (work := self._suspended) is not None:
            work.restoring()
            self._workspace.open(*work.loaded)
            self._file, self._saved, self._suspended = work.file, work.saved, None
            self._refresh()

    def save(self) -> None:
        self._finish_saving()
        question = f"“{clipped(self._name, 60)}” has been changed by another window or program. Replace it?"
        if self._file is None:
            self.save_as()
        elif not self._file.changed_elsewhere() or confirm(self._window, question):
            self.save_to(self._file.path)

    def save_as(self) -> None:
        if (run := self._workspace.latest.lesson) and run.homework:
            self._window.say("Homework is kept as you go. To take it elsewhere, choose Lessons ▸ Hand in.")
            return
        suggested = self.path or suggested_path(self._name, ".gnb")
        if path := ask_where(self._window, "Save project", "gnb-desktop projects", suggested):
            self.save_to(path)

    def save_to(self, path: Path) -> None:
        _finish_typing()
        self._finish_saving()
        project = self._workspace.latest

        def saved(_: None) -> None:
            self._saved = project
            self._set_file(path)
            if self._failed:
                self._window.say(f"Saved as {path}.")
            self._failed = False

        def failed(error: InputError) -> None:
            self._failed = True
            self._window.complain(str(error), ("Save as…", self.save_as))

        self._workspace.jobs.start(_SAVE, save_project(project, path), saved, title="Saving", failed=failed)

    def open_project(self, path: Path, job: Job[Project] | None = None) -> None:
        """Open a project after asking about unsaved work. The command line gives its own loading `job`."""
        self._open(job or load_project(path), f"Opening {path.name}", lambda: self._set_file(path))

    def count_as_kept(self, run: LessonRun) -> None:
        """Take the answers in `run` as safe, so that only later ones count as unsaved work."""
        if self._saved is not None:
            self._saved = replace(self._saved, lesson=run)
            self._refresh()

    def offer_recovery(self) -> bool:
        """Offer the work of a window that was killed, and return whether there is any."""
        # A file that is named at launch takes the message bar when it opens.
        self._offer_again = OPEN in self._workspace.jobs.running
        return self._recovery.offer()

    @property
    def _name(self) -> str:
        project = self._workspace.project
        if self.path:
            return self.path.name
        # A step that uses no data stands on a table that the student never sees.
        run = project.lesson
        if (
            run
            and not run.lesson.steps[run.step].uses_data
            and (not run.hidden or project.view.tab == "bayes")
        ):
            return run.lesson.title
        return project.table.name

    def _set_file(self, path: Path) -> None:
        """Make `path` the file that the open project is saved to."""
        self._file = SavedFile.of(path)
        add_recent(path)
        self._refresh()

    def _unsaved(self) -> Unsaved:
        if self._suspended is not None:
            return self._suspended.unsaved
        return (self._workspace.latest, self._file) if self.modified else None

    def _set_aside(self, project: Project) -> None:
        # A lesson's steps move the controls themselves, and can be gone back to.
        if project.lesson is None or project.lesson.hidden:
            self._tried_out = project
            self._back.setText(literal(f"Back to “{project.table.name}” as you left it"))
            self._back.setVisible(True)

    def _go_back(self) -> None:
        project, self._tried_out = self._tried_out, None
        self._back.setVisible(False)
        if project is None or project.table.example is None:
            return
        if not self.may_leave():
            self._set_aside(project)
            return
        self._workspace.open(project, *drain(attempt(project.table, project.settings)))
        self._saved = Project.for_example(project.table.example)
        self._refresh()

    def _save_and_wait(self) -> bool:
        self.save()
        self._finish_saving()
        return not self.modified

    def _finish_saving(self) -> None:
        while _SAVE in self._workspace.jobs.running:
            QApplication.processEvents(_NO_INPUT | QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _open(self, job: Job[Project], title: str, then: Callable[[], object]) -> None:
        if not self.may_leave():
            return
        given_up = self._workspace.latest

        def show(loaded: Loaded) -> None:
            self._finish_saving()
            if same_work(self._workspace.latest, given_up) or self.may_leave():
                self._window.central_widget.message.dismiss()
                self._workspace.open(*loaded)
                then()

        self._workspace.jobs.start(OPEN, fitted(job), show, title=title)

    def _recover(self, snapshot: Snapshot) -> None:
        def recovered() -> None:
            self._saved, self._file = None, snapshot.file
            self._recovery.take_over(snapshot)
            self._refresh()

        self._open(snapshot.read(), "Recovering", recovered)

    def _release_saved(self, earliest: Table) -> None:
        """Let go of a saved table that the work can never equal again."""
        if self._saved is not None and self._saved.table not in (earliest, self._workspace.latest.table):
            self._saved = None

    def _opened(self) -> None:
        self._workspace.jobs.cancel(OPEN)
        self._file, self._saved = None, self._workspace.project
        if self._offer_again:
            self._offer_again = False
            QTimer.singleShot(0, self, self._recovery.offer)

    def _refresh(self) -> None:
        # Qt puts its modified marker at [*], and shows [*][*] as [*].
        name = clipped(self._name, 80).replace("[*]", "[*][*]")
        self._window.setWindowTitle(f"{name}[*] — gnb-desktop")
        # Qt would send the title to the window system again, on every frame of a drag.
        if (modified := self.modified) != self._window.isWindowModified():
            self._window.setWindowModified(modified)
        self._recovery.refresh()


def _finish_typing() -> None:
    """Commit a half-typed cell or number, which counts only once it loses the focus."""
    box = QApplication.focusWidget()
    if isinstance(box, QLineEdit) and box.isModified():
        box.clearFocus()
        if box.isVisible():
            box.setFocus()
