"""A student can tell which numbers an answer is about."""

import pytest

from gnb_desktop.study.lessons.files import bundled_lesson
from tests.unsaved import answering


@answering()
def test_settling_a_question_puts_its_screen_back(launch, qtbot):
    app = launch()
    player = app.window.lessons.player
    player.start(bundled_lesson("digits"), step=4)
    page = player.session.page
    app.workspace.edit(app.workspace.project.changed({"row": 23}), "Row")
    qtbot.waitUntil(lambda: bool(player.session.drift))
    app.type("lesson.answer", "13.49")
    assert player.session.run.settled and app.workspace.project.view == page.end.project.view


@answering()
def test_a_retry_says_where_its_numbers_are_new(launch):
    app, lesson = launch(), bundled_lesson("digits")
    player = app.window.lessons.player
    player.start(lesson)
    player.go_to(len(lesson.steps))
    assert app.text("recap.retry").endswith("some on new numbers")
    app.click("recap.retry")
    for index, step in enumerate(player.session.run.lesson.steps):
        player.go_to(index)
        assert app.text("lesson.place").endswith("new numbers") == bool(step.vary)


@pytest.mark.parametrize(("lesson", "step"), [("bayes-rule", 0), ("by-hand", 6)])
@answering()
def test_show_everything_stays_under_the_pointer(launch, qtbot, lesson, step):
    app = launch()
    app.window.lessons.player.start(bundled_lesson(lesson), step=step)
    button = app.wait().window.central_widget.everything
    qtbot.wait(20)
    place = button.mapTo(app.window, button.rect().center())
    app.click("lesson.everything")
    qtbot.wait(20)
    assert button.isChecked() and app.window.childAt(place) is button


@answering()
def test_a_recap_leaves_guesses_out_of_its_score(launch):
    app, lesson = launch(), bundled_lesson("lanes")
    app.window.lessons.player.start(lesson)
    app.window.lessons.player.go_to(len(lesson.steps))
    assert app.text("recap.score") == "0 of 6 questions done. Guesses aside, 0 of 3 right first time."
