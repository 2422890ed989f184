"""A teacher picks figures and parts of the screen, sets goals, and makes a step vary."""

import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.data.examples import load_example
from gnb_desktop.study.lessons.files import bundled_lesson, read_lesson
from gnb_desktop.study.lessons.identity import bundled, editable
from gnb_desktop.study.lessons.practice.skills import skills
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import Lesson
from tests.journeys.lessons.test_lesson_editor import ask, hit, listed, own_table, pick, save, turn, write
from tests.unsaved import answering


def begin(app):
    return app.menu("lessons.new").click("editor.capture")


def step_of(app):
    return app.window.lessons.editor.step


def picking(app):
    return turn(begin(app), "Question").choose("editor.kind", "number").click("editor.figure")


def cell(app, id, row, column):
    table = app.widget(id)
    return hit(app, id, table.visualRect(table.model().index(row, column)).center() + table.viewport().pos())


def test_a_click_on_a_cell_picks_its_figure_and_does_not_work_the_tab(launch):
    app = picking(launch(tab="explain"))
    before = app.workspace.project
    cell(hit(app, "explain.next"), "explain.table", 1, 3)
    assert step_of(app).ask == "explain.factor[age][healthy]" and app.workspace.project is before
    assert hit(app, "explain.next").workspace.project.view.row == 1
    assert app.click("editor.restore").workspace.project.view.row == 0
    assert app.window.control("editor.restore") is None


def test_a_fraction_is_picked_by_its_value(launch):
    app = picking(launch("date", "explain"))
    assert app.rows("explain.table")[1][2] == "× (3 + 1)/(5 + 3)"
    assert step_of(cell(app, "explain.table", 1, 2)).ask == "explain.factor[Weather][No]"


def test_a_click_on_a_picture_lists_only_what_it_shows(launch):
    app = picking(launch(tab="evaluate"))
    everything = len(listed(app))
    hit(app, "evaluate.matrix", app.widget("evaluate.matrix").cell_rect(0, 1).center().toPoint())
    assert "evaluate.cell[disease→healthy]" in listed(app) and len(listed(app)) < 6
    assert len(listed(app.click("editor.pick.all"))) == everything
    hit(app.go("features"), "features.plot")
    assert "features.sigma[disease]" in listed(app) and "features.rank" not in listed(app)


def test_picking_by_keyboard(launch):
    app = launch(tab="features")
    app.window.activateWindow()
    assert QTest.qWaitForWindowActive(app.window)
    turn(begin(app), "Question").choose("editor.kind", "number").widget("editor.figure").setFocus()

    def press(*keys):
        for key in keys:
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))
            QApplication.processEvents()

    press("Space", "Escape")
    assert app.text("editor.asked") == "None yet" and app.window.control("editor.overlay") is None
    press("Space")
    QTest.keyClicks(QApplication.focusWidget(), "MEAN")
    press("Down", "Return")
    assert step_of(app).ask == "features.mean[healthy]"
    assert QApplication.focusWidget().objectName() == "editor.figure"
    turn(app, "Screen").click("editor.show.pick")
    QTest.keyClicks(QApplication.focusWidget(), "heading")
    press("Return", "Tab", "Tab", "Tab", "Space")
    assert step_of(app).show == ("features.heading",)


def test_what_is_clicked_is_what_students_see(launch):
    app = turn(begin(launch(tab="features")), "Screen").go("band").click("editor.show.pick")
    for id in ("features.plot", "features.ratio", "features.formula", "features.formula"):
        hit(app, id)
    hit(app.click("editor.pick.done").click("editor.show.pick"), "features.plot").click("editor.pick.cancel")
    pick(app, "point.pick", "features.x").click("editor.preview")
    seen = [id for id in ("plot", "ratio", "x", "formula", "curve") if app.window.control(f"features.{id}")]
    assert seen == ["plot", "ratio", "x"]
    assert app.window.lessons.view.focus.ring.target is app.widget("features.x")


def test_a_goal_with_two_conditions_needs_both(launch):
    app = ask(begin(launch(tab="bayes")), "goal", "bayes.posterior", "Be surer, with a low prior.")
    pick(app.type("editor.goal[1].value", 95), "goal.add", "bayes.prior")
    app.choose("editor.goal[2].sign", "<=").type("editor.goal[2].value", "30%")
    pick(app, "goal.add", "bayes.evidence").click("editor.goal[3].remove")
    status = app.type("bayes.prior", "80%").click("editor.ending").text("editor.status")
    assert "is 80%, and must be at most 30%" in status
    app.type("bayes.prior", "30%").type("bayes.false_positive_rate", "1%").click("editor.ending")
    app.click("editor.preview").type("bayes.prior", "80%")
    assert not app.workspace.project.lesson.settled
    app.type("bayes.prior", "25%").type("bayes.false_positive_rate", "0.5%")
    assert "Reached" in app.text("lesson.feedback")


def test_a_written_question(launch, tmp_path):
    app = ask(begin(launch()), "number", "band.length", "Why a band?").choose("editor.kind", "written")
    save(write(app, "why", "A point has no area."), tmp_path)
    (step,) = read_lesson(tmp_path / "handout.lesson").steps
    assert (step.kind, step.why, step.cover, step.ask) == ("written", "A point has no area.", (), "")
    assert app.click("editor.preview").widget("lesson.written")


@pytest.mark.parametrize(
    ("tab", "figure", "way", "changes"),
    [
        ("features", "features.mean[setosa]", "split", {}),
        ("features", "features.mean[setosa]", "table", {"settings.test_size": 0.0}),
        ("features", "features.density[virginica]", "probe", {"features.feature": "petal width"}),
        ("band", "band.probability[virginica]", "probe", {}),
        ("boundary", "boundary.evidence", "probe", {}),
        ("explain", "explain.evidence", "row", {}),
        (
            "explain",
            "explain.evidence",
            "probe",
            {"explain.typed": True, "explain.values": {"sepal width": "3"}},
        ),
        ("bayes", "bayes.posterior", "rates", {}),
    ],
)
def test_a_step_on_ones_own_table_varies_with_one_tick(launch, tab, figure, way, changes):
    app = ask(begin(launch(own_table(), tab, changes)), "number", figure, "What is it?")
    plain = app.text("editor.status")
    turn(app, "Variants").click(f"editor.vary.{way}")
    assert app.text("editor.trial").startswith("Five students’ answers")
    assert app.text("editor.status") == plain
    answers = []
    for student in ("s1", " S 1", "s2", "s3"):
        answers.append(app.type("editor.student", student).window.lessons.view.page.asked.value)
        assert "Right" in app.type("lesson.answer", f"{answers[-1]:.12f}").text("lesson.feedback")
        app.click("lesson.close")
    QApplication.processEvents()
    assert app.window.control("editor.restore") is None
    assert answers[0] == answers[1] and len(set(answers)) > 1
    assert not step_of(app.click(f"editor.vary.{way}")).vary


def test_ranges_samples_and_conditions_hold_for_every_student(launch):
    table = replace(load_example("heart"), name="clinic.csv", example=None)
    app = begin(launch(table, "features", {"feature": "age", "features.x": 50.0}))
    turn(ask(app, "number", "features.posterior[disease]", "And at 50?"), "Variants").click(
        "editor.vary.probe"
    )
    assert "You typed 50" in app.text("editor.trial")
    assert "starts above its end" in app.type("editor.vary.features.x.high", 20).text("editor.status")
    app.type("editor.vary.features.x.high", 55).click("editor.vary.table").type("editor.vary.rows", 41)
    pick(app, "claims.add", "features.value").type("editor.claims[1].value", 47)
    for seed in "abcdefgh":
        (page,) = pages(app.window.lessons.editor.lesson, table, seed)
        assert 47 < page.end["features.value"].value <= 55 and page.end["summary.train_rows"].value == 41
    app.click("editor.vary.table").type("editor.vary.features.x.high", 45)
    assert "None of the numbers" in app.text("editor.trial")
    app.choose("feature", "cholesterol").click("editor.recapture")
    assert float(app.text("editor.vary.features.x.low")) > 150


def test_an_answer_that_does_not_vary_is_pointed_out(launch):
    app = ask(begin(launch(tab="features")), "number", "features.mean[disease]", "The mean?")
    assert "all got the same answer" in turn(app, "Variants").click("editor.vary.probe").text("editor.trial")
    app.click("editor.vary.table").type("editor.vary.rows", 295)
    assert "a copied answer would pass" in app.text("editor.trial")
    assert "⚠" not in app.type("editor.vary.rows", 12).text("editor.trial")


def test_a_figure_that_a_recapture_loses_is_reported_without_file_syntax(launch):
    app = ask(begin(launch(tab="features")), "number", "features.mean[disease]", "What of ")
    pick(app, "question.insert", "features.ratio")
    pick(app, "hint.insert", "features.sigma[disease]").choose("feature", "sex").click("editor.recapture")
    said = [app.text("editor.status")]
    app.widget("editor.hint").clear()
    said.append(app.text("editor.status"))
    assert "The hint has a figure" in said[0] and "Pick another" in said[1]
    assert not re.search(r"[{}\[\]]|\w\.\w", " ".join(said))


def test_homework_is_made_only_of_a_finished_lesson(launch):
    app = turn(begin(launch(own_table(), "features")), "Question").choose("editor.kind", "number")
    assert "Step 1: Pick the figure" in write(app, "question", "The mean?").click("editor.homework").message
    pick(app, "figure", "features.mean[setosa]").click("editor.homework")
    assert app.window.lessons.view.home.is_open and app.window.control("editor.panel") is None


def test_a_range_that_is_typed_without_enter_is_saved(launch, tmp_path):
    app = ask(begin(launch(tab="explain")), "number", "explain.evidence", "What is it?")
    box = turn(app, "Variants").click("editor.vary.row").widget("editor.vary.row.high")
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, "20")
    save(app, tmp_path)
    assert read_lesson(tmp_path / "handout.lesson").steps[0].vary["row"].high == 19


def test_picking_ends_when_the_editor_goes_out_of_sight(launch):
    app = picking(launch()).menu("lessons.home")
    assert app.window.control("editor.overlay") is None
    assert app.menu("lessons.new").text("editor.asked") == "None yet"


def test_words_past_the_limit_are_refused_and_the_rest_is_kept(launch):
    app = write(begin(launch()), "text", "Mine")
    app.widget("editor.text").insertPlainText("x" * 5000)
    assert "5,000 characters" in app.text("editor.status")
    assert app.widget("editor.text").toPlainText() == step_of(app).text == "Mine"


@answering()
def test_every_key_of_the_format_outlives_the_editor(launch, tmp_path):
    lessons = (*map(bundled_lesson, bundled()), *skills().values())
    steps, keys = [], set()
    for step in (step for lesson in lessons for step in lesson.steps):
        used = {
            name for name in step.__struct_fields__ if getattr(step, name) != getattr(type(step)(""), name)
        }
        if used - keys:
            steps.append(step)
            keys |= used
    assert {"table", "vary", "parts", "claims", "on_paper", "no_giveaway", "column", "then", "goal"} <= keys
    lesson = Lesson("All", tuple(steps), "A summary", "all", "A recap")
    app = launch()
    app.window.lessons.player.start(lesson)
    app.wait().menu("lessons.edit")
    for row in range(len(steps)):
        app.widget("editor.steps").setCurrentRow(row)
        for page in ("Question", "Screen", "Variants", "Words"):
            turn(app, page)
        status = app.window.control("editor.status")
        assert status is None or status.text().startswith("✓"), steps[row].title
        app.type("editor.title", "Other").widget("editor.title").selectAll()
        app.widget("editor.title").insert(steps[row].title)
    save(app, tmp_path)
    assert read_lesson(tmp_path / "handout.lesson") == lesson


def test_a_copy_of_any_bundled_lesson_has_an_id_of_its_own():
    assert not {editable(bundled_lesson(name)).id for name in bundled()} & set(bundled())
