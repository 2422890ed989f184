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
from gnb_desktop.bayes.blocks import WIDEST, Rows, blocks, product_blocks, take, within
from gnb_desktop.bayes.curves import Curves
from gnb_desktop.bayes.gaussian import log_likelihood
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Mask
from gnb_desktop.bayes.options import Options

Scorer: TypeAlias = Callable[[Floats], Floats]

# Multiplying out (x − μ)² loses the digits of (μ / σ)², so μ must be within this many σ of the centre.
_FURTHEST = 64


class NumberScores:
    """Scores rows of `inputs`, whose columns are matched to the curves by name."""

    def __init__(self, curves: Curves, options: Options, inputs: Inputs) -> None:
        self._table = inputs.numbers
        self._parts: list[tuple[slice | Ints, Scorer]] = []
        ours, theirs = curves.match(inputs.number_names)
        widths = curves.widths(options)
        for group in blocks(len(ours), cells=WIDEST):
            mu, sigma = curves.mu.take(ours[group], axis=1), curves.sigma.take(ours[group], axis=1)
            if widths is None:
                self._add_densities(theirs[group], mu, sigma)
            else:
                self._add(theirs[group], BandScores(widths[:, ours[group]], mu, sigma))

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
        if places := columns.tolist():
            adjacent = places == list(range(places[0], places[-1] + 1))
            self._parts.append((slice(places[0], places[-1] + 1) if adjacent else columns, scorer))

    def add_to(self, scores: Floats, rows: Rows) -> None:
        for block in product_blocks(scores.shape[1], min(self._table.shape[1], WIDEST), len(scores)):
            for columns, scorer in self._parts:
                scores[:, block] += scorer(take(self._table, within(rows, block), columns))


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
        scores = self._terms(x, self._all_c)
        return scores if math.isfinite(scores.sum()) else self._with_gaps(x)

    def _terms(self, x: Floats, constant: Floats) -> Floats:
        scores = self._a @ np.square(x).T
        scores += self._b @ x.T
        scores += constant
        return scores

    def _with_gaps(self, x: Floats) -> Floats:
        present = x == x
        scores = self._terms(np.where(present, x, 0.0), self._c @ present.T)
        overflowed = ~np.isfinite(scores).all(axis=0)
        if overflowed.any():
            scores[:, overflowed] = plain_scores(*self._curves, x[overflowed])
        return scores
