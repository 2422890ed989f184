"""The number columns' summed contributions to many rows. The fast form of `gaussian.log_likelihood`.

Scores are (K, rows) here, so that each class's scores lie together in memory.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes.band import LOG_SQRT_2PI, quick_log_band
from gnb_desktop.bayes.blocks import Rows, blocks, take_rows
from gnb_desktop.bayes.curves import Curves
from gnb_desktop.bayes.gaussian import log_likelihood
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Mask
from gnb_desktop.bayes.options import Options

Scorer: TypeAlias = Callable[[Floats], Floats]

# Multiplying out (x − μ)² loses the digits of (μ / σ)², so a μ further than this from 0 is scored plainly.
_FURTHEST = 100


class NumberScores:
    """Scores rows of `inputs`, whose columns are matched to the curves by name."""

    def __init__(self, curves: Curves, options: Options, inputs: Inputs) -> None:
        self._table = inputs.numbers
        self._parts: list[tuple[Rows, Scorer]] = []
        ours, theirs = curves.match(inputs.number_names)
        mu, sigma, widths = curves.mu[:, ours], curves.sigma[:, ours], curves.widths(options)
        if widths is not None:
            self._add(theirs, lambda x: band_scores(x, widths[:, ours], mu, sigma))
            return
        mild = _is_mild(mu, sigma)
        if not mild.all():
            sharp = mu[:, ~mild], sigma[:, ~mild]
            self._add(theirs[~mild], lambda x: plain_scores(x, *sharp))
            theirs, mu, sigma = theirs[mild], mu[:, mild], sigma[:, mild]
        self._add(theirs, Quadratic(mu, sigma))

    def _add(self, columns: Ints, scorer: Scorer) -> None:
        if len(columns):
            in_order = len(columns) == self._table.shape[1] and (columns[1:] > columns[:-1]).all()
            self._parts.append((slice(None) if in_order else columns, scorer))

    def add_to(self, scores: Floats, rows: Rows) -> None:
        table = self._table[rows] if isinstance(rows, slice) else self._table
        for block in blocks(scores.shape[1], table.shape[1], least=32):
            x = take_rows(table, block if isinstance(rows, slice) else rows[block])
            for columns, scorer in self._parts:
                scores[:, block] += scorer(x[:, columns])


def plain_scores(x: Floats, mu: Floats, sigma: Floats) -> Floats:
    """(m, d) values and (K, d) curves to (K, m)."""
    scores = np.empty((len(mu), len(x)))
    for k in blocks(len(mu), x.size):
        scores[k] = log_likelihood(x, None, mu[k, None], sigma[k, None]).sum(axis=2)
    return scores


def band_scores(x: Floats, widths: Floats, mu: Floats, sigma: Floats) -> Floats:
    """(m, d) values and (K, d) bands and curves to (K, m)."""
    scores = np.empty((len(mu), len(x)))
    by_column = np.ascontiguousarray(x.T)
    for k in blocks(len(mu), x.size, cells=1 << 14):
        z = (by_column - mu[k, :, None]) / sigma[k, :, None]
        scores[k] = np.nansum(quick_log_band(z, (widths[k] / sigma[k] / 2)[..., None]), axis=1)
    return scores


def _centre(mu: Floats, sigma: Floats) -> Floats:
    """The μ of each column's narrowest curve, which has the most digits to lose."""
    return mu[sigma.argmin(axis=0), np.arange(mu.shape[1])]


def _is_mild(mu: Floats, sigma: Floats) -> Mask:
    near = np.abs(mu - _centre(mu, sigma)) < _FURTHEST * sigma
    return np.logical_and.reduce(near & (sigma > 1e-100) & (sigma < 1e100))


class Quadratic:
    """A log density is a·x² + b·x + c, so two matrix products sum it over all columns for all classes."""

    def __init__(self, mu: Floats, sigma: Floats) -> None:
        self._curves = mu, sigma
        self._centre = _centre(mu, sigma)
        z = (mu - self._centre) / sigma
        self._a, self._b = -0.5 / sigma**2, z / sigma
        self._c = -0.5 * z * z - np.log(sigma) - LOG_SQRT_2PI
        self._all_c = self._c.sum(axis=1, keepdims=True)

    def __call__(self, values: Floats) -> Floats:
        x = values - self._centre
        constant = self._all_c
        missing = np.isnan(x)
        if missing.any():
            x[missing] = 0
            constant = self._c @ ~missing.T
        scores = self._b @ x.T
        scores += self._a @ np.square(x, out=x).T
        scores += constant
        if not np.isfinite(scores.sum()):
            huge = ~np.isfinite(scores).all(axis=0)
            scores[:, huge] = plain_scores(values[huge], *self._curves)
        return scores
