"""Summed log band areas for many rows at one width, to full precision. The fast form of `log_band`.

With half-width h, a band's area is 2h·φ(z)·∫₀¹ cosh(h·z·s)·exp(−h²s²/2) ds. Expanding the cosh turns the
integral into a polynomial in (h·z)² whose terms are all positive, and that needs no error function.
"""

import math
from functools import cache, cached_property

import numpy as np

from gnb_desktop.bayes.band import LOG_SQRT_2PI, quick_log_band
from gnb_desktop.bayes.blocks import blocks
from gnb_desktop.bayes.inputs import Floats

# The polynomial serves while h and h·|z| are within this. Its last term is then below one rounding.
_REACH, _TERMS = 4.0, 16
_DEGREES = 2 * np.arange(_TERMS)
_FACTORIALS = np.array([float(math.factorial(n)) for n in _DEGREES.tolist()])
# With fewer rows, the polynomial takes longer to set up than it saves.
_FEWEST_ROWS = 64


class BandScores:
    """From (K, d) bands and curves, a function that takes (m, d) values to (K, m) scores."""

    def __init__(self, widths: Floats, mu: Floats, sigma: Floats) -> None:
        self._mu, self._sigma, self._half = mu[..., None], sigma[..., None], (widths / sigma / 2)[..., None]

    def __call__(self, x: Floats) -> Floats:
        scores = np.empty((len(self._mu), len(x)))
        by_column = np.ascontiguousarray(x.T)
        for k in blocks(len(scores), x.size):
            z = by_column - self._mu[k]
            scores[k] = self._sum(np.divide(z, self._sigma[k], out=z), k)
        return scores

    def _sum(self, z: Floats, k: slice) -> Floats:
        if z.shape[2] < _FEWEST_ROWS:
            return np.nansum(quick_log_band(z, self._half[k]), axis=1)
        half, squares = self._half[k], z * z
        u = squares * (half * half)
        usual = u <= np.where(half <= _REACH, _REACH**2, -1)
        areas = self._integral(u, min(np.fmax.reduce(u, axis=None), _REACH**2), k)
        np.log(areas, out=areas)
        areas -= np.multiply(squares, 0.5, out=squares)
        if not usual.all():
            rest = np.flatnonzero(~usual)
            exact = quick_log_band(z.take(rest), half.take(rest // z.shape[2]))
            areas.put(rest, np.where(np.isnan(exact), 0, exact))
        return areas.sum(axis=1)

    def _integral(self, u: Floats, largest: float, k: slice) -> Floats:
        """Times 2h/√2π, by Horner's rule, with only as many terms as the `largest` u needs."""
        needed = np.count_nonzero(largest ** np.arange(_TERMS) > 1e-15 * _FACTORIALS)
        coefficients = self._coefficients[: max(needed, 2), k]
        total = u * coefficients[-1]
        for coefficient in coefficients[-2:0:-1]:
            total += coefficient
            total *= u
        return np.add(total, coefficients[0], out=total)

    @cached_property
    def _coefficients(self) -> Floats:
        """(terms, K, d, 1): each is ∫₀¹ s²ⁿ·exp(−h²s²/2) ds / (2n)!, by Gaussian quadrature."""
        s, weights = _quadrature()
        integrals = np.exp(-0.5 * (self._half * s) ** 2) @ weights
        return np.moveaxis(integrals * self._half * (2 / math.exp(LOG_SQRT_2PI)), 2, 0)[..., None]


@cache
def _quadrature() -> tuple[Floats, Floats]:
    """Nodes between 0 and 1, and for each term their weights. The integrands are even, so half will do."""
    nodes, weights = np.polynomial.legendre.leggauss(40)
    s = nodes[20:]
    return s, weights[20:, None] * s[:, None] ** _DEGREES / _FACTORIALS
