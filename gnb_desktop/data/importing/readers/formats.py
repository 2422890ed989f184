"""Picks the reader by what a file holds, whatever it is called."""

import os
import re
from pathlib import Path

from gnb_desktop.data.encoding import EXAMINED_BYTES, encoding_notices, likely_readings
from gnb_desktop.data.importing.cells.tidy import tidy
from gnb_desktop.data.importing.raw import Raw, Request
from gnb_desktop.data.importing.readers import arff, folder, json_data, packed, spss_stata
from gnb_desktop.data.importing.readers.delimited.reader import read_delimited
from gnb_desktop.data.importing.readers.source import DataFile, as_text, not_text, plain_errors
from gnb_desktop.data.importing.readers.workbook.reader import WORKBOOK_SUFFIXES, read_workbook
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.work import Job

FilePath = str | os.PathLike[str]

_ZIP, _GZIP, _OLD_OFFICE = b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_RDS = (
    "{} is R's .rds format. In R, save it as CSV with: "
    'write.csv(readRDS("data.rds"), "data.csv", row.names = FALSE)'
)
_RDATA = (
    "{} is an R workspace. In R, load it, and save a table as CSV with: "
    'write.csv(table, "data.csv", row.names = FALSE)'
)
# How other kinds of file start, and what is said of each.
_REFUSED = {
    rb"%PDF-": "{} is a PDF document, not a table. Get the data as CSV or xlsx, and open that.",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "{} is a picture, not a table. Get the data as CSV or xlsx.",
    rb"\{\\rtf": "{} is a rich text document, not a table. Get the data as CSV or xlsx, and open that.",
    rb"SQLite format": "{} is a database. Export one of its tables as CSV, and open that.",
    rb"version https://git-lfs": "{} is a Git LFS pointer, not the data. Download the file itself.",
    rb"PAR1\x15": "{} is a Parquet file. In Python, save it as CSV with: "
    'pandas.read_parquet("data.parquet").to_csv("data.csv", index=False)',
    rb"X\n\0\0\0[\2\3]|A\n[23]\n\d{6}\n\d{6}\n": _RDS,
    rb"RD[XA][23]\n": _RDATA,
    rb"\x1f\x8b|7z\xbc\xaf|\xfd7zXZ|Rar!\x1a|BZh\d1AY|(?s:.{257})ustar[\0 ]": (
        "{} is a compressed archive of a kind that cannot be opened here. Unpack it, and open what it holds."
    ),
}
# R can pack its files in ways that hide how they start.
_REFUSED_SUFFIXES = {".rds": _RDS, ".rda": _RDATA, ".rdata": _RDATA}
_MARKUP = re.compile(r"\s*<(!doctype|html|\?xml|table|head|meta)\b", re.IGNORECASE)
_ARFF = re.compile(r"(?:\s*+%.*+)*+\s*+@(relation|attribute)\s", re.IGNORECASE)
_JSON = re.compile(r'\s*(\[\s*[\[{"\]]|\{\s*["}])')


def file_at(path: FilePath) -> DataFile:
    return DataFile(Path(path).absolute().name, Path(path))


def read(file: DataFile, request: Request) -> Job[Raw]:
    """Return the cells of a file or folder, tidied."""
    with plain_errors(file.name):
        raw = yield from _read(file, request)
    tidy(raw, request.expected.levels if request.expected else frozenset())
    return raw


def _read(file: DataFile, request: Request) -> Job[Raw]:
    if isinstance(file.content, Path) and file.content.is_dir():
        return (yield from folder.read(file.content, file.name, request))
    file.check()
    start = file.head(4)
    if start.startswith(_GZIP):
        file = packed.gunzip(file, request)
    elif start == _ZIP and not packed.is_document(file):
        return (yield from packed.read_zip(file, request, _read_unpacked))
    return (yield from _read_unpacked(file, request))


def _read_unpacked(file: DataFile, request: Request) -> Job[Raw]:
    file.check()
    start = file.head(512)
    if start.startswith((_ZIP, _OLD_OFFICE)):
        return (yield from read_workbook(file, request))
    if spss_stata.SIGNATURE.match(start):
        return (yield from spss_stata.read(file, request))
    if file.name.startswith(("~$", ".~lock.")):
        raise InputError(f"{file.name} is the lock file of an open workbook. Open the workbook itself.")
    for signature, message in _REFUSED.items():
        if re.match(signature, start):
            raise InputError(_REFUSED_SUFFIXES.get(file.suffix, message).format(file.name))
    raw = yield from _read_text(file, request)
    if file.suffix in WORKBOOK_SUFFIXES:
        sentence = "{file} is no workbook but text, and was read as text."
        raw.notices.append(Notice("misnamed", sentence, values={"file": file.name}))
    return raw


def _read_text(file: DataFile, request: Request) -> Job[Raw]:
    if (text := as_text(file, request.options.encoding)) is None:
        raise not_text(file.name)
    with text.open_text() as stream:
        start = stream.read(1 << 16).lstrip("\ufeff")
    if _MARKUP.match(start):
        raise InputError(f"{file.name} is a web page or XML, not a table. Get the data as CSV or xlsx.")
    if _ARFF.match(start) or (file.suffix == ".arff" and start.lstrip().startswith(("%", "@"))):
        reader = arff.read
    elif _JSON.match(start) or (file.suffix.startswith(".json") and re.search(r"(?m)^ *[\[{]", start)):
        reader = json_data.read
    else:
        reader = read_delimited
    raw = yield from reader(text, request)
    if not request.options.encoding:
        raw.notices[:0] = encoding_notices(file.name, text.encoding)
    if request.head_only:
        raw.readings = likely_readings(file.head(EXAMINED_BYTES + 1))
    return raw
