"""A teacher makes a lesson with no code, and a student plays it."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.data.examples import load_example
from gnb_desktop.study.lessons.files import read_lesson
from gnb_desktop.study.lessons.identity import bundled
from tests.driver import LEFT
from tests.tables import numbers
from tests.unsaved import answering


def save(app, folder):
    with answering(path=folder / "handout"):
        return app.click("editor.save")


def write(app, field, text):
    QTest.keyClicks(app.widget(f"editor.{field}"), text)
    return app


def turn(app, page):
    bar = app.widget("editor.page")
    index = [bar.tabText(i) for i in range(bar.count())].index(page)
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
    return app.wait()


def hit(app, id, place=None):
    """Click whatever lies over a widget, as the mouse would."""
    widget = app.widget(id)
    QApplication.processEvents()
    point = widget.mapTo(app.window, place or widget.rect().center())
    top = app.window.childAt(point)
    QTest.mouseClick(top, LEFT, pos=top.mapFrom(app.window, point))
    return app.wait()


def listed(app):
    box = app.widget("editor.pick.list")
    return {box.item(i).data(Qt.ItemDataRole.UserRole): box.item(i) for i in range(box.count())}


def pick(app, button, id):
    """Press a button that asks for a figure, and click the figure's own card or else its line in the list."""
    if app.click(f"editor.{button}").window.control(id):
        return hit(app, id)
    box, item = app.widget("editor.pick.list"), listed(app)[id]
    box.scrollToItem(item)
    QTest.mouseClick(box.viewport(), LEFT, pos=box.visualItemRect(item).center())
    return app.wait()


def ask(app, kind, figure, question):
    write(turn(app, "Question").choose("editor.kind", kind), "question", question)
    return pick(app, {"number": "figure", "choice": "offer", "goal": "goal.add"}[kind], figure)


def drafts(folder):
    return list(folder.glob("lesson-draft*.gnb"))


def own_table():
    return replace(load_example("iris"), name="our flowers.csv", example=None)


def test_a_teacher_makes_a_lesson_and_a_student_plays_it(launch, tmp_path):
    app = launch().menu("lessons.new").type("editor.name", "Pressure").type("band.centre", 150)
    app.click("editor.capture").type("editor.title", "Area")
    hit(write(app, "text", "The **centre** is ").click("editor.text.insert"), "band.centre")
    assert app.text("editor.text.reading") == "Reads: The <b>centre</b> is 150"
    pick(turn(app, "Screen"), "point.pick", "band.width")
    ask(app, "number", "band.probability[disease]", "How likely?")
    area = app.text("band.probability[disease]")
    assert app.text("editor.status") == f"✓ Answer: {area}"

    app.click("editor.capture").type("editor.title", "Goal")
    ask(app, "goal", "band.probability[healthy]", "Get above a half.").type("editor.goal[1].value", "0,5")
    assert "capture that solution" in app.text("editor.status")
    app.type("band.width", 70).click("editor.ending")
    assert app.text("editor.status").startswith("✓")

    app.menu("example.iris").go("features").click("editor.capture").type("editor.title", "Best")
    ask(app, "choice", "features.best", "Which is best?").click("editor.marking").click("editor.guess")
    app.click("editor.up").click("editor.up").click("editor.preview")
    assert app.window.control("editor.panel") is None
    app.window.lessons.view.panel.choices[0].click()
    save(app.click("lesson.close"), tmp_path)

    student = launch("wine")
    student.workspace.paths_wanted.emit([tmp_path / "handout.lesson"])
    run = student.wait().workspace.project.lesson
    assert ([step.title for step in run.lesson.steps], run.answers) == (["Best", "Area", "Goal"], ())
    assert "petal width" in student.window.lessons.view.page.choices
    student.click("lesson.next")
    assert student.text("lesson.text") == "The <b>centre</b> is 150"
    assert student.text("band.probability[disease]") == "?"
    assert "Right" in student.type("lesson.answer", area).text("lesson.feedback")
    student.click("lesson.next").type("band.width", 90)
    assert "Reached" in student.text("lesson.feedback")


def test_a_lesson_on_ones_own_data_travels_in_one_project(launch, tmp_path):
    app = launch(own_table(), "features").menu("lessons.new").click("editor.capture")
    ask(app, "number", "features.mean[setosa]", "The mean?")
    app.go("data").unfold().type("settings.seed", 5).click("editor.capture").click("editor.up").click(
        "editor.down"
    )
    app.click("editor.preview").click("lesson.back").type("lesson.answer", 99).click("lesson.close")
    save(app, tmp_path)

    student = launch()
    student.window.lessons.open_file(tmp_path / "handout.gnb")
    project = student.wait().workspace.project
    assert (project.table.name, project.lesson.step, project.lesson.answers) == ("our flowers.csv", 0, ())
    student.type("lesson.answer", "5.0").click("lesson.next")
    assert (student.workspace.project.lesson.done, student.workspace.project.settings.seed) == (1, 5)
    assert student.window.saving.modified
    assert student.window.saving.path == tmp_path / "handout.gnb"
    student.click("data.add_column")
    assert student.workspace.project.table is project.table and "answers come from" in student.message
    with answering("Yes"):
        student.menu("lessons.remove").click("data.add_column")
    assert student.workspace.project.table is not project.table


@answering()
def test_own_data_and_examples_do_not_mix(launch):
    app = launch(own_table(), "data").menu("lessons.new").click("editor.capture")
    app.menu("example.wine").click("editor.capture")
    assert "all its steps must use that table" in app.text("editor.status")
    assert len(app.window.lessons.editor.lesson.steps) == 1


def test_an_unfinished_step_is_named_and_nothing_is_saved(launch, tmp_path):
    app = turn(launch().menu("lessons.new").click("editor.capture"), "Question").choose(
        "editor.kind", "number"
    )
    assert "Step 1: Write the question" in save(app, tmp_path).message
    write(app, "question", "How many?").click("editor.capture").click("editor.preview").click("lesson.back")
    assert "Step 1: Pick the figure" in app.text("lesson.text")
    app.click("lesson.close").widget("editor.steps").setCurrentRow(0)
    assert (turn(app, "Question").widget("editor.kind").value, app.text("editor.asked")) == (
        "number",
        "None yet",
    )
    assert "Step 1: Pick the figure" in save(app, tmp_path).message
    assert not list(tmp_path.iterdir())


def test_an_unsaved_lesson_is_asked_about_and_outlives_a_crash(launch, qtbot, user_folder):
    app = write(launch().menu("lessons.new").click("editor.capture"), "text", "Hard work")
    app.window.rebuild()
    assert app.widget("editor.text").toPlainText() == "Hard work"
    with answering("Cancel"):
        assert not app.window.close()
    qtbot.waitUntil(lambda: bool(drafts(user_folder)))
    app.window.close_now()
    after = launch().menu("lessons.new")
    assert after.widget("editor.text").toPlainText() == "Hard work"
    with answering("Discard"):
        after.click("editor.close")
    assert not list(user_folder.glob("lesson-draft*"))


def test_two_editors_keep_their_drafts_apart(launch, qtbot, user_folder):
    editors = [write(launch().menu("lessons.new").click("editor.capture"), "text", text) for text in "ABC"]
    qtbot.waitUntil(lambda: len(drafts(user_folder)) == 3, timeout=10_000)
    assert launch().menu("lessons.new").window.lessons.editor.lesson.steps == ()
    with answering("Discard"):
        editors[1].click("editor.close")
    for app in editors:
        app.window.close_now()
    back = [launch().menu("lessons.new").widget("editor.text").toPlainText() for _ in range(2)]
    assert sorted(back) == ["A", "C"]


def test_a_goal_with_an_unclear_comma_is_not_saved(launch, tmp_path):
    app = launch().menu("lessons.new").click("editor.capture")
    ask(app, "goal", "band.middle", "Move it.").type("editor.goal[1].value", "4,500").type("band.centre", 170)
    app.click("editor.ending")
    assert "could mean 4500 or 4.5" in app.text("editor.status")
    assert "could mean 4500 or 4.5" in save(app, tmp_path).message and not list(tmp_path.iterdir())


def test_a_copy_of_a_bundled_lesson_changes_only_where_it_is_edited(launch, tmp_path):
    app = launch().menu("lesson.density").menu("lessons.edit")
    for row in range(9):
        app.widget("editor.steps").setCurrentRow(row)
        assert app.wait().text("editor.status").startswith("✓")
    with answering("Yes"):
        app.click("editor.delete")
    save(app, tmp_path)
    assert read_lesson(tmp_path / "handout.lesson").steps == read_lesson(bundled()["density"]).steps[:-1]


def test_deleting_the_only_step_while_it_is_being_worked_out(launch):
    app = launch(numbers(30_000, 6)).menu("lessons.new")
    app.widget("editor.capture").click()
    assert app.workspace.jobs.busy
    app.window.control("editor.delete").click()
    assert not app.workspace.jobs.busy
    assert "Set up the data" in app.wait().text("editor.first")


def choices(app):
    boxes = [(n, app.window.control(f"editor.choice[{n}]")) for n in range(1, 13)]
    return [box.text() + " ✓" * app.widget(f"editor.right[{n}]").isChecked() for n, box in boxes if box]


def test_a_teacher_writes_the_choices_and_marks_the_right_one(launch, tmp_path):
    app = launch(tab="evaluate").menu("lessons.new").click("editor.capture")
    write(turn(app, "Question").choose("editor.kind", "choice"), "question", "Is it better than guessing?")
    assert choices(app) == ["", ""]
    assert "two or more choices" in save(app, tmp_path).message
    for n, text in enumerate(("No", "Maybe", "Yes, <b>far</b>"), 1):
        write(app, f"choice[{n}]", text)
    assert "Mark the choice that is right" in save(app, tmp_path).message and not list(tmp_path.iterdir())
    app.click("editor.right[1]").click("editor.right[3]").type("editor.choice[2]", "")
    pick(turn(app, "Screen"), "cover.pick", "evaluate.baseline").click("editor.pick.done")
    turn(app, "Question").choose("editor.kind", "number").choose("editor.kind", "choice")
    assert app.text("editor.status") == "✓ Answer: Yes, <b>far</b>"
    turn(app.click("editor.capture"), "Question").choose("editor.kind", "choice")
    assert choices(app) == ["", ""]
    app.click("editor.delete")
    assert choices(app) == ["No", "Yes, <b>far</b> ✓", ""]
    assert turn(app, "Screen").text("editor.cover.names").startswith("Baseline")
    save(app, tmp_path)

    student = launch("wine")
    student.window.lessons.open_file(tmp_path / "handout.lesson")
    assert student.wait().text("evaluate.baseline") == "?"
    no, yes = student.wait().window.lessons.view.panel.choices
    for button, verdict in ((no, "Not quite"), (yes, "Right")):
        button.click()
        assert verdict in student.text("lesson.feedback")


def test_choices_about_a_change_need_a_reveal(launch):
    app = ask(launch().menu("lessons.new").click("editor.capture"), "choice", "band.length", "And then?")
    assert "Change it first" in app.click("editor.ending").text("editor.status")
    app.type("band.width", 70).click("editor.ending").type("editor.choice[1]", "Wider")
    assert choices(app) == ["Wider ✓", "It stays the same", "It goes down", ""]
    app.type("band.width", 1).click("editor.ending")
    assert app.text("editor.status") == "✓ Answer: It goes down"
    pick(app, "offer", "band.middle")
    assert choices(app)[:2] == ["It goes up", "It stays the same ✓"]
    assert "capture the reveal" in app.click("editor.ending.remove").text("editor.status")
    assert app.click("editor.right[3]").text("editor.status") == "✓ Answer: It goes down"


def test_recapturing_changes_a_steps_start_and_keeps_its_words(launch):
    app = write(launch(tab="features").menu("lessons.new").click("editor.capture"), "text", "Count")
    ask(app, "number", "features.n[disease]", "How many?")
    before = app.text("editor.status")
    app.go("data").unfold().type("settings.seed", 5).go("features").choose("features.show", "table")
    (step,) = app.click("editor.recapture").window.lessons.editor.lesson.steps
    assert (step.text, step.question, step.state["settings"]) == ("Count", "How many?", {"seed": 5})
    assert app.text("editor.status").startswith("✓") and app.text("editor.status") != before
    assert step.cover == ("answer",)


@answering()
def test_only_a_lessons_sole_step_can_be_recaptured_on_another_table(launch):
    app = launch(own_table(), "data").menu("lessons.new").click("editor.capture").click("editor.capture")
    app.menu("example.wine").click("editor.recapture")
    assert "all its steps must use that table" in app.text("editor.status")
    lesson = app.click("editor.delete").click("editor.recapture").window.lessons.editor.lesson
    assert [step.example for step in lesson.steps] == ["wine"]
