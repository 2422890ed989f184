"""Columns in the form that the classifier reads."""

from collections.abc import Mapping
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
class Inputs:
    """Every column that is scored. `numbers` is (rows, len(number_names)), with NaN for a missing cell."""

    names: tuple[str, ...]
    number_names: tuple[str, ...]
    numbers: Floats
    categories: Mapping[str, Levels]
    texts: Mapping[str, Tokens]

    def __len__(self) -> int:
        return len(self.numbers)
