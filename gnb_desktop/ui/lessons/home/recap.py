"""The page that ends a lesson or a round of practice: what it taught, how it went, and what to do next."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QWidget

from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.practice.mastery import MASTERED, points_text
from gnb_desktop.study.lessons.practice.skills import REVIEW, skill_at, skills
from gnb_desktop.study.lessons.recap import recap_of
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.ui.lessons.home.page import HomeHost, full_page
from gnb_desktop.ui.lessons.player.dots import WORDS, StepRow
from gnb_desktop.ui.lessons.player.feedback import paragraphs
from gnb_desktop.ui.widgets.labels import Button, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.wording import plural

_SCORE = (
    "{done} of 1 question done, {first} right first time.",
    "{done} of {total} questions done, {first} right first time.",
)
_SCORE_WITH_GUESSES = "{done} of {total} questions done. Guesses aside, {first} of {marked} right first time."
# Skipped questions are among them, so they are not called misses.
_RETRY = "Retry 1 question", "Retry {count} questions"
_RETRY_VARIED = "Retry 1 question on new numbers", "Retry {count} questions on new numbers"
_RETRY_MIXED = "Retry {count} questions, some on new numbers"


def recap_page(home: HomeHost, run: LessonRun) -> QWidget:
    recap, rows = recap_of(run), column(margins=(12, 8, 12, 8), spacing=2)
    first = sum(outcome == "first try" for outcome in recap.outcomes.values())
    score = plural(run.questions, *_SCORE).format(done=run.done, total=run.questions, first=first)
    marked = [outcome for index, outcome in recap.outcomes.items() if not run.lesson.steps[index].guess]
    if 0 < len(marked) < run.questions:
        score = _SCORE_WITH_GUESSES.format(
            done=run.done, total=run.questions, first=marked.count("first try"), marked=len(marked)
        )
    if run.is_retry:
        score = f"{sum(map(run.answer_is_right, recap.outcomes))} of {run.questions} right on this retry."
    for index, outcome in recap.outcomes.items():
        title, go = f"{index + 1}. {run.lesson.steps[index].title}", partial(home.player.go_to, index)
        rows.addWidget(StepRow(outcome, title, WORDS[outcome], go, f"recap.outcome.{index}"))
    buttons = row(
        Button("All lessons", home.show, id="recap.home"), Button("Explore", home.leave, id="recap.close"), 1
    )
    for place, (id, words, act) in enumerate(reversed(onward := _onward(home, run, recap.misses)), 1):
        buttons.addWidget(Button(words, act, id=id, role="primary" if place == len(onward) else ""))
    content = [Text(run.lesson.title, role="heading", id="recap.title")]
    content += [Text(paragraphs(recap.text), id="recap.text", rich=True)] if recap.text else []
    results = (
        [Text(score, role="strong", id="recap.score"), frame(rows, role="card")] if run.questions else []
    )
    return full_page("recap", 780, *content, *results, *_mastery(home, run), buttons)


def _onward(
    home: HomeHost, run: LessonRun, misses: tuple[int, ...]
) -> list[tuple[str, str, Callable[[], object]]]:
    """Return the id, words and action of each way on, the best first."""
    player, id, steps = home.player, run.lesson.id, [run.lesson.steps[index] for index in misses]
    ways: list[tuple[str, str, Callable[[], object]]] = []
    if steps:
        varied = {bool(step.vary) for step in steps}
        words = plural(len(steps), *(_RETRY_VARIED if True in varied else _RETRY))
        words = _RETRY_MIXED if len(varied) > 1 else words
        ways.append(("recap.retry", words.format(count=len(steps)), player.retry))
    if id == REVIEW or id in skills():
        again = player.review if id == REVIEW else partial(player.practise, id, fresh=True)
        ways.append(("recap.next", "Another round", again))
    for lesson, following in pairwise(bundled_lessons()):
        if lesson.id == id:
            ways.append(("recap.next", f"Next: {following.title}", partial(player.start, following)))
    return ways


def _mastery(home: HomeHost, run: LessonRun) -> list[QWidget]:
    ids = dict.fromkeys(filter(None, (skill_at(run, index) for index in range(len(run.lesson.steps)))))
    if not ids:
        return []
    mastery, needed = home.player.mastery.mastery(), points_text(MASTERED)
    lines = (
        f"{skills()[id].title}: mastered."
        if mastery[id] >= MASTERED
        else f"{skills()[id].title}: {points_text(mastery[id])} of the {needed} points that master it."
        for id in ids
    )
    return [Text("\n".join(lines), role="muted", id="recap.mastery")]
