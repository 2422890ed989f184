"""Bayes' rule set up from the open data, with one category level or word as the test."""

import numpy as np

from gnb_desktop.bayes.inputs import Mask
from gnb_desktop.bayes.tokens import split_words
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.topics.bayes import BayesView
from gnb_desktop.study.topics.explain.case import tidy
from gnb_desktop.wording import clipped

_MOST_OFFERED = 200


def clue_columns(analysis: Analysis | None) -> tuple[str, ...]:
    if analysis is None:
        return ()
    return tuple(name for name in analysis.model.names if analysis.kinds[name] != "number")


def clues_in(analysis: Analysis, column: str, k: int) -> list[str]:
    """Levels in their order, or the words that most set class k apart. Any other can be typed."""
    if column in analysis.model.categories:
        return list(analysis.model.categories[column].levels[:_MOST_OFFERED])
    words = analysis.model.texts[column]
    own = words.counts[:, k] + 1.0
    rest = words.counts.sum(axis=1) - own + 2
    telling = own * np.log(own / own.sum() / (rest / rest.sum()))
    return [words.vocabulary[i] for i in np.argsort(-telling, kind="stable")[:_MOST_OFFERED]]


def from_data(analysis: Analysis, column: str, value: str, k: int) -> BayesView:
    """Class k against the rest, counted without smoothing on the training rows that have the column."""
    value, has, filled = _rows_with(analysis, column, value)
    rows = analysis.split.train[filled[analysis.split.train]]
    has, inside, name = has[rows], analysis.y.codes[rows] == k, analysis.classes[k]
    if inside.all() or not inside.any():
        lacking = f"every class but “{name}” lacks" if inside.any() else f"class “{name}” lacks"
        raise InputError(f"There is no rate to count: {lacking} training rows with a value of “{column}”.")
    return BayesView(
        prior=float(inside.mean()),
        sensitivity=float(has[inside].mean()),
        false_positive_rate=float(has[~inside].mean()),
        hypothesis=name,
        alternative=analysis.classes[1 - k] if len(analysis.classes) == 2 else f"not {name}",
        positive="positive",
        negative="negative",
        population="rows",
        test=f"contains “{value}”" if column in analysis.model.texts else f"{column} is {value}",
        column=column,
        value=value,
    )


def is_counted(analysis: Analysis | None, rule: BayesView) -> bool:
    """Whether counting gives the rule's rates, which it stops doing once the data or the split changes."""
    if (
        analysis is None
        or rule.column not in clue_columns(analysis)
        or rule.hypothesis not in analysis.classes
    ):
        return False
    try:
        fresh = from_data(analysis, rule.column, rule.value or "", analysis.classes.index(rule.hypothesis))
    except InputError:
        return False
    return fresh.rates == rule.restarted().rates


def _rows_with(analysis: Analysis, column: str, value: str) -> tuple[str, Mask, Mask]:
    """The value as the data spells it, the rows that have it, and the rows that are not blank."""
    if column in analysis.model.categories:
        levels, level = analysis.inputs.categories[column], tidy(analysis, column, value)
        if level in analysis.model.categories[column].index:
            return level, levels.codes == levels.names.index(level), levels.codes >= 0
    else:
        tokens, words = analysis.inputs.texts[column], split_words(value, analysis.settings.convention)
        if len(words) != 1:
            raise InputError(f"Type one word, not “{clipped(value)}”.")
        if words[0] in analysis.model.texts[column].index:
            places = np.flatnonzero(tokens.ids == tokens.vocabulary.index(words[0]))
            has = np.zeros(len(tokens.missing), dtype=bool)
            has[np.searchsorted(tokens.starts, places, side="right") - 1] = True
            return words[0], has, ~tokens.missing
    raise InputError(f"No training row has “{clipped(value)}” in “{column}”.")
