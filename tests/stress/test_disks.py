"""A full disk, a read-only folder and files that vanish, with the system's own errors.

For the full disk, set GNB_SMALL_DISK to the folder of an empty file system of at most 8 MiB, such as a tmpfs.
"""

import os
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import pytest
from PySide6.QtWidgets import QFileDialog, QLabel

from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.project_file import load_project
from gnb_desktop.study.storage.snapshots import Snapshot
from gnb_desktop.ui.session import recovery
from gnb_desktop.work import drain
from tests.stress import hands
from tests.unsaved import answering, take_remedy

WRITERS = {
    "file.save_as": ".gnb",
    "export.html": ".html",
    "export.pdf": ".pdf",
    "export.notebook": ".ipynb",
    "export.predictions": ".csv",
    "export.worksheet": ".pdf",
    "export.key": ".pdf",
    "export.explain.waterfall.png": ".png",
    "export.explain.waterfall.svg": ".svg",
    "export.explain.totals.csv": ".csv",
}
SAID = {"full": "the disk is full", "read-only": "read-only", "vanished": "folder does not exist"}


class Place:
    """A folder that works until it is spoilt."""

    def __init__(self, folder, trouble):
        self.folder, self.trouble = folder, trouble

    def spoil(self):
        if self.trouble == "vanished":
            shutil.rmtree(self.folder)
        elif self.trouble == "read-only":
            self._allow(0o555)
        else:
            with suppress(OSError):
                (self.folder / "filler").write_bytes(bytes(shutil.disk_usage(self.folder).total))

    def mend(self):
        self.folder.mkdir(exist_ok=True)
        self._allow(0o755)
        (self.folder / "filler").unlink(missing_ok=True)

    def _allow(self, mode):
        for folder, _, _ in os.walk(self.folder):
            Path(folder).chmod(mode)


@pytest.fixture(params=SAID)
def place(request, tmp_path):
    if request.param == "read-only" and (os.name != "posix" or os.geteuid() == 0):
        pytest.skip("permissions do not bind this user")
    disk = os.environ.get("GNB_SMALL_DISK") if request.param == "full" else tmp_path
    if request.param == "full" and not (disk and shutil.disk_usage(disk).total <= 8 << 20):
        pytest.skip("there is no small disk to fill")
    place = Place(Path(tempfile.mkdtemp(dir=disk)), request.param)
    yield place
    place.mend()
    shutil.rmtree(place.folder)


def write(app, command, path):
    app.window.exporting.menu.aboutToShow.emit()
    with answering(path=path):
        return app.menu(command)


def read(app, command, path):
    answers = {
        "getOpenFileNames": lambda *_: ([str(path)], ""),
        "getOpenFileName": lambda *_: (str(path), ""),
    }
    with patch.multiple(QFileDialog, **answers):
        return app.menu(command)


@pytest.mark.parametrize("command", WRITERS)
def test_a_failed_write_says_why_and_leaves_the_old_file_whole(launch, place, command):
    app, path = launch("date"), place.folder / f"old{WRITERS[command]}"
    app.menu("lesson.why-naive").go("explain")
    path.write_bytes(b"old")
    place.spoil()
    write(app, command, path)
    assert SAID[place.trouble] in app.message and path.name in app.message
    if place.trouble != "vanished":
        assert path.read_bytes() == b"old"
        assert {file.name for file in place.folder.iterdir()} <= {path.name, "filler"}


def test_work_that_could_not_be_saved_keeps_the_window_open(launch, place):
    app, path = launch(tab="data"), place.folder / "work.gnb"
    write(app, "file.save", path).unfold().type("settings.seed", 150)
    place.spoil()
    with answering("Save"):
        app.window.close()
    assert app.window.isVisible() and app.window.isWindowModified() and SAID[place.trouble] in app.message
    place.mend()
    app.menu("file.save")
    assert drain(load_project(path)).settings.seed == 150


@pytest.mark.parametrize("at_launch", [False, True])
def test_the_recovery_copy_is_made_again_once_it_can_be(launch, qtbot, place, monkeypatch, at_launch):
    def copied(seed):
        return any(seed in note.read_text() for note in place.folder.rglob("latest.json"))

    monkeypatch.setenv("GNB_DESKTOP_HOME", str(place.folder))
    monkeypatch.setattr(recovery, "_PAUSE_MS", 0)
    if at_launch:
        place.spoil()
    app = launch(tab="data")
    if not at_launch:
        app.unfold().type("settings.seed", 777150)
        qtbot.waitUntil(lambda: copied("777150"))
        app.wait()
        place.spoil()
    app.menu("view.zoom_in").menu("view.zoom_reset").unfold().type("settings.seed", 777151)
    if place.trouble != "vanished":
        qtbot.waitUntil(lambda: "No recovery copy" in app.message)
        assert at_launch or copied("777150")
        place.mend()
        app.unfold().type("settings.seed", 7771515)
    qtbot.waitUntil(lambda: copied("777151"))


def test_lesson_answers_that_cannot_be_kept_count_as_unsaved(launch, place, monkeypatch):
    monkeypatch.setenv("GNB_DESKTOP_HOME", str(place.folder / "home"))
    place.spoil()
    app = launch().menu("lesson.bayes-rule")
    while app.window.lessons.view.page.step.kind != "number":
        app.click("lesson.next")
    app.type("lesson.answer", 12345)
    assert app.workspace.project.lesson.answers
    assert app.window.isWindowModified() or list(place.folder.glob("home/lessons/*"))


@pytest.mark.parametrize("name", ["rows.csv", "work.gnb"])
def test_a_file_opens_from_a_spoilt_folder_or_is_missed_by_name(launch, place, name):
    app, path = launch("iris"), place.folder / name
    write(app, "file.save" if path.suffix == ".gnb" else "export.predictions", path)
    app.menu("example.heart")
    place.spoil()
    read(app, "file.open", path)
    if place.trouble == "vanished":
        assert name in app.message and app.workspace.project.table.example == "heart"
    else:
        assert len(app.workspace.project.table) == 150


@pytest.mark.parametrize(
    "command", ["file.test_file", "file.classify", "file.import_options", "lessons.open"]
)
def test_each_other_reader_names_a_file_that_has_vanished(launch, tmp_path, command):
    app = read(launch(), command, tmp_path / "gone.csv")
    said = [label.text() for label in hands.in_sight(app.window, QLabel)]
    assert [text for text in said if "gone.csv" in text and "⚠" in text], said
    assert app.workspace.project.table.example == "heart"


def test_a_recovery_copy_that_vanishes_after_the_offer_loses_nothing(launch, user_folder):
    app = launch()
    left = Snapshot(user_folder / "recovery" / ("0" * 16))
    drain(left.write(Project.for_example("iris"), None))
    app.menu("file.recover")
    next(left.folder.glob("*.gnb")).unlink()
    take_remedy(app, "Recover it")
    assert app.window.central_widget.message.is_problem and app.workspace.project.table.example == "heart"
