"""What the rows say about a pair of features: their correlation in each class, and their accuracy."""

from dataclasses import dataclass, replace

import numpy as np

from gnb_desktop.bayes.fast.blocks import blocks
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.correlations import within_classes
from gnb_desktop.study.formatting.numbers import percent, r_text
from gnb_desktop.study.formatting.quantity import Quantity, count, share
from gnb_desktop.study.topics.boundary.plane import Plane
from gnb_desktop.work import Job, Progress, stage


@dataclass(frozen=True)
class PairStatistics:
    """`r` is NaN for a class with none measured. `correct` counts test rows, or else training rows."""

    r: Floats
    correct: int


def values(plane: Plane, rows: Ints) -> Floats:
    """Return the rows' values of the plane's two features, as (2, len(rows))."""
    return np.array([plane.analysis.table[name].numbers[rows] for name in plane.names])


def measure_pair(plane: Plane, correlations: bool = True) -> Job[PairStatistics]:
    analysis = plane.analysis
    train, test = analysis.split.train, analysis.split.test
    r = np.full(len(analysis.classes), np.nan)
    if correlations:
        r = (yield from stage(within_classes(analysis, train, list(values(plane, train))), 0, 0.5))[:, 0, 1]
    if len(analysis.model.names) == 2:
        return PairStatistics(r, (analysis.test or analysis.train).correct)
    judged, correct = test if len(test) else train, 0
    for block in blocks(len(judged), len(r)):
        predicted = analysis.model.predict(plane.inputs(*values(plane, judged[block]))).label
        right, weights = (
            predicted == analysis.y.codes[judged[block]],
            analysis.inputs.weights_of(judged[block]),
        )
        correct += (right if weights is None else right * weights).sum().item()
        yield Progress(0.5 + 0.5 * block.start / len(judged))
    return PairStatistics(r, correct)


def correlation(analysis: Analysis, found: PairStatistics, k: int) -> Quantity:
    name, r = analysis.classes[k], float(found.r[k])
    blank = Quantity(f"boundary.correlation[{name}]", f"Correlation, {analysis.class_titles[k]}", "none", k=k)
    return blank if np.isnan(r) else replace(blank, value=r, format=r_text, detail="the model assumes 0")


def accuracy(analysis: Analysis, found: PairStatistics) -> Quantity:
    whole, tested = analysis.test or analysis.train, analysis.test is not None
    if len(analysis.model.names) == 2:
        label = "Test accuracy, Naive Bayes" if tested else "Training accuracy, Naive Bayes"
        return share("boundary.accuracy", label, found.correct, whole.total)
    detail = f"all columns: {percent(whole.accuracy)}"
    label = "Test, these two alone" if tested else "Training, these two alone"
    return replace(share("boundary.accuracy", label, found.correct, whole.total), detail=detail)


def class_counts(classes: tuple[str, ...], titles: tuple[str, ...], codes: Ints) -> list[Quantity]:
    counts = np.bincount(codes[codes >= 0], minlength=len(classes))
    return [
        count(f"boundary.count[{name}]", f"Points of {titles[k]}", counts[k], "in the table", k)
        for k, name in enumerate(classes)
    ]


def by_correlation(found: PairStatistics) -> list[int]:
    return np.argsort(-np.nan_to_num(np.abs(found.r)), kind="stable").tolist()


def quantities_of(analysis: Analysis, found: PairStatistics) -> list[Quantity]:
    most = analysis.classes[by_correlation(found)[0]]
    return [
        *(correlation(analysis, found, k) for k in range(len(analysis.classes))),
        Quantity(
            "boundary.most_correlated", "The class with the strongest correlation", most, analysis.model.title
        ),
        accuracy(analysis, found),
        *class_counts(analysis.classes, analysis.class_titles, analysis.y.codes),
    ]
