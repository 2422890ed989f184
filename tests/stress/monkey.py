"""Makes seeded moves in the real window, and notes each distinct fault with the moves that led to it.

The seed fixes the choices. When a background job ends is up to the machine, so two runs can part ways.
"""

import os
import re
import sys
import threading
import time
import traceback
import warnings
from collections import Counter, deque
from contextlib import contextmanager
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QEvent, QTimer, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.window import Window
from tests.stress import hands, memory, screen
from tests.stress.moves import Moves
from tests.stress.world import World
from tests.threads import job_threads

_COMPARE_EVERY, _SAMPLE_EVERY, _QUIT_EVERY = 60, 500, 150
# One window lives through this share of the run, so that closing does not hide what it piles up.
_LONG_LIFE = 0.8
_ABOUT_OFFSCREEN = "This plugin does not support"


class Monkey:
    def __init__(self, folder, seed, trace=lambda line: None):
        self.random, self._trace = Random(seed), trace
        self.world = World(folder, self.random)
        self.moves = Moves(self.random, self.world, self._note)
        self.faults, self.samples, self.counts = {}, {}, Counter()
        self.used, self.done, self.slowest = set(), 0, (0, "")
        self._trail, self._other_threads = deque(maxlen=14), job_threads()

    @property
    def window(self):
        return self.moves.window

    def run(self, actions):
        threads = set(threading.enumerate())
        home = patch.dict(os.environ, GNB_DESKTOP_HOME=str(self.world.folder / "home"))
        with home, self._listening(), self.world.answering():
            self._launch()
            for self.done in range(1, actions + 1):
                self.moves.may_quit = self.done > _LONG_LIFE * actions
                try:
                    self._step()
                except Exception:
                    sys.excepthook(*sys.exc_info())
                    hands.close_popups()
            self.world.answer = "agree"
            self._quit_in_a_job()
            self._bury()
        for thread in set(threading.enumerate()) - threads:
            # Python keeps a stand-in for any Qt thread that has asked who it is.
            if not isinstance(thread, threading._DummyThread):
                self._fault("leaked thread", thread.name)
        for name, slope in memory.growth(self.samples).items():
            if slope > memory.LIMITS[name]:
                self._fault(f"growth in {name}", f"{slope:.1f} in 1,000 actions")
        return self

    def report(self):
        return "\n\n".join(f"FAULT ({self.counts[key]}×) {key}\n{text}" for key, text in self.faults.items())

    def _step(self):
        began = time.monotonic()
        self.counts["actions during a job"] += self.window.workspace.jobs.busy
        hands.activate(self.window)
        if self.moves.may_quit and self.done % _QUIT_EVERY == 0:
            self._quit_in_a_job()
        else:
            self.moves.any()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.slowest = max(self.slowest, (time.monotonic() - began, self._trail[-1]))
        if not self.window.isVisible():
            self._bury()
            self._launch()
        if self.random.random() < 0.1:
            self.window.workspace.jobs.wait()
        if self.done % _COMPARE_EVERY == 0:
            self.counts["comparisons"] += 1
            for what, how in screen.differences(self.window, self.world.folder / "fresh.gnb"):
                self._fault("stale: " + re.sub(r"\[.*\]", "[]", what), how[:1500])
        if self.done % _SAMPLE_EVERY == 0:
            self._sample()

    def _launch(self):
        self.moves.window = Window(Workspace.of(Project.for_example("heart")))
        self.window.resize(1366, 768)
        self.window.show()
        QTest.qWaitForWindowExposed(self.window)
        self.window.welcome()

    def _quit_in_a_job(self):
        self.moves.awkward_table("large")
        if self.random.random() < 0.8:
            self.window.workspace.jobs.wait()
            for _ in range(30):
                self.moves.control()
                if self.window.workspace.jobs.busy:
                    break
        self.counts["quits during a job"] += self.window.workspace.jobs.busy
        self.moves.quit()

    def _bury(self):
        QApplication.processEvents()
        if self.window.isVisible():
            self._fault("the window would not close", "")
            self.window.close_now()
        if job_threads() - self._other_threads:
            self._fault("leaked thread", ", ".join(self.window.workspace.jobs.running))
            self.window.workspace.shut_down()
        if any(timer.isActive() and not timer.isSingleShot() for timer in self.window.findChildren(QTimer)):
            self._fault("leaked timer", "")
        screen.dispose(self.window)

    def _sample(self):
        self._note("sample memory")
        self.world.answer = "agree"
        self.window.opening.example("heart")
        self.world.answer = None
        self.window.workspace.set_view({"tab": "features"})
        self.window.rebuild()
        QApplication.clipboard().clear()  # a copied picture is some 15 MiB
        self.window.workspace.jobs.wait()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.samples[self.done] = memory.sample()
        self._note("memory", self.samples[self.done])

    def _note(self, move, detail=""):
        project = self.window.workspace.project
        self._trail.append(f"{self.done} [{project.table.name}, {project.view.tab}] {move} {detail}")
        self._trace(self._trail[-1])
        if move in ("button", "combo", "box", "slider", "table", "figure", "item"):
            self.used.add(re.sub(r"\[.*\]", "", detail))

    def _fault(self, key, text):
        self.counts[key] += 1
        if key not in self.faults:
            self.faults[key] = "\n".join([text, "after:", *self._trail])
            self._trace(f"FAULT {key}\n{self.faults[key]}\n")

    @contextmanager
    def _listening(self):
        def raised(kind, error, trace):
            last = (traceback.extract_tb(trace) or traceback.extract_stack())[-1]
            text = "".join(traceback.format_exception(kind, error, trace, limit=-8))
            self._fault(f"{kind.__name__} at {last.filename}:{last.lineno}", text)

        def warned(message, _kind, file, line, *_):
            self._fault(f"warning at {file}:{line}", f"{message}\n{_stack()}")

        def logged(_kind, _context, message):
            if not message.startswith(_ABOUT_OFFSCREEN):
                self._fault("Qt: " + re.sub(r"0x\w+|\d+", "#", message)[:70], f"{message}\n{_stack()}")

        def unraisable(it):
            raised(it.exc_type, it.exc_value, it.exc_traceback)

        previous = qInstallMessageHandler(logged)
        try:
            with warnings.catch_warnings(), patch.multiple(sys, excepthook=raised, unraisablehook=unraisable):
                warnings.simplefilter("always")
                warnings.showwarning = warned
                yield
        finally:
            qInstallMessageHandler(previous)


def _stack():
    return "".join(traceback.format_stack(limit=10)[:-2])
