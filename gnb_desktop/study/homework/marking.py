"""Marking hand-ins afresh from the master, the student's id and what they typed or reached."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
from msgspec import Struct

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis, analyse
from gnb_desktop.study.formatting.quantity import CommonMistake
from gnb_desktop.study.homework.collecting import Found, collect
from gnb_desktop.study.homework.hand_in import HandIn, Try
from gnb_desktop.study.homework.homework import Homework, VariantPages
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.states import applied
from gnb_desktop.study.state.lesson_run import Answer, Attempt, LessonRun, Verdict
from gnb_desktop.study.state.project import Project
from gnb_desktop.work import Job, Progress, stage

_MOST_FITS = 200


class StepResult(Struct, frozen=True, omit_defaults=True):
    """The answer that counts at a question, if `tries` is above 0. `right` is None for a written one."""

    given: str = ""
    right: bool | None = False
    tries: int = 0
    # The common mistakes of all its tries.
    mistakes: tuple[CommonMistake, ...] = ()
    # Its other wrong tries: each a choice, or a number as the calculator writes it.
    misses: tuple[str, ...] = ()


class Paper(Struct, frozen=True):
    """A marked hand-in, with a result for each step. `disputed` steps falsely claim to be right."""

    file: str
    hand_in: HandIn
    results: tuple[StepResult, ...]
    disputed: tuple[int, ...] = ()


class Refused(Struct, frozen=True):
    file: str
    reason: str


class Marker:
    """Marks one homework's hand-ins, and reuses each variant's page and each goal's verdict."""

    def __init__(self, homework: Homework, table: Table | None) -> None:
        self._homework, self._pages = homework, VariantPages(homework, table)
        self._goals: dict[tuple[int, bytes], tuple[bool, str]] = {}
        self._fits: dict[tuple[Table, bytes], Analysis] = {}

    def mark_all(self, found: Sequence[Found]) -> Job[tuple[list[Paper], list[Refused]]]:
        papers, refused = [], []
        for done, (file, content) in enumerate(found):
            if reason := content if isinstance(content, str) else self._mismatch(content):
                refused.append(Refused(file, reason))
            elif isinstance(content, HandIn):
                share = done / len(found)
                papers.append((yield from stage(self.mark(file, content), share, share)))
            yield Progress((done + 1) / len(found))
        return papers, refused

    def mark(self, file: str, hand_in: HandIn) -> Job[Paper]:
        results, disputed, student = [], [], hand_in.sitting.student
        for index, variants in enumerate(self._homework.steps):
            step, tries = variants[0], hand_in.tries_at(index)
            if step.kind == "read" or not any(each.text.strip() or each.state is not None for each in tries):
                results.append(StepResult())
            elif step.written:
                results.append(StepResult(tries[-1].text, None, 1))
            else:
                page = yield from self._pages.of_student(student, index)
                result = yield from self._result(page, tries[: self._homework.rules.tries_at(step)])
                results.append(result)
                disputed += [index] if tries[-1].right and not result.right else []
        return Paper(file, hand_in, tuple(results), tuple(disputed))

    def _mismatch(self, hand_in: HandIn) -> str:
        ours, theirs = self._homework, hand_in.sitting
        if theirs.salt == ours.salt:
            return ""
        if (theirs.lesson_id, hand_in.title) == (ours.lesson_id, ours.title):
            return f"It is from another version of this homework, with other numbers. It names {theirs.name}."
        return f"It is for other homework, “{hand_in.title}”. It names {theirs.name}."

    def _result(self, page: Page, tries: Sequence[Try]) -> Job[StepResult]:
        """Return the result of the last try."""
        if page.step.kind == "goal":
            key = id(page), msgspec.json.encode(tries[-1].state)
            if key not in self._goals:
                self._goals[key] = yield from self._reaches(page, tries[-1])
            right, reached = self._goals[key]
            return StepResult(reached, right, len(tries))
        right, mistakes, misses = False, [], []
        for each in tries:
            try:
                mark = page.mark(each.text)
                right = mark.right
                mistakes += [mark.mistake] if mark.mistake else []
                if not (right or mark.mistake):
                    misses.append(page.value_text(each.text)[:300])
            except InputError:
                right = False
        return StepResult(
            tries[-1].text, right, len(tries), tuple(dict.fromkeys(mistakes)), tuple(dict.fromkeys(misses))
        )

    def _reaches(self, page: Page, attempt: Try) -> Job[tuple[bool, str]]:
        """Return whether a try's screen reaches a goal, and the goal's quantities there."""
        try:
            project = applied(page.start.project, attempt.state or {})
            verdict, reached = page.judge_goal(project, (yield from self._fit(project, page.start.analysis)))
        except (ValueError, ArithmeticError, LookupError):
            # One made-up screen must not stop the marking of the rest.
            return False, ""
        return verdict == "right", reached

    def _fit(self, project: Project, known: Analysis) -> Job[Analysis]:
        """Return the model of a student's screen, whose table is their own if they have painted on it."""
        if project.table is known.table and project.settings == known.settings:
            return known
        if len(self._fits) > _MOST_FITS:
            self._fits.clear()
        if (key := (project.table, msgspec.json.encode(project.settings))) not in self._fits:
            self._fits[key] = yield from analyse(project.table, project.settings)
        return self._fits[key]


def mark_files(
    homework: Homework, table: Table | None, paths: Sequence[Path], master: Path | None = None
) -> Job[tuple[list[Paper], list[Refused]]]:
    """Mark the hand-ins in folders, zips and files, which may hold the file `master` too."""
    found = yield from stage(collect(paths, master), 0, 0.1)
    return (yield from stage(Marker(homework, table).mark_all(found), 0.1, 1))


def marked_run(homework: Homework, paper: Paper, name: str, step: int) -> LessonRun:
    """Return a student's run at a step, with the master's verdicts, and under any name."""
    answers = []
    for index, result in enumerate(paper.results):
        if result.tries:
            verdict: Verdict = "written" if result.right is None else "right" if result.right else "wrong"
            tries = paper.hand_in.tries_at(index)[: result.tries]
            attempts = tuple(Attempt(each.text, False, state=each.state) for each in tries)
            answers.append(Answer(index, result.given, verdict, result.tries, attempts))
    sitting = replace(paper.hand_in.sitting, rules=homework.rules, name=name)
    return LessonRun(homework.lesson(sitting.student), step, tuple(answers), homework=sitting)
