"""Runs generators as background jobs.

A thread is kept for the next job. On Linux, new threads would spread the jobs over many heaps, each of which
keeps the memory of its largest.
"""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal

from gnb_desktop.messages import InputError
from gnb_desktop.ui.state.collector import Collector
from gnb_desktop.work import Job, Progress

_REPORT_EVERY = 0.05
# A thread is made only when none is idle, and there is room for so many that no job waits for another.
_new_pool = partial(ThreadPoolExecutor, 64, thread_name_prefix="job")


def _nothing(*_: object) -> None:
    pass


class _Worker:
    """Steps one job on a thread of `pool`, until it ends or `is_cancelled` is set."""

    def __init__(self, key: str, job: Job[Any], pool: Executor, report: Callable[[object], object]) -> None:
        self.key, self.is_cancelled = key, False
        self.result: Any = None
        self.error: Exception | None = None
        self.future = pool.submit(self._run, job, report)

    def _run(self, job: Job[Any], report: Callable[[object], object]) -> None:
        reported = time.monotonic()
        try:
            while not self.is_cancelled:
                progress = next(job)
                if time.monotonic() - reported > _REPORT_EVERY:
                    reported = time.monotonic()
                    report((self, progress))
            job.close()
        except StopIteration as end:
            self.result = end.value
        except Exception as error:
            self.error = error


@dataclass
class Run:
    worker: _Worker
    title: str
    done: Callable[[Any], object]
    failed: Callable[[InputError], object]
    cancelled: Callable[[], object]
    progressed: Callable[[Progress], object]
    writes: bool
    fraction: float = 0.0


class Jobs(QObject):
    """The running jobs by key. Each ends exactly once, on the window’s thread: done, failed or cancelled."""

    changed = Signal()
    refused = Signal(str)
    _reported = Signal(object)
    _stopped = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.running: dict[str, Run] = {}
        # Cancelled workers too, until they have stopped.
        self._alive: set[_Worker] = set()
        self._pool = _new_pool()
        self._collector = Collector(self, lambda: bool(self._alive))
        self._reported.connect(self._progressed, Qt.ConnectionType.QueuedConnection)
        self._stopped.connect(self._end_finished, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self.running)

    def start(
        self,
        key: str,
        job: Job[Any],
        done: Callable[[Any], object],
        *,
        title: str = "",
        failed: Callable[[InputError], object] | None = None,
        cancelled: Callable[[], object] = _nothing,
        progressed: Callable[[Progress], object] = _nothing,
        writes: bool = False,
    ) -> None:
        """Start a job in place of any with this key. One with a title shows in the top bar, with Cancel.

        Closing the window waits for one that `writes` a file.
        """
        self.cancel(key)
        worker = _Worker(key, job, self._pool, self._reported.emit)
        failed = failed or (lambda error: self.refused.emit(str(error)))
        self.running[key] = Run(worker, title, done, failed, cancelled, progressed, writes)
        self._alive.add(worker)
        worker.future.add_done_callback(lambda _: self._stopped.emit())
        self.changed.emit()

    def cancel(self, key: str) -> None:
        if run := self.running.pop(key, None):
            run.worker.is_cancelled = True
            run.cancelled()
            self.changed.emit()

    def wait(self) -> None:
        """Handle events until every job has ended and the window has caught up."""
        QCoreApplication.processEvents()
        while self.running:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        # Twice, since a redraw asks for a new layout, and that for a new paint.
        QCoreApplication.processEvents()
        QCoreApplication.processEvents()

    def finish_writing(self) -> bool:
        """Wait for the jobs that write files, and return whether none of them failed."""
        flags = QEventLoop.ProcessEventsFlag
        runs = [run for run in self.running.values() if run.writes]
        while any(run.writes for run in self.running.values()):
            QCoreApplication.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)
        return all(run.worker.error is None for run in runs)

    def shut_down(self) -> None:
        while self.running:
            self.cancel(next(iter(self.running)))
        self._pool.shutdown()
        self._alive, self._pool = set(), _new_pool()
        self._collector.shut_down()

    def _progressed(self, report: tuple[_Worker, Progress]) -> None:
        worker, progress = report
        if (run := self.running.get(worker.key)) and run.worker is worker:
            run.fraction = progress.fraction
            run.progressed(progress)
            self.changed.emit()

    def _end_finished(self) -> None:
        # One at a time: a job's ending may ask a question, during which the others are ended.
        while worker := next((w for w in self._alive if w.future.done()), None):
            self._alive.remove(worker)
            if (run := self.running.get(worker.key)) and run.worker is worker:
                self._end(self.running.pop(worker.key))

    def _end(self, run: Run) -> None:
        self.changed.emit()
        error = run.worker.error
        if error is None:
            run.done(run.worker.result)
        elif isinstance(error, InputError):
            run.failed(error)
        else:
            run.failed(InputError("That could not be finished, because of an unexpected error."))
            raise error
