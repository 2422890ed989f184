"""Counts, means and scatters of all number columns at once. The fast form of `mean_and_scatter`."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.blocks import WIDEST, blocks, extreme, product_blocks, take, within
from gnb_desktop.bayes.gaussian import mean_and_scatter
from gnb_desktop.bayes.inputs import Floats, Ints, Numbers

# The shortcut Σx² − n·mean² is trusted only while it loses fewer than four of its sixteen digits.
_MOST_CANCELLED = 1e-4


@dataclass(frozen=True, eq=False)
class Moments:
    """`low` and `high` are (d,), and the rest (K, d). A scatter is Σ((x − mean) / unit)²."""

    n: Floats
    mean: Floats
    scatter: Floats
    unit: Floats
    low: Floats
    high: Floats


def measure(table: Numbers, rows: Ints | None, y: Ints, counts: Ints) -> Moments:
    """`y` holds the classes of `rows`, and `counts` how many there are of each."""
    origin = _origins(table, rows, y, len(counts))
    gaps, sums, squares, low, high = _sums(table, rows, y, origin)
    n = counts[:, None] - gaps
    offset = sums / np.maximum(n, 1)
    moments = Moments(n, origin + offset, squares - sums * offset, np.ones(n.shape), low, high)
    extent = high - low
    sound = (moments.scatter >= _MOST_CANCELLED * squares).all(axis=0) & (extent > 1e-100) & (extent < 1e100)
    doubtful = ((extent > 0) & ~sound).nonzero()[0]
    for block in blocks(len(doubtful), len(table), cells=1 << 18):
        x = take(table, slice(None), doubtful[block])
        _measure_plainly(moments, x if rows is None else x[rows], y, doubtful[block])
    return moments


def _origins(table: Numbers, rows: Ints | None, y: Ints, classes: int) -> Floats:
    """One row of each class to measure from, so that a class of equal values sums to exactly 0."""
    sample, chosen = np.arange(0, len(y), len(y) // 2048 + 1), np.zeros(classes, dtype=int)
    chosen[y[sample]] = sample
    origin = take(table, chosen if rows is None else rows[chosen])
    if not np.isfinite(origin).all():
        for k, start in enumerate(origin):
            some = sample[y[sample] == k][:8]
            other = np.fmin.reduce(take(table, some if rows is None else rows[some]), initial=np.nan)
            origin[k] = np.nan_to_num(np.where(np.isnan(start), other, start), posinf=0, neginf=0)
    return origin


def _sums(table: Numbers, rows: Ints | None, y: Ints, origin: Floats) -> tuple[Floats, ...]:
    """By class: missing cells, and the sums of x − origin and of its square. Then each column's range."""
    by_class, ends = np.zeros((3, *origin.shape)), np.full((2, table.shape[1]), np.nan)
    identity = np.identity(len(origin))
    for columns in blocks(table.shape[1], cells=WIDEST):
        (gaps, sums, squares), (low, high) = by_class[..., columns], ends[:, columns]
        for block in product_blocks(len(y), max(len(low), 4), len(origin)):
            x, member = take(table, within(rows, block), columns), identity.take(y[block], axis=0).T
            np.fmin(low, extreme(np.fmin, x), out=low)
            np.fmax(high, extreme(np.fmax, x), out=high)
            x = _less_origin(x, origin[:, columns], y[block], member)
            total = member @ x
            if np.isnan(total.sum()):
                missing = np.isnan(x)
                np.putmask(x, missing, 0)
                gaps += member @ missing
                total = member @ x
            sums += total
            squares += member @ np.square(x, out=x)
    return *by_class, *ends


def _less_origin(x: Floats, origin: Floats, y: Ints, member: Floats) -> Floats:
    """x − origin[y], laid out in memory as `x` is."""
    own = origin.take(y, axis=0) if x.strides[0] >= x.strides[1] else (origin.T @ member).T
    return np.subtract(x, own, out=own)


def _measure_plainly(moments: Moments, x: Floats, y: Ints, columns: Ints) -> None:
    by_class = np.split(np.argsort(y, kind="stable"), np.cumsum(np.bincount(y))[:-1])
    moments.mean[:, columns] = moments.scatter[:, columns] = 0
    for k, members in enumerate(by_class):
        if len(members):
            # Dividing by a power of two is exact, and keeps the squares of 1e200 and 1e-200 within range.
            values = x[members]
            unit = np.ldexp(0.5, np.frexp(extreme(np.fmax, np.abs(values)))[1])
            mean, moments.scatter[k, columns] = mean_and_scatter(values / unit)
            moments.mean[k, columns], moments.unit[k, columns] = np.nan_to_num(mean) * unit, unit
