"""A file or pasted text, and how its bytes become text."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO

import numpy as np

from gnb_desktop.data import limits
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.work import Job, Progress

# Given more code pages to choose from, chardet takes short Western files for Cyrillic or Japanese.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_BLOCK = 1 << 17
_SAMPLE = 1 << 15


@dataclass(frozen=True)
class Source:
    name: str
    content: Path | bytes

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def open_text(self, encoding: str) -> TextIO:
        """Every kind of line ending reads as a line feed."""
        # Other code pages are taken for cp1252. Bytes that it lacks are spelt out, so classes stay apart.
        return io.TextIOWrapper(self.open(), encoding, "backslashreplace" if encoding == "cp1252" else None)

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def check(self) -> None:
        if isinstance(self.content, Path) and not stat.S_ISREG(self.content.stat().st_mode):
            raise InputError(f"{self.name} is not an ordinary file. Save the data to a file, and open that.")
        if self.size == 0:
            raise InputError(f"{self.name} is empty.")
        limits.check_bytes(self.name, self.size)


@dataclass(frozen=True)
class Survey:
    encoding: str
    lines: int
    line_feeds: bool
    notices: tuple[Notice, ...]


def survey(source: Source, encoding: str | None) -> Job[Survey]:
    """One quick pass, to count the lines and to find where plain ASCII ends."""
    lines, feeds, foreign, control = 0, False, None, False
    with source.open() as stream:
        while block := stream.read(_BLOCK):
            values = np.frombuffer(block, np.uint8)
            found = np.count_nonzero(values == 10)
            lines, feeds = lines + int(found or np.count_nonzero(values == 13)), feeds or bool(found)
            if foreign is None and values.max() > 127:
                foreign = stream.tell() - len(block) + int(np.argmax(values > 127))
            control = control or values[:_SAMPLE].min() < 9
            if stream.tell() % (1 << 24) == 0:
                yield Progress(stream.tell() / source.size)
        stream.seek(max(0, (foreign or 0) // 4 * 4 - 256))
        sample = stream.read(_SAMPLE if control or foreign is not None else 0)
    if encoding is not None:
        return Survey(encoding, lines, feeds, ())
    # Plain ASCII says nothing about an encoding, and is not worth loading chardet for.
    encoding = encoding_of(source.name, sample) if sample else "utf-8"
    return Survey(encoding, lines, feeds, encoding_notices(source.name, encoding))


def encoding_notices(place: str, encoding: str) -> tuple[Notice, ...]:
    text = (
        f"{place} was read as Western text ({encoding}). If letters look wrong, choose its encoding, such "
        "as cp1250 for Central European, cp1251 for Cyrillic or cp932 for Japanese."
    )
    return () if encoding.startswith("utf") else (Notice("encoding", text),)


def encoding_of(place: str, data: bytes) -> str:
    import chardet

    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) or 1, compat_names=False)
    if found["encoding"] is None:
        raise not_text(place)
    return found["encoding"].lower().replace("ascii", "utf-8")


def not_text(place: str) -> InputError:
    return InputError(f"{place} holds binary data, so it is no table or is damaged. Save it as CSV or xlsx.")


@contextmanager
def plain_errors(place: str) -> Iterator[None]:
    """Put into words what goes wrong between the disk and the text."""
    try:
        yield
    except (FileNotFoundError, NotADirectoryError):
        raise InputError(f"{place} was not found. Check its name and folder.") from None
    except PermissionError:
        raise InputError(
            f"{place} is locked, or you may not read it. Close it in any other program, and try again."
        ) from None
    except OSError as error:
        raise InputError(f"{place} could not be read: {error.strerror or error}.") from None
    except UnicodeError:
        raise InputError(
            f"Some of {place} is not text in the encoding that it was read with: it is cut short, or in "
            "another encoding. Choose its encoding, or save it again as UTF-8."
        ) from None
