"""Works a step out from the model: its state, its words with the numbers in, and its right answer."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from html import unescape

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis, analyse
from gnb_desktop.study.formatting.numbers import short
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.answers.checking import LOOKALIKES, SLIGHT, is_good_guess, mark_number
from gnb_desktop.study.lessons.steps.page import Page, goal_values
from gnb_desktop.study.lessons.steps.parts import SolutionLine, calculation, with_single_signs
from gnb_desktop.study.lessons.steps.placeholders import Quantities, Scene
from gnb_desktop.study.lessons.steps.states import applied, start_of
from gnb_desktop.study.lessons.steps.validation import check_step, naming_step
from gnb_desktop.study.lessons.steps.variation import draw_keys, drawn
from gnb_desktop.study.state.lesson import Lesson, Part, Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, Progress, drain, stage


def page_of(
    lesson: Lesson,
    index: int,
    table: Table | None,
    known: Analysis | None = None,
    seed: str | None = None,
    worked: dict[str, Page] | None = None,
) -> Job[Page]:
    """Work out one step, drawing its values again until its claims hold.

    `table` is the lesson's own, and `known` is a fit to reuse if it suits. `worked` gathers this step's
    pages, so that the same values are not worked out twice.
    """
    worked = {} if worked is None else worked
    with naming_step(index):
        check_step(written := lesson.steps[index])
        for key in draw_keys(written, index, seed):
            try:
                step = drawn(written, key, as_written=seed is None)
                if (values := repr(step)) not in worked:
                    quantities = yield from quantities_of_step(step, table, known)
                    known = quantities.before.analysis
                    worked[values] = filled_page(index, step, quantities)
                return worked[values]
            except InputError as error:
                # Not the error, whose traceback would hold all these pages until garbage is collected.
                failure = str(error)
        raise InputError(failure)


def all_pages(lesson: Lesson, table: Table | None, seed: str | None = None) -> Job[list[Page]]:
    found: list[Page] = []
    count = len(lesson.steps)
    for index in range(count):
        job = page_of(lesson, index, table, found[-1].end.analysis if found else None, seed)
        found.append((yield from stage(job, index / count, (index + 1) / count)))
        yield Progress(len(found) / count)
    return found


def pages(lesson: Lesson, table: Table | None = None, seed: str | None = None) -> list[Page]:
    return drain(all_pages(lesson, table, seed))


def quantities_of_step(step: Step, table: Table | None, known: Analysis | None) -> Job[Quantities]:
    """Return the quantities of a step whose values have been drawn."""
    start = end = yield from stage(_scene(start_of(step, table), known), 0, 0.5)
    if step.then:
        end = yield from stage(_scene(applied(start.project, step.then), start.analysis), 0.5, 1)
    quantities = Quantities(start, end)
    quantities.wait_for(_texts_of(step))
    return quantities


def _texts_of(step: Step) -> Iterator[str]:
    """Yield all of a step that can name a quantity, with what it asks for in braces too."""
    yield from (f"{{{step.ask}}}", step.text, step.question, step.hint, step.why)
    yield from (*step.formula, *step.goal, *step.claims)
    for choice in step.choices:
        yield from (choice.text, *choice.when)
    for part in step.parts:
        yield from (f"{{{part.ask}}}", part.label, part.equals, part.hint)


def first_draw(step: Step) -> Step:
    """Return a variant of a step without fitting a model, and so without testing its claims."""
    for key in draw_keys(step, 0, None):
        try:
            return drawn(step, key, as_written=True)
        except InputError as error:
            failure = error
    raise failure


def _scene(project: Project, known: Analysis | None) -> Job[Scene]:
    if known is None or known.table is not project.table or known.settings != project.settings:
        known = yield from analyse(project.table, project.settings)
    return Scene(project, known)


def filled_page(index: int, step: Step, quantities: Quantities) -> Page:
    """Return a step's page, with its numbers filled in. Raises InputError if a claim or its answer fails."""
    check_step(step)
    for claim in step.claims:
        if not quantities.hold([claim]):
            found = quantities.subject(claim).text
            raise InputError(
                f"The step’s claim “{clipped(claim, 120)}” does not hold: the quantity is {found}."
            )
    choices = tuple(quantities.plain(choice.text) for choice in step.choices)
    text, question, hint, why = map(quantities.html, (step.text, step.question, step.hint, step.why))
    formula, answer = tuple(map(quantities.formula, step.formula)), _answer(step, quantities, choices)
    if step.column:
        _ = quantities.before.project.table[step.column]  # Refuses a column that the table lacks.
    lines = calculation(quantities.after[step.ask], quantities.after) if step.ask else []
    if step.parts:
        lines[:-1] = [_line(part, quantities) for part in step.parts]
    before, after = quantities.before, quantities.after
    page = Page(index, step, before, after, text, formula, question, choices, answer, hint, why, tuple(lines))
    if step.no_giveaway and _is_giveaway(page):
        raise InputError("The step’s answer is printed in its words, or a common mistake gives it too.")
    return page


def _line(part: Part, quantities: Quantities) -> SolutionLine:
    label, hint = quantities.plain(part.label), quantities.plain(part.hint)
    if part.equals:
        value = calculate(quantities.arithmetic(part.equals)).value
        working = with_single_signs(quantities.plain(part.equals))
        return SolutionLine(Quantity("", label, value, partial(short, digits=4)), working, hint)
    quantity = quantities.after[part.ask]
    if isinstance(quantity.value, str) or not math.isfinite(quantity.value):
        raise InputError(f"“{quantity.label}” is not a number here, so it cannot be a part.")
    line = calculation(quantity, quantities.after)[-1]
    return replace(line, quantity=replace(line.quantity, label=label), hint=hint)


def _is_giveaway(page: Page) -> bool:
    right, near = float(page.asked.value), 2 * page.step.tolerance
    heeded = {mistake: x for mistake, x in page.asked.common_mistakes.items() if mistake not in LOOKALIKES}
    if any(math.isclose(x, right, rel_tol=near) for mistake, x in heeded.items() if mistake not in SLIGHT):
        return True
    # Mistakes that the step rules out count here too, since a seed must keep its problems.
    asked = replace(page.asked, common_mistakes=heeded)
    words = unescape(re.sub("<.*?>", " ", f"{page.text} {page.question}"))
    for printed in set(re.findall(r"\d+(?:\.\d+)?%?", words)):
        with suppress(InputError):
            if page.step.guess:
                if is_good_guess(printed, asked):
                    return True
            elif mark_number(printed, asked, page.step.tolerance).right:
                return True
    return False


def _answer(step: Step, quantities: Quantities, choices: tuple[str, ...]) -> str:
    if step.withheld:
        return ""
    if step.kind == "number":
        quantity = quantities.after[step.ask]
        if isinstance(quantity.value, str) or not math.isfinite(quantity.value):
            raise InputError(f"“{quantity.label}” is not a number here. Ask for it as a choice.")
        # A mean of 150.000000 is given as 150.
        is_round = quantity.log is None and math.isclose(quantity.value, round(quantity.value), rel_tol=1e-12)
        is_decimal = isinstance(quantity.value, float) and not quantity.is_percentage
        return str(short(quantity.value, 12) if is_round and is_decimal else quantity.text)
    if step.kind == "choice":
        right = [text for text, each in zip(choices, step.choices, strict=True) if quantities.hold(each.when)]
        if len(set(choices)) < max(2, len(choices)):
            raise InputError("The step needs two or more choices, all different.")
        if len(right) != 1:
            raise InputError(f"Exactly one choice must be right, but {len(right)} are.")
        return right[0]
    if step.kind == "goal":
        if not quantities.hold(step.goal):
            raise InputError("The step’s solution (“then”) does not reach its goal.")
        if _reached_at_once(step, quantities.before):
            raise InputError("The step’s goal is already reached when the step starts.")
        return goal_values(quantities, step)
    return ""


def _reached_at_once(step: Step, start: Scene) -> bool:
    try:
        return Quantities(start, start).hold(step.goal)
    except InputError:
        return False
