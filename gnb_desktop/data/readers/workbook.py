"""Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain, islice
from statistics import median_high
from typing import TYPE_CHECKING, Any, NamedTuple

from gnb_desktop.data import limits
from gnb_desktop.data.decimals import choose_decimal
from gnb_desktop.data.grid import Grid
from gnb_desktop.data.layout import find_layout
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.readers.extent import check_archive
from gnb_desktop.data.readers.values import HEAD_ROWS
from gnb_desktop.data.source import Source
from gnb_desktop.data.spelling import written
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import listed
from gnb_desktop.work import Job, Progress, stage

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook


class _Sheet(NamedTuple):
    cells: "CalamineSheet"
    merged: list[tuple[tuple[int, int], tuple[int, int]]]


def read(source: Source, request: Request) -> Job[Raw]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum

    with _library_errors(source.name), source.open() as stream:
        if stream.read(2) == b"PK":
            yield from check_archive(source.name, stream)
        stream.seek(0)
        book = CalamineWorkbook.from_filelike(stream)
        names = tuple(sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet)
        sheet = yield from stage(_choose_sheet(source.name, book, names, request.options.sheet), 0, 0.4)
        raw = yield from stage(_read_sheet(source.name, sheet, request), 0.4, 1)
    if len(names) > 1 and request.options.sheet is None:
        others = [name for name in names if name != sheet.cells.name]
        raw.notices.insert(
            0, Notice("sheet", f"Read the sheet “{sheet.cells.name}”, and not {listed(others)}.")
        )
    return replace(raw, sheets=names)


@contextmanager
def _library_errors(place: str) -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    damaged = InputError(f"{place} is damaged, cut short or no workbook. Save or download it again.")
    try:
        yield
    except PasswordError:
        raise InputError(f"{place} is locked with a password. Save a copy without one.") from None
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError):
        raise damaged from None
    except BaseException as error:
        # A fault in the library's Rust code arrives as a class that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise damaged from None
        raise


def _choose_sheet(
    place: str, book: "CalamineWorkbook", names: tuple[str, ...], wanted: str | None
) -> Job[_Sheet]:
    """The first visible sheet that holds at least half as much table as any other."""
    from python_calamine import SheetVisibleEnum

    if wanted is not None:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        name = (numbered | {n.casefold(): n for n in names} | {n: n for n in names}).get(str(wanted))
        if name is None:
            raise InputError(f"{place} has no sheet “{wanted}”. Its sheets are {listed(names, 15)}.")
        return _open_sheet(book, name)
    hidden = {sheet.name for sheet in book.sheets_metadata if sheet.visible != SheetVisibleEnum.Visible}
    best, most = None, 0.0
    for done, name in enumerate(name for name in names if name not in hidden):
        yield Progress(done / len(names))
        sheet = _open_sheet(book, name)
        if (size := _table_size(sheet)) > 2 * most:
            best, most = sheet, size
    if best is None:
        raise InputError(f"{place} is empty.")
    return best


def _open_sheet(book: "CalamineWorkbook", name: str) -> _Sheet:
    from python_calamine import MergedCellsNotSupported

    try:
        cells = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return _Sheet(book.get_sheet_by_name(name, load_merged_cells=False), [])
    return _Sheet(cells, cells.merged_cell_ranges or [])


def _table_size(sheet: _Sheet) -> float:
    counts = [sum(value != "" for value in row) for _, row in islice(_rows(sheet), HEAD_ROWS)]
    filled = [count for count in counts if count]
    # A single column is more likely prose than data.
    return (
        (median_high(filled) - 0.99) * len(filled) * max(1, sheet.cells.height / len(counts)) if filled else 0
    )


def _rows(sheet: _Sheet) -> Iterator[tuple[int, list[Any]]]:
    """A cell that is merged down over several rows counts for each of them."""
    from python_calamine import CellError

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


def _read_sheet(place: str, sheet: _Sheet, request: Request) -> Job[Raw]:
    limits.check_shape(place, sheet.cells.height - 1, sheet.cells.width)
    values = _rows(sheet)
    top = (sheet.cells.start or (0, 0))[0]
    wanted = HEAD_ROWS + min(request.options.header_row or 0, sheet.cells.height)
    first = list(islice(values, top, top + wanted))
    decimal = request.options.decimal
    notices: list[Notice] = []
    if decimal is None:
        texts = ([value for value in row if isinstance(value, str)] for _, row in first)
        decimal, notices = choose_decimal(texts, False, None)
    head = ((line, [written(value, decimal) for value in row]) for line, row in first)
    options = ReadOptions(sheet=sheet.cells.name, decimal=decimal, missing=request.options.missing)
    grid = Grid(place, find_layout(place, head, request), options, top + sheet.cells.height)
    yield from grid.add_rows(first if request.head_only else chain(first, values))
    return (yield from grid.finish(notices))
