import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gnb_desktop.messages import InputError
from gnb_desktop.study.storage.project_file import load_project
from gnb_desktop.study.storage.sources import Source, open_source
from gnb_desktop.ui.commands import errors
from gnb_desktop.ui.session import recovery
from gnb_desktop.work import drain
from tests.tables import set_cell
from tests.unsaved import answering, take_remedy

OTHER_WINDOW = """
import sys, dataclasses, pathlib
from PySide6.QtWidgets import QApplication
from tests.tables import set_cell
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.session import recovery
from gnb_desktop.ui.state.preferences import user_folder
from gnb_desktop.ui.window import Window
from gnb_desktop.ui.state.workspace import Workspace

recovery._PAUSE_MS = 0
app, project = QApplication([]), Project.for_example("heart").changed({"tab": "band"})
window = Window(Workspace.of(project))
window.saving.save_to(pathlib.Path(sys.argv[1]))
window.workspace.jobs.wait()
before = set(user_folder().rglob("latest.json"))
window.workspace.edit(dataclasses.replace(project, table=set_cell(project.table, 0, "age", "99")), "Cell")
while set(user_folder().rglob("latest.json")) == before:
    app.processEvents()
print("copied", flush=True)
input()
"""


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(recovery, "_PAUSE_MS", 0)


@pytest.fixture
def other_window(tmp_path):
    """Starts a window with unsaved work in a process of its own, and gives a function that kills it."""
    children = []

    def start(name="work.gnb"):
        command, pipe = [sys.executable, "-c", OTHER_WINDOW, tmp_path / name], subprocess.PIPE
        child = subprocess.Popen(command, cwd=Path(__file__).parents[3], stdin=pipe, stdout=pipe)
        children.append(child)
        assert child.stdout.readline().strip() == b"copied"
        return lambda: (child.kill(), child.wait())

    yield start
    for child in children:
        with child:
            child.kill()


def copies(user_folder):
    return sorted(user_folder.glob("recovery/*/*.gnb"))


def offered(app):
    return app.menu("file.recover").message


def test_work_comes_back_after_a_kill_and_not_before(launch, other_window, user_folder, tmp_path):
    kill, app = other_window(), launch("iris")
    assert "no unsaved work" in offered(app)
    assert app.window.close()
    kill()
    ignoring, late, app = launch("iris"), launch("iris"), launch("iris")
    for each in (ignoring, late, app):
        each.window.welcome()
        assert "unsaved work in “work.gnb”" in each.message
    assert ignoring.window.close()
    take_remedy(app, "Recover it")
    assert app.workspace.project.table["age"].cell(0) == "99"
    assert app.window.isWindowModified()
    assert "Another window" in take_remedy(late, "Delete it").message
    assert len(copies(user_folder)) == 1
    with answering():
        app.menu("file.save")
    assert drain(load_project(tmp_path / "work.gnb")).table["age"].cell(0) == "99"
    assert not copies(user_folder)
    assert app.window.close()
    assert late.window.close()
    assert not list((user_folder / "recovery").iterdir())


OTHER_MACHINE = "4321\ngnb-desktop\nlab-07\n0123456789abcdef0123456789abcdef\n\n"


@pytest.mark.skipif(sys.platform == "win32", reason="there a held lock cannot be rewritten")
@pytest.mark.parametrize("lock", ["", "\0\0\0", OTHER_MACHINE], ids=["empty", "damaged", "foreign"])
def test_a_lock_hides_work_only_while_its_window_lives(launch, other_window, user_folder, lock):
    kill, app = other_window(), launch("iris")
    (path,) = user_folder.glob("recovery/*.lock")
    path.write_text(lock)
    assert "no unsaved work" in offered(app)
    kill()
    assert "work.gnb" in offered(app)
    assert take_remedy(app, "Recover it").workspace.project.table["age"].cell(0) == "99"


def test_the_offer_outlasts_a_file_that_is_named_at_launch(launch, other_window, tmp_path):
    other_window()()
    app, source = launch("iris"), Source(str(tmp_path / "work.gnb"))
    app.window.opening.launch(open_source(source), source)
    app.window.welcome()
    assert app.wait().window.saving.path.name == "work.gnb"
    assert take_remedy(app, "Recover it").workspace.project.table["age"].cell(0) == "99"


def test_two_killed_windows_are_offered_in_turn(launch, other_window, user_folder):
    for kill in [other_window("older.gnb"), other_window("newer.gnb")]:
        kill()
    app = launch("iris")
    assert "newer.gnb" in offered(app)
    take_remedy(app, "Delete it")
    assert "older.gnb" in take_remedy(app, "Show it").message
    (copy,) = copies(user_folder)
    app.workspace.edit(replace(app.workspace.project, table=replace(app.workspace.project.table)), "Edit")
    with answering("Cancel"):
        take_remedy(app, "Recover it")
    assert copy.exists()
    copy.write_bytes(b"spoilt")
    offered(app)
    with answering("Discard"):
        assert "damaged" in take_remedy(app, "Recover it").message
    offered(app)
    take_remedy(app, "Delete it")
    assert not copy.exists()


def test_the_copy_follows_the_work_and_rewrites_only_a_changed_table(launch, user_folder, qtbot):
    app = launch().type("band.centre", 145)
    assert not list(user_folder.glob("recovery/*"))

    def noted(text):
        app.wait()
        return any(
            text in note.read_text(encoding="utf-8") for note in user_folder.glob("recovery/*/latest.json")
        )

    app.workspace.set({"settings.seed": 123}, "Seed")
    qtbot.waitUntil(lambda: noted('"seed": 123'))
    (first,) = copies(user_folder)
    written = first.stat().st_mtime_ns
    app.workspace.set({"settings.seed": 456}, "Seed")
    qtbot.waitUntil(lambda: noted('"seed": 456'))
    assert (copies(user_folder), first.stat().st_mtime_ns) == ([first], written)
    assert "no unsaved work" in offered(launch())

    project = app.workspace.project
    app.workspace.edit(replace(project, table=set_cell(project.table, 0, "age", "99")), "Cell")
    qtbot.waitUntil(lambda: not noted(first.name))
    (second,) = copies(user_folder)
    assert drain(load_project(second)).table["age"].cell(0) == "99"
    with answering("Discard"):
        assert app.window.close()
    assert not list(user_folder.glob("recovery/*"))


def test_the_app_works_without_a_folder_of_its_own(launch, monkeypatch, tmp_path, qtbot):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GNB_DESKTOP_HOME", str(tmp_path / "file" / "home"))
    app = launch()
    app.window.welcome()
    app.workspace.set({"settings.seed": 1}, "Seed")
    qtbot.waitUntil(lambda: "save often" in app.message)
    with answering(path=tmp_path / "a.gnb"):
        assert not app.menu("file.save").window.isWindowModified()
    assert "Your work is still here" in go_wrong(app, KeyError("x"), qtbot)


def go_wrong(app, error, qtbot):
    def fail():
        raise error

    app.window.central_widget.message.dismiss()
    if not app.window.findChild(errors.ErrorReporter):
        errors.ErrorReporter(app.window)
    QTimer.singleShot(0, fail)
    qtbot.waitUntil(lambda: bool(app.message))
    return app.message


def test_an_unexpected_error_is_logged_and_shown_and_loses_nothing(launch, user_folder, qtbot, tmp_path):
    app, hook = launch(), sys.excepthook
    app.workspace.set({"settings.seed": 1}, "Seed")
    assert go_wrong(app, InputError("Type a number."), qtbot) == "⚠ Type a number."
    assert "ZeroDivisionError: <b>oops" in go_wrong(app, ZeroDivisionError("<b>oops"), qtbot)
    take_remedy(app, "Copy details")
    log = (user_folder / "errors.log").read_text(encoding="utf-8")
    assert "Traceback" in log
    assert QApplication.clipboard().text() == log
    with answering("Save", path=tmp_path / "a.gnb"):
        assert app.window.close()
    assert drain(load_project(tmp_path / "a.gnb")).settings.seed == 1
    assert sys.excepthook is hook


def test_an_error_that_keeps_coming_is_logged_once(launch, user_folder):
    app = launch()
    errors.ErrorReporter(app.window)
    for _ in range(50):
        sys.excepthook(KeyError, KeyError("again"), None)
    assert "again" in app.wait().message
    assert (user_folder / "errors.log").read_text(encoding="utf-8").count("again") == 1
    app.window.close()


FAULTY_OVERRIDE = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from gnb_desktop.study.storage.sources import Source
from gnb_desktop.ui import app

class Faulty(QWidget):
    def resizeEvent(self, event):
        [][1]

running = app.application(offscreen=True)
QTimer.singleShot(0, lambda: Faulty().show())
QTimer.singleShot(1, lambda: running.exit(7))
raise SystemExit(app.run(Source("example:heart"), None, None))
"""


def test_a_built_in_error_in_an_override_is_logged_and_is_no_crash(user_folder):
    command = [sys.executable, "-c", FAULTY_OVERRIDE]
    ended = subprocess.run(
        command, cwd=Path(__file__).parents[3], capture_output=True, text=True, check=False
    )
    assert ended.returncode == 7, ended.stderr
    log = (user_folder / "errors.log").read_text(encoding="utf-8")
    assert "list index out of range" in log
    assert log.count("Traceback") == 1
