import weakref
from dataclasses import replace

import numpy as np

from gnb_desktop.data.edits import delete_rows, insert_rows
from gnb_desktop.ui import history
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


def test_row_edits_on_a_large_table_hold_one_copy_of_it_and_can_all_be_undone(launch, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 1_000_000)
    # Too large for the matrix of numbers, which is a copy of its own.
    app = launch(numbers(220_000, 20), "explain").go("features").go("data")
    versions, arrays = [], []

    def note():
        table = app.wait().workspace.project.table
        versions.append(table["x7"].numbers.copy())
        arrays.append(weakref.ref(table["x7"].cells))
        assert [array() is not None for array in arrays].count(True) == 1

    note()
    for change, rows in [(delete_rows, [9, 3, 100_000]), (insert_rows, 0), (delete_rows, [219_997])]:
        edit(app, change, rows)
        note()
    for earlier in versions[-2::-1]:
        app.menu("edit.undo")
        note()
        assert np.array_equal(versions[-1], earlier, equal_nan=True)
    assert not app.window.saving.modified
    for _ in range(3):
        app.workspace.history.redo()
    note()
    assert np.array_equal(versions[-1], versions[3], equal_nan=True)


def test_the_last_step_is_always_kept(launch, monkeypatch):
    monkeypatch.setattr(history, "MOST_BYTES", 0)
    app = launch(numbers(1000, 10))
    for _ in range(2):
        edit(app, delete_rows, [0])
    assert app.workspace.history.count() == 1
    assert app.menu("edit.undo").text("summary.split").startswith("999 rows")
