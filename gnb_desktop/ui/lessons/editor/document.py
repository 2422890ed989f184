"""The lesson that a teacher is making: its steps, its table, and its saving."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal

from gnb_desktop.data.table import Table, is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.authoring import drafting
from gnb_desktop.study.lessons.authoring.used_columns import what_students_get
from gnb_desktop.study.lessons.files import hand_out
from gnb_desktop.study.state.lesson import MOST_STEPS, SUFFIX, Lesson, Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.editor.draft import Draft
from gnb_desktop.ui.widgets.dialogs import ask_where, save_or_discard, suggested_path
from gnb_desktop.wording import clipped

NEW_LESSON = Lesson("My lesson", ())
_SAVED = "Saved as {path}. It holds the answers: hand it out for practice, but not beside its homework."


class Document(QObject):
    """`index` is the step that is being edited. `table` is the lesson's own, or None if it needs none."""

    changed = Signal()

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window = window
        self.lesson = self._saved = NEW_LESSON
        self.table: Table | None = None
        self.index = 0
        self.draft, self._draft_timer = Draft(window.workspace.jobs), QTimer(self, singleShot=True)
        self._draft_timer.timeout.connect(self._keep_draft)
        window.closed.connect(self._draft_timer.stop)
        window.closed.connect(self.draft.release)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def _is_unsaved(self) -> bool:
        return bool(self.lesson.steps) and self.lesson != self._saved

    def open(self, lesson: Lesson, table: Table | None, saved: Lesson, index: int) -> None:
        self.lesson, self._saved, self.index = lesson, saved, index
        self.table = table if lesson.needs_table else None

    def edit(self, **changes: Any) -> None:
        """Change fields of the lesson, and keep a draft of it soon."""
        self.lesson = replace(self.lesson, **changes)
        self.changed.emit()
        if not self._draft_timer.isActive():
            self._draft_timer.start(60_000 if self.table is not None and is_large(self.table) else 2_000)

    def use_table(self, table: Table, others: tuple[Step, ...]) -> None:
        """Make `table` the lesson's, or raise InputError if the steps `others` need another."""
        drafting.check_table(table, others, self.table)
        self.table = None if table.example else table

    def capture_step(self, project: Project) -> None:
        """Add a step that starts as `project` is, after the current one."""
        steps = list(self.lesson.steps)
        if len(steps) == MOST_STEPS:
            raise InputError(f"A lesson can have at most {MOST_STEPS} steps.")
        self.use_table(project.table, self.lesson.steps)
        self.index = min(self.index + 1, len(steps))
        steps.insert(self.index, drafting.captured(Step(TABS[project.view.tab]), project))
        self.edit(steps=tuple(steps))

    def replace_step(self, step: Step) -> None:
        steps = self.lesson.steps
        self.edit(steps=(*steps[: self.index], step, *steps[self.index + 1 :]))

    def move_step(self, by: int) -> None:
        steps = list(self.lesson.steps)
        steps.insert(self.index + by, steps.pop(self.index))
        self.index += by
        self.edit(steps=tuple(steps))

    def remove_step(self) -> None:
        steps = list(self.lesson.steps)
        del steps[self.index]
        self.index = max(0, min(self.index, len(steps) - 1))
        self.edit(steps=tuple(steps))

    def may_leave(self) -> bool:
        """Offer to save any changes, and return whether the teacher is done with the lesson."""
        if self._is_unsaved:
            question = f"Save the lesson “{clipped(self.lesson.title, 60)}”?\nIt will be lost if you do not."
            if not save_or_discard(self._window, question, self.save):
                return False
        self._drop_draft()
        return True

    def save(self) -> bool:
        own = self.lesson.needs_table
        kind, suffix = ("gnb-desktop projects", ".gnb") if own else ("gnb-desktop lessons", SUFFIX)
        path = ask_where(self._window, "Save the lesson", kind, suggested_path(self.lesson.title, suffix))
        if path is None:
            return False
        lesson, jobs = self.lesson, self._window.workspace.jobs

        def saved(_: None) -> None:
            self._saved = lesson
            self._drop_draft()
            self._window.say(f"{_SAVED.format(path=path)} {what_students_get(lesson, self.table)}".strip())

        jobs.start("lesson-save", hand_out(lesson, self.table, path), saved, title="Saving the lesson")
        jobs.wait()
        return self._saved is lesson

    def _keep_draft(self) -> None:
        if self._is_unsaved:
            self.draft.keep(self.lesson, self.table)

    def _drop_draft(self) -> None:
        self._draft_timer.stop()
        self.draft.drop()
