"""Bayes' rule for one hypothesis and one test with two results: the tab's state and its arithmetic."""

import math
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from gnb_desktop.messages import InputError
from gnb_desktop.wording import clipped

Result: TypeAlias = Literal["positive", "negative"]
RESULTS: tuple[Result, Result] = ("positive", "negative")
# The three rates that set the rule up, by the ids of their controls.
RATES = {
    "bayes.prior": "Prior",
    "bayes.sensitivity": "Sensitivity",
    "bayes.false_positive_rate": "False-positive rate",
}
ICONS = 1000


@dataclass(frozen=True)
class BayesView:
    """Side 0 is the hypothesis, and side 1 its alternative."""

    prior: float = 0.3
    sensitivity: float = 0.9
    false_positive_rate: float = 0.05
    observed: Result = "positive"
    hypothesis: str = "spam"
    alternative: str = "ham"
    positive: str = "flagged"
    negative: str = "unflagged"
    population: str = "mails"
    # What makes a result positive.
    test: str = "contains “bitcoin”"
    # The column, and its level or word, that the rates were counted from.
    column: str | None = None
    value: str | None = None
    # Each earlier prior, with the result that moved it on.
    history: tuple[tuple[float, Result], ...] = ()

    def __post_init__(self) -> None:
        if not all(0 <= p <= 1 for p in (*self.rates, *(prior for prior, _ in self.history))):
            raise InputError("A probability must be between 0% and 100%.")

    @property
    def rates(self) -> tuple[float, float, float]:
        return self.prior, self.sensitivity, self.false_positive_rate

    @property
    def sides(self) -> tuple[str, str]:
        return clipped(self.hypothesis) or "H", clipped(self.alternative) or "not H"

    def name(self, result: Result) -> str:
        return clipped(self.positive if result == "positive" else self.negative) or result

    def share(self, side: int) -> float:
        return complement(self.prior) if side else self.prior

    def likelihood(self, side: int, result: Result) -> float:
        positive = self.false_positive_rate if side else self.sensitivity
        return positive if result == "positive" else complement(positive)

    def joint(self, side: int, result: Result) -> float:
        return self.share(side) * self.likelihood(side, result)

    def evidence(self, result: Result) -> float:
        return self.joint(0, result) + self.joint(1, result)

    def posterior(self, side: int, result: Result) -> float:
        """Return P(side | result), or NaN after a result that cannot happen."""
        evidence = self.evidence(result)
        return self.joint(side, result) / evidence if evidence else math.nan

    def icons(self, side: int, result: Result | None = None) -> int:
        """Return how many icons a side has, in all or with one result, rounded so that they add up."""
        first = round_half_up(ICONS * self.prior)
        whole = ICONS - first if side else first
        positive = round_half_up(whole * self.likelihood(side, "positive"))
        return whole if result is None else positive if result == "positive" else whole - positive

    def carried(self) -> "BayesView | None":
        """Return the rule with its posterior as the prior, or None if undefined or all but certain."""
        p = self.posterior(0, self.observed)
        if math.isnan(p) or (min(p, 1 - p) < 1e-12 and all(self.joint(s, self.observed) for s in (0, 1))):
            return None
        return replace(self, prior=p, history=(*self.history, (self.prior, self.observed)))

    def restarted(self) -> "BayesView":
        return replace(self, prior=self.history[0][0] if self.history else self.prior, history=())


def complement(p: float) -> float:
    """Return 1 − p without floating-point error, so that 1 − 0.9 is 0.1."""
    return round(1 - p, 15)


def round_half_up(x: float) -> int:
    return math.floor(round(x, 9) + 0.5)
