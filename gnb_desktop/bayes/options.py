"""The choices that shape a model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any, Literal, Self, TypeAlias

from gnb_desktop.bayes.inputs.columns import Convention
from gnb_desktop.messages import InputError

BandScale: TypeAlias = Literal["shared", "per-class"]
TextModel: TypeAlias = Literal["counts", "presence", "once"]
FamilyName: TypeAlias = Literal["gaussian", "kernel", "log-normal", "poisson", "bins", "binary", "counts"]

MAX_BINS = 1000
# Beyond this, the squares, densities and axes of a number column leave the range of a float.
MAX_VALUE = 1e250


@dataclass(frozen=True)
class NumberOptions:
    """How a number column is modelled: its family, and the settings of those families that have any."""

    family: FamilyName = "gaussian"
    # What a kernel's usual bandwidth is multiplied by.
    bandwidth: float = 1.0
    bins: int = 4
    equal_widths: bool = False
    # Typed cut points, which replace `bins` and `equal_widths`.
    cuts: tuple[float, ...] = ()
    # A binary column asks whether a value is above this.
    threshold: float = 0.0

    def __post_init__(self) -> None:
        check_choice("A likelihood", self.family, FamilyName)
        if not is_finite(self.bandwidth) or not 1e-6 <= self.bandwidth <= 1e6:
            raise InputError(
                f"The bandwidth factor must be from 0.000001 to 1,000,000, not {self.bandwidth!r}."
            )
        if not isinstance(self.bins, int | Integral) or not 2 <= self.bins <= MAX_BINS:
            raise InputError(
                f"The number of bins must be a whole number from 2 to {MAX_BINS:,}, not {self.bins!r}."
            )
        if len(self.cuts) >= MAX_BINS:
            raise InputError(f"Use at most {MAX_BINS - 1} cut points, not {len(self.cuts):,}.")
        if not all(map(is_finite, self.cuts)) or any(low >= high for low, high in pairwise(self.cuts)):
            listed = ", ".join(map(str, self.cuts))
            raise InputError(f"Cut points must be numbers, each larger than the one before, not {listed}.")
        if not is_finite(self.threshold):
            raise InputError(f"A binary column's threshold must be a number, not {self.threshold!r}.")
        if any(abs(value) > MAX_VALUE for value in (*self.cuts, self.threshold)):
            raise InputError("Cut points and thresholds must be within ±10²⁵⁰.")


def usual_alpha(convention: Convention) -> float:
    return 0.0 if convention == "e1071" else 1.0


@dataclass(frozen=True)
class Options:
    convention: Convention = "textbook"
    alpha: float = 1.0
    band: float | None = None
    band_scale: BandScale = "shared"
    text_model: TextModel = "counts"
    priors: Literal["equal"] | dict[str, float] | None = None
    prior_alpha: float = 0.0
    # Where given, a category's α is this divided by its number of levels.
    m_estimate: float | None = None
    # What it costs to miss each class, where that is not 1.
    costs: dict[str, float] = field(default_factory=dict)
    # For every number column that `by_column` does not name.
    numbers: NumberOptions = field(default_factory=NumberOptions)
    by_column: dict[str, NumberOptions] = field(default_factory=dict)
    # By column and then class: a Gaussian's "mu" and "sigma", or the probabilities of a category's levels.
    typed: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    min_count: int = 1
    stop_words: Literal["english"] | tuple[str, ...] = ()
    top_words: int | None = None

    def __post_init__(self) -> None:
        check_choice("The convention", self.convention, Convention)
        check_choice("The band scale", self.band_scale, BandScale)
        check_choice("The text model", self.text_model, TextModel)
        _check_amount("The smoothing α (alpha)", self.alpha)
        _check_amount("The prior's smoothing", self.prior_alpha)
        _check_count("The minimum count of a word", self.min_count)
        if self.m_estimate is not None:
            _check_amount("The m of the m-estimate", self.m_estimate)
        if self.top_words is not None:
            _check_count("The number of words to keep", self.top_words)
        if self.stop_words != ():
            _check_stop_words(self.stop_words)
        for name, cost in self.costs.items():
            if not is_finite(cost) or cost <= 0:
                raise InputError(f"The cost of missing “{name}” must be a number above 0, not {cost!r}.")
            if not 1e-12 <= cost <= 1e12:
                raise InputError(f"The cost of missing “{name}” must be from 10⁻¹² to 10¹², not {cost:g}.")
        for column, by_class in self.typed.items():
            if not all(is_finite(value) for own in by_class.values() for value in own.values()):
                raise InputError(f"Every typed parameter of “{column}” must be a number.")
        if self.band is not None:
            check_width(self.band)
        if self.priors is not None:
            _check_priors(self.priors)

    def class_titles(self, classes: tuple[str, ...]) -> tuple[str, ...]:
        """Return the classes' names as they are shown to people. Ids and files hold the names themselves."""
        return classes

    def of_column(self, name: str) -> NumberOptions:
        return self.by_column.get(name, self.numbers)

    def with_column(self, name: str, **changes: Any) -> Self:
        """Return the options with some of one column's `NumberOptions` changed."""
        by_column = self.by_column | {name: replace(self.of_column(name), **changes)}
        return replace(self, by_column={name: it for name, it in by_column.items() if it != self.numbers})

    def with_typed(self, column: str, name: str, key: str, value: float | None) -> Self:
        """Return the options with one parameter of class `name` typed, or with `None` fitted again."""
        by_class = self.typed.get(column, {})
        own = {k: v for k, v in (by_class.get(name, {}) | {key: value}).items() if v is not None}
        by_class = {k: v for k, v in (by_class | {name: own}).items() if v}
        return replace(self, typed={k: v for k, v in (self.typed | {column: by_class}).items() if v})

    def with_convention(self, convention: Convention) -> Self:
        """Return the options under another convention, with its usual α unless the user changed α."""
        usual = self.alpha == usual_alpha(self.convention)
        return replace(self, convention=convention, alpha=usual_alpha(convention) if usual else self.alpha)

    def alpha_for(self, levels: int) -> float:
        """Return the α of a category with so many levels."""
        return self.alpha if self.m_estimate is None else self.m_estimate / levels

    @property
    def prior_smoothing(self) -> float:
        """What is added to each class's count of rows. Weka adds 1."""
        return self.prior_alpha or float(self.convention == "weka")


def is_finite(value: Any) -> bool:
    return isinstance(value, (float, int, Real)) and math.isfinite(value)


def check_choice(what: str, value: object, choices: Any) -> None:
    allowed = choices.__args__
    if not isinstance(value, str) or value not in allowed:
        listed = ", ".join(map(repr, allowed[:-1]))
        raise InputError(f"{what} must be {listed} or {allowed[-1]!r}, not {value!r}.")


def check_width(width: Any) -> None:
    if not is_finite(width) or width <= 0:
        raise InputError(f"A band's width must be a number above 0, not {width}.")


def _check_amount(what: str, value: Any) -> None:
    if not is_finite(value) or value < 0:
        raise InputError(f"{what} must be a number, 0 or more, not {value!r}.")


def _check_count(what: str, value: Any) -> None:
    if not isinstance(value, (int, Integral)) or value < 1:
        raise InputError(f"{what} must be a whole number, 1 or more, not {value!r}.")


def _check_stop_words(words: object) -> None:
    if words != "english" and not (isinstance(words, tuple) and all(isinstance(word, str) for word in words)):
        raise InputError(f"Stop words must be 'english' or a list of words, not {words!r}.")


def _check_priors(priors: object) -> None:
    if isinstance(priors, str) and priors == "equal":
        return
    if not isinstance(priors, Mapping):
        raise InputError(f"Priors must be 'equal' or a number for each class by name, not {priors!r}.")
    for name, weight in priors.items():
        if not is_finite(weight) or weight < 0:
            raise InputError(f"The prior of “{name}” must be a number, 0 or more, not {weight!r}.")
    if not any(priors.values()):
        raise InputError("At least one class needs a prior above 0.")
