"""A number feature: its fitted curves, a value read off them, and where the prediction changes."""

from dataclasses import dataclass, replace

import numpy as np

from gnb_desktop.bayes.classifier import Model
from gnb_desktop.bayes.gaussian import RULES, Gaussian, log_density
from gnb_desktop.bayes.inputs import Floats, Ints
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formats import digits_for, from_log, mu_and_sigma, number, short
from gnb_desktop.study.quantity import Quantity, Slip
from gnb_desktop.study.ranges import extent, grid, round_step, snap
from gnb_desktop.study.slips import slipped_sigmas
from gnb_desktop.study.topics.features.choice import FeaturesView
from gnb_desktop.study.topics.features.reading import Reading, alone
from gnb_desktop.wording import clipped


def value_text(x: float, gaussian: Gaussian, least: int = 4) -> str:
    return short(x, digits_for(x, gaussian.spread / 10, least))


def precise(x: float) -> str:
    """Six decimals, and never fewer than six digits, so that a calculation by hand can be checked."""
    if 0.1 <= abs(x) < 1e12:
        return f"{x:.6f}".replace("-", "−")
    return number(x, 6)


def x_of(gaussian: Gaussian, feature: str, view: FeaturesView) -> float:
    if view.x is not None and view.feature in (None, feature):
        return view.x
    return snap(float(np.sort(gaussian.mu)[-2:].mean()), round_step(gaussian.spread, 2))


def _wrong_sigmas(model: Model, gaussian: Gaussian, k: int) -> dict[Slip, float]:
    sigmas = slipped_sigmas(gaussian, model.options.convention)
    return {slip: float(sigma[k]) for slip, sigma in sigmas.items() if sigma[k] != gaussian.sigma[k]}


@np.errstate(all="ignore")
def _density_slips(model: Model, gaussian: Gaussian, x: float, k: int) -> dict[Slip, float]:
    wrong = _wrong_sigmas(model, gaussian, k)
    logs = log_density(np.array(x), gaussian.mu[k], np.array(list(wrong.values())))
    return dict(zip(wrong, np.exp(logs).tolist(), strict=True))


@dataclass(frozen=True)
class NumberReading(Reading):
    gaussian: Gaussian
    x: float

    @classmethod
    def at(cls, model: Model, gaussian: Gaussian, x: float) -> "NumberReading":
        seen, p = (value_text(x, gaussian, 6), "p") if gaussian.band is None else ("band", "P")
        return cls(model, seen, gaussian.log_likelihood(np.array([x]))[0], p, gaussian, x)

    def likelihood(self, k: int) -> Quantity:
        gaussian, found = self.gaussian, super().likelihood(k)
        if gaussian.band is None:
            z = short((self.x - float(gaussian.mu[k])) / float(gaussian.sigma[k]), 3)
            slips = _density_slips(self.model, gaussian, self.x, k)
            return replace(found, detail=f"a density, at z = {z}", slips=slips)
        half = gaussian.band_width(gaussian.band, gaussian.band_scale)[k] / 2
        a, b = (value_text(self.x + side * half, gaussian) for side in (-1, 1))
        slips = {"density for probability": float(self.density(k).value)}
        return replace(found, detail=f"the area from {a} to {b}", slips=slips)

    def density(self, k: int) -> Quantity:
        name, log = self.model.classes[k], self.gaussian.log_density(np.array([self.x]))[0, k]
        return Quantity(
            f"features.density[{name}]",
            f"Density at {value_text(self.x, self.gaussian, 6)}, {name}",
            float(np.exp(log)),
            from_log(log),
            k=k,
            slips=_density_slips(self.model, self.gaussian, self.x, k),
        )


def moments(model: Model, feature: str, gaussian: Gaussian, k: int) -> list[Quantity]:
    """n, μ, σ and σ² of one class."""
    name, n, mu, sigma = model.classes[k], int(gaussian.n[k]), float(gaussian.mu[k]), float(gaussian.sigma[k])
    variance, by_n = sigma * sigma, _wrong_sigmas(model, gaussian, k).get("n for n - 1")
    sigma_slips: dict[Slip, float] = {"variance for sigma": variance}
    variance_slips: dict[Slip, float] = {"sigma for variance": sigma}
    if by_n:
        sigma_slips["n for n - 1"], variance_slips["n for n - 1"] = by_n, by_n * by_n
    return [
        Quantity(f"features.{key}[{name}]", f"{label}, {name}", value, text, feature, k, slips)
        for key, label, value, text, slips in (
            ("n", "Training values n", n, f"{n:,}", {}),
            ("mean", "Mean μ", mu, precise(mu), {}),
            ("sigma", "Std. deviation σ", sigma, precise(sigma), sigma_slips),
            ("variance", "Variance σ²", variance, precise(variance), variance_slips),
        )
    ]


def curve_labels(classes: tuple[str, ...], gaussian: Gaussian) -> list[str]:
    return [
        f"{clipped(name, 22)}, n = {n:,}\n{mu_and_sigma(mu, sigma)}"
        for name, n, mu, sigma in zip(classes, gaussian.n, gaussian.mu, gaussian.sigma, strict=True)
    ]


def rule_note(classes: tuple[str, ...], gaussian: Gaussian) -> str:
    ruled = [(name, rule) for name, rule in zip(classes, gaussian.rules, strict=True) if rule]
    note = " ".join(f"In {clipped(name)}, {RULES[rule]}." for name, rule in ruled[:2])
    return note + (f" Such rules set σ in {len(ruled) - 2} more." if len(ruled) > 2 else "")


@dataclass(frozen=True)
class Regions:
    """In the plotted range, class `winners[i]` is predicted up to `points[i]`, and the last beyond them."""

    points: Floats
    winners: Ints


def regions(model: Model, gaussian: Gaussian) -> Regions:
    x = grid(gaussian, *extent(gaussian), points=400)
    label = alone(model, gaussian.log_likelihood(x)).label
    changes = np.flatnonzero(np.diff(label))
    low, high, each = x[changes], x[changes + 1], np.arange(len(changes))
    # Each round narrows every change down to a 32nd of its interval.
    for _ in range(4 if len(changes) else 0):
        steps = np.linspace(low, high, 33, axis=1)
        found = alone(model, gaussian.log_likelihood(steps.ravel())).label.reshape(steps.shape)
        first = np.maximum((found != label[changes, None]).argmax(axis=1), 1)
        low, high = steps[each, first - 1], steps[each, first]
    return Regions((low + high) / 2, label[np.append(0, changes + 1)])


def decision(model: Model, gaussian: Gaussian, found: Regions, x: float) -> Quantity:
    """The decision point nearest to x."""
    if not len(found.points):
        always = f"{model.classes[found.winners[0]]} throughout"
        return Quantity("features.decision", "Decision point", "none", "none", always)
    i = int(np.argmin(np.abs(found.points - x)))
    below, above = (clipped(model.classes[k], 14) for k in found.winners[i : i + 2])
    label = "Decision point" if len(found.points) == 1 else "Nearest decision point"
    point = float(found.points[i])
    return Quantity("features.decision", label, point, value_text(point, gaussian), f"{below} ◂ ▸ {above}")


def quantities(analysis: Analysis, feature: str, view: FeaturesView) -> list[Quantity]:
    model, gaussian = analysis.model, analysis.gaussian(feature)
    x, classes = x_of(gaussian, feature, view), range(len(model.classes))
    reading, found = NumberReading.at(model, gaussian, x), regions(model, gaussian)
    return [
        *(quantity for k in classes for quantity in moments(model, feature, gaussian, k)),
        *map(reading.density, classes),
        *reading.quantities(),
        Quantity("features.value", f"The value x of {feature}", x, value_text(x, gaussian, 6)),
        decision(model, gaussian, found, x),
        Quantity("features.decisions", "Decision points in sight", len(found.points), str(len(found.points))),
    ]
