"""The textbook's model beside those of scikit-learn, Weka and R's e1071."""

from functools import partial

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.study.experiments.conventions import CONVENTIONS, ConventionResults, compare
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import out_of, percent, points, short, times
from gnb_desktop.study.formatting.quantity import Quantity, count
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.wording import counted

# Both follow CONVENTIONS.
_NUMBERS = (
    "Variance divides by n − 1.",
    "Variance divides by n, plus 10⁻⁹ of the largest column’s.",
    "Numbers are rounded to the column’s mean step, and variance divides by n.",
    "Variance divides by n − 1.",
)
_WITH_ONE_LETTER = "{words}, one-letter words included."
_WORDS = (_WITH_ONE_LETTER, "{words}, each of two letters or more.", _WITH_ONE_LETTER, _WITH_ONE_LETTER)


def task(focus: Focus) -> Task[ConventionResults]:
    return Task(focus.analysis, ("conventions", focus.part), lambda: compare(focus.analysis, focus.rows))


def scores(focus: Focus, comparison: ConventionResults) -> list[Confusion]:
    return [score for score in (comparison.test if focus.part == "test" else comparison.train) if score]


def methods(focus: Focus, comparison: ConventionResults) -> list[str]:
    """Return a note for each convention on what it does with this table's columns."""
    found, counts = [], focus.analysis.scored("category") or focus.analysis.scored("text")
    for i, convention in enumerate(CONVENTIONS):
        settings = focus.analysis.settings.with_convention(convention)
        smoothed = focus.analysis.scored("text") or (counts and settings.m_estimate is None)
        notes = (
            (comparison.widest, _NUMBERS[i]),
            (smoothed, f"Counts get α = {short(settings.alpha)}."),
            (any(comparison.vocabulary), _WORDS[i].format(words=counted(comparison.vocabulary[i], "word"))),
            (convention == "weka" and not settings.priors, "The prior is smoothed too."),
            (convention == "e1071", "A factor of 0 becomes 0.001."),
        )
        found.append(" ".join(note for applies, note in notes if applies))
    return found


def quantities_of(focus: Focus, comparison: ConventionResults) -> list[Quantity]:
    found = [
        Quantity(
            f"evaluate.convention_correct[{name}]",
            f"Correct, {name}",
            score.correct,
            partial(out_of, total=score.total),
            focus.say("{} of training rows", "{} of test rows").format(percent(score.accuracy)),
            common_mistakes={"complement": score.total - score.correct},
        )
        for name, score in zip(CONVENTIONS, scores(focus, comparison), strict=True)
    ]
    for i, name in enumerate(CONVENTIONS[1:], 1):
        # The id without a name is scikit-learn's.
        id = "evaluate.convention_changes" + (f"[{name}]" if i > 1 else "")
        gap = f"largest shift {points(comparison.largest_gaps[i])}"
        found.append(count(id, f"Changed by {name}", comparison.changes[i], gap))
    if comparison.widest:
        column, factor = comparison.widest
        found.append(Quantity("evaluate.convention_sigma", "Largest change in a σ", factor, times, column))
    return found
