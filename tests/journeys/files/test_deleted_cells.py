"""Deleted cells, and lines that were left out at import, are in no file that is written."""

import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

from gnb_desktop.data.importing.load import load
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.edits import table_edits
from gnb_desktop.study.export.notebook.writing import write_notebook
from gnb_desktop.study.export.predictions import save_rows
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.study.storage.snapshots import Snapshot
from gnb_desktop.study.topics.bayes.from_data import from_data
from gnb_desktop.ui.export.report_process import save_report
from gnb_desktop.work import drain

# Saved by 0.1.0 after its rows with `$85001` and `aabb` were deleted.
VERSION_1 = Path(__file__).parents[2] / "fixtures" / "version-1-quotes.gnb"
ROWS = "".join(f"{n % 7}.5,{('red', 'blue')[n % 3 > 0]},see you at {n},{'ab'[n % 2]}\n" for n in range(12))
PRIVATE = (
    "Group B; door code 4711\nhours,colour,text,class\n$85001,RED,my secretword is here,expelled\n"
    f"was away,mauve,see you,a\n{ROWS}# marked by Quill\nSigned by the examiner 9313\n"
)


def written(project, folder):
    """The text of every kind of file, without the pictures, whose base64 could spell anything."""
    analysis = drain(analyse(project.table, project.settings))
    folder.mkdir()
    drain(save_project(project, folder / "p.gnb"))
    drain(Snapshot(folder / "recovery").write(project, None))
    drain(save_rows(project.table, analysis, folder / "rows.csv"))
    drain(write_notebook(analysis, folder / "n.ipynb"))
    drain(save_report(project, folder / "report.html"))
    parts = []
    for path in filter(Path.is_file, folder.rglob("*")):
        if path.suffix == ".gnb":
            with zipfile.ZipFile(path) as archive:
                parts += map(archive.read, archive.namelist())
        else:
            parts.append(path.read_bytes())
    return re.sub(r"base64,[\w+/=]+", "", b"\n".join(parts).decode(errors="replace"))


def test_deleted_and_skipped_text_is_not_written(qapp, write, tmp_path):
    project = Project.for_table(drain(load(write("private.csv", PRIVATE))))
    rule = from_data(drain(analyse(project.table, project.settings)), "colour", "mauve", 2)
    project = project.changed(
        {
            "bayes": rule,
            "features.level": "mauve",
            "features.word": "secretword",
            "features.x": 85001.0,
            "explain.factor": "word[secretword]",
            "evaluate.positive": "expelled",
            "settings.priors": {"a": 1.0, "b": 2.0, "expelled": 1.0},
        }
    )
    cells, skipped = (
        ["85001", "was away", "RED", "mauve", "secretword", "expelled"],
        ["door", "Quill", "Signed"],
    )
    before = written(project, tmp_path / "before")
    assert [text for text in cells + skipped if text in before] == cells
    project = table_edits.delete_rows(project, np.array([0, 1]))
    after = written(project, tmp_path / "after")
    assert re.findall(rf"\b(?:{'|'.join(cells + skipped)})\b", after) == []
    assert project.settings.priors == {"a": 1.0, "b": 2.0}


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs Poppler's pdftotext")
def test_the_pdf_report_quotes_no_deleted_cell(qapp, write, tmp_path):
    def quoted(project):
        drain(save_report(project, tmp_path / "r.pdf"))
        text = subprocess.check_output(["pdftotext", tmp_path / "r.pdf", "-"], encoding="utf-8")
        return set(re.findall("was away|85001|mauve|secretword|expelled|door|Quill|Signed", text))

    project = Project.for_table(drain(load(write("private.csv", PRIVATE))))
    assert {"was away", "expelled"} <= quoted(project)
    assert not quoted(table_edits.delete_rows(project, np.array([0, 1])))


def test_a_version_1_view_forgets_a_deleted_level(qapp, tmp_path):
    with zipfile.ZipFile(VERSION_1) as old, zipfile.ZipFile(tmp_path / "old.gnb", "w") as new:
        state = json.loads(old.read("project.json"))
        state["view"]["features"] |= {"level": "mauve", "word": "y"}
        state["view"]["evaluate"]["positive"] = "expelled"
        for name in old.namelist():
            new.writestr(name, json.dumps(state) if name == "project.json" else old.read(name))
    project = drain(load_project(tmp_path / "old.gnb"))
    assert re.findall("mauve|expelled", written(project, tmp_path / "out")) == []
    assert project.view.features.word == "y"


def test_removed_test_rows_are_not_written(qapp, write, tmp_path):
    test = write("test.csv", "hours,colour,class\nwas away,mauve,expelled\n2,RED,a\n")
    table = drain(load(write("data.csv", f"hours,colour,text,class\n{ROWS}"), test_file=test))
    after = written(table_edits.remove_test_rows(Project.for_table(table)), tmp_path / "after")
    assert re.findall("was away|mauve|expelled|RED", after) == []


def test_a_version_1_project_keeps_its_results_and_loses_its_quotations(qapp, tmp_path):
    project = drain(load_project(VERSION_1))
    assert re.findall(r"\$85001|door code|Signed|aabb", written(project, tmp_path / "out")) == []
    for opened in (project, drain(load_project(tmp_path / "out" / "p.gnb"))):
        analysis = drain(analyse(opened.table, opened.settings))
        assert analysis.inputs.categories["version"].names == ("1.1", "x", "y")
        assert analysis.predictions.posterior[:3, 0] == pytest.approx([0.49677788, 0.47002810, 0.77391457])


def test_a_choice_to_keep_spellings_apart_is_saved(write, tmp_path):
    project = Project.for_table(drain(load(write("votes.csv", "x,class\n1,Yes\n2,yes\n4,Yes\n7,No\n"))))
    drain(save_project(table_edits.set_merging(project, ["class"], "none"), tmp_path / "p.gnb"))
    assert drain(load_project(tmp_path / "p.gnb")).table.labels("class").names == ("No", "Yes", "yes")
