"""Collects rows into columns, a block at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Cells, array_of, as_levels, encode, join, respell, take
from gnb_desktop.data.importing.header.layout import Layout, is_blank
from gnb_desktop.data.importing.raw import Raw, Row
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.spelling import LIKE_A_CODE, level_name, plain_numbers
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import plural, quoted
from gnb_desktop.work import Job, Progress

_BLOCK_CELLS = 40_000
# Each column of a block has a fixed cost, which must not grow with the table's width.
_FEWEST_ROWS = 128
_MOST_SPELT_CELLS = 10_000
_CELLS_JUDGED = 400
# What a float forgets of a plain number: an exponent, a plus sign, a bare mark, and zeros after the mark.
_SPELT = re.compile(r"[eE+]|^ ?-?[.,]|[.,](\d*0)? ?$", re.MULTILINE)
_PADDED_FRACTION = re.compile(r"[.,]\d*[1-9]0+ ?$", re.MULTILINE)
_REMEDY = " Put quotes around any cell that holds the separator, or choose another separator or header row."
_WIDER_THAN_ROWS = "Line {} of {} has {} cells, but the other rows have {}, so {} has no column." + _REMEDY
_WIDER_THAN_HEADER = "Line {} of {} has {} cells, but the header has {}, so {} has no column." + _REMEDY


class Outlook(NamedTuple):
    """What the rows so far lead one to expect of the next."""

    width: int
    decimal: str
    markers: tuple[str, ...]
    whole: set[int]  # The columns of whole numbers.
    measured: set[int]  # The columns of many different fractions. A few may be codes.


class RowCollector:
    """Gathers the data rows of a file of `lines` lines into columns, and notes the rows that are odd."""

    def __init__(
        self, place: str, layout: Layout, options: ReadOptions, lines: int, allowance: limits.Allowance | None
    ) -> None:
        limits.check_shape(place, lines - layout.first_line + 1, layout.width)
        self.place, self.layout, self.options, self.lines = place, layout, options, lines
        self.decimal = options.decimal or "."
        self._gaps = {space + marker for marker in ("", *options.markers) for space in ("", " ")}
        self.rows, self._allowance = 0, allowance
        self.block_rows = max(_FEWEST_ROWS, _BLOCK_CELLS // max(10, layout.width))
        self.fast_rows = max(_FEWEST_ROWS, 50 * _BLOCK_CELLS // max(125, layout.width))
        self.short_lines: list[int] = []
        self.markers: set[str] = set()
        self._parts: list[list[Cells]] = [[] for _ in range(layout.width)]  # Each column, block by block.
        self._room: dict[int, Floats] = {}  # Where the blocks of a column of numbers lie, end to end.
        self._line = 0
        self._small = lines * layout.width <= _MOST_SPELT_CELLS
        declared = {at for at, kind in layout.declared.kinds.items() if kind != "number"}
        self._as_written = declared | layout.declared.passed_through
        self._comment_lines: list[int] = []
        # Empty rows at the end are no data, so the latest run of them is counted apart.
        self._blank_lines = self._blank_run = self._kept_run = 0

    def add_rows(self, rows: Iterable[Row]) -> Job[None]:
        rows = iter(rows)
        for first in rows:
            block = list(self._data_rows(chain([first], islice(rows, self.block_rows - 1))))
            yield self._add(list(zip(*block, strict=True)))

    def add_columns(self, columns: Sequence[Cells | Sequence[str]], line: int) -> Progress:
        """Add full rows, up to `line`, given as each column's numbers or texts."""
        self._blank_lines += self._blank_run
        self._line, self._blank_run, self._kept_run = line, 0, 0
        return self._add(columns)

    def takes_numbers(self, at: int) -> bool:
        """Return whether typed numbers in column `at` read the same without being spelt out first."""
        return not (self._small or at in self._as_written or at in self.layout.declared.whole)

    def outlook(self) -> Outlook:
        heads = {
            at: part[:_CELLS_JUDGED]
            for at, parts in enumerate(self._parts)
            for part in parts[-1:]
            if not isinstance(part, Levels)
        }
        whole = {at for at, head in heads.items() if not (head > np.floor(head)).any()}
        measured = {at for at, head in heads.items() if at not in whole and len(set(head.tolist())) > 20}
        return Outlook(self.layout.width, self.decimal, tuple(self.markers), whole, measured)

    def _add(self, columns: Sequence[Cells | Sequence[str]]) -> Progress:
        if blocks := [self._cells(given, at) for at, given in enumerate(columns)]:
            start, self.rows = self.rows, self.rows + len(array_of(blocks[0]))
            limits.check_shape(self.place, self.rows, self.layout.width)
            if self._allowance:  # With room for the totals and repeated headers that are dropped later.
                self._allowance.check(self.place, rows=(self.rows - self._kept_run) // 2)
            for at, cells in enumerate(blocks):
                self._parts[at].append(self._placed(cells, at, start))
        return Progress(min(1, self._line / max(1, self.lines)))

    def _cells(self, given: Cells | Sequence[str], at: int) -> Cells:
        if isinstance(given, np.ndarray):
            return given
        if isinstance(given, Levels):
            texts = [*given.names, ""]
            numbers = self._numbers(texts, [texts[code] for code in given.codes[:_CELLS_JUDGED].tolist()], at)
            return given if numbers is None else numbers[given.codes]
        numbers = self._numbers(given, given[:_CELLS_JUDGED], at)
        return encode(given) if numbers is None else numbers

    def _placed(self, cells: Cells, at: int, start: int) -> Cells:
        """Move numbers to their final place, so that a large file is never held twice."""
        if isinstance(cells, Levels) or self.rows > self.lines + 1:
            self._room.pop(at, None)
            return cells
        if start == 0:
            self._room[at] = np.empty(self.lines + 1)
        if at not in self._room:
            return cells
        self._room[at][start : self.rows] = cells
        return self._room[at][start : self.rows]

    def finish(self, notices: Iterable[Notice] = ()) -> Raw:
        if not self.rows:
            raise InputError(f"{self.place} has no rows of data.")
        wanted = slice(self.rows - self._kept_run or self.rows)
        columns = []
        for at, parts in enumerate(self._parts):
            if any(isinstance(part, Levels) for part in parts):
                parts[:] = [_as_text(part, self.decimal) for part in parts]
            columns.append(take(self._room[at] if at in self._room else join(parts), wanted))
            parts.clear()
        read_as = replace(self.options, header_row=self.layout.header_line, decimal=self.decimal)
        said = [*notices, *self.layout.notices, *self._notices()]
        return Raw(self.place, self.layout.header, columns, read_as, said, self.layout.declared, self.markers)

    def _data_rows(self, rows: Iterable[Row]) -> Iterator[list[str]]:
        for self._line, cells in rows:
            if self._line >= self.layout.first_line and self._is_data(self._line, cells):
                yield self._fitted(self._line, cells)

    def _is_data(self, line: int, cells: list[str]) -> bool:
        if is_blank(cells, self.layout.keeps_empty_rows and len(cells) == self.layout.width):
            empty = not "".join(cells).strip()
            kept = self.layout.keeps_empty_rows and len(cells) >= self.layout.width and empty
            self._kept_run += kept and self.layout.padded
            self._blank_run += empty and not kept
            return kept
        if cells[0].startswith("# ") and len(cells) != self.layout.width:
            self._comment_lines.append(line)
            return False
        self._blank_lines += self._blank_run
        self._blank_run = self._kept_run = 0
        return True

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        """Return the row at the table's width. A filled cell beyond that width is refused."""
        width = self.layout.width
        if len(cells) == width:
            return cells
        if len(cells) < width:
            if self.layout.header is None or any(self.layout.header[len(cells) :]):
                self.short_lines.append(line)
            return cells + [""] * (width - len(cells))
        if extra := next((cell for cell in cells[width:] if cell.strip()), None):
            sentence = _WIDER_THAN_ROWS if self.layout.header is None else _WIDER_THAN_HEADER
            raise InputError(sentence.format(line, self.place, len(cells), width, quoted(extra.strip())))
        return cells[:width]

    def _numbers(self, texts: Sequence[str], head: Sequence[str], at: int) -> Floats | None:
        """Return column `at`'s texts as numbers, or None if any is no number or their spelling matters.

        `texts` need hold each cell only once. `head` is the first cells, with any repeats.
        """
        if at in self._as_written:
            return None
        numbers = plain_numbers(texts, self.decimal)
        if numbers is None and (gaps := self._gaps.intersection(texts) - {""}):
            numbers = plain_numbers(["" if text in gaps else text for text in texts], self.decimal)
            if numbers is not None:
                self.markers.update({gap.strip() for gap in gaps} - {""})
        if numbers is not None and self._spelling_matters(texts, head, at):
            self._as_written.add(at)
            return None
        return numbers

    def _spelling_matters(self, texts: Sequence[str], head: Sequence[str], at: int) -> bool:
        """Return whether numbers must stay text. In a large table only likely codes do, such as `3.10`."""
        joined = "\n".join(texts)
        if self._small:
            return _SPELT.search(joined) is not None
        if at in self.layout.declared.whole if self.decimal in joined else LIKE_A_CODE.search(joined):
            return True
        if len(set(head)) <= len(head) / 8:
            names = set(texts)
            return len(set(map(level_name, names))) < len(names) or any(map(_PADDED_FRACTION.search, names))
        # Measurements that end in zeros all have the same number of decimals.
        decimals = (len(text.partition(self.decimal)[2]) for text in head if self.decimal in text)
        return _PADDED_FRACTION.search("\n".join(head)) is not None and len(set(decimals)) > 1

    def _notices(self) -> Iterator[Notice]:
        if count := self._blank_lines:
            said = plural(count, "Left out 1 empty row.", "Left out {count} empty rows.")
            yield Notice("empty-rows", said, None, {"count": count})
        if lines := tuple(self._comment_lines):
            said = plural(
                len(lines), "Left out the comment on line {lines}.", "Left out the comments on lines {lines}."
            )
            yield Notice("comment-lines", said, None, {"lines": lines})
        if lines := tuple(self.short_lines):
            said = plural(
                len(lines),
                "Too few cells on line {lines} of {file}: the last columns count as missing there.",
                "Too few cells on lines {lines} of {file}: the last columns count as missing there.",
            )
            yield Notice("short-rows", said, None, {"lines": lines, "file": self.place})


def _as_text(cells: Cells, decimal: str) -> Levels:
    if isinstance(cells, Levels) or decimal == ".":
        return as_levels(cells)
    return respell(as_levels(cells), lambda name: name.replace(".", decimal))
