"""A class list, read by the table importer: who should hand in."""

import re
from collections.abc import Collection
from pathlib import Path

from msgspec import Struct

from gnb_desktop.data.column import texts_of
from gnb_desktop.data.importing.raw import Request
from gnb_desktop.data.importing.readers import formats
from gnb_desktop.data.limits import Allowance
from gnb_desktop.data.spelling import fold
from gnb_desktop.messages import InputError
from gnb_desktop.study.homework.variants import normal_id
from gnb_desktop.work import Job

MOST_STUDENTS = 5000
_ALLOWANCE = Allowance("a class list", MOST_STUDENTS, megabytes=20)
# Headings of ids, the likeliest first. Canvas has an “ID” of its own beside the school's.
_IDS = (
    r"\bsis user id|\bid ?number|\bstudent ?(id|n[or]\b|number)|matri",
    r"\bid\b|\bnumber\b",
    "user|login|mail",
)
_NAMES = re.compile(
    r"^(?!.*(user|login|group|section|course)).*(name|^student$|\bnom\b|prénom|nombre|apellido)"
)


class ClassList(Struct, frozen=True):
    """Each student's name, and every column that may hold their ids, the likeliest first."""

    names: tuple[str, ...] = ()
    columns: tuple[tuple[str, ...], ...] = ()

    def students(self, handed_in: Collection[str]) -> dict[str, tuple[str, str]]:
        """Return the name and id of each student by `list_key`, from the column with most of `handed_in`."""
        keys = set(map(list_key, handed_in))
        ids = max(self.columns, key=lambda ids: len(keys.intersection(map(list_key, ids))), default=())
        rows = zip(self.names, ids, strict=False)
        return {
            list_key(id) or f"no id {row}": (name, id) for row, (name, id) in enumerate(rows) if id or name
        }

    def absent_from(self, other: "ClassList") -> int:
        """Return how many of these students are not on another list."""
        ours = self.students(())
        return len(ours.keys() - other.students(ours).keys())


def list_key(student: str) -> str:
    """Return an id as it is looked up in a class list, where a spreadsheet may have taken it for a number."""
    key = normal_id(student)
    if number := re.fullmatch(r"(\d+|\d{1,3}(?:[.,]\d{3})+)(?:[.,]00?)?", key):
        return re.sub("[.,]", "", number[1]).lstrip("0") or "0"
    return key


def read_class_list(path: Path) -> Job[ClassList]:
    _ALLOWANCE.check(path.name, size=path.stat().st_size if path.is_file() else 0)
    raw = yield from formats.read(formats.file_at(path), Request(allowance=_ALLOWANCE))
    _ALLOWANCE.check(path.name, rows=raw.rows)
    columns = [[text or "" for text in texts_of(cells)] for cells in raw.columns]
    headings = [re.sub(r"[\s_.-]+", " ", fold(name)) for name in raw.header or [""] * len(columns)]
    named = [j for j, heading in enumerate(headings) if _NAMES.match(heading)]
    ranks = [
        next((n for n, form in enumerate(_IDS) if re.search(form, each)), len(_IDS)) for each in headings
    ]
    if raw.header and not named and min(ranks) == len(_IDS) and _has_digit(raw.header):
        # The importer took the first student for headings.
        columns = [[first, *cells] for first, cells in zip(raw.header, columns, strict=True)]
    if not named:
        worded = [j for j, cells in enumerate(columns) if ranks[j] == len(_IDS) and not _has_digit(cells)]
        named = [j for j in worded if _tells_apart(columns[j])][:2] if len(columns) > 1 else []
    ids = [j for j in range(len(columns)) if j not in named and _tells_apart(columns[j])]
    if not ids:
        raise InputError(f"{path.name} has no column of ids. Add one, with the ids that the students type.")
    ids.sort(key=lambda j: (ranks[j], not _has_digit(columns[j])))
    if rounded := next((id for id in columns[ids[0]] if re.fullmatch(r"\d[.,]\d+[eE]\+\d+", id)), ""):
        raise InputError(f"{path.name} has the id {rounded}. Format its column as text, and save it again.")
    named = sorted(named[:2], key=lambda j: not re.search("first|given|vor|prénom", headings[j]))
    names = [" ".join(" ".join(columns[j][row] for j in named).split()) for row in range(len(columns[0]))]
    # Canvas puts a row of points under its headings.
    rows = [
        row
        for row, name in enumerate(names)
        if name != "Points Possible" and re.search(r"[^\W_]", name + columns[ids[0]][row])
    ]
    kept = tuple(tuple(columns[j][row] for row in rows) for j in ids[:10])
    return ClassList(tuple(names[row] for row in rows), kept)


def _has_digit(cells: list[str]) -> bool:
    return any(re.search(r"\d", cell) for cell in cells)


def _tells_apart(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return bool(filled) and len(set(filled)) > len(filled) / 2
