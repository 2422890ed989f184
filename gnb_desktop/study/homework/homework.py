"""Homework as a teacher sets it, and the copy for students, from which the answers are taken out."""

from dataclasses import replace
from hashlib import sha256
from secrets import token_hex
from typing import Annotated

from msgspec import Meta, Struct, ValidationError, convert, structs, to_builtins

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.homework.variants import VARIANTS, normal_id, variant_number, variants_of
from gnb_desktop.study.lessons.identity import with_id
from gnb_desktop.study.lessons.steps.covers import ANSWER
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import Quantities, split_condition
from gnb_desktop.study.lessons.steps.states import changed_ids, difference
from gnb_desktop.study.lessons.steps.validation import naming_step
from gnb_desktop.study.lessons.steps.variation import varies
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.homework_rules import LONGEST_NAME, Rules, Sitting
from gnb_desktop.study.state.lesson import MOST_STEPS, Choice, Lesson, Line, Step
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.storage.documents import fault_in
from gnb_desktop.work import Job, Progress, stage

_IN_WORDS = "A few sentences are enough. Your teacher reads this answer, and marks it."
_Variants = Annotated[tuple[Step, ...], Meta(min_length=1, max_length=VARIANTS)]


class Homework(Struct, frozen=True):
    """`steps` has the variants of each step, in which nothing varies. `salt` is made at random."""

    title: Line
    lesson_id: Annotated[str, Meta(max_length=64)]
    salt: Annotated[str, Meta(max_length=64)]
    rules: Rules
    steps: Annotated[tuple[_Variants, ...], Meta(min_length=1, max_length=MOST_STEPS)]

    def __post_init__(self) -> None:
        if len(self.rules.points) != len(self.steps):
            raise ValueError("its points do not match its steps")

    @property
    def questions(self) -> list[int]:
        """The steps that ask something, counted from 0."""
        return [index for index, variants in enumerate(self.steps) if variants[0].kind != "read"]

    @property
    def out_of(self) -> float:
        return sum(self.rules.points[index] for index in self.questions)

    @property
    def told(self) -> list[int]:
        """The questions at which students are told right or wrong at once."""
        return [index for index in self.questions if self.rules.tells(self.steps[index][0])]

    @property
    def needs_table(self) -> bool:
        return any(variants[0].needs_table for variants in self.steps)

    def variant(self, student: str, index: int) -> int:
        return variant_number(self.salt, student, index) % len(self.steps[index])

    def lesson(self, student: str) -> Lesson:
        """Return a student's own steps, under an id that keeps their progress apart from all others."""
        steps = tuple(each[self.variant(student, index)] for index, each in enumerate(self.steps))
        digest = sha256(f"{self.salt}/{normal_id(student)}".encode(errors="replace")).hexdigest()
        return Lesson(self.title, steps, id=f"homework-{digest[:24]}")

    def start(self, name: str, student: str) -> LessonRun:
        """Return a student's run before any answer. Raises InputError for a name or id that will not do."""
        name, student = " ".join(name.split()), " ".join(student.split())
        if not normal_id(name) or not normal_id(student):
            raise InputError("Type both your name and your id.")
        if max(len(name), len(student)) > LONGEST_NAME:
            raise InputError(f"A name or an id can have at most {LONGEST_NAME} characters.")
        sitting = Sitting(self.lesson_id, self.salt, self.rules, name, student)
        return LessonRun(self.lesson(student), homework=sitting)


def usual_rules(lesson: Lesson) -> Rules:
    """Return a point for each question, and none for a guess, which comes before its answer is taught."""
    return Rules(tuple(float(step.kind != "read" and not step.guess) for step in lesson.steps))


def make_homework(
    lesson: Lesson, table: Table | None, rules: Rules, salt: str | None = None
) -> Job[Homework]:
    """Draw and check every variant of a lesson's steps. Without a `salt`, the numbers are new."""
    if all(step.kind == "read" for step in lesson.steps):
        raise InputError("This lesson has no question, so there would be nothing to mark.")
    if len(lesson.steps) > MOST_STEPS:
        raise InputError(f"Homework can have at most {MOST_STEPS} steps, with any written question.")
    salt, count, steps = token_hex(12) if salt is None else salt, len(lesson.steps), []
    for index, step in enumerate(lesson.steps):
        if step.withheld:
            raise InputError("This is a student’s copy, which has no answers. Use the teacher’s master.")
        job = variants_of(lesson, index, table, salt)
        steps.append((yield from stage(job, index / count, (index + 1) / count)))
    return Homework(lesson.title, with_id(lesson).id, salt, rules, tuple(steps))


class VariantPages:
    """The worked-out variants of a homework's steps, each worked out once."""

    def __init__(self, homework: Homework, table: Table | None) -> None:
        self._homework, self._table = homework, table
        self._pages: dict[tuple[int, int], Page] = {}
        self._last: dict[int, Page] = {}

    def of_student(self, student: str, index: int) -> Job[Page]:
        return self.of_variant(index, self._homework.variant(student, index))

    def of_variant(self, index: int, number: int) -> Job[Page]:
        variants = self._homework.steps[index]
        # Equal variants share the page of the first.
        number = variants.index(variants[number])
        if (index, number) not in self._pages:
            # The variant passed these checks when the homework was made.
            step = structs.replace(variants[number], claims=(), no_giveaway=False)
            known = self._last[index].start.analysis if index in self._last else None
            job = page_of(Lesson("", (step,) * (index + 1)), index, self._table, known)
            self._last[index] = self._pages[index, number] = yield from job
        return self._pages[index, number]


def copy_of(master: Homework, table: Table | None) -> Job[Homework]:
    """Return the homework without anything that holds an answer or leads to one."""
    steps = []
    for index, variants in enumerate(master.steps):
        pages, sealed, share = VariantPages(master, table), [], index / len(master.steps)
        for number, step in enumerate(variants):
            if step.kind in ("goal", "choice"):
                page = yield from stage(pages.of_variant(index, number), share, share)
                with naming_step(index):
                    step = (_without_solution if step.goal else _without_mark)(step, page, master.rules)
            hint = step.hint if master.rules.tells(step) else ""
            cover = step.cover if ANSWER in step.cover or not step.ask else (ANSWER, *step.cover[:29])
            sealed.append(
                structs.replace(step, why="", claims=(), parts=(), no_giveaway=False, hint=hint, cover=cover)
            )
            yield Progress(share)
        steps.append(tuple(sealed))
    try:
        # Filling in a goal's words can take them past the limits by which the copy is read.
        return convert(to_builtins(structs.replace(master, steps=tuple(steps))), Homework)
    except ValidationError as error:
        raise InputError(
            f"A step is too long for the students’ copy. Shorten it. {fault_in(error)}"
        ) from error


def _without_mark(step: Step, page: Page, rules: Rules) -> Step:
    """Return a choice that covers what decides it, and has no conditions unless it is marked at once."""
    cover = dict.fromkeys(step.cover)
    if not (step.then or step.is_marked_choice):
        quantities, tab = Quantities(page.start, page.end), page.start.project.view.tab
        for subject in (quantities.subject(each) for choice in step.choices for each in choice.when):
            # A number may be what the student is to judge, but a word is the answer itself.
            if isinstance(subject.value, str) and not subject.id.startswith("settings."):
                cover |= dict.fromkeys((subject.id, f"{tab}.heading", f"{tab}.caption"))
    step = structs.replace(step, cover=tuple(cover)[:30])
    if rules.tells(step):
        return step
    return structs.replace(step, choices=tuple(Choice(c.text, ()) for c in step.choices), withheld=True)


def _without_solution(step: Step, page: Page, rules: Rules) -> Step:
    """Return a goal without `then`. Words that took a quantity from the solution get it written in."""
    solved, unsolved = Quantities(page.start, page.end), Quantities(page.start, page.start)

    def fixed(words: str, fill: str = "plain") -> str:
        filled: str = getattr(solved, fill)(words)
        try:
            return words if getattr(unsolved, fill)(words) == filled else filled
        except InputError:
            return filled

    # With no verdict to give, the goal need only name the quantities to record.
    subjects = (split_condition(condition)[0] for condition in step.goal)
    return structs.replace(
        step,
        text=fixed(step.text),
        question=fixed(step.question),
        hint=fixed(step.hint),
        formula=tuple(fixed(line, "formula") for line in step.formula),
        goal=step.goal if rules.tells(step) else tuple(f"{each} = {each}" for each in subjects),
        then={},
        free=tuple(sorted(changed_ids(difference(page.end.project, page.start.project)))),
        withheld=True,
    )


def with_written_question(lesson: Lesson, rules: Rules, question: str, points: float) -> tuple[Lesson, Rules]:
    """Return a lesson and its rules with a last step that is answered in words, beside any data it has."""
    step = Step("In your own words", text=_IN_WORDS, question=question, written=True)
    if last := next(filter(_shows_fixed_data, reversed(lesson.steps)), None):
        state = {"tab": "data", "settings": last.state.get("settings", {})}
        step = structs.replace(step, example=last.example, table=last.table, state=state)
    else:
        step = structs.replace(step, uses_data=False, on_paper=True)
    longer = structs.replace(with_id(lesson), steps=(*lesson.steps, step))
    return longer, replace(rules, points=(*rules.points, points))


def with_problems(lesson: Lesson, rules: Rules, problems: Lesson, each: float) -> tuple[Lesson, Rules]:
    """Return a lesson and its rules with the steps of `problems` at its end, worth `each` apiece."""
    longer = structs.replace(with_id(lesson), steps=(*lesson.steps, *problems.steps))
    return longer, replace(rules, points=(*rules.points, *[each] * len(problems.steps)))


def _shows_fixed_data(step: Step) -> bool:
    """Whether a step shows a table that, with its settings, can stand without the step's draws."""
    is_drawn = any(name.startswith("$") for name in step.vary) or (step.table is not None and varies(step))
    return step.uses_data and not (step.on_paper or step.is_on_canvas or is_drawn)
