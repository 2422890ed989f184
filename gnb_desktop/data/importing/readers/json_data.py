"""JSON: a list of records, one record a line, named columns, or the lane data's states and labels."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from gnb_desktop.data import limits
from gnb_desktop.data.importing.header.layout import Layout, find_layout
from gnb_desktop.data.importing.raw import HEAD_ROWS, Raw, Request, Row
from gnb_desktop.data.importing.readers.grid import RowCollector
from gnb_desktop.data.importing.readers.source import TextFile
from gnb_desktop.data.spelling import written
from gnb_desktop.messages import InputError
from gnb_desktop.work import Job

_SPACE = re.compile(r"\s*")
_FIRST_ROW = re.compile(r"\s*\[\s*(?=[\[{])")
# Numbers stay text. The hooks are Python, so other threads get their turn within a long document.
_DECODER = json.JSONDecoder(
    parse_float=lambda digits: digits, parse_int=lambda digits: digits, object_hook=lambda item: item
)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")
_INVALID = "{} is not valid JSON at line {}, column {}: {}."
_CUT_SHORT = "{} is not valid JSON at line {}, column {}: it stops early, so it may be cut short."

Rows = Sequence[Sequence[Any]]
HeaderAndRows = tuple[list[Any] | None, Rows]


def read(file: TextFile, request: Request) -> Job[Raw]:
    with file.open_text() as stream:
        text = stream.read().lstrip("\ufeff")
    try:
        _check_size(file.name, text)
        document = _parse(text)
        del text
        header, rows = _tabulate(file.name, document)
        rows = rows[:HEAD_ROWS] if request.head_only else rows
        return (yield from _read_rows(file, header, rows, request))
    except json.JSONDecodeError as error:
        where = (file.name, error.lineno, error.colno, error.msg.lower())
        cut = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        raise InputError((_CUT_SHORT if cut else _INVALID).format(*where)) from None
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply to be a table.") from None


def _read_rows(file: TextFile, header: list[Any] | None, rows: Rows, request: Request) -> Job[Raw]:
    if header is None:
        layout = find_layout(file.name, _numbered(rows), request)
    else:
        layout = Layout(list(map(_cell, header)), 0, 1, len(header))
    layout.keeps_empty_rows = bool(request.expected and request.expected.keeps_empty_rows)
    layout.padded = False
    options = replace(request.options, sheet=None, separator=None, decimal=".", encoding=file.encoding)
    grid = RowCollector(file.name, layout, options, len(rows), request.allowance)
    yield from grid.add_rows(_numbered(rows))
    raw = grid.finish()
    return replace(raw, read_as=replace(raw.read_as, header_row=None), free_form=False)


def _numbered(rows: Rows) -> Iterator[Row]:
    return enumerate((list(map(_cell, row)) for row in rows), 1)


def _check_size(place: str, text: str) -> None:
    """Refuse too large a document by its first row and its commas, since parsing multiplies its size."""
    if first := _FIRST_ROW.match(text):
        limits.check_shape(place, 1, len(_DECODER.raw_decode(text, first.end())[0]))
    limits.check_cells(place, text.count(","))


def _parse(text: str) -> Any:
    values, at = [], 0
    while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
        value, at = _DECODER.raw_decode(text, at)
        values.append(value)
    return values[0] if len(values) == 1 else values


def _tabulate(place: str, document: Any) -> HeaderAndRows:
    if isinstance(document, dict):
        return _from_object(place, document)
    if not isinstance(document, list) or not document:
        raise InputError(f"{place} has no rows of data.")
    if not any(isinstance(item, dict) for item in document):
        return None, [item if isinstance(item, list) else [item] for item in document]
    for number, item in enumerate(document, 1):
        if not isinstance(item, dict):
            raise InputError(f"Item {number} of {place} is not a record like the others.")
    records = [dict(_flat(item)) if dict in map(type, item.values()) else item for item in document]
    names: dict[str, Any] = {}
    for record in records:
        names |= record
    if not names:
        raise InputError(f"{place} has no rows of data.")
    limits.check_shape(place, len(records), len(names))
    return list(names), [tuple(map(record.get, names)) for record in records]


def _from_object(place: str, document: dict[str, Any]) -> HeaderAndRows:
    lists = {key: value for key, value in document.items() if isinstance(value, list) and value}
    if "states" in lists:
        return _from_states(place, lists["states"], document.get("labels"))
    if "columns" in lists and "data" in lists and all(isinstance(row, list) for row in lists["data"]):
        return lists["columns"], lists["data"]
    tables = [value for value in lists.values() if isinstance(value[0], dict | list)]
    if len(tables) == 1 and not any(len(v) == len(tables[0]) for v in lists.values() if v is not tables[0]):
        return _tabulate(place, tables[0])
    if not tables and lists and len(lists) == len(document) and len({len(v) for v in lists.values()}) == 1:
        return list(lists), [list(row) for row in zip(*lists.values(), strict=True)]
    if document and all(isinstance(value, dict) for value in document.values()):
        return _from_nested(place, document)
    if lists or not document:
        raise InputError(f"{place} holds no one table. Use a list of records, or “states” and “labels”.")
    return _tabulate(place, [document])


def _from_states(place: str, states: list[Any], labels: Any) -> HeaderAndRows:
    header, rows = _tabulate(place, states)
    if labels is None:
        return header, rows
    if not isinstance(labels, list) or len(labels) != len(rows):
        raise InputError(f"{place} has {len(rows):,} states, but not a list of as many labels.")
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise InputError(
                f"State {number} of {place} has {len(row)} values, but the first has {len(rows[0])}."
            )
    names = header or [""] * len(rows[0])
    return [*names, "label"], [[*row, label] for row, label in zip(rows, labels, strict=True)]


def _from_nested(place: str, document: dict[str, dict[str, Any]]) -> HeaderAndRows:
    """Return the table in an object of objects: pandas' columns keyed by row number, or else records."""
    keys = list({key: None for column in document.values() for key in column})
    if keys and all(key.isdigit() for key in keys):
        limits.check_shape(place, len(keys), len(document))
        return list(document), [[column.get(key) for column in document.values()] for key in keys]
    records = list(document.values())
    if len(records) == 1 and any(isinstance(value, list) for value in records[0].values()):
        return _from_object(place, records[0])
    return _tabulate(place, records)


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _cell(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(_cell, value))
    text = str(value).lower() if isinstance(value, bool) else written(value)
    # JSON can spell half of a character, which no file could then hold.
    return text if text.isascii() else _HALF_CHARACTER.sub("\ufffd", text)
