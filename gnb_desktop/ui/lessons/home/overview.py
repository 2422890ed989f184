"""The home page: the lessons and the practice, each with its progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.practice.mastery import LATEST, MASTERED, points_text
from gnb_desktop.study.lessons.practice.skills import skills
from gnb_desktop.study.state.lesson import Lesson
from gnb_desktop.ui.lessons.home.page import HomeHost, full_page
from gnb_desktop.ui.lessons.player.dots import Standing, dots, legend, step_dots
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.labels import Button, Line, Text, tooltip
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.wording import clipped


def overview(home: HomeHost) -> QWidget:
    head = row(
        Line("Lessons and practice", role="heading"), 1, Button("Explore", home.explore, id="home.close")
    )
    head.addWidget(_next_thing(home))
    lessons = column(Line("Lessons", role="strong"), spacing=5)
    for number, lesson in enumerate(bundled_lessons(), 1):
        lessons.addWidget(_lesson(home, number, lesson))
    lessons.addStretch()
    sides = row(spacing=24)
    sides.addLayout(lessons, 6)
    sides.addLayout(_practice(home), 5)
    return full_page("home", 1280, head, sides, row(legend(), 1))


def _next_thing(home: HomeHost) -> Button:
    """Return the page's one strong button: continue, or else the first lesson not done, or else a review."""
    player, lessons = home.player, bundled_lessons()
    act: Callable[[], object]
    if player.session and player.in_homework:
        words, act = f"Back to: {clipped(player.session.run.lesson.title, 40)}", home.explore
    elif run := player.store.to_continue(lessons):
        words, act = f"Continue: {clipped(run.lesson.title, 40)}", partial(player.start, run.lesson, run.seed)
    elif lesson := next((each for each in lessons if not player.store.is_finished(each)), None):
        words, act = f"Start: {lesson.title}", partial(player.start, lesson)
    else:
        words, act = "Mixed review", player.review
    return Button(words, act, id="home.continue", role="primary")


def _lesson(home: HomeHost, number: int, lesson: Lesson) -> QWidget:
    player, id = home.player, f"home.{lesson.id}"
    run, finished = player.store.load(lesson), player.store.is_finished(lesson)
    begun = run.step > 0 or bool(run.answers)
    status = "Finished" if finished else f"{run.done} of {run.questions}" if begun else ""
    words = "Open" if finished else "Continue" if begun else "Start"
    button = _button(words, lesson, partial(player.start, lesson), id)
    title = Line(f"{number}. {lesson.title}", role="strong")
    above = row(title, 1, step_dots(run, partial(player.start, lesson, None), f"{id}.dot"))
    below = row(Line(status, role="small", id=f"{id}.status"), spacing=6)
    below.insertWidget(0, Text(lesson.summary, role="small"), 1)
    if player.store.earlier(lesson):
        earlier = Button("Earlier answers", partial(home.show_earlier, lesson), id=f"{id}.earlier")
        earlier.setStyleSheet(f"padding: 0 {px(7)}px; font-size: {px(12)}px")
        below.addWidget(earlier)
    card = row(button, margins=(12, 3, 10, 5))
    card.insertLayout(0, column(above, below, spacing=0), 1)
    return frame(card, role="card")


def _practice(home: HomeHost) -> QLayout:
    player, rows = home.player, column(margins=(12, 8, 10, 8), spacing=5)
    latest, mastery = player.mastery.latest(), player.mastery.mastery()
    for id, skill in skills().items():
        marks: list[Standing] = ["not tried"] * LATEST
        marks[: len(latest[id])] = latest[id]
        share = f"{points_text(mastery[id])} of {points_text(MASTERED)}" if latest[id] else ""
        status = Line("Mastered" if mastery[id] >= MASTERED else share, role="small", id=f"home.{id}.status")
        if mastery[id] >= MASTERED:
            status.setStyleSheet(f"color: {theme.now().good}")
        line = row(
            status, dots(marks), _button("Practise", skill, partial(player.practise, id), f"home.{id}")
        )
        line.insertWidget(0, Line(skill.title, stretch=True), 1)
        rows.addLayout(line)
    mastered = sum(share >= MASTERED for share in mastery.values())
    note = Text(
        f"{mastered} of {len(mastery)} skills mastered. That takes {points_text(MASTERED)} points from your "
        "last five problems: 1 for right first time, and half after a hint or miss. "
        "A review favours your weakest skills.",
        role="small",
        id="home.mastered",
    )
    review = row(Button("Mixed review", player.review, id="home.review"), margins=(12, 4, 10, 0))
    review.insertWidget(0, note, 1)
    return column(Line("Practice", role="strong"), frame(rows, role="card"), review, 1, spacing=5)


def _button(words: str, lesson: Lesson, act: Callable[[], object], id: str) -> Button:
    button = Button(words, act, id=id)
    button.setAccessibleName(f"{words}: {lesson.title}")
    button.setToolTip(tooltip(lesson.summary))
    button.setMinimumWidth(px(84))
    return button
