"""Homework on a teacher's own table: what students get of it, and what marking leaves of it."""

from zipfile import ZipFile

import pytest
from PySide6.QtTest import QTest

from gnb_desktop.study.homework.files import read_homework
from gnb_desktop.study.lessons.authoring.used_columns import unused_columns
from gnb_desktop.study.lessons.files import hand_out
from gnb_desktop.study.state.lesson import Draw, Lesson, Step
from gnb_desktop.ui.plots.lines import LinesPlot
from gnb_desktop.work import drain
from tests.driver import LEFT
from tests.homework import QUIZ, hand_in, key_page, set_homework
from tests.journeys.files.test_opening import drop
from tests.journeys.homework.test_homework import cells, click_cell, part, press_hand_in, sign_in
from tests.spoilers import giving_away
from tests.tables import analysed
from tests.unsaved import answering

pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")

ROWS = "Student ID,Hours,Shoe,Tutor,Result\n" + "".join(
    f"SECRET{n:03},{n * 7 % 13 + 4 * (n % 2)}.5,{36 + n % 9},Private{n % 3},{('Fail', 'Pass')[n % 2]}\n"
    for n in range(90)
)
_SET = {"settings": {"kinds": {"Tutor": "ignore"}, "off": ["Shoe"]}}
PASSES = Lesson(
    "Who passes?",
    (
        Step("Look", text="The rows.", state=_SET | {"data": {"sort_column": "Student ID"}}),
        Step(
            "Accuracy",
            state=_SET | {"tab": "evaluate"},
            vary={"settings.seed": Draw(1, 3)},
            question="What is the test accuracy?",
            ask="summary.test_accuracy",
            cover=("answer",),
        ),
        Step(
            "More",
            state=_SET | {"tab": "features"},
            then={"settings": {"off": [], "alpha": 2}},
            question="Smooth more.",
            goal=("{settings.alpha} > 1",),
        ),
    ),
    id="passes",
)


@pytest.fixture
def teacher(launch, write):
    return drop(launch(), write("students.csv", ROWS))


def unpacked(path):
    with ZipFile(path) as archive:
        return b"".join(map(archive.read, archive.namelist()))


def test_students_get_no_column_that_no_step_uses(teacher, launch, tmp_path):
    table = teacher.workspace.project.table
    drain(hand_out(PASSES, table, tmp_path / "lesson.gnb"))
    teacher.window.lessons.homework.make(PASSES, table)
    said = teacher.wait().text("homework.table")
    assert "with “Hours”, “Shoe” and “Result”." in said and "them: “Student ID” and “Tutor”." in said
    with answering(path=tmp_path / "a.master"):
        teacher.click("homework.make")
    for name in ("lesson.gnb", "a.homework"):
        held = unpacked(tmp_path / name)
        assert b"Hours" in held
        assert not any(word in held for word in (b"SECRET", b"Student ID", b"Private", b"Tutor"))

    master, copy = (drain(read_homework(tmp_path / name)) for name in ("a.master", "a.homework"))
    page = key_page(master, "s1", 1)
    whole = teacher.workspace.project.changed({"settings": page.start.project.settings})
    assert analysed(whole.changed({"settings.kinds": {"Tutor": "ignore"}})).test.accuracy == page.asked.value
    drop(teacher, hand_in(copy, tmp_path, "Ada", "s1", {1: [page.answer]}))
    assert cells(teacher, "gradebook.marks")[0][3] == "✓ 1"


def test_a_column_that_a_step_lights_up_or_draws_is_kept(teacher):
    table = teacher.workspace.project.table
    lit = Step("Lit", state=_SET, column="Student ID")
    drawn = Step("Drawn", state=_SET, vary={"settings.target": Draw(one_of=("Result", "Tutor"))})
    assert unused_columns(Lesson("", (lit,)), table) == ["Shoe", "Tutor"]
    assert unused_columns(Lesson("", (drawn,)), table) == ["Student ID", "Shoe"]


def review(app, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    drop(app, master.file.path, hand_in(copy, tmp_path, "Ada", "s1", {1: ["0.5"]}))
    with answering():
        return click_cell(app, "gradebook.marks", 0, 3)


def test_the_open_work_is_back_after_a_students_screen(teacher, tmp_path):
    teacher.workspace.set({"settings.seed": 5}, "Seed")
    before = teacher.wait().workspace.project
    assert review(teacher, tmp_path).workspace.project.table is not before.table
    teacher.click("lesson.next").click("gradebook.back").click("gradebook.close")
    assert teacher.workspace.project == before and teacher.window.saving.modified


def test_a_lesson_in_the_making_is_back_on_its_table_and_saves_without_the_ids(teacher, tmp_path):
    table = teacher.menu("lessons.new").click("editor.capture").workspace.project.table
    review(teacher, tmp_path).click("gradebook.back").click("gradebook.close")
    assert teacher.workspace.project.table is table
    with answering(path=tmp_path / "lesson.gnb"):
        teacher.click("editor.save")
    assert "not beside its homework" in teacher.message and "them: “Student ID”." in teacher.message


def test_a_lesson_is_back_after_a_students_screen(launch, tmp_path):
    app = launch().menu("lesson.by-hand").click("lesson.next")
    before = app.window.lessons.player.session
    review(app, tmp_path).click("gradebook.back").click("gradebook.close")
    assert app.window.lessons.player.session is before and "Step 2" in app.text("lesson.place")


def test_quitting_from_a_students_screen_asks_about_the_open_work(teacher, tmp_path):
    teacher.workspace.set({"settings.seed": 5}, "Seed")
    review(teacher, tmp_path)
    with answering("Cancel") as asked:
        assert not teacher.window.close()
    assert "students.csv" in asked[0] and teacher.workspace.project.settings.seed == 5


def test_an_answer_that_is_not_told_can_be_changed_without_end(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master", tries=2)
    app = drop(launch(), copy.file.path)
    assert "Steps 3 and 5 are different: they are marked after you hand in" in app.text("homework.terms")
    no, yes = (
        sign_in(app, copy.file.path, "Ada", "s1").click("lesson.dot.2").window.lessons.view.panel.choices
    )
    for choice in (no, yes, no, yes):
        QTest.mouseClick(choice, LEFT)
    assert "tries" not in app.wait().text("lesson.feedback")
    press_hand_in(app, path := tmp_path / "ada.handin")
    assert app.text("homework.unanswered") == "⚠ Steps 2, 4 and 5 are not answered."
    assert "not answered" in app.message and path.read_text("utf-8").count('"text"') == 4
    many = hand_in(copy, tmp_path, "Bob", "s2", {2: ["No"] * 120 + ["Yes"]})
    marks = cells(drop(launch(), master.file.path, path, many), "gradebook.marks")
    assert [row[4] for row in marks] == ["✓ 1", "✓ 1"]


def test_make_homework_says_that_a_marked_choice_gets_no_verdict(launch):
    app = launch()
    app.window.lessons.homework.make(QUIZ)
    assert "A choice that you marked yourself gets none" in app.wait().text("homework.told")


def test_ticking_a_skill_shows_one_of_its_problems(launch):
    app = launch().menu("lessons.homework").choose("homework.source", "skills")
    sample = app.click("homework.practice-bayes-rule").text("homework.sample")
    assert "?" in sample and "%" in sample and "{" not in sample


def test_a_lesson_hides_a_later_answer_until_it_is_given(teacher, launch, tmp_path):
    drain(hand_out(PASSES, teacher.workspace.project.table, tmp_path / "lesson.gnb"))
    app = drop(launch(), tmp_path / "lesson.gnb")
    answer = app.workspace.analysis.test.accuracy
    assert not giving_away(app.window, answer)
    assert not giving_away(app.click("lesson.dot.2").window, answer)
    app.click("lesson.back").type("lesson.answer", f"{answer:.4f}").click("lesson.back")
    assert giving_away(app.window, answer)


def test_no_line_or_marker_plots_an_open_answer(teacher, launch, tmp_path):
    master, copy = set_homework(tmp_path / "a.master", PASSES, teacher.workspace.project.table)
    app, page = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.next"), key_page(master, "s1", 1)

    def readable(plot):
        drawn = [each.label for each in plot.series if any(each.y == page.asked.value)]
        return [
            label for label in drawn if "densities" in label or "own" in label or not plot.y_axis.is_blank
        ]

    sweep = app.go("sweep").window.tab.findChild(LinesPlot)
    assert sweep.series and not readable(sweep)
    folds = app.go("evaluate").choose("evaluate.page", "folds").widget("evaluate.folds_plot")
    assert folds.series and not readable(folds)
    app.type("lesson.answer", page.answer)
    assert "the model’s own test rows" in readable(folds) and readable(sweep)
    assert folds.whole[1][0] < page.asked.value < folds.whole[1][1]


def test_a_covered_density_cannot_be_read_off_its_axis(launch, tmp_path):
    step = Step(
        "Density", "iris", question="How high?", ask="features.density[setosa]", state={"tab": "features"}
    )
    master, copy = set_homework(tmp_path / "a.master", Lesson("Iris", (step,), id="iris"))
    app = sign_in(launch(), copy.file.path, "Ada", "s1")
    assert app.widget("features.plot").y_axis.is_blank
    app.type("lesson.answer", f"{key_page(master, 's1', 0).asked.value:.5g}")
    assert not app.widget("features.plot").y_axis.is_blank


def test_a_covered_rate_cannot_be_read_off_the_roc_curve(launch, tmp_path):
    state = {"tab": "evaluate", "evaluate": {"page": "threshold"}}
    step = Step("Recall", "heart", question="What is it?", ask="evaluate.threshold_recall", state=state)
    master, copy = set_homework(tmp_path / "a.master", Lesson("Heart", (step,), id="heart"))
    app = sign_in(launch(), copy.file.path, "Ada", "s1")
    axes = app.widget("evaluate.roc").y_axis, app.widget("evaluate.precision_recall").x_axis
    assert all(axis.is_blank for axis in axes)
    app.type("lesson.answer", key_page(master, "s1", 0).answer)
    assert not any(axis.is_blank for axis in axes)


def test_a_hand_in_with_a_mistyped_id_is_given_to_its_student(launch, tmp_path, write):
    master, copy = set_homework(tmp_path / "quiz.master")
    hand_in(copy, tmp_path / "in", "Ana Garcia", "s001", {1: ["0.999", "99.9%"]})
    hand_in(copy, tmp_path / "in", "Ben", "s02", {1: ["0,999", key_page(master, "s02", 1).answer]})
    hand_in(copy, tmp_path / "in", "Cy", "s004", {})
    listed = write("class.csv", "Name,ID\nAna García,s001\nBen Okafor,s002\nCy Li,s003\nDi Ng,s004\n")
    app = drop(drop(launch(), master.file.path, tmp_path / "in"), listed)
    assert cells(part(app, 1), "gradebook.questions")[0][3] == "Answered 99.9% (2)"
    ids = [row[1] for row in cells(part(app, 0), "gradebook.marks")]
    assert ids[:3] == ["s001", "⚠ s02", "⚠ s004"]
    assert "Ben (s02)" in click_cell(app, "gradebook.marks", 1, 1).text("gradebook.note")
    assert app.window.control("gradebook.owner")
    for file, owner in (("Ben (s02).handin", "s002"), ("Cy (s004).handin", "s003")):
        subjects = [row[0] for row in cells(part(app, 3), "gradebook.notes")]
        click_cell(app, "gradebook.notes", subjects.index(file), 0).choose("gradebook.owner", owner)
        assert "You gave it to" in app.text("gradebook.note")
    with answering(path=tmp_path / "marks.csv"):
        drop(launch(), master.file.path).click("gradebook.csv")
    rows = [line.split(",")[:3] for line in (tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()[1:]]
    assert rows == [
        ["s001", "Ana García", "0"],
        ["s002", "Ben Okafor", "1"],
        ["s003", "Cy Li", "0"],
        ["s004", "Di Ng", ""],
    ]
    assert "3 handed in · 1 missing" in app.text("gradebook.status")
    app.choose("gradebook.owner", "")
    assert cells(part(app, 0), "gradebook.marks")[-1][:3] == ["Cy Li", "s003", "missing"]
