"""Delimited text. Large regular stretches go through pandas, and all else is split line by line."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import empty_of
from gnb_desktop.data.grid import Grid, choose_decimal
from gnb_desktop.data.layout import find_layout
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.records import NO_SEPARATOR, Splitter, choose_separator, separator_name
from gnb_desktop.data.source import Source, Survey, not_text
from gnb_desktop.data.wording import lines_named
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.work import Job, Progress

if TYPE_CHECKING:
    import pandas as pd

_HEAD = 1 << 16
_BLOCK = 1 << 22
# Below this, splitting in Python is quicker than importing pandas.
_WORTH_PANDAS = 1 << 19
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)


def read(source: Source, found: Survey, request: Request) -> Job[Raw]:
    with source.open_text(found.encoding) as stream:
        head = _block(source, stream, _HEAD, 30 + (request.options.header_row or 0)).lstrip("\ufeff")
        more = _block(source, stream, _HEAD)
        grid, splitter, notices = _begin(source, head, not more, found, request)
        block = head
        while more and not request.head_only:
            block = more
            progress = Progress(stream.buffer.tell() / source.size)
            if source.size < _WORTH_PANDAS or splitter.rest or not _add_regular(grid, splitter, block):
                yield from (progress for _ in grid.add_rows(splitter.rows(block, last=False)))
            yield progress
            more = _block(source, stream, max(_BLOCK, 2000 * grid.layout.width))
    if not request.head_only:
        yield from (Progress(1) for _ in grid.add_rows(splitter.rows("", last=True)))
    notices += _ending(grid, splitter, cut=not block.endswith("\n"))
    return (yield from grid.finish(notices))


def _block(source: Source, stream: io.TextIOWrapper, size: int, lines: int = 0) -> str:
    """Whole lines: at least `size` characters, and at least `lines` of them."""
    parts = [stream.read(size), stream.readline()]
    for _ in range(lines and lines - parts[0].count("\n")):
        if not (line := stream.readline()):
            break
        parts.append(line)
    text = "".join(parts).removesuffix("\x1a")
    if "\0" in text:
        raise not_text(source.name)
    return text


def _begin(
    source: Source, head: str, whole: bool, found: Survey, request: Request
) -> tuple[Grid, Splitter, list[Notice]]:
    """Decide the dialect and the layout from the first lines, and take those lines in."""
    options, notices = request.options, list(found.notices)
    stated = _SEP_LINE.match(head)
    head = head[stated.end() :] if stated else head
    separator = options.separator or (
        stated[1] if stated else choose_separator(head, whole, request.expected)
    )
    options = replace(options, separator=separator, encoding=found.encoding)
    splitter = Splitter(separator, line=2 if stated else 1)
    rows = list(splitter.rows(head, whole))
    layout = find_layout(source.name, rows, request, source.suffix)
    limits.check_shape(source.name, found.lines - layout.first_line + 1, layout.width)
    if options.decimal is None:
        body = (cells for line, cells in rows if line >= layout.first_line)
        usual = request.expected.decimal if request.expected else None
        decimal, said = choose_decimal(body, separator == ";", usual)
        options, notices = replace(options, decimal=decimal), notices + said
    if separator == NO_SEPARATOR:
        options = replace(options, separator=None)
    elif separator not in ",\t" and not request.options.separator:
        notices.append(Notice("separator", f"The separator was taken to be {separator_name(separator)}."))
    grid = Grid(source.name, layout, options)
    for _ in grid.add_rows(rows):
        pass
    return grid, splitter, notices


def _ending(grid: Grid, splitter: Splitter, cut: bool) -> Iterator[Notice]:
    last = splitter.line - 1
    if splitter.ends_in_quote:
        raise InputError(f"{grid.place} ends inside a quoted cell, on line {last}. It looks cut short.")
    if cut and grid.short_lines == [last]:
        yield Notice("cut-short", f"{grid.place} stops in the middle of line {last}. It may be cut short.")
    if splitter.stray_lines:
        text = f"Quotes that do not enclose a cell were kept as text, on {lines_named(splitter.stray_lines)}."
        yield Notice("stray-quotes", text)


def _add_regular(grid: Grid, splitter: Splitter, block: str) -> bool:
    """Take in a block whose every line is one full row, or leave it and return False."""
    separator, width = splitter.separator, grid.layout.width
    if width == 1 or (separator == "\t" and '"' in block):
        return False
    data = block.encode()
    values = np.frombuffer(data, np.uint8)
    lines = int(np.count_nonzero(values == 10)) + (not block.endswith("\n"))
    as_text = grid.text_columns
    try:
        frame = _frame(data, grid, separator, as_text)
        if frame.shape != (lines, width):
            return False
        columns = [column.to_numpy() for _, column in frame.items()]
        if lossy := _lossy(columns, as_text, values):
            as_text |= lossy
            columns = [column.to_numpy() for _, column in _frame(data, grid, separator, as_text).items()]
    except (ValueError, OverflowError, IndexError):
        return False
    parts = [_coded(c) if at in as_text else c.astype(float, copy=False) for at, c in enumerate(columns)]
    if empty_of(parts[-1]).any():
        # Only then can a line be short or blank.
        full = separator != " " and np.count_nonzero(values == ord(separator)) == lines * (width - 1)
        if not full or np.logical_and.reduce([empty_of(part) for part in parts]).any():
            return False
    grid.add_cells(parts, lines)
    splitter.line += lines
    return True


def _frame(data: bytes, grid: Grid, separator: str, as_text: set[int]) -> "pd.DataFrame":
    import pandas as pd

    return pd.read_csv(
        io.BytesIO(data),
        sep=r"\s+" if separator == " " else separator,
        header=None,
        dtype=dict.fromkeys(as_text, object),
        decimal=grid.decimal,
        keep_default_na=False,
        na_values={at: ["", *grid.missing] for at in range(grid.layout.width) if at not in as_text},
        skip_blank_lines=False,
        skipinitialspace=True,
        low_memory=False,
    )


def _lossy(columns: list[np.ndarray], as_text: set[int], values: np.ndarray) -> set[int]:
    """The columns that pandas did not read as numbers, or whose spelling it may have lost."""
    parsed = {at: c for at, c in enumerate(columns) if at not in as_text}
    lossy = {at for at, c in parsed.items() if c.dtype.kind not in "if" or np.isinf(c).any()}
    whole = {at for at, c in parsed.items() if at not in lossy and not (c[:20] % 1 > 0).any()}
    if whole and _has_padded_number(values):
        return lossy | whole
    return lossy | {at for at in whole if (np.abs(parsed[at]) >= 1e15).any()}


def _has_padded_number(values: np.ndarray) -> bool:
    """Whether some cell starts with a zero and then a digit."""
    before, digit = values[:-2], values[2:] - ord("0") < 10
    inside = (before - ord("0") < 10) | (before == ord("."))
    return bool(
        (values[0] == ord("0") and values[1:2].tobytes().isdigit())
        or ((values[1:-1] == ord("0")) & digit & ~inside).any()
    )


def _coded(texts: np.ndarray) -> Levels:
    import pandas as pd

    codes, names = pd.factorize(texts)
    return Levels(np.where(texts == "", -1, codes).astype(np.int32), tuple(names))
