"""CSV that a spreadsheet opens as it was meant: no cell runs as a formula, and accents survive."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import msgspec
import numpy as np

from gnb_desktop.bayes.inputs import Floats, Levels
from gnb_desktop.data.column import Cells, Column, take
from gnb_desktop.study.files import replacing
from gnb_desktop.work import Job, Progress

_BLOCK_CELLS = 50_000
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?%?")
# Semicolons and tabs too: where they are the list separator, they would start a new cell.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')


def save_csv(columns: Sequence[Column], path: Path) -> Job[None]:
    with replacing(path) as file:
        # Without the mark, Excel reads UTF-8 as the Windows code page.
        file.write(codecs.BOM_UTF8)
        yield from write_csv(columns, file)


def write_csv(columns: Sequence[Column], file: BinaryIO) -> Job[None]:
    file.write(b",".join(_text(column.name) for column in columns) + b"\n")
    rows, step = len(columns[0]), max(1, _BLOCK_CELLS // len(columns))
    for start in range(0, rows, step):
        cells = [_cells(take(column.cells, slice(start, start + step))) for column in columns]
        file.write(b"\n".join(map(b",".join, zip(*cells, strict=True))) + b"\n")
        yield Progress(start / rows)


def _cells(cells: Cells) -> list[bytes]:
    if not isinstance(cells, Levels):
        return _numbers(cells)
    codes = cells.codes.tolist()
    written = {code: _text(cells.names[code]) if code >= 0 else b"" for code in set(codes)}
    return [written[code] for code in codes]


def _numbers(x: Floats) -> list[bytes]:
    # A JSON array is the quickest way to the shortest exact digits.
    listed = msgspec.json.encode(np.asarray(x).tolist())[1:-1] + b","
    return listed.replace(b".0,", b",").replace(b"null", b"").split(b",")[:-1]


def _text(text: str) -> bytes:
    if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
        text = "'" + text
    if _NEEDS_QUOTES.search(text):
        text = '"' + text.replace('"', '""') + '"'
    return text.encode("utf-8", "replace")
