"""Columns in the form that the classifier reads."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.integer]
Mask: TypeAlias = NDArray[np.bool_]
Kind: TypeAlias = Literal["number", "category", "text", "ignore"]
Convention: TypeAlias = Literal["textbook", "scikit-learn"]


@dataclass(frozen=True, eq=False)
class Levels:
    """Row i holds `names[codes[i]]`, or nothing where its code is -1."""

    codes: Ints
    names: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Tokens:
    """Row i holds the words `vocabulary[j] for j in ids[starts[i]:starts[i + 1]]`."""

    ids: Ints
    starts: Ints
    vocabulary: tuple[str, ...]
    missing: Mask


@dataclass(frozen=True, eq=False)
class Columns:
    """One or more number columns that stand for a matrix, where that would be too large a copy."""

    arrays: Sequence[Floats]

    def __len__(self) -> int:
        return len(self.arrays[0])

    @property
    def shape(self) -> tuple[int, int]:
        return len(self), len(self.arrays)


Numbers: TypeAlias = Floats | Columns


@dataclass(frozen=True, eq=False)
class Inputs:
    """Every column that is scored.

    `numbers` is (rows, len(number_names)), with NaN for a missing cell. It is read with `blocks.take`.
    """

    names: tuple[str, ...]
    number_names: tuple[str, ...]
    numbers: Numbers
    categories: Mapping[str, Levels]
    texts: Mapping[str, Tokens]

    def __len__(self) -> int:
        return len(self.numbers)
