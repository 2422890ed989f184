"""Counts, means and scatters of all number columns at once. The fast form of `mean_and_scatter`."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.blocks import blocks, take_cells, take_rows, within
from gnb_desktop.bayes.gaussian import mean_and_scatter
from gnb_desktop.bayes.inputs import Floats, Ints

# The shortcut Σx² − n·mean² is trusted only while it loses fewer than four of its sixteen digits.
_MOST_CANCELLED = 1e-4


@dataclass(frozen=True, eq=False)
class Moments:
    """`n`, `mean` and `scatter` are (K, d), and the rest (d,). A scatter is Σ((x − mean) / unit)²."""

    n: Floats
    mean: Floats
    scatter: Floats
    unit: Floats
    low: Floats
    high: Floats


@np.errstate(all="ignore")
def measure(table: Floats, rows: Ints | None, y: Ints, counts: Ints) -> Moments:
    """`y` holds the classes of `rows`, and `counts` how many there are of each."""
    origin = _origin(take_rows(table, within(rows, slice(0, 32))))
    n, sums, squares, low, high = _sums(table, rows, y, counts, origin)
    offset = sums / np.maximum(n, 1)
    scatter = np.where(n > 1, squares - sums * offset, 0.0)
    moments = Moments(n, origin + offset, scatter, np.ones(len(origin)), low, high)
    sound = ((scatter > _MOST_CANCELLED * squares + 1e-200) | (n < 2)) & (squares < 1e200)
    doubtful = np.flatnonzero((low < high) & ~(sound.all(axis=0) & (high - low > 1e-100)))
    for block in blocks(len(doubtful), len(y), cells=1 << 18):
        _measure_plainly(moments, take_cells(table, rows, doubtful[block]), y, doubtful[block])
    return moments


def _origin(sample: Floats) -> Floats:
    """Any point amid the data will do."""
    middle = np.fmin.reduce(sample, axis=0) / 2 + np.fmax.reduce(sample, axis=0) / 2
    return np.where(np.isfinite(middle), middle, 0.0)


def _sums(table: Floats, rows: Ints | None, y: Ints, counts: Ints, origin: Floats) -> tuple[Floats, ...]:
    k, d = len(counts), len(origin)
    gaps, sums, squares = np.zeros((3, k, d))
    low, high = np.full(d, np.nan), np.full(d, np.nan)
    classes = np.arange(k, dtype=y.dtype)[:, None]
    for block in blocks(len(y), d, least=32):
        x = take_rows(table, within(rows, block))
        np.fmin(low, np.fmin.reduce(x, axis=0), out=low)
        np.fmax(high, np.fmax.reduce(x, axis=0), out=high)
        member = (y[block] == classes).astype(float)
        x = x - origin
        missing = np.isnan(x)
        if missing.any():
            x[missing] = 0
            gaps += member @ missing
        sums += member @ x
        squares += member @ np.square(x, out=x)
    return counts[:, None] - gaps, sums, squares, low, high


def _measure_plainly(moments: Moments, x: Floats, y: Ints, columns: Ints) -> None:
    # Dividing by a power of two is exact, and keeps the squares of 1e200 and 1e-200 within range.
    largest = np.maximum(np.abs(moments.low[columns]), np.abs(moments.high[columns]))
    moments.unit[columns] = unit = np.ldexp(0.5, np.frexp(largest)[1])
    by_class = np.split(np.argsort(y, kind="stable"), np.cumsum(np.bincount(y))[:-1])
    moments.mean[:, columns] = moments.scatter[:, columns] = 0
    for k, members in enumerate(by_class):
        if len(members):
            mean, moments.scatter[k, columns] = mean_and_scatter(x[members] / unit)
            moments.mean[k, columns] = np.nan_to_num(mean) * unit
