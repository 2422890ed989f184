"""Runs generators as background jobs.

A job goes to the first idle thread. On Linux each thread has a heap that keeps the memory of its largest job,
and new threads or a pool would spread the jobs over many.
"""

import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QObject, Qt, Signal

from gnb_desktop.messages import InputError
from gnb_desktop.ui.state.collector import Collector
from gnb_desktop.work import Job, Progress

_REPORT_EVERY = 0.05


def _nothing(*_: object) -> None:
    pass


class _Worker:
    """Steps one job on `thread`, until it ends or `is_cancelled` is set."""

    def __init__(self, key: str, job: Job[Any], thread: Executor, report: Callable[[object], object]) -> None:
        self.key, self.thread, self.is_cancelled = key, thread, False
        self.result: Any = None
        self.error: Exception | None = None
        self.future = thread.submit(self._run, job, report)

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
        self._threads: list[Executor] = []
        self._is_shut_down = False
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
        if self._is_shut_down:
            # A redraw that was already due can follow the window's closing.
            cancelled()
            return
        worker = _Worker(key, job, self._idle_thread(), self._reported.emit)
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
        self._is_shut_down = True
        while self.running:
            self.cancel(next(iter(self.running)))
        while self._threads:
            self._threads.pop().shutdown()
        self._alive.clear()
        self._collector.shut_down()

    def _idle_thread(self) -> Executor:
        busy = {worker.thread for worker in self._alive if not worker.future.done()}
        if busy.issuperset(self._threads):
            self._threads.append(ThreadPoolExecutor(1, thread_name_prefix="job"))
        return next(thread for thread in self._threads if thread not in busy)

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
