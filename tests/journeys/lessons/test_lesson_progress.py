"""Wandering, coming back, and never losing work to a lesson."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from gnb_desktop.data.edits import delete_rows
from gnb_desktop.study.lessons.identity import bundled
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.export.pictures import svg_of
from gnb_desktop.ui.styling import theme
from tests.journeys.lessons.test_lesson_editor import turn
from tests.unsaved import answering

pytestmark = pytest.mark.usefixtures("first_lessons")


def at_step(app, name, number):
    app.menu(f"lesson.{name}")
    for _ in range(number - 1):
        app.click("lesson.next")
    return app


def edit_table(app):
    project = app.workspace.project
    app.workspace.edit(replace(project, table=delete_rows(project.table, [0])), "Delete row")
    return app.workspace.project.table


@answering()
def test_a_question_is_checked_against_its_step_however_far_one_wanders(launch):
    app = at_step(launch(), "why-naive", 3)
    assert app.window.control("lesson.return") is None
    app.menu("example.iris").go("band")
    app.type("lesson.answer", "1/3")
    assert "Not quite" in app.text("lesson.feedback")
    app.click("lesson.return")
    assert (app.workspace.project.table.example, app.workspace.project.view.tab) == ("date", "data")
    app.menu("example.wine").type("lesson.answer", "2/9")
    (answer,) = app.workspace.project.lesson.answers
    assert (answer.step, answer.given, answer.verdict, answer.tries) == (2, "2/9", "right", 2)


@answering()
def test_a_goal_is_not_reached_on_other_data(launch):
    app = at_step(launch(), "by-hand", 8).menu("example.iris").click("lesson.check")
    assert "Return to the step" in app.text("lesson.feedback")
    assert not app.workspace.project.lesson.answers


def test_what_is_no_number_costs_no_try(launch):
    app = at_step(launch(), "why-naive", 1).type("lesson.answer", "<b>nine")
    assert "&lt;b&gt;nine” is not a number" in app.text("lesson.feedback")
    assert not app.workspace.project.lesson.answers


def test_giving_up_shows_the_answer_or_a_solution(launch):
    app = at_step(launch(), "why-naive", 8).type("lesson.answer", "0.9").click("lesson.show")
    assert "Answer: 0.125" in app.text("lesson.feedback")
    app.click("lesson.next").click("lesson.check").click("lesson.show")
    assert app.workspace.project.settings.alpha == 3
    assert [answer.verdict for answer in app.workspace.project.lesson.answers] == ["shown", "shown"]


def test_progress_outlives_other_lessons_the_window_and_undo(launch):
    app = at_step(launch(), "bayes-rule", 2).type("lesson.answer", "41%").click("lesson.next")
    app.type("bayes.prior", "50%").menu("edit.undo")
    left = app.workspace.project.lesson
    assert (left.step, left.done) == (2, 1)
    assert app.menu("lesson.spam").workspace.project.lesson.answers == ()
    assert app.menu("lesson.bayes-rule").workspace.project.lesson == left
    again = launch().menu("lesson.bayes-rule")
    assert again.workspace.project.lesson == left
    assert again.window.lessons.view.progress("bayes-rule").strip() == "(1/7)"
    with answering("Yes"):
        assert again.menu("lessons.restart").workspace.project.lesson.answers == ()


def answers(app):
    return [(answer.given, answer.verdict) for answer in app.workspace.project.lesson.answers]


def test_two_windows_on_one_lesson_keep_each_others_answers(launch):
    first, second = (at_step(launch(), "bayes-rule", number) for number in (2, 1))
    first.type("lesson.answer", "41%")
    assert answers(second.click("lesson.next")) == [("41%", "right")]
    first.click("lesson.next").type("lesson.answer", "180/340").click("lesson.next")
    second.click("lesson.back").click("lesson.next").click("lesson.next")
    first.type("lesson.answer", "3%")
    second.type("lesson.answer", "0.9")
    assert answers(launch().menu("lesson.bayes-rule")) == [(a, "right") for a in ("41%", "180/340", "3%")]


def test_a_second_window_does_not_bring_back_answers_that_were_cleared(launch):
    first = at_step(launch(), "why-naive", 1).type("lesson.answer", "9/14")
    second = launch().menu("lesson.why-naive")
    with answering("Yes"):
        first.menu("lessons.restart").type("lesson.answer", "1/2")
    assert answers(second.click("lesson.next")) == [("9/14", "right")]
    assert answers(launch().menu("lesson.why-naive")) == [("1/2", "wrong")]


def test_starting_again_asks_about_answers_given_in_another_window(launch):
    first, second = (launch().menu("lesson.why-naive") for _ in range(2))
    first.type("lesson.answer", "9/14")
    with answering("Cancel"):
        second.menu("lessons.restart")
    assert answers(launch().menu("lesson.why-naive")) == [("9/14", "right")]


@answering()
def test_an_answer_that_is_typed_but_not_checked_is_kept_and_costs_no_try(launch):
    app = at_step(launch(), "bayes-rule", 2).type("lesson.answer", "0.9")
    box = app.widget("lesson.answer")
    QTest.keyClick(box, Qt.Key.Key_Home)
    QTest.keyClicks(box, "1/2")
    assert app.click("lesson.next").text("lesson.answer") == ""
    assert app.click("lesson.back").text("lesson.answer") == "1/20.9"
    app.window.rebuild()
    assert app.wait().text("lesson.answer") == "1/20.9"
    assert app.window.close()
    again = launch().menu("lesson.bayes-rule")
    assert (again.text("lesson.answer"), answers(again)) == ("1/20.9", [("0.9", "wrong")])
    again.type("lesson.answer", "41%")
    assert launch().menu("lesson.bayes-rule").workspace.project.lesson.unchecked == ()


def test_an_unchecked_answer_is_unsaved_work_in_a_project(launch, tmp_path):
    app = at_step(launch(), "bayes-rule", 2)
    app.window.saving.save_to(tmp_path / "homework.gnb")
    QTest.keyClicks(app.wait().widget("lesson.answer"), "0.4")
    with answering("Save"):
        assert app.window.close()
    again = launch()
    again.window.lessons.open_file(tmp_path / "homework.gnb")
    assert again.wait().text("lesson.answer") == "0.4"


@answering()
def test_progress_lasts_the_session_where_the_folder_cannot_be_written(launch, user_folder):
    (user_folder / "lessons").write_text("in the way")
    app = at_step(launch(), "why-naive", 1).type("lesson.answer", "9/14").click("lesson.next")
    assert app.window.saving.modified
    assert app.menu("lesson.spam").menu("lesson.why-naive").workspace.project.lesson.done == 1


def test_closing_warns_of_answers_that_could_not_be_kept(launch, user_folder):
    (user_folder / "lessons").write_text("in the way")
    app = at_step(launch(), "why-naive", 1).type("lesson.answer", "9/14").menu("lesson.spam")
    with answering("Cancel"):
        assert not app.window.close()


@answering()
def test_an_answer_that_is_kept_is_not_unsaved_work(launch):
    app = at_step(launch(), "why-naive", 1).type("lesson.answer", "5/14").type("lesson.answer", "1/2")
    assert "Not quite (try 2)" in app.text("lesson.feedback")
    assert app.window.close()


def test_a_unit_may_follow_an_answer(launch):
    app = at_step(launch(), "by-hand", 2).type("lesson.answer", "63 years")
    assert "Right" in app.text("lesson.feedback")


def test_a_new_page_takes_the_keyboard_but_favours_no_choice(launch, qtbot):
    app = launch()
    with qtbot.waitActive(app.window):
        app.window.activateWindow()
    at_step(app, "bayes-rule", 5)
    assert QApplication.focusWidget() is app.widget("lesson.answer")
    app.click("lesson.next")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert (app.workspace.project.lesson.step, app.workspace.project.lesson.answers) == (5, ())
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
    assert QApplication.focusWidget() is app.window.lessons.view.panel.choices[0]


def test_what_is_covered_is_not_exported(launch):
    app = at_step(launch(), "why-naive", 4)
    assert b"57.4%" not in svg_of(app.widget("explain.waterfall"))
    assert b"57.4%" in svg_of(app.type("lesson.answer", "4/63").widget("explain.waterfall"))


@pytest.mark.parametrize(("name", "step"), [("bayes-rule", 3), ("why-naive", 1), ("density", 5)])
def test_a_tab_fits_beside_a_lesson_in_a_small_window(launch, name, step):
    app = at_step(launch(size=(1024, 700)), name, step)
    QTest.qWait(20)
    areas = app.wait().window.tab.findChildren(QScrollArea)
    assert theme.now().scale < 1 and not any(area.horizontalScrollBar().maximum() for area in areas)
    while app.window.control("lesson.next"):
        app.click("lesson.next")
    QTest.qWait(20)
    assert theme.now().scale == 1 and "questions done" in app.text("recap.score")


@answering()
def test_paging_through_a_lesson_is_not_unsaved_work(launch):
    assert not at_step(launch(), "density", 5).window.saving.modified


def test_starting_a_lesson_asks_about_unsaved_work(launch):
    app = launch()
    edited = edit_table(app)
    with answering("Cancel"):
        app.menu("lesson.spam")
    assert app.workspace.project.table is edited
    assert app.window.control("lesson.panel") is None


def test_starting_a_lesson_asks_about_figures_typed_into_bayes_rule(launch):
    app = launch(tab="bayes").type("bayes.prior", "12%")
    with answering("Cancel"):
        assert app.menu("lesson.spam").workspace.project.view.bayes.prior == 0.12


def test_stepping_asks_about_a_table_edited_in_mid_lesson(launch):
    app = at_step(launch(), "why-naive", 1)
    edited = edit_table(app)
    with answering("Cancel"):
        app.click("lesson.next")
    assert (app.workspace.project.table, app.text("lesson.place")) == (edited, "Step 1 of 9")
    with answering("Discard"):
        app.click("lesson.next")
    assert (len(app.workspace.project.table), app.text("lesson.place")) == (14, "Step 2 of 9")


def test_a_project_carries_the_lesson_and_leaves_ones_own_progress_alone(launch, tmp_path, monkeypatch):
    path = tmp_path / "homework.gnb"
    student = at_step(launch(), "density", 1)
    student.window.lessons.view.panel.choices[0].click()
    student.window.saving.save_to(path)
    student.wait().click("lesson.next")
    assert student.window.saving.path == path
    monkeypatch.setenv("GNB_DESKTOP_HOME", str(tmp_path / "teacher"))
    teacher = launch()
    teacher.window.lessons.open_file(path)
    assert "Answer: Far above 1" in teacher.wait().text("lesson.feedback")
    teacher.click("lesson.next").type("lesson.answer", "0.18")
    assert teacher.window.saving.modified
    assert teacher.window.lessons.view.progress("density") == ""


def test_the_panel_comes_back_after_a_change_of_theme_and_after_closing(launch):
    app = at_step(launch(), "bayes-rule", 3).type("lesson.answer", "0.9")
    app.window.rebuild()
    assert "likelihood" in app.wait().text("lesson.feedback")
    assert app.text("bayes.posterior") == "?"
    app.click("lesson.close")
    assert app.window.control("lesson.panel") is None
    assert app.text("bayes.posterior") != "?"
    assert app.menu("lessons.panel").text("lesson.answer") == "0.9"


def test_enter_checks_an_answer_and_then_turns_the_page(launch, qtbot):
    app = at_step(launch(), "bayes-rule", 2)
    app.window.activateWindow()
    qtbot.waitUntil(app.window.isActiveWindow)
    app.menu("lessons.panel")
    QTest.keyClicks(QApplication.focusWidget(), "0.41")
    for _ in range(2):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert app.wait().text("lesson.place") == "Step 3 of 8"
    assert QApplication.focusWidget() is app.widget("lesson.answer")


def test_a_lesson_whose_claim_is_false_is_refused_by_step(launch, tmp_path):
    path = tmp_path / "wrong.lesson"
    text = bundled()["bayes-rule"].read_text(encoding="utf-8")
    path.write_text(text.replace("{bayes.posterior} < 0.75", "{bayes.posterior} > 0.75"), encoding="utf-8")
    app = launch()
    app.window.lessons.open_file(path)
    assert "Step 3: The step’s claim" in app.wait().message
    assert app.workspace.project.lesson is None


def test_a_lesson_can_point_into_the_model_bar_and_survives_a_broken_formula(launch, tmp_path):
    path = tmp_path / "mine.lesson"
    path.write_text(
        'format = "gnb-desktop lesson"\nversion = 1\ntitle = "<img src=x>"\n'
        '[[steps]]\ntitle = "One"\nexample = "iris"\npoint = "settings.convention"\n'
        "formula = ['\\frac{a}', 'x^', '}{\\sqrt']\n"
        '[[steps]]\ntitle = "Two"\nexample = "iris"\n',
        encoding="utf-8",
    )
    app = launch()
    app.window.lessons.open_file(path)
    assert app.wait().window.lessons.view.focus.ring.target is app.widget("settings.convention")
    assert app.widget("lesson.name").textFormat() == Qt.TextFormat.PlainText
    assert app.click("lesson.next").window.control("settings.convention") is None


def test_a_reached_goal_and_the_screen_agree(launch):
    app = at_step(launch(), "spam", 8).type("evaluate.threshold", "72%")
    assert "✓ Reached.<" in app.text("lesson.feedback") and app.text("evaluate.threshold") == "72%"
    for again in (
        app.click("lesson.back").click("lesson.next"),
        launch().menu("lesson.spam").click("lesson.dot.7"),
    ):
        assert "✓ Reached.<" in again.text("lesson.feedback")
        assert again.text("evaluate.threshold_false_positive_rate") == "0.0%"
    assert "Reached earlier" in app.type("evaluate.threshold", "50%").text("lesson.feedback")
    assert "✓ Reached.<" in app.click("lesson.return").text("lesson.feedback")
    assert app.text("evaluate.threshold_false_positive_rate") == "0.0%"


def test_zooming_in_leaves_the_tab_its_room(launch):
    app, scales, hidden = at_step(launch(), "bayes-rule", 8), [], []
    for _ in range(5):
        app.menu("view.zoom_in")
        QTest.qWait(30)
        scales.append(theme.now().scale)
        area = app.window.tab.findChildren(QScrollArea)[1]
        hidden.append(area.horizontalScrollBar().maximum() / area.widget().width())
        panel = app.widget("lesson.panel")
        assert panel.minimumSizeHint().width() <= panel.width()
    assert scales == sorted(set(scales)) and hidden[:2] == [0, 0] and hidden[3] < 1 / 3
    app.click("lesson.close")
    QTest.qWait(30)
    assert theme.now().scale == 2


def broken_at_step_two(step):
    broken = Step("Two", "iris", claims=("{summary.test_accuracy} > 2",))
    lesson = Lesson("Broken", (Step("One", "iris"), broken, Step("Three", "iris", text="Fine")))
    return replace(Project.for_example("iris"), lesson=LessonRun(lesson, step))


@pytest.mark.parametrize("turns", [0, 1])
def test_a_step_that_cannot_be_worked_out_says_why_and_can_be_passed(launch, turns):
    app = launch(broken_at_step_two(1 - turns))
    for _ in range(turns):
        app.click("lesson.next")
    assert app.text("lesson.place") == "Step 2 of 3"
    assert app.text("lesson.text").startswith("⚠ Step 2: The step’s claim")
    assert app.click("lesson.next").text("lesson.text") == "Fine"


def test_previewing_a_broken_step_says_why_and_stays_in_the_editor(launch):
    app = turn(launch().menu("lessons.new").click("editor.capture"), "Question").choose(
        "editor.kind", "number"
    )
    assert "Step 1: Write the question" in app.click("editor.preview").message
    assert app.widget("editor.panel") and app.workspace.project.lesson is None


def test_the_matrix_says_why_its_classes_have_changed_places(launch):
    assert "malignant, comes first" in at_step(launch(), "judging", 2).text("evaluate.caption")
