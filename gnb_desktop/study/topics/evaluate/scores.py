"""Accuracy, the confusion matrix, and each class against the rest."""

from dataclasses import replace
from functools import partial

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.bayes.inputs.columns import Ints
from gnb_desktop.study.formatting.numbers import formatted, percent, percent_range
from gnb_desktop.study.formatting.quantity import Quantity, count, probability, share
from gnb_desktop.study.state.view import EvaluateView
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.wording import clipped, plural

# For each part, the labels of its accuracy and of the two ends of that accuracy's interval.
_ACCURACY_LABELS = {
    "train": (
        "Training: {correct:,}/{total:,} correct",
        "Lower end of the training accuracy’s interval",
        "Upper end of the training accuracy’s interval",
    ),
    "test": (
        "Test: {correct:,}/{total:,} correct",
        "Lower end of the test accuracy’s interval",
        "Upper end of the test accuracy’s interval",
    ),
}


def accuracies(focus: Focus) -> list[Quantity]:
    analysis, found = focus.analysis, []
    for part, score in (("train", analysis.train), ("test", analysis.test)):
        if score is not None:
            id, (low, high) = f"evaluate.{part}", score.interval
            label, lower, upper = _ACCURACY_LABELS[part]
            label = label.format(correct=score.correct, total=score.total)
            interval = f"95% interval {percent_range(low, high)}"
            found += [
                probability(f"{id}_accuracy", label, score.accuracy, interval),
                Quantity(f"{id}_low", lower, low, percent),
                Quantity(f"{id}_high", upper, high, percent),
            ]
    score, k = focus.score, int(analysis.train.support.argmax())
    guess = f"Baseline: always {analysis.class_titles[k]}"
    wrong, detail = score.total - score.correct, f"of {focus.counted_rows}"
    return [
        *found,
        share("evaluate.baseline", guess, score.support[k], score.total),
        kappa("evaluate.kappa", score),
        count("evaluate.mistakes", "Mistakes", wrong, detail, None, {"complement": score.correct}),
        count(
            "evaluate.correct", "Rows predicted rightly", score.correct, detail, None, {"complement": wrong}
        ),
    ]


def kappa(id: str, score: Confusion) -> Quantity:
    return Quantity(
        id, "Cohen’s κ", score.kappa, partial(formatted, spec="z.3f"), "0 is chance, 1 is perfect"
    )


def cells(focus: Focus) -> list[Quantity]:
    classes, titles, matrix = focus.analysis.classes, focus.analysis.class_titles, focus.score.matrix.tolist()
    return [
        count(f"evaluate.cell[{true}→{said}]", f"Truly {titles[i]}, predicted {titles[j]}", matrix[i][j])
        for i, true in enumerate(classes)
        for j, said in enumerate(classes)
    ]


def chosen_cell(focus: Focus, view: EvaluateView) -> tuple[int, int]:
    """Return the cell whose rows are pictured: the chosen one, or else the commonest mistake."""
    classes, counts = focus.analysis.classes, focus.score.matrix
    if view.true in classes and view.predicted in classes:
        return classes.index(view.true), classes.index(view.predicted)
    return divmod(int((counts * (1 - np.eye(len(counts)))).argmax()), len(counts))


def against_rest(score: Confusion, k: int) -> Confusion:
    """Return the 2 × 2 confusion of class k against the rest, which includes undefined predictions."""
    hits, positives = score.matrix[k, k], score.support[k]
    alarms = score.matrix[:, k].sum() - hits
    matrix = np.array([[hits, positives - hits], [alarms, score.support.sum() - positives - alarms]])
    return Confusion(matrix, matrix.sum(axis=1))


def rates(two: Confusion, prefix: str, suffix: str = "", k: int | None = None) -> list[Quantity]:
    """Return precision, recall, specificity, F1 and the false-positive rate, then the four counts.

    Each id is the quantity's own name between `prefix` and `suffix`.
    """
    (tp, fn), (fp, tn) = two.matrix.tolist()
    found = [
        share("precision", "Precision", tp, tp + fp, k, {"recall for precision": two.recall[0]}),
        share("recall", "Recall (sensitivity)", tp, tp + fn, k, {"precision for recall": two.precision[0]}),
        share("specificity", "Specificity", tn, tn + fp, k),
        replace(share("f1", "F1", 2 * tp, 2 * tp + fp + fn, k), detail="precision and recall in one"),
        share("false_positive_rate", "False-positive rate", fp, fp + tn, k),
        count("true_positives", "True positives", tp),
        count("false_negatives", "False negatives", fn),
        count("false_positives", "False positives", fp),
        count("true_negatives", "True negatives", tn),
    ]
    return [replace(q, id=f"{prefix}{q.id}{suffix}") for q in found]


def class_quantities(focus: Focus, k: int) -> list[Quantity]:
    name = focus.analysis.classes[k]
    found = rates(against_rest(focus.score, k), "evaluate.", f"[{name}]", k)
    return [replace(q, label=f"{q.label}, {focus.analysis.class_titles[k]}") for q in found]


def notes_on_mistakes(focus: Focus) -> list[str]:
    score, classes = focus.score, focus.analysis.class_titles
    wrong = score.matrix - np.diag(score.matrix.diagonal())
    i, j = np.unravel_index(wrong.argmax(), wrong.shape)
    said = []
    if n := score.undefined:
        one, many = (
            "1 prediction is undefined, and so wrong.",
            "{n:,} predictions are undefined, and so wrong.",
        )
        said.append(plural(n, one, many).format(n=n))
    if wrong.any() and np.isclose(wrong, wrong.max()).sum() == 1:
        true, predicted = clipped(classes[i]), clipped(classes[j])
        said.append(f"The commonest mistake is to predict “{predicted}” when the class is “{true}”.")
    return said


def notes_on_baseline(focus: Focus) -> list[str]:
    """Return a warning if the baseline's class, chosen in training, is not the commonest in these rows."""
    support, best = focus.score.support, int(focus.score.support.argmax())
    if support[best] == support[focus.analysis.train.support.argmax()]:
        return []
    name, right = clipped(focus.analysis.class_titles[best]), percent(support[best] / focus.score.total)
    return [f"The baseline’s class is chosen in training. Here, always saying “{name}” would score {right}."]


def with_undefined(score: Confusion) -> Ints:
    """Return the confusion matrix, with a last column for the undefined predictions if there are any."""
    undefined = score.support - score.matrix.sum(axis=1)
    return np.column_stack([score.matrix, undefined]) if score.undefined else score.matrix
