"""The lesson player's transitions, with no window."""

from dataclasses import replace

import pytest

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.answers.hints import CLOSE
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.lesson_run import Attempt, LessonRun
from gnb_desktop.work import drain

pytestmark = pytest.mark.usefixtures("first_lessons")


def at(step):
    lesson = bundled_lesson("why-naive")
    return Session(LessonRun(lesson, step), "menu", page=drain(page_of(lesson, step, None)))


def check(session, given, scene=None):
    scene = scene or session.scene
    return session.checked(given, scene.project, scene.analysis)


def test_an_answer_is_marked_until_it_is_settled():
    missed = check(at(2), "1/3")
    with pytest.raises(InputError):
        check(missed, "a third")
    assert (missed.run.outcome(2), missed.run.settled) == ("not yet", False)
    right, shown = check(missed, "2 ÷ (4+5)").run.answer(2), missed.given_up().run.answer(2)
    assert right.attempts == (Attempt("1/3", False), Attempt("2 ÷ (4+5)", True))
    assert (right.outcome, right.tries) == ("after hints", 2)
    assert (shown.outcome, shown.given, shown.attempts) == ("shown", "1/3", (Attempt("1/3", False),))
    assert check(at(2), "2/9").run.outcome(2) == "first try"


def test_a_miss_opens_the_parts_whose_attempts_are_kept_and_cost_no_try():
    assert not at(2).parts_are_open
    session = check(at(2), "1/3").checked_part(0, "3").checked_part(0, "2")
    answer = session.run.answer(2)
    assert session.parts_are_open and answer.tries == 1
    assert answer.attempts[1:] == (Attempt("3", False, 0), answer.at_part(0)) and answer.at_part(0).right
    assert check(at(2).checked_part(0, "2"), "2/9").run.outcome(2) == "after hints"


def test_a_goal_is_noticed_when_reached_and_looking_for_it_costs_no_try():
    session = at(8)
    start, end = session.page.start, session.page.end
    assert session.noticing_goal(start.project, start.analysis) is session
    answer = session.noticing_goal(end.project, end.analysis).run.answer(8)
    assert (answer.outcome, answer.attempts[0].state) == ("first try", session.page.step.then)


def test_working_towards_a_goal_is_not_wandering_but_leaving_its_tab_is():
    session = at(8)
    assert not session.has_wandered(session.scene.project.changed({"settings.alpha": 7}))
    assert session.has_wandered(session.scene.project.changed({"tab": "lanes"}))


def test_ones_own_way_to_a_goal_is_not_wandering_until_the_screen_leaves_the_goal():
    session = at(8)
    mine = replace(session.page.end, project=session.page.end.project.changed({"row": 3}))
    reached = check(session, "", mine)
    assert reached.scene is session.page.end and not reached.has_wandered(mine.project)
    start = session.page.start
    left = reached.noticing_goal(start.project, start.analysis)
    assert left.has_wandered(start.project)
    assert not left.noticing_goal(mine.project, mine.analysis).has_wandered(mine.project)


def test_closing_hides_a_lesson_but_ends_a_preview():
    hidden = at(0).closed()
    assert hidden.run.hidden and not hidden.at_step(1).run.hidden
    assert Session(hidden.run, "editor", before_preview=hidden).closed() is hidden


def test_a_true_rounding_that_lacks_digits_costs_no_try():
    with pytest.raises(InputError, match="more digits"):
        check(at(2), "0.2")


def test_digits_that_are_cut_off_cost_no_try_but_a_near_miss_does():
    lesson = Lesson("A", (Step("A", "iris", question="?", ask="bayes.posterior", tolerance=0.001),))
    session = Session(LessonRun(lesson), "menu", page=drain(page_of(lesson, 0, None)))
    assert session.page.answer == "88.5%"
    with pytest.raises(InputError, match="more digits"):
        check(session, "88%")
    assert check(session, "0.879").run.answer(0).tries == 1 and session.page.hint_for("0.879") == CLOSE
