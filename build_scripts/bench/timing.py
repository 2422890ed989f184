"""Clocks, memory readings and fresh processes."""

import multiprocessing
import pkgutil
import re
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

HAS_MEMORY_READINGS = Path("/proc/self/status").exists()


@dataclass(frozen=True)
class Setup:
    """`folder` is scratch space that all parts share."""

    folder: Path
    binary: Path
    quick: bool

    def rows(self, full: int) -> int:
        return full // 10 if self.quick else full


class Race(NamedTuple):
    seconds: list[float]
    answers: list[Any]


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    start = time.perf_counter()
    answer = work()
    return time.perf_counter() - start, answer


def race(*runners: Callable[[], Any], rounds: int = 3, budget: float = 1.0) -> Race:
    """Median times. The runners take turns, for at least `rounds` and until `budget` seconds have gone."""
    end = time.perf_counter() + budget
    laps: list[list[float]] = []
    while len(laps) < rounds or time.perf_counter() < end:
        seconds, answers = zip(*map(timed, runners), strict=True)
        laps.append(seconds)
    return Race([median(own) for own in zip(*laps, strict=True)], list(answers))


def require(condition: object, failure: str) -> None:
    """A time counts only if the work was done, and done right."""
    if not condition:
        raise RuntimeError(failure)


def memory(field: str, process: int | str = "self") -> int:
    """Bytes of resident memory: now for "VmRSS", and at its highest for "VmHWM". Linux only."""
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{process}/status").read_text(encoding="utf-8"))
    return int(found[1]) * 1024 if found else 0


def in_new_process(function: str, *arguments: object) -> Any:
    """Call "module:name" where no earlier work has warmed a cache or raised the peak of memory."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(_call, function, *arguments).result()


def _call(function: str, *arguments: object) -> Any:
    return pkgutil.resolve_name(function)(*arguments)
