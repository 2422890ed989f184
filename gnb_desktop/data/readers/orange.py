"""Orange's tables: delimited text whose header also gives each column's type and role."""

import re
from typing import NamedTuple

from gnb_desktop.bayes.inputs import Kind
from gnb_desktop.data.raw import Declared, Row

_TYPES: dict[str, Kind] = {
    **dict.fromkeys(("c", "continuous", "numeric", "n"), "number"),
    **dict.fromkeys(("d", "discrete", "categorical"), "category"),
    **dict.fromkeys(("s", "string", "text"), "text"),
    **dict.fromkeys(("t", "time", "basket"), "ignore"),
}
_CLASS = {"class", "c"}
_META = {"meta", "m"}
_UNUSED = {"ignore", "i", "weight", "w"}
_PREFIXED = re.compile(r"(?=\w)([cmi]?)([CDST]?)#(.+)")


class Header(NamedTuple):
    names: list[str]
    declared: Declared
    header: int  # The positions, among the rows, of the names and of the first row of data.
    first: int


def find_header(rows: list[Row], line: int | None, suffix: str) -> Header | None:
    """Such a header among the first rows that are not blank. `line` is where the user says that it starts."""
    for at, (number, names) in enumerate(rows[:10]):
        if line in (None, number) and (found := _in_three_rows(rows, at, suffix) or _in_one_row(names, at)):
            return found
    return None


def _in_three_rows(rows: list[Row], at: int, suffix: str) -> Header | None:
    """The row of types or the row of roles may be blank, and so absent from `rows`."""
    (line, names), first = rows[at], at + 1
    types: list[str] = []
    roles: list[str] = []
    if first < len(rows) and all(not cell or cell in _TYPES or " " in cell for cell in rows[first][1]):
        types, first = rows[first][1], first + 1
    if first < len(rows) and _are_roles(rows[first][1], rows[first][0] == line + 2):
        roles, first = rows[first][1], first + 1
    room = first < len(rows) and rows[first][0] >= line + 3
    keywords = [cell for cell in types if cell in _TYPES]
    spelt_out = any(len(word) > 4 for word in keywords) or (
        "class" in roles and ("" in roles or bool(keywords))
    )
    if not (room and len(names) >= len(types) and (spelt_out or (suffix == ".tab" and keywords))):
        return None
    types, roles = ((row + [""] * len(names))[: len(names)] for row in (types, roles))
    return Header(names, _declared(types, roles), at, first)


def _are_roles(cells: list[str], in_place: bool) -> bool:
    flags = " ".join(cells).split()
    known = all(flag in _CLASS | _META | _UNUSED or "=" in flag for flag in flags)
    return known and (in_place or "class" in flags)


def _in_one_row(names: list[str], at: int) -> Header | None:
    """As in `C#age` and `cD#diagnosis`."""
    prefixed = [_PREFIXED.fullmatch(name) for name in names]
    if at or 2 * sum(map(bool, prefixed)) <= len(names):
        return None
    parts = [match.groups() if match else ("", "", name) for match, name in zip(prefixed, names, strict=True)]
    declared = _declared([part[1].lower() for part in parts], [part[0] for part in parts])
    return Header([part[2] for part in parts], declared, at, at + 1)


def _declared(types: list[str], roles: list[str]) -> Declared:
    declared = Declared()
    for at, (written, role) in enumerate(zip(types, roles, strict=True)):
        flags = set(role.split())
        kind = _TYPES.get(written, "category") if written else None
        # Orange keeps every string among its metas, the documents of a corpus too.
        if flags & _UNUSED or (flags & _META and kind != "text"):
            kind = "ignore"
        if kind:
            declared.kinds[at] = kind
        if flags & _CLASS and declared.target is None:
            declared.target = at
    return declared
