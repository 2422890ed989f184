"""A text feature: which words tell most, and finding one among them."""

import unicodedata
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Ints
from gnb_desktop.bayes.words import Words
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formats import from_log
from gnb_desktop.study.quantity import Quantity
from gnb_desktop.study.topics.features.choice import FeaturesView, Order
from gnb_desktop.study.topics.features.counts import CountReading
from gnb_desktop.work import Job, Progress, drain

_CHUNK = 50_000


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Word i is likeliest in class `favours[i]`, by a factor of exp(`log_ratio[i]`) over the next class."""

    words: Words
    favours: Ints
    log_ratio: Floats
    # The most telling first. Among equals, as with the infinite ratios of α = 0, the commonest.
    order: Ints

    def ratio(self, i: int) -> str:
        return f"× {from_log(self.log_ratio[i], 3)}"

    def telling(self, most: int) -> list[int]:
        """An equal number of each class's most telling words, or of too many classes the best."""
        classes = self.words.counts.shape[1]
        order = self.order[self.log_ratio[self.order] > 0]
        favours = self.favours[order]
        tops = [order[favours == k][: max(1, most // classes)] for k in range(classes)]
        chosen = np.concatenate(tops)
        if len(chosen) > most:
            chosen = chosen[np.argsort(-self.log_ratio[chosen], kind="stable")[:most]]
        return chosen.tolist()


def lexicon(words: Words) -> Job[Lexicon]:
    # A class with no texts has likelihoods, but nothing to tell.
    logs = np.where(words.totals > 0, words.log_likelihood, -np.inf)
    favours = logs.argmax(axis=1)
    yield Progress(0.3)
    best = logs.max(axis=1)
    logs[np.arange(len(logs)), favours] = -np.inf
    log_ratio = best - logs.max(axis=1)
    yield Progress(0.6)
    return Lexicon(words, favours, log_ratio, np.lexsort((-words.counts.sum(axis=1), -log_ratio)))


def listing(found: Lexicon, search: str, order: Order) -> Job[Ints]:
    """The words that contain any word of `search`, with exact matches first."""
    vocabulary, rows = found.words.vocabulary, found.order
    wanted = unicodedata.normalize("NFC", search).casefold().replace(",", " ").split()[:20]
    if wanted:
        matches = np.zeros(len(vocabulary), dtype=bool)
        for start in range(0, len(vocabulary), _CHUNK):
            for part in wanted:
                matches[start : start + _CHUNK] |= [
                    part in word for word in vocabulary[start : start + _CHUNK]
                ]
                yield Progress(start / len(vocabulary))
        rows = rows[matches[rows]]
    if order == "common":
        rows = rows[np.argsort(-found.words.counts.sum(axis=1)[rows], kind="stable")]
    elif order == "alphabet":
        rows = np.array(sorted(np.sort(rows).tolist(), key=vocabulary.__getitem__), dtype=int)
    exact = np.isin(rows, [found.words.index.get(part, -1) for part in wanted])
    return np.concatenate([rows[exact], rows[~exact]])


def word_of(analysis: Analysis, found: Lexicon, rows: Ints, view: FeaturesView) -> CountReading:
    """The chosen word, or else the first that is listed."""
    first = int(rows[0] if len(rows) else found.order[0])
    i = first if view.word is None else found.words.index.get(view.word, first)
    return CountReading.at(analysis.model, found.words, i)


def quantities(analysis: Analysis, feature: str, view: FeaturesView) -> list[Quantity]:
    found = drain(lexicon(analysis.model.texts[feature]))
    reading = word_of(analysis, found, drain(listing(found, view.search, view.order)), view)
    telling = []
    for i in found.telling(len(analysis.classes)):
        k, word = int(found.favours[i]), found.words.vocabulary[i]
        name = analysis.classes[k]
        telling.append(
            Quantity(
                f"features.telling[{name}]",
                f"The most telling word for {name}",
                word,
                word,
                found.ratio(i),
                k,
            )
        )
    return reading.quantities() + telling
