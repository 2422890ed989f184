"""Bayes' rule for one observation: from its likelihood in each class to the posterior."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from gnb_desktop.bayes.decision import TIE, Predictions, decide
from gnb_desktop.bayes.inputs.columns import Floats
from gnb_desktop.bayes.model import Model
from gnb_desktop.study.families.factor import amount
from gnb_desktop.study.formatting.numbers import from_log, number
from gnb_desktop.study.formatting.posteriors import (
    class_name,
    posterior_format,
    ratio_text,
)
from gnb_desktop.study.formatting.quantity import Mistakes, Quantity, log_quantity, probability
from gnb_desktop.study.state.view import Curve
from gnb_desktop.wording import clipped

_MOST_CARDS = 3


def alone(model: Model, log_likelihood: Floats) -> Predictions:
    """Return what the model predicts from (m, K) log-likelihoods, with every other column skipped."""
    return model.decide(model.log_prior + log_likelihood)


def heights(model: Model, log_likelihood: Floats, curve: Curve) -> Floats:
    if curve == "posterior":
        return alone(model, log_likelihood).posterior
    return np.exp(log_likelihood + (model.log_prior if curve == "joint" else 0))


def _card_text(log: float) -> str:
    """Return exp(log) as text, with fewer digits beside a long exponent so that it fits a card."""
    return from_log(log, 2 if log < -20 else 4)


@dataclass(frozen=True)
class Reading:
    """`seen` names the observation in labels. `p` is the letter of its likelihood: small for a density."""

    topic: ClassVar[str] = "features"
    model: Model
    seen: str
    log_likelihood: Floats
    p: str

    @cached_property
    def outcome(self) -> Predictions:
        return alone(self.model, self.log_likelihood[None])

    @cached_property
    def log_joint(self) -> Floats:
        return self.model.log_prior + self.log_likelihood

    @cached_property
    def log_evidence(self) -> float:
        return float(np.logaddexp.reduce(self.log_joint))

    @cached_property
    def without_priors(self) -> Floats:
        return decide(self.log_likelihood[None], self.model.prior).posterior[0]

    @property
    def leaders(self) -> list[int]:
        """The classes that get a card: all of a few, or the most probable of many."""
        return sorted(np.argsort(-self.log_joint, kind="stable")[:_MOST_CARDS].tolist())

    def headline(self, subject: str) -> str:
        """Return the heading that says what `subject`, the observation in words, predicts."""
        k = int(self.outcome.label[0])
        if k < 0:
            return f"On its own, {subject} rules out every class"
        name, p = (
            clipped(self.model.class_titles[k], 22),
            self._format(k)(float(self.outcome.posterior[0, k])),
        )
        if self.outcome.tie[0]:
            return f"On its own, {subject} is a tie ({p})"
        return f"On its own, {subject} says {name} ({p})"

    def prior_note(self) -> str:
        """Return a sentence on why the class with the highest likelihood loses, or "" if it wins."""
        winner, likeliest = int(self.outcome.label[0]), int(np.argmax(self.log_likelihood))
        if (
            self.model.costs is not None
            and winner >= 0
            and self.log_joint[winner] < self.log_joint.max() - TIE
        ):
            name = clipped(self.model.class_titles[winner], 20)
            return f"Another class is more probable here, but missing {name} costs more."
        if winner < 0 or self.outcome.tie[0] or winner == likeliest:
            return ""
        a, b = (clipped(self.model.class_titles[k], 20) for k in (likeliest, winner))
        if ratio_text(float(self.log_likelihood[likeliest] - self.log_likelihood[winner])) == ratio_text(0):
            return f"The likelihoods are about equal here, so the larger prior of {b} decides."
        return f"The likelihood is higher for {a} here, but the larger prior of {b} outweighs it."

    def likelihood(self, k: int) -> Quantity:
        label = f"{self.p}({self.seen} | {self.model.class_titles[k]})"
        return log_quantity(self._id("likelihood", k), label, self.log_likelihood[k], k=k, format=_card_text)

    def joint(self, k: int) -> Quantity:
        likelihood = self.likelihood(k)
        label = f"P({self.model.class_titles[k]}) × {likelihood.label}"
        detail = f"{number(self.model.prior[k])} × {likelihood.text}"
        mistakes: Mistakes = {"prior forgotten": float(likelihood.value)}
        return log_quantity(self._id("joint", k), label, self.log_joint[k], detail, k, mistakes, _card_text)

    def posterior(self, k: int) -> Quantity:
        label, p = f"P({self.model.class_titles[k]} | {self.seen})", self.outcome.posterior[0, k]
        detail = f"{from_log(self.log_joint[k])} ÷ {from_log(self.log_evidence)}"
        mistakes: Mistakes = {
            "prior forgotten": float(self.without_priors[k]),
            "likelihood for posterior": float(np.exp(self.log_likelihood[k])),
            "not normalised": float(np.exp(self.log_joint[k])),
        }
        return probability(self._id("posterior", k), label, p, detail, k, mistakes, self._format(k))

    def _format(self, k: int) -> Callable[[float], str]:
        return posterior_format(k, np.isfinite(self.log_joint))

    def prior(self, k: int) -> Quantity:
        model, label = self.model, f"P({self.model.class_titles[k]})"
        is_counted = model.options.priors is None and not model.options.prior_smoothing
        counted = f"{amount(model.counts[k])}/{amount(model.counts.sum())}" if is_counted else ""
        return probability(self._id("prior", k), label, model.prior[k], counted, k, format=number)

    def evidence(self) -> Quantity:
        id, label = f"{self.topic}.evidence", f"Evidence {self.p}({self.seen})"
        mistakes: Mistakes = {"prior forgotten": float(np.exp(self.log_likelihood).sum())}
        return log_quantity(id, label, self.log_evidence, "the classes’ sum", None, mistakes, _card_text)

    def ratio(self) -> Quantity:
        """Return the likelihood ratio of the two classes in which the observation is likeliest."""
        first, second = np.argsort(-self.log_likelihood, kind="stable")[:2]
        log_ratio = float(self.log_likelihood[first]) - float(self.log_likelihood[second])
        pair = f"{self.model.class_titles[first]} : {self.model.class_titles[second]}"
        return log_quantity(f"{self.topic}.ratio", "Likelihood ratio", log_ratio, pair, format=ratio_text)

    def prediction(self) -> Quantity:
        name = class_name(self.model.classes, self.outcome.label[0])
        return Quantity(
            f"{self.topic}.prediction", f"The class predicted from {self.seen} alone", name, self.model.title
        )

    def _id(self, key: str, k: int) -> str:
        return f"{self.topic}.{key}[{self.model.classes[k]}]"

    def cards(self, curve: Curve) -> list[Quantity]:
        of = {"likelihood": self.likelihood, "joint": self.joint, "posterior": self.posterior}[curve]
        total = self.ratio() if curve == "likelihood" else self.evidence()
        return [*map(of, self.leaders), total]

    def quantities(self) -> list[Quantity]:
        steps = (self.prior, self.likelihood, self.joint, self.posterior)
        by_class = [of(k) for of in steps for k in range(len(self.model.classes))]
        return [*by_class, self.evidence(), self.ratio(), self.prediction()]
