"""Does what the editor's buttons ask, and keeps the screen in step with the lesson that is being made."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.authoring import draft_checks, drafting
from gnb_desktop.study.lessons.authoring.draft_checks import WorkedDraft
from gnb_desktop.study.lessons.authoring.varying import recaptured_draws, trial
from gnb_desktop.study.lessons.identity import editable
from gnb_desktop.study.lessons.steps.page import Page, same_table
from gnb_desktop.study.lessons.steps.placeholders import Quantities, Scene
from gnb_desktop.study.lessons.steps.variation import varies
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.editor.document import NEW_LESSON, Document
from gnb_desktop.ui.lessons.editor.fields import PartsField
from gnb_desktop.ui.lessons.editor.panel import EditorPanel
from gnb_desktop.ui.lessons.editor.picker import ScreenPicker
from gnb_desktop.ui.lessons.editor.picking.page import PickRequest
from gnb_desktop.ui.lessons.editor.preview import LessonPreview
from gnb_desktop.ui.lessons.player.player import Player
from gnb_desktop.ui.session.saving import Saving
from gnb_desktop.ui.widgets.dialogs import confirm
from gnb_desktop.wording import clipped

_STEP_JOB, _TRIAL_JOB = "lesson-step", "lesson-trial"
_PROMPTS: dict[PartsField, str] = {
    "show": "Click all that students should see. The rest is put away.",
    "cover": "Click all that should show a ? until the question is answered.",
    "point": "Click the control or picture to draw a ring round.",
}


class LessonEditor(QObject):
    """Owns the editor's panel and its lesson. Its pages call on it as their `EditorHost`."""

    def __init__(
        self, window: BaseWindow, player: Player, saving: Saving, make: Callable[[Lesson, Table | None], None]
    ) -> None:
        """`make` opens the page that makes homework of a lesson."""
        super().__init__(window)
        self._make, is_kept = make, saving.is_kept
        # The step's screen that was last put on show, which the lesson holds and so needs no saving.
        self._shown: Scene | None = None
        saving.is_kept = lambda project: (
            is_kept(project) or (not saving.path and self._is_step_screen(project))
        )
        self._window, self._player, self._workspace = window, player, window.workspace
        self._document = Document(window)
        self._document.changed.connect(self._list_steps)
        self._preview = LessonPreview(window, player, self._document)
        self._page, self._open = 0, False
        self._worked: WorkedDraft | None = None
        self._build()
        window.rebuilt.connect(self._build)
        window.resized.connect(lambda: self.panel.fit(window))
        self._workspace.changed.connect(self._update_visibility)

    def begin(self) -> None:
        if self._open:
            self._player.close()
        elif left_behind := self._document.draft.take_over():
            self._open_lesson(*left_behind, saved=NEW_LESSON)
            self._window.say("This lesson was never saved, so it is back. Close the editor to discard it.")
        else:
            self._open_lesson(editable(NEW_LESSON), None, saved=NEW_LESSON)

    def copy(self) -> None:
        if (session := self._player.session) and session.opened_from == "editor":
            self._player.close()
        elif session and self.may_leave():
            lesson = editable(session.run.lesson)
            self._open_lesson(lesson, session.table, saved=lesson, index=session.run.step)

    def close(self) -> bool:
        """Close the editor, unless the teacher would rather go on. Return whether it is closed."""
        self._open = not self.may_leave()
        self._update_visibility()
        return not self._open

    def make_homework(self) -> None:
        lesson, table = self.lesson, self._document.table
        job = draft_checks.check_lesson(lesson, table)
        self._workspace.jobs.start(
            "lesson-check", job, lambda _: self._make(lesson, table), title="Checking the lesson"
        )

    def may_leave(self) -> bool:
        return not self._open or self._document.may_leave()

    @property
    def lesson(self) -> Lesson:
        return self._document.lesson

    @property
    def step(self) -> Step:
        return self._document.step

    @property
    def quantities(self) -> Quantities | None:
        return self._worked.quantities if self._worked else None

    def edit(self, **changes: Any) -> None:
        draft_checks.check_size(step := drafting.retitled(self.step, replace(self.step, **changes)))
        moved = step.then != self.step.then
        self._document.replace_step(step)
        if moved:
            self._work_out()
        else:
            self._refresh()

    def try_edit(self, **changes: Any) -> None:
        try:
            self.edit(**changes)
        except InputError as error:
            self.panel.page.refresh()
            self.complain(str(error))

    def edit_lesson(self, **changes: str) -> None:
        self._document.edit(**changes)

    def complain(self, problem: str) -> None:
        self.panel.say(f"⚠ {problem[:1].upper()}{problem[1:]}")

    def pick_quantity(self, prompt: str, done: Callable[[Quantity], object], numbers: bool = False) -> None:
        if self._return_to_step(any_tab=True):
            self._picker.quantity(prompt, done, numbers)

    def pick_parts(self, field: PartsField) -> None:
        def done(ids: tuple[str, ...]) -> None:
            self.try_edit(**{field: ids[0] if field == "point" else ids})

        if self._return_to_step(any_tab=False):
            held = None if field == "point" else getattr(self.step, field)
            self._picker.parts(PickRequest(_PROMPTS[field], done, held))

    def placeholder(self, quantity: Quantity) -> str:
        """Return how to name a quantity in the step's words, at the value that the teacher has just seen."""
        with suppress(InputError):
            if both := self.quantities:
                before, after = both.before[quantity.id].value, both.after[quantity.id].value
                if quantity.value == before != after:
                    return f"{{before:{quantity.id}}}"
        return f"{{{quantity.id}}}"

    def name_of(self, id: str) -> str:
        return self._picker.name_of(id, self.quantities.before if self.quantities else None)

    def capture_ending(self) -> None:
        if quantities := self.quantities:
            start = quantities.before.project
            self._with_screen(
                lambda project: self._document.replace_step(drafting.with_ending(self.step, project, start))
            )

    def _return_to_step(self, any_tab: bool) -> bool:
        """Bring back the step's screen if another table or tab is on show. Return whether it is there."""
        if self.quantities is None:
            return False
        now, start = self._workspace.project, self.quantities.before
        there = same_table(now.table, start.project.table) and self._workspace.analysis is not None
        if there and (any_tab or now.view.tab == start.project.view.tab):
            return True
        return self._show(start)

    def _build(self) -> None:
        central = self._window.central_widget
        panel = self.panel = EditorPanel(self, central, central.tab_bar, self._preview.play)
        self._picker = ScreenPicker(self._window, self._player, panel)
        central.beside_tabs.addWidget(panel)
        panel.fit(self._window)
        panel.title.textEdited.connect(lambda title: self.edit_lesson(title=title))
        panel.selected.connect(self._select)
        panel.page_bar.setCurrentIndex(self._page)
        panel.page_turned.connect(self._page_turned)
        panel.up.clicked.connect(lambda: self._move(-1))
        panel.down.clicked.connect(lambda: self._move(1))
        panel.capture.clicked.connect(lambda: self._with_screen(self._capture))
        panel.recapture.clicked.connect(lambda: self._with_screen(self._recapture))
        panel.restore.clicked.connect(lambda: self._work_out(show_start=True))
        panel.delete.clicked.connect(self._remove)
        panel.preview.clicked.connect(lambda: self._preview.play())
        panel.save.clicked.connect(self._document.save)
        panel.close_button.clicked.connect(self.close)
        panel.homework.clicked.connect(self.make_homework)
        self._update_visibility()
        self._load(show_start=False)

    def _update_visibility(self) -> None:
        project, both = self._workspace.project, self.quantities
        self.panel.setVisible(shown := self._open and (project.lesson is None or project.lesson.hidden))
        self._window.editing.emit(self._open)
        if shown and self._preview.is_playing:
            self._preview.is_playing = False
            QTimer.singleShot(0, self, self._end_preview)
        scenes = (both.before, both.after) if both and shown else ()
        self.panel.drift.setVisible(bool(scenes) and not any(drafting.is_showing(project, s) for s in scenes))

    def _open_lesson(self, lesson: Lesson, table: Table | None, saved: Lesson, index: int = 0) -> None:
        self._document.open(lesson, table, saved, index)
        self._open = True
        self._player.close()
        self._update_visibility()
        self._load(show_start=True)

    def _show(self, scene: Scene) -> bool:
        if shown := self._player.show(scene, self._player.session):
            self._shown = scene
        return shown

    def _is_step_screen(self, project: Project) -> bool:
        """Return whether a project is no more than a step's screen, on a table that is not the teacher's."""
        session = self._player.session
        stored = session is None or (session.opened_from != "project" and not self._player.store.unwritten)
        if (
            self._shown is None
            or self._document.table is not None
            or project.pins
            or not (self._open and stored)
        ):
            return False
        return drafting.is_showing(project, self._shown)

    def _page_turned(self) -> None:
        self._page = self.panel.page_bar.currentIndex()
        self._refresh()

    def _select(self, index: int) -> None:
        self._document.index = index
        self._load(show_start=True)

    def _load(self, show_start: bool) -> None:
        """Fill the pages with the current step."""
        self._list_steps()
        self.panel.say("")
        if self.lesson.steps:
            self.panel.load_step()
            return self._work_out(show_start)
        self._worked = None
        self._workspace.jobs.cancel(_STEP_JOB)
        self._workspace.jobs.cancel(_TRIAL_JOB)
        self._update_visibility()

    def _work_out(self, show_start: bool = False) -> None:
        def ready(worked: WorkedDraft) -> None:
            self._worked = worked
            if show_start:
                self._show(worked.quantities.before)
            elif drafting.is_showing(self._workspace.project, worked.quantities.before):
                self._shown = worked.quantities.before
            self._update_visibility()
            self._refresh()

        def failed(error: InputError) -> None:
            self._refresh()
            self.complain(str(error))
            self.panel.drift.show()

        self._worked = None
        job = draft_checks.work_out_draft(
            self.step, self._document.index, self._document.table, self._workspace.analysis
        )
        self._player.run_job(_STEP_JOB, job, self._document.table, ready, failed)
        if _STEP_JOB in self._workspace.jobs.running:
            self._refresh()

    def _refresh(self) -> None:
        """Bring the page up to date, and say what the step's answer is or what it lacks."""
        self._workspace.jobs.cancel(_TRIAL_JOB)
        if not self.lesson.steps:
            return
        self.panel.page.refresh()
        self.panel.variants.show_trial(None)
        if self._worked is None:
            return
        try:
            page = draft_checks.checked_page(self.step, self._worked)
        except InputError as error:
            return self.complain(str(error))
        lead = "✓ Your solution" if self.step.goal else "✓ Answer"
        self.panel.say(page.answer and f"{lead}: {page.answer}")
        if self.panel.page is self.panel.variants and varies(self.step):
            self._try_variants(page)

    def _try_variants(self, page: Page) -> None:
        self._workspace.jobs.start(
            _TRIAL_JOB,
            trial(self.lesson, page, self._document.table),
            lambda found: self.panel.variants.show_trial(found),
            failed=lambda error: self.panel.variants.show_trial(None, str(error)),
        )

    def _end_preview(self) -> None:
        """Put the step's own screen back, unless the preview was left for another table."""
        start = self.quantities.before if self.quantities and self.panel.isVisible() else None
        if start and same_table(self._workspace.project.table, start.project.table):
            self._show(start)

    def _with_screen(self, act: Callable[[Project], None]) -> None:
        """Call `act` with the project on screen and reload the step, or say why that cannot be done."""
        try:
            if self._workspace.analysis is None:
                raise InputError(self._workspace.problem)
            act(self._workspace.project)
        except InputError as error:
            self.complain(str(error))
        else:
            self._load(show_start=False)

    def _capture(self, project: Project) -> None:
        self._document.capture_step(project)
        self._worked = None
        self.panel.page_bar.setCurrentIndex(0)

    def _recapture(self, project: Project) -> None:
        step = drafting.captured(self.step, project, self._document.table)
        if step.uses_data and step.table is None:
            self._document.use_table(
                project.table, tuple(each for each in self.lesson.steps if each is not self.step)
            )
        if self.quantities and (analysis := self._workspace.analysis):
            old = self.quantities.before
            step = replace(step, vary=recaptured_draws(step, old, Scene(project, analysis)))
            if old.project.view.tab != project.view.tab:
                # Another tab has none of these, and would be left empty.
                step = replace(step, show=(), point="")
        self._document.replace_step(step)

    def _move(self, by: int) -> None:
        self._document.move_step(by)
        self._work_out()

    def _remove(self) -> None:
        question = f"Delete the step “{clipped(self.step.title, 60)}”?"
        if not (self.step.text or self.step.question) or confirm(self._window, question):
            self._document.remove_step()
            self._load(show_start=False)

    def _list_steps(self) -> None:
        self.panel.show_lesson(self.lesson, self._document.index)
