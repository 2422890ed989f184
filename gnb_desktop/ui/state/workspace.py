"""The only shared mutable object: the current project, its analysis, and undo."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from gnb_desktop.data.table import is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis, attempt
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.state.history import History
from gnb_desktop.ui.state.jobs import Jobs
from gnb_desktop.work import drain

_FIT = "fit"
_CANCELLED = "Fitting was cancelled, so there is no model until the next change."
_LESSONS_TABLE = (
    "The lesson’s answers come from this table. To change it, first choose Lessons ▸ Remove this lesson."
)


class Workspace(QObject):
    """The open project with its matching analysis: an edit shows only once it has been fitted.

    `analysis` is None while the table cannot be modelled, as when it is being typed in; `problem` says why.
    """

    changed = Signal()
    opened = Signal()
    restored = Signal()
    refused = Signal(str)
    said = Signal(str)
    left_unfitted = Signal()
    stroke_ended = Signal()
    example_wanted = Signal(str)
    canvas_wanted = Signal(str)
    file_wanted = Signal()
    paths_wanted = Signal(object)
    # With a job that makes the project to open.
    table_wanted = Signal(object)

    def __init__(self, project: Project, analysis: Analysis | None, problem: str = "") -> None:
        super().__init__()
        self.project, self.analysis, self.problem = project, analysis, problem
        self.jobs = Jobs(self)
        self.jobs.refused.connect(self.refused)
        self.history = History(self, self._restore)
        # Ahead of `project` while a large table is being fitted, so that edits build on each other.
        self.latest = project
        self._recorded = project
        self._when_fitted: Callable[[Analysis | None, str], None] = self._show
        self._deferred_problems: list[str] = []
        self.jobs.changed.connect(self._report_soon)

    @classmethod
    def of(cls, project: Project) -> "Workspace":
        return cls(project, *drain(attempt(project.table, project.settings)))

    def set(self, changes: Mapping[str, Any], text: str, *, drag: bool = False) -> None:
        """Edit by control id. Changes with `drag` and the same `text` are one undo step until `settle`."""
        try:
            project = self.latest.changed(changes)
        except InputError as error:
            return self._refuse(str(error))
        if project == self.latest and not drag:
            # The control may be showing a choice that came to nothing.
            return self.changed.emit()
        self.edit(project, text, drag=drag)

    def edit(self, project: Project, text: str, *, drag: bool = False) -> None:
        """Replace the project as one undo step. Settings must be fittable, but a table need not be."""
        if project == self.latest:
            return
        if project.table is not self.latest.table and project.lesson and project.lesson.lesson.needs_table:
            return self._refuse(_LESSONS_TABLE)

        def accept(analysis: Analysis | None, problem: str) -> None:
            if analysis is None and self.analysis is not None and self.latest.table is self.project.table:
                self._refuse(problem)
            else:
                self.history.record(text, self._recorded, self.latest, drag)
                self._recorded = self.latest
                self._show(analysis, problem)

        self._fit(project, accept)

    def settle(self) -> None:
        self.history.settle()

    def cancel(self, key: str) -> None:
        """Stop a job at the user's wish. Cancelling a fit takes back new settings, but no table edit."""
        fitting = key == _FIT and key in self.jobs.running
        self.jobs.cancel(key)
        if fitting and self.latest.table is not self.project.table:
            self._fitted((None, _CANCELLED))
            self.left_unfitted.emit()
        elif fitting:
            bayes, self.latest = self.latest.view.bayes, self.project
            self.set({"bayes": bayes}, "Bayes’ rule")

    def refit(self) -> None:
        """Fit the table whose fit was cancelled."""
        if _FIT not in self.jobs.running:
            self._fit(self.latest, self._show)

    def set_view(self, changes: Mapping[str, Any]) -> None:
        """Change the view with no undo step, as for going to a tab or picking a row."""
        self._change_without_undo(lambda project: project.changed(changes))

    def pick_row(self, row: int, *, explain: bool = False) -> None:
        """Select a row, and clear the what-if values of the last one."""
        fresh = self.latest.view.explain.for_another_row()
        self.set_view({"row": int(row), "explain": fresh} | ({"tab": "explain"} if explain else {}))

    def set_lesson(self, lesson: LessonRun | None) -> None:
        """Set the lesson’s progress with no undo step: undoing a drag must not undo an answer."""
        self._change_without_undo(lambda project: replace(project, lesson=lesson))

    def open(self, project: Project, analysis: Analysis | None, problem: str = "") -> None:
        self.jobs.cancel(_FIT)
        self.history.clear()
        self.settle()
        self.project = self.latest = self._recorded = project
        self.analysis, self.problem = analysis, problem
        self.opened.emit()
        self.changed.emit()

    def refuse_once_fitted(self, problem: str) -> None:
        """Report a problem after any fit under way, whose end would dismiss the message."""
        self._deferred_problems.append(problem)
        self._report_soon()

    def shut_down(self) -> None:
        self.jobs.shut_down()
        # The stack signals as it is destroyed, when its listeners are already gone.
        self.history.blockSignals(True)

    def _report_soon(self) -> None:
        # A job's result is shown just after it is said to have ended, and may start another.
        QTimer.singleShot(0, self, self._report_deferred)

    def _report_deferred(self) -> None:
        if self._deferred_problems and _FIT not in self.jobs.running:
            problems, self._deferred_problems = self._deferred_problems, []
            self.refused.emit(" ".join(problems))

    def _change_without_undo(self, change: Callable[[Project], Project]) -> None:
        self.project, self.latest, self._recorded = map(change, (self.project, self.latest, self._recorded))
        self.changed.emit()

    def _restore(self, project: Project) -> None:
        self.restored.emit()
        self.settle()
        self._recorded = replace(project, lesson=self.latest.lesson)
        self._fit(self._recorded, self._show)

    def _fit(self, project: Project, then: Callable[[Analysis | None, str], None]) -> None:
        under_way = _FIT in self.jobs.running and _same_model(project, self.latest)
        self.latest, self._when_fitted = project, then
        if under_way:
            return
        self.jobs.cancel(_FIT)
        if _same_model(project, self.project) and self.problem != _CANCELLED:
            then(self.analysis, self.problem)
        elif is_large(project.table):
            job = attempt(project.table, project.settings, self.analysis)
            self.jobs.start(_FIT, job, self._fitted, title="Fitting", failed=lambda e: self._refuse(str(e)))
        else:
            then(*drain(attempt(project.table, project.settings, self.analysis)))

    def _fitted(self, outcome: tuple[Analysis | None, str]) -> None:
        self._when_fitted(*outcome)

    def _show(self, analysis: Analysis | None, problem: str) -> None:
        self.project, self.analysis, self.problem = self.latest, analysis, problem
        self.changed.emit()

    def _refuse(self, problem: str) -> None:
        if _FIT not in self.jobs.running:
            self.latest = self.project
        self.changed.emit()
        self.refused.emit(problem)


def _same_model(a: Project, b: Project) -> bool:
    return a.table is b.table and a.settings == b.settings
