"""What Compare and the boundary map need of any classifier: Naive Bayes, or a rival."""

from typing import Protocol, Self

from gnb_desktop.bayes.decision import Predictions
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints, Levels
from gnb_desktop.bayes.options import Options


class Classifier(Protocol):
    """Learns from labelled rows, and gives posteriors. In each method, `rows=None` means every row."""

    @property
    def prior(self) -> Floats:
        """Each class's prior."""

    @property
    def costs(self) -> Floats | None:
        """What it costs to miss each class, if any cost was given."""

    @classmethod
    def fit(cls, inputs: Inputs, y: Levels, rows: Ints | None, options: Options) -> Self:
        """Learn the classes `y` from those of `rows` that have one."""

    def scores(self, inputs: Inputs, rows: Ints | None = None) -> Floats:
        """Return (m, K) log posteriors, each row give or take a constant."""

    def decide(self, scores: Floats) -> Predictions:
        """Return the posteriors and the predicted classes that follow from `scores`."""

    def predict(self, inputs: Inputs, rows: Ints | None = None) -> Predictions:
        """Return each row's posteriors and predicted class."""
