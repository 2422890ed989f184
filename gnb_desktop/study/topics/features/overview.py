"""Small pictures of the ranked features, a page at a time."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs import Floats, Kind
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.ranges import extent, grid
from gnb_desktop.study.topics.features.number import value_text
from gnb_desktop.study.topics.features.ranking import Ranking, rank
from gnb_desktop.study.topics.features.words import lexicon
from gnb_desktop.work import Job, Progress, stage

PAGE = 30
_MOST_LEVELS, _MOST_WORDS = 8, 12


@dataclass(frozen=True)
class Sketch:
    """`heights` is (points, K), from 0 to 1: along `x` for a number, and else one row for each label."""

    kind: Kind
    heights: Floats
    labels: tuple[str, ...]
    x: Floats | None = None


@dataclass(frozen=True)
class Overview:
    ranking: Ranking
    page: int
    sketches: list[Sketch]

    @property
    def places(self) -> range:
        return range(self.page * PAGE, self.page * PAGE + len(self.sketches))


def overview(analysis: Analysis, page: int) -> Job[Overview]:
    ranking = yield from stage(rank(analysis), 0, 0.9)
    page, sketches = min(page, (len(ranking.names) - 1) // PAGE), []
    for name in ranking.names[page * PAGE : (page + 1) * PAGE]:
        sketches.append((yield from stage(_sketch(analysis, name), 0.9, 1)))
        yield Progress(0.9)
    return Overview(ranking, page, sketches)


def _sketch(analysis: Analysis, name: str) -> Job[Sketch]:
    model, kind = analysis.model, analysis.kinds[name]
    if kind == "number":
        gaussian = analysis.gaussian(name)
        low, high = extent(gaussian)
        x = grid(gaussian, low, high, 64)
        ends = " to ".join(value_text(end, gaussian, 3) for end in (gaussian.low, gaussian.high))
        label = f"{ends} {analysis.table[name].unit}".strip()
        return Sketch(kind, _scaled(gaussian.log_likelihood(x)), (label,), (x - low) / (high - low))
    if kind == "category":
        levels = model.categories[name]
        rows = np.sort(np.argsort(-levels.counts.sum(axis=1), kind="stable")[:_MOST_LEVELS])
        return Sketch(kind, _scaled(levels.log_likelihood[rows]), tuple(levels.levels[i] for i in rows))
    found = yield from lexicon(model.texts[name])
    telling = found.telling(_MOST_WORDS)
    favoured = np.eye(len(model.classes))[found.favours[telling]]
    return Sketch(kind, favoured, tuple(found.words.vocabulary[i] for i in telling))


def _scaled(logs: Floats) -> Floats:
    return np.exp(logs - logs.max())
