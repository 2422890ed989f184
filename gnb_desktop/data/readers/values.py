"""What the readers of ARFF and JSON share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from gnb_desktop.data.grid import Grid
from gnb_desktop.data.layout import Layout
from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.source import Survey
from gnb_desktop.work import Job

HEAD_ROWS = 200


def from_records(
    place: str,
    layout: Layout,
    records: Iterable[Sequence[object]],
    count: int,
    found: Survey,
    request: Request,
) -> Job[Raw]:
    """For formats that fix their own header, separator and decimal mark."""
    options = replace(request.options, sheet=None, separator=None, decimal=".", encoding=found.encoding)
    layout.keeps_empty_rows = bool(request.expected and request.expected.keeps_empty_rows)
    layout.padded = False
    grid = Grid(place, layout, options, count)
    yield from grid.add_rows(enumerate(records, 1))
    raw = yield from grid.finish(found.notices)
    return replace(raw, read_as=replace(raw.read_as, header_row=None), free_form=False)
