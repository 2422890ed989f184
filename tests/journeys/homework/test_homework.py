import csv
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from gnb_desktop.study.homework import homework as homework_module
from gnb_desktop.study.homework.files import read_homework
from gnb_desktop.study.homework.marking import mark_files
from gnb_desktop.study.lessons.files import bundled_lesson, hand_out
from gnb_desktop.study.state.lesson import Choice, Draw, Lesson, Step
from gnb_desktop.ui.plots import compare
from gnb_desktop.work import drain
from tests.driver import LEFT
from tests.homework import hand_in, key_page, set_homework
from tests.journeys.files.test_opening import drop
from tests.journeys.lessons.test_lessons_played import paint_xor
from tests.spoilers import giving_away, texts_in
from tests.tables import table_of
from tests.unsaved import answering, take_remedy

pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")

WEIGHTS = {"apple": [150, 170, 160, 180, 145, 165], "pear": [120, 110, 135, 125, 140, 100]}
_ON_WEIGHT = {"tab": "features", "feature": "weight", "settings": {"test_size": 0}}
FRUIT = Lesson(
    "Fruit",
    (
        Step(
            "A density",
            state=_ON_WEIGHT,
            vary={"features.x": Draw(110, 150, 0.5)},
            question="What is the density of {features.value} g for an apple?",
            ask="features.density[apple]",
        ),
        Step(
            "A posterior",
            state=_ON_WEIGHT,
            vary={"features.x": Draw(132, 148, 0.25)},
            question="What is P(apple | {features.value} g)?",
            ask="features.posterior[apple]",
        ),
        Step(
            "A pear",
            state=_ON_WEIGHT | {"features": {"x": 170}},
            then={"features": {"x": 111}},
            question="Move x to a weight that is called a pear.",
            goal=("{features.prediction} = pear",),
        ),
    ),
    id="fruit",
)


@pytest.fixture(autouse=True)
def one_random_value(monkeypatch):
    """Two students share a question's numbers once in 64 times, which must not happen here by chance."""
    monkeypatch.setattr(homework_module, "token_hex", lambda _: "fixed")


def density(x, fruit):
    mu, sigma = np.mean(WEIGHTS[fruit]), np.std(WEIGHTS[fruit], ddof=1)
    return np.exp(-(((x - mu) / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi))


def by_hand(app):
    """Return the answer to the calculation on show, from the number in its words."""
    x = app.workspace.project.view.features.x
    assert f"{x:g}" in app.text("lesson.question")
    apple, pear = density(x, "apple"), density(x, "pear")
    return apple / (apple + pear) if "P(apple" in app.text("lesson.question") else apple


def sign_in(app, copy, name, student):
    drop(app, copy)
    app.widget("homework.name").setText(name)
    return app.type("homework.id", student)


def press_hand_in(app, path):
    path.parent.mkdir(exist_ok=True)
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(path), "")) as dialog:
        app.menu("lessons.hand_in").click("homework.hand_in")
    return Path(dialog.call_args.args[2]).name


def part(app, place):
    bar = app.widget("gradebook.tab")
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(place).center())
    return app.wait()


def click_cell(app, id, row, column):
    grid = app.widget(id)
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(row, column)).center())
    return app.wait()


def cells(app, id):
    return [[cell.strip("\u2068\u2069") for cell in row] for row in app.rows(id)]


def test_five_students_do_homework_on_the_teachers_table_and_are_marked_rightly(launch, tmp_path, write):
    table = table_of(
        "fruit", weight=[*WEIGHTS["apple"], *WEIGHTS["pear"]], fruit=["apple"] * 6 + ["pear"] * 6
    )
    drain(hand_out(FRUIT, table, tmp_path / "fruit.gnb"))
    master, copy, inbox = tmp_path / "Fruit.master", tmp_path / "Fruit.homework", tmp_path / "in"
    teacher = drop(launch(), tmp_path / "fruit.gnb").menu("lessons.homework")
    teacher.type("homework.points.1", 3).type("homework.tries", 2).type("homework.written", "What is naive?")
    with answering(path=master):
        teacher.click("homework.make")
    assert "Hand out Fruit.homework" in teacher.message

    app, answers = launch(), []
    sign_in(app, copy, "Ada Right", "s001")
    for _ in range(2):
        answers.append(by_hand(app))
        assert not giving_away(app.window, answers[-1])
        app.type("lesson.answer", f"{answers[-1]:.4g}")
        assert "✓ Right" in app.text("lesson.feedback")
        app.click("lesson.next")
    app.type("features.x", 115).click("lesson.check").click("lesson.next")
    QTest.keyClicks(app.widget("lesson.written"), "Features are taken as independent.")
    assert press_hand_in(app, inbox / "ada.handin") == f"{FRUIT.title} - Ada Right (s001).handin"
    assert app.text("homework.score") == "Score: 5 of 7 so far, with 2 still to be marked."

    sign_in(app, copy, "Bob Wrong", "s002").type("lesson.answer", "0.9").type("lesson.answer", "0.8")
    assert "0 tries left" in app.text("lesson.feedback") and app.widget("lesson.answer").isReadOnly()
    app.click("lesson.next").type("lesson.answer", f"{1 - by_hand(app):.4g}").click("lesson.next")
    app.click("lesson.check")
    press_hand_in(app, inbox / "bob.handin")

    sign_in(app, copy, "=Cy Copier", "s003")
    for answer in answers:
        app.type("lesson.answer", f"{answer:.4g}").click("lesson.next")
    press_hand_in(app, inbox / "cy.handin")

    sign_in(app, copy, "Di Editor", "s004").type("lesson.answer", "0.9").click("lesson.next")
    app.type("lesson.answer", "0.001").click("lesson.next").click("lesson.check")
    press_hand_in(app, edited := inbox / "di.handin")
    assert edited.read_text("utf-8").count('"right": false') == 3
    edited.write_text(edited.read_text("utf-8").replace('"right": false', '"right": true'), "utf-8")

    sign_in(app, copy, "Ed Twice", "S 005").type("lesson.answer", f"{by_hand(app):.4g}")
    press_hand_in(app, inbox / "z first.handin")
    sign_in(app.click("homework.close"), copy, "Ed Twice", "s005").click("lesson.next")
    app.type("lesson.answer", f"{by_hand(app):.4g}")
    press_hand_in(app, inbox / "a second.handin")

    (inbox / "essay.pdf").write_bytes(b"%PDF-1.4")
    names = "Ada Right", "Bob Wrong", "=Cy Copier", "Di Editor", "Ed Twice", "Pupil 6"
    listed = write("class.csv", "Name,ID\n" + "".join(f"{it},s00{n}\n" for n, it in enumerate(names, 1)))
    drop(drop(teacher, inbox), listed)
    assert cells(teacher, "gradebook.marks") == [
        ["=Cy Copier", "s003", "0", "✗ 0", "✗ 0", "–", "–"],
        ["Ada Right", "s001", "5", "✓ 1", "✓ 3", "✓ 1", "?"],
        ["Bob Wrong", "s002", "0", "✗ 0", "✗ 0", "✗ 0", "–"],
        ["Di Editor", "s004", "0", "✗ 0", "✗ 0", "✗ 0", "–"],
        ["Ed Twice", "s005", "4", "✓ 1", "✓ 3", "–", "–"],
        ["Pupil 6", "s006", "missing", "", "", "", ""],
    ]
    second = cells(part(teacher, 1), "gradebook.questions")[1]
    assert second[1] == "40%  (2 of 5)" and "The chance of the opposite (1)" in second[3]
    notes = dict(cells(part(teacher, 3), "gradebook.notes"))
    assert set(notes) == {"essay.pdf", "z first.handin", "di.handin", "Pupil 6 (s006)"}
    assert "steps 1, 2 and 3 right, but they are wrong" in notes["di.handin"]

    assert part(teacher, 2).text("gradebook.answer") == "Features are taken as independent."
    QTest.keyClicks(teacher.type("gradebook.mark", 1.5).widget("gradebook.comment"), "Given the class.")
    click_cell(part(teacher, 0), "gradebook.marks", 1, 5)
    assert teacher.workspace.project.view.features.x == 115 and "Ada Right" in teacher.text("lesson.place")
    click_cell(teacher.click("gradebook.back"), "gradebook.marks", 2, 4)
    assert "Mistake: The chance of the opposite" in teacher.text("gradebook.verdict")
    QTest.keyClicks(teacher.widget("gradebook.mark"), "1")
    teacher.click("gradebook.back")

    later = drop(launch(), master)
    with answering(path=tmp_path / "marks.csv"):
        later.click("gradebook.csv")
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row["Total"] for row in rows] == ["0", "6.5", "1", "0", "4", ""]
    assert (rows[0]["Name"], rows[5]["Status"]) == ("'=Cy Copier", "missing")
    with patch.object(QFileDialog, "getExistingDirectory", return_value=str(tmp_path)):
        later.click("gradebook.feedback")
    sheets = {path.stem: path.read_text("utf-8") for path in (tmp_path / "Fruit feedback").iterdir()}
    ada = sheets["Ada Right (s001)"]
    assert len(sheets) == 5 and "Score: 6.5 of 7" in ada and "Given the class." in ada
    assert [name for name, html in sheets.items() if "Ada" in html or "Given the" in html] == [
        "Ada Right (s001)"
    ]

    later.click("gradebook.hide_names")
    for place in range(4):
        seen = " ".join(texts_in(part(later, place).window.central_widget))
        assert not any(word in seen for word in ("Ada", "Pupil", "s00", "di.handin"))
    assert "Student 1" in click_cell(part(later, 0), "gradebook.marks", 0, 3).text("lesson.place")


def test_adding_hand_ins_does_not_grow_the_window_past_a_small_screen(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = drop(launch(size=(1024, 600)), master.file.path)
    app.widget("gradebook.choose")
    drop(app, hand_in(copy, tmp_path / "in", "Ada", "s001", {1: ["0.5"]}))
    assert len(app.rows("gradebook.marks")) == 1 and app.window.height() == 600


def test_the_copy_offers_no_key_no_editor_and_no_answer(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s001")
    answer = float(key_page(master, "s001", 1).asked.value)
    # The step before the question, moved to the question's prior.
    app.workspace.set({"bayes.prior": key_page(master, "s001", 1).start.project.view.bayes.prior}, "Prior")
    assert not giving_away(app.wait().window, answer)
    app.click("lesson.next").type("lesson.answer", "0.999")
    assert "Divide by the evidence." in app.text("lesson.feedback") and not giving_away(app.window, answer)
    assert not any(map(app.window.control, ("lesson.show", "lesson.parts", "lesson.solution")))
    for id in ("lessons.new", "lessons.edit", "lessons.restart", "lessons.remove", "lessons.homework"):
        assert not app.window.findChild(QAction, id).isEnabled()
    with answering(path=tmp_path / "leak"):
        for id in ("export.key", "export.worksheet", "export.notebook", "export.predictions", "file.save"):
            assert "omework" in app.menu(id).message
        assert not list(tmp_path.glob("leak*"))
        app.menu("export.html")
    with patch("gnb_desktop.ui.importing.extra_rows.ask_file", return_value=tmp_path / "rows.csv"):
        assert "off while homework is open" in app.menu("file.classify").text("new_rows.status")
    app.click("new_rows.close")
    report = (tmp_path / "leak.html").read_text("utf-8")
    assert report.index("<h1>Ada") < report.index("Id s001 · 20") < report.index("Score: 0 of 4")
    assert "✗ 0.999" in report and "<img" not in report
    assert not giving_away(app.click("lesson.close").click("homework.back").window, answer)
    app.click("lesson.next")
    for choice in app.window.lessons.view.panel.choices:
        QTest.mouseClick(choice, LEFT)
        assert "Recorded." in app.wait().text("lesson.feedback")
    app.click("lesson.back").menu("example.iris")
    assert app.workspace.project.lesson is None and not giving_away(app.go("bayes").window, answer)


def test_without_feedback_a_right_answer_looks_like_a_wrong_one(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master", feedback=False, tries=2)
    app, page = (
        sign_in(launch(), copy.file.path, "Ada", "s001").click("lesson.next"),
        key_page(master, "s001", 1),
    )
    wrong = app.type("lesson.answer", "0.999").text("lesson.feedback")
    assert app.type("lesson.answer", page.answer).text("lesson.feedback") == wrong
    assert not giving_away(app.window, float(page.asked.value))
    press_hand_in(app, path := tmp_path / "ada.handin")
    assert '"right"' not in path.read_text("utf-8")
    assert cells(drop(launch(), master.file.path, path), "gradebook.marks")[0][3] == "✓ 1"


def test_a_hand_in_opens_by_itself_and_can_be_gone_on_with_elsewhere(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    path = hand_in(copy, tmp_path, "<b>Ada", "s001", {1: ["0.999"], 4: ["<i>Because"]})
    app = drop(launch(), path)
    assert app.text("homework.student") == "<b>Ada"
    assert "✗ 0.999" in app.text("homework.answers") and "&lt;i&gt;Because" in app.text("homework.answers")
    drop(drop(app, copy.file.path), path).click("homework.resume").click("lesson.next")
    assert "2 tries left" in app.text("lesson.feedback")
    assert "2 tries left" in drop(launch(), copy.file.path).click("homework.resume").text("lesson.feedback")


def test_painted_homework_is_marked_as_it_was_told_and_the_teacher_sees_the_points(launch, tmp_path):
    lesson = bundled_lesson("break-the-model")
    master, copy = set_homework(tmp_path / "paint.master", replace(lesson, steps=lesson.steps[1:7:5]))
    app = sign_in(launch(), copy.file.path, "Ada", "s001")
    app.click_at("boundary.plot", (9.5, 9.5)).click("lesson.check").click("lesson.next")
    paint_xor(app)
    painted = app.click("lesson.check").workspace.project.table["x"].numbers.tolist()
    press_hand_in(app, path := tmp_path / "in" / "ada.handin")
    assert app.text("homework.score") == "Score: 2 of 2."
    teacher = drop(launch(), master.file.path, path)
    assert cells(teacher, "gradebook.marks") == [["Ada", "s001", "2", "✓ 1", "✓ 1"]]
    assert len(click_cell(teacher, "gradebook.marks", 0, 3).workspace.project.table) == 39
    assert teacher.click("lesson.next").workspace.project.table["x"].numbers.tolist() == painted


def test_a_zip_that_is_named_like_the_master_is_marked_when_dropped_with_it(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    with ZipFile(tmp_path / "quiz.zip", "w") as archive:
        archive.write(hand_in(copy, tmp_path, "Ada", "s001", {2: ["Yes"]}), "ada.handin")
    app = drop(launch(), master.file.path, copy.file.path, tmp_path / "quiz.zip")
    assert app.message == "Marked 1 hand-in."


def test_a_second_window_gives_no_more_tries(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master", tries=1)
    one, two = (sign_in(launch(), copy.file.path, "Ada", "s001").click("lesson.dot.1") for _ in range(2))
    one.type("lesson.answer", "0.999")
    assert "Not right" in two.type("lesson.answer", key_page(master, "s001", 1).answer).text(
        "lesson.feedback"
    )


def test_ticked_skills_become_problems_and_versions_on_paper(launch, tmp_path):
    app = launch().menu("lessons.homework").choose("homework.source", "skills").click("homework.make")
    assert "Tick at least one skill" in app.message
    app.click("homework.practice-bayes-rule").click("homework.practice-priors").type("homework.problems", 3)
    with answering(path=tmp_path / "set.master"):
        app.type("homework.each", 2).click("homework.make")
    assert app.text("gradebook.status") == "3 questions · out of 6 · no hand-ins yet"
    with answering(path=tmp_path / "paper.pdf"):
        part(app, 4).type("gradebook.versions", 2).click("gradebook.paper")
    assert (tmp_path / "paper.pdf").read_bytes().count(b"/Type /Page\n") >= 4
    sign_in(app, tmp_path / "set.homework", "Ada", "1").type("lesson.answer", "0.999")
    assert (
        app.window.control("lesson.see") is None
        and not app.window.lessons.player.mastery.latest()["practice-bayes-rule"]
    )


KILLED = """
import sys
from pathlib import Path
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.window import Window
from tests.driver import Driver
from tests.journeys.homework.test_homework import *

qt, folder = QApplication([]), Path(sys.argv[1])
student, teacher = (Driver(Window(Workspace.of(Project.for_example("date")))) for _ in range(2))
student.window.show(), teacher.window.show()
sign_in(student, folder / "quiz.homework", "Ada", "s001").click("lesson.next").type("lesson.answer", "0.999")
student.widget("lesson.answer").selectAll()
QTest.keyClicks(student.widget("lesson.answer"), "0.12")
QTest.keyClicks(student.click("lesson.dot.4").widget("lesson.written"), "Half a thou")
part(drop(teacher, folder / "quiz.master", folder / "in"), 2).type("gradebook.mark", 0.5)
QTest.keyClicks(teacher.widget("gradebook.comment"), "Say mo")
QTest.qWait(500)
print("ready", flush=True)
input()
"""


def test_nothing_is_lost_when_the_app_is_killed_during_homework_or_marking(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    hand_in(copy, tmp_path / "in", "Bob", "s002", {4: ["Because"]})
    command, pipe = [sys.executable, "-c", KILLED, tmp_path], subprocess.PIPE
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], stdin=pipe, stdout=pipe) as child:
        ready = child.stdout.readline()
        child.kill()
    assert ready.strip() == b"ready"
    app = launch()
    app.window.welcome()
    take_remedy(app, "Continue").click("homework.resume")
    assert app.widget("lesson.written").toPlainText() == "Half a thou"
    assert app.click("lesson.dot.1").text("lesson.answer") == "0.12"
    assert "2 tries left" in app.text("lesson.feedback")
    part(drop(app, master.file.path), 2)
    assert (app.text("gradebook.mark"), app.widget("gradebook.comment").toPlainText()) == ("0.5", "Say mo")


def test_work_on_a_goal_in_homework_is_stored_unasked_and_so_is_taking_it_back(launch, tmp_path, qtbot):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.3")
    store, lesson = app.window.lessons.player.store, copy.homework.lesson("s1")
    app.workspace.set({"bayes.prior": 0.123}, "Prior")
    qtbot.waitUntil(lambda: "0.123" in str(store.load(lesson).screen))
    app.menu("edit.undo")
    qtbot.waitUntil(lambda: store.load(lesson).screen is None)


def test_a_goal_that_is_reached_and_left_unchecked_comes_back_and_earns_its_mark(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.3")
    reached = key_page(master, "s1", 3).end.project.view.bayes.prior
    app.type("bayes.prior", f"{reached:%}").click("lesson.dot.1").click("lesson.dot.3")
    assert app.workspace.project.view.bayes.prior == pytest.approx(reached)
    press_hand_in(app, tmp_path / "in" / "ada.handin")
    assert app.text("homework.standing.3") == "Set up, and will count as it stands"
    teacher = drop(drop(launch(), master.file.path), tmp_path / "in")
    assert cells(teacher, "gradebook.marks")[0][5] == "✓ 1"
    assert teacher.text("gradebook.status").endswith("mean 1.0 of 4")
    drop(teacher, hand_in(copy, tmp_path, "Bob", "s2", {4: ["Because"]}))
    assert teacher.text("gradebook.status").endswith("mean so far 0.5 of 4")


def typing(app, id, text):
    (box := app.widget(id).box).setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    return app


def test_a_number_that_is_typed_without_enter_counts_for_a_goal(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.3")
    typing(app, "bayes.prior", "two").click("lesson.check")
    assert "3 tries left" in app.text("lesson.feedback")
    typing(app, "bayes.prior", "3").click("lesson.dot.1").click("lesson.dot.3")
    assert app.text("bayes.prior") == "3%"
    typing(app, "bayes.prior", "90").menu("lessons.hand_in").click("homework.back")
    assert app.workspace.project.view.bayes.prior == 0.9
    assert "Right." in typing(app, "bayes.prior", "2").click("lesson.check").text("lesson.feedback")


def test_a_covered_posterior_cannot_be_made_the_prior(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.1")
    assert not app.widget("bayes.carry").isEnabled()
    assert app.type("lesson.answer", key_page(master, "s1", 1).answer).widget("bayes.carry").isEnabled()


def test_a_guess_is_announced_keeps_its_rates_in_sight_and_is_marked_beside_its_answer(launch, tmp_path):
    rule = {"tab": "bayes", "bayes": {"prior": 0.5, "sensitivity": 0.9, "false_positive_rate": 0.11}}
    later = {"bayes": {"prior": 0.01}}
    step = Step("Q", question="?", ask="bayes.posterior", guess=True, state=rule, then=later, uses_data=False)
    master, copy = set_homework(tmp_path / "a.master", Lesson("A", (step,), id="a"))
    assert "Step 1 is a guess, with one try." in drop(launch(), copy.file.path).text("homework.terms")
    app = sign_in(launch(), copy.file.path, "Ada", "s1")
    # The other class's posterior, 10.9%, rounds to the false-positive rate.
    assert app.text("bayes.posterior") == "?" and "0.11" in app.text("bayes.steps")
    teacher = drop(launch(), master.file.path, hand_in(copy, tmp_path, "Ada", "s1", {0: ["80%"]}))
    assert click_cell(teacher, "gradebook.marks", 0, 3).text("bayes.posterior") == "7.6%"


def test_the_crowd_does_not_count_out_the_evidence_that_is_asked_for(launch, tmp_path):
    rule = {"tab": "bayes", "bayes": {"prior": 0.35, "sensitivity": 0.8, "false_positive_rate": 0.25}}
    step = Step("Q", question="?", ask="bayes.evidence", cover=("answer",), state=rule, uses_data=False)
    _, copy = set_homework(tmp_path / "a.master", Lesson("A", (step,), id="a"))
    app = sign_in(launch(), copy.file.path, "Ada", "s1")
    assert "443" not in str(list(texts_in(app.window)))
    assert "443" in str(list(texts_in(app.type("lesson.answer", "0.4425").window)))


def test_the_working_of_an_open_question_cannot_be_brought_back(launch, tmp_path):
    shows = {"show": ("bayes.tree",), "state": {"tab": "bayes"}, "uses_data": False}
    steps = Step("Read", text="Look.", **shows), Step("Q", question="?", ask="bayes.evidence", **shows)
    _, copy = set_homework(tmp_path / "a.master", Lesson("A", steps, id="a"))
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.everything").click("lesson.next")
    assert not app.window.control("lesson.everything") and not app.window.control("bayes.steps")
    assert app.type("lesson.answer", "0.305").click("lesson.everything").window.control("bayes.steps")


def test_the_summary_counts_many_gaps_and_a_click_on_a_row_opens_its_step(launch, tmp_path):
    steps = tuple(Step(f"Q{n}", question="Why?", written=True, uses_data=False) for n in range(6))
    _, copy = set_homework(tmp_path / "a.master", Lesson("A", steps, id="a"))
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.5").click("lesson.next")
    assert app.text("homework.unanswered") == "⚠ 6 questions are not answered."
    verdict = app.widget("homework.standing.2")
    QTest.mouseClick(app.window.windowHandle(), LEFT, pos=verdict.mapTo(app.window, verdict.rect().center()))
    assert app.wait().text("lesson.title") == "Q2"


def test_looking_at_another_tab_is_no_answer_to_a_goal(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.3")
    app.workspace.set_view({"tab": "data"})
    assert app.menu("lessons.hand_in").text("homework.standing.3") == "Not answered"


def test_a_table_replaces_the_class_list_only_when_dropped_and_agreed_to(launch, tmp_path, write):
    master, _ = set_homework(tmp_path / "quiz.master")
    data = write("exam.csv", "Student ID,hours,result\n7,1,a\n8,2,a\n9,5,b\n10,7,b\n")
    app = drop(drop(launch(), master.file.path), write("class.csv", "Name,ID\nAda,s1\nBob,s2\n"))
    with answering():
        drop(app, write("more.csv", "Name,ID\nAda,s1\nBob,s2\nCy,s3\n"))
    with answering("Cancel") as asked:
        drop(app, data)
    assert asked[0].startswith("exam.csv lacks 3 students")
    with patch.object(QFileDialog, "getOpenFileNames", return_value=([str(data)], "")):
        app.menu("file.open")
    assert app.workspace.project.table.name == "exam.csv" and app.window.control("gradebook.marks") is None
    assert drain(read_homework(master.file.path)).records.class_list.names == ("Ada", "Bob", "Cy")


def test_marks_that_cannot_be_saved_are_kept_until_the_master_is_saved_elsewhere(launch, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    master, copy = set_homework(folder / "quiz.master")
    app = drop(launch(), master.file.path)
    folder.rename(tmp_path / "unplugged")
    drop(app, hand_in(copy, tmp_path, "Bob", "s002", {4: ["Because"]}))
    assert "could not be saved" in app.message
    with answering(path=tmp_path / "rescued.master"):
        take_remedy(app, "Save the master as…")
    assert len(drain(read_homework(tmp_path / "rescued.master")).records.papers) == 1


@pytest.mark.parametrize(("tries", "counts"), [(2, True), (1, False)])
def test_a_number_typed_over_a_wrong_one_is_handed_in_if_a_try_is_left(launch, tmp_path, tries, counts):
    master, _ = set_homework(tmp_path / "Quiz.master", tries=tries)
    app = sign_in(launch(), tmp_path / "Quiz.homework", "Ben Lee", "s002").click("lesson.next")
    app.type("lesson.answer", "0.999")
    assert "Not right" in app.text("lesson.feedback")
    app.widget("lesson.answer").selectAll()
    QTest.keyClicks(app.widget("lesson.answer"), f"{key_page(master, 's002', 1).asked.value:.4g}")
    assert ("Not right" not in app.wait().text("lesson.feedback")) == counts
    press_hand_in(app, path := tmp_path / "in" / "ben.handin")
    assert ("as it stands" in app.text("homework.standing.1")) == counts
    result = drain(mark_files(master.homework, master.table, [path]))[0][0].results[1]
    assert (result.right, result.tries) == (counts, tries)


def test_a_covered_accuracy_leaves_a_question_mark_in_place_of_its_marker(launch, tmp_path):
    asked = {"question": "What is it?", "ask": "evaluate.test_accuracy", "cover": ("answer",)}
    step = Step("Accuracy", example="heart", state={"tab": "compare"}, **asked)
    set_homework(tmp_path / "One.master", Lesson("One", (step,), id="one"))
    app = sign_in(launch(), tmp_path / "One.homework", "Ben Lee", "s002").wait()
    with patch.object(compare, "write", wraps=compare.write) as write:
        app.widget("compare.dots").grab()
    assert "?" in [call.args[2] for call in write.call_args_list]


def test_a_question_with_fewer_tries_than_were_set_is_announced(launch, tmp_path):
    def among(count):
        choices = tuple(Choice(f"{n}", (f"{{settings.alpha}} = {n}",)) for n in range(count))
        return Step("Q", question="α?", choices=choices, state={"tab": "bayes"}, uses_data=False)

    _, copy = set_homework(tmp_path / "a.master", Lesson("A", (among(4), among(3), among(2)), id="a"))
    terms = drop(launch(), copy.file.path).text("homework.terms")
    assert "up to 3 tries at each. Steps 2 and 3 have few choices, so fewer tries." in terms


def test_the_gradebook_is_out_of_reach_while_a_student_works(launch, tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    app = drop(launch(), master.file.path).click("gradebook.close")
    back = app.window.findChild(QAction, "lessons.gradebook")
    assert back.isVisible()
    sign_in(app, copy.file.path, "Ada", "s1")
    assert not back.isVisible()


def test_the_same_miss_again_costs_no_try(launch, tmp_path):
    _, copy = set_homework(tmp_path / "quiz.master")
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.1")
    app.type("lesson.answer", "0.999").click("lesson.check")
    assert "tried that already" in app.text("lesson.feedback")
    app.click("lesson.dot.3").type("bayes.prior", "90%").click("lesson.check").click("lesson.check")
    run = app.workspace.project.lesson
    assert (run.tries_left(1), run.tries_left(3)) == (2, 2)


@pytest.mark.parametrize("is_right", [True, False])
def test_a_guess_says_how_close_it_must_be_and_shows_its_own_crowd_once_right(launch, tmp_path, is_right):
    master, copy = set_homework(tmp_path / "rule.master", bundled_lesson("bayes-rule"))
    answer = key_page(master, "s1", 5).asked
    app = sign_in(launch(), copy.file.path, "Ada", "s1").click("lesson.dot.5")
    assert "a tenth of the true value" in app.text("lesson.feedback")
    assert "does not count" in app.text("lesson.feedback") and master.homework.out_of == 7
    app.type("lesson.answer", answer.text if is_right else "50%")
    for _ in range(2):
        assert app.workspace.project.view.bayes.prior == (0.01 if is_right else 0.5)
        assert (answer.text in texts_in(app.window.tab)) == is_right
        app.click("lesson.dot.0").click("lesson.dot.5")
