"""Columns as one matrix: numbers standardised by the training rows, and a 0 or 1 for each level."""

import numpy as np

from gnb_desktop.bayes.fast.blocks import blocks, take
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.messages import InputError

MOST_CELLS = 30_000_000
# In standard deviations. Squares of this still fit single precision.
_FARTHEST = 1e12


class Design:
    """Numbers that do not vary in the training rows are left out.

    A missing number becomes the mean, which is 0. A missing or unseen level is 0 in all of its columns.
    """

    @np.errstate(all="ignore")
    def learn(self, inputs: Inputs, rows: Ints, weights: Floats, categories: bool = True) -> Floats:
        """Return the matrix of the training rows. It is as large as the table, so it is not kept."""
        self._levels = {
            name: [column.names[code] for code in np.unique(column.codes[rows]) if code >= 0]
            for name, column in inputs.categories.items()
            if categories
        }
        if (
            len(rows) * (width := len(inputs.number_names) + sum(map(len, self._levels.values())))
            > MOST_CELLS
        ):
            raise InputError(
                f"It needs a matrix of {len(rows):,} rows and {width:,} columns, which is too large to hold."
            )
        z = take(inputs.numbers, rows).astype(float, copy=False)
        low, high = np.fmin.reduce(z), np.fmax.reduce(z)
        varies = low < high
        self._names = tuple(name for name, kept in zip(inputs.number_names, varies, strict=True) if kept)
        # In units of the range, so that the squares can neither overflow nor vanish.
        unit, z = (high - low)[varies], z if varies.all() else z[:, varies]
        z -= low[varies]
        z /= unit
        gaps = np.isnan(z)
        z[gaps] = 0
        parts = blocks(len(z), z.shape[1], cells=1 << 19)
        present = sum(weights[part] @ ~gaps[part] for part in parts) if gaps.any() else weights.sum()
        mean = weights @ z / present
        z -= mean
        z[gaps] = 0
        spread = np.sqrt(sum(weights[part] @ z[part] ** 2 for part in parts) / weights.sum())
        z /= spread
        self._mean, self._spread = low[varies] + mean * unit, spread * unit
        return self._with_levels(z, inputs, rows)

    @np.errstate(over="ignore")
    def of(self, inputs: Inputs, rows: Ints) -> Floats:
        x = take(inputs.numbers_of(self._names), rows) if self._names else np.empty((len(rows), 0))
        z = ((x - self._mean) / self._spread).clip(-_FARTHEST, _FARTHEST)
        z[np.isnan(z)] = 0
        return self._with_levels(z, inputs, rows)

    def numbers_at(self, z: Floats, names: tuple[str, ...]) -> Floats:
        """Return the values in the columns `names` of (n, d) standardised numbers."""
        return (self._mean + z * self._spread)[:, [self._names.index(name) for name in names]]

    def _with_levels(self, numbers: Floats, inputs: Inputs, rows: Ints) -> Floats:
        flags = []
        for name, levels in self._levels.items():
            column = inputs.categories[name]
            flags.append(places(column.names, levels)[column.codes[rows], None] == np.arange(len(levels)))
        return np.hstack([numbers, *flags]) if flags else numbers


def places(names: tuple[str, ...], known: list[str]) -> Ints:
    """Return where each of `names` stands among the `known`, or -1. A last -1 is for missing cells."""
    place = {name: i for i, name in enumerate(known)}
    return np.array([*(place.get(name, -1) for name in names), -1])
