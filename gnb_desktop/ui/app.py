"""Starting the application: to work in, to take a screenshot, or to test itself."""

import gc
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, QTimer, Signal, qInstallMessageHandler
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from gnb_desktop import __version__
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TabName
from gnb_desktop.study.storage.sources import Source, open_source
from gnb_desktop.study.topics.band import preload
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.window import Window
from gnb_desktop.work import Job, drain

_USUAL_SIZE = (1366, 768)
_PRELOAD_AFTER_MS = 300
_GATHER_FILES_MS = 100


class _Application(QApplication):
    """Gathers the files that macOS hands over, one event each, when they are dropped on the app's icon."""

    files_opened = Signal(object)

    def __init__(self) -> None:
        self._files: list[Path] = []
        # macOS repeats the arguments as open events, and Qt drops only those that it has been given.
        super().__init__(["gnb-desktop", *(sys.argv if sys.platform == "darwin" else ())])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            if not self._files:
                QTimer.singleShot(_GATHER_FILES_MS, self, self._open_files)
            self._files.append(Path(event.file()))
        return super().event(event)

    def _open_files(self) -> None:
        files, self._files = self._files, []
        self.files_opened.emit(files)


def application(offscreen: bool = False) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    if offscreen:
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        if sys.platform == "win32":  # there it would see only our fonts, which lack many scripts
            os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
        qInstallMessageHandler(_print_qt_message)
    # Painting calls into Python often, and each call would wait this long for a worker's turn to end.
    sys.setswitchinterval(0.0005)
    app = _Application()
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("gnb-desktop")
    return app


def run(source: Source, tab: TabName | None, size: tuple[int, int] | None) -> int:
    """Run the app. A file loads behind an example, so that its problems are shown in the window."""
    from gnb_desktop.ui.commands import errors

    if not _has_screen():
        raise InputError("There is no screen to show the window on. See gnb-desktop --help for the commands.")
    at_once = source.example is not None
    project = drain(_on_tab(source if at_once else Source("example:heart"), tab))
    app = application()
    # What is loaded by now lives for ever, and collections that walk it would show as dropped frames.
    # The window is left out: a frozen tab would never let go of the last table that it drew.
    gc.freeze()
    window = Window(Workspace.of(project))
    errors.ErrorReporter(window)
    if isinstance(app, _Application):
        app.files_opened.connect(window.workspace.paths_wanted)
    _show(window, size)
    if not at_once:
        window.opening.launch(_on_tab(source, tab), source)
    # A file that macOS launched the app with must arrive first, or it would dismiss the welcome.
    QTimer.singleShot(2 * _GATHER_FILES_MS if sys.platform == "darwin" else 0, window, window.welcome)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    QTimer.singleShot(
        _PRELOAD_AFTER_MS, window, lambda: window.workspace.jobs.start("preload", preload(), lambda _: None)
    )
    return errors.surviving_errors(app.exec)


def screenshot(
    project: Project, analysis: Analysis, tab: TabName | None, size: tuple[int, int] | None, path: Path
) -> int:
    from gnb_desktop.ui.export.pictures import save_image

    application(offscreen=not _has_screen())
    window = Window(Workspace(project.changed({"tab": tab or project.view.tab}), analysis))
    _show(window, size or _USUAL_SIZE)
    try:
        window.workspace.jobs.wait()
        save_image(window.grab().toImage(), path)
    finally:
        window.close_now()
    return 0


def self_test(report: Path) -> int:
    from gnb_desktop.ui.self_test import run_checks

    application(offscreen=not _has_screen())
    return run_checks(report)


def _print_qt_message(_kind: object, _context: object, message: str) -> None:
    if not message.startswith("This plugin does not support"):
        print(message, file=sys.stderr)


def _on_tab(source: Source, tab: TabName | None) -> Job[Project]:
    project = yield from open_source(source)
    return project.changed({"tab": tab}) if tab else project


def _has_screen() -> bool:
    return sys.platform != "linux" or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))
    )


def _show(window: Window, size: tuple[int, int] | None) -> None:
    room, wanted = window.screen().availableSize(), QSize(*(size or _USUAL_SIZE))
    window.resize(wanted if size else wanted.boundedTo(room))
    if size or (wanted.width() < room.width() and wanted.height() < room.height()):
        window.show()
    else:
        window.showMaximized()
