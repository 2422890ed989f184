"""A number feature: its fitted curves, a value read off them, and where the prediction changes."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.likelihoods.protocol import NumberLikelihood
from gnb_desktop.bayes.model import Model
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import number_family
from gnb_desktop.study.families.factor import amount
from gnb_desktop.study.families.family import NumberFamily
from gnb_desktop.study.formatting.numbers import whole
from gnb_desktop.study.formatting.posteriors import bounded_exp, class_name
from gnb_desktop.study.formatting.quantity import CommonMistake, Mistakes, Quantity, log_quantity
from gnb_desktop.study.formatting.ranges import grid, round_step, snap, value_text
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features import fit
from gnb_desktop.study.topics.features.reading import Reading, alone
from gnb_desktop.wording import clipped

_FINER = np.linspace(0, 1, 65)


def x_of(family: NumberFamily, view: FeaturesView) -> float:
    if view.x is not None and view.feature in (None, family.name):
        return family.scored_value(view.x)
    curves = family.curves
    return family.scored_value(snap(float(np.sort(curves.mu)[-2:].mean()), round_step(curves.spread, 2)))


@dataclass(frozen=True)
class NumberReading(Reading):
    family: NumberFamily
    x: float

    @classmethod
    def at(cls, family: NumberFamily, x: float) -> "NumberReading":
        curves = family.curves
        seen = value_text(x, curves, 6) if curves.widths is None else "band"
        p = "p" if curves.widths is None and not family.is_discrete else "P"
        return cls(family.model, seen, curves.log_likelihood(np.array([x]))[0], p, family, x)

    @cached_property
    def _log_density(self) -> Floats:
        return self.family.curves.log_density(np.array([self.x]))[0]

    @cached_property
    def _mistaken_log_densities(self) -> dict[CommonMistake, Floats]:
        return self.family.mistaken_log_densities(self.x)

    def likelihood(self, k: int) -> Quantity:
        curves, found = self.family.curves, super().likelihood(k)
        if curves.widths is None:
            return replace(found, detail=self.family.detail(self.x, k), common_mistakes=self._mistakes(k))
        a, b = (value_text(self.x + side * curves.widths[k] / 2, curves) for side in (-1, 1))
        mistakes: Mistakes = {"density for probability": bounded_exp(self._log_density[k])}
        return replace(found, detail=f"the area from {a} to {b}", common_mistakes=mistakes)

    def density(self, k: int) -> Quantity:
        name = self.model.classes[k]
        label = f"Density at {value_text(self.x, self.family.curves, 6)}, {self.model.title(name)}"
        return log_quantity(
            f"features.density[{name}]", label, self._log_density[k], "", k, self._mistakes(k)
        )

    @np.errstate(all="ignore")
    def _mistakes(self, k: int) -> Mistakes:
        mistaken = self._mistaken_log_densities.items()
        return {name: float(np.exp(logs[k])) for name, logs in mistaken if logs[k] != self._log_density[k]}


def curve_labels(family: NumberFamily) -> list[str]:
    classes = range(len(family.model.class_titles))
    return [f"{_class_label(family, k)}\n{family.parameter_text(k)}".strip() for k in classes]


def _class_label(family: NumberFamily, k: int) -> str:
    """Return a class's name and how many values its curve is fitted to."""
    name, n = clipped(family.model.class_titles[k], 22), family.likelihood.n
    if not n.any():
        return name
    # The prior counts the rows with an empty cell too.
    if math.isclose(n[k], rows := family.model.counts[k]):
        return f"{name}, n = {amount(n[k])}"
    return f"{name}, n = {amount(n[k])} of {amount(rows)} rows"


@dataclass(frozen=True)
class Regions:
    """In the plotted range, class `winners[i]` is predicted up to `points[i]`, and the last beyond them."""

    points: Floats
    winners: Ints


@np.errstate(all="ignore")
def regions(family: NumberFamily) -> Regions:
    model, curves = family.model, family.curves
    x = grid(curves, *family.extent, points=400)
    label = alone(model, curves.log_likelihood(x)).label
    changes = np.flatnonzero(label[1:] != label[:-1])
    if not len(changes):
        return Regions(np.zeros(0), label[:1])
    # Each change is narrowed to one of the finer steps, along which the scores are as good as straight.
    steps = x[changes, None] + (x[changes + 1] - x[changes])[:, None] * _FINER
    logs, each = curves.log_likelihood(steps.ravel()), np.arange(len(changes))
    found = alone(model, logs).label.reshape(steps.shape)
    first = np.maximum((found != label[changes, None]).argmax(axis=1), 1)
    at_stake = logs + model.log_prior + (0 if model.costs is None else np.log(model.costs))
    at_stake, ends = at_stake.reshape(*steps.shape, -1), np.array([first - 1, first])
    lead = at_stake[each, ends, label[changes]] - at_stake[each, ends, found[each, first]]
    low, high = steps[each, ends]
    part = lead[0] / (lead[0] - lead[1])
    points = low + (high - low) * np.where(np.isfinite(part), part, 0.5).clip(0, 1)
    return Regions(points, label[np.append(0, changes + 1)])


def decision(model: Model, curves: NumberLikelihood, found: Regions, x: float) -> Quantity:
    """Return the decision point nearest to x."""
    if not len(found.points):
        always = f"{class_name(model.class_titles, found.winners[0])} throughout"
        return Quantity("features.decision", "Decision point", "none", str, always)
    i = int(np.argmin(np.abs(found.points - x)))
    below, above = (clipped(class_name(model.class_titles, k), 14) for k in found.winners[i : i + 2])
    label = "Decision point" if len(found.points) == 1 else "Nearest decision point"
    format = partial(value_text, curves=curves)
    return Quantity("features.decision", label, float(found.points[i]), format, f"{below} ◂ ▸ {above}")


def quantities(analysis: Analysis, feature: str, view: FeaturesView) -> list[Quantity]:
    family = number_family(analysis, feature)
    model, curves = analysis.model, family.curves
    x, classes = x_of(family, view), range(len(model.classes))
    reading, found = NumberReading.at(family, x), regions(family)
    return [
        *(quantity for k in classes for quantity in family.parameter_quantities(k)),
        *map(reading.density, () if family.is_discrete else classes),
        *reading.quantities(),
        Quantity(
            "features.value", f"The value x of {feature}", x, partial(value_text, curves=curves, least=6)
        ),
        decision(model, curves, found, x),
        Quantity("features.decisions", "Decision points in sight", len(found.points), whole),
        *fit.quantities(family),
    ]
