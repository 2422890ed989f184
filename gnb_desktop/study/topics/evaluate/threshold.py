"""What a threshold on one class's posterior catches, and what it costs."""

import math
from dataclasses import replace

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Curve
from gnb_desktop.study.experiments.ranking import RowRanking, rank
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import from_log, number, percent
from gnb_desktop.study.formatting.quantity import Quantity, probability
from gnb_desktop.study.state.view import CERTAIN
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.study.topics.evaluate.scores import rates


def task(focus: Focus) -> Task[RowRanking]:
    key = ("ranking", focus.part, focus.k)
    return Task(focus.analysis, key, lambda: rank(focus.analysis, focus.rows, focus.k))


def to_log_odds(p: float) -> float:
    return math.log(p / (1 - p)) if 0 < p < 1 else math.copysign(CERTAIN, p - 0.5)


def to_posterior(log_odds: float) -> float:
    return math.exp(-np.logaddexp(0, -log_odds))


def threshold_text(log_odds: float) -> str:
    """Return a threshold as a percentage, with as many digits as tell it from 0% or 100%."""
    if log_odds > CERTAIN:
        return "above 100%"
    if _fits_a_percentage(log_odds):
        return percent(to_posterior(log_odds))
    log_gap = math.log(100) - np.logaddexp(0, abs(log_odds))
    gap = f"{from_log(float(log_gap), 2)}%"
    return f"100% − {gap}" if log_odds > 0 else gap


def _fits_a_percentage(log_odds: float) -> bool:
    return abs(log_odds) < 7 or abs(log_odds) == CERTAIN


def _cutoff(log_odds: float, k: int) -> Quantity:
    cutoff = Quantity("evaluate.cutoff", "Threshold", to_posterior(log_odds), percent, k=k)
    return cutoff if _fits_a_percentage(log_odds) else replace(cutoff, format=threshold_text, log=log_odds)


def nearest_threshold(ranking: RowRanking, curve: Curve, x: float, y: float) -> float:
    drawn = ranking.drawn
    point = drawn[np.hypot(curve.x[drawn] - x, curve.y[drawn] - y).argmin()]
    return min(float(curve.thresholds[point]), 2 * CERTAIN)


def quantities_of(focus: Focus, ranking: RowRanking, log_odds: float) -> list[Quantity]:
    area, average = ranking.roc.area, ranking.precision_recall.area
    chance = f"guessing gives {number(ranking.positives / (ranking.positives + ranking.negatives), 2)}"
    return [
        *rates(ranking.flagged(ranking.point(log_odds)), "evaluate.threshold_"),
        _cutoff(log_odds, focus.k),
        probability("evaluate.roc_area", "Area under ROC", area, "guessing gives 0.5", format=number),
        Quantity("evaluate.average_precision", "Average precision", average, number, chance),
    ]
