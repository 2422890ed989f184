"""Picks the reader by what a file holds, whatever it is called."""

import os
import re
from pathlib import Path

from gnb_desktop.data.raw import Raw, Request
from gnb_desktop.data.readers import arff, delimited, folder, json_data, workbook
from gnb_desktop.data.source import Source, plain_errors, survey
from gnb_desktop.data.tidy import tidy
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.work import Job, stage

FilePath = str | os.PathLike[str]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_OTHER_FILES = {
    "a PDF document": (b"%PDF-",),
    "a picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"),
    "a compressed archive": (b"\x1f\x8b", b"7z\xbc\xaf", b"\xfd7zXZ", b"Rar!\x1a", b"BZh91AY"),
    "a rich text document": (b"{\\rtf",),
    "a database": (b"SQLite format",),
    "a Parquet file": (b"PAR1\x15",),
    "a Git LFS pointer": (b"version https://git-lfs",),
}
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|head|meta)\b", re.IGNORECASE)
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*[\[{"\]]|\{\s*["}])')


def source_of(path: FilePath) -> Source:
    path = Path(path)
    return Source(path.name or path.absolute().name, path)


def read(source: Source, request: Request) -> Job[Raw]:
    """The source's cells, tidied."""
    with plain_errors(source.name):
        raw = yield from stage(_read(source, request), 0, 0.95)
    yield from stage(tidy(raw, request.expected.levels if request.expected else frozenset()), 0.95, 1)
    return raw


def _read(source: Source, request: Request) -> Job[Raw]:
    if isinstance(source.content, Path) and source.content.is_dir():
        return (yield from folder.read(source.content, source.name, request))
    source.check()
    with source.open() as stream:
        start = stream.read(32)
    if start.startswith(_WORKBOOKS):
        return (yield from workbook.read(source, request))
    if source.name.startswith(("~$", ".~lock.")):
        raise InputError(f"{source.name} is the lock file of an open workbook. Open the workbook itself.")
    for what, starts in _OTHER_FILES.items():
        if start.startswith(starts):
            raise _not_a_table(source, what)
    raw = yield from _read_text(source, request)
    if source.suffix in _WORKBOOK_SUFFIXES:
        raw.notices.append(
            Notice("misnamed", f"{source.name} is no workbook but text, and was read as text.")
        )
    return raw


def _read_text(source: Source, request: Request) -> Job[Raw]:
    found = yield from stage(survey(source, request.options.encoding), 0, 0.03)
    with source.open_text(found.encoding) as stream:
        start = stream.read(1 << 16).lstrip("\ufeff")
    if _MARKUP.match(start):
        raise _not_a_table(source, "a web page or XML")
    if _ARFF.match(start) or (source.suffix == ".arff" and start.lstrip().startswith(("%", "@"))):
        reader = arff.read
    elif _JSON.match(start) or (source.suffix.startswith(".json") and re.search(r"(?m)^ *[\[{]", start)):
        reader = json_data.read
    else:
        reader = delimited.read
    return (yield from stage(reader(source, found, request), 0.03, 1))


def _not_a_table(source: Source, what: str) -> InputError:
    return InputError(f"{source.name} is {what}, not a table. Get the data as CSV or xlsx, and open that.")
