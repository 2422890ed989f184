"""Big tables are read in blocks, which stay in the processor's cache and let other threads run."""

from collections.abc import Iterator
from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Ints

Rows: TypeAlias = slice | Ints

CELLS = 1 << 15


def blocks(count: int, width: int = 1, cells: int = CELLS, least: int = 1) -> Iterator[slice]:
    """Cut `count` items, of `width` cells each, into runs of about `cells` cells."""
    step = max(least, cells // max(width, 1))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def within(rows: Ints | None, block: slice) -> Rows:
    """A block of `rows`, where None stands for every row."""
    return block if rows is None else rows[block]


def take_rows(table: Floats, rows: Rows) -> Floats:
    if isinstance(rows, slice):
        return table[rows]
    # `take` is quicker than indexing, but first copies a whole table that is not in row order.
    if table.flags.c_contiguous:
        return table.take(rows, axis=0)
    return table.T.take(rows, axis=1).T if table.flags.f_contiguous else table[rows]


def take_cells(table: Floats, rows: Ints | None, columns: Ints) -> Floats:
    return table[:, columns] if rows is None else table[np.ix_(rows, columns)]
