"""The file or pasted text that a reader is given."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO

import numpy as np

from gnb_desktop.data import limits
from gnb_desktop.data.encoding import CODE_PAGES, EXAMINED_BYTES, detect_encoding
from gnb_desktop.messages import InputError


@dataclass(frozen=True)
class DataFile:
    """A file on disk or in memory. `name` is what messages call it."""

    name: str
    content: Path | bytes

    def open(self) -> BinaryIO:
        return io.BytesIO(self.content) if isinstance(self.content, bytes) else self.content.open("rb")

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(min(size, self.size))

    def tail(self, size: int) -> bytes:
        with self.open() as stream:
            stream.seek(max(0, self.size - size))
            return stream.read()

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def suffix(self) -> str:
        return Path(self.name.lower().removesuffix(".gz")).suffix

    def check(self) -> None:
        """Refuse a device or pipe, an empty file, and one over the size limit."""
        if isinstance(self.content, Path) and not stat.S_ISREG(self.content.stat().st_mode):
            raise InputError(f"{self.name} is not an ordinary file. Save the data to a file, and open that.")
        if self.size == 0:
            raise InputError(f"{self.name} is empty.")
        limits.check_bytes(self.name, self.size)


@dataclass(frozen=True)
class TextFile(DataFile):
    encoding: str

    def open_text(self, newline: str | None = None) -> TextIO:
        """Open the file as text. By default, every kind of line ending reads as a line feed."""
        # A wrong code page lacks some of the bytes. Spelt out, they still keep the classes apart.
        errors = "backslashreplace" if self.encoding in CODE_PAGES else None
        return io.TextIOWrapper(self.open(), self.encoding, errors, newline)

    def count_lines(self) -> int:
        """Return the number of lines, which in old Mac files end in carriage returns."""
        with self.open() as stream:
            blocks = iter(lambda: stream.read(1 << 17), b"")
            return sum(count_byte(it, "\n") or it.count(b"\r") for it in blocks)


def count_byte(data: bytes, character: str) -> int:
    """Count an ASCII character, several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(character)))


def as_text(file: DataFile, encoding: str | None) -> TextFile | None:
    """Return the file with the given or else the detected encoding, or None if it is not text."""
    encoding = encoding or detect_encoding(file.head(EXAMINED_BYTES + 1))
    return TextFile(file.name, file.content, encoding) if encoding else None


def not_text(place: str) -> InputError:
    return InputError(f"{place} holds binary data, so it is no table or is damaged. Save it as CSV or xlsx.")


def damaged(place: str) -> InputError:
    return InputError(f"{place} is damaged or cut short. Save or download it again.")


def needs_password(place: str) -> InputError:
    return InputError(f"{place} is locked with a password. Save a copy without one.")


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
