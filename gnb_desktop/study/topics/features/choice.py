"""What the Features tab is showing."""

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis

Curve: TypeAlias = Literal["likelihood", "joint", "posterior"]
Order: TypeAlias = Literal["telling", "common", "alphabet"]


@dataclass(frozen=True)
class FeaturesView:
    """`x` is in the unit of `feature`, and is forgotten when another feature is shown."""

    show: Literal["one", "overview", "table"] = "one"
    curve: Curve = "likelihood"
    histogram: bool = True
    feature: str | None = None
    x: float | None = None
    level: str | None = None
    word: str | None = None
    search: str = ""
    order: Order = "telling"
    # Of the overview, counted from 0.
    page: int = 0

    def __post_init__(self) -> None:
        if self.x is not None and not math.isfinite(self.x):
            raise InputError("x must be a finite number.")
        if self.page < 0:
            raise InputError("The overview has no page before the first.")


def feature_of(analysis: Analysis, wanted: str | None) -> str:
    names = analysis.model.names
    return wanted if wanted is not None and wanted in names else names[0]
