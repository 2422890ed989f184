"""Delimited text, in whatever dialect."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from typing import IO, Any

from gnb_desktop.data.grid import Grid, choose_decimal
from gnb_desktop.data.layout import find_layout
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.records import NO_SEPARATOR, Splitter, choose_separator, line_feeds, separator_name
from gnb_desktop.data.source import Source, Survey, not_text
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import lines_named
from gnb_desktop.work import Job, drain

_HEAD = 1 << 16
_BLOCK = 1 << 21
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
            size = max(_BLOCK, 2000 * grid.layout.width)
            first = more + _block(source, stream, size)
            blocks = chain([first], iter(lambda: _block(source, stream, size), b""))
            last = yield from _take_in(blocks, grid, splitter, source.size >= _WORTH_PANDAS)
    notices += _ending(grid, splitter, cut=not last.endswith(b"\n"))
    return (yield from grid.finish(notices))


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


def _ending(grid: Grid, splitter: Splitter, cut: bool) -> Iterator[Notice]:
    last = splitter.line - 1
    if splitter.ends_in_quote:
        raise InputError(f"{grid.place} ends inside a quoted cell, on line {last}. It looks cut short.")
    if cut and grid.short_lines == [last]:
        yield Notice("cut-short", f"{grid.place} stops in the middle of line {last}. It may be cut short.")
    if splitter.stray_lines:
        text = f"Quotes that do not enclose a cell were kept as text, on {lines_named(splitter.stray_lines)}."
        yield Notice("stray-quotes", text)
