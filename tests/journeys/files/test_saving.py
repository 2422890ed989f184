import os
import shutil
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from gnb_desktop.data.edits import blank_table
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.ui.session import saving
from gnb_desktop.ui.session.recent import add_recent
from gnb_desktop.work import drain
from tests.fixtures import version_1
from tests.tables import awkward, set_cell
from tests.unsaved import answering, take_remedy


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.gnb"


@pytest.fixture
def gate(monkeypatch):
    """Holds each save and each opening until it is set."""
    gate = threading.Event()

    def held(job):
        def wait_then_run(*arguments):
            gate.wait(10)
            return (yield from job(*arguments))

        return wait_then_run

    monkeypatch.setattr(saving, "save_project", held(save_project))
    monkeypatch.setattr(saving, "load_project", held(load_project))
    yield gate
    gate.set()


def title(app):
    return app.window.windowHandle().title()


def set_seed(app, seed):
    app.workspace.set({"settings.seed": seed}, "Seed")


def edit_a_cell(app):
    project = app.workspace.project
    app.workspace.edit(replace(project, table=set_cell(project.table, 0, "age", "99")), "Cell")


def saved_seed(path):
    return drain(load_project(path)).settings.seed


def save(app, path):
    with answering(path=path):
        app.menu("file.save")


def test_a_project_opens_in_another_window_as_it_was_left(launch, path):
    first = launch().type("band.centre", 145)
    set_seed(first, 5)
    edit_a_cell(first)
    assert first.window.isWindowModified()
    save(first, path.with_suffix(""))
    assert title(first) == "work.gnb — gnb-desktop"
    second = launch("iris")
    second.workspace.paths_wanted.emit([path])
    second.wait()
    assert title(second) == title(first)
    assert second.workspace.project.table["age"].cell(0) == "99"
    assert second.workspace.project.view == first.workspace.project.view
    for id in ("band.centre", "summary.test_correct", "summary.split"):
        assert second.text(id) == first.text(id)


def test_only_work_marks_the_window_and_undo_unmarks_it(launch):
    app = launch().type("band.centre", 145)
    app.workspace.pick_row(7)
    assert not app.window.isWindowModified()
    for work in (
        edit_a_cell,
        lambda app: set_seed(app, 1),
        lambda app: app.workspace.set({"bayes.prior": 0.5}, "P"),
    ):
        work(app)
        assert app.window.isWindowModified()
        assert not app.menu("edit.undo").window.isWindowModified()
    with answering():
        assert app.window.close()


def test_the_bayes_inputs_are_not_lost_by_moving_on_unasked(launch):
    app = launch()
    app.workspace.set({"bayes.prior": 0.125}, "Prior")
    with answering():
        assert app.menu("example.iris").workspace.project.view.bayes.prior == 0.125


def test_trying_settings_on_an_example_does_not_nag_but_real_work_does(launch, path):
    app = launch("iris")
    set_seed(app, 1)
    with answering():
        app.menu("example.heart")
    edit_a_cell(app)
    with answering("Cancel"):
        assert app.menu("example.iris").workspace.project.table["age"].cell(0) == "99"
    with answering("Discard"):
        assert not app.menu("example.iris").window.isWindowModified()
    save(app, path)
    set_seed(app, 3)
    with answering("Save"):
        app.menu("example.wine")
    assert (saved_seed(path), app.window.saving.path) == (3, None)


def test_closing_asks_and_stays_open_until_the_work_is_safe(launch, path):
    app = launch()
    set_seed(app, 9)
    for answer, place in (("Cancel", path), ("Save", ""), ("Save", path.parent / "gone" / "a.gnb")):
        with answering(answer, path=place):
            assert not app.window.close()
    assert "its folder does not exist" in app.message
    with answering("Save", path=path):
        assert app.window.close()
    assert saved_seed(path) == 9


def test_a_failed_save_offers_another_place(launch, path):
    app, stick = launch(), path.parent / "stick"
    stick.mkdir()
    save(app, stick / "a.gnb")
    shutil.rmtree(stick)
    set_seed(app, 2)
    assert app.menu("file.save").window.isWindowModified()
    with answering(path=path):
        take_remedy(app, "Save as…")
    assert (saved_seed(path), app.window.isWindowModified()) == (2, False)


def test_an_edit_during_a_save_stays_unsaved(launch, path, gate):
    app = launch()
    set_seed(app, 1)
    app.window.saving.save_to(path)
    set_seed(app, 2)
    gate.set()
    assert app.wait().window.isWindowModified()
    assert saved_seed(path) == 1


def test_closing_during_a_save_finishes_it(launch, path, gate):
    app = launch()
    set_seed(app, 1)
    app.window.saving.save_to(path)
    QTimer.singleShot(20, gate.set)
    with answering():
        assert app.window.close()
    assert saved_seed(path) == 1


def test_an_edit_while_a_project_is_opening_is_asked_about(launch, gate):
    app = launch()
    app.window.saving.open_project(version_1.PATH)
    edit_a_cell(app)
    with answering("Cancel"):
        gate.set()
        assert app.wait().workspace.project.table["age"].cell(0) == "99"


def test_a_number_that_is_still_being_typed_is_saved(launch, qtbot, path):
    app = launch()
    widget = app.widget("band.centre")
    box = getattr(widget, "box", widget)
    app.window.activateWindow()
    box.setFocus()
    qtbot.waitUntil(box.hasFocus)
    box.selectAll()
    QTest.keyClicks(box, "151")
    save(app, path)
    assert drain(load_project(path)).view.band.centre == 151


def test_nothing_is_replaced_unasked(launch, path):
    first, second = launch(), launch()
    save(first, path)
    set_seed(second, 2)
    for answer, seed in (("Cancel", 22), ("Yes", 2)):
        with answering(answer, path=path.with_suffix("")):
            second.menu("file.save")
        assert saved_seed(path) == seed
    os.utime(path, (1, 1))
    with answering("Cancel") as asked:
        first.menu("file.save")
    assert "changed by another window" in asked[0]
    assert saved_seed(path) == 2


def test_a_damaged_file_leaves_the_work_open(launch, path):
    app = launch()
    edit_a_cell(app)
    path.write_bytes(version_1.PATH.read_bytes()[:200])
    with answering("Discard"):
        app.window.saving.open_project(path)
    assert "work.gnb is damaged" in app.wait().message
    assert app.window.isWindowModified()
    assert app.window.saving.path is None


def test_a_table_that_cannot_be_modelled_yet_is_saved_and_opened(launch, path):
    save(launch(set_cell(table := blank_table(), 0, table.names[0], "3")), path)
    app = launch()
    app.window.saving.open_project(path)
    assert app.wait().workspace.analysis is None
    assert app.workspace.project.table.columns[0].cell(0) == "3"


def test_names_stay_text_in_the_title_and_the_question(launch):
    app = launch(replace(awkward(3), name="<b>a[*]b</b> & [*]"))
    assert title(app) == "<b>a[*]b</b> & [*] — gnb-desktop"
    set_seed(app, 1)
    with answering("Cancel") as asked:
        app.window.close()
    assert "“<b>a[*]b</b> & [*]”" in asked[0]


def test_recent_files_are_shared_and_reopen(launch, tmp_path):
    first, data = launch(), tmp_path / "R&D, é.csv"
    data.write_text("x,y\n1,a\n2,a\n5,b\n7,b\n")
    for i in range(11):
        with answering(path=tmp_path / f"{i}.gnb"):
            first.menu("file.save_as")
    for each in (data, tmp_path / "5.gnb"):
        add_recent(each)
    app = launch("iris")
    menu = app.window.findChild(QMenu, "file.recent")
    menu.aboutToShow.emit()
    names = [action.text().split("  —")[0] for action in menu.actions()[:-2]]
    assert names == ["5.gnb", "R&&D, é.csv", *(f"{i}.gnb" for i in (10, 9, 8, 7, 6, 4, 3, 2))]
    assert title(app.menu("file.recent.1")).startswith("5.gnb")
    assert app.menu("file.recent.2").workspace.project.table.names == ("x", "y")
    app.menu("file.recent.clear")
    menu.aboutToShow.emit()
    assert not any(action.isEnabled() and action.text() for action in menu.actions())


@answering()
def test_an_example_that_was_left_unasked_can_be_gone_back_to(launch):
    app = (
        launch("heart", "data")
        .unfold()
        .type("settings.seed", 7)
        .menu("example.iris")
        .type("settings.seed", 8)
    )
    for name, seed in (("heart", 7), ("iris", 8)):
        project = app.menu("file.back").workspace.project
        assert (project.table.example, project.settings.seed) == (name, seed)
        assert app.window.isWindowModified()
