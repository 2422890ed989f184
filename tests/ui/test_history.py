import gc
import weakref
from dataclasses import replace

from gnb_desktop.data.edits import delete_rows
from gnb_desktop.ui.state import history
from tests.tables import numbers, set_cell


def edit(app, change, *arguments):
    project = app.workspace.project
    app.workspace.edit(replace(project, table=change(project.table, *arguments)), "Edit")


def test_undo_forgets_old_copies_of_the_table_but_not_steps_that_share_it(launch, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 200_000)
    app = launch(numbers(1000, 10))
    for row in range(8):
        edit(app, set_cell, row, "x1", "0")
    assert app.workspace.history.count() == 8
    for _ in range(5):
        edit(app, delete_rows, [0])
    assert app.workspace.history.count() == 2
    assert app.menu("edit.undo").menu("edit.undo").text("summary.split").startswith("997 rows")
    assert app.menu("edit.redo").menu("edit.redo").text("summary.split").startswith("995 rows")


def test_the_last_step_is_always_kept(launch, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    app = launch(numbers(1000, 10))
    for _ in range(2):
        edit(app, delete_rows, [0])
    assert app.workspace.history.count() == 1
    assert app.menu("edit.undo").text("summary.split").startswith("999 rows")


def test_the_opened_table_is_freed_once_undo_cannot_reach_it(launch, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    app = launch(numbers(1000, 10))
    opened = weakref.ref(app.workspace.project.table)
    edit(app, delete_rows, [0])
    assert not app.menu("edit.undo").window.isWindowModified()
    for _ in range(2):
        edit(app, delete_rows, [0])
    assert app.menu("edit.undo").window.isWindowModified()
    gc.collect()
    assert opened() is None
