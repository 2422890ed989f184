"""What a reader is asked for, and what it hands back."""

from dataclasses import dataclass, field
from typing import TypeAlias

from gnb_desktop.bayes.inputs.columns import Kind
from gnb_desktop.data.column import Cells, array_of
from gnb_desktop.data.limits import Allowance
from gnb_desktop.data.options import AUTOMATIC, ReadOptions
from gnb_desktop.messages import Notice, Value

HEAD_ROWS = 200  # How many are read for a preview.

Row: TypeAlias = tuple[int, list[str]]  # The line number, from 1, and the cells.


@dataclass(frozen=True)
class Expected:
    """What an open table tells about a file of further rows. Names and levels are folded."""

    names: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()  # The names of the features and the class.
    whole: frozenset[str] = frozenset()  # Those of whole numbers in the thousands.
    levels: frozenset[str] = frozenset()
    one_column: bool = False
    keeps_empty_rows: bool = False  # An empty row is a case of which nothing is known.
    decimal: str | None = None


@dataclass(frozen=True)
class Request:
    options: ReadOptions = AUTOMATIC
    expected: Expected | None = None
    head_only: bool = False
    allowance: Allowance | None = None


@dataclass
class Declared:
    """What the file itself says about its columns, by position."""

    kinds: dict[int, Kind] = field(default_factory=dict)
    target: int | None = None
    weights: int | None = None
    levels: dict[int, tuple[str, ...]] = field(default_factory=dict)
    metas: set[int] = field(default_factory=set)  # No features, unless they hold free text.
    passed_through: set[int] = field(default_factory=set)  # In further rows, those that are not used.
    whole: set[int] = field(default_factory=set)  # In further rows, those where 8.500 may be 8500.
    missing: tuple[str, ...] | None = None  # The format's own markers.


@dataclass
class Raw:
    """Cells as they are written, except that runs of plain numbers are parsed."""

    name: str
    header: list[str] | None
    columns: list[Cells]
    read_as: ReadOptions
    notices: list[Notice] = field(default_factory=list)
    declared: Declared = field(default_factory=Declared)
    markers: set[str] = field(default_factory=set)  # The missing markers that were met.
    sheets: tuple[str, ...] = ()
    free_form: bool = True  # Laid out by a person, so it may end in totals or notes.
    readings: dict[str, str] = field(default_factory=dict)  # For a preview: a word in each likely encoding.

    @property
    def rows(self) -> int:
        return len(array_of(self.columns[0]))

    def note(self, id: str, sentence: str, **values: Value) -> None:
        self.notices.append(Notice(id, sentence, values=values))
