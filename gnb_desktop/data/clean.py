"""Text cells become numbers, and levels that are spelt in several ways become one."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data.column import Column, counts_of, respell
from gnb_desktop.data.spelling import (
    decimal_mark,
    fold,
    format_number,
    is_code,
    is_number,
    is_plain_number,
    parse_number,
    unit_of,
)
from gnb_desktop.messages import Notice
from gnb_desktop.wording import counted, listed, quoted, series

_PLACEHOLDER = re.compile(
    r"[-–—.*?]+|#.+[!?]|n\.?[ad]\.?|n/a|nan|null|missing|[+-]?inf(inity)?", re.IGNORECASE
)
_WITH_UNIT = re.compile(r"([-−]?[\d.,]+) ?([mck]?m|[mk]?g|m?[lL]|lbs?|ft|in|°[CF]?|m?s|min|h|km/h|mph|years)")
_SHORT_WORDS = {"no", "ja", "si", "sí", "ok", "on", "up"}


def holds_numbers(levels: Levels) -> bool:
    """Whether the cells are numbers with at most a few strays, unlike the levels `2`, `4` and `5more`."""
    sample = levels.codes[:: len(levels.codes) // 3000 | 1]
    codes, counts = np.unique(sample[sample >= 0], return_counts=True)
    numbers = distinct = strays = 0
    for code, count in zip(codes, counts, strict=True):
        if is_number(levels.names[code]):
            numbers, distinct = numbers + count, distinct + 1
        elif not _PLACEHOLDER.fullmatch(levels.names[code]):
            strays += count
    allowed = max(numbers / (4 if distinct > 5 else 19), distinct > 2)
    fractions = distinct > 2 and sum("." in levels.names[code] for code in codes) > len(codes) / 2
    few_words = (distinct > 10 or fractions) and len(codes) - distinct <= 2 and strays <= numbers
    return bool(numbers and (strays <= allowed or few_words))


def without_unit(column: Column) -> tuple[Column, list[Notice]]:
    """`12 kg` becomes 12 where nearly all cells are in kg. Cells in another unit stay as they are."""
    levels = column.cells
    if not isinstance(levels, Levels):
        return column, []
    sample = levels.names[:200]
    units = Counter(
        match[2] for name in sample if (match := _WITH_UNIT.fullmatch(name)) and is_number(match[1])
    )
    unit = column.unit or max(units, key=units.__getitem__, default="")
    if units[unit] < (1 if column.unit else max(3, 0.8 * len(sample))):
        return column, []

    def spell(name: str) -> str:
        match = _WITH_UNIT.fullmatch(name)
        return match[1] if match and match[2] == unit else name

    notice = Notice("number-format", f"“{column.name}” was read as numbers in {unit}.", column.name)
    return replace(column, cells=respell(levels, spell), unit=unit), [notice]


def as_numbers(column: Column, decimal: str, insist: bool = False) -> tuple[Column, list[Notice]]:
    """Respell every number plainly. Strays and zero-padded codes keep their text.

    The column's own cells overrule the file's `decimal`, unless the user insists on that mark.
    """
    column = without_unit(column)[0] if column.unit else column
    levels = column.cells
    if not isinstance(levels, Levels):
        return column, []
    mark = decimal if insist else decimal_mark(levels.names) or decimal
    other_mark: list[str] = []
    dressed: list[str] = []

    def spell(name: str) -> str:
        if mark == "." and is_plain_number(name):
            return name
        if math.isnan(value := parse_number(name, mark)):
            if math.isnan(value := parse_number(name, ",."[mark == ","])):
                return name
            other_mark.append(name)
        elif not is_plain_number(name.replace(mark, ".")) or (mark == "," and "." in name):
            dressed.append(name)
        return name if is_code(name) and name.lstrip("+-").isdigit() else format_number(value)

    plain = respell(levels, spell)
    units = sorted({unit_of(name) for name in dressed} - {""})
    column = replace(column, cells=plain, unit=column.unit or (units[0] if len(units) == 1 else ""))
    if not len(column.strays) and not any(is_code(name) for name in plain.names):
        column = replace(column, cells=column.numbers)
    notices = []
    for key, written in (("number-format", dressed), ("mixed-decimal-marks", other_mark)):
        if written:
            text = f"In “{column.name}”, cells such as {quoted(written[0])} were read as numbers: "
            notices.append(Notice(key, f"{text}{spell(written[0])}.", column.name))
    if len(units) > 1:
        text = f"“{column.name}” mixes {listed(units)}. The numbers were taken as written, not converted."
        notices.append(Notice("mixed-units", text, column.name))
    return column, notices


def stray_notices(column: Column, place: str = "") -> list[Notice]:
    if column.kind != "number" or not isinstance(column.cells, Levels) or not len(column.strays):
        return []
    count = len(column.strays)
    named = series([f"{quoted(column.cell(row))} in row {row + 1}" for row in column.strays[:5]], count)
    verbs = "is no number and counts" if count == 1 else "are no numbers and count"
    text = (
        f"In “{column.name}”{place and f' of {place}'}, {counted(count, 'cell')} {verbs} as missing: {named}."
    )
    return [Notice("stray-cells", text, column.name)]


def spellings(levels: Levels) -> list[list[str]]:
    """Groups of levels that differ only in spacing or letter case, each with its commonest first."""
    by_key = defaultdict(list)
    for code, name in enumerate(levels.names):
        by_key[fold(name)].append(code)
    groups = [group for group in by_key.values() if len(group) > 1]
    if not groups:
        return []
    counts = counts_of(levels)
    return [
        [levels.names[code] for code in sorted(group, key=lambda code: -counts[code])] for group in groups
    ]


def is_short_code(name: str, levels: Iterable[str]) -> bool:
    """`Aa` and `aa` may be different things. `No` and `no`, in a column of words, are not."""
    key = fold(name)
    return len(key) <= 2 and not (key in _SHORT_WORDS and any(len(level) > 2 for level in levels))


def merged(levels: Levels, groups: Iterable[list[str]]) -> Levels:
    usual = {name: group[0] for group in groups for name in group}
    return respell(levels, lambda name: usual.get(name, name))


def merge_spellings(column: Column) -> tuple[Column, list[Notice]]:
    levels = column.cells
    if not isinstance(levels, Levels):
        return column, []
    groups = spellings(levels)
    codes = [group for group in groups if is_short_code(group[0], levels.names)]
    words = [group for group in groups if not is_short_code(group[0], levels.names)]
    notices = []
    if words:
        column = replace(column, cells=merged(levels, words))
        changes = series([f"{listed(group[1:])} as {quoted(group[0])}" for group in words[:4]], len(words))
        text = f"In “{column.name}”, levels spelt almost alike were read as one: {changes}."
        notices.append(Notice("levels-merged", text, column.name))
    if codes:
        text = f"In “{column.name}”, {listed(codes[0])} differ only in case. They may be codes, so they "
        notices.append(
            Notice("codes-differ-in-case", text + "stay apart unless you merge them.", column.name)
        )
    return column, notices
