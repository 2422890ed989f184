"""The one owner of the lesson session. It puts each step on screen and stores the progress."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gnb_desktop.data.table import Table, is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.practice.mastery import MasteryStore
from gnb_desktop.study.lessons.practice.skills import practice_round, review_round, skills
from gnb_desktop.study.lessons.progress_store import ProgressStore
from gnb_desktop.study.lessons.recap import new_seed, retry
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.page import Page, same_table
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.lessons.steps.states import applied, difference
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Lesson, State
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import View
from gnb_desktop.study.storage.changes import same_work
from gnb_desktop.ui.session.saving import Saving
from gnb_desktop.ui.state.preferences import user_folder
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.widgets.typed_number import enter_typed_number
from gnb_desktop.work import Job, drain

_JOB, _KEEP_MS = "lesson", 1000
_Failed = Callable[[InputError], None]


def _unchecked_screen(run: LessonRun, step: int) -> State | None:
    return last.state if run.homework and (last := run.unchecked_try(step)) else None


class Player(QObject):
    """Plays a lesson, with no widgets. The project’s `lesson` mirrors `session.run` and signals changes."""

    # Carries whether the lesson has only just started.
    step_entered = Signal(bool)
    page_ready = Signal()
    finished = Signal(object)

    def __init__(self, workspace: Workspace, saving: Saving) -> None:
        super().__init__(workspace)
        self._workspace, self._saving = workspace, saving
        self.store = ProgressStore(user_folder() / "lessons")
        self.mastery = MasteryStore(user_folder() / "mastery.json")
        self.session: Session | None = None
        # The project as it was when the lesson's panel was closed.
        self._left_at = workspace.project
        saving.is_kept = self._is_kept
        # A goal is tested once the change is complete: a step's own screen arrives in several.
        self._noticing = QTimer(self, singleShot=True, interval=0)
        self._noticing.timeout.connect(self._notice_screen)
        workspace.changed.connect(self._noticing.start)
        # Painting, and work on a goal in homework, count as kept, so the store must have them after a kill.
        self._keeping = QTimer(self, singleShot=True, interval=_KEEP_MS)
        self._keeping.timeout.connect(self.keep_screen)
        workspace.changed.connect(self._keep_soon)
        workspace.stroke_ended.connect(self.keep_screen, Qt.ConnectionType.QueuedConnection)
        workspace.changed.connect(self._adopt_opened_lesson)
        self._adopt_opened_lesson()

    @property
    def notices_goals(self) -> bool:
        """Whether goals are tested at every change. On a large table that would slow each drag."""
        return not (self.in_homework or is_large(self._workspace.project.table))

    @property
    def in_homework(self) -> bool:
        return self.session is not None and self.session.run.homework is not None

    def start(self, lesson: Lesson, seed: str | None = None, step: int | None = None) -> None:
        """Play a lesson from where it was left or from `step`, on the numbers of `seed` if it has one."""
        now = self.session
        if now is None or (now.run.lesson, now.run.seed) != (lesson, seed) or now.opened_from == "editor":
            now = Session(self.store.load(lesson, seed), "menu")
        place = now.run.place_to_resume if step is None else step
        self._enter(
            now.at_step(place), screen=now.run.screen if step is None and place == now.run.step else None
        )

    def play(self, session: Session) -> None:
        """Enter a session at its current step, as for homework, which brings its own run and table."""
        self._enter(session, screen=session.run.screen or _unchecked_screen(session.run, session.run.step))

    def practise(self, skill: str, *, fresh: bool = False) -> None:
        """Go on with a skill's round if it was left part of the way through, or else draw a new one."""
        run = None if fresh else self.store.last_round(skills()[skill])
        if run is None or run.finished or (run.settled and run.step + 1 == len(run.lesson.steps)):
            run = practice_round(skill, new_seed())
        self.start(run.lesson, run.seed)

    def review(self) -> None:
        run = review_round(self.mastery.mastery(), new_seed())
        self.start(run.lesson, run.seed)

    def retry(self) -> None:
        """Play the steps that were missed, on new numbers where they vary."""
        if (now := self.session) and (run := retry(now.run)):
            self._enter(Session(run, "project" if run.lesson.needs_table else "menu", now.table))

    def preview(self, run: LessonRun, table: Table | None) -> None:
        self._enter(Session(run, "editor", table, before_preview=self.session))

    def restart(self) -> None:
        if now := self.session:
            self._enter(replace(now.at_step(0), run=now.run.cleared(), passed=0), clear=True)

    def go_to(self, step: int) -> None:
        """Enter a step, counted from 0. The one after the last finishes the lesson."""
        enter_typed_number()
        self._note_work_on_goal()
        if (now := self.session) and step < len(now.run.lesson.steps):
            # From a goal that was reached and left, returning to the step shows its solution.
            returning = step == now.run.step
            screen = None if returning else _unchecked_screen(now.run, step)
            self._enter(now.at_step(step), screen=screen, with_painting=not (now.off_goal and returning))
        elif now:
            self.close()
            if now.opened_from != "editor" and not now.run.homework:
                self.finished.emit((self.session or now).run if now.run.interrupted else now.run)

    def turn(self, by: int) -> None:
        """Go on or back by some steps. From the recap, the way back is to the last step."""
        if (now := self.session) and (step := now.run.step + (0 if now.run.hidden else by)) >= 0:
            self.go_to(step)

    def type_answer(self, text: str, part: int | None = None) -> None:
        if now := self.session:
            self._record(replace(now, run=now.run.typed(text, part)), now.run)

    def check_part(self, part: int, given: str) -> None:
        """Mark a part of the calculation, or raise InputError if it cannot be marked."""
        if (now := self.session) and now.page:
            self._record(now.checked_part(part, given), now.run)

    def see_in_app(self) -> None:
        self._set(self.session and replace(self.session, in_app=True))

    def keep_screen(self) -> None:
        """Store how the student has changed the step's screen, for when they come back."""
        project = self._workspace.latest
        if self.session and self.session.opened_from == "gradebook":
            return
        self._note_work_on_goal()
        if (now := self.session) and now.page and not now.run.hidden and self._is_kept(project):
            screen = difference(project, now.scene.project) or None
            if screen != self.store.load(now.run.lesson, now.run.seed).screen:
                self.store.save(replace(now.run, screen=screen), now.run)

    def check(self, given: str) -> None:
        """Mark an answer, or raise InputError if it cannot be marked."""
        if (now := self.session) and now.page:
            if now.run.homework and (stored := self.store.load(now.run.lesson)).homework:
                # Tries in another window count too.
                now = replace(now, run=stored.filled_from(now.run)).with_run(step=now.run.step)
            self._record(now.checked(given, self._workspace.project, self._workspace.analysis), now.run)

    def take_hint(self) -> None:
        if now := self.session:
            self._record(replace(now, run=now.run.hinted()), now.run)

    def give_up(self) -> None:
        if (now := self.session) and now.page:
            self._record(now.given_up(), now.run)

    def reopen(self) -> None:
        self._set(self.session and self.session.with_run(hidden=False))

    def close(self) -> None:
        """Hide the lesson. Its answers stay in the project, for the report and for coming back."""
        enter_typed_number()
        self._note_work_on_goal()
        if self.session and self.in_homework:
            # Hiding it would uncover its answers.
            return self.finished.emit(self.session.run)
        self._left_at = self._workspace.latest
        self._set(self.session and self.session.closed())

    def end_review(self) -> None:
        """Leave a student's screen, for the work that was open before it."""
        self._workspace.jobs.cancel(_JOB)
        self._saving.resume()

    def remove(self) -> None:
        self._set(None)

    def show(self, scene: Scene, session: Session | None, *, as_new: bool = False) -> bool:
        """Put a scene on screen beside `session`. Return False if the user would rather keep their work."""
        now, project, run = self._workspace.latest, scene.project, session.run if session else None
        on_table = same_table(now.table, project.table)
        if not as_new and (on_table or (now.table.example and project.table.example and now.lesson)):
            self._set(session)
            table = now.table if on_table else project.table
            self._workspace.edit(replace(project, table=table, lesson=run), "Lesson step")
            return True
        # A step replaces the inputs of Bayes' rule too, which opening an example leaves alone.
        typed = now.view.bayes != View().bayes and (now.lesson is None or now.lesson.hidden)
        if session and session.opened_from == "gradebook":
            self._saving.suspend(partial(setattr, self, "session", self.session))
        elif not self._saving.may_leave(closing=typed):
            return False
        self.session = session
        self._workspace.open(replace(project, lesson=run), scene.analysis)
        if run and not (as_new and self._all_stored):
            self._saving.count_as_kept(run.cleared())
        return True

    def run_job(
        self, key: str, job: Job[Any], table: Table | None, done: Callable[[Any], None], failed: _Failed
    ) -> None:
        """Run a step's job at once, or in the background if the lesson's own table is large."""
        self._workspace.jobs.cancel(key)
        if table is not None and is_large(table):
            return self._workspace.jobs.start(key, job, done, title="Working out the step", failed=failed)
        try:
            result = drain(job)
        except InputError as error:
            return failed(error)
        done(result)

    @property
    def _all_stored(self) -> bool:
        """Whether the store holds all the progress, and the project has no file that should hold it too."""
        return not self.store.unwritten and self._saving.path is None

    def _is_kept(self, project: Project) -> bool:
        """Whether a project holds no more than a step's screen and answers that the store has."""
        now = self.session
        if now and now.run.homework:
            return not self.store.unwritten
        if now is None or now.page is None or now.opened_from != "menu" or not self._all_stored:
            return False
        in_lesson = not now.run.hidden or same_work(project, self._left_at)
        return in_lesson and now.page.is_about(project.table)

    def _keep_soon(self) -> None:
        step = self.session.page.step if self.session and self.session.page else None
        if step and (step.is_on_canvas or (step.goal and self.in_homework)) and not self._keeping.isActive():
            self._keeping.start()

    def _note_work_on_goal(self) -> None:
        if (now := self.session) and not now.run.hidden and now.opened_from != "gradebook":
            project = self._workspace.latest
            after = now.with_painting(project.table).with_unchecked_screen(project)
            if after is not now:
                self._set(after)
                self._store(after, now.run)

    def _notice_screen(self) -> None:
        now, project = self.session, self._workspace.project
        if now is None or now.run.hidden or is_large(project.table):
            return
        after = now.noticing_goal(project, self._workspace.analysis) if self.notices_goals else now
        after = after.noticing_drift(project, self._workspace.analysis)
        if after.run is not now.run:
            self._record(after, now.run)
        elif after is not now:
            self._set(after)

    def _set(self, session: Session | None) -> None:
        self.session = session
        self._workspace.set_lesson(session.run if session else None)

    def _adopt_opened_lesson(self) -> None:
        """Take up a lesson that came with a project, and leave the screen as it was saved."""
        if self._workspace.project.lesson is not (self.session and self.session.run):
            self._workspace.jobs.cancel(_JOB)
            self.session = Session.of(self._workspace.project)
        if (now := self.session) and not (now.page or now.problem or _JOB in self._workspace.jobs.running):
            job = page_of(now.run.lesson, now.run.step, now.table, self._workspace.analysis, now.run.seed)
            self.run_job(_JOB, job, now.table, self._take_page, lambda e: self._take_page(None, str(e)))

    def _take_page(self, page: Page | None, problem: str = "") -> None:
        self.session = self.session and replace(self.session, page=page, problem=problem)
        self.page_ready.emit()

    def _enter(
        self, target: Session, clear: bool = False, screen: State | None = None, with_painting: bool = True
    ) -> None:
        starting = self.session is None or target.run.lesson is not self.session.run.lesson
        from_menu, base = target.opened_from == "menu", self.store.load(target.run.lesson, target.run.seed)
        if from_menu and not clear:
            target = replace(target, run=target.run.filled_from(base))

        if target.run.homework and (answer := target.run.answer(target.run.step)) and answer.attempts:
            screen = screen or answer.attempts[-1].state

        def arrive(page: Page) -> None:
            session = replace(target, page=page)
            as_new = (starting and target.opened_from != "editor") or (from_menu and self._all_stored)
            if self.show(session.scene, session, as_new=as_new):
                self._store(session, base if clear else session.run)
                painting = with_painting and target.opened_from != "gradebook" and session.run.painting
                if screen or painting:
                    with suppress(InputError):
                        project = applied(self._workspace.latest, screen or {})
                        if painting:
                            project = replace(project, table=applied(page.start.project, painting).table)
                        self._workspace.edit(project, "Continue")
                self.step_entered.emit(starting)

        def fail(error: InputError) -> None:
            if starting:
                self._workspace.refused.emit(str(error))
            else:
                self._set(replace(target, problem=str(error)))

        run = target.run
        job = page_of(run.lesson, run.step, target.table, self._workspace.analysis, run.seed)
        self.run_job(_JOB, job, target.table, arrive, fail)

    def _record(self, after: Session, base: LessonRun) -> None:
        self._set(after)
        self._store(after, base)
        if after.run.answers != base.answers and after.opened_from == "menu" and not after.run.homework:
            self.mastery.record(after.run)
        if after.page and (after.page.step.then or after.drift) and after.shows_answer and not after.reached:
            self.show(after.scene, after, as_new=after.opened_from == "menu" and self._all_stored)

    def _store(self, session: Session, base: LessonRun) -> None:
        """Store the changes since `base`. A project with a file may be someone else's, and is left out."""
        run = session.run
        unfiled = session.opened_from == "project" and self._saving.path is None and bool(run.answers)
        if (run.homework or not run.lesson.needs_table) and (session.opened_from == "menu" or unfiled):
            self.store.save(run, run.cleared() if unfiled else base)
            if self._all_stored:
                self._saving.count_as_kept(run)
