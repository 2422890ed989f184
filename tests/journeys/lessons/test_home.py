"""The home page: how it is offered and left, and the progress that it shows."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QScrollArea

from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.state.lesson import Step
from gnb_desktop.study.state.lesson_run import LessonRun
from tests.journeys.lessons.test_player import strong_buttons


def test_only_the_first_launch_offers_the_home_page(launch):
    app = launch()
    app.window.welcome()
    assert QApplication.activeModalWidget() is None and app.window.tab.isVisible()
    later = launch()
    later.window.welcome()
    assert later.message == ""
    app.window.central_widget.message.buttons[0].click()
    assert app.widget("home") and not app.window.tab.isVisible() and strong_buttons(app) == ["home.continue"]
    assert app.click("home.continue").text("lesson.name") == "Bayes’ rule"


@pytest.mark.parametrize("way", ["example.iris", "view.band", "lessons.new"])
def test_the_page_gives_way_to_any_other_work(launch, way):
    app = launch().menu("lessons.home").menu(way)
    assert app.window.control("home") is None and app.window.tab.isVisible()


def test_the_page_fits_a_laptop_and_outlasts_a_change_of_theme(launch):
    app = launch().menu("lessons.home")
    app.window.rebuild()
    area = app.wait().widget("home").findChild(QScrollArea)
    assert not area.verticalScrollBar().maximum() and not area.horizontalScrollBar().maximum()
    assert app.click("home.close").window.tab.isVisible()


def test_a_dot_opens_its_step_and_the_page_then_offers_to_continue(launch):
    app = launch().menu("lessons.home").click("home.spam.dot.2")
    assert app.text("lesson.place").startswith("Step 3 of")
    assert app.click("lesson.home").text("home.continue").startswith("Continue: A spam filter")
    assert app.click("home.continue").text("lesson.place").startswith("Step 3 of")


def test_a_rewritten_lesson_stays_finished_and_its_answers_can_be_read(launch):
    steps = (
        Step(
            "Rows",
            "iris",
            question="How many of {settings.seed}?",
            ask="settings.seed",
            state={"settings": {"seed": 150}},
        ),
        Step("Broken", "iris", question="No <b>longer</b>?", ask="summary.gone"),
    )
    old = LessonRun(replace(bundled_lesson("spam"), steps=steps))
    run = LessonRun(old.lesson, 1, old.answered("149", "wrong").answered("150", "right").answers)
    app = launch()
    app.window.lessons.player.store.save(run.answered("7", "right"), old)
    assert app.menu("lessons.home").text("home.spam.status") == "Finished"
    assert app.window.control("home.lanes.earlier") is None
    text = app.click("home.spam.earlier").text("earlier.answers")
    for each in ("How many of 150?", "✗ 149", "No &lt;b&gt;longer", "<b>7</b>"):
        assert each in text
    assert app.click("earlier.home").widget("home")
