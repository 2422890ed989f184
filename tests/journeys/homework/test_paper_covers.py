"""On paper every question is open at once, so no step may print another's answer."""

from unittest.mock import patch

import pytest
from PySide6.QtWidgets import QLabel, QWidget

from gnb_desktop.study.homework.homework import VariantPages, copy_of, make_homework, usual_rules
from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.open_questions import covered_on_paper
from gnb_desktop.study.lessons.steps.page import same_table
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.ui.export import worksheets
from gnb_desktop.work import drain
from tests.spoilers import giving_away


def version_of(lesson):
    with patch("gnb_desktop.study.homework.variants.VARIANTS", 1):
        master = drain(make_homework(lesson, None, usual_rules(lesson), salt="paper"))
    variants = VariantPages(drain(copy_of(master, None)), None)
    return [drain(variants.of_student("version 1", index)) for index in range(len(lesson.steps))]


def same_rows(a, b):
    """Whether two projects have one table and one split. A number from other rows is no answer."""
    return same_table(a.table, b.table) and a.settings.seed == b.settings.seed


def leaks(worked):
    """Return each step that prints the answer to another on its rows, with that step and the places."""
    found = []
    for page, cover in covered_on_paper(worked):
        others = [it for it in worked if it.step.ask and it.index != page.index]
        # A count of one digit is on most screens by chance.
        others = [it for it in others if not (it.is_count and it.asked.value < 10)]
        answers = {it.index: it.asked.value for it in others if same_rows(it.end.project, page.start.project)}

        def search(root, page=page, answers=answers, **_):
            places = ((index, giving_away(root, float(value))) for index, value in answers.items())
            found.extend((page.index + 1, index + 1, where) for index, where in places if where)

        words = QWidget()
        QLabel(" ".join((page.text, page.question, *page.formula)), words).setObjectName("step.words")
        search(words)
        if answers and not page.step.on_paper:
            with patch.object(worksheets, "picture_of", search):
                worksheets._screen(page, cover)
    return found


@pytest.mark.parametrize("sheet", [pages, version_of])
def test_two_questions_on_one_screen_keep_each_others_answers(qapp, sheet):
    same = {"example": "iris", "state": {"tab": "explain", "row": 70}, "question": "What is it?"}
    steps = (
        Step("A", ask="explain.posterior[virginica]", cover=("answer",), **same),
        Step("B", ask="explain.factor[petal width][virginica]", cover=("answer",), **same),
        Step("C", written=True, text="It is {explain.posterior[virginica]}.", **same),
    )
    assert not leaks(sheet(Lesson("Two", steps, id="two")))


@pytest.mark.parametrize("sheet", [pages, version_of])
@pytest.mark.parametrize("lesson", bundled_lessons(), ids=lambda it: it.id)
def test_no_bundled_step_prints_anothers_answer(qapp, lesson, sheet):
    assert not leaks(sheet(lesson))
