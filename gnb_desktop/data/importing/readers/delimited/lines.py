"""The lines of a text, to be taken one by one or a block at a time."""

from collections.abc import Iterator
from copy import copy
from itertools import tee
from typing import NamedTuple, TextIO, TypeVar

import numpy as np

from gnb_desktop.data.importing.readers.source import count_byte, not_text

T = TypeVar("T")

# Small enough to stay in the processor's cache.
_READ_AT_ONCE = 1 << 18


class Piece(NamedTuple):
    """Whole lines in UTF-8, each ended by a line feed."""

    data: bytes
    lines: int


class Lines:
    """An iterator of lines without their endings. Its `copy` reads ahead without using them up."""

    def __init__(self, pieces: Iterator[Piece], split: tuple[str, ...] = (), at: int = 0) -> None:
        self._pieces, self._split, self._at = pieces, split, at

    def __copy__(self) -> "Lines":
        return Lines(copy(self._pieces), self._split, self._at)

    def __iter__(self) -> "Lines":
        return self

    def __next__(self) -> str:
        if self._at == len(self._split):
            self._split, self._at = tuple(next(self._pieces).data[:-1].decode().split("\n")), 0
        self._at += 1
        return self._split[self._at - 1]

    def take_block(self, lines: int) -> list[Piece]:
        """Use up at least that many lines, or all that are left, and return them unsplit."""
        rest, self._at = self._split[self._at :], len(self._split)
        block = [Piece("\n".join([*rest, ""]).encode(), len(rest))] if rest else []
        lines -= len(rest)
        while lines > 0 and (piece := next(self._pieces, None)):
            block.append(piece)
            lines -= piece.lines
        return block


def read_lines(place: str, stream: TextIO) -> Lines:
    """Return the lines of a stream, without a byte order mark or DOS's end-of-file mark."""
    return Lines(peekable(_pieces(place, stream)))


def peekable(items: Iterator[T]) -> Iterator[T]:
    """Return an iterator whose `copy` reads ahead without using its items up."""
    return tee(items, 1)[0]


def _pieces(place: str, stream: TextIO) -> Iterator[Piece]:
    for number, text in enumerate(iter(lambda: stream.read(_READ_AT_ONCE) + stream.readline(), "")):
        data = (text if number else text.lstrip("\ufeff")).removesuffix("\x1a").encode()
        if b"\0" in data:
            raise not_text(place)
        if b"\r" in data:
            data = _with_line_feeds(data)
        if data:
            data = data if data.endswith(b"\n") else data + b"\n"
            yield Piece(data, count_byte(data, "\n"))


def _with_line_feeds(data: bytes) -> bytes:
    values = np.frombuffer(data + b" ", np.uint8)
    if not ((values[:-1] == ord("\r")) & (values[1:] != ord("\n"))).any():
        return data.replace(b"\r", b"")  # Far quicker than a search for two bytes.
    return data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
