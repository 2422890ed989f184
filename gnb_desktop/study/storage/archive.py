"""The zip around a project. Nothing in it is trusted, least of all its sizes."""

import io
import zipfile
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from gnb_desktop.data import limits

_CHUNK = 1 << 20
# Deflating is slow, so large parts are stored as they are. That also leaves a zip bomb no room.
_LARGEST_TO_DEFLATE = 4 << 20
_LARGEST_TO_INFLATE = 16 << 20


class SmallReads(io.BufferedReader):
    """A file that refuses huge reads, as `zipfile` makes for a list that claims millions of parts."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > 2 * _CHUNK:
            raise ValueError("it has too many parts")
        return super().read(size)


def write_part(archive: zipfile.ZipFile, name: str, *pieces: bytes | memoryview) -> None:
    """Write the pieces end to end. Joining large ones first would stop every other thread meanwhile."""
    size = sum(memoryview(piece).nbytes for piece in pieces)
    limits.check_bytes("This project", size)
    info = zipfile.ZipInfo(name)
    info.compress_type = zipfile.ZIP_DEFLATED if size <= _LARGEST_TO_DEFLATE else zipfile.ZIP_STORED
    info.external_attr = 0o644 << 16
    with archive.open(info, "w") as part:
        for piece in pieces:
            part.write(piece)


def read_part(archive: zipfile.ZipFile, name: str) -> bytes:
    with open_part(archive, name) as part:
        return b"".join(iter(lambda: part.read(_CHUNK), b""))


def read_array(part: IO[bytes], dtype: np.dtype[Any], count: int) -> NDArray[Any]:
    """Return the next values of a part, which is never held whole."""
    values, step = np.empty(count, dtype), _CHUNK // dtype.itemsize
    for start in range(0, count, step):
        piece = values[start : start + step]
        piece[:] = np.frombuffer(part.read(piece.nbytes), dtype, len(piece))
    return values


def open_part(archive: zipfile.ZipFile, name: str, *, size: int | None = None) -> IO[bytes]:
    if name not in archive.namelist():
        raise ValueError(f"its part {name} is missing")
    info = archive.getinfo(name)
    limits.check_bytes(f"Part {name} of {Path(archive.filename or '').name}", info.file_size)
    stored = info.compress_type == zipfile.ZIP_STORED and info.file_size == info.compress_size
    deflated = info.compress_type == zipfile.ZIP_DEFLATED and info.file_size <= _LARGEST_TO_INFLATE
    if not (stored or deflated) or size not in (None, info.file_size):
        raise ValueError(f"its part {name} has the wrong size or packing")
    return archive.open(info)
