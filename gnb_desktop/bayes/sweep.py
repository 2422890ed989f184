"""Accuracy against band width, from one fitted model."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gnb_desktop.bayes.classifier import Model
from gnb_desktop.bayes.inputs import Inputs, Ints, Levels
from gnb_desktop.bayes.options import BandScale
from gnb_desktop.work import Job, Progress


def correct_by_width(
    model: Model, inputs: Inputs, y: Levels, parts: Sequence[Ints], widths: Sequence[float], scale: BandScale
) -> Job[Ints]:
    """How many rows of each part come out right at each width, as (len(parts), len(widths))."""
    correct = np.zeros((len(parts), len(widths)), dtype=int)
    for w, width in enumerate(widths):
        banded = replace(model, options=replace(model.options, band=width, band_scale=scale))
        for p, rows in enumerate(parts):
            correct[p, w] = (banded.predict(inputs, rows).label == y.codes[rows]).sum()
        yield Progress((w + 1) / len(widths))
    return correct
