"""A step worked out from the model: its state, its words with the numbers in, and its right answer."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from html import escape

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis, analyse
from gnb_desktop.study.formats import clipped, counted
from gnb_desktop.study.lessons.checking import Mark, is_good_guess, mark_number
from gnb_desktop.study.lessons.figures import Figures, Scene
from gnb_desktop.study.lessons.lesson import Lesson, Step
from gnb_desktop.study.lessons.progress import Answer, Verdict
from gnb_desktop.study.lessons.states import applied, start_of
from gnb_desktop.study.project import Project
from gnb_desktop.work import Job, drain, stage


@dataclass(frozen=True)
class Page:
    """`text`, `question`, `hint` and `why` are safe HTML. `choices` and `answer` are plain text."""

    index: int
    step: Step
    start: Scene
    # With the answer on screen, or the goal reached.
    end: Scene
    text: str
    formula: tuple[str, ...]
    question: str
    choices: tuple[str, ...]
    answer: str
    hint: str
    why: str

    def judge(self, given: str) -> tuple[Verdict, str]:
        """A number or a choice, against the step's own state. With the verdict comes a hint, as HTML."""
        if self.step.kind == "choice":
            mark = Mark(given == self.answer)
        elif self.step.guess:
            mark = Mark(is_good_guess(given, self.end[self.step.ask]))
        else:
            mark = mark_number(given, self.end[self.step.ask], self.step.tolerance)
        if mark.right or self.step.guess:
            return "right" if mark.right else "guessed", ""
        return "wrong", escape(mark.hint) or self.hint

    def judge_goal(self, project: Project, analysis: Analysis | None) -> tuple[Verdict, str]:
        """The student's own state. With the verdict come the figures that it has."""
        if analysis is None or not same_table(project.table, self.start.project.table):
            raise InputError("This is not the step’s table. Return to the step first.")
        figures = Figures(self.start, Scene(project, analysis))
        try:
            return "right" if figures.hold(self.step.goal) else "wrong", _reached(figures, self.step)
        except InputError:
            return "wrong", ""


def same_table(a: Table, b: Table) -> bool:
    return a is b or (a.example is not None and a.example == b.example)


def page_of(lesson: Lesson, index: int, table: Table | None = None) -> Job[Page]:
    """`table` is that of the project which holds the lesson."""
    step = lesson.steps[index]
    with naming_step(index):
        check_step(step)
        first = start_of(step, table)
        last = applied(first, step.then)
        start = end = Scene(first, (yield from stage(analyse(first.table, first.settings), 0, 0.5)))
        if last.settings != first.settings:
            end = Scene(last, (yield from stage(analyse(last.table, last.settings), 0.5, 1)))
        elif last != first:
            end = Scene(last, start.analysis)
        return _filled(index, step, Figures(start, end))


def pages(lesson: Lesson, table: Table | None = None) -> list[Page]:
    return [drain(page_of(lesson, index, table)) for index in range(len(lesson.steps))]


def verdict_in_words(answer: Answer | None) -> str:
    if answer is None:
        return "Not answered"
    tries = counted(answer.tries, "try", "tries")
    return {
        "right": "Right" if answer.tries == 1 else f"Right after {tries}",
        "wrong": f"Not right after {tries}",
        "guessed": "A guess",
        "shown": f"Answer shown after {tries}",
    }[answer.verdict]


@contextmanager
def naming_step(index: int) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Step {index + 1}: {error}") from error


def check_step(step: Step) -> None:
    if sum(map(bool, (step.ask, step.choices, step.goal))) > 1:
        raise InputError("it can have only one of ask, choices and goal.")
    if step.kind != "read" and not step.question.strip():
        raise InputError("its question has no words.")
    if step.guess and step.kind not in ("number", "choice"):
        raise InputError("only a number or a choice can be a guess.")


def _filled(index: int, step: Step, figures: Figures) -> Page:
    for claim in step.claims:
        if not figures.hold([claim]):
            found = figures.subject(claim).text
            raise InputError(f"its claim “{clipped(claim, 120)}” does not hold: the figure is {found}.")
    choices = tuple(figures.plain(choice.text) for choice in step.choices)
    text, question, hint, why = map(figures.html, (step.text, step.question, step.hint, step.why))
    formula, answer = tuple(map(figures.formula, step.formula)), _answer(step, figures, choices)
    return Page(
        index, step, figures.before, figures.after, text, formula, question, choices, answer, hint, why
    )


def _answer(step: Step, figures: Figures, choices: tuple[str, ...]) -> str:
    if step.kind == "number":
        quantity = figures.after[step.ask]
        if isinstance(quantity.value, str) or not math.isfinite(quantity.value):
            raise InputError(f"“{quantity.label}” is not a number here. Ask for it as a choice.")
        return quantity.text
    if step.kind == "choice":
        right = [text for text, each in zip(choices, step.choices, strict=True) if figures.hold(each.when)]
        if len(set(choices)) < max(2, len(choices)):
            raise InputError("it needs two or more choices, all different.")
        if len(right) != 1:
            raise InputError(f"exactly one choice must be right, but {len(right)} are.")
        return right[0]
    if step.kind == "goal":
        if not figures.hold(step.goal):
            raise InputError("its solution (“then”) does not reach its goal.")
        if _reached_at_once(step, figures.before):
            raise InputError("its goal is already reached when the step starts.")
        return _reached(figures, step)
    return ""


def _reached_at_once(step: Step, start: Scene) -> bool:
    try:
        return Figures(start, start).hold(step.goal)
    except InputError:
        return False


def _reached(figures: Figures, step: Step) -> str:
    subjects = map(figures.subject, step.goal)
    return "; ".join(dict.fromkeys(f"{quantity.label}: {quantity.text}" for quantity in subjects))
