"""A table as three parts of a project file: its description, its texts, and its cells."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from gnb_desktop.bayes.inputs.columns import Kind, Levels
from gnb_desktop.data import limits
from gnb_desktop.data.column import Cells, Column, in_use
from gnb_desktop.data.examples import EXAMPLES, load_example
from gnb_desktop.data.merging import Merging
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.table import Table
from gnb_desktop.messages import Notice, Value
from gnb_desktop.study.storage.archive import open_part, read_array, read_part, write_part
from gnb_desktop.study.storage.documents import read_document, to_json, write_document
from gnb_desktop.work import Job, Progress

_NUMBER, _CODE, _FLAG = np.dtype("<f8"), np.dtype("<i4"), np.dtype("u1")


@dataclass(frozen=True)
class _ColumnEntry:
    """A saved column. `texts` counts its different cells, and is None for a column of numbers."""

    name: str
    kind: Kind
    unit: str
    reason: str
    texts: int | None
    merging: Merging = "usual"
    declared: tuple[str, ...] = ()


@dataclass(frozen=True)
class _NoticeEntry:
    """A saved notice. `text` is the sentence, which in version 1 had its values filled in."""

    id: str
    text: str
    column: str | None = None
    values: dict[str, Value] = field(default_factory=dict)


@dataclass(frozen=True)
class _TableEntry:
    name: str
    rows: int
    columns: tuple[_ColumnEntry, ...]
    target: str | None
    held_out: bool
    notices: tuple[_NoticeEntry, ...]
    example: str | None
    read_as: ReadOptions | None
    kept_test: bool = False

    @property
    def size(self) -> int:
        row = sum((_NUMBER if column.texts is None else _CODE).itemsize for column in self.columns)
        return self.rows * (row + self.held_out + self.kept_test)


def write_table(archive: ZipFile, table: Table) -> Job[None]:
    limits.check_shape(table.name, len(table), len(table.columns))
    # Texts that no cell uses any more were deleted, and must not be written.
    table = replace(table, columns=tuple(replace(c, cells=in_use(c.cells)) for c in table.columns))
    write_part(archive, "table.json", write_document(_describe(table)))
    texts = (column.cells.names for column in table.columns if isinstance(column.cells, Levels))
    write_part(archive, "texts.jsonl", b"".join(to_json(names) + b"\n" for names in texts if names))
    yield Progress(0.5)
    write_part(archive, "cells.bin", *(array.data for array in _arrays(table)))
    yield Progress(1)


def read_table(archive: ZipFile) -> Job[Table]:
    entry = read_document(read_part(archive, "table.json"), _TableEntry)
    _check(entry, Path(archive.filename or "").name)
    columns: list[Column] = []
    texts = BytesIO(read_part(archive, "texts.jsonl"))
    with open_part(archive, "cells.bin", size=entry.size) as cells:
        for c in entry.columns:
            yield Progress(len(columns) / len(entry.columns))
            read = _read_cells(cells, texts, c, entry.rows)
            columns.append(Column(c.name, read, c.kind, c.unit, c.reason, c.merging, declared=c.declared))
        held_out = read_array(cells, _FLAG, entry.rows) > 0 if entry.held_out else None
        kept = read_array(cells, _FLAG, entry.rows) > 0 if entry.kept_test else None
    if texts.read(1):
        raise ValueError("it has more texts than its columns use")
    example = entry.example if _is_example(entry.example, columns) else None
    notices = tuple(Notice(n.id, n.text, n.column, n.values) for n in entry.notices)
    return Table(
        entry.name, tuple(columns), entry.target, held_out, notices, example, entry.read_as, kept_test=kept
    )


def _describe(table: Table) -> _TableEntry:
    columns = []
    for c in table.columns:
        texts = len(c.cells.names) if isinstance(c.cells, Levels) else None
        columns.append(_ColumnEntry(c.name, c.kind, c.unit, c.reason, texts, c.merging, c.declared))
    held_out, kept = table.held_out is not None, table.kept_test is not None
    notices = tuple(_NoticeEntry(n.id, n.sentence, n.column, dict(n.values)) for n in table.notices)
    return _TableEntry(
        table.name,
        len(table),
        tuple(columns),
        table.target,
        held_out,
        notices,
        table.example,
        table.read_as,
        kept,
    )


def _arrays(table: Table) -> Iterator[NDArray[Any]]:
    for cells in (column.cells for column in table.columns):
        values, dtype = (cells.codes, _CODE) if isinstance(cells, Levels) else (cells, _NUMBER)
        yield np.ascontiguousarray(values, dtype)
    for marks in (table.held_out, table.kept_test):
        if marks is not None:
            yield marks.astype(_FLAG)


def _check(entry: _TableEntry, place: str) -> None:
    limits.check_shape(place, entry.rows, len(entry.columns))
    if entry.rows < 0 or (entry.rows and not entry.columns):
        raise ValueError("its number of rows is impossible")
    if len({column.name for column in entry.columns}) < len(entry.columns):
        raise ValueError("two of its columns have the same name")


def _read_cells(cells: IO[bytes], texts: IO[bytes], column: _ColumnEntry, rows: int) -> Cells:
    if column.texts is None:
        numbers = read_array(cells, _NUMBER, rows)
        if np.isinf(numbers).any():
            raise ValueError(f"column “{column.name}” holds an infinite number")
        return numbers
    names: list[str] = []
    while len(names) < column.texts and (line := msgspec.json.decode(texts.readline(), type=list[str])):
        names += line
    codes = read_array(cells, _CODE, rows)
    if len(names) != column.texts or codes.min(initial=-1) < -1 or codes.max(initial=-1) >= len(names):
        raise ValueError(f"the cells of column “{column.name}” do not match its texts")
    return Levels(codes, tuple(names))


def _is_example(name: str | None, columns: Sequence[Column]) -> bool:
    """Return whether the columns are those of the example `name`, on whose cells tabs and lessons rely."""
    if name not in EXAMPLES:
        return False
    bundled = load_example(name).columns
    return len(bundled) == len(columns) and all(map(_same_column, bundled, columns))


def _same_column(a: Column, b: Column) -> bool:
    if (a.name, a.kind, len(a)) != (b.name, b.kind, len(b)):
        return False
    if isinstance(a.cells, Levels) and isinstance(b.cells, Levels):
        return a.cells.names == b.cells.names and np.array_equal(a.cells.codes, b.cells.codes)
    return np.allclose(a.numbers, b.numbers, rtol=1e-12, atol=0, equal_nan=True)
