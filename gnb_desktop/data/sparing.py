"""Lets a column that only undo needs give up its cells, and rebuild them from its neighbour in time.

Adding or deleting one row copies every column, so without this each such step would hold a whole table.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from gnb_desktop.bayes.inputs import Floats, Ints, Levels

Cells: TypeAlias = Floats | Levels

# Shorter columns are cheap to keep, and quicker to keep than to rebuild.
SHORTEST_TO_SPARE = 20_000


@dataclass(frozen=True, eq=False)
class _Difference:
    """The ascending `rows` that the longer of two columns has and the shorter lacks, and what they hold."""

    rows: Ints
    values: NDArray[Any]

    def applied(self, cells: Cells, length: int) -> Cells:
        array = array_of(cells)
        if length < len(array):
            array = np.delete(array, self.rows)
        else:
            array = np.insert(array, self.rows - np.arange(len(self.rows)), self.values)
        return Levels(array, cells.names) if isinstance(cells, Levels) else array


class _Recipe(NamedTuple):
    source: "Sparing"
    difference: _Difference
    length: int


class _Rebuilt:
    """Cells and recipe share one slot, so that another thread always finds one or the other."""

    def __get__(self, column: "Sparing | None", owner: type | None = None) -> Cells:
        if column is None:
            raise AttributeError("cells")
        if not isinstance(held := column._held, _Recipe):
            return held
        *recipes, cells = column._chain()
        for recipe in reversed(recipes):
            cells = recipe.difference.applied(cells, recipe.length)
        vars(column)["_held"] = cells
        return cells

    def __set__(self, column: "Sparing", cells: Cells) -> None:
        vars(column)["_held"] = cells


class Sparing:
    """`cells` always reads the same, whether they are held or must be rebuilt."""

    cells: Any = _Rebuilt()
    _held: Cells | _Recipe
    _origin: "tuple[ref[Sparing], _Difference] | None" = None

    def __len__(self) -> int:
        held = self._held
        return held.length if isinstance(held, _Recipe) else len(array_of(held))

    @property
    def held(self) -> NDArray[Any] | None:
        """The array that it keeps in memory."""
        held = self._held
        return None if isinstance(held, _Recipe) else array_of(held)

    def note_origin(self, old: "Sparing", rows: Ints) -> None:
        """This column is `old` with the ascending `rows` added or taken out."""
        longer = max(self, old, key=len)
        same_codes = not isinstance(self.cells, Levels) or self.cells.names is old.cells.names
        if same_codes and len(longer) >= max(SHORTEST_TO_SPARE, 10 * len(rows)):
            vars(self)["_origin"] = ref(old), _Difference(rows, array_of(longer.cells)[rows])

    def comes_from(self, other: "Sparing") -> bool:
        return self._origin is not None and self._origin[0]() is other

    def lean_on(self, other: "Sparing") -> None:
        """Give up the cells, if those of `other` differ only by known rows."""
        origin = self._origin if self.comes_from(other) else other._origin if other.comes_from(self) else None
        if origin is None or (isinstance(held := self._held, _Recipe) and held.source is other):
            return
        if not any(isinstance(link, _Recipe) and link.source is self for link in other._chain()):
            vars(self)["_held"] = _Recipe(other, origin[1], len(self))

    def _chain(self) -> Iterator[Any]:
        """Any recipes, and last the cells that they start from."""
        held = self._held
        while isinstance(held, _Recipe):
            yield held
            held = held.source._held
        yield held


def array_of(cells: Cells) -> NDArray[Any]:
    return cells.codes if isinstance(cells, Levels) else cells
