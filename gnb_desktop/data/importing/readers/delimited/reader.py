"""Delimited text, in whatever dialect."""

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import islice

from gnb_desktop.data.column import array_of
from gnb_desktop.data.importing.cells.decimals import choose_decimal
from gnb_desktop.data.importing.header.layout import HEAD_LINES, find_layout
from gnb_desktop.data.importing.raw import Raw, Request, Row
from gnb_desktop.data.importing.readers.delimited.cut_short import refuse_if_cut
from gnb_desktop.data.importing.readers.delimited.lines import peekable, read_lines
from gnb_desktop.data.importing.readers.delimited.records import NO_SEPARATOR, Splitter, choose_separator
from gnb_desktop.data.importing.readers.delimited.regular import regular_blocks
from gnb_desktop.data.importing.readers.grid import RowCollector
from gnb_desktop.data.importing.readers.source import TextFile
from gnb_desktop.data.options import separator_name
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import plural
from gnb_desktop.work import Job

_PREVIEW_CELLS = 20_000
# More than the layout and the decimal mark look ahead.
_ROWS_JUDGED = 400
_SEP_LINE = re.compile(r'"?sep=(.)"?[;,\t]*', re.IGNORECASE)


def read_delimited(file: TextFile, request: Request) -> Job[Raw]:
    with file.open_text(newline="\n") as stream:
        lines = read_lines(file.name, stream)
        grid, splitter, rows, notices = _read_head(file, lines, request)
        previewed = grid.layout.first_line + max(HEAD_LINES, _PREVIEW_CELLS // grid.layout.width)
        yield from grid.add_rows(islice(rows, previewed if request.head_only else previewed + _ROWS_JUDGED))
        while not request.head_only and next(copy(lines), None) is not None:
            for columns in regular_blocks(lines, grid, splitter.separator):
                splitter.line += len(array_of(columns[0]))
                yield grid.add_columns(columns, splitter.line)
            irregular = copy(lines).take_block(grid.fast_rows)
            yield from grid.add_rows(islice(rows, sum(piece.lines for piece in irregular)))
    if splitter.ends_in_quote:
        line = splitter.line - 1
        raise InputError(f"{file.name} ends inside a quoted cell, on line {line}. It looks cut short.")
    if splitter.stray_lines:
        sentence = plural(
            len(splitter.stray_lines),
            "Quotes that do not enclose a cell were kept as text, on line {lines}.",
            "Quotes that do not enclose a cell were kept as text, on lines {lines}.",
        )
        notices.append(Notice("stray-quotes", sentence, values={"lines": tuple(splitter.stray_lines)}))
    raw = grid.finish(notices)
    ends_in_line_break = file.tail(8).rstrip(b"\0\x1a").endswith((b"\n", b"\r"))
    if not ends_in_line_break and not request.head_only:
        refuse_if_cut(raw, grid, splitter.line - 1, new_rows=request.expected is not None)
    return raw


def _read_head(
    file: TextFile, lines: Iterator[str], request: Request
) -> tuple[RowCollector, Splitter, Iterator[Row], list[Notice]]:
    """Return a collector and a splitter to suit the first lines, all the rows, and any notices."""
    options = request.options
    notices: list[Notice] = []
    if stated := _SEP_LINE.fullmatch(next(copy(lines), "")):
        next(lines)
    separator = options.separator or (stated and stated[1]) or choose_separator(lines, request.expected)
    options = replace(options, separator=separator, encoding=file.encoding)
    splitter = Splitter(separator, line=2 if stated else 1)
    rows = peekable(splitter.rows(lines))
    layout = find_layout(file.name, copy(rows), request, file.suffix)
    if options.missing is None:
        options = replace(options, missing=layout.declared.missing)
    if options.decimal is None:
        body = (cells for line, cells in copy(rows) if line >= layout.first_line)
        usual = request.expected.decimal if request.expected else None
        decimal, said = choose_decimal(body, separator == ";", usual)
        options, notices = replace(options, decimal=decimal), notices + said
    if separator == NO_SEPARATOR:
        options = replace(options, separator=None)
    elif separator not in ",\t" and not request.options.separator:
        values = {"separator": separator_name(separator)}
        notices.append(Notice("separator", "The separator was taken to be {separator}.", values=values))
    grid = RowCollector(file.name, layout, options, file.count_lines(), request.allowance)
    return grid, splitter, rows, notices
