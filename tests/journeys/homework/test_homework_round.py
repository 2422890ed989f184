"""Around the questions of homework: making it, finding the way back to it, and its feedback sheets."""

import re
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QToolButton

from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report.homework import try_in_words
from gnb_desktop.study.homework.files import read_homework
from gnb_desktop.study.homework.hand_in import Try
from gnb_desktop.study.homework.homework import usual_rules, with_written_question
from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Draw, Lesson, Step
from gnb_desktop.ui.widgets.cards import Card
from gnb_desktop.work import drain
from tests.homework import QUIZ, hand_in, key_page, set_homework
from tests.journeys.files.test_opening import drop
from tests.journeys.homework.test_homework import sign_in
from tests.journeys.homework.test_homework_own_table import PASSES, ROWS
from tests.unsaved import answering

pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")


def making(launch, tmp_path):
    app = launch()
    app.window.lessons.homework.make(QUIZ)
    with answering(path=tmp_path / "a.master"):
        app.wait().click("homework.make", wait=False)
    assert app.workspace.jobs.busy
    return app


def test_quitting_waits_for_homework_that_is_being_made(launch, tmp_path):
    assert making(launch, tmp_path).window.close()
    assert drain(read_homework(tmp_path / "a.homework")).homework.title == "Quiz"


def test_the_window_stays_open_if_that_homework_cannot_be_written(launch, tmp_path):
    with patch("gnb_desktop.study.homework.files.replacing", side_effect=InputError("The disk is full.")):
        app = making(launch, tmp_path)
        assert not app.window.close()
    assert "disk is full" in app.message


def test_own_questions_ready_made_problems_and_a_written_one_beside_the_data(launch, write, tmp_path):
    app = drop(launch(), write("students.csv", ROWS))
    app.window.lessons.homework.make(PASSES, app.workspace.project.table)
    app.wait().click("homework.add_problems").click("homework.practice-smoothing")
    app.type("homework.problems", "1").type("homework.written", "Why naive?")
    with answering(path=tmp_path / "a.master"):
        app.click("homework.make")
    student = sign_in(launch(), tmp_path / "a.homework", "Ada", "s1")
    assert student.click("lesson.dot.3").text("lesson.title") == "Smoothing"
    assert "3 significant digits" in student.text("lesson.feedback")
    sheet = student.click("lesson.next").widget("data.table")
    assert sheet.isVisible() and set(sheet.contents.table.names) == {"Hours", "Shoe", "Result"}


def test_a_written_question_can_follow_any_bundled_lesson():
    for lesson in bundled_lessons():
        longer, _ = with_written_question(lesson, usual_rules(lesson), "Why?", 1)
        page = drain(page_of(longer, len(lesson.steps), None))
        assert page.step.on_paper or page.start.project.view.tab == "data"


def test_there_is_one_strong_way_back_to_homework(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.next").type("lesson.answer", "0.999")
    assert not app.window.control("lesson.home")
    assert app.menu("lessons.home").text("home.continue") == "Back to: Quiz"
    assert "2 tries left" in app.click("home.continue").text("lesson.feedback")
    again = drop(launch(), copy.file.path)
    assert [again.widget(f"homework.{id}").property("role") for id in ("resume", "start")] == ["primary", ""]


def test_a_feedback_sheet_names_the_row_and_diagnoses_each_try(launch, tmp_path):
    draws = {"row": Draw(one_of=(52, 77)), "settings.seed": Draw(1, 2)}
    ask = "explain.posterior[versicolor]"
    step = Step("Q", "iris", question="How likely?", ask=ask, state={"tab": "explain"}, vary=draws)
    master, copy = set_homework(tmp_path / "a.master", Lesson("A", (step,), id="a"))
    page = key_page(master, "s1", 0)
    opposite, project = f"{1 - page.asked.value:.4g}", page.start.project
    app = drop(launch(), master.file.path, hand_in(copy, tmp_path, "Ada", "s1", {0: [opposite, "0.0123"]}))
    with patch("gnb_desktop.ui.lessons.homework.marking.ask_folder", return_value=tmp_path):
        app.click("gradebook.feedback")
    html = (tmp_path / "a feedback" / "Ada (s1).html").read_text("utf-8")
    lines = re.findall("<p>(.*?)</p>", html)
    assert f"Your screen had: row = {project.view.row + 1}; seed = {project.settings.seed}" in lines
    assert f"Try 1: ✗ {opposite}<br>That is the chance of the opposite." in html
    assert "Your answer: ✗ 0.0123" in lines and html.count("the opposite") == 1


@pytest.mark.parametrize(
    ("then", "said"),
    [
        ({"evaluate": {"log_odds": 1}}, "threshold = 73.1%"),
        ({"boundary": {"rivals": True}}, "rivals = on"),
        ({"compare": {"rivals": ["logistic", "lda"]}}, "rivals = logistic, lda"),
    ],
)
def test_a_goals_controls_are_reported_as_the_screen_shows_them(then, said):
    assert try_in_words(Try("", True, then)) == f"✓ {said}"


def test_the_file_dialogs_arrows_are_drawn_in_the_themes_ink(launch, tmp_path):
    dialog = QFileDialog(
        launch().window, directory=str(tmp_path), options=QFileDialog.Option.DontUseNativeDialog
    )
    dialog.ensurePolished()
    assert dialog.findChild(QToolButton, "toParentButton").arrowType() == Qt.ArrowType.UpArrow


def test_evaluates_cards_are_whole_beside_the_editor(launch):
    app = launch("heart", "evaluate")
    app.window.resize(1366, 768)
    app.menu("lessons.new").window.grab()
    details = [card.detail for card in app.window.tab.findChildren(Card) if card.isVisible()]
    # A line that is cut short has its whole text as a tooltip.
    assert details and not any(line.toolTip() for line in details)
