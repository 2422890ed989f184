"""A student always knows whether the file that they saved holds their latest answers."""

import pytest
from PySide6.QtTest import QTest

from tests.homework import hand_in, key_page, set_homework
from tests.journeys.files.test_opening import drop
from tests.journeys.homework.test_homework import press_hand_in, sign_in
from tests.unsaved import take_remedy

pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")


def status(app):
    return app.menu("lessons.hand_in").text("homework.status")


def test_the_summary_tells_a_hand_in_that_is_out_of_date_even_after_a_restart(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Cy", "s1")
    assert status(app) == "Not handed in yet."
    press_hand_in(app, tmp_path / "cy.handin")
    assert "nothing has changed" in app.text("homework.status")
    assert "Saved" in app.click("homework.back").click("lesson.dot.1").message
    assert "Saved" not in app.type("lesson.answer", key_page(master, "s1", 1).answer).message
    assert "Hand in again" in status(app)
    app.click("homework.back").click("lesson.dot.3").workspace.set({"bayes.prior": 0.123}, "Prior")
    press_hand_in(app.wait().click("lesson.check"), tmp_path / "cy.handin")

    app = drop(launch(), copy.file.path).click("homework.resume")
    assert "nothing has changed" in status(app)
    QTest.keyClicks(app.click("homework.back").click("lesson.dot.4").widget("lesson.written"), "So")
    assert "Hand in again" in status(app)

    app = launch()
    app.window.welcome()
    assert "Hand in again" in status(take_remedy(app, "Continue").click("homework.resume"))
    assert status(sign_in(app, copy.file.path, "Di", "s2")) == "Not handed in yet."


def test_leaving_reminds_only_of_work_that_is_not_handed_in(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Cy", "s1").click("lesson.dot.1").type("lesson.answer", "0.999")
    assert "not handed in" in app.menu("example.iris").message
    assert "not handed in" in take_remedy(app, "Go back to it").click("homework.close").message
    press_hand_in(take_remedy(app, "Go back to it"), tmp_path / "cy.handin")
    assert "not handed in" not in app.click("homework.close").message
    app = launch()
    app.window.welcome()
    assert "not handed in" not in app.message


def test_going_on_from_a_hand_in_counts_as_handed_in(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    path = hand_in(copy, tmp_path, "Cy", "s1", {1: ["0.999"], 4: ["Because"]})
    assert "nothing has changed" in status(
        drop(drop(launch(), copy.file.path), path).click("homework.resume")
    )


def test_the_last_try_gets_a_cross_and_no_hint(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master", tries=2)
    app = sign_in(launch(), copy.file.path, "Cy", "s1").click("lesson.dot.1").type("lesson.answer", "0.999")
    assert "Divide" in app.text("lesson.feedback") and app.widget("lesson.dot.1").standing == "not yet"
    app.type("lesson.answer", "0.998")
    assert "Divide" not in app.text("lesson.feedback") and app.widget("lesson.dot.1").standing == "missed"
