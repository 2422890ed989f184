"""Columns in the form that the classifier reads."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gnb_desktop.bayes.inputs.weights import Weights

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer]
Mask: TypeAlias = NDArray[np.bool_]
Rows: TypeAlias = slice | Ints
Cell: TypeAlias = float | str | None
Kind: TypeAlias = Literal["number", "category", "text", "ignore"]
Convention: TypeAlias = Literal["textbook", "scikit-learn", "weka", "e1071"]


@dataclass(frozen=True, eq=False)
class Levels:
    """A column of categories. Row i holds `names[codes[i]]`, or nothing where its code is -1."""

    codes: Ints
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Tokens:
    """A column of texts. Row i holds the words `vocabulary[j] for j in ids[starts[i]:starts[i + 1]]`."""

    ids: Ints
    starts: Ints
    vocabulary: tuple[str, ...]
    missing: Mask

    def uses_in(self, rows: Ints) -> tuple[Ints, Ints]:
        """Return, for each use of a word in `rows`, its row's place in `rows` and the word's id."""
        starts, lengths = self.starts[rows], self.starts[rows + 1] - self.starts[rows]
        owner = np.arange(len(rows)).repeat(lengths)
        return owner, self.ids[np.arange(len(owner)) + (starts - (lengths.cumsum() - lengths))[owner]]


@dataclass(frozen=True, eq=False)
class Columns:
    """One or more number columns that stand for a matrix, where that would be too large a copy."""

    arrays: Sequence[Floats]

    def __len__(self) -> int:
        return len(self.arrays[0])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self.arrays)


@dataclass(frozen=True, eq=False)
class Sparse:
    """Number columns that are mostly 0, as a `scipy.sparse` matrix of compressed rows."""

    matrix: Any

    def __len__(self) -> int:
        return self.shape[0]

    @property
    def shape(self) -> tuple[int, int]:
        return self.matrix.shape

    def column(self, j: int) -> Floats:
        return self._by_column[:, j : j + 1].toarray().ravel().astype(float)

    @cached_property
    def _by_column(self) -> Any:
        return self.matrix.tocsc()


Numbers: TypeAlias = Floats | Columns | Sparse


@dataclass(frozen=True, eq=False)
class Inputs:
    """The columns that a classifier is given, with `names` in table order.

    `numbers` is (rows, len(number_names)), with NaN for a missing cell. It is read with `blocks.take`.
    `weights` is how many copies each row counts as.
    """

    names: tuple[str, ...]
    number_names: tuple[str, ...]
    numbers: Numbers
    categories: Mapping[str, Levels]
    texts: Mapping[str, Tokens]
    weights: Weights | None = None

    def __len__(self) -> int:
        return len(self.numbers)

    @property
    def kinds(self) -> dict[Kind, tuple[str, ...]]:
        """The names of the columns of each kind."""
        return {"number": self.number_names, "category": tuple(self.categories), "text": tuple(self.texts)}

    def __contains__(self, name: str) -> bool:
        return name in self.categories or name in self.texts or name in self._places

    def column(self, name: str) -> Floats | Levels | Tokens:
        if (found := self.categories.get(name) or self.texts.get(name)) is not None:
            return found
        return self.numbers_in(name)

    def weights_of(self, rows: Rows) -> Weights | None:
        return None if self.weights is None else self.weights[rows]

    def numbers_in(self, name: str) -> Floats:
        j = self._places[name]
        if isinstance(self.numbers, Sparse):
            return self.numbers.column(j)
        return self.numbers.arrays[j] if isinstance(self.numbers, Columns) else self.numbers[:, j]

    def numbers_of(self, names: Sequence[str]) -> Numbers:
        """Return the named number columns, without copying them."""
        if names == self.number_names:
            return self.numbers
        if isinstance(self.numbers, Sparse):
            return Sparse(self.numbers.matrix[:, [self._places[name] for name in names]])
        return Columns([self.numbers_in(name) for name in names])

    def only(self, names: Collection[str]) -> "Inputs":
        """Return the inputs with just the named columns, which may be none."""
        kept = set(names).__contains__
        numbers = tuple(filter(kept, self.number_names))
        return Inputs(
            tuple(filter(kept, self.names)),
            numbers,
            self.numbers_of(numbers) if numbers else np.empty((len(self), 0)),
            {name: it for name, it in self.categories.items() if kept(name)},
            {name: it for name, it in self.texts.items() if kept(name)},
            self.weights,
        )

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: j for j, name in enumerate(self.number_names)}
