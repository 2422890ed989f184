"""What the Evaluate tab is asked to show, and the rows and class that this comes to."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.state.view import EvaluateView, Part
from gnb_desktop.wording import counted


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
    def title(self) -> str:
        return self.analysis.class_titles[self.k]

    def say(self, of_training: str, of_test: str) -> str:
        """Return the one of two whole sentences that is about the rows that are judged."""
        return of_test if self.part == "test" else of_training

    @property
    def counted_rows(self) -> str:
        """The number of rows that are judged, with its noun, as in `76 test rows`."""
        return counted(self.score.total, self.say("training row", "test row"))

    @property
    def has_both(self) -> bool:
        """Whether the rows hold class k and another."""
        return bool(0 < self.score.support[self.k] < self.score.support.sum())


def focus_of(analysis: Analysis, view: EvaluateView) -> Focus:
    part: Part = view.part if analysis.test else "train"
    if view.positive in analysis.classes:
        return Focus(analysis, part, analysis.classes.index(view.positive))
    # The rarest by all labelled rows, so that it stays put as the seed changes, of those in both parts.
    train, test = analysis.train.support, (analysis.test or analysis.train).support
    rows = train + test if analysis.test else train
    return Focus(analysis, part, int(np.lexsort((rows, np.minimum(train, test) == 0))[0]))
