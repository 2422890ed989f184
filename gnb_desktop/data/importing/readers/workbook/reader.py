"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from statistics import median_high
from typing import Any, NamedTuple, TypeAlias
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

import numpy as np
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.data import limits
from gnb_desktop.data.importing.cells.decimals import choose_decimal
from gnb_desktop.data.importing.header.layout import find_layout
from gnb_desktop.data.importing.raw import HEAD_ROWS, Raw, Request, Row
from gnb_desktop.data.importing.readers.grid import RowCollector
from gnb_desktop.data.importing.readers.source import DataFile, damaged, needs_password
from gnb_desktop.data.importing.readers.workbook.extent import check_archive
from gnb_desktop.data.importing.readers.workbook.percentages import Percentages, find_percentages
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.spelling import LONG, written
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import listed
from gnb_desktop.work import Job

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, ParseError, ExpatError)

_TypedRow: TypeAlias = tuple[int, list[Any]]


class _Sheet(NamedTuple):
    cells: CalamineSheet
    merged: list[tuple[tuple[int, int], tuple[int, int]]]


def read_workbook(file: DataFile, request: Request) -> Job[Raw]:
    with _library_errors(file.name), file.open() as stream:
        if stream.read(2) == b"PK":
            check_archive(file.name, stream)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        names = tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
        sheet = _choose_sheet(file.name, book, names, request.options.sheet)
        name = sheet.cells.name
        percentages = find_percentages(file, name, names.index(name))
        raw = yield from _read_sheet(file.name, sheet, percentages, request)
    if len(names) > 1 and request.options.sheet is None:
        others = tuple(other for other in names if other != name)
        sentence = "Read the sheet “{sheet}”, and not {others}."
        raw.notices.insert(0, Notice("sheet", sentence, values={"sheet": name, "others": others}))
    return replace(raw, sheets=names)


@contextmanager
def _library_errors(place: str) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise needs_password(place) from None
    except BaseException as error:
        # A fault in the library's Rust code arrives as a class that cannot be imported.
        if isinstance(error, (CalamineError, *_DAMAGE)) or type(error).__name__ == "PanicException":
            raise damaged(place) from None
        raise


def _choose_sheet(place: str, book: CalamineWorkbook, names: tuple[str, ...], wanted: str | None) -> _Sheet:
    """Return the wanted sheet, or else the first visible one with at least half the cells of any other."""
    if wanted is not None:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        name = (numbered | {n.casefold(): n for n in names} | {n: n for n in names}).get(str(wanted))
        if name is None:
            raise InputError(f"{place} has no sheet “{wanted}”. Its sheets are {listed(names, 15)}.")
        return _open_sheet(book, name)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    best, most = None, 0.0
    for name in (name for name in names if name not in hidden):
        sheet = _open_sheet(book, name)
        if (size := _table_size(sheet)) > 2 * most:
            best, most = sheet, size
    if best is None:
        raise InputError(f"{place} is empty.")
    return best


def _open_sheet(book: CalamineWorkbook, name: str) -> _Sheet:
    try:
        cells = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return _Sheet(book.get_sheet_by_name(name, load_merged_cells=False), [])
    return _Sheet(cells, cells.merged_cell_ranges or [])


def _table_size(sheet: _Sheet) -> float:
    counts = [sum(value != "" for value in row) for _, row in islice(_rows(sheet), HEAD_ROWS)]
    filled = [count for count in counts if count]
    scale = max(1, sheet.cells.height / max(1, len(counts)))
    # A single column is more likely prose than data.
    return (median_high(filled) - 0.99) * len(filled) * scale if filled else 0


def _rows(sheet: _Sheet) -> Iterator[_TypedRow]:
    """Yield each row with its number. A cell that is merged downwards counts for each of its rows."""
    if sheet.cells.start is None:
        return
    left = sheet.cells.start[1]
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, last) in sheet.merged:
        if bottom > top and column == last and 0 <= column - left < sheet.cells.width:
            merges.setdefault(top, []).append((column - left, bottom))
    running: dict[int, tuple[int, Any]] = {}
    rows: Iterator[Any] = sheet.cells.iter_rows(preserve_errors=True)
    width = sheet.cells.width
    for index, values in enumerate(rows):
        row = values[-width:]
        if CellError in map(type, row):
            row = [value.value if isinstance(value, CellError) else value for value in row]
        if merges:
            running = {at: entry for at, entry in running.items() if entry[0] >= index}
            for at, (_, value) in running.items():
                row[at] = value
            running |= {at: (bottom, row[at]) for at, bottom in merges.get(index, ())}
        yield index + 1, row


def _read_sheet(place: str, sheet: _Sheet, percentages: Percentages, request: Request) -> Job[Raw]:
    limits.check_shape(place, sheet.cells.height - 1, sheet.cells.width)
    values = _rows(sheet)
    top, left = sheet.cells.start or (0, 0)
    wanted = HEAD_ROWS + min(request.options.header_row or 0, sheet.cells.height)
    first = list(islice(values, top, top + wanted))
    decimal = request.options.decimal
    notices: list[Notice] = []
    if decimal is None:
        texts = ([value for value in row if isinstance(value, str)] for _, row in first)
        decimal, notices = choose_decimal(texts, False, None)
    rows = (
        (line, _with_percentages(row, [at - left for at in percentages.get(line - 1, ())], decimal))
        for line, row in chain(first, () if request.head_only else values)
    )
    head = list(_as_written(islice(rows, wanted), decimal))
    layout = find_layout(place, head, request)
    missing = layout.declared.missing if request.options.missing is None else request.options.missing
    options = ReadOptions(sheet=sheet.cells.name, decimal=decimal, missing=missing)
    grid = RowCollector(place, layout, options, top + sheet.cells.height, request.allowance)
    yield from grid.add_rows(chain(head, _as_written(islice(rows, -len(head) % grid.block_rows), decimal)))
    while block := list(islice(rows, grid.block_rows)):
        if columns := _full_columns(block, grid):
            yield grid.add_columns(columns, block[-1][0])
        else:
            yield from grid.add_rows(_as_written(block, decimal))
    return grid.finish(notices)


def _with_percentages(row: list[Any], columns: list[int], decimal: str) -> list[Any]:
    """Return the row with 0.1 as 10% in the given columns."""
    for at in columns:
        if 0 <= at < len(row) and type(row[at]) in (float, int):
            row[at] = f"{100 * row[at]:.15g}%".replace(".", decimal)
    return row


def _as_written(rows: Iterable[_TypedRow], decimal: str) -> Iterator[Row]:
    """Yield the rows as a CSV file saved from the sheet has them."""
    return ((line, [written(value, decimal) for value in row]) for line, row in rows)


def _full_columns(block: list[_TypedRow], grid: RowCollector) -> list[Floats | list[str]] | None:
    """Return each column's numbers or texts, or None unless every row is data because it holds a number."""
    columns = list(zip(*(row for _, row in block), strict=True))
    if len(columns) != grid.layout.width or block[0][0] < grid.layout.first_line:
        return None
    numbers = [_numbers(column) if grid.takes_numbers(at) else None for at, column in enumerate(columns)]
    if not np.any([~np.isnan(found) for found in numbers if found is not None], axis=0).all():
        return None
    return [
        [written(value, grid.decimal) for value in column] if found is None else found
        for column, found in zip(columns, numbers, strict=True)
    ]


def _numbers(values: Sequence[Any]) -> Floats | None:
    """Return the values as floats, or None unless each is empty or a number that cannot be a key."""
    if not {float, int, str}.issuperset(types := set(map(type, values))):
        return None
    if str in types:
        if any(value for value in values if type(value) is str):
            return None
        values = [np.nan if value == "" else value for value in values]
    numbers = np.array(values, float) + 0.0  # Without the sign of -0.
    return None if (np.abs(numbers) >= LONG).any() else numbers
