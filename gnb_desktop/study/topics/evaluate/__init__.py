"""How good the model is, one question a page."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.quantity import Quantity
from gnb_desktop.study.topics.evaluate.view import EvaluateView, focus_of

if TYPE_CHECKING:
    from gnb_desktop.study.view import View

__all__ = ["EvaluateView", "quantities"]


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    """Those of every page, but the two pages that fit many models give theirs only once they are shown."""
    # Every launch imports this package, for its view alone.
    from gnb_desktop.study.topics.evaluate import (
        calibration,
        conventions,
        independence,
        resampling,
        scores,
        threshold,
    )

    focus, chosen = focus_of(analysis, view.evaluate), view.evaluate
    found = scores.accuracies(focus) + scores.cells(focus)
    for k in range(len(analysis.classes)):
        found += scores.class_figures(focus, k)
    if focus.has_both and (ranking := threshold.task(focus).result()):
        found += threshold.figures(focus, ranking, chosen.log_odds)
    if trust := calibration.task(focus, chosen.bins, chosen.confident).result():
        found += calibration.figures(focus, trust)
    if comparison := conventions.task(focus).result():
        found += conventions.figures(focus, comparison)
    if correlations := independence.task(analysis).result():
        found += independence.figures(focus, correlations)
    return found + resampling.quantities(analysis, chosen)
