"""The answers to hide: that of the question on show, and of any other that the screen or a sheet shows."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.covers import Cover, cover_of, rows_asked_about
from gnb_desktop.study.lessons.steps.page import Page, same_table
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.lessons.steps.states import applied, start_of
from gnb_desktop.study.lessons.steps.working_out import first_draw, page_of
from gnb_desktop.study.state.bayes_rule import RATES
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.work import drain


def covered_elsewhere(session: Session) -> list[int]:
    """Return the other steps whose answers are to be hidden on the step that is on show."""
    run = session.run
    others = [(index, step) for index, step in enumerate(run.lesson.steps) if index != run.step and step.ask]
    if run.homework:
        return [index for index, _ in others if not run.answer_is_right(index)]
    # A step that lists what it shows has chosen what to give away, and drawn problems share no screen.
    if run.lesson.steps[run.step].show or run.seed is not None:
        return []
    settled = {answer.step for answer in run.answers if answer.settled}
    return [index for index, step in others if step.cover and index not in settled]


class OpenQuestions:
    """The covers of one student's calculations. Each is worked out when the screen first comes near it."""

    def __init__(self) -> None:
        self._lesson: Lesson | None = None
        self._ends: dict[int, Project] = {}
        self._worked: dict[int, tuple[Page, Cover]] = {}

    def cover(self, session: Session, project: Project, now: Scene | None) -> Cover:
        """Return the cover for `project`. `now` is its scene, unless that is too slow to follow."""
        run, page = session.run, session.page
        assert page is not None
        self._follow(session)
        own = cover_of(page, run.covered, now) if run.covered else Cover()
        covers, rows = [], own.rows
        for index in covered_elsewhere(session):
            if end := self._ends.get(index):
                if run.homework and same_table(project.table, end.table):
                    rows |= rows_asked_about(end, [run.lesson.steps[index].ask])
                with suppress(InputError):
                    worked = partial(self._page, session, index, now)
                    covers.append(_cover_of_other(run.lesson.steps[index], end, project, now, worked))
        # A lesson's step stays solvable, and shows its answer, when the step that asks for a part is skipped.
        needed = [] if run.homework else [float(line.quantity.value) for line in page.lines]
        return replace(_joined(own, [_sparing(each, needed) for each in covers]), rows=rows)

    def _follow(self, session: Session) -> None:
        if session.run.lesson is self._lesson:
            return
        self._lesson, self._ends, self._worked = session.run.lesson, {}, {}
        for index, step in enumerate(self._lesson.steps):
            if step.ask:
                with suppress(InputError):
                    self._ends[index] = applied(
                        start_of(drawn := first_draw(step), session.table), drawn.then
                    )

    def _page(self, session: Session, index: int, now: Scene | None) -> tuple[Page, Cover]:
        if index not in self._worked:
            page = drain(page_of(session.run.lesson, index, session.table, now.analysis if now else None))
            self._worked[index] = page, cover_of(page, ())
        return self._worked[index]


def covered_on_paper(pages: Sequence[Page]) -> Iterator[tuple[Page, Cover]]:
    """Yield a sheet's steps, on which all questions are open at once, each with the cover for its picture.

    A step's words hide the other steps' answers too.
    """
    asked = {page.index: (page, cover_of(page, ())) for page in pages if page.step.ask}
    for page in pages:
        parts = {line.quantity.id: float(line.quantity.value) for line in page.parts}
        covers = []
        for other in pages:
            if other.step.ask and other is not page and not _is_everywhere(other, page):
                worked = partial(asked.__getitem__, other.index)
                cover = _cover_of_other(other.step, other.end.project, page.start.project, page.start, worked)
                # A student can carry a part over from its own question, but not one that equals it by chance.
                covers.append(cover if other.step.ask in parts else _sparing(cover, list(parts.values())))
        hide = _joined(Cover(), covers).hide
        words = replace(
            page, text=hide(page.text), question=hide(page.question), formula=tuple(map(hide, page.formula))
        )
        yield words, _joined(cover_of(page, page.step.cover) if page.step.cover else Cover(), covers)


def _is_everywhere(other: Page, page: Page) -> bool:
    """Whether an answer is a count of one digit, which a step on another screen prints only by chance."""
    is_digit = other.is_count and float(other.asked.value) < 10
    return is_digit and other.end.project.view != page.start.project.view


def _cover_of_other(
    step: Step, end: Project, project: Project, now: Scene | None, worked: Callable[[], tuple[Page, Cover]]
) -> Cover:
    """Return the cover of a step that ends on `end`, if `project` has its model or nearly its answer."""
    if end.view.tab == "bayes":
        has_model = all(project.get(id) == end.get(id) for id in RATES)
    elif same_table(project.table, end.table):
        has_model = project.settings == end.settings
    else:
        return Cover()
    is_in_sight = now is not None and step.ask.startswith(f"{project.view.tab}.")
    if not (has_model or is_in_sight):
        return Cover()
    page, cover = worked()
    if now is not None and is_in_sight:
        with suppress(InputError, ValueError):
            shown, answer = float(now[step.ask].value), float(page.asked.value)
            if math.isclose(shown, answer, rel_tol=2 * step.tolerance):
                return cover_of(page, (), now)
    return cover if has_model else Cover()


def _sparing(cover: Cover, needed: Sequence[float]) -> Cover:
    return replace(
        cover, values=tuple(x for x in cover.values if not any(math.isclose(x, y) for y in needed))
    )


def _joined(own: Cover, others: Sequence[Cover]) -> Cover:
    """Add the values of other covers, but not their ids, which would take a step's pictures and controls."""
    values = tuple(x for each in (own, *others) for x in each.values)
    return replace(own, values=values, derived=tuple(x for each in (own, *others) for x in each.derived))
