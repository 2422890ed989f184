"""Classes that are kept in a file of their own."""

from pathlib import Path

import numpy as np

from gnb_desktop.data import formats
from gnb_desktop.data.column import Cells, empty_of, encode, take, text_at, texts_of
from gnb_desktop.data.formats import FilePath
from gnb_desktop.data.names import class_likeness
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.data.raw import Expected, Raw, Request
from gnb_desktop.data.source import plain_errors
from gnb_desktop.data.spelling import is_number
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import counted, quoted
from gnb_desktop.work import Job


def sibling_labels(path: FilePath) -> Path | None:
    """`train_labels.txt`, where it lies beside `train_states.txt`."""
    path = Path(path)
    wanted = path.name.casefold().replace("states", "labels")
    if wanted == path.name.casefold():
        return None
    with plain_errors(f"The folder of {path.name}"):
        return next((file for file in path.parent.iterdir() if file.name.casefold() == wanted), None)


def lacks_classes(raw: Raw) -> bool:
    """Whether no column is named as the class, and the last holds numbers."""
    named = any(class_likeness(name) >= 9 for name in raw.header or ())
    return not named and any(is_number(text_at(raw.columns[-1], row)) for row in (0, -1))


def read_labels(raw: Raw, path: FilePath, options: ReadOptions) -> Job[tuple[str, Cells]]:
    """The name and cells of a class column for `raw`, which gains the notices."""
    source = formats.source_of(path)
    unnamed = ReadOptions(header_row=0, encoding=options.encoding, missing=options.missing)
    found = yield from formats.read(source, Request(unnamed, Expected(one_column=True)))
    rows = len(empty_of(raw.columns[0]))
    if _is_table(found, rows):
        found = yield from formats.read(source, Request(unnamed))
    columns = [cells for cells in found.columns if not empty_of(cells).all()] or found.columns
    if len(empty_of(columns[0])) == 1 < rows:
        columns = [encode(text_at(cells, 0) for cells in columns)]
    name, count = (found.header or [""])[-1], len(empty_of(columns[-1]))
    if count == rows + 1 and found.header is None and _starts_with_name(columns):
        name, count = text_at(columns[-1], 0), rows
        columns = [take(cells, slice(1, None)) for cells in columns]
    if count != rows:
        raise InputError(
            f"{source.name} has {counted(count, 'label')}, but {raw.name} has {counted(rows, 'row')}. "
            "Each row needs one label, in the same order."
        )
    _check_keys(raw, source.name, columns)
    raw.notices += [notice for notice in found.notices if notice.id in ("encoding", "missing-markers")]
    raw.notices.append(Notice("labels-file", f"The classes of {raw.name} come from {source.name}."))
    return ("label" if not name or is_number(name) else name), columns[-1]


def _is_table(found: Raw, rows: int) -> bool:
    """Whether the lines, read whole, all hold a separator."""
    cells = found.columns[0]
    lines = [text_at(cells, row) for row in range(min(50, len(empty_of(cells))))]
    spaced = len(lines) == 1 < rows and " " in lines[0]
    return len(found.columns) == 1 and (spaced or any(all(mark in line for line in lines) for mark in ",;|"))


def _starts_with_name(columns: list[Cells]) -> bool:
    """A first label that recurs is a label, and then there is simply one too many."""
    first, *rest = texts_of(columns[-1])
    return first not in rest or not text_at(columns[0], 0)


def _check_keys(raw: Raw, place: str, columns: list[Cells]) -> None:
    """A column of identifiers beside the labels must not put them in another order than the rows."""
    if len(columns) > 2:
        raise InputError(
            f"{place} has {len(columns)} columns. A file of labels has one, or an id and a label."
        )
    if len(columns) == 1:
        return
    theirs, ours = texts_of(columns[0]), texts_of(raw.columns[0])
    if theirs != ours and set(theirs) == set(ours):
        row = int(np.argmax([a != b for a, b in zip(theirs, ours, strict=True)]))
        raise InputError(
            f"Row {row + 1} is {quoted(theirs[row] or '')} in {place} but {quoted(ours[row] or '')} in "
            f"{raw.name}. Sort both files the same way."
        )
