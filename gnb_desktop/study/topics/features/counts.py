"""A level or a word: from how often each class shows it to its smoothed likelihood."""

from dataclasses import dataclass, replace

import numpy as np

from gnb_desktop.bayes.likelihoods.counting import Counted
from gnb_desktop.bayes.model import Model
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import counted_family
from gnb_desktop.study.families.factor import Share, amount
from gnb_desktop.study.formatting.numbers import from_log, short, whole
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features.reading import Reading
from gnb_desktop.wording import clipped, series


def fraction(counted: Counted, i: int, k: int) -> str:
    """Return the likelihood of level or word i in class k, with α added in: 5/12 = 0.417."""
    value = from_log(counted.log_likelihood[i, k], 3)
    if (share := Share.of(counted, i)).is_given(k):
        return share.text(k)
    below = counted.totals[k] + counted.alpha * counted.outcomes
    return f"{short(counted.counts[i, k] + counted.alpha, 9)}/{short(below, 9)} = {value}" if below else value


@dataclass(frozen=True)
class CountReading(Reading):
    counted: Counted
    i: int

    @classmethod
    def at(cls, model: Model, counted: Counted, i: int) -> "CountReading":
        return cls(model, clipped(counted.support[i], 20), counted.log_likelihood[i], "P", counted, i)

    def likelihood(self, k: int) -> Quantity:
        counted, alpha = self.counted, short(self.counted.alpha)
        count, total = counted.counts[self.i, k].item(), counted.totals[k].item()
        if (share := Share.of(counted, self.i)).is_given(k):
            detail = "typed" if share.is_typed(k) else "not from the counts"
            return replace(super().likelihood(k), detail=detail)
        if not total:
            return replace(super().likelihood(k), detail="nothing counted, so all are alike")
        if not counted.alpha:
            return replace(super().likelihood(k), detail=f"{amount(count)} / {amount(total)}")
        detail = f"({amount(count)} + {alpha}) / ({amount(total)} + {alpha} × {counted.outcomes:,})"
        return replace(super().likelihood(k), detail=detail, common_mistakes=share.common_mistakes(k))

    def zero_note(self) -> str:
        """Return a sentence on what a count of zero does here, or "" if no count is zero."""
        zeros = np.flatnonzero((self.counted.counts[self.i] == 0) & (self.counted.totals > 0))
        if not len(zeros) or (share := Share.of(self.counted, self.i)).typed is not None:
            return ""
        name, seen = clipped(self.model.class_titles[zeros[0]], 20), self.seen
        names = series([name], len(zeros))
        if share.is_given(zeros[0]):
            return f"“{seen}” never came with {names} in training, and e1071 puts 0.001 in place of the zero."
        if self.counted.alpha:
            return f"“{seen}” never came with {names} in training, but α keeps its likelihood above zero."
        return f"“{seen}” never came with {names}: that zero rules it out, whatever else is seen. Raise α."

    def quantities(self) -> list[Quantity]:
        counted, found = self.counted, []
        for k, name in enumerate(self.model.classes):
            title = self.model.class_titles[k]
            count, total = counted.counts[self.i, k].item(), counted.totals[k].item()
            found += [
                Quantity(f"features.count[{name}]", f"Count of {self.seen}, {title}", count, amount, k=k),
                Quantity(f"features.total[{name}]", f"Total count, {title}", total, amount, k=k),
            ]
        size, favoured = len(counted.counts), self.model.classes[int(np.argmax(self.log_likelihood))]
        return [
            *found,
            *super().quantities(),
            Quantity("features.distinct", "Different levels or words in training", size, whole),
            Quantity("features.favours", f"The class that “{self.seen}” favours", favoured, self.model.title),
        ]


def level_of(analysis: Analysis, feature: str, view: FeaturesView) -> CountReading:
    counted = counted_family(analysis, feature).likelihood
    return CountReading.at(analysis.model, counted, counted.index.get(view.level or "", 0))


def quantities(analysis: Analysis, feature: str, view: FeaturesView) -> list[Quantity]:
    return level_of(analysis, feature, view).quantities()
