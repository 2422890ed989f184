import os
import shutil
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Tests look the same with or without a screen, and never take the keyboard from whoever runs them.
os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# As in the app. More threads make a fit ten times as slow on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """Public files whose licences do not let the project carry them."""
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the folder of real data files is absent")
    return folder


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("GNB_DESKTOP_HOME", str(folder))
    return folder


@pytest.fixture
def first_lessons(tmp_path_factory, monkeypatch):
    """Bundles the first release's wording of the lessons, so that a test of the player outlives a rewrite."""
    from gnb_desktop.study.lessons import files, identity

    folder = tmp_path_factory.mktemp("resources")
    for source in (identity.RESOURCES, Path(__file__).parent / "fixtures"):
        shutil.copytree(source / "lessons", folder / "lessons", dirs_exist_ok=True)
    monkeypatch.setattr(identity, "RESOURCES", folder)
    files.bundled_lesson.cache_clear()
    yield
    files.bundled_lesson.cache_clear()


@pytest.fixture
def write(tmp_path):
    def to_file(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return to_file


@pytest.fixture
def launch(qtbot):
    """Opens a window on an example's name, a data file's Path, a Table or a Project, and gives its Driver."""
    from PySide6.QtCore import QEvent, QTimer
    from PySide6.QtWidgets import QApplication

    from gnb_desktop.data.importing.load import load
    from gnb_desktop.data.table import Table
    from gnb_desktop.study.state.project import Project
    from gnb_desktop.study.state.view import SINGLE_SWEEP
    from gnb_desktop.ui.state.workspace import Workspace
    from gnb_desktop.ui.window import Window
    from gnb_desktop.work import drain
    from tests.driver import Driver
    from tests.threads import job_threads

    windows, threads = [], job_threads()

    def open_window(source="heart", tab="band", changes=None, size=(1366, 768)):
        if isinstance(source, Path):
            source = drain(load(source))
        if isinstance(source, str):
            # The heart lab's figures are for blood pressure, and for the model's own split.
            lab = {"feature": "resting blood pressure"} if source.startswith("heart") else {}
            source = Project.for_example(source).changed(lab | {"sweep": SINGLE_SWEEP})
        elif isinstance(source, Table):
            source = Project.for_table(source).changed({"sweep": SINGLE_SWEEP})
        window = Window(Workspace.of(source.changed({"tab": tab} | (changes or {}))))
        windows.append(window)
        window.resize(*size)
        window.show()
        qtbot.waitExposed(window)
        return Driver(window).wait()

    yield open_window
    for window in windows:
        window.close_now()
        repeating = [t for t in window.findChildren(QTimer) if t.isActive() and not t.isSingleShot()]
        assert not repeating
        window.deleteLater()
        window.workspace.history.clear()
    assert job_threads() <= threads
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
