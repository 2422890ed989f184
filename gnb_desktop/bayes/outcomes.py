"""What needs saying about a set of predictions: ties, undefined rows, and values that were skipped."""

from collections.abc import Iterator

import numpy as np

from gnb_desktop.bayes.classifier import Model
from gnb_desktop.bayes.decision import UNDEFINED, Predictions
from gnb_desktop.bayes.inputs import Inputs
from gnb_desktop.bayes.notices import about
from gnb_desktop.messages import Notice
from gnb_desktop.wording import counted, listed


def prediction_notices(model: Model, inputs: Inputs, predictions: Predictions) -> tuple[Notice, ...]:
    """`predictions` are those of every row of `inputs`."""
    return (
        *_undefined(model, inputs, predictions),
        *_ties(predictions),
        *_unseen_levels(model, inputs),
        *_unseen_words(model, inputs),
    )


def zero_factors(model: Model, inputs: Inputs, row: int) -> dict[str, list[str]]:
    """The classes that columns rule out for one row, and those columns."""
    zero = np.isinf(model.contributions(inputs, row))
    return {
        name: [model.names[j] for j in np.flatnonzero(zero[:, k])]
        for k, name in enumerate(model.classes)
        if model.prior[k] > 0 and zero[:, k].any()
    }


def _undefined(model: Model, inputs: Inputs, predictions: Predictions) -> Iterator[Notice]:
    rows = np.flatnonzero(predictions.label == UNDEFINED)
    if not len(rows):
        return
    zeros = list(zero_factors(model, inputs, rows[0]).items())[:3]
    causes = "; ".join(f"{listed(columns)} for class “{name}”" for name, columns in zeros) or "the products"
    remedy = "Raise α, or look" if model.options.alpha == 0 else "Look"
    yield Notice(
        "undefined",
        f"{counted(len(rows), 'prediction is', 'predictions are')} undefined and counted as wrong, because "
        f"every class is ruled out. In row {rows[0] + 1} the zero factors are {causes}. "
        f"{remedy} for a number that is far out of range.",
    )


def _ties(predictions: Predictions) -> Iterator[Notice]:
    if ties := int(np.count_nonzero(predictions.tie)):
        rows = counted(ties, "row is a tie", "rows are ties")
        yield Notice("tie", f"{rows}. The class with the larger prior wins, and then the first class.")


def _unseen_levels(model: Model, inputs: Inputs) -> Iterator[Notice]:
    unseen = {}
    for name, likelihood in model.categories.items():
        if (column := inputs.categories.get(name)) is not None:
            new = np.flatnonzero(likelihood.known.positions(column.names) < 0)
            if len(new):
                unseen[name] = column.names[new[0]]
    text = "Levels that no training row has, such as “{}”, were skipped in {}."
    yield from about(
        "unseen-level", list(unseen), lambda names: text.format(next(iter(unseen.values())), names)
    )


def _unseen_words(model: Model, inputs: Inputs) -> Iterator[Notice]:
    for name, likelihood in model.texts.items():
        vocabulary = inputs.texts[name].vocabulary if name in inputs.texts else ()
        if new := int(np.count_nonzero(likelihood.known.positions(vocabulary) < 0)):
            words = counted(new, "word that no training text has was", "words that no training text has were")
            yield Notice("unseen-word", f"{words} skipped in “{name}”.", name)
