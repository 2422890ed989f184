"""The classifier. A class's score is its log prior plus each column's log-likelihood."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np

from gnb_desktop.bayes import gaussian
from gnb_desktop.bayes.blocks import Rows, blocks, take, within
from gnb_desktop.bayes.cases import Cell, encode_cases
from gnb_desktop.bayes.categorical import Categorical, fit_categorical
from gnb_desktop.bayes.curves import Curves, fit_curves
from gnb_desktop.bayes.decision import Predictions, decide, normalise
from gnb_desktop.bayes.gaussian import Gaussian
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Levels
from gnb_desktop.bayes.notices import training_notices
from gnb_desktop.bayes.options import Options
from gnb_desktop.bayes.priors import fit_prior
from gnb_desktop.bayes.scoring import NumberScores
from gnb_desktop.bayes.words import Words, fit_words
from gnb_desktop.messages import InputError, Notice

Likelihood: TypeAlias = Gaussian | Categorical | Words


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted model of K classes. `columns` are all that it was offered, and `names` those it scores."""

    options: Options
    classes: tuple[str, ...]
    counts: Ints
    prior: Floats
    unlabelled: int
    columns: tuple[str, ...]
    curves: Curves
    categories: Mapping[str, Categorical]
    texts: Mapping[str, Words]

    @property
    @np.errstate(divide="ignore")
    def log_prior(self) -> Floats:
        return np.log(self.prior)

    @cached_property
    def likelihoods(self) -> Mapping[str, Likelihood]:
        return _Likelihoods(self)

    @cached_property
    def names(self) -> tuple[str, ...]:
        scored = {name for name, varies in zip(self.curves.names, self.curves.varies, strict=True) if varies}
        return tuple(filter(scored.union(self.categories, self.texts).__contains__, self.columns))

    @cached_property
    def notices(self) -> tuple[Notice, ...]:
        return tuple(training_notices(self))

    def encode(self, cases: Mapping[str, Sequence[Cell]]) -> Inputs:
        """Typed-in cases, as the values of each column. Columns that are not given are skipped."""
        return encode_cases(cases, self.curves.names, self.categories, self.texts, self.options.convention)

    def contributions(self, inputs: Inputs, row: int) -> Floats:
        """(len(names), K) log-likelihoods of one row, by the plain formulas. Skipped columns give 0."""
        place = {name: i for i, name in enumerate(self.names)}
        terms = np.zeros((len(place), len(self.classes)))
        ours, theirs = self.curves.match(inputs.number_names)
        widths, mu, sigma = self.curves.widths(self.options), self.curves.mu, self.curves.sigma
        terms[[place[self.curves.names[j]] for j in ours]] = gaussian.log_likelihood(
            take(inputs.numbers, np.array([row]), theirs)[0],
            None if widths is None else widths[:, ours],
            mu[:, ours],
            sigma[:, ours],
        ).T
        for name, scorer in self.counted_scorers(inputs).items():
            terms[place[name]] = scorer(np.array([row]))[:, 0]
        return terms

    @np.errstate(all="ignore")
    def scores(self, inputs: Inputs, rows: Ints | None = None) -> Floats:
        """(n, K) scores of `rows`, or of every row. Columns, levels and words are matched by name."""
        scores = np.empty((len(self.classes), len(inputs if rows is None else rows))).T
        for block, part in self._score_blocks(inputs, rows):
            scores[block] = part
        return scores

    @np.errstate(all="ignore")
    def posteriors(self, inputs: Inputs) -> Floats:
        """(n, K), for those who need no labels."""
        posterior = np.empty((len(self.classes), len(inputs))).T
        for block, scores in self._score_blocks(inputs, None):
            posterior[block] = normalise(scores)
        return posterior

    @np.errstate(all="ignore")
    def predict(self, inputs: Inputs, rows: Ints | None = None) -> Predictions:
        k, n = len(self.classes), len(inputs if rows is None else rows)
        found = Predictions(np.empty((k, n)).T, np.empty((k, n), bool).T, np.empty(n, int), np.empty(n, bool))
        for block, scores in self._score_blocks(inputs, rows):
            part = decide(scores, self.prior)
            found.posterior[block], found.possible[block] = part.posterior, part.possible
            found.label[block], found.tie[block] = part.label, part.tie
        return found

    def counted_scorers(self, inputs: Inputs) -> dict[str, Callable[[Rows], Floats]]:
        """For each category and text column, a function from m rows to their (K, m) contributions."""
        levels, tokens = inputs.categories, inputs.texts
        categories = {name: it.scorer(levels[name]) for name, it in self.categories.items() if name in levels}
        return categories | {
            name: it.scorer(tokens[name]) for name, it in self.texts.items() if name in tokens
        }

    def _score_blocks(self, inputs: Inputs, rows: Ints | None) -> Iterator[tuple[slice, Floats]]:
        numbers, counted = NumberScores(self.curves, self.options, inputs), self.counted_scorers(inputs)
        for block in blocks(len(inputs if rows is None else rows), len(self.classes)):
            scores = self.log_prior[:, None].repeat(block.stop - block.start, axis=1)
            numbers.add_to(scores, within(rows, block))
            for scorer in counted.values():
                scores += scorer(within(rows, block))
            yield block, scores.T


class _Likelihoods(Mapping[str, Likelihood]):
    """Each scored column's likelihood. A wide table's Gaussians are only made when they are asked for."""

    def __init__(self, model: Model) -> None:
        self._names, self._curves, self._options = model.names, model.curves, model.options
        self._made: dict[str, Likelihood] = {**model.categories, **model.texts}
        self._place = {name: j for j, name in enumerate(self._curves.names) if self._curves.varies[j]}

    def __getitem__(self, name: str) -> Likelihood:
        if name not in self._made:
            self._made[name] = self._curves.column(self._place[name], self._options)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def fit(inputs: Inputs, y: Levels, rows: Ints | None, options: Options, ranges: bool = True) -> Model:
    """Learn from the labelled ones among `rows`, or from every labelled row.

    Only plots need the number columns' `ranges`, which take a third of the time.
    """
    labelled = y.codes >= 0
    unlabelled = len(labelled) - int(np.count_nonzero(labelled))
    if rows is not None:
        # Table order reads memory fastest, and the order of training rows means nothing.
        rows = np.sort(rows[labelled[rows]] if unlabelled else rows)
    elif unlabelled:
        rows = np.flatnonzero(labelled)
    codes, k = y.codes if rows is None else y.codes[rows], len(y.names)
    if not len(codes):
        raise InputError("There is no training row with a class, so there is nothing to learn from.")
    counts = np.bincount(codes, minlength=k)
    levels = {
        name: fit_categorical(it, rows, codes, k, options.alpha) for name, it in inputs.categories.items()
    }
    texts = {name: fit_words(it, rows, codes, k, options) for name, it in inputs.texts.items()}
    return Model(
        options=options,
        classes=y.names,
        counts=counts,
        prior=fit_prior(y.names, counts, options),
        unlabelled=unlabelled,
        columns=inputs.names,
        curves=fit_curves(inputs, rows, codes, counts, options, ranges),
        categories={name: it for name, it in levels.items() if len(it.counts) > 1},
        texts={name: it for name, it in texts.items() if len(it.counts)},
    )
