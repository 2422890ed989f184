"""What is wrong with a step that a teacher is making, said in the editor's words and not the file's."""

from contextlib import suppress
from dataclasses import dataclass

import msgspec

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.commas import check_comma
from gnb_desktop.study.formatting.numbers import parse_number
from gnb_desktop.study.lessons.authoring.drafting import (
    BLANK,
    WRONG,
    Condition,
    computed_conditions,
    quantities_on,
)
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import SIGN_WORDS, Quantities
from gnb_desktop.study.lessons.steps.validation import naming_step
from gnb_desktop.study.lessons.steps.variation import Key, draw_keys, drawn
from gnb_desktop.study.lessons.steps.working_out import filled_page, page_of, quantities_of_step
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.storage.documents import fault_in
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, stage

_GONE = "The question is about a figure that this step’s screen lacks. Pick another, or recapture the step."
_GONE_FROM = {
    "text": "The text has a figure that this step’s screen lacks. Delete it, or insert it again.",
    "question": "The question has a figure that this step’s screen lacks. Delete it, or insert it again.",
    "hint": "The hint has a figure that this step’s screen lacks. Delete it, or insert it again.",
    "why": "The explanation has a figure that this step’s screen lacks. Delete it, or insert it again.",
}


@dataclass(frozen=True)
class WorkedDraft:
    """A step's quantities as a plain lesson plays it. `key` is that of its draw, if it has to be drawn."""

    index: int
    key: Key
    quantities: Quantities


def work_out_draft(step: Step, index: int, table: Table | None, known: Analysis | None) -> Job[WorkedDraft]:
    """Return a step's first draw that passes its checks or, if none does, the first that has a model."""
    found, failure = None, InputError("")
    for key in draw_keys(step, index, None):
        try:
            quantities = yield from quantities_of_step(drawn(step, key, as_written=True), table, known)
        except InputError as error:
            failure = error
            continue
        yield from quantities_on(quantities.after)
        worked = WorkedDraft(index, key, quantities)
        found = found or worked
        with suppress(InputError):
            checked_page(step, worked)
            return worked
    if found is None:
        raise failure
    return found


def check_lesson(lesson: Lesson, table: Table | None) -> Job[list[Page]]:
    """Return a lesson's pages, or raise InputError for the first step that is unfinished or cannot vary."""
    found: list[Page] = []
    for index, step in enumerate(lesson.steps):
        known, count = found[-1].end.analysis if found else None, len(lesson.steps)
        with naming_step(index):
            worked = yield from stage(
                work_out_draft(step, index, table, known), index / count, (index + 1) / count
            )
            found.append(checked_page(step, worked))
            if step.vary:
                yield from stage(
                    variant_of(lesson, index, table, "0"), (index + 1) / count, (index + 1) / count
                )
    return found


def for_preview(lesson: Lesson, table: Table | None, shown: int) -> Job[Lesson]:
    """Return a lesson in which each unfinished step says what it lacks. The step `shown` must be finished."""
    steps, known, count = list(lesson.steps), None, len(lesson.steps)
    for index, step in enumerate(lesson.steps):
        try:
            with naming_step(index):
                job = stage(work_out_draft(step, index, table, known), index / count, (index + 1) / count)
                known = checked_page(step, (yield from job)).end.analysis
        except InputError as error:
            if index == shown:
                raise
            steps[index] = Step(step.title, step.example, f"⚠ {error}", uses_data=False)
    return msgspec.structs.replace(lesson, steps=tuple(steps))


def variant_of(lesson: Lesson, index: int, table: Table | None, seed: str) -> Job[Page]:
    """Return a step on drawn numbers. It must already work as it is written."""
    try:
        return (yield from page_of(lesson, index, table, None, seed))
    except InputError as error:
        raise InputError(
            "None of the numbers that were drawn suits this step. Under Variants, change a range or a "
            "condition, or vary less."
        ) from error


def check_size(step: Step) -> None:
    """Refuse a step that is past the format's limits, and so could be saved but not opened."""
    try:
        msgspec.convert(msgspec.to_builtins(step), Step)
    except msgspec.ValidationError as error:
        raise InputError(f"That does not fit. {fault_in(error)}") from error


def check_draft(step: Step) -> None:
    """Refuse a step that is unfinished, as far as that can be told without its quantities."""
    if step.kind != "read" and not step.question.strip():
        raise InputError("Write the question.")
    if step.ask == BLANK:
        raise InputError("Pick the figure that answers the question.")
    if step.goal == (BLANK,):
        raise InputError("Add a condition: what must the student make true?")
    if len(step.choices) == 1:
        raise InputError("Type two or more choices.")
    if step.choices and all(choice.when == WRONG for choice in step.choices):
        raise InputError("Mark the choice that is right.")
    if not step.then and any("{before:" in condition for condition in computed_conditions(step.choices)):
        raise InputError("The choices are about a change. Change the screen and capture the reveal.")
    for name, draw in step.vary.items():
        is_range = not name.startswith("$") and draw.low is not None and draw.high is not None
        if is_range and (draw.low or 0) > (draw.high or 0):
            raise InputError("Under Variants, a range starts above its end.")


def checked_page(written: Step, worked: WorkedDraft) -> Page:
    """Return a step's page, or raise InputError with what the teacher should do next."""
    check_draft(written)
    step, quantities = drawn(written, worked.key, as_written=True), worked.quantities
    for name, message in _GONE_FROM.items():
        try:
            quantities.plain(getattr(step, name))
        except InputError as error:
            raise InputError(message) from error
    for condition in (*step.goal, *step.claims, *computed_conditions(step.choices)):
        _check_condition(condition, quantities)
    if step.goal and not step.then:
        raise InputError("Reach the goal on screen yourself, and then capture that solution.")
    if unmet := _first_unmet(step.goal, quantities):
        raise InputError(f"The captured solution does not reach the goal. {unmet}")
    if unmet := _first_unmet(step.claims, quantities):
        raise InputError(f"The step’s own numbers fail a condition under Variants. {unmet}")
    try:
        others = (*step.formula, *(choice.text for choice in step.choices))
        quantities.plain("\n".join(others))
        for id in filter(None, (step.ask, *(part.ask for part in step.parts))):
            _ = quantities.after[id]
    except InputError as error:
        raise InputError(_GONE) from error
    return filled_page(worked.index, step, quantities)


def _check_condition(written: str, quantities: Quantities) -> None:
    condition = Condition.of(written)
    try:
        subject = quantities.subject(written)
        quantities.plain(condition.right)
    except InputError as error:
        raise InputError(
            "A condition is about a figure that this step’s screen lacks. Change it, or recapture."
        ) from error
    if condition.right == BLANK:
        raise InputError(f"Type a value for the condition on “{clipped(subject.label, 60)}”.")
    if not (isinstance(subject.value, str) or condition.right.startswith("{")):
        check_comma(condition.right)
        parse_number(condition.right)


def _first_unmet(conditions: tuple[str, ...], quantities: Quantities) -> str:
    for written in conditions:
        if not quantities.hold([written]):
            condition, subject = Condition.of(written), quantities.subject(written)
            wanted = f"{SIGN_WORDS[condition.sign]} {quantities.plain(condition.right)}"
            return f"“{clipped(subject.label, 60)}” is {subject.text}, and must be {wanted}."
    return ""
