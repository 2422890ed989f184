"""The fast way through a long file: a block in which every line is one full row goes to pandas."""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from copy import copy
from functools import partial
from itertools import islice
from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes.inputs.columns import Levels
from gnb_desktop.data.column import Cells, empty_of, respell
from gnb_desktop.data.importing.readers.delimited.lines import Lines, Piece
from gnb_desktop.data.importing.readers.grid import Outlook, RowCollector
from gnb_desktop.data.spelling import LONG

Parsed: TypeAlias = list[Cells] | None

# Not the number of cores, so that every machine reads a file in the same steps.
_MOST_AT_ONCE = 3


def regular_blocks(lines: Lines, grid: RowCollector, separator: str) -> Iterator[list[Cells]]:
    """Take blocks from `lines` and yield their columns, up to a block that must be read line by line."""
    ahead = iter(partial(copy(lines).take_block, grid.fast_rows), [])
    waiting: deque[Future[Parsed]] = deque()
    # pandas lets go of the interpreter lock. One block goes first, since the file may have no regular one.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        at_once = 1
        while True:
            for block in islice(ahead, at_once - len(waiting)):
                waiting.append(pool.submit(parse_regular, block, grid.outlook(), separator))
            if not waiting or not (columns := waiting.popleft().result()):
                return
            lines.take_block(grid.fast_rows)
            yield columns
            at_once = _MOST_AT_ONCE


def parse_regular(block: list[Piece], outlook: Outlook, separator: str) -> Parsed:
    """Return each column's numbers or texts, or None where the lines must be read one by one."""
    import pandas as pd

    data, (width, decimal, markers, whole, measured) = b"".join(piece.data for piece in block), outlook
    if separator == " " or width == 1 or (separator == "\t" and b'"' in data):
        return None
    coded = whole and any(_may_hold_codes(piece.data, separator) for piece in block)
    numeric = measured if coded else measured | whole
    texts = set(range(width)) - numeric
    try:
        frame = pd.read_csv(
            io.BytesIO(data),
            sep=separator,
            header=None,
            dtype=dict.fromkeys(texts, object) or None,  # Even an empty dict is slow.
            decimal=decimal,
            keep_default_na=False,
            # A marker that is new spoils its block, and so gets its notice.
            na_values=dict.fromkeys(numeric, ("", *markers)),  # type: ignore[arg-type]
            skip_blank_lines=False,
            skipinitialspace=b'"' in data and b' "' in data,
            low_memory=False,
        )
    except (ValueError, OverflowError, IndexError):
        return None
    if frame.shape != (sum(piece.lines for piece in block), width):
        return None
    columns: list[Cells] = []
    for at, column in frame.items():
        values = column.to_numpy()
        if at in texts:
            codes, names = pd.factorize(values)
            columns.append(respell(Levels(codes.astype(np.int32), tuple(names)), lambda name: name or None))
        elif (
            values.dtype.kind not in "if" or np.fmax.reduce(values) >= LONG or np.fmin.reduce(values) <= -LONG
        ):
            return None
        else:
            columns.append(values.astype(float, copy=False))
    # Only a line that ends in an empty cell can be short or blank.
    if empty_of(columns[-1]).any() and not all(
        line.count(separator) == width - 1 and line.strip(f'{separator} "')
        for line in data[:-1].decode().split("\n")
    ):
        return None
    return columns


def _may_hold_codes(data: bytes, separator: str) -> bool:
    """Return whether a cell starts like 007 or +49, or holds the likes of 2e3: a float would forget that."""
    values = np.frombuffer(b"\n" + data, np.uint8)
    digit = values - ord("0") < 10
    before, mark = values[:-2], values[1:-1]
    starts = (before == ord(separator)) | (before <= ord('"'))  # Or a line break, a space or a quote.
    found = starts & ((mark == ord("0")) | (mark == ord("+")))
    if b"e" in data or b"E" in data:
        found |= digit[:-2] & (mark | 32 == ord("e"))
    return bool((found & digit[2:]).any())
