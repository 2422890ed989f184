"""Every number column's curves side by side: fitting them, with the rules for awkward classes."""

import math
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.blocks import blocks, column_groups, extreme, take, within
from gnb_desktop.bayes.gaussian import RULES, Gaussian, Rule, band_width
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Mask, Numbers
from gnb_desktop.bayes.moments import Moments, measure
from gnb_desktop.bayes.options import Options

RULE_CODES: tuple[Rule | None, ...] = (None, *RULES)
_code = RULE_CODES.index


@dataclass(frozen=True, eq=False)
class Curves:
    """`n`, `mu`, `sigma` and `rules` are (K, d), and the rest (d,). Only columns that vary are scored.

    `low` and `high` are NaN unless the ranges were asked for.
    """

    names: tuple[str, ...]
    n: Floats
    mu: Floats
    sigma: Floats
    rules: Ints
    spread: Floats
    low: Floats
    high: Floats
    varies: Mask

    def column(self, j: int, options: Options) -> Gaussian:
        return Gaussian(
            n=self.n[:, j].astype(int),
            mu=self.mu[:, j],
            sigma=self.sigma[:, j],
            spread=float(self.spread[j]),
            low=float(self.low[j]),
            high=float(self.high[j]),
            rules=tuple(RULE_CODES[code] for code in self.rules[:, j].tolist()),
            band=options.band,
            band_scale=options.band_scale,
        )

    def widths(self, options: Options) -> Floats | None:
        """The model's bands in each column's unit, as (K, d), or None where it scores with densities."""
        if options.band is None:
            return None
        return band_width(options.band, options.band_scale, self.sigma, self.spread)

    def match(self, names: tuple[str, ...]) -> tuple[Ints, Ints]:
        """Where the scored columns that are among `names` stand: here, and in `names`."""
        ours = self.varies.nonzero()[0]
        if names == self.names:
            return ours, ours
        place = {name: j for j, name in enumerate(names)}
        theirs = np.array([place.get(self.names[j], -1) for j in ours.tolist()], dtype=int)
        return ours[theirs >= 0], theirs[theirs >= 0]


@np.errstate(all="ignore")
def fit_curves(
    inputs: Inputs, rows: Ints | None, y: Ints, counts: Ints, options: Options, ranges: bool
) -> Curves:
    textbook = options.convention == "textbook"
    lost = 1 if textbook else 0
    m = measure(inputs, rows, y, counts, lost, ranges)
    mean, spread, varies = _whole_column(m, lost)
    mu, sigma = m.mean, m.sigma
    rules = np.zeros(mu.shape, dtype=np.int8)
    flat = (sigma == 0) & varies
    if not textbook and varies.any():
        # √(σ² + floor²), in a form that cannot overflow.
        floor = max(np.sqrt(1e-9) * spread[varies].max(), math.ulp(0))
        sigma = floor * np.sqrt((sigma / floor) ** 2 + 1)
    if flat.any():
        rules[flat] = _code("one-value" if textbook else "variance-floor")
        if textbook:
            _widen(sigma, rules, flat & (m.n > 1), mu, inputs.numbers, rows)
        rules[flat & (m.n == 0)] = _code("no-value")
        mu = np.where(flat & (m.n == 0), mean, mu)
        sigma = np.where(flat & (m.n <= lost), spread, sigma)
    return Curves(inputs.number_names, m.n, mu, sigma, rules, spread, m.low, m.high, varies)


def _whole_column(m: Moments, lost: int) -> tuple[Floats, Floats, Mask]:
    """Over all classes: each column's mean, its standard deviation, and whether it varies at all."""
    n, filled = m.n.sum(axis=0), m.n > 0
    # Measured from the lowest mean, equal means are exactly 0 apart. The unit keeps the squares in range.
    origin = np.where(filled, m.mean, np.inf).min(axis=0)
    apart = np.where(filled, m.mean - origin, 0.0)
    unit = np.maximum(apart, m.sigma).max(axis=0)
    apart /= unit
    centre = (m.n * apart).sum(axis=0) / n
    inside, between = (m.n - lost) * (m.sigma / unit) ** 2, m.n * (apart - centre) ** 2
    return origin + centre * unit, unit * np.sqrt((inside + between).sum(axis=0) / (n - lost)), unit > 0


def _widen(sigma: Floats, rules: Ints, flat: Mask, mu: Floats, table: Numbers, rows: Ints | None) -> None:
    """Give a σ to the classes whose values are all the same.

    Rounding to a step hides an error that is uniform over the step, with standard deviation step / √12.
    """
    cap = np.where(sigma > 0, sigma, np.inf).min(axis=0)
    step, waiting = np.zeros_like(sigma), flat.copy()
    # Classes often share their one value, and then one reading of the column serves them all.
    while len(columns := np.flatnonzero(waiting.any(axis=0))):
        value = mu[waiting[:, columns].argmax(axis=0), columns]
        served = waiting[:, columns] & (mu[:, columns] == value)
        step[:, columns] += np.where(served, _nearest_other(table, rows, columns, value), 0)
        waiting[:, columns] &= ~served
    rounding = step / np.sqrt(12)
    sigma[flat] = np.minimum(rounding, cap)[flat]
    rules[flat] = np.where(rounding > cap, _code("no-spread-capped"), _code("no-spread"))[flat]


def _nearest_other(table: Numbers, rows: Ints | None, columns: Ints, value: Floats) -> Floats:
    """The distance from each column's `value` to its nearest other training value."""
    nearest = np.full(len(columns), np.inf)
    count = len(table if rows is None else rows)
    for group in column_groups(table, len(columns), count):
        for block in blocks(count, len(columns[group])):
            distance = np.abs(take(table, within(rows, block), columns[group]) - value[group])
            nearest[group] = np.fmin(nearest[group], extreme(np.fmin, np.where(distance, distance, np.inf)))
    return nearest
