"""Posteriors and ratios as text. A posterior reads 0% or 100% only where a zero factor makes it so."""

import math

from gnb_desktop.bayes.decision import Predictions
from gnb_desktop.bayes.inputs import Floats, Mask
from gnb_desktop.study.formats import from_log, percent


def chance(posterior: Floats, k: int, possible: Mask) -> str:
    """Class k's posterior. `possible` marks the classes that nothing has ruled out."""
    if not possible.any():
        return "undefined"
    p = float(posterior[k])
    # A float cannot tell 1 − 10⁻²⁰ from 1.
    return percent(min(max(p, 1e-9), 1 - 1e-9) if possible[k] and possible.sum() > 1 else p)


def row_chance(predictions: Predictions, row: int, k: int) -> str:
    return chance(predictions.posterior[row], k, predictions.possible[row])


def ratio_text(log_ratio: float) -> str:
    return f"{from_log(log_ratio, 3)}\u00a0:\u00a01"


def bounded_exp(log_x: float) -> float:
    """For a quantity's value, which must fit a float. Its text is made from the log."""
    return math.exp(min(log_x, 700))
