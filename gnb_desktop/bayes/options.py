"""The choices that shape a model."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any, Literal, TypeAlias

from gnb_desktop.bayes.inputs import Convention
from gnb_desktop.messages import InputError

BandScale: TypeAlias = Literal["shared", "per-class"]
TextModel: TypeAlias = Literal["counts", "presence"]


@dataclass(frozen=True)
class Options:
    convention: Convention = "textbook"
    alpha: float = 1.0
    band: float | None = None
    band_scale: BandScale = "shared"
    text_model: TextModel = "counts"
    priors: Literal["equal"] | dict[str, float] | None = None

    def __post_init__(self) -> None:
        check_choice("The convention", self.convention, Convention)
        check_choice("The band scale", self.band_scale, BandScale)
        check_choice("The text model", self.text_model, TextModel)
        if not is_finite(self.alpha) or self.alpha < 0:
            raise InputError(f"The smoothing α (alpha) must be a number, 0 or more, not {self.alpha!r}.")
        if self.band is not None:
            check_width(self.band)
        if self.priors is not None:
            _check_priors(self.priors)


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
