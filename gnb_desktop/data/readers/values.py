"""What the readers of typed values share."""

import datetime
from collections.abc import Iterable
from dataclasses import replace

from gnb_desktop.data.grid import Grid, collect
from gnb_desktop.data.layout import Layout
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.source import Survey
from gnb_desktop.data.spelling import format_number
from gnb_desktop.work import Job

HEAD_ROWS = 200


def written(value: object, decimal: str = ".") -> str:
    """A typed value as a file of delimited text would have it."""
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return format_number(value).replace(".", decimal)
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def from_records(
    place: str,
    layout: Layout,
    records: Iterable[Iterable[object]],
    count: int,
    found: Survey,
    request: Request,
) -> Job[Raw]:
    """For formats that fix their own header, separator and decimal mark."""
    options = replace(request.options, sheet=None, separator=None, decimal=".", encoding=found.encoding)
    layout.keeps_empty_rows = bool(request.expected and request.expected.keeps_empty_rows)
    layout.padded = False
    rows = ((line, [written(value) for value in record]) for line, record in enumerate(records, 1))
    raw = yield from collect(Grid(place, layout, options, count), rows, found.notices)
    return replace(raw, read_as=replace(raw.read_as, header_row=None), free_form=False)
