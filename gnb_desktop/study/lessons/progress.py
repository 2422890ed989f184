"""A lesson with a student's answers, as a project holds it."""

from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from gnb_desktop.study.lessons.lesson import Lesson

# `guessed` is a guess that missed, and `shown` is an answer that the student gave up on.
Verdict: TypeAlias = Literal["right", "wrong", "guessed", "shown"]


@dataclass(frozen=True)
class Answer:
    """The last thing that was given at a step. Steps count from 0."""

    step: int
    given: str
    verdict: Verdict
    tries: int = 1

    @property
    def settled(self) -> bool:
        return self.verdict != "wrong"


@dataclass(frozen=True)
class LessonRun:
    lesson: Lesson
    step: int = 0
    answers: tuple[Answer, ...] = ()
    hidden: bool = False

    def __post_init__(self) -> None:
        for step in (self.step, *(answer.step for answer in self.answers)):
            if not 0 <= step < len(self.lesson.steps):
                raise ValueError(f"its lesson has no step {step + 1}")

    def answer(self, step: int) -> Answer | None:
        return next((answer for answer in self.answers if answer.step == step), None)

    def answered(self, given: str, verdict: Verdict) -> "LessonRun":
        before = self.answer(self.step)
        tries = (before.tries if before else 0) + (verdict != "shown")
        others = [answer for answer in self.answers if answer is not before]
        answers = sorted([*others, Answer(self.step, given, verdict, tries)], key=lambda answer: answer.step)
        return replace(self, answers=tuple(answers))

    @property
    def covered(self) -> tuple[str, ...]:
        """The ids of all that would give away the answer to the question on show."""
        answer = self.answer(self.step)
        return () if self.hidden or (answer and answer.settled) else self.lesson.steps[self.step].cover

    @property
    def questions(self) -> int:
        return sum(step.kind != "read" for step in self.lesson.steps)

    @property
    def done(self) -> int:
        return sum(answer.settled for answer in self.answers)
