"""Big tables are read in blocks, which stay in the processor's cache and let other threads run."""

from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes.inputs import Columns, Floats, Ints, Numbers

Rows: TypeAlias = slice | Ints

CELLS = 1 << 15
WIDEST = 512
_FOLDS = 32


def blocks(count: int, width: int = 1, cells: int = CELLS, least: int = 1) -> list[slice]:
    """Cut `count` items, of `width` cells each, into runs of about `cells` cells."""
    step = max(least, cells // max(width, 1))
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]


def product_blocks(count: int, width: int, height: int) -> list[slice]:
    """Blocks of `count` items, each to be multiplied by a `height` × `width` matrix.

    A bigger product would wake the linear algebra library's threads, which are slow on a busy machine.
    """
    return blocks(count, width * max(height, 5), cells=500_000)


def within(rows: Rows | None, block: slice) -> Rows:
    """A block of `rows`, where None stands for every row."""
    if isinstance(rows, slice):
        return slice(rows.start + block.start, rows.start + block.stop)
    return block if rows is None else rows[block]


def take(table: Numbers, rows: Rows, columns: slice | Ints = slice(None)) -> Floats:
    if isinstance(table, Columns):
        return _gather(table, rows, columns)
    if isinstance(rows, slice):
        return table[rows, columns]
    # `ndarray.take` is quicker than indexing, but reads whole rows, and copies a table not in row order.
    if table.flags.c_contiguous and table.shape[1] <= WIDEST:
        return table.take(rows, axis=0)[:, columns]
    return table[rows, columns] if isinstance(columns, slice) else table[np.ix_(rows, columns)]


def _gather(table: Columns, rows: Rows, columns: slice | Ints) -> Floats:
    arrays = table.arrays[columns] if isinstance(columns, slice) else [table.arrays[j] for j in columns]
    block = np.empty((len(arrays), len(range(len(table))[rows] if isinstance(rows, slice) else rows)))
    for out, array in zip(block, arrays, strict=True):
        out[:] = array[rows]
    return block.T


def extreme(pick: np.ufunc, x: Floats) -> Floats:
    """`pick.reduce` down each column. numpy is slow over short rows, so many are first laid end to end."""
    spare = len(x) % _FOLDS
    if len(x) < 4 * _FOLDS or not x.flags.c_contiguous:
        return pick.reduce(x)
    folded = pick.reduce(x[spare:].reshape(_FOLDS, -1)).reshape(-1, x.shape[1])
    pick(folded[:1], pick.reduce(x[: spare + 1]), out=folded[:1])
    return extreme(pick, folded)
