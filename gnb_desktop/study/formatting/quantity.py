"""A number or word on screen that a lesson can ask about."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from gnb_desktop.study.formatting.numbers import PERCENT_FORMATS, from_log, percent, spread_points, whole
from gnb_desktop.study.formatting.posteriors import bounded_exp

CommonMistake: TypeAlias = Literal[
    "variance for sigma",
    "sigma for variance",
    "n for n - 1",
    "prior forgotten",
    "likelihood for posterior",
    "prior for posterior",
    "density for probability",
    "probability for density",
    "not normalised",
    "smoothing forgotten",
    "levels forgotten",
    "total not smoothed",
    "prior term forgotten",
    "multiple for power",
    "complement",
    "precision for recall",
    "recall for precision",
    "z for density",
    "sigma left out",
    "exponent sign",
    "odds for probability",
    "earlier result forgotten",
    "accuracy for one class",
    "wrong class",
    "predicted for true total",
    "wrong class and total",
    "precision for F1",
    "recall for F1",
    "mean for F1",
    "hits not doubled",
]
# The value that a student gets by each common mistake.
Mistakes: TypeAlias = dict[CommonMistake, float]


@dataclass(frozen=True)
class Quantity:
    """A value and its format. Saved lessons hold the `id`: `topic.name`, or `topic.name[class]`."""

    id: str
    label: str
    value: float | str
    format: Callable[[Any], str] = str
    detail: str = ""
    # The class that it belongs to, which gives it a colour and a symbol.
    k: int | None = None
    common_mistakes: Mistakes = field(default_factory=dict)
    # The log of the value or of its odds, for a format that shows more than a float can hold.
    log: float | None = None
    # Short of room, the detail loses its first words rather than its figures.
    detail_keeps_end: bool = False
    # The size of the whole that a count is a part of.
    most: float = math.inf

    @property
    def text(self) -> str:
        return self.format(self.value if self.log is None else self.log)

    @property
    def is_percentage(self) -> bool:
        return self.format in PERCENT_FORMATS


def count(
    id: str, label: str, n: int, detail: str = "", k: int | None = None, mistakes: Mistakes | None = None
) -> Quantity:
    # Weights can make a count a fraction.
    return Quantity(
        id, label, int(n) if n == int(n) else round(float(n), 9), whole, detail, k, mistakes or {}
    )


def probability(
    id: str,
    label: str,
    p: float,
    detail: str = "",
    k: int | None = None,
    mistakes: Mistakes | None = None,
    format: Callable[[float], str] = percent,
) -> Quantity:
    """Return a quantity from 0 to 1, whose common mistakes include giving 1 − p."""
    return Quantity(id, label, float(p), format, detail, k, {**(mistakes or {}), "complement": 1 - p})


def share(
    id: str, label: str, part: int, total: int, k: int | None = None, mistakes: Mistakes | None = None
) -> Quantity:
    """Return `part` out of `total` as a percentage, which is NaN if the total is 0."""
    value = float(part) / float(total) if total else math.nan
    usual: Mistakes = {"complement": 1 - value, **(mistakes or {})}
    possible = {mistake: float(wrong) for mistake, wrong in usual.items() if not math.isnan(wrong)}
    return Quantity(id, label, value, percent, f"{whole(part)} of {whole(total)}", k, possible)


def log_quantity(
    id: str,
    label: str,
    log: float,
    detail: str = "",
    k: int | None = None,
    mistakes: Mistakes | None = None,
    format: Callable[[float], str] = from_log,
) -> Quantity:
    """Return the quantity exp(log), which is shown rightly even where a float cannot hold it."""
    return Quantity(id, label, bounded_exp(log), format, detail, k, mistakes or {}, log)


def spread_quantity(id: str, label: str, sigma: float, mistakes: Mistakes | None = None) -> Quantity:
    """Return the standard deviation of some accuracies, shown in percentage points."""
    mistakes = {**(mistakes or {}), "variance for sigma": sigma**2}
    return Quantity(id, label, sigma, spread_points, "standard deviation", None, mistakes)


def described(quantities: Iterable[Quantity], sign: str = " = ") -> str:
    """Return the quantities' labels and values in one line, for screen readers."""
    return "; ".join(f"{quantity.label}{sign}{quantity.text}" for quantity in quantities)
