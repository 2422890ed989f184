"""Orange's tables: delimited text whose header also gives each column's type and role."""

import re

from gnb_desktop.bayes.inputs import Kind
from gnb_desktop.data.raw import Declared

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


def read_header(rows: list[list[str]], suffix: str) -> tuple[list[str], Declared, int] | None:
    """The names, what is declared and the header's height, if the rows begin with such a header."""
    names = rows[0]
    if len(rows) == 3 and _are_types_and_roles(rows[1], rows[2], suffix):
        types, roles = (row + [""] * (len(names) - len(row)) for row in rows[1:])
        return names, _declared(types[: len(names)], roles[: len(names)]), 3
    prefixed = [_PREFIXED.fullmatch(name) for name in names]
    if 2 * sum(map(bool, prefixed)) <= len(names):
        return None
    parts = [match.groups() if match else ("", "", name) for match, name in zip(prefixed, names, strict=True)]
    return [p[2] for p in parts], _declared([p[1].lower() for p in parts], [p[0] for p in parts]), 1


def _are_types_and_roles(types: list[str], roles: list[str], suffix: str) -> bool:
    flags = " ".join(roles).split()
    if not all(flag in _CLASS | _META | _UNUSED or "=" in flag for flag in flags):
        return False
    if not all(not cell or cell in _TYPES or " " in cell for cell in types):
        return False
    spelt_out = any(len(word) > 4 for word in (*types, *flags) if word in {*_TYPES, *_CLASS})
    return spelt_out or (suffix == ".tab" and any(cell in _TYPES for cell in types))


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
