"""Dataclasses as JSON, checked against their types when they are read."""

import json
import re
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

# msgspec reports a broken limit only as text.
_BROKEN_LIMIT = re.compile(r"Expected `(\w+)`(?: of length)? ([<>]=) (\S+) - at (?:`key` in )?`\$(.+)`")
_MOST_ENTRIES = "“{field}” has too many entries: the limit is {limit}."
_FEWEST_ENTRIES = "“{field}” has too few entries: it needs at least {limit}."
_LIMITS = {
    ("str", "<="): "The text in “{field}” is too long: the limit is {limit} characters.",
    ("str", ">="): "“{field}” must not be empty.",
    **{(kind, "<="): _MOST_ENTRIES for kind in ("array", "object")},
    **{(kind, ">="): _FEWEST_ENTRIES for kind in ("array", "object")},
    **{(kind, "<="): "“{field}” must be at most {limit}." for kind in ("int", "float")},
    **{(kind, ">="): "“{field}” must be at least {limit}." for kind in ("int", "float")},
}


def to_json(value: Any) -> bytes:
    """Return a value as JSON. Only the standard encoder passes over a file name's bytes that are no text."""
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode("utf-8", "replace")


def write_document(document: Any) -> bytes:
    # The trip through its own type turns a slider's 3.0 into 3, and proves that the result can be read.
    typed = msgspec.convert(_plain(document), type(document), strict=False)
    return msgspec.json.format(to_json(_plain(typed)), indent=1)


def read_document(data: bytes, kind: type[T]) -> T:
    """Return JSON as a `kind`. Raise ValueError unless it is one, with finite numbers that fit 64 bits."""
    try:
        plain = msgspec.json.decode(data)
        _check_integers(plain)
        return msgspec.convert(plain, kind)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ValueError(fault_in(error)) from error


def fault_in(error: Exception) -> str:
    """Return what is wrong with a document. A broken limit is told in a sentence, with its field."""
    found = _BROKEN_LIMIT.fullmatch(str(error))
    if not found or not (sentence := _LIMITS.get((found[1], found[2]))):
        return str(error)
    steps = re.findall(r"\w+", found[4])
    field = " ▸ ".join(str(int(step) + 1) if step.isdigit() else step for step in steps)
    return sentence.format(field=field, limit=f"{float(found[3]):,.15g}")


def _plain(document: Any) -> Any:
    return msgspec.to_builtins(document, enc_hook=lambda numpy_value: numpy_value.item())


def _check_integers(value: Any) -> None:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_integers(item)
    elif isinstance(value, int) and abs(value) >= 2**63:
        raise ValueError("a whole number in it is too large")
