"""An unexpected error is logged and shown, and the app carries on."""

import platform
import sys
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication

from gnb_desktop import __version__
from gnb_desktop.messages import InputError
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.state.preferences import user_folder
from gnb_desktop.wording import clipped

Result = TypeVar("Result")

_LARGEST_LOG = 1 << 20
_REPEAT_SECONDS = 2


class _Running(Exception):
    """Stands for no error: see `surviving_errors`."""


def surviving_errors(run: Callable[[], Result]) -> Result:
    """Call `run` so that an error in an override of a Qt method is raised, and does not crash the process.

    Python 3.11 makes the object of a built-in error, such as an IndexError, only when something needs it.
    PySide 6.12 reads that object unmade. While another error is being handled, Python makes it at once.
    """
    try:
        raise _Running
    except _Running:
        return run()


class ErrorReporter(QObject):
    """Takes over `sys.excepthook` until the window closes."""

    _caught = Signal(str, str)

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, self._previous = window, sys.excepthook
        self._seen: dict[str, float] = {}
        # The error may come from another thread, or from the middle of painting.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)
        sys.excepthook = self._catch
        window.closed.connect(self._uninstall)

    def _uninstall(self) -> None:
        sys.excepthook = self._previous

    def _catch(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        if isinstance(error, InputError):
            self._caught.emit(str(error), "")
            return
        if isinstance(error.__context__, _Running):
            error.__context__ = None
        details = "".join(traceback.format_exception(kind, error, trace))
        # Showing an error repaints the window, which may well raise it again.
        last, self._seen[details] = self._seen.get(details), time.monotonic()
        if last is not None and time.monotonic() - last < _REPEAT_SECONDS:
            return
        if sys.stderr:
            sys.__excepthook__(kind, error, trace)
        stamp = f"{time.strftime('%Y-%m-%d %H:%M:%S')}, gnb-desktop {__version__}, {platform.platform()}"
        report = f"{stamp}\n{details}\n"
        log = _log(report)
        cause = clipped(f"{kind.__name__}: {error}", 120)
        text = f"Something unexpected went wrong ({cause}). Your work is still here, and you can save it."
        self._caught.emit(f"{text} The details are in {log}." if log else text, report)

    def _show(self, text: str, report: str) -> None:
        copy = ("Copy details", lambda: QApplication.clipboard().setText(report))
        self._window.complain(text, *([copy] if report else []))


def _log(report: str) -> Path | None:
    path = user_folder() / "errors.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(report)
    except OSError:
        return None
    return path
