"""The baseline: ignore every column, and predict the commonest class."""

from collections.abc import Iterator

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.bayes.rivals.rival import Rival
from gnb_desktop.messages import Notice


class Majority(Rival):
    """Every row's posteriors are the priors. With costs, it predicts the largest cost × prior."""

    title = "Majority baseline"
    kinds = ()
    gaps = ""

    @property
    def parameters(self) -> int:
        return len(self.trained) - 1

    def notices(self, inputs: Inputs) -> Iterator[Notice]:
        yield from super().notices(inputs)
        if np.count_nonzero(self.counts == self.counts.max()) > 1:
            yield Notice("no-majority", "No class is the commonest in training, so its pick is arbitrary.")

    def _scores(self, inputs: Inputs, rows: Ints) -> Floats:
        return np.tile(np.log(self.prior), (len(rows), 1))
