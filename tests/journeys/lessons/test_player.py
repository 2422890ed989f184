"""The help in the lesson panel, on a small lesson of its own: calculator, parts, goals, terms and dots."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton, QToolTip

from gnb_desktop.study.export.report.lessons import answers
from gnb_desktop.study.lessons.steps.answers.hints import HINTS
from gnb_desktop.study.state.lesson import Draw, Lesson, Step
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.work import drain
from tests.tables import numbers
from tests.unsaved import answering

BAYES = {"tab": "bayes", "bayes": {"prior": 0.2, "sensitivity": 0.9, "false_positive_rate": 0.2}}
LESSON = Lesson(
    "Small",
    (
        Step("Terms", "heart", "Likelihood ratio, then **odds**.", state=BAYES),
        Step(
            "Posterior",
            "heart",
            question="The prior is {bayes.prior}. What now?",
            ask="bayes.posterior",
            show=("bayes.prior",),
            state=BAYES,
            vary={"bayes.prior": Draw(one_of=(0.3, 0.4, 0.6))},
        ),
        Step(
            "Goal",
            "heart",
            question="Pass 90%.",
            goal=("{bayes.posterior} > 0.9",),
            hint="Raise it.",
            point="bayes.prior",
            state=BAYES,
            then={"bayes": {"prior": 0.8}},
        ),
        Step("Count", "iris", question="Which seed?", ask="settings.seed", state={"settings": {"seed": 150}}),
    ),
    id="small",
    recap="Weigh by the **prior**.",
)


def play(app, step=0):
    app.window.lessons.player.start(LESSON, step=step)
    return app.wait()


def words(app, id="lesson.feedback"):
    return re.sub("<.*?>", "", app.text(id))


def active(app):
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)
    return app


def key(name):
    QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{name}"))


def strong_buttons(app):
    buttons = app.window.findChildren(QPushButton)
    return [each.objectName() for each in buttons if each.isVisible() and each.property("role") == "primary"]


def test_the_box_shows_the_value_of_a_calculation_as_it_is_typed(launch):
    app = play(launch(), 1)
    assert strong_buttons(app) == ["lesson.check"]
    QTest.keyClicks(app.widget("lesson.answer"), "0.2*0.9/")
    assert app.text("lesson.value") == ""
    QTest.keyClicks(app.widget("lesson.answer"), "0.34")
    assert app.text("lesson.value").startswith("= 52.9")
    assert words(app.click("lesson.check")).startswith("✓")
    assert strong_buttons(app) == ["lesson.next"]


def test_a_miss_opens_the_parts_and_the_report_lists_every_attempt(launch):
    app = play(active(launch()), 1)
    assert app.window.control("lesson.parts") is None
    assert HINTS["likelihood for posterior"] in words(app.type("lesson.answer", "0.9"))
    parts = app.window.lessons.view.page.parts
    assert words(app.type("lesson.part.0", "0.777"), "lesson.part.0.note").startswith("✗")
    assert words(app.type("lesson.part.0", "two"), "lesson.part.0.note").startswith("⚠")
    for index, part in enumerate(parts):
        app.type(f"lesson.part.{index}", f"{part.quantity.value:.6f}")
        assert words(app, f"lesson.part.{index}.note").startswith("✓")
    assert QApplication.focusWidget() is app.widget("lesson.answer")
    assert parts[0].text in words(app.type("lesson.answer", "18/34"), "lesson.solution")
    report = "".join(answers(app.workspace.project))
    assert "✗ 0.9" in report and f"✗ {parts[0].quantity.label}: 0.777" in report and "two" not in report


def test_a_goal_is_noticed_at_once_and_a_miss_clears_as_the_screen_changes(launch):
    app = play(launch(), 2).click("lesson.check")
    assert words(app) == "Hint. Raise it."
    assert words(app.type("bayes.prior", "25%").click("lesson.check")).endswith("too low.")
    assert words(app.type("bayes.prior", "30%")) == "Hint. Raise it."
    assert words(app.type("bayes.prior", "70%")).startswith("✓ Reached.")
    assert words(app.type("bayes.sensitivity", "95%")).startswith("✓ Reached.")
    assert app.window.control("lesson.return") is None and app.text("bayes.prior") == "70%"
    assert words(app.type("bayes.prior", "10%")).startswith("✓ Reached earlier.")
    assert words(app.click("lesson.return")).startswith("✓ Reached.")


def test_the_last_steps_screen_does_not_reach_a_goal(launch):
    app = play(launch(), 1).type("bayes.prior", "99%").click("lesson.next")
    assert app.text("lesson.title") == "Goal" and not app.workspace.project.lesson.answers


def test_trying_the_controls_of_a_step_to_read_is_not_wandering(launch):
    app = play(launch()).type("bayes.prior", "70%")
    assert app.window.control("lesson.return") is None
    assert app.go("band").widget("lesson.return")


def test_a_term_is_defined_on_hover_and_by_keyboard(launch, qtbot):
    app = play(active(launch()))
    text = app.widget("lesson.text")
    QTest.mouseMove(text, QPoint(20, text.height() // 2))
    qtbot.waitUntil(lambda: "Likelihood ratio." in QToolTip.text())
    QToolTip.hideText()
    app.widget("lesson.close").setFocus()
    for term in ("Likelihood ratio.", "Odds."):
        key("Tab")
        assert words(app, "lesson.definition").startswith(term)
    key("Tab")
    assert QApplication.focusWidget() is app.widget("lesson.next")
    assert app.window.control("lesson.definition") is None


def test_dots_go_to_their_steps_and_tell_outcomes_apart_by_shape(launch):
    app = play(launch()).click("lesson.dot.1").type("lesson.answer", "0.9").type("lesson.answer", "18/34")
    app.click("lesson.dot.2").click("lesson.check").click("lesson.show")
    app.click("lesson.dot.3").type("lesson.answer", "150").click("lesson.dot.0")
    dots = [app.widget(f"lesson.dot.{index}") for index in (1, 2, 3)]
    assert [dot.accessibleName() for dot in dots] == [
        "2. Posterior: Right after a hint or miss",
        "3. Goal: Answer shown",
        "4. Count: Right first time",
    ]
    inked = []
    for image in (dot.grab().toImage() for dot in dots):
        pixels = [(x, y) for x in range(image.width()) for y in range(image.height())]
        inked.append({pixel for pixel in pixels if image.pixelColor(*pixel).lightness() < 170})
    assert all(len(inked[index] ^ inked[index - 1]) > 20 for index in range(3))


def test_a_recap_offers_the_misses_on_new_numbers_and_one_solved_then_counts_as_done(launch):
    app = play(launch(), 1).type("lesson.answer", "0.9").click("lesson.show").click("lesson.next")
    app.type("bayes.prior", "80%").click("lesson.next").type("lesson.answer", "150").click("lesson.next")
    assert app.text("recap.score") == "3 of 3 questions done, 2 right first time."
    assert (app.text("recap.outcome.1"), words(app, "recap.text")) == ("Answer shown", "Weigh by the prior.")
    assert strong_buttons(app) == ["recap.retry"]
    prior = app.click("recap.retry").workspace.project.view.bayes.prior
    assert app.text("lesson.place") == "Step 1 of 1 · new numbers" and prior != 0.2
    app.type("lesson.answer", f"{prior}*0.9/({prior}*0.9+(1-{prior})*0.2)").click("lesson.next")
    assert app.window.control("recap.retry") is None
    assert (app.text("recap.score"), app.text("recap.outcome.0")) == (
        "1 of 1 right on this retry.",
        "Right in a later round",
    )
    run = app.window.lessons.player.store.load(LESSON)
    assert (run.outcome(1), run.outcome(2), run.answer(1).attempts[0].text) == (
        "on retry",
        "first try",
        "0.9",
    )


def test_a_retry_on_a_teachers_table_keeps_the_first_answers_and_adds_to_them(launch, tmp_path):
    steps = [Step(name, question="How many?", ask="summary.train_rows") for name in ("One", "Two")]
    project = replace(Project.for_table(numbers(40, 2)), lesson=LessonRun(Lesson("Own", tuple(steps))))
    app = launch(project, "data")
    rows = len(app.workspace.analysis.split.train)
    app.type("lesson.answer", rows).click("lesson.next").type("lesson.answer", 1).click("lesson.next")
    app.window.saving.may_leave = lambda closing=False: True
    drain(save_project(app.click("recap.retry").workspace.project, tmp_path / "retry.gnb"))
    app = launch(drain(load_project(tmp_path / "retry.gnb")), "data")
    app.type("lesson.answer", rows).click("lesson.next")
    assert app.text("recap.score") == "2 of 2 questions done, 1 right first time."
    assert [app.workspace.project.lesson.outcome(step) for step in (0, 1)] == ["first try", "on retry"]


def test_continue_opens_a_question_that_is_still_open_and_a_retry_finishes_the_lesson(launch):
    app = play(launch(), 2).type("bayes.prior", "80%").click("lesson.next").type("lesson.answer", "150")
    app.click("lesson.next").click("recap.home").click("home.continue")
    assert app.text("lesson.title") == "Posterior"
    play(app, 3).click("lesson.next").click("recap.retry")
    prior = app.workspace.project.view.bayes.prior
    app.type("lesson.answer", f"{prior}*0.9/({prior}*0.9+(1-{prior})*0.2)")
    assert f"It is {app.window.lessons.player.session.page.answer}." in words(app)
    store = app.click("lesson.next").window.lessons.player.store
    assert store.is_finished(LESSON) and store.to_continue() is None


def test_a_change_that_replaces_the_questions_numbers_is_said_at_once(launch):
    app = play(launch(), 1).type("bayes.prior", "50%")
    assert "no longer matches the question" in words(app, "lesson.notice")
    app.click("lesson.return")
    assert app.window.control("lesson.notice") is None and app.window.control("lesson.return") is None


def test_a_goals_hint_says_which_condition_is_unmet(launch):
    app = play(launch(), 2).type("bayes.prior", "25%").click("lesson.check")
    assert app.text("lesson.feedback").endswith("Raise it.<br>P(spam | flagged): 60.0%, which is too low.")
    assert words(app).startswith("Hint.")


def test_feedback_names_its_answer_once_the_box_holds_another(launch):
    app = play(launch(), 1).type("lesson.answer", "0.9").type("lesson.answer", "0.5")
    assert "Nearly" in words(app)
    assert app.click("lesson.next").click("lesson.back").text("lesson.answer") == "0.5"
    assert words(app).startswith("✗ Earlier, 0.9 was not right.")


def test_a_step_stays_read_after_going_back(launch):
    app = launch()
    app.window.lessons.player.start(Lesson("Three", LESSON.steps[:1] * 3, id="three"))
    app.wait().click("lesson.next").click("lesson.next").click("lesson.dot.0")
    assert app.widget("lesson.dot.1").standing == "read"


@answering()
def test_explore_leaves_a_problem_of_practice(launch):
    app = launch()
    app.window.lessons.player.practise("practice-smoothing")
    app.wait().click("lesson.home").click("home.close")
    assert app.window.tab.isVisible() and app.window.control("lesson.answer") is None


@answering()
def test_quitting_asks_nothing_and_continue_brings_back_the_screen_and_the_typing(launch):
    app = play(launch(), 1).type("lesson.answer", "0.9")
    QTest.keyClicks(app.widget("lesson.part.1"), "0.2*")
    assert app.click("lesson.next").type("bayes.prior", "35%").window.close()
    again = launch()
    again.window.welcome()
    assert again.message == "You left “Small” at step 3 of 4."
    again.window.central_widget.message.buttons[0].click()
    assert again.wait().text("bayes.prior") == "35%"
    assert again.click("lesson.back").text("lesson.part.1") == "0.2*"


@pytest.mark.parametrize("presenting", [False, True])
def test_a_clicker_turns_the_pages(launch, presenting):
    app = play(active(launch()))
    if presenting:
        app.menu("view.present")
        QTest.qWait(50)
    for name, title in (("PageUp", "Terms"), ("PageDown", "Posterior"), ("PageDown", "Goal")):
        key(name)
        assert app.wait().text("lesson.title") == title
    app.widget("bayes.prior").slider.setFocus()
    key("PageUp")
    assert app.wait().text("lesson.title") == "Posterior"
    for _ in range(4):
        key("PageDown")
    assert app.wait().widget("recap")
    key("PageUp")
    assert app.wait().text("lesson.title") == "Count"


@answering()
def test_typing_in_the_table_that_a_step_reads_from_changes_nothing(launch):
    app = launch()
    step = Step("Mean", "heart", question="?", ask="data.rows", show=("data.table",), state={"tab": "data"})
    app.window.lessons.player.start(Lesson("Table", (step,), id="table"))
    table, sheet = active(app.wait()).workspace.project.table, app.widget("data.table")
    sheet.setCurrentIndex(sheet.cells.index(0, sheet.contents.place_of("age")))
    sheet.setFocus()
    for name in ("5", "Return", "Delete"):
        key(name)
    assert app.wait().workspace.project.table is table and "Show everything" in app.message
