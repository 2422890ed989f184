"""The page that makes homework from a lesson, or from practice skills."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from html import escape
from itertools import cycle, islice
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QWidget

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.homework.files import HomeworkFile, copy_beside, lesson_in, write_master_and_copy
from gnb_desktop.study.homework.homework import usual_rules, with_problems, with_written_question
from gnb_desktop.study.homework.suffixes import MASTER
from gnb_desktop.study.lessons.authoring.used_columns import what_students_get
from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.practice.skills import problem_set, skills
from gnb_desktop.study.lessons.steps.variation import varies
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.homework_rules import MOST_POINTS, MOST_TRIES, Rules
from gnb_desktop.study.state.lesson import MOST_STEPS, Lesson, Step
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.dialogs import ask_file
from gnb_desktop.ui.lessons.home.home import Home
from gnb_desktop.ui.lessons.home.page import full_page
from gnb_desktop.ui.lessons.homework.widgets import JobLine, text_box
from gnb_desktop.ui.lessons.player.feedback import paragraphs
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.dialogs import ask_where, confirm, suggested_path
from gnb_desktop.ui.widgets.inputs.choices import Picker, Switch
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, labelled, row
from gnb_desktop.wording import clipped
from gnb_desktop.work import drain

_JOB = "make homework"
_SKILLS, _OWN, _FILE = "skills", "own", "file"
_KINDS = {"number": "Calculation", "choice": "Choice", "goal": "Goal", "written": "Written"}
_OWN_WAY = "For questions on your own data, first use Lessons ▸ Make a lesson."
_TICK = "Tick a skill to see one of its problems."
_TRIES = (
    "A guess has one try, and starts at 0 points. A question with choices has fewer tries than choices. "
    "An answer that gets no verdict at once uses no tries, and can be changed until it is handed in."
)
_OWN_CHOICE = "A choice that you marked yourself gets none, since the copy would have to hold its answer."


class HomeworkForm:
    """Builds the page, and holds what the teacher has chosen so far, which outlasts it."""

    def __init__(self, window: BaseWindow, home: Home, made: Callable[[HomeworkFile], object]) -> None:
        self._window, self._home, self._made = window, home, made
        self._lessons: dict[str, tuple[Lesson, Table | None]] = {
            it.id: (it, None) for it in bundled_lessons()
        }
        self._source = next(iter(self._lessons))
        self._title = self._written = ""
        self._points: dict[int, float] = {}
        self._skills: set[str] = set()
        self._adds_problems = False
        self._problems, self._each, self._written_points = 10, 1.0, 2.0
        self._tries, self._feedback = Rules(()).tries, True

    def show(self, lesson: Lesson | None = None, table: Table | None = None) -> None:
        if lesson is None:
            self._home.open(partial(self._page))
        elif lesson in bundled_lessons():
            self._choose(lesson.id)
        else:
            self._lessons[_OWN] = lesson, table
            self._choose(_OWN)

    def _choose(self, source: str) -> None:
        if source != _FILE:
            self._source, self._title, self._written, self._points = source, "", "", {}
        elif path := ask_file(self._window, "Choose a lesson (.lesson or .gnb)"):
            self._window.workspace.jobs.start(_JOB, lesson_in(path), lambda found: self.show(*found))
        self.show()

    def _page(self) -> QWidget:
        titles = {id: f"{n}. {it.title}" for n, (id, (it, _)) in enumerate(self._lessons.items(), 1)}
        titles |= {_OWN: clipped(self._lessons[_OWN][0].title, 60)} if _OWN in titles else {}
        source = Picker(
            "From",
            titles | {_SKILLS: "Practice skills", _FILE: "A lesson file of your own…"},
            id="homework.source",
        )
        source.show_value(self._source)
        source.chosen.connect(self._choose)
        sample = [Text(_TICK, id="homework.sample", rich=True)] if self._has_problems else []
        questions = [] if self._source == _SKILLS else [self._question_list(), self._problems_switch()]
        questions += map(self._skill_list, sample)
        sides = row(spacing=24)
        sides.addLayout(column(labelled("From", source), Text(_OWN_WAY, role="small"), *questions, 1), 3)
        sides.addLayout(column(self._rules(), *sample, 1, spacing=12), 2)
        head = row(
            Line("Make homework", role="heading"), 1, Button("Close", self._home.leave, id="homework.close")
        )
        about = (
            "You get a master to keep, and a copy to hand out. Each student’s numbers follow from their id."
        )
        return full_page("homework.making", 1000, head, Text(about, role="muted"), sides)

    @property
    def _has_problems(self) -> bool:
        return self._source == _SKILLS or self._adds_problems

    def _problems_switch(self) -> QWidget:
        def switched(on: bool) -> None:
            self._adds_problems = on
            self.show()

        switch = Switch("Add ready-made problems after these", id="homework.add_problems")
        switch.show_value(self._adds_problems)
        switch.chosen.connect(switched)
        return switch

    def _rules(self) -> QWidget:
        title = text_box("homework.title", "Title", self._title, self._usual_title, 200)
        title.textEdited.connect(partial(setattr, self, "_title"))
        tries = self._number(
            "homework.tries", "Tries", self._tries, partial(setattr, self, "_tries"), MOST_TRIES
        )
        feedback = Switch("Students see right or wrong at once", id="homework.feedback")
        feedback.show_value(self._feedback)
        feedback.chosen.connect(partial(setattr, self, "_feedback"))
        written = text_box("homework.written", "A written question", self._written, "None", 1000)
        written.textEdited.connect(partial(setattr, self, "_written"))
        keep = partial(setattr, self, "_written_points")
        points = self._number("homework.written.points", "Points", self._written_points, keep)
        last = row(labelled("A last question, to answer in words", written), labelled("Points", points))
        last.setStretch(0, 1)
        make = Button("Make homework…", self._make, id="homework.make", role="primary")
        tried = frame(row(Line("Tries at each question"), 1, tries))
        tried.setEnabled(self._feedback)
        feedback.chosen.connect(tried.setEnabled)
        steps = () if self._source == _SKILLS else self._lessons[self._source][0].steps
        terms = f"{_TRIES} {_OWN_CHOICE}" if any(step.is_marked_choice for step in steps) else _TRIES
        told = frame(column(feedback, tried, Text(terms, role="small", id="homework.told")))
        given = [Text(said, id="homework.table")] if (said := self._table_given()) else []
        job = JobLine(self._window.workspace, _JOB)
        return frame(column(labelled("Title", title), told, last, *given, make, job, spacing=12))

    def _table_given(self) -> str:
        try:
            return "" if self._source == _SKILLS else what_students_get(*self._lessons[self._source])
        except InputError as error:
            return str(error)

    def _question_list(self) -> QWidget:
        lesson = self._lessons[self._source][0]
        rows = column(row(Line("Question", role="small"), 1, Line("Points", role="small")), spacing=3)
        for index, (step, points) in enumerate(zip(lesson.steps, self._points_for(lesson), strict=True)):
            if step.kind != "read":
                name, keep = f"{index + 1}. {step.title}", partial(self._points.__setitem__, index)
                id = f"homework.points.{index}"
                box = self._number(id, f"Points for {name}", points, keep)
                line = row(Line(_described(step), role="small"), box)
                line.insertWidget(0, Line(name, stretch=True), 1)
                rows.addLayout(line)
        return frame(column(rows, margins=(12, 8, 12, 8)), role="card")

    def _points_for(self, lesson: Lesson) -> tuple[float, ...]:
        return tuple(self._points.get(i, usual) for i, usual in enumerate(usual_rules(lesson).points))

    def _skill_list(self, sample: Text) -> QWidget:
        rows = column(margins=(12, 8, 12, 8), spacing=2)
        for id, skill in skills().items():
            rows.addWidget(switch := Switch(skill.title, id=f"homework.{id}"))
            switch.show_value(id in self._skills)
            switch.chosen.connect(lambda on, id=id: (self._skills.add if on else self._skills.discard)(id))
            switch.chosen.connect(lambda _, skill=skill: sample.setText(_sample(skill)))
        keep = partial(setattr, self, "_problems")
        problems = self._number("homework.problems", "Problems", self._problems, keep, MOST_STEPS - 1)
        each = self._number("homework.each", "Points each", self._each, partial(setattr, self, "_each"))
        rows.addLayout(
            row(Line("Problems in all"), problems, 1, Line("Points each"), each, margins=(0, 6, 0, 0))
        )
        return frame(rows, role="card")

    def _number(
        self, id: str, name: str, value: float, keep: Callable[[Any], object], most: int = 0
    ) -> QWidget:
        """Return a box for points or, with `most`, for a count from 1."""
        box = NumberBox(name, limits=(1, most) if most else (0, MOST_POINTS), whole=bool(most), id=id)
        box.setFixedWidth(px(56))
        box.show_value(value)
        box.entered.connect(keep)
        box.refused.connect(self._window.complain)
        return box

    @property
    def _usual_title(self) -> str:
        return "Practice homework" if self._source == _SKILLS else self._lessons[self._source][0].title

    def _chosen(self) -> tuple[Lesson, Table | None, Rules]:
        ticked = [id for id in skills() if id in self._skills]
        ids = sorted(islice(cycle(ticked), self._problems), key=ticked.index)
        problems = problem_set(ids, "", _SKILLS)
        if self._source == _SKILLS:
            lesson, table, points = problems, None, (self._each,) * len(ids)
        else:
            lesson, table = self._lessons[self._source]
            points = self._points_for(lesson)
        rules = replace(usual_rules(lesson), points=points, tries=self._tries, feedback=self._feedback)
        if self._adds_problems and lesson is not problems:
            lesson, rules = with_problems(lesson, rules, problems, self._each)
        if self._written.strip():
            lesson, rules = with_written_question(lesson, rules, self._written.strip(), self._written_points)
        return lesson, table, rules

    def _make(self) -> None:
        if self._has_problems and not 0 < len(self._skills) <= self._problems:
            return self._window.complain("Tick at least one skill, and set at least one problem for each.")
        lesson, table, rules = self._chosen()
        title = self._title.strip() or self._usual_title
        path = ask_where(self._window, "Save the master", "Masters", suggested_path(title + MASTER, MASTER))
        if path is None or not self._may_replace(copy_beside(path), path):
            return None

        def made(master: HomeworkFile) -> None:
            self._made(master)
            self._window.say(
                f"Hand out {copy_beside(path).name}, in {path.parent}. Keep {path.name} to yourself."
            )

        job = write_master_and_copy(lesson, table, rules, title, path)
        return self._window.workspace.jobs.start(
            _JOB, job, made, title="Drawing and checking the numbers", writes=True
        )

    def _may_replace(self, copy: Path, master: Path) -> bool:
        asked = f"“{clipped(copy.name, 60)}” already exists. Replace it?"
        if master.exists():
            asked = f"“{clipped(master.name, 60)}” already exists. Replace it, and lose any marks in it?"
        question = f"{asked}\nThe new one has other numbers, and cannot mark hand-ins of the old one."
        return not (copy.exists() or master.exists()) or confirm(self._window, question)


def _sample(skill: Lesson) -> str:
    page = drain(page_of(skill, 0, None, seed="sample"))
    return paragraphs(f"<b>A sample: {escape(skill.title)}</b><br>{page.text}<br><br>{page.question}")


def _described(step: Step) -> str:
    kind = "Guess" if step.guess else _KINDS[step.kind]
    if step.is_marked_choice:
        kind = "Choice, no verdict at once"
    return f"{kind} · {'varies' if varies(step) else 'the same for all'}"
