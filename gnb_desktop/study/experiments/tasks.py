"""Results that a tab works out and a lesson then asks about, so that neither waits twice."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

from gnb_desktop.data.table import Table, is_large
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.work import Job, Progress, drain, relay

T = TypeVar("T")

_KEPT = 3
_results: WeakKeyDictionary[Analysis | Table, dict[object, deque[tuple[object, Any]]]] = WeakKeyDictionary()
_waiting = ContextVar("waiting", default=False)


@contextmanager
def waiting_for_tasks() -> Iterator[None]:
    """Have `Task.result` run its task even on a large table."""
    token = _waiting.set(True)
    try:
        yield
    finally:
        _waiting.reset(token)


@dataclass(frozen=True)
class Task(Generic[T]):
    """A job whose result is cached by `key`, which starts with the kind of task. A few of each are kept.

    A result is dropped with `owner`, and so must not refer to it.
    """

    owner: Analysis | Table
    key: tuple[object, ...]
    start: Callable[[], Job[T]] = field(compare=False)

    def run(self) -> Job[T]:
        result = yield from self.start()
        self._recent().append((self.key, result))
        return result

    def recall(self) -> Job[T]:
        """Return the result that is kept, or else run the task."""
        return (yield from self.run()) if (result := self.kept()) is None else result

    def kept(self) -> T | None:
        return next((result for key, result in list(self._recent()) if key == self.key), None)

    def result(self) -> T | None:
        """Return the result, or None if the table is large and the task has not run: it would block."""
        result = self.kept()
        table = self.owner if isinstance(self.owner, Table) else self.owner.table
        return drain(self.run()) if result is None and (_waiting.get() or not is_large(table)) else result

    def _recent(self) -> deque[tuple[object, T]]:
        return _results.setdefault(self.owner, {}).setdefault(self.key[0], deque(maxlen=_KEPT))


def repeating_partial(job: Job[T]) -> Job[T]:
    """Repeat the last partial result in every report, since the window hears only some of them."""
    partial = None

    def carry(progress: Progress) -> Progress:
        nonlocal partial
        partial = partial if progress.partial is None else progress.partial
        return Progress(progress.fraction, partial)

    return relay(job, carry)
