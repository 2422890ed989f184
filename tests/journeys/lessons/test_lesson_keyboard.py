"""Where the keyboard goes as the lesson panel and the editor change. Never to the data set."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.journeys.lessons.test_lesson_editor import ask, own_table, save
from tests.journeys.lessons.test_lesson_progress import at_step
from tests.unsaved import answering

pytestmark = pytest.mark.usefixtures("first_lessons")


def active(app, qtbot):
    app.window.activateWindow()
    qtbot.waitUntil(app.window.isActiveWindow)
    return app


def holder():
    return QApplication.focusWidget().objectName()


def press(app, id):
    app.widget(id).setFocus()
    QTest.keyClick(app.widget(id), Qt.Key.Key_Space)
    return app.wait()


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("first", [False, True])
def test_an_opened_lesson_is_ready_for_typing(launch, qtbot, tmp_path, own, first):
    teacher = launch(own_table() if own else "iris", "features").menu("lessons.new").click("editor.capture")
    save(ask(teacher, "number", "features.mean[setosa]", "The mean?"), tmp_path)
    app = active(launch() if first else launch().menu("lesson.spam").click("lesson.close"), qtbot)
    app.window.lessons.open_file(next(tmp_path.glob("handout.*")))
    app.wait()
    QTest.keyClicks(QApplication.focusWidget(), "5.0")
    assert app.text("lesson.answer") == "5.0"


@pytest.mark.parametrize(("step", "id", "then"), [(2, "close", "tab"), (8, "next", "recap.retry")])
def test_leaving_a_lesson_gives_the_keyboard_to_what_follows(launch, qtbot, step, id, then):
    at_step(active(launch(), qtbot), "bayes-rule", step).click(f"lesson.{id}")
    assert holder() == then


def test_a_button_that_goes_leaves_the_keyboard_in_the_panel(launch, qtbot):
    app = at_step(active(launch(), qtbot), "bayes-rule", 2).type("bayes.prior", "50%")
    app.widget("lesson.return").setFocus()
    app.menu("edit.undo")
    assert holder() == "lesson.next"
    press(app, "lesson.back")
    assert holder().startswith("lesson.")


def test_the_editor_keeps_the_keyboard_until_it_closes(launch, qtbot):
    app = active(launch(), qtbot).menu("lessons.new").click("editor.capture")
    ask(app, "goal", "band.middle", "").widget("editor.goal[1].value").setFocus()
    app.click("editor.capture")
    assert holder() == "editor.steps"
    for id in ("up", "down", "delete", "delete"):
        press(app, f"editor.{id}")
        assert holder().startswith("editor.")
    app.click("editor.capture").widget("editor.title").setFocus()
    app.click("editor.preview").click("lesson.close")
    assert holder() == "tab"
    app.widget("editor.title").setFocus()
    with answering("Discard"):
        app.click("editor.close")
    active(app, qtbot)
    assert holder() == "tab"
