"""Weka's ARFF, dense or sparse."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from gnb_desktop.bayes.inputs import Kind
from gnb_desktop.data.layout import Layout
from gnb_desktop.data.names import class_likeness
from gnb_desktop.data.raw import Declared, Raw, Request
from gnb_desktop.data.readers.values import HEAD_ROWS, from_records
from gnb_desktop.data.source import Source, Survey
from gnb_desktop.messages import InputError
from gnb_desktop.wording import quoted
from gnb_desktop.work import Job

_ATTRIBUTE = re.compile(r"""@attribute\s+('(?:\\.|[^'\\])*'|"[^"]*"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
_WEIGHT = re.compile(r",\s*\{\s*[\d.]+\s*\}$")
_CAUSES = {
    "BadDataFormat": "does not have one value for each attribute, so the file may be cut short",
    "BadNominalValue": "has a value that its attribute does not list",
    "BadNumericalValue": "has a word where its attribute needs a number",
    "BadAttributeName": "repeats an attribute's name",
    "BadAttributeType": "declares a type other than numeric, nominal, string or date",
}


class _Lines:
    """The file's lines in the narrower spelling that liac-arff takes."""

    def __init__(self, place: str, stream: Iterable[str]) -> None:
        self.place, self.stream = place, stream
        self.number, self.text = 0, ""
        self.header_lines = 0

    def __iter__(self) -> Iterator[str]:
        yield "@relation data"
        for line in self.stream:
            self.number += 1
            self.text = line = line.lstrip("\ufeff").strip()
            if self.header_lines:
                if _WEIGHT.search(line) and not line.startswith("%"):
                    raise self.error("gives its row a weight, which Naive Bayes here does not use")
                yield line
            elif match := _ATTRIBUTE.fullmatch(line):
                yield f"@attribute {match[1]} {_plain_type(match[2])}"
            elif line.lower().startswith("@data"):
                self.header_lines = self.number
                yield "@data"
            elif not line.lower().startswith("@relation"):
                yield line

    def error(self, cause: str) -> InputError:
        return InputError(f"Line {self.number} of {self.place} {cause}: {quoted(self.text)}.")

    def explain(self, error: Exception) -> InputError:
        if type(error).__name__ == "BadLayout" and not self.header_lines:
            return InputError(f"{self.place} has no attributes or no @data line. It may be cut short.")
        return self.error(_CAUSES.get(type(error).__name__, "is not valid ARFF"))


def read(source: Source, found: Survey, request: Request) -> Job[Raw]:
    with source.open_text(found.encoding) as stream:
        lines = _Lines(source.name, stream)
        rows = _decode(lines)
        attributes = next(rows)
        kinds = {at: _kind(declared) for at, (_, declared) in enumerate(attributes)}
        names = [name for name, _ in attributes]
        # Weka takes the last attribute as the class.
        by_custom = kinds[len(names) - 1] == "category" and max(map(class_likeness, names)) < 9
        layout = Layout(names, 0, 1, len(names), Declared(kinds, len(names) - 1 if by_custom else None))
        if request.options.missing is None:
            # ARFF has its own marker, so a level called NA is meant.
            request = replace(request, options=replace(request.options, missing=("?",)))
        records = (["?" if value is None else value for value in row] for row in rows)
        head = islice(records, HEAD_ROWS if request.head_only else None)
        count = found.lines - lines.header_lines
        return (yield from from_records(source.name, layout, head, count, found, request))


def _decode(lines: _Lines) -> Iterator[Any]:
    """The attributes, and then each row."""
    import arff

    try:
        document = arff.load(iter(lines), return_type=arff.DENSE_GEN)
        if not document["attributes"]:
            raise InputError(f"{lines.place} has no attributes.")
        yield document["attributes"]
        yield from document["data"]
    except (InputError, UnicodeError):
        raise
    except (arff.ArffException, ValueError, LookupError, TypeError, OverflowError) as error:
        raise lines.explain(error) from None


def _plain_type(declared: str) -> str:
    if declared.startswith("{"):
        return declared[: declared.rfind("}") + 1] or declared
    word = re.split(r"[\s\[(%]", declared.lower())[0]
    # liac-arff refuses dates, and would cut the fraction off an "integer".
    return {"date": "string", "integer": "numeric"}.get(word, word)


def _kind(declared: str | list[str]) -> Kind:
    return "category" if isinstance(declared, list) else "text" if declared == "STRING" else "number"
