"""What the Evaluate tab is asked to show, and the rows and class that this comes to."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from gnb_desktop.bayes.inputs import Ints
from gnb_desktop.bayes.metrics import Confusion
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.ranking import CERTAIN
from gnb_desktop.study.shares import PARTS, Part

PageName: TypeAlias = Literal[
    "confusion", "classes", "threshold", "calibration", "folds", "learning", "conventions", "independence"
]
MAX_FOLDS = MAX_BINS = 20


@dataclass(frozen=True)
class EvaluateView:
    page: PageName = "confusion"
    part: Part = "test"
    # The class that is set against the rest: by default the rarest.
    positive: str | None = None
    # The threshold. As a posterior it would round to 1 while many rows were still above it.
    log_odds: float = 0.0
    bins: int = 10
    folds: int = 5
    # The posterior from which a mistake counts as confident.
    confident: float = 0.99
    show: Literal["plot", "table"] = "plot"

    def __post_init__(self) -> None:
        if not abs(self.log_odds) <= 2 * CERTAIN:
            raise InputError(f"The threshold’s log odds must be within ±{2 * CERTAIN:g}.")
        if not 2 <= self.bins <= MAX_BINS:
            raise InputError(f"Use from 2 to {MAX_BINS} bins, not {self.bins}.")
        if not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"Use from 2 to {MAX_FOLDS} folds, not {self.folds}.")
        if not 0.5 <= self.confident <= 1:
            raise InputError("A confident posterior must be from 50% to 100%.")


@dataclass(frozen=True)
class Focus:
    """The rows that are judged, and class k, which is set against the rest."""

    analysis: Analysis
    part: Part
    k: int

    @property
    def rows(self) -> Ints:
        return self.analysis.split.test if self.part == "test" else self.analysis.split.train

    @property
    def score(self) -> Confusion:
        return (self.part == "test" and self.analysis.test) or self.analysis.train

    @property
    def name(self) -> str:
        return self.analysis.classes[self.k]

    @property
    def noun(self) -> str:
        return f"{PARTS[self.part]} row"

    @property
    def has_both(self) -> bool:
        return bool(0 < self.score.support[self.k] < self.score.total)


def focus_of(analysis: Analysis, view: EvaluateView) -> Focus:
    part: Part = view.part if analysis.test else "train"
    if view.positive in analysis.classes:
        return Focus(analysis, part, analysis.classes.index(view.positive))
    # The rarest by all labelled rows, so that it stays put as the seed changes, of those in both parts.
    train, test = analysis.train.support, (analysis.test or analysis.train).support
    rows = train + test if analysis.test else train
    return Focus(analysis, part, int(np.lexsort((rows, np.minimum(train, test) == 0))[0]))
