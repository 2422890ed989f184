"""The number columns' summed contributions to many rows. The fast form of `gaussian.log_likelihood`.

Scores are (K, rows) here, so that each class's scores lie together in memory.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes.band import LOG_SQRT_2PI
from gnb_desktop.bayes.band_scoring import BandScores
from gnb_desktop.bayes.blocks import (
    Rows,
    blocks,
    column_groups,
    product,
    product_blocks,
    take,
    within,
    zero_gaps,
)
from gnb_desktop.bayes.curves import Curves
from gnb_desktop.bayes.gaussian import log_likelihood
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Mask
from gnb_desktop.bayes.options import Options

Scorer: TypeAlias = Callable[[Floats], Floats]

# Multiplying out (x − μ)² loses the digits of (μ / σ)², so μ must be within this many σ of the centre.
_FURTHEST = 64
_BANDS_AT_ONCE = 512


class NumberScores:
    """Scores rows of `inputs`, whose columns are matched to the curves by name."""

    def __init__(self, curves: Curves, options: Options, inputs: Inputs) -> None:
        self._table = inputs.numbers
        self._parts: list[tuple[slice | Ints, int, Scorer]] = []
        ours, theirs = curves.match(inputs.number_names)
        widths = curves.widths(options)
        if widths is None:
            for group in column_groups(self._table, len(ours), len(inputs)):
                some = _as_slice(ours[group])
                self._add_densities(theirs[group], curves.mu[:, some], curves.sigma[:, some])
        else:
            for group in blocks(len(ours), cells=_BANDS_AT_ONCE):
                some = _as_slice(ours[group])
                self._add(
                    theirs[group], BandScores(widths[:, some], curves.mu[:, some], curves.sigma[:, some])
                )

    def _add_densities(self, columns: Ints, mu: Floats, sigma: Floats) -> None:
        if _is_mild(mu, sigma).all():
            self._add(columns, Quadratic(mu, sigma))
            return
        # The narrowest curve has the most digits to lose, so its μ becomes the centre.
        centre = mu[sigma.argmin(axis=0), np.arange(len(columns))]
        mild = _is_mild(mu - centre, sigma).all(axis=0)
        quadratic = Quadratic((mu - centre)[:, mild], sigma[:, mild])
        self._add(columns[mild], lambda x: quadratic(x - centre[mild]))
        self._add(columns[~mild], partial(plain_scores, mu[:, ~mild], sigma[:, ~mild]))

    def _add(self, columns: Ints, scorer: Scorer) -> None:
        if len(columns):
            self._parts.append((_as_slice(columns), len(columns), scorer))

    def add_to(self, scores: Floats, rows: Rows) -> None:
        for columns, width, scorer in self._parts:
            for block in product_blocks(scores.shape[1], width, len(scores)):
                scores[:, block] += scorer(take(self._table, within(rows, block), columns))


def _as_slice(columns: Ints) -> slice | Ints:
    """Neighbouring columns can be read where they lie, without a copy."""
    first, last = int(columns[0]), int(columns[-1])
    adjacent = last - first == len(columns) - 1 and (columns[1:] > columns[:-1]).all()
    return slice(first, last + 1) if adjacent else columns


def plain_scores(mu: Floats, sigma: Floats, x: Floats) -> Floats:
    """(K, d) curves and (m, d) values to (K, m)."""
    scores = np.empty((len(mu), len(x)))
    by_column = np.ascontiguousarray(x.T)
    for k in blocks(len(mu), x.size):
        scores[k] = log_likelihood(by_column, None, mu[k, :, None], sigma[k, :, None]).sum(axis=1)
    return scores


def _is_mild(mu: Floats, sigma: Floats) -> Mask:
    return (np.abs(mu) < _FURTHEST * sigma) & (sigma > 1e-100) & (sigma < 1e100)


class Quadratic:
    """A log density is a·x² + b·x + c, so two matrix products sum it over all columns for all classes."""

    def __init__(self, mu: Floats, sigma: Floats) -> None:
        self._curves = mu, sigma
        self._a = -0.5 / (sigma * sigma)
        self._b = -2 * self._a * mu
        self._c = self._a * mu * mu - np.log(sigma) - LOG_SQRT_2PI
        self._all_c = self._c.sum(axis=1, keepdims=True)

    def __call__(self, x: Floats) -> Floats:
        scores = product(self._a, np.square(x).T)
        if not math.isfinite(scores.sum()):
            return self._with_gaps(x)
        return scores + product(self._b, x.T) + self._all_c

    def _with_gaps(self, x: Floats) -> Floats:
        present = x == x
        filled = zero_gaps(x, present)
        scores = product(self._b, filled.T)
        scores += product(self._a, np.square(filled, out=filled).T)
        scores += product(self._c, present.T.astype(float))
        overflowed = ~np.isfinite(scores).all(axis=0)
        if overflowed.any():
            scores[:, overflowed] = plain_scores(*self._curves, x[overflowed])
        return scores
