"""A number column, as one normal curve for each class."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from gnb_desktop.bayes import conventions
from gnb_desktop.bayes.distributions import normal
from gnb_desktop.bayes.fast import gaussian_scores
from gnb_desktop.bayes.fast.blocks import blocks, take, within
from gnb_desktop.bayes.inputs.columns import Convention, Floats, Inputs, Ints, Mask, Rows
from gnb_desktop.bayes.inputs.weights import as_counts
from gnb_desktop.bayes.likelihoods.curve import DensityCurve, as_column, curve_fields
from gnb_desktop.bayes.likelihoods.normal_curves import NormalCurves, fit_curves, rule_notices
from gnb_desktop.bayes.likelihoods.protocol import Likelihoods, Scorer, Training
from gnb_desktop.bayes.likelihoods.typed import with_typed_curves
from gnb_desktop.bayes.options import Options
from gnb_desktop.messages import Notice

# Up to this many log-likelihoods, adding up each column's own is as quick as any shortcut.
PLAIN_UP_TO = 20_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Gaussian(DensityCurve):
    """The normal curve. `typed` marks each (2, K) μ and σ that is not fitted, and `step` is Weka's h."""

    typed: Mask
    convention: Convention = "textbook"
    step: float | None = None

    @classmethod
    def fit(cls, inputs: Inputs, names: Sequence[str], training: Training) -> "Gaussians":
        return Gaussians.of(fit_curves(inputs.numbers_of(names), names, training), training)

    @property
    def parameters(self) -> Mapping[str, Floats]:
        return {"μ": self.mu, "σ": self.sigma}

    def log_likelihood(self, x: Floats) -> Floats:
        return _terms(as_column(x), self.widths, self.mu, self.sigma, self.step, self.convention)

    def log_density(self, x: Floats) -> Floats:
        return normal.log_density(as_column(x), self.mu, self.sigma)

    def cdf(self, x: Floats) -> Floats:
        from scipy.special import ndtr

        return ndtr((as_column(x) - self.mu) / self.sigma)

    def log_area(self, centre: Floats, width: Floats | float) -> Floats:
        return normal.log_area(as_column(centre), width, self.mu, self.sigma)

    def sample(self, classes: Ints, random: np.random.Generator) -> Floats:
        return random.normal(self.mu[classes], self.sigma[classes])


def _terms(
    x: Floats,
    widths: Floats | None,
    mu: Floats,
    sigma: Floats,
    step: Floats | float | None,
    convention: Convention,
) -> Floats:
    """Return log-likelihoods by the convention's rules. A chosen band takes the place of Weka's own."""
    if step is not None and widths is None:
        return conventions.weka_log_likelihood(x, step, mu, sigma)
    terms = normal.log_likelihood(x, widths, mu, sigma)
    return conventions.e1071_factors(terms) if convention == "e1071" else terms


class Gaussians(Likelihoods[Gaussian]):
    """The Gaussians of many columns, held in arrays. Each `Gaussian` is made only when it is asked for."""

    has_bands = True

    def __init__(self, fitted: NormalCurves, curves: NormalCurves, options: Options) -> None:
        self.fitted, self.curves, band = fitted, curves, options.band
        scale, self._convention = options.band_scale, options.convention
        self._widths = None if band is None else normal.band_width(band, scale, curves.sigma, curves.spread)
        self._made: dict[str, Gaussian] = {}

    @classmethod
    def of(cls, fitted: NormalCurves, training: Training) -> "Gaussians":
        """Return the Gaussians whose `curves` are the `fitted` ones, with any typed μ and σ put in."""
        options = training.options
        return cls(fitted, with_typed_curves(fitted, training) if options.typed else fitted, options)

    @property
    def is_plain(self) -> bool:
        """Whether every term is just a normal density or area, as the fast paths take it to be."""
        return self._convention in ("textbook", "scikit-learn")

    @cached_property
    def _places(self) -> dict[str, int]:
        return {self.curves.names[j]: j for j in np.flatnonzero(self.curves.varies).tolist()}

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, name: str) -> Gaussian:
        if name not in self._made:
            curves, j = self.curves, self._places[name]
            self._made[name] = Gaussian(
                **curve_fields(curves, j),
                typed=np.zeros((2, len(curves.mu)), bool) if curves.typed is None else curves.typed[..., j],
                convention=self._convention,
                step=None if curves.steps is None else float(curves.steps[j]),
                widths=None if self._widths is None else self._widths[:, j],
            )
        return self._made[name]

    def with_band(self, options: Options) -> "Gaussians":
        return Gaussians(self.fitted, self.curves, options)

    def scorers(self, inputs: Inputs) -> Iterator[tuple[Sequence[str], Scorer]]:
        ours, theirs = self.curves.match(inputs.number_names)
        mu, sigma = self.curves.mu.T[ours, :, None], self.curves.sigma.T[ours, :, None]
        widths = None if self._widths is None else self._widths.T[ours, :, None]
        steps = None if self.curves.steps is None else self.curves.steps[ours, None, None]

        def score(rows: Rows) -> Floats:
            x = np.ascontiguousarray(take(inputs.numbers, rows, theirs).T)
            return _terms(x[:, None], widths, mu, sigma, steps, self._convention)

        if len(ours):
            yield [self.curves.names[j] for j in ours.tolist()], score

    def summing_scorers(self, inputs: Inputs, rows: int) -> Iterable[Scorer]:
        curves = self.curves
        if rows * curves.mu.size <= PLAIN_UP_TO:
            return super().summing_scorers(inputs, rows)
        if not self.is_plain:
            return [_summed(scorer, curves.mu.size) for _, scorer in self.scorers(inputs)]
        ours, theirs = curves.match(inputs.number_names)
        return gaussian_scores.scorers(inputs.numbers, theirs, ours, curves.mu, curves.sigma, self._widths)

    def filled_cells(self) -> Iterable[int]:
        return as_counts(self.curves.n.sum(axis=0)[self.curves.varies]).tolist()

    def typed_columns(self) -> Iterable[str]:
        curves = self.curves
        return (
            ()
            if curves.typed is None
            else compress(curves.names, curves.typed.any(axis=(0, 1)) & curves.varies)
        )

    def training_notices(self, classes: Sequence[str], trained: Mask) -> Iterator[Notice]:
        return rule_notices(self.curves.rules, self.curves.names, classes, trained)


def _summed(scorer: Scorer, cells: int) -> Scorer:
    """Return a scorer that adds up `cells` terms a row, for only a few rows at a time."""

    def score(rows: Rows) -> Floats:
        count = rows.stop - rows.start if isinstance(rows, slice) else len(rows)
        parts = [scorer(within(rows, block)).sum(axis=0) for block in blocks(count, cells)]
        return np.hstack(parts)[None]

    return score
