"""From lines of delimited text to rows of cells, and the choice of separator."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain, islice
from statistics import mode

from gnb_desktop.data import limits
from gnb_desktop.data.importing.raw import Expected, Row
from gnb_desktop.data.kinds.names import names_text
from gnb_desktop.data.spelling import fold, is_number

# In order of preference: a comma is the likeliest of the four to be part of a cell.
_CANDIDATES = "\t;|, "
NO_SEPARATOR = "\x1f"
_MOST_LINES_IN_A_ROW = 100_000

csv.field_size_limit(limits.MAX_BYTES)


class Splitter:
    """Splits lines into rows of cells. A stray quote is text, and never swallows other lines."""

    def __init__(self, separator: str, line: int = 1) -> None:
        self.separator = separator
        self.line = line
        self.stray_lines: list[int] = []
        self.ends_in_quote = False

    def rows(self, lines: Iterator[str]) -> Iterator[Row]:
        """Yield the rows of the peekable `lines`."""
        tabs = _usual_tabs(list(islice(copy(lines), 200)))
        for line in lines:
            cells, used = self._quoted(line, lines, tabs) if '"' in line else (self._literal(line), 1)
            for _ in range(used - 1):
                next(lines)
            self.line += used
            yield self.line - used, cells

    def _literal(self, line: str) -> list[str]:
        return line.split() if self.separator == " " else line.split(self.separator)

    def _quoted(self, line: str, below: Iterator[str], tabs: int) -> tuple[list[str], int]:
        """Return the row that starts on `line`, and its number of lines. `below` is only peeked at."""
        tabbed = self.separator == "\t"
        try:
            cells, used = self._parse(chain([line], islice(copy(below), _MOST_LINES_IN_A_ROW)), strict=True)
        except csv.Error as error:
            is_last = next(copy(below), None) is None
            self.ends_in_quote |= "end of data" in str(error) and not tabbed and is_last
        else:
            spanned = chain([line], islice(copy(below), used - 1))
            whole_rows = tabbed and all(each.count("\t") == tabs for each in spanned if each)
            if not (whole_rows and tabs and (used > 1 or len(cells) <= tabs)):
                return cells, used
        if not tabbed:
            cells, _ = self._parse([line], strict=False)
            if not cells[-1].endswith("\n"):
                return cells, 1
        self.stray_lines.append(self.line)
        return self._literal(line), 1

    def _parse(self, lines: Iterable[str], strict: bool) -> tuple[list[str], int]:
        spaced = self.separator == " "
        feed = ((line.replace("\t", " ").strip() if spaced else line) + "\n" for line in lines)
        reader = csv.reader(feed, delimiter=self.separator, skipinitialspace=True, strict=strict)
        return next(reader), reader.line_num


def _usual_tabs(lines: list[str]) -> int:
    """Return the usual number of tabs in a line, preferring lines whose quotes are paired."""
    tabbed = [line for line in lines if "\t" in line]
    whole = [line for line in tabbed if line.count('"') % 2 == 0]
    return mode([line.count("\t") for line in whole or tabbed] or [0])


def choose_separator(lines: Iterator[str], expected: Expected | None) -> str:
    """Return the separator that cuts the most of the peekable `lines` into the same number of cells."""
    best, best_share = NO_SEPARATOR, 0.0
    head = "\n".join(islice(filter(None, copy(lines)), 200))
    first_line = head.partition("\n")[0].strip()
    only_text = first_line.isalpha() and names_text(first_line)
    for separator in "\t" if only_text else _CANDIDATES:
        if separator not in head or best_share == 1:
            continue
        rows = [cells for _, cells in islice(Splitter(separator).rows(copy(lines)), 200)]
        rows = [cells for cells in rows if "".join(cells).strip() and not cells[0].startswith("# ")]
        if not rows:
            return separator
        if expected:
            if any(_is_header(cells, separator, expected) for cells in rows[:30]):
                return separator
            if expected.one_column and separator != "\t" and not _has_columns(rows, separator, expected):
                continue
        if (share := _regular_share(rows, separator)) > best_share:
            best, best_share = separator, share
    return best


def _is_header(cells: list[str], separator: str, expected: Expected) -> bool:
    named = len(expected.names.intersection(map(fold, cells)))
    return named >= max(2, len(cells) if separator == " " else len(cells) / 2)


def _has_columns(rows: list[list[str]], separator: str, expected: Expected) -> bool:
    """Return whether the separator parts a lone feature from other columns, and is not just in its text."""
    split = [cells for cells in rows if len(cells) > 1]
    if not split or (len(rows[0]) == 1 and fold(rows[0][0]) in expected.names):
        return False
    if any(fold(cell) in expected.names for cell in split[0]):
        return separator != " " or len(split[0]) == len(set(split[0])) == 2
    return all(
        len(cells) <= len(expected.names) and {fold(cells[0]), fold(cells[-1])} & expected.levels
        for cells in split
    )


def _regular_share(rows: list[list[str]], separator: str) -> float:
    split = [cells for cells in rows if len(cells) > 1]
    if separator == " ":
        split = [cells for cells in split if not any(map(_holds_separator, cells[:50]))]
    if not split:
        return 0.0
    regular = Counter(map(len, split)).most_common(1)[0][1]
    # Lines above the first that splits may be titles, so they do not rule a separator out.
    titles = next(at for at, cells in enumerate(rows) if len(cells) > 1)
    below = len(rows) - min(titles, 3 * regular)
    enough = regular >= 0.7 * below if separator == " " else len(split) >= 0.6 * below
    return regular / len(rows) if enough else 0.0


def _holds_separator(cell: str) -> bool:
    return any(mark in cell for mark in ",;|") and (cell.endswith(",") or not is_number(cell))
