"""Whether the posteriors can be taken at their word."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Calibration, calibration
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.inputs.weights import copies
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import number, percent, short
from gnb_desktop.study.formatting.quantity import Quantity, count, share
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.wording import counted
from gnb_desktop.work import Job, Progress


@dataclass(frozen=True, eq=False)
class CalibrationReport:
    """A row's confidence is its predicted class's posterior. `sure` counts those that reach `level`."""

    bins: Calibration
    brier: float
    mean_confidence: float
    level: float
    sure: int
    expected_mistakes: float
    # Every mistake, the most confident first.
    mistakes: Ints
    confidence: Floats
    confident_mistakes: int


def task(focus: Focus, bins: int, level: float) -> Task[CalibrationReport]:
    key = ("calibration", focus.part, focus.k, bins, level)
    return Task(focus.analysis, key, lambda: _measure(focus, bins, level))


def _measure(focus: Focus, bins: int, level: float) -> Job[CalibrationReport]:
    analysis, rows = focus.analysis, np.sort(focus.rows)
    posterior, label = analysis.predictions.posterior, analysis.predictions.label
    confidence = posterior[rows, label[rows]]
    yield Progress(0.5)
    positive, p = analysis.y.codes[rows] == focus.k, posterior[rows, focus.k]
    wrong = np.flatnonzero(analysis.mistakes[rows])
    wrong = wrong[np.argsort(-confidence[wrong], kind="stable")]
    weights = analysis.inputs.weights_of(rows)
    sure = confidence >= level
    return CalibrationReport(
        bins=calibration(positive, p, bins, weights),
        brier=float(np.average((p - positive) ** 2, weights=weights)),
        mean_confidence=float(np.average(confidence, weights=weights)),
        level=level,
        sure=copies(sure, weights),
        expected_mistakes=float(np.sum((1 - confidence) * (1 if weights is None else weights), where=sure)),
        mistakes=rows[wrong],
        confidence=confidence[wrong],
        confident_mistakes=copies(sure & analysis.mistakes[rows], weights),
    )


def quantities_of(focus: Focus, report: CalibrationReport) -> list[Quantity]:
    score, level, wrong = focus.score, f"{short(100 * report.level)}%", report.confident_mistakes
    basis = "each row’s largest posterior" if focus.analysis.model.costs is None else "in the predicted class"
    mean, expected = report.mean_confidence, report.expected_mistakes
    accuracy = share("evaluate.accuracy", "Accuracy", score.correct, score.total)
    return [
        Quantity("evaluate.confidence", "Mean confidence", mean, percent, basis),
        replace(accuracy, detail=focus.say("{} training rows", "{} test rows").format(accuracy.detail)),
        Quantity(
            "evaluate.brier", "Brier score", report.brier, partial(number, digits=3), "0 is perfect", focus.k
        ),
        replace(
            count(
                "evaluate.confident_mistakes",
                "Confident mistakes",
                wrong,
                f"of {counted(report.sure, 'row')} at {level} or more",
                mistakes={"complement": score.total - score.correct - wrong},
            ),
            most=score.total - score.correct,
        ),
        count("evaluate.confident_rows", f"Rows predicted at {level} or more", report.sure),
        Quantity(
            "evaluate.expected_mistakes",
            "Mistakes it expects there",
            expected,
            partial(number, digits=2),
            "if its posteriors were true",
        ),
    ]
