"""All features, ranked by how well each separates the classes on its own."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.decision import TIE
from gnb_desktop.bayes.inputs.columns import Floats, Ints, Levels
from gnb_desktop.bayes.likelihoods.categorical import Categorical
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.study.formatting.quantity import Quantity, count, probability
from gnb_desktop.study.topics.features.histogram import may_be_codes
from gnb_desktop.work import Job, Progress

# Large tables are judged on a sample: about this many likelihoods in all, from 30 to 5,000 rows a class.
_BUDGET, _FEWEST, _MOST = 3_000_000, 30, 5_000
# With more levels than this, a column could rank well only by memorising its rows.
_FEW_LEVELS = 10


@dataclass(frozen=True)
class FeatureRanking:
    """Best first. `separation` is the share of each class that the feature alone gets right, averaged.

    Priors are left out, or every weak feature would score the same: the share of the largest class.
    """

    names: tuple[str, ...]
    separation: tuple[float, ...]
    chance: float
    rows: int
    coded: tuple[str, ...]


def rank(analysis: Analysis) -> Job[FeatureRanking]:
    return (yield from Task(analysis, ("separation",), lambda: _rank(analysis)).recall())


def _rank(analysis: Analysis) -> Job[FeatureRanking]:
    model, rows = analysis.model, _sample(analysis)
    y, trained, copies = analysis.y.codes[rows], model.trained, analysis.inputs.weights_of(rows)
    weight = (1 if copies is None else copies) / (np.bincount(y, copies)[y] * trained.sum())
    scores, coded = {}, []
    for done, name in enumerate(model.names):
        likelihood, column = model.likelihoods[name], analysis.inputs.column(name)
        if isinstance(likelihood, Categorical) and likelihood.outcomes > _FEW_LEVELS and copies is None:
            logs = _left_out(likelihood, analysis.inputs.categories[name], rows, y)
        else:
            logs = likelihood.scorer(column)(rows)
        if analysis.kinds[name] == "number" and may_be_codes(
            analysis, name, analysis.table[name].numbers[rows]
        ):
            coded.append(name)
        scores[name] = round(float(_credit(np.where(trained[:, None], logs, -np.inf), y) @ weight), 12)
        yield Progress(done / len(model.names))
    names = tuple(sorted(scores, key=scores.__getitem__, reverse=True))
    return FeatureRanking(
        names, tuple(map(scores.__getitem__, names)), 1 / trained.sum(), len(rows), tuple(coded)
    )


@np.errstate(divide="ignore")
def _left_out(likelihood: Categorical, column: Levels, rows: Ints, y: Ints) -> Floats:
    """Return the (K, m) log share of each row's level in each class, counted without the row itself."""
    codes = column.codes[rows]
    own = (np.arange(len(likelihood.totals))[:, None] == y) & (codes >= 0)
    counts = likelihood.lookup(likelihood.counts.astype(float), column.names)[:, codes] - own
    return np.log(counts / np.maximum(likelihood.totals[:, None] - own, 1))


def _credit(logs: Floats, y: Ints) -> Floats:
    """Return 1 for each row whose own class is likeliest in (K, m) `logs`, shared out in a tie."""
    logs = np.ascontiguousarray(logs)
    leading = logs >= logs.max(axis=0) - TIE
    return leading[y, np.arange(len(y))] / np.maximum(leading.sum(axis=0), 1)


def _sample(analysis: Analysis) -> Ints:
    train, weights = analysis.split.train, analysis.inputs.weights
    train = train if weights is None else train[weights[train] > 0]
    counts = np.bincount(analysis.y.codes[train], minlength=len(analysis.classes))
    each = min(max(_BUDGET // (len(analysis.model.names) * len(counts) ** 2), _FEWEST), _MOST)
    if counts.max() <= each:
        return train
    random = np.random.default_rng(0)
    by_class = train[np.argsort(analysis.y.codes[train].astype(np.int8), kind="stable")]
    parts = np.split(by_class, counts.cumsum()[:-1])
    return np.sort(
        np.concatenate([random.choice(part, min(each, len(part)), replace=False) for part in parts])
    )


def quantities_of(ranking: FeatureRanking, feature: str) -> list[Quantity]:
    names, place = ranking.names, ranking.names.index(feature)
    best, worst, own = (ranking.separation[i] for i in (0, -1, place))
    return [
        Quantity("features.best", "Best feature", names[0], str, f"{percent(best)} balanced accuracy"),
        Quantity("features.worst", "Weakest feature", names[-1], str, f"{percent(worst)} balanced accuracy"),
        count("features.rank", f"Rank of {feature}", place + 1, f"of {len(names):,}"),
        probability("features.separation", f"Balanced accuracy of {feature}", own),
    ]
