import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QAction
from sklearn.model_selection import train_test_split

from gnb_desktop.cli import main
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.edits import pins, table_edits
from gnb_desktop.study.edits.renaming import rename_level
from gnb_desktop.study.export.notebook.writing import write_notebook
from gnb_desktop.study.export.report import sections
from gnb_desktop.study.lessons.authoring.drafting import captured
from gnb_desktop.study.lessons.steps.states import start_of
from gnb_desktop.study.state.lesson import Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import save_project
from gnb_desktop.study.storage.snapshots import Snapshot
from gnb_desktop.work import drain
from tests.journeys.tabs.test_data import click_cell
from tests.tables import numbers


def parts(project):
    return drain(analyse(project.table, project.settings)).parts().codes.tolist()


def scikit_learns(rows, size, seed):
    return sorted(train_test_split(range(rows), test_size=size, random_state=seed)[1])


def with_new_row(project):
    table = project.table
    cells = [[column.cell(0) for column in table.columns]]
    return table_edits.write_cells(project, np.array([len(table)]), table.names, cells)


@pytest.fixture
def edited():
    return with_new_row(table_edits.delete_rows(Project.for_example("heart"), np.array([3, 40, 41])))


@given(st.booleans(), st.lists(st.tuples(st.sampled_from("adic"), st.integers(0, 130)), max_size=6))
def test_rows_keep_their_part_through_any_edits_and_new_rows_train(stratify, steps):
    project = Project.for_example("iris").changed({"settings.stratify": stratify})
    expected, target = parts(project), project.settings.target
    for edit, row in steps:
        if edit == "a":
            project, expected = with_new_row(project), [*expected, 0]
        elif edit == "d":
            project = table_edits.delete_rows(project, np.array([row]))
            del expected[row]
        else:
            if edit == "i":
                project = table_edits.insert_row(project, row)
                expected.insert(row, 0)
            project = table_edits.write_cells(project, np.array([row]), [target], [["setosa"]])
        assert parts(project) == expected


def test_renaming_a_class_keeps_a_stratified_split():
    project = Project.for_example("iris").changed({"settings.stratify": True})
    assert parts(rename_level(project, project.settings.target, "setosa", "zzz")) == parts(project)


def test_the_window_names_a_kept_split_and_draws_a_new_one_in_one_click(launch):
    app = launch("heart", "data")
    before, settings = app.workspace.analysis.parts().codes.tolist(), app.workspace.project.settings
    click_cell(app, 3, 4).menu("data.delete_rows")
    kept = before[:3] + before[4:]
    assert app.workspace.analysis.parts().codes.tolist() == kept
    assert "Split kept" in app.text("summary.split") and "kept" in app.text("data.kept_split")
    app.click("summary.new_split")
    fresh = scikit_learns(len(kept), settings.test_size, settings.seed)
    assert sorted(app.workspace.analysis.split.test) == fresh
    assert "seed" in app.text("summary.split") and app.window.control("summary.new_split") is None
    assert app.menu("edit.undo").workspace.analysis.parts().codes.tolist() == kept
    app.unfold().type("settings.seed", 5).type("settings.seed", settings.seed)
    assert sorted(app.workspace.analysis.split.test) == fresh


def test_a_large_table_keeps_its_split_when_the_view_moves_during_the_edit(launch):
    app = click_cell(launch(numbers(30_000, 4), "data"), 3, 4)
    before = app.workspace.analysis.parts().codes
    app.window.findChild(QAction, "data.delete_rows").trigger()
    app.workspace.set_view({"data.page": "classes"})
    assert np.array_equal(app.wait().workspace.analysis.parts().codes, np.delete(before, 3))


def test_the_report_names_the_kept_split_and_has_its_rows(edited):
    analysis = drain(analyse(edited.table, edited.settings))
    assert f"Split kept · 301 rows · {parts(edited).count(0)} train" in "".join(sections.data(analysis))


def test_recovery_pins_and_lessons_have_the_kept_split(edited, tmp_path):
    kept = parts(edited)
    assert kept != parts(edited.changed({"settings.kept_split": False}))
    drain(Snapshot(tmp_path).write(edited, None))
    assert parts(drain(Snapshot(tmp_path).read())) == kept
    pinned = replace(edited, pins=pins.pin(Project.for_example("heart")).pins)
    assert pins.is_pinned(pinned) and parts(pins.restore(pinned, 0)) == kept
    assert parts(start_of(captured(Step("A step"), edited), edited.table)) == kept


def test_the_command_line_keeps_a_projects_split_unless_it_is_given_another(edited, tmp_path, capfd):
    def confusion(*options):
        assert main(["evaluate", str(tmp_path / "work.gnb"), "--json", *options]) == 0
        return json.loads(capfd.readouterr().out)["test"]["confusion"]

    drain(save_project(edited, tmp_path / "work.gnb"))
    kept, fresh = (
        drain(analyse(it.table, it.settings)).test.matrix.tolist()
        for it in (edited, edited.changed({"settings.kept_split": False}))
    )
    assert confusion() == kept != fresh == confusion("--seed", str(edited.settings.seed))


def test_the_notebook_carries_the_kept_split(edited, tmp_path):
    drain(write_notebook(drain(analyse(edited.table, edited.settings)), tmp_path / "work.ipynb"))
    cells = json.loads((tmp_path / "work.ipynb").read_text("utf-8"))["cells"]
    rows = json.loads(
        "".join("".join(cell["source"]) for cell in cells).split('ROWS = r"""')[1].split('"""')[0]
    )
    assert [int(row[0] == "test") for row in rows] == parts(edited)
