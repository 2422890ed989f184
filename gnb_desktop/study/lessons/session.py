"""The state of the lesson player, and how each thing that a student does changes it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.lessons.steps.answers.hints import MORE_DIGITS
from gnb_desktop.study.lessons.steps.guidance import drift, shortfall
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.painted import painting_between
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.lessons.steps.states import changed_ids, difference
from gnb_desktop.study.state.lesson_run import Attempt, LessonRun, Verdict
from gnb_desktop.study.state.project import Project


@dataclass(frozen=True, eq=False)
class Session:
    """One lesson being played. Only `run` is saved."""

    run: LessonRun
    opened_from: Literal["menu", "project", "editor", "gradebook"]
    # The lesson's own table, if it has one, whatever the student has opened since.
    table: Table | None = None
    # None until the step has been worked out, or if it cannot be, as `problem` then explains.
    page: Page | None = None
    problem: str = ""
    # The project with which the student has just reached the step's goal.
    reached: Project | None = None
    # Whether the screen has since left a goal that is settled.
    off_goal: bool = False
    # While the question is open, a sentence on what has moved that it depends on.
    drift: str = ""
    # Whether the student has asked to see in the app a step that is solved on paper.
    in_app: bool = False
    before_preview: "Session | None" = None
    # How many steps the student has been past since the lesson was opened.
    passed: int = 0

    @classmethod
    def of(cls, project: Project) -> "Session | None":
        """Return the session of the lesson that a project holds, if it holds one."""
        run = project.lesson
        return cls(run, "project", project.table if run.lesson.needs_table else None) if run else None

    def with_run(self, **changes: Any) -> "Session":
        return replace(self, run=replace(self.run, **changes))

    def at_step(self, step: int) -> "Session":
        """Return the session at the start of a step, whose page is still to be worked out."""
        run = replace(self.run, step=step, hidden=False, screen=None)
        passed = self.passed if step == self.run.step else max(self.passed, self.run.step + 1)
        return Session(run, self.opened_from, self.table, before_preview=self.before_preview, passed=passed)

    def closed(self) -> "Session | None":
        """Return the session with its panel hidden or, for a preview or a retry, the one it interrupted."""
        if whole := self.run.interrupted:
            return Session(replace(whole.credited(self.run), hidden=True), self.opened_from, self.table)
        return self.before_preview if self.opened_from == "editor" else self.with_run(hidden=True)

    def checked(self, given: str, project: Project, analysis: Analysis | None) -> "Session":
        """Mark an answer, or for a goal the student's project. An InputError costs no try."""
        assert self.page is not None
        if self.page.step.written:
            return replace(self, run=self.run.typed(given))
        if self.run.homework and self.run.settled:
            return self
        if self.page.step.kind != "goal":
            self._ask_for_digits(given)
            self._refuse_repeat(Attempt(given, False))
            return replace(self, run=self.run.answered(given, self._told(self.page.judge(given)[0])))
        verdict, quantities = self.page.judge_goal(project, analysis)
        state = difference(project, self.page.start.project)
        self._refuse_repeat(Attempt("", False, state=state))
        reached = project if verdict == "right" else None
        if verdict == "wrong" and analysis is not None:
            quantities = shortfall(self.page, project, analysis)
        # In homework, the goal's quantities could be another question's answer.
        quantities = "" if self.run.homework else quantities
        return replace(self, run=self.run.answered(quantities, self._told(verdict), state), reached=reached)

    def _ask_for_digits(self, given: str, part: int | None = None) -> None:
        """Raise InputError for a true rounding that is too short. In homework that would be a free clue."""
        assert self.page is not None
        if not self.run.homework and self.page.mark(given, part).hint == MORE_DIGITS:
            raise InputError(MORE_DIGITS)

    def _refuse_repeat(self, attempt: Attempt) -> None:
        """Raise InputError for a miss in homework that is sent again, as by a double click."""
        answer = self.run.answer(self.run.step)
        if self.run.homework and answer and answer.verdict == "wrong" and attempt in answer.attempts:
            raise InputError("You have tried that already, so this cost no try.")

    def _told(self, verdict: Verdict) -> Verdict:
        """Return as much of a verdict as the student is to know."""
        if self.run.homework is None:
            return verdict
        if not self.run.homework.rules.tells(self.run.lesson.steps[self.run.step]):
            return "recorded"
        return "right" if verdict == "right" else "wrong"

    def checked_part(self, part: int, given: str) -> "Session":
        """Mark one part of the step's calculation. Raises InputError for what cannot be marked."""
        assert self.page is not None
        self._ask_for_digits(given, part)
        return replace(self, run=self.run.answered_part(part, given, self.page.mark(given, part).right))

    def noticing_goal(self, project: Project, analysis: Analysis | None) -> "Session":
        """Return the session with its goal settled if `project` reaches it, or noted as left if not."""
        if self.page is None or self.page.step.kind != "goal":
            return self
        try:
            reached = self.page.judge_goal(project, analysis)[0] == "right"
        except InputError:
            reached = False
        if self.run.settled:
            return self if self.off_goal != reached else replace(self, off_goal=not reached)
        return self.checked("", project, analysis) if reached else self

    def noticing_drift(self, project: Project, analysis: Analysis | None) -> "Session":
        """Return the session with a note of whether the screen has left what its question depends on."""
        page, moved = self.page, ""
        is_open = not self.run.settled and self.opened_from != "gradebook"
        if page and analysis and is_open and page.step.kind in ("number", "choice", "goal"):
            moved = drift(page, project, analysis)
        return self if moved == self.drift else replace(self, drift=moved)

    @property
    def parts_are_open(self) -> bool:
        """Whether to offer the parts of the calculation, as is done after a miss or a hint."""
        offered = bool(self.page and self.page.parts) and not self.run.homework
        return offered and self.run.outcome(self.run.step) == "not yet"

    def with_painting(self, table: Table) -> "Session":
        """Return the session with what `table` shows to be painted for the step's goal."""
        page = self.page
        if page is None or page.step.kind != "goal" or not (page.step.is_on_canvas and page.is_about(table)):
            return self
        state = painting_between(table, page.start.project.table)
        # The step's own solution is on show, and must not take the place of the student's.
        is_solution = state and self.run.settled and not painting_between(table, self.scene.project.table)
        if is_solution or state == self.run.painting:
            return self
        return replace(self, run=self.run.with_painting(state))

    def with_unchecked_screen(self, project: Project) -> "Session":
        """Return the session with how `project` is set up for a goal in homework, which counts unchecked."""
        page = self.page
        if not (self.run.homework and page and page.step.kind == "goal" and page.is_about(project.table)):
            return self
        state = difference(project, page.start.project)
        run = self.run.with_unchecked_screen(state if changed_ids(state) - {"tab"} else None)
        return self if run is self.run or self.run.settled else replace(self, run=run)

    def given_up(self) -> "Session":
        answer = self.run.answer(self.run.step)
        return replace(self, run=self.run.answered(answer.given if answer else "", "shown"))

    def is_on_paper(self, project: Project) -> bool:
        """Whether the step is shown alone, with the tabs out of sight."""
        wanted = self.page is not None and self.page.step.on_paper and not (self.in_app or self.run.hidden)
        return wanted and not self.has_wandered(project)

    def is_stale(self, project: Project) -> bool:
        """Whether the screen has changed since the last missed try at a goal."""
        answer = self.run.answer(self.run.step)
        if self.page is None or self.page.step.kind != "goal" or answer is None or answer.settled:
            return False
        tried = answer.attempts[-1].state if answer.attempts else None
        return tried != difference(project, self.page.start.project)

    @property
    def shows_answer(self) -> bool:
        """Whether the step's answer may go on screen. Homework shows only one that the student has found."""
        run = self.run
        if run.homework:
            return run.answer_is_right(run.step) and run.lesson.steps[run.step].kind != "goal"
        return run.settled

    @property
    def scene(self) -> Scene:
        """What the step puts on screen: its start or, once it is answered or being marked, its answer."""
        assert self.page is not None
        if self.opened_from == "gradebook":
            return self.page.start if self.page.step.kind == "goal" else self.page.end
        return self.page.end if self.shows_answer else self.page.start

    def has_wandered(self, project: Project) -> bool:
        """Whether the student has changed the table, or more of the screen than the step asks them to."""
        if self.page is None:
            return False
        if self.drift or not self.page.is_about(project.table):
            return True
        step, changed = self.page.step, changed_ids(difference(project, self.scene.project))
        if step.kind == "goal":
            fixed = (self.page.fixed_ids | {"tab", "settings.target"}) - changed_ids(step.then) - {*step.free}
            return self.off_goal if self.run.settled else bool(changed & fixed)
        # A probe is stored with the name of its feature.
        changed -= {step.point, *step.show, "features.feature", "band.feature"}
        if step.show or step.kind in ("read", "written") or self.run.settled:
            # All that is in sight may be tried, though a picture's id is not that of the value it drags.
            return any(id == "tab" or id.startswith("settings.") for id in changed)
        return bool(changed)
