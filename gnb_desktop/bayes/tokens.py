"""Texts into words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import compress, count

import numpy as np

from gnb_desktop.bayes.bags import runs
from gnb_desktop.bayes.inputs import Convention, Ints, Tokens
from gnb_desktop.work import Job, Progress

_CHUNK_CHARACTERS = 1 << 17
_END = "\0"


class _Blanks(dict[int, int]):
    """A table for `str.translate` that turns all but word characters into spaces. It fills as it is used."""

    def __init__(self, in_word: Callable[[str], bool]) -> None:
        self._in_word = in_word

    def __missing__(self, code: int) -> int:
        self[code] = code if self._in_word(chr(code)) else ord(" ")
        return self[code]


_BLANKS = {
    "textbook": _Blanks(lambda character: unicodedata.category(character)[0] in "LMN"),
    "scikit-learn": _Blanks(lambda character: character.isalnum() or character == "_"),
}
_SHORTEST = {"textbook": 1, "scikit-learn": 2}


def _spaced(text: str, convention: Convention) -> str:
    if convention == "textbook":
        folded = unicodedata.normalize("NFC", unicodedata.normalize("NFC", text).casefold())
    else:
        folded = text.lower()
    return folded.translate(_BLANKS[convention])


def split_words(text: str, convention: Convention) -> list[str]:
    return [word for word in _spaced(text, convention).split() if len(word) >= _SHORTEST[convention]]


def word_spans(text: str, convention: Convention) -> list[tuple[int, int, str]]:
    """Each word, with its start and end in `text` as it was typed."""
    found = re.finditer("[^ ]+", text.translate(_BLANKS[convention]))
    return [(*run.span(), word) for run in found for word in split_words(run[0], convention)]


def tokenise(texts: Sequence[str | None], convention: Convention) -> Job[Tokens]:
    """The fast form of `split_words`, for many texts. Words are numbered as they first appear."""
    index: dict[bytes, int] = defaultdict(count(1).__next__, {_END.encode(): 0})
    ids: list[Ints] = [np.zeros(0, dtype=np.int32)]
    lengths = [np.zeros(1, dtype=int)]
    missing = np.zeros(len(texts), dtype=bool)
    for start in range(0, len(texts), 1 << 14):
        batch = texts[start : start + (1 << 14)]
        missing[start : start + len(batch)] = [text is None for text in batch]
        filled = [text or "" for text in batch]
        for run in runs(np.fromiter(map(len, filled), int, len(filled)), _CHUNK_CHARACTERS):
            found = _number_words(filled[run], convention, index)
            ids.append(found)
            yield Progress((start + run.stop) / len(texts))
    vocabulary = b" ".join(index).decode().split(" ")
    wanted = np.fromiter(map(len, vocabulary), int, len(vocabulary)) >= _SHORTEST[convention]
    wanted[0] = False
    renumbered = (wanted.cumsum() - 1).astype(np.int32)
    for i, found in enumerate(ids):
        keep = wanted.take(found)
        lengths.append(np.diff(keep.cumsum()[found == 0], prepend=0))
        ids[i] = renumbered.take(found[keep])
    starts = np.concatenate(lengths).cumsum()
    return Tokens(np.concatenate(ids), starts, tuple(compress(vocabulary, wanted.tolist())), missing)


def _number_words(texts: list[str], convention: Convention, index: dict[bytes, int]) -> Ints:
    """The texts' word ids, with a 0 after each text. ASCII, the usual case, is cleaned in one go."""
    ready = [text if text.isascii() and _END not in text else _spaced(text, convention) for text in texts]
    words = f" {_END} ".join([*ready, ""]).encode().translate(_ASCII[convention]).split()
    return np.fromiter(map(index.__getitem__, words), np.int32, len(words))


def _ascii_table(convention: Convention) -> bytes:
    cleaned = _spaced(bytes(range(1, 128)).decode(), convention)
    return (_END + cleaned).encode() + bytes(range(128, 256))


_ASCII = {"textbook": _ascii_table("textbook"), "scikit-learn": _ascii_table("scikit-learn")}
