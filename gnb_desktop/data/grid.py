"""Collects rows into columns, a block at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Cells, as_levels, encode, join, respell, take
from gnb_desktop.data.layout import Layout, is_blank
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.raw import Raw, Row
from gnb_desktop.data.spelling import decimal_mark, format_number, is_number, parse_number, plain_numbers
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import counted, lines_named, quoted
from gnb_desktop.work import Job, Progress

_BLOCK_CELLS = 40_000


class _Growing:
    """One column. Numbers go straight to their place, so that a large file is never held twice."""

    def __init__(self, room: int) -> None:
        self.numbers = np.empty(room)
        self.count = 0
        self.rest: list[Cells] = []

    def add(self, part: Cells) -> None:
        if self.rest or isinstance(part, Levels) or self.count + len(part) > len(self.numbers):
            self.rest.append(part)
        else:
            self.numbers[self.count : self.count + len(part)] = part
            self.count += len(part)

    def finish(self, decimal: str) -> Cells:
        parts, self.rest = [self.numbers[: self.count], *self.rest], []
        if any(isinstance(part, Levels) for part in parts):
            return join([part if isinstance(part, Levels) else _written(part, decimal) for part in parts])
        return join(parts) if len(parts) > 1 else parts[0]


class Grid:
    """`lines` is how many the source has, and so the most rows to expect."""

    def __init__(self, place: str, layout: Layout, options: ReadOptions, lines: int) -> None:
        limits.check_shape(place, lines - layout.first_line + 1, layout.width)
        self.place, self.layout, self.options, self.lines = place, layout, options, lines
        self.decimal = options.decimal or "."
        self._gaps = {space + marker for marker in ("", *options.markers) for space in ("", " ")}
        self.rows = 0
        self.short_lines: list[int] = []
        self.markers: set[str] = set()
        self._columns = [_Growing(lines + 1) for _ in range(layout.width)]
        self._comment_lines: list[int] = []
        self._blank_lines = self._blank_run = self._kept_run = 0

    @property
    def text_columns(self) -> dict[int, Levels]:
        """The latest cells of each column where they were not all plain numbers."""
        latest = {at: column.rest[-1] for at, column in enumerate(self._columns) if column.rest}
        return {at: cells for at, cells in latest.items() if isinstance(cells, Levels)}

    def progress(self, line: int) -> Progress:
        return Progress(min(1, line / max(1, self.lines)))

    def add_rows(self, rows: Iterable[Row]) -> Job[None]:
        rows = iter(rows)
        while block := list(islice(rows, max(20, _BLOCK_CELLS // max(10, self.layout.width)))):
            if kept := [self._fitted(line, cells) for line, cells in block if self._is_data(line, cells)]:
                self._add([self._cells(texts) for texts in zip(*kept, strict=True)], len(kept))
            yield self.progress(block[-1][0])

    def add_cells(self, parts: Sequence[Cells], rows: int) -> None:
        self._end_blank_run()
        self._add(parts, rows)

    def _add(self, parts: Sequence[Cells], rows: int) -> None:
        self.rows += rows
        limits.check_shape(self.place, self.rows, self.layout.width)
        for column, part in zip(self._columns, parts, strict=True):
            column.add(part)

    def finish(self, notices: Iterable[Notice] = ()) -> Job[Raw]:
        if not self.rows:
            raise InputError(f"{self.place} has no rows of data.")
        wanted = slice(self.rows - self._kept_run or None)
        columns = []
        for column in self._columns:
            slow = bool(column.rest) and self.rows > 10_000
            columns.append(take(column.finish(self.decimal), wanted))
            if slow:
                yield Progress(1)
        read_as = replace(self.options, header_row=self.layout.header_line, decimal=self.decimal)
        said = [*notices, *self.layout.notices, *self._notices()]
        return Raw(self.place, self.layout.header, columns, read_as, said, self.layout.declared, self.markers)

    def _is_data(self, line: int, cells: list[str]) -> bool:
        if line < self.layout.first_line:
            return False
        if is_blank(cells):
            empty = not "".join(cells).strip()
            kept = self.layout.keeps_empty_rows and len(cells) >= self.layout.width and empty
            self._kept_run += kept and self.layout.padded
            self._blank_run += empty and not kept
            return kept
        if cells[0].startswith("# ") and len(cells) != self.layout.width:
            self._comment_lines.append(line)
            return False
        self._end_blank_run()
        return True

    def _end_blank_run(self) -> None:
        self._blank_lines += self._blank_run
        self._blank_run = self._kept_run = 0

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

    def numbers(self, texts: Sequence[str]) -> Floats | None:
        """None unless every cell is a plain number or missing."""
        markers = self._gaps.intersection(texts) - {""}
        known = ["" if text in markers else text for text in texts] if markers else texts
        numbers = plain_numbers(known, self.decimal)
        if numbers is not None:
            self.markers.update({marker.strip() for marker in markers} - {""})
        return numbers

    def _cells(self, texts: Sequence[str]) -> Cells:
        numbers = self.numbers(texts)
        return encode(texts) if numbers is None else numbers

    def _notices(self) -> Iterator[Notice]:
        if self._blank_lines:
            yield Notice("empty-rows", f"Left out {counted(self._blank_lines, 'empty row')}.")
        if self._comment_lines:
            yield Notice("comment-lines", f"Left out the comments on {lines_named(self._comment_lines)}.")
        if self.short_lines:
            text = f"Too few cells on {lines_named(self.short_lines)} of {self.place}: "
            yield Notice("short-rows", text + "the last columns count as missing there.")


def collect(grid: Grid, rows: Iterable[Row], notices: Iterable[Notice] = ()) -> Job[Raw]:
    yield from grid.add_rows(rows)
    return (yield from grid.finish(notices))


def choose_decimal(
    rows: Iterable[list[str]], semicolons: bool, usual: str | None
) -> tuple[str, list[Notice]]:
    """The file's decimal mark. `usual` settles it where the cells do not, as `1,234` does not."""
    rows = list(islice(rows, 300))
    cells = [cell.strip() for cell in islice(chain.from_iterable(rows), 5000)]
    mark = decimal_mark(cells) or usual
    notices = []
    if mark is None:
        suspects = (cell for cell in cells if "," in cell or (semicolons and "." in cell))
        unclear = next(filter(is_number, suspects), None)
        mark = _likelier_mark(rows, unclear) if unclear and semicolons else "."
        if unclear:
            value, other = (format_number(parse_number(unclear, m)) for m in (mark, ",."[mark == ","]))
            text = f"{quoted(unclear)} could mean {value} or {other}. It and the like were read as {value}; "
            notices.append(Notice("decimal-unclear", text + "choose the decimal mark if that is wrong."))
    elif mark == ",":
        notices.append(Notice("decimal-comma", "Commas in numbers were read as decimal marks."))
    return mark, notices


def _likelier_mark(rows: list[list[str]], unclear: str) -> str:
    """`1.234` in a column with `987` has a thousands separator. Otherwise its mark is the decimal one."""
    mark, other = (",", ".") if "," in unclear else (".", ",")
    at = next(at for row in rows for at, cell in enumerate(row) if cell.strip() == unclear)
    hundreds = any(re.fullmatch(r"[1-9]\d\d", cell.strip()) for row in rows for cell in row[at : at + 1])
    return other if hundreds and len(unclear) < 7 else mark


def _written(numbers: Floats, decimal: str) -> Levels:
    levels = as_levels(numbers)
    return levels if decimal == "." else respell(levels, lambda name: name.replace(".", decimal))
