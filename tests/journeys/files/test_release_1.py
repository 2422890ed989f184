"""What the first release saved opens whole, with the results that it showed, which are in results.json."""

import csv
import json
import os
import shutil
from pathlib import Path

import pytest

from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.storage.snapshots import Snapshot
from gnb_desktop.work import drain
from tests.unsaved import answering, take_remedy

SAVED = Path(__file__).parents[2] / "fixtures" / "release-1"
RESULTS = json.loads((SAVED / "results.json").read_text(encoding="utf-8"))
TABLE_COPY, LESSON_COPY = "77cd7f23d60bc082", "68c1cc7f26b72a7f"


@pytest.fixture(autouse=True)
def old_user_folder(user_folder):
    shutil.copytree(SAVED / "user", user_folder, dirs_exist_ok=True)


def assert_shows(app, expected, folder):
    table = app.workspace.project.table
    assert table.name == expected["name"]
    assert {name: [table[name].cell(i) for i in range(len(table))] for name in table.names} == expected[
        "cells"
    ]
    assert {name: table[name].unit for name in table.names} == expected["units"]
    assert {id: app.text(id) for id in expected["cards"]} == expected["cards"]
    assert app.text("data.heading") == expected["heading"]
    with answering(path=folder / "predictions.csv"):
        app.menu("export.predictions")
    rows = csv.DictReader((folder / "predictions.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [float(row["P(Apple)"]) for row in rows] == pytest.approx(expected["P(Apple)"], rel=1e-9)


def answers_in(app):
    return [[a.step, a.given, a.verdict, a.tries] for a in app.workspace.project.lesson.answers]


def recover(app, user_folder, newest):
    for note in user_folder.glob("recovery/*/latest.json"):
        os.utime(note, (0, 2e9 if note.parent.name == newest else 1e9))
    app.window.welcome()
    return take_remedy(app, "Recover it")


def test_a_project_with_an_imported_table_opens_and_can_be_saved_again(launch, tmp_path):
    path = Path(shutil.copy(SAVED / "orchard.gnb", tmp_path))
    for _ in range(2):
        app = launch()
        app.workspace.paths_wanted.emit([path])
        assert_shows(app.wait(), RESULTS["project"], tmp_path)
        app.menu("file.save")


@pytest.mark.parametrize("name", RESULTS["lessons"])
def test_a_rewritten_lesson_keeps_its_earlier_answers_and_stays_finished(launch, name):
    expected, lesson = RESULTS["lessons"][name], bundled_lesson(name)
    for _ in range(2):
        app = launch().menu(f"lesson.{name}").click("lesson.next")
        store = app.window.lessons.view.player.store
        (run,) = store.earlier(lesson)
        assert (run.step, run.done, run.questions) == tuple(map(expected.get, ("step", "done", "questions")))
        assert [[a.step, a.given, a.verdict, a.tries] for a in run.answers] == expected["answers"]
        assert store.is_finished(lesson) == (expected["done"] == expected["questions"])
        assert answers_in(app) == []


@pytest.mark.parametrize("empty_lock", [False, True])
def test_the_editors_draft_comes_back(launch, user_folder, empty_lock):
    if empty_lock:
        next(user_folder.glob("lesson-draft*")).with_suffix(".gnb.lock").touch()
    app = launch().menu("lessons.new")
    lesson = app.window.lessons.editor.lesson
    assert lesson.title == "Apples and pears"
    assert [(step.title, step.question, step.text) for step in lesson.steps] == [
        ("The mean", "What is the mean for apples?", ""),
        ("Another split", "", "Half written"),
    ]
    assert app.workspace.project.table.name == "orchard.csv"
    assert app.text("editor.status") == RESULTS["draft"]["status"]


def test_an_edited_table_is_recovered(launch, user_folder, tmp_path):
    assert_shows(recover(launch(), user_folder, TABLE_COPY), RESULTS["recovery"], tmp_path)


def test_a_window_with_a_lesson_is_recovered(launch, user_folder):
    kept = json.loads((user_folder / "recovery" / LESSON_COPY / "latest.json").read_bytes())["state"][
        "lesson"
    ]
    app = recover(launch(), user_folder, LESSON_COPY).menu("lessons.panel")
    assert app.text("lesson.name") == kept["lesson"]["title"]
    assert answers_in(app) == [list(answer.values()) for answer in kept["answers"]] != []


def test_a_recovered_column_has_the_levels_that_its_latest_kind_gave_it(launch, user_folder):
    # The copy's table was written while "ver" was ignored. Then it became a category, where 1.10 was 1.1.
    folder = user_folder / "recovery" / ("5e" * 8)
    shutil.copytree(SAVED / "recovery-after-a-change-of-kind", folder)
    analysis = recover(launch(), user_folder, folder.name).workspace.analysis
    assert analysis.predictions.posterior[0, 0] == pytest.approx(0.853, abs=5e-4)


def test_a_recovered_table_is_upgraded_only_once(tmp_path):
    snapshot = Snapshot(shutil.copytree(SAVED / "recovery-after-a-change-of-kind", tmp_path / "copy"))
    project = drain(snapshot.read())
    drain(snapshot.write(project.changed({"settings.kinds": {"ver": "ignore"}}), None))
    assert drain(Snapshot(snapshot.folder).read()).table["ver"].levels.names == ("1.1", "beta", "rc")
