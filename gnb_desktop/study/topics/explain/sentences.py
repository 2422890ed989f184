"""The result in words, with whatever needs explaining: ties, zeros, skipped values, undefined results."""

from collections.abc import Iterator

import numpy as np

from gnb_desktop.bayes.decision import TIE
from gnb_desktop.data.spelling import is_plain_number
from gnb_desktop.study.families.factor import Factor
from gnb_desktop.study.formatting.numbers import from_log, short
from gnb_desktop.study.topics.explain.working import Working
from gnb_desktop.wording import clipped, counted, listed

_MOST_RULED_OUT = 3
_SMALLEST_LOG = -745
_SKIPPED_LISTS = {
    "blank": "Skipped as blank: {names}.",
    "not a number": "Skipped as not a number: {names}.",
    "unseen": "Skipped as never seen in training: {names}.",
    "not allowed": "Skipped as impossible under the chosen likelihood: {names}.",
    "left out": "Skipped as left out of the vocabulary: {names}.",
}
_WHY_SKIPPED = {
    "blank": "It is blank, so it is skipped: no class gains or loses by it.",
    "unseen": "No training row has it, so it is skipped: no class gains or loses by it.",
    "not allowed": "Its likelihood does not allow this value, so it is skipped: no class gains or loses.",
    "left out": "The word settings leave it out, so it is skipped: no class gains or loses by it.",
    "not a number": "It is not a number, so it is skipped: no class gains or loses by it.",
}


def headline(working: Working) -> str:
    case = working.case
    subject = "Your case" if case.drawing is None else "Your drawing"
    if case.row is not None and not case.is_new:
        subject = f"What if, from row {case.row + 1:,}" if case.changed else f"Row {case.row + 1:,}"
    if working.label < 0:
        return f"{subject}: undefined, since every class scores zero"
    name, p = _class(working, working.label, 36), working.posterior_text(working.label)
    if working.tie and working.costs is not None:
        return f"{subject}: a tie in what is at stake, given to {name}"
    if working.label != working.likeliest:
        return f"{subject}: {name} because of the costs, with probability {p}"
    if working.tie:
        return f"{subject}: a tie at {p}, given to {name}"
    return f"{subject}: {name}, with probability {p}"


def verdict(working: Working) -> str:
    """Return sentences on whether the prediction matches the data, and on which factor decided it."""
    said = [standing(working)]
    if (factor := working.strongest) is not None:
        left, right = working.pair
        favoured = _class(working, right if factor.log[right] > factor.log[left] else left)
        if max(factor.log[left], factor.log[right]) > -np.inf:
            said.append(f"The strongest clue is {factor.noun}, which favours {favoured}.")
    return " ".join(said)


def rule_of(working: Working, factor: Factor) -> str:
    """Return in words how a factor is worked out, or why it is skipped."""
    return _WHY_SKIPPED[factor.skipped] if factor.skipped else factor.rule(working.pair)


def remarks(working: Working) -> list[str]:
    return [
        *_undefined(working),
        *_costs(working),
        *_tie(working),
        *_zeros(working),
        *_skipped(working),
        *_underflow(working),
    ]


def _class(working: Working, k: int, length: int = 28) -> str:
    name = clipped(working.class_titles[k], length)
    return f"class {name}" if is_plain_number(name) else name


def standing(working: Working) -> str:
    """Return a sentence on where the case comes from, and on whether its prediction is correct."""
    analysis, row = working.analysis, working.case.row
    if not len(analysis.table):
        return "Click a value to type in the exercise’s case."
    if working.case.drawing is not None:
        return "Centred and scaled as the data was, and not added to it."
    if row is None or working.case.is_new:
        return "A typed-in case, which is not added to the data."
    if working.case.changed:
        changed = f"With {listed(working.case.changed)} changed here only."
        if (label := analysis.predictions.label[row]) < 0:
            return f"{changed} The row itself gives an undefined result."
        return f"{changed} The row itself gives {_class(working, label)}."
    truth = analysis.y.codes[row]
    if truth < 0:
        return "This row has no class to check against."
    name, is_right = clipped(working.class_titles[truth]), truth == working.label
    if row in analysis.split.test:
        right, wrong = "Correct: this test row’s class is {}.", "A mistake: this test row’s class is {}."
    else:
        right, wrong = (
            "Correct: this training row’s class is {}.",
            "A mistake: this training row’s class is {}.",
        )
    return (right if is_right else wrong).format(name)


def _undefined(working: Working) -> Iterator[str]:
    if working.label < 0:
        yield "Every product is 0, so the posterior is 0 ÷ 0. An undefined prediction counts as wrong."


def _costs(working: Working) -> Iterator[str]:
    if working.costs is not None and working.label != working.likeliest:
        chosen, likelier = (clipped(working.class_titles[k]) for k in (working.label, working.likeliest))
        ratio = short(working.costs[working.label] / working.costs[working.likeliest], 4)
        yield (
            f"Without costs the prediction is “{likelier}”, "
            f"but missing “{chosen}” costs {ratio} times as much. "
            "The class with the most at stake, cost × posterior, is predicted."
        )


def _tie(working: Working) -> Iterator[str]:
    if working.tie:
        scores = working.scores if working.costs is None else working.scores + np.log(working.costs)
        tied = np.flatnonzero(scores >= scores.max() - TIE)
        prior = working.analysis.model.prior
        names, winner = (
            listed([working.class_titles[k] for k in tied]),
            clipped(working.class_titles[working.label]),
        )
        if working.costs is None:
            equal = f"{names} tie: their products are equal."
        else:
            equal = f"{names} tie: the amounts at stake are equal."
        if np.count_nonzero(prior[tied] == prior[working.label]) == 1:
            yield f"{equal} The tie goes to the larger prior, “{winner}”."
        else:
            yield f"{equal} So are their priors, so it goes to the first name, “{winner}”."


def _zeros(working: Working) -> Iterator[str]:
    zero = np.isinf(working.contributions)
    ruled_out = np.flatnonzero(zero.any(axis=0))
    causes = [working.factors[zero[:, k].argmax()] for k in ruled_out]
    for k in ruled_out[:_MOST_RULED_OUT]:
        zeros = [working.factors[i] for i in np.flatnonzero(zero[:, k])]
        yield zeros[0].why_ruled_out(k, zeros)
    if len(ruled_out) > _MOST_RULED_OUT:
        yield f"Zeros rule out {counted(len(ruled_out) - _MOST_RULED_OUT, 'more class', 'more classes')}."
    if any(factor.is_smoothed for factor in causes):
        yield "One zero wipes out every other factor; raising α above 0 repairs it."


def _skipped(working: Working) -> Iterator[str]:
    skipped = [factor for factor in working.factors if factor.skipped]
    for reason, sentence in _SKIPPED_LISTS.items():
        found = [factor for factor in skipped if factor.skipped == reason]
        if names := [f.label if reason == "blank" else f.word or f"{f.label} = {f.value}" for f in found]:
            yield sentence.format(names=listed(names))
    if constant := [name for name in working.analysis.model.columns if name not in working.case.values]:
        yield f"Skipped as the same in every training row: {listed(constant)}."
    if len(skipped) == len(working.factors) - 1:
        yield "With no factor left, the priors decide."


def _underflow(working: Working) -> Iterator[str]:
    if -np.inf < (best := working.scores.max()) < _SMALLEST_LOG:
        yield (
            f"Multiplied out, even the largest product, {from_log(best, 2)}, would underflow to 0. "
            "The model adds logs instead."
        )
