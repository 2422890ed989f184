"""Collects rows into columns, a block at a time."""

import math
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Cells, as_levels, encode, join
from gnb_desktop.data.layout import Layout, is_blank
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.raw import Raw, Row
from gnb_desktop.data.spelling import MISSING, decimal_mark, format_number, is_number, parse_number
from gnb_desktop.data.wording import counted, lines_named, quoted
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.work import Job, Progress

_NOT_PLAIN = {mark: re.compile(rf"[^-+0-9eE{mark}\n ]|[\n ][-+]?(?:0\d|\d{{16,}}[\n ])") for mark in ".,"}
_BLOCK_CELLS = 40_000


class _Growing:
    """One column. Numbers grow in place, so that a large file is never held twice."""

    def __init__(self) -> None:
        self.numbers = array("d")
        self.rest: list[Cells] = []

    def add(self, part: Cells) -> None:
        if self.rest or isinstance(part, Levels):
            self.rest.append(part)
        else:
            self.numbers.frombytes(np.ascontiguousarray(part).data.cast("B"))

    def finish(self, decimal: str) -> Cells:
        numbers = np.frombuffer(self.numbers)
        if not self.rest:
            return numbers
        parts, self.rest = [numbers, *self.rest], []
        return join([part if isinstance(part, Levels) else _written(part, decimal) for part in parts])


class Grid:
    def __init__(self, place: str, layout: Layout, options: ReadOptions) -> None:
        limits.check_shape(place, 1, layout.width)
        self.place, self.layout, self.options = place, layout, options
        self.decimal = options.decimal or "."
        self.missing = frozenset(MISSING if options.missing is None else options.missing)
        self.rows = 0
        self.short_lines: list[int] = []
        self._columns = [_Growing() for _ in range(layout.width)]
        self._markers: set[str] = set()
        self._comment_lines: list[int] = []
        self._blank_lines = self._blank_run = 0

    @property
    def text_columns(self) -> set[int]:
        """The columns whose latest cells were not all plain numbers."""
        return {at for at, c in enumerate(self._columns) if c.rest and isinstance(c.rest[-1], Levels)}

    def add_rows(self, rows: Iterable[Row]) -> Iterator[int]:
        """Yields the line that it has reached, every few milliseconds."""
        rows = iter(rows)
        while block := list(islice(rows, max(20, _BLOCK_CELLS // self.layout.width))):
            if kept := [self._fitted(line, cells) for line, cells in block if self._is_data(line, cells)]:
                self.add_cells([self._cells(texts) for texts in zip(*kept, strict=True)], len(kept))
            yield block[-1][0]

    def add_cells(self, parts: Sequence[Cells], rows: int) -> None:
        self.rows += rows
        limits.check_shape(self.place, self.rows, self.layout.width)
        for column, part in zip(self._columns, parts, strict=True):
            column.add(part)

    def finish(self, notices: Iterable[Notice] = ()) -> Job[Raw]:
        if not self.rows:
            raise InputError(f"{self.place} has no rows of data.")
        columns = []
        for column in self._columns:
            slow = bool(column.rest) and self.rows > 10_000
            columns.append(column.finish(self.decimal))
            if slow:
                yield Progress(1)
        read_as = replace(self.options, header_row=self.layout.header_line, decimal=self.decimal)
        said = [*notices, *self.layout.notices, *self._notices()]
        return Raw(
            self.place, self.layout.header, columns, read_as, said, self.layout.declared, self._markers
        )

    def _is_data(self, line: int, cells: list[str]) -> bool:
        if line < self.layout.first_line:
            return False
        if is_blank(cells):
            self._blank_run += 1
            return False
        if cells[0].startswith("# ") and len(cells) != self.layout.width:
            self._comment_lines.append(line)
            return False
        self._blank_lines, self._blank_run = self._blank_lines + self._blank_run, 0
        return True

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width = self.layout.width
        if len(cells) == width:
            return cells
        if len(cells) < width:
            if self.layout.header is None or any(self.layout.header[len(cells) :]):
                self.short_lines.append(line)
            return cells + [""] * (width - len(cells))
        if extra := next((cell for cell in cells[width:] if cell.strip()), None):
            others = "the other rows have" if self.layout.header is None else "the header has"
            raise InputError(
                f"Line {line} of {self.place} has {len(cells)} cells, but {others} {width}, so "
                f"{quoted(extra.strip())} has no column. Put quotes around any cell that holds the "
                "separator, or choose another separator or header row."
            )
        return cells[:width]

    def _cells(self, texts: Sequence[str]) -> Cells:
        markers = self.missing.intersection(texts)
        known = ["" if text in markers else text for text in texts] if markers else texts
        numbers = _plain_numbers(known, self.decimal)
        if numbers is None:
            return encode(texts)
        self._markers |= markers
        return numbers

    def _notices(self) -> Iterator[Notice]:
        if self._blank_lines:
            yield Notice("empty-rows", f"Left out {counted(self._blank_lines, 'empty row')}.")
        if self._comment_lines:
            yield Notice("comment-lines", f"Left out the comments on {lines_named(self._comment_lines)}.")
        if self.short_lines:
            text = f"Too few cells on {lines_named(self.short_lines)} of {self.place}: "
            yield Notice("short-rows", text + "the last columns count as missing there.")


def collect(grid: Grid, rows: Iterable[Row], lines: int, notices: Iterable[Notice] = ()) -> Job[Raw]:
    for line in grid.add_rows(rows):
        yield Progress(min(1, line / max(1, lines)))
    return (yield from grid.finish(notices))


def choose_decimal(
    rows: Iterable[list[str]], semicolons: bool, usual: str | None
) -> tuple[str, list[Notice]]:
    """The file's decimal mark. `usual` settles it where the cells do not, as `1,234` does not."""
    cells = [cell.strip() for cell in islice(chain.from_iterable(rows), 20_000)]
    mark = decimal_mark(cells) or usual
    notices = []
    if mark is None:
        suspects = (cell for cell in cells if "," in cell or (semicolons and "." in cell))
        unclear = next(filter(is_number, suspects), None)
        mark = "," if semicolons and unclear and "," in unclear else "."
        if unclear:
            value, other = (format_number(parse_number(unclear, m)) for m in (mark, ",."[mark == ","]))
            text = f"{quoted(unclear)} could mean {value} or {other}. It and the like were read as {value}; "
            notices.append(Notice("decimal-unclear", text + "choose the decimal mark if that is wrong."))
    elif mark == ",":
        notices.append(Notice("decimal-comma", "Commas in numbers were read as decimal marks."))
    return mark, notices


def _plain_numbers(texts: Sequence[str], decimal: str) -> Floats | None:
    """The cells as floats, if that loses nothing of how they are written."""
    joined = "\n".join(texts)
    if _NOT_PLAIN[decimal].search(f"\n{joined}\n") or joined.count("\n") >= len(texts):
        return None
    try:
        numbers = np.array(
            [float(text) if text else math.nan for text in joined.replace(",", ".").split("\n")]
        )
    except ValueError:
        return None
    return None if np.isinf(numbers).any() else numbers


def _written(numbers: Floats, decimal: str) -> Levels:
    levels = as_levels(numbers)
    return Levels(levels.codes, tuple(name.replace(".", decimal) for name in levels.names))
