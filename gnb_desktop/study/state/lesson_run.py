"""A lesson with a student's answers, as a project holds it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, TypeVar

from gnb_desktop.messages import InputError
from gnb_desktop.study.state.homework_rules import Sitting
from gnb_desktop.study.state.lesson import LONGEST_WRITTEN, Lesson, State
from gnb_desktop.wording import counted

# `guessed` is a guess that missed, and `shown` is an answer that the student gave up on.
# `written` is an answer in words, which only a teacher can mark.
# `recorded` is an answer to homework whose verdict the student is not told.
Verdict: TypeAlias = Literal["right", "wrong", "guessed", "shown", "written", "recorded"]
Outcome: TypeAlias = Literal[
    "not tried", "not yet", "first try", "after hints", "on retry", "guessed", "shown", "written", "recorded"
]


@dataclass(frozen=True)
class Attempt:
    """One thing that a student had checked: as typed, for a whole step or for a `part` counted from 0."""

    text: str
    right: bool
    part: int | None = None
    # For a goal, how the student's screen differed from the start of the step.
    state: State | None = None


@dataclass(frozen=True)
class Answer:
    """What was given at a step, counted from 0. The first release kept only the last, and no `attempts`."""

    step: int
    given: str
    verdict: Verdict
    tries: int = 1
    attempts: tuple[Attempt, ...] = ()
    # Whether it was given when the lesson's misses were played again.
    on_retry: bool = False

    @property
    def outcome(self) -> Outcome:
        if self.verdict == "right" and self.on_retry:
            return "on retry"
        if self.verdict == "right":
            return "first try" if self.tries == 1 and len(self.attempts) <= 1 else "after hints"
        return "not yet" if self.verdict == "wrong" else self.verdict

    def at_part(self, part: int) -> Attempt | None:
        """Return the last attempt at a part."""
        return next((each for each in reversed(self.attempts) if each.part == part), None)

    @property
    def settled(self) -> bool:
        return self.verdict != "wrong"


@dataclass(frozen=True)
class Unchecked:
    """What is typed in a step's answer box, and in those of its parts, but has not been checked."""

    step: int
    text: str
    parts: tuple[str, ...] = ()
    # For a goal in homework, how the student has set up the screen.
    state: State | None = None


@dataclass(frozen=True)
class Painting:
    """What a student has painted in a step: the `state` that turns the step's first canvas into theirs."""

    step: int
    state: State


T = TypeVar("T", Answer, Unchecked, Painting)


@dataclass(frozen=True)
class LessonRun:
    """A student's place in a lesson, and their answers. `hidden` is set while its panel is closed."""

    lesson: Lesson
    step: int = 0
    answers: tuple[Answer, ...] = ()
    hidden: bool = False
    unchecked: tuple[Unchecked, ...] = ()
    # What the steps' numbers are drawn from. None plays them as they are written.
    seed: str | None = None
    # How the screen differed from the current step's when the student quit.
    screen: State | None = None
    # For homework, its rules and the student, whose numbers are already in `lesson`.
    homework: Sitting | None = None
    # Whether `lesson` holds only the steps that were missed in the lesson with its id.
    is_retry: bool = False
    # For a retry on a teacher's table, which no store keeps, the run that it interrupted.
    interrupted: "LessonRun | None" = None
    paintings: tuple[Painting, ...] = ()

    def __post_init__(self) -> None:
        for step in (self.step, *(answer.step for answer in self.answers)):
            if not 0 <= step < len(self.lesson.steps):
                raise ValueError(f"the lesson has no step {step + 1}")
        if self.homework and len(self.homework.rules.points) != len(self.lesson.steps):
            raise ValueError("the homework’s points do not match its steps")

    def answer(self, step: int) -> Answer | None:
        return next((answer for answer in self.answers if answer.step == step), None)

    def cleared(self) -> "LessonRun":
        """Return the start of the same lesson, on the same numbers."""
        return replace(self, step=0, answers=(), hidden=False, unchecked=(), screen=None, paintings=())

    def answer_is_right(self, step: int) -> bool:
        return self.outcome(step) in ("first try", "after hints", "on retry")

    def outcome(self, step: int) -> Outcome:
        return answer.outcome if (answer := self.answer(step)) else "not tried"

    def answered(self, given: str, verdict: Verdict, state: State | None = None) -> "LessonRun":
        before = self.answer(self.step) or Answer(self.step, "", "wrong", 0)
        new = () if verdict == "shown" else (Attempt(given, verdict == "right", state=state),)
        answer = Answer(
            self.step, given, verdict, before.tries + len(new), before.attempts + new, self.is_retry
        )
        run = self.typed("") if verdict == "wrong" else self._with_unchecked(Unchecked(self.step, ""))
        return replace(run, answers=_last_per_step([*self.answers, answer]))

    def hinted(self) -> "LessonRun":
        """Return the run with a hint taken before any try. It is kept as an empty attempt."""
        answer = self.answer(self.step) or Answer(self.step, "", "wrong", 0, (Attempt("", False),))
        return replace(self, answers=_last_per_step([*self.answers, answer]))

    def answered_part(self, part: int, given: str, right: bool) -> "LessonRun":
        """Return the run with an attempt at a part, which settles nothing and costs no try."""
        before = self.answer(self.step) or Answer(self.step, "", "wrong", 0)
        answer = replace(before, attempts=(*before.attempts, Attempt(given, right, part)))
        return replace(self.typed("", part), answers=_last_per_step([*self.answers, answer]))

    def credited(self, retry: "LessonRun") -> "LessonRun":
        """Return the run with the steps that were solved in a retry marked as such, and their tries kept."""
        solved = [(retry.lesson.steps[it.step], it) for it in retry.answers if it.verdict == "right"]
        answers = list(self.answers)
        for index, step in enumerate(self.lesson.steps):
            new = next((answer for each, answer in solved if each == step), None)
            if new and self.outcome(index) not in ("first try", "on retry"):
                old = self.answer(index) or Answer(index, "", "wrong", 0)
                # What was typed for other numbers does not answer these.
                given = "" if step.vary or step.table else new.given
                answers.append(Answer(index, given, "right", old.tries + new.tries, old.attempts, True))
        return replace(self, answers=_last_per_step(answers))

    def carried_to(self, lesson: Lesson) -> "LessonRun":
        """Return the run in another version of its lesson, with the answers to unchanged questions only."""
        old, moved = self.lesson.steps, dict[int, int]()
        if old == lesson.steps:
            return replace(self, lesson=lesson)
        old = tuple(step.without_explanations() for step in old)
        for new, step in enumerate(step.without_explanations() for step in lesson.steps):
            # A step's draws depend on its place, so one that varies must not have moved.
            places = [new] if step.vary or step.table else range(len(old))
            if same := [i for i in places if i < len(old) and i not in moved and old[i] == step]:
                moved[same[0]] = new

        def kept(entries: tuple[T, ...]) -> tuple[T, ...]:
            return _last_per_step(replace(e, step=moved[e.step]) for e in entries if e.step in moved)

        place = moved.get(self.step, 0)
        run = LessonRun(lesson, place, kept(self.answers), self.hidden, kept(self.unchecked), self.seed)
        return replace(run, paintings=kept(self.paintings))

    @property
    def painting(self) -> State:
        """What the student has painted in the current step."""
        return next((each.state for each in self.paintings if each.step == self.step), {})

    def with_painting(self, state: State) -> "LessonRun":
        paintings = _last_per_step([*self.paintings, Painting(self.step, state)])
        return replace(self, paintings=tuple(each for each in paintings if each.state))

    def typed(self, text: str, part: int | None = None) -> "LessonRun":
        """Return the run with `text` in the current step's answer box, or in that of a part."""
        if self.lesson.steps[self.step].written:
            return self._written(text)
        now = self._unchecked
        if part is None:
            return self._with_unchecked(replace(now, text=text))
        before = (*now.parts, *[""] * part)[:part]
        return self._with_unchecked(replace(now, parts=(*before, text, *now.parts[part + 1 :])))

    def _written(self, text: str) -> "LessonRun":
        """Return the run with `text` as the current step's written answer, which has one attempt."""
        if len(text) > LONGEST_WRITTEN:
            raise InputError(f"That does not fit: an answer can have {LONGEST_WRITTEN:,} characters.")
        others = [answer for answer in self.answers if answer.step != self.step]
        new = [Answer(self.step, text, "written", 1, (Attempt(text, False),))] if text.strip() else []
        return replace(self, answers=_last_per_step([*others, *new]))

    @property
    def _unchecked(self) -> Unchecked:
        return next((entry for entry in self.unchecked if entry.step == self.step), Unchecked(self.step, ""))

    def _with_unchecked(self, entry: Unchecked) -> "LessonRun":
        entries = _last_per_step([*self.unchecked, entry])
        return replace(self, unchecked=tuple(it for it in entries if it.text or any(it.parts) or it.state))

    def with_unchecked_screen(self, state: State | None) -> "LessonRun":
        """Return the run with how the screen is set up for the current step's goal."""
        now = self._unchecked
        return self if state == now.state else self._with_unchecked(replace(now, state=state))

    def filled_from(self, other: "LessonRun") -> "LessonRun":
        """Return the run with the answers of `other` at the steps where it has none."""
        if other.seed != self.seed:
            return self
        answers = _last_per_step([*other.answers, *self.answers])
        unchecked = _last_per_step([*other.unchecked, *self.unchecked])
        paintings = _last_per_step([*other.paintings, *self.paintings])
        return replace(self, answers=answers, unchecked=unchecked, paintings=paintings)

    def merged(self, other: "LessonRun", base: "LessonRun") -> "LessonRun":
        """Return `other` with this run's changes since `base`. Of two answers at a step, the better stays."""
        answers = _merged(self.answers, other.answers, base.answers)
        answers.sort(
            key=lambda answer: (answer.verdict == "right", answer.settled, answer.tries, len(answer.attempts))
        )
        unchecked = _last_per_step(_merged(self.unchecked, other.unchecked, base.unchecked))
        paintings = _last_per_step(_merged(self.paintings, other.paintings, base.paintings))
        return replace(self, answers=_last_per_step(answers), unchecked=unchecked, paintings=paintings)

    @property
    def box_text(self) -> str:
        """What the current step's answer box shows."""
        answer = self.answer(self.step)
        return ("" if self.settled else self._unchecked.text) or (answer.given if answer else "")

    def part_text(self, part: int) -> str:
        """Return what the box of one of the current step's parts shows."""
        attempt = answer.at_part(part) if (answer := self.answer(self.step)) else None
        return "".join(self._unchecked.parts[part : part + 1]) or (attempt.text if attempt else "")

    @property
    def settled(self) -> bool:
        """Whether the current step takes no more answers. A written one can always be changed."""
        answer = self.answer(self.step)
        if answer is None or answer.verdict == "written":
            return False
        if self.homework:
            return answer.verdict == "right" or self.tries_left(self.step) == 0
        return answer.settled

    def tries_left(self, step: int) -> int | None:
        """Return how many more answers a step of homework takes, or None if there is no limit."""
        assert self.homework is not None
        used = answer.tries if (answer := self.answer(step)) else 0
        allowed = self.homework.rules.tries_at(self.lesson.steps[step])
        return None if allowed is None else max(allowed - used, 0)

    def unchecked_try(self, step: int) -> Attempt | None:
        """Return what is typed or set up at a step of homework and counts as its last try, unchecked."""
        entry, answer = next((it for it in self.unchecked if it.step == step), None), self.answer(step)
        if entry is None or (answer and (answer.verdict == "right" or self.tries_left(step) == 0)):
            return None
        if entry.state:
            # Looking around must not replace a recorded screen, which may well be right.
            is_new = answer is None or (
                answer.verdict == "wrong" and answer.attempts[-1].state != entry.state
            )
            return Attempt("", False, state=entry.state) if is_new else None
        typed = entry.text.strip()
        return Attempt(typed, False) if typed and not (answer and typed == answer.given) else None

    @property
    def covered(self) -> tuple[str, ...]:
        """The ids of all that would give away the answer to the question on show."""
        if self.homework:
            return () if self.answer_is_right(self.step) else self.lesson.steps[self.step].cover
        return () if self.hidden or self.settled else self.lesson.steps[self.step].cover

    @property
    def hides_answer(self) -> bool:
        """Whether the tab would give away the answer to the question on show."""
        step = self.lesson.steps[self.step]
        return bool(self.covered) or (
            step.on_paper and step.kind != "read" and not (self.hidden or self.settled)
        )

    @property
    def place_to_resume(self) -> int:
        """The current step or, if that is the last and is done with, the first question still open."""
        steps, done = self.lesson.steps, {answer.step for answer in self.answers if answer.settled}
        waiting = [index for index, step in enumerate(steps) if step.kind != "read" and index not in done]
        return (
            waiting[0] if waiting and self.step == len(steps) - 1 and self.step not in waiting else self.step
        )

    @property
    def questions(self) -> int:
        return sum(step.kind != "read" for step in self.lesson.steps)

    @property
    def done(self) -> int:
        return sum(answer.settled for answer in self.answers)

    @property
    def finished(self) -> bool:
        """Whether every question is settled or, in a lesson with none, the last step is reached."""
        return self.done == self.questions and (self.done > 0 or self.step == len(self.lesson.steps) - 1)


def _last_per_step(entries: Iterable[T]) -> tuple[T, ...]:
    last = {entry.step: entry for entry in entries}
    return tuple(last[step] for step in sorted(last))


def _merged(ours: tuple[T, ...], theirs: tuple[T, ...], base: tuple[T, ...]) -> list[T]:
    """Return a three-way merge: `theirs`, with what `ours` has removed from and added to `base`."""
    return [each for each in theirs if each in ours or each not in base] + [e for e in ours if e not in base]


def verdict_in_words(answer: Answer | None) -> str:
    if answer is None:
        return "Not answered"
    if not answer.tries and answer.verdict in ("wrong", "shown"):
        return "Answer shown" if answer.settled else "Not answered"
    tries = counted(answer.tries, "try", "tries")
    helped = f"Right after {tries}" if answer.tries > 1 else "Right after hints"
    if answer.outcome == "on retry":
        return "Right in a later round"
    return {
        "right": "Right" if answer.outcome == "first try" else helped,
        "wrong": f"Not right after {tries}",
        "guessed": "A guess",
        "recorded": "Recorded, for the teacher to mark",
        "written": "Written, for the teacher to mark",
        "shown": f"Answer shown after {tries}",
    }[answer.verdict]
