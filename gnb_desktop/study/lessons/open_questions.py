"""The answers to hide: that of the question on show, and of any other that the screen has reached."""

import math
from contextlib import suppress
from dataclasses import replace

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.covers import Cover, cover_of, rows_asked_about
from gnb_desktop.study.lessons.steps.page import Page, same_table
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.lessons.steps.states import applied, start_of
from gnb_desktop.study.lessons.steps.working_out import first_draw, page_of
from gnb_desktop.study.state.bayes_rule import RATES
from gnb_desktop.study.state.lesson import Lesson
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
        covers, rows = [own], own.rows
        for index in covered_elsewhere(session):
            if end := self._ends.get(index):
                if run.homework and same_table(project.table, end.table):
                    rows |= rows_asked_about(end, [run.lesson.steps[index].ask])
                with suppress(InputError):
                    covers.append(self._cover_of_other(session, index, project, now))
        # A lesson's step stays solvable, and shows its answer, when the step that asks for a part is skipped.
        needed = [] if run.homework else [float(line.quantity.value) for line in page.lines]
        others = (x for each in covers[1:] for x in each.values)
        values = (*own.values, *(x for x in others if not any(math.isclose(x, y) for y in needed)))
        # Another question's ids would take this step's pictures and controls away.
        return replace(own, values=values, derived=tuple(x for it in covers for x in it.derived), rows=rows)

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

    def _cover_of_other(self, session: Session, index: int, project: Project, now: Scene | None) -> Cover:
        """Return a question's cover if the screen has its model, or shows nearly its answer."""
        end, step = self._ends[index], session.run.lesson.steps[index]
        if end.view.tab == "bayes":
            has_model = all(project.get(id) == end.get(id) for id in RATES)
        elif same_table(project.table, end.table):
            has_model = project.settings == end.settings
        else:
            return Cover()
        is_in_sight = now is not None and step.ask.startswith(f"{project.view.tab}.")
        if not (has_model or is_in_sight):
            return Cover()
        if index not in self._worked:
            page = drain(page_of(session.run.lesson, index, session.table, now.analysis if now else None))
            self._worked[index] = page, cover_of(page, ())
        page, cover = self._worked[index]
        if now is not None and is_in_sight:
            with suppress(InputError, ValueError):
                shown, answer = float(now[step.ask].value), float(page.asked.value)
                if math.isclose(shown, answer, rel_tol=2 * step.tolerance):
                    return cover_of(page, (), now)
        return cover if has_model else Cover()
