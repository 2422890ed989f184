"""Delimited text, in whatever dialect."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import IO, Any

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data.column import Cells, counts_of, empty_of
from gnb_desktop.data.grid import Grid, choose_decimal
from gnb_desktop.data.kinds import SMALL
from gnb_desktop.data.layout import find_layout
from gnb_desktop.data.limits import MAX_CLASSES
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.records import NO_SEPARATOR, Splitter, choose_separator, line_feeds, separator_name
from gnb_desktop.data.source import Source, Survey, not_text
from gnb_desktop.data.tidy import footer_text
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import lines_named
from gnb_desktop.work import Job, drain

_HEAD = 1 << 16
_BLOCK = 1 << 22
# Below this, splitting in Python is quicker than importing pandas.
_WORTH_PANDAS = 1 << 19
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t]*\n', re.IGNORECASE)


def read(source: Source, found: Survey, request: Request) -> Job[Raw]:
    as_it_is = found.encoding in ("utf-8", "utf-8-sig") and found.line_feeds
    with source.open() if as_it_is else source.open_text(found.encoding) as stream:
        head = _block(source, stream, _HEAD, lines=30 + (request.options.header_row or 0))
        more = _block(source, stream, 1)
        text = line_feeds(head.decode()).lstrip("\ufeff")
        grid, splitter, notices = _begin(source, text, not more, found, request)
        last = head
        if more and not request.head_only:
            size = _block_size(grid.layout.width)
            first = more + _block(source, stream, size)
            blocks = chain([first], iter(lambda: _block(source, stream, size), b""))
            last = yield from _take_in(blocks, grid, splitter, source.size >= _WORTH_PANDAS)
    if splitter.ends_in_quote:
        line = splitter.line - 1
        raise InputError(f"{source.name} ends inside a quoted cell, on line {line}. It looks cut short.")
    if splitter.stray_lines:
        text = f"Quotes that do not enclose a cell were kept as text, on {lines_named(splitter.stray_lines)}."
        notices.append(Notice("stray-quotes", text))
    raw = yield from grid.finish(notices)
    if not last.endswith(b"\n") and not request.head_only:
        _refuse_if_cut(raw, grid, splitter.line - 1, new_rows=request.expected is not None)
    return raw


def _block_size(width: int) -> int:
    """pandas holds the interpreter lock over a column of text, and has a cost for each column of a block."""
    return max(min(_BLOCK, width << 17), 2000 * width)


def _block(source: Source, stream: IO[Any], size: int, lines: int = 0) -> bytes:
    """Whole lines as UTF-8: at least `size` characters, and at least `lines` of them."""
    start = stream.read(size)
    parts = [start, stream.readline()]
    wanted = lines and lines - start.count("\n" if isinstance(start, str) else b"\n")
    while wanted > 0 and (line := stream.readline()):
        parts.append(line)
        wanted -= 1
    data = "".join(parts).encode() if isinstance(start, str) else b"".join(parts)
    if b"\0" in data:
        raise not_text(source.name)
    return data.removesuffix(b"\x1a")


def _take_in(blocks: Iterator[bytes], grid: Grid, splitter: Splitter, large: bool) -> Job[bytes]:
    """Returns the last block."""
    if large and grid.layout.width > 1:
        from gnb_desktop.data.regular import parse_ahead

        parsed = parse_ahead(blocks, grid, splitter.separator)
    else:
        parsed = ((block, None) for block in blocks)
    with closing(parsed):
        for block, regular in parsed:
            if regular is None or splitter.rest:
                yield from grid.add_rows(splitter.rows(block.decode(), last=False))
            else:
                grid.add_cells(*regular)
                splitter.line += regular[1]
                yield grid.progress(splitter.line)
    yield from grid.add_rows(splitter.rows("", last=True))
    return block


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
    if options.decimal is None:
        body = (cells for line, cells in rows if line >= layout.first_line)
        usual = request.expected.decimal if request.expected else None
        decimal, said = choose_decimal(body, separator == ";", usual)
        options, notices = replace(options, decimal=decimal), notices + said
    if separator == NO_SEPARATOR:
        options = replace(options, separator=None)
    elif separator not in ",\t" and not request.options.separator:
        notices.append(Notice("separator", f"The separator was taken to be {separator_name(separator)}."))
    grid = Grid(source.name, layout, options, found.lines)
    drain(grid.add_rows(rows))
    return grid, splitter, notices


def _refuse_if_cut(raw: Raw, grid: Grid, line: int, new_rows: bool) -> None:
    """For a file whose last line has no line break. A few typed rows may well leave out their last cells."""
    long = grid.rows >= SMALL
    short = grid.short_lines == [line] and (long or not new_rows) and _is_row(raw)
    if short or (long and _ends_mid_word(raw.columns[-1])):
        raise InputError(
            f"{raw.name} stops in the middle of line {line}, so it looks cut short. Save or download it "
            "again, or, if that line is complete, end it with a line break."
        )


def _is_row(raw: Raw) -> bool:
    """Whether the last row is data, as opposed to a total or a note."""
    return footer_text(raw.columns, len(empty_of(raw.columns[0])) - 1) is None


def _ends_mid_word(cells: Cells) -> bool:
    """Whether the last cell occurs nowhere else, and is the start of a common level."""
    if not isinstance(cells, Levels) or len(cells.names) > MAX_CLASSES or cells.codes[-1] < 0:
        return False
    counts, last = counts_of(cells), cells.names[cells.codes[-1]]
    return counts[cells.codes[-1]] == 1 and any(
        count >= 5 and name.startswith(last) and name[len(last) :][:1].isalpha()
        for name, count in zip(cells.names, counts, strict=True)
    )
