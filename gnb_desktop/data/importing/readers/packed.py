"""A .gz file, and a zip of one table or of class folders. They are unpacked in memory, never on disk."""

import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO

from gnb_desktop.data import limits
from gnb_desktop.data.encoding import CODE_PAGES, detect_encoding
from gnb_desktop.data.importing.raw import Raw, Request
from gnb_desktop.data.importing.readers import folder
from gnb_desktop.data.importing.readers.source import DataFile, damaged, needs_password
from gnb_desktop.data.importing.readers.workbook.reader import WORKBOOK_SUFFIXES
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import listed
from gnb_desktop.work import Job

_TABLE_SUFFIXES = {
    *(".csv", ".tsv", ".tab", ".data", ".arff", ".json", ".jsonl", ".sav", ".zsav", ".dta"),
    *(".rds", ".parquet", ".gz", *WORKBOOK_SUFFIXES),
}
_NOTES = ("readme", "license", "licence")
_BEST_RATIO = 1032  # Of the deflate algorithm.
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # Flags of a zip entry.


def gunzip(file: DataFile, request: Request) -> DataFile:
    with _unpacking(file.name), file.open() as stream:
        # The last four bytes state the unpacked size, unless the end of the file is lost.
        if limits.MAX_BYTES < int.from_bytes(file.tail(4), "little") <= _BEST_RATIO * file.size:
            raise InputError(
                f"Unpacked, {file.name} is over the limit of 1 GiB, or else it is cut short. "
                "Use a sample of it, or download it again."
            )
        with gzip.open(stream) as unpacked:
            return DataFile(file.name, _read_within_limit(file.name, unpacked, request))


def is_document(file: DataFile) -> bool:
    """Return whether a zip is a workbook or another office document."""
    with _unpacking(file.name), file.open() as stream, zipfile.ZipFile(stream) as archive:
        return any(name == "content.xml" or name.startswith(("xl/", "word/")) for name in archive.namelist())


def read_zip(
    file: DataFile, request: Request, read_table: Callable[[DataFile, Request], Job[Raw]]
) -> Job[Raw]:
    with _unpacking(file.name), file.open() as stream, zipfile.ZipFile(stream) as archive:
        entries = _entries(archive)
        limits.check_unpacked(
            file.name, sum(entry.file_size for entry in entries.values()), request.allowance
        )
        if any(entry.flag_bits & _ENCRYPTED for entry in entries.values()):
            raise needs_password(file.name)
        if any(entry.header_offset < 0 for entry in entries.values()):
            raise damaged(file.name)
        if _are_class_folders(list(entries)):
            texts = {path: partial(archive.read, entry) for path, entry in entries.items()}
            return (yield from folder.read_texts(file.name, texts, request))
        path = _only_table(file.name, list(entries))
        with archive.open(entries[path]) as unpacked:
            content = _read_within_limit(file.name, unpacked, request)
    raw = yield from read_table(DataFile(path.name, content), request)
    if others := tuple(str(other) for other in entries if other != path):
        sentence = "Of the files in {file}, “{table}” was read, and not {others}."
        values = {"file": file.name, "table": path.name}
        raw.notices.append(Notice("files-skipped", sentence, values={**values, "others": others}))
    return raw


@contextmanager
def _unpacking(place: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise InputError(f"{place} is packed in a way that cannot be read here. Unpack it first.") from None
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError):
        raise damaged(place) from None


def _read_within_limit(place: str, stream: IO[bytes] | gzip.GzipFile, request: Request) -> bytes:
    content = io.BytesIO()
    while content.write(stream.read(1 << 22)):
        limits.check_unpacked(place, content.tell(), request.allowance)
    return content.getvalue()


def _entries(archive: zipfile.ZipFile) -> dict[PurePosixPath, zipfile.ZipInfo]:
    """Return the archive's files by path, without clutter and without the folders that enclose them all."""
    # A name that is not marked as UTF-8 is in its maker's encoding, which zipfile takes for cp437.
    unmarked = [entry for entry in archive.infolist() if not entry.flag_bits & _UTF8_NAME]
    names = {entry: entry.filename.encode("cp437", "replace") for entry in unmarked}
    encoding = detect_encoding(b"\n".join(names.values()))
    encoding = encoding if encoding and encoding not in CODE_PAGES else "cp437"
    files = {}
    for entry in archive.infolist():
        name = names[entry].decode(encoding, "replace") if entry in names else entry.filename
        name = name.replace("\\", "/")
        parts = PurePosixPath(name.lstrip("/")).parts
        if parts and not name.endswith("/") and not any(map(folder.is_clutter, parts)):
            files[parts] = entry
    while len({parts[0] for parts in files}) == 1 and min(map(len, files)) > 1:
        files = {parts[1:]: entry for parts, entry in files.items()}
    return {PurePosixPath(*parts): files[parts] for parts in sorted(files)}


def _are_class_folders(paths: list[PurePosixPath]) -> bool:
    texts = [path for path in paths if len(path.parts) > 1 and path.suffix.lower() not in _TABLE_SUFFIXES]
    return len({path.parts[0] for path in texts}) > 1 and 2 * len(texts) > len(paths)


def _only_table(place: str, paths: list[PurePosixPath]) -> PurePosixPath:
    tables = [path for path in paths if path.suffix.lower() in _TABLE_SUFFIXES]
    tables = tables or [path for path in paths if not path.name.lower().startswith(_NOTES)]
    if not tables:
        raise InputError(f"{place} holds no table, and no folders of texts.")
    if len(tables) > 1:
        raise InputError(
            f"{place} holds several files that could be the table: {listed(list(map(str, tables)))}. "
            "Unpack it, and open the ones that you want."
        )
    return tables[0]
