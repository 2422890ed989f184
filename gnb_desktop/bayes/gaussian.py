"""A number column: one normal curve for each class. These are the plain formulas."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from gnb_desktop.bayes.band import log_band, log_normal
from gnb_desktop.bayes.inputs import Floats, Ints
from gnb_desktop.bayes.options import BandScale

Rule: TypeAlias = Literal["no-spread", "no-spread-capped", "one-value", "no-value", "variance-floor"]

RULES: dict[Rule, str] = {
    "no-spread": "the values are all the same, so σ is the distance to the nearest other value ÷ √12",
    "no-spread-capped": "the values are all the same, so σ is the smallest σ among the other classes",
    "one-value": "there is only one value, so σ is that of the whole column",
    "no-value": "there is no value, so μ and σ are those of the whole column",
    "variance-floor": "the values do not vary, so σ² is just scikit-learn's 1e-9 × the largest variance",
}


@dataclass(frozen=True, eq=False)
class Gaussian:
    """`n`, `mu`, `sigma` and `rules` have an entry for each of the K classes."""

    n: Ints
    mu: Floats
    sigma: Floats
    spread: float
    low: float
    high: float
    rules: tuple[Rule | None, ...]
    band: float | None = None
    band_scale: BandScale = "shared"

    def log_density(self, x: Floats) -> Floats:
        """(m,) values to (m, K)."""
        return log_density(_upright(x), self.mu, self.sigma)

    def log_area(self, centre: Floats, width: Floats | float) -> Floats:
        """(m,) centres to (m, K). The full `width` is in the column's unit: one, or one for each class."""
        return log_area(_upright(centre), width, self.mu, self.sigma)

    def band_width(self, band: float, scale: BandScale) -> Floats:
        """A band of `band` standard deviations, in the column's unit, for each class."""
        return band_width(band, scale, self.sigma, self.spread)

    def log_likelihood(self, x: Floats) -> Floats:
        """What the model scores (m,) values with, as (m, K): density or band, and 0 for a missing value."""
        width = None if self.band is None else self.band_width(self.band, self.band_scale)
        return log_likelihood(_upright(x), width, self.mu, self.sigma)


def _upright(x: Floats) -> Floats:
    return np.asarray(x, dtype=float)[..., None]


@np.errstate(over="ignore")
def log_density(x: Floats, mu: Floats, sigma: Floats) -> Floats:
    return log_normal((x - mu) / sigma) - np.log(sigma)


@np.errstate(over="ignore")
def log_area(centre: Floats, width: Floats | float, mu: Floats, sigma: Floats) -> Floats:
    return log_band((centre - mu) / sigma, width / sigma / 2)


def log_likelihood(x: Floats, width: Floats | None, mu: Floats, sigma: Floats) -> Floats:
    terms = log_density(x, mu, sigma) if width is None else log_area(x, width, mu, sigma)
    return np.where(np.isnan(x), 0.0, terms)


def band_width(band: Floats | float, scale: BandScale, sigma: Floats, spread: Floats | float) -> Floats:
    return np.asarray(band, dtype=float) * (sigma if scale == "per-class" else np.full_like(sigma, spread))


@np.errstate(invalid="ignore")
def mean_and_scatter(x: Floats) -> tuple[Floats, Floats]:
    """Each column's mean, and its Σ(x − mean)², skipping missing values."""
    # Measured from one of the values, equal values have a scatter of exactly 0.
    origin = np.fmin.reduce(x, axis=0)
    offset = np.nansum(x - origin, axis=0) / (~np.isnan(x)).sum(axis=0)
    return origin + offset, np.nansum((x - origin - offset) ** 2, axis=0)
