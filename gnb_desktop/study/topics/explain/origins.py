"""Where a factor comes from: its rule in words, and the counts behind it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.gaussian import RULES
from gnb_desktop.bayes.inputs import Ints
from gnb_desktop.study.formats import from_log, short
from gnb_desktop.study.topics.explain.factors import Factor, absent_from
from gnb_desktop.study.topics.explain.working import Working
from gnb_desktop.wording import clipped, counted

_SKIPPED = {
    "blank": "It is blank",
    "unseen": "No training row has it",
    "not a number": "It is not a number",
}
_MOST_ABSENT = 200


@dataclass(frozen=True)
class Counts:
    """`cell` takes a row and a class. `used` is the row that the factor reads."""

    title: str
    names: Sequence[str]
    cell: Callable[[int, int], str]
    used: int | None = None


def in_words(working: Working, factor: Factor) -> tuple[str, str]:
    """A title, and the rule."""
    model = working.analysis.model
    named = factor.kind in ("number", "category") and factor.value
    title = f"{factor.label} = {factor.value}" if named else factor.label
    if factor.skipped:
        return title, f"{_SKIPPED[factor.skipped]}, so it is skipped: no class gains or loses by it."
    if factor.kind == "prior":
        if model.options.priors is None:
            return "The prior", "Each class’s share of the training rows, before any column is looked at."
        chosen = "set equal" if model.options.priors == "equal" else "typed in, and scaled to sum to 1"
        return "The prior", f"The priors were {chosen}, so these counts are not used."
    if factor.kind == "number":
        return title, _curve_rule(working, factor)
    if factor.share is None:
        return (
            title,
            "Each word that the text lacks counts too: the product of 1 − P(word | class) over all of them.",
        )
    outcomes = factor.share.outcomes
    if factor.kind == "category":
        return title, f"(rows with this level + α) ÷ (the class’s rows + α × {counted(outcomes, 'level')})"
    if model.options.text_model == "presence":
        return title, "(texts with this word + α) ÷ (the class’s texts + α × 2, for present and absent)"
    repeats = f", and it counts {factor.value}" if factor.times > 1 else ""
    return (
        title,
        f"(uses of this word + α) ÷ (the class’s words + α × {counted(outcomes, 'known word')}){repeats}",
    )


def _curve_rule(working: Working, factor: Factor) -> str:
    it = working.analysis.gaussian(factor.column)
    text = (
        "The height of each class’s normal curve, from its μ and σ: a density, not a probability."
        if it.band is None
        else f"The area under each class’s normal curve, over a band {short(it.band, 3)} σ wide."
    )
    special = [(k, rule) for k in working.pair if (rule := it.rules[k])]
    return text + "".join(f" In “{clipped(working.classes[k])}” {RULES[rule]}." for k, rule in special)


def counts_behind(working: Working, factor: Factor) -> Counts:
    """For any factor but a number's."""
    model = working.analysis.model
    if factor.kind == "prior":
        return _counts("training", ["rows"], [model.counts], 0)
    if factor.kind == "category":
        it = model.categories[factor.column]
        return _counts(
            "training rows", [*it.levels, "all"], [*it.counts, it.totals], it.index.get(factor.value)
        )
    words = model.texts[factor.column]
    if factor.kind == "absent":
        absent, (left, right) = (
            np.flatnonzero(absent_from(words, working.words_of(factor.column))),
            working.pair,
        )
        with np.errstate(invalid="ignore"):
            strength = np.abs(words.log_absent[absent, left] - words.log_absent[absent, right])
        rows = absent[np.argsort(-strength, kind="stable")[:_MOST_ABSENT]]
        names = [f"no “{words.vocabulary[i]}”" for i in rows]
        return Counts("most telling", names, lambda row, k: from_log(words.log_absent[rows[row], k]))
    title = "training texts" if words.text_model == "presence" else "training words"
    if not factor.word:
        return _counts(title, ["all"], [words.totals], None)
    own = 0 * words.totals if factor.share is None else factor.share.counts
    name = ("with " if words.text_model == "presence" else "") + f"“{factor.word}”"
    return _counts(title, [name, "all"], [own, words.totals], 0)


def _counts(title: str, names: list[str], rows: Sequence[Ints], used: int | None) -> Counts:
    return Counts(title, names, lambda row, k: f"{rows[row][k]:,}", used)
