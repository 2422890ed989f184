"""A large, clean CSV file, beside a bare `pandas.read_csv`."""

from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

from build_scripts.bench import samples
from build_scripts.bench.growth import MOST_GROWTH
from build_scripts.bench.results import Table, duration, size, times
from build_scripts.bench.timing import HAS_MEMORY_READINGS, Setup, in_new_process, memory, require, timed
from gnb_desktop import read_table

READERS = {"ours": read_table, "pandas": pd.read_csv}
SLOWEST = 1.3


def measure(setup: Setup) -> list[Table]:
    rows = setup.rows(1_000_000)
    small, large = (
        _compare(samples.large_csv(setup, n), 1 if setup.quick else 3) for n in (rows // 10, rows)
    )
    table = Table(["Reading a CSV file", "Ours", "pandas.read_csv", "Ratio", "Target"])
    ours, theirs = large[:, 0]
    cells = duration(ours), duration(theirs), times(ours / theirs), f"at most {SLOWEST}×"
    table.add(f"Time, {rows:,} × 30", *cells, met=ours / theirs <= SLOWEST)
    for i, (name, show) in enumerate([("Time", duration), ("Added memory", size)][: 1 + HAS_MEMORY_READINGS]):
        spans = [f"{show(before)} → {show(after)}" for before, after in np.c_[small[:, i], large[:, i]]]
        growth = large[0, i] / small[0, i]
        cells = *spans, f"grows {times(growth)}", f"at most {MOST_GROWTH}×"
        table.add(f"{name}, {rows // 10:,} → {rows:,} rows", *cells, met=growth <= MOST_GROWTH)
    return [table]


def _compare(path: Path, rounds: int) -> np.ndarray:
    """For each reader, its median time and added memory."""
    laps = [[in_new_process(f"{__name__}:read", reader, path) for reader in READERS] for _ in range(rounds)]
    (*_, ours), (*_, theirs) = laps[0]
    require(ours == theirs, f"We read {path.name} differently from pandas.")
    return np.array([[median(lap[reader][i] for lap in laps) for i in (0, 1)] for reader in (0, 1)])


def read(reader: str, path: Path) -> tuple[float, int, list[int]]:
    """Seconds, bytes added at the peak, and a digest of each column."""
    before = memory("VmRSS") if HAS_MEMORY_READINGS else 0
    seconds, frame = timed(lambda: READERS[reader](path))
    added = memory("VmHWM") - before if HAS_MEMORY_READINGS else 0
    return seconds, added, [int(pd.util.hash_pandas_object(frame[name]).sum()) for name in frame]
