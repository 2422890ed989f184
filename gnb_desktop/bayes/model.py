"""Naive Bayes. A class's score is its log prior plus each column's log-likelihood."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, compress
from typing import Any, Self

import numpy as np

from gnb_desktop.bayes.decision import Predictions, decide, normalise
from gnb_desktop.bayes.fast.blocks import blocks, within
from gnb_desktop.bayes.inputs.cases import encode_cases
from gnb_desktop.bayes.inputs.columns import Cell, Floats, Inputs, Ints, Kind, Levels, Mask
from gnb_desktop.bayes.inputs.weights import tally
from gnb_desktop.bayes.likelihoods.binary import Binary
from gnb_desktop.bayes.likelihoods.bins import Bins
from gnb_desktop.bayes.likelihoods.categorical import Categorical
from gnb_desktop.bayes.likelihoods.counts import Count
from gnb_desktop.bayes.likelihoods.gaussian import Gaussian, Gaussians
from gnb_desktop.bayes.likelihoods.kernel import Kernel
from gnb_desktop.bayes.likelihoods.log_normal import LogNormal
from gnb_desktop.bayes.likelihoods.poisson import Poisson
from gnb_desktop.bayes.likelihoods.protocol import Drawn, Likelihood, Likelihoods, Training
from gnb_desktop.bayes.likelihoods.text import WordCounts, WordPresence, WordsOnce
from gnb_desktop.bayes.options import BandScale, FamilyName, Options, TextModel
from gnb_desktop.bayes.priors import class_costs, fit_prior, trained_classes
from gnb_desktop.messages import InputError

MOST_SAMPLED_ROWS, MOST_SAMPLED_VALUES = 1_000_000, 50_000_000
NUMBER_FAMILIES: dict[FamilyName, type[Likelihood]] = {
    "gaussian": Gaussian,
    "kernel": Kernel,
    "log-normal": LogNormal,
    "poisson": Poisson,
    "bins": Bins,
    "binary": Binary,
    "counts": Count,
}
TEXT_FAMILIES: dict[TextModel, type[Likelihood]] = {
    "counts": WordCounts,
    "presence": WordPresence,
    "once": WordsOnce,
}


def choose_families(
    kinds: Mapping[Kind, tuple[str, ...]], options: Options
) -> dict[type[Likelihood], tuple[str, ...]]:
    """Return the columns that each family of likelihoods is to fit."""
    numbers = {NUMBER_FAMILIES[options.numbers.family]: kinds["number"]}
    if options.by_column:
        chosen = [options.of_column(name).family for name in kinds["number"]]
        numbers = {
            family: tuple(compress(kinds["number"], map(name.__eq__, chosen)))
            for name, family in NUMBER_FAMILIES.items()
        }
    return {**numbers, Categorical: kinds["category"], TEXT_FAMILIES[options.text_model]: kinds["text"]}


@dataclass(frozen=True, eq=False)
class Model:
    """A fitted `Classifier`. `columns` are all that it was offered, which `kinds` lists again by kind."""

    options: Options
    classes: tuple[str, ...]
    counts: Ints
    prior: Floats
    unlabelled: int
    columns: tuple[str, ...]
    kinds: Mapping[Kind, tuple[str, ...]]
    families: Mapping[type[Likelihood], Likelihoods[Any]]
    # What it costs to miss each class, if any cost was given.
    costs: Floats | None = None

    @classmethod
    def fit(
        cls,
        inputs: Inputs,
        y: Levels,
        rows: Ints | None,
        options: Options,
        ranges: bool = False,
        before: "Model | None" = None,
    ) -> Self:
        """Learn from those of `rows` that have a class. `ranges` also measures each number column's range.

        `before` is a model of the same rows with other options. What those do not affect is taken from it.
        """
        used = y.codes >= 0
        unlabelled = len(used) - int(np.count_nonzero(used))
        if inputs.weights is not None:
            used &= inputs.weights > 0
        some = unlabelled or inputs.weights is not None
        if rows is not None:
            # Table order reads memory fastest, and the order of training rows means nothing.
            rows = np.sort(rows[used[rows]] if some else rows)
        elif some:
            rows = np.flatnonzero(used)
        codes, weights = (
            y.codes if rows is None else y.codes[rows],
            None if rows is None else inputs.weights_of(rows),
        )
        if not len(codes) and not (options.typed and options.priors):
            raise InputError(
                "There is no training row with a class, so there is nothing to learn from."
                if inputs.weights is None
                else "Every training row has a weight of zero, so there is nothing to learn from."
            )
        counts = tally(codes, weights, len(y.names))
        training, kinds = Training(rows, codes, counts, options, y.names, weights, ranges), inputs.kinds
        prior, chosen = fit_prior(y.names, counts, options), choose_families(kinds, options)
        kept = before._without_refit(training, chosen) if before else {}
        families = {
            family: kept[family] if family in kept else family.fit(inputs, names, training)
            for family, names in chosen.items()
            if names
        }
        costs = class_costs(y.names, options)
        return cls(options, y.names, counts, prior, unlabelled, inputs.names, kinds, families, costs)

    def _without_refit(
        self, training: Training, chosen: Mapping[type[Likelihood], tuple[str, ...]]
    ) -> dict[type[Likelihood], Likelihoods[Any]]:
        """Return those families of a fit with other options that need no new look at the rows."""
        old, options = self.options, training.options
        differing = {name for name, value in vars(old).items() if value != getattr(options, name)}
        if differing - {"by_column", "typed", "band", "band_scale"}:
            return {}
        changed = {
            name
            for then, now in ((old.by_column, options.by_column), (old.typed, options.typed))
            for name in then.keys() | now.keys()
            if then.get(name) != now.get(name)
        }
        had, banded = choose_families(self.kinds, old), differing & {"band", "band_scale"}
        kept = {
            family: it.with_band(options) if banded else it
            for family, it in self.families.items()
            if had[family] == chosen.get(family) and changed.isdisjoint(had[family])
        }
        if self.gaussians and Gaussian not in kept and had[Gaussian] == chosen.get(Gaussian):
            kept[Gaussian] = Gaussians.of(self.gaussians.fitted, training)
        return kept

    @property
    def class_titles(self) -> tuple[str, ...]:
        return self.options.class_titles(self.classes)

    def title(self, name: str) -> str:
        """Return how a class is shown. Any other word is shown as it is."""
        titles = self.class_titles
        return (
            name if titles is self.classes or name not in self.classes else titles[self.classes.index(name)]
        )

    @property
    def trained(self) -> Mask:
        """The classes that the model can score."""
        return trained_classes(self.counts)

    @property
    @np.errstate(divide="ignore")
    def log_prior(self) -> Floats:
        return np.log(self.prior)

    @cached_property
    def likelihoods(self) -> Mapping[str, Likelihood]:
        """The likelihood of each column in `names`."""
        return ChainMap(*self.families.values())  # type: ignore[arg-type]

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The columns that are scored, in table order. The others do not vary in training."""
        return tuple(filter(set(chain(*self.families.values())).__contains__, self.columns))

    @property
    def gaussians(self) -> Gaussians | None:
        """The Gaussian columns side by side, if there are any."""
        found = self.families.get(Gaussian)
        return found if isinstance(found, Gaussians) else None

    @property
    def banded(self) -> tuple[str, ...]:
        """The columns that a band applies to, in table order. Their likelihoods are `NumberLikelihood`s."""
        return tuple(
            filter(
                set(chain(*(it for it in self.families.values() if it.has_bands))).__contains__, self.columns
            )
        )

    @property
    def typed(self) -> tuple[str, ...]:
        """The columns in which some parameter is typed."""
        return tuple(chain(*(it.typed_columns() for it in self.families.values())))

    @property
    def parameters(self) -> int:
        """How many free numbers it learnt or stored, the priors among them."""
        classes = int(np.count_nonzero(self.trained))
        counts = [it.parameter_count(classes) for it in self.families.values()]
        return classes - 1 + sum(counts)

    def decide(self, scores: Floats) -> Predictions:
        """Predict from (m, K) scores, with the model's costs."""
        return decide(scores, self.prior, self.costs)

    def sample(self, count: int, seed: int | None = None, width: int = 0) -> tuple[Levels, dict[str, Drawn]]:
        """Draw `count` classes by the priors, and for each a value of every column in `names`.

        `width` is the number of columns of the table that they are for, which counts towards the limit.
        """
        texts = [self.likelihoods.get(name) for name in self.kinds["text"]]
        words = sum(it.mean_uses.sum(axis=0) @ self.prior for it in texts if isinstance(it, WordCounts))
        values = max(width, len(self.columns) + 1) + words
        if count > (most := min(MOST_SAMPLED_ROWS, int(MOST_SAMPLED_VALUES / values))):
            raise InputError(
                f"This model can invent at most {most:,} rows at once, not {count:,}. The limit is a million "
                "rows, and 50 million values or words in all."
            )
        random = np.random.default_rng(seed)
        classes = random.choice(len(self.classes), count, p=self.prior)
        columns = {name: self.likelihoods[name].sample(classes, random) for name in self.names}
        return Levels(classes, self.classes), columns

    def with_band(self, band: float | None, scale: BandScale) -> Self:
        """Return the model that scores numbers by another band, or by density. Nothing is fitted again."""
        options = replace(self.options, band=band, band_scale=scale)
        return replace(
            self, options=options, families={f: it.with_band(options) for f, it in self.families.items()}
        )

    def encode(self, cases: Mapping[str, Sequence[Cell]]) -> Inputs:
        """Turn typed-in values, listed by column, into inputs. Columns that are not given are skipped."""
        kinds = self.kinds
        return encode_cases(cases, kinds["number"], kinds["category"], kinds["text"], self.options.convention)

    @np.errstate(all="ignore")
    def contributions(self, inputs: Inputs, rows: Ints | None = None) -> Floats:
        """Return the (m, len(names), K) log-likelihoods of `rows`. A value that is skipped gives 0."""
        rows = np.arange(len(inputs)) if rows is None else rows
        place = {name: j for j, name in enumerate(self.names)}
        terms = np.zeros((len(place), len(self.classes), len(rows)))
        for family in self.families.values():
            for names, scorer in family.scorers(inputs):
                terms[[place[name] for name in names]] = scorer(rows)
        return terms.transpose(2, 0, 1)

    def _score_blocks(self, inputs: Inputs, rows: Ints | None) -> Iterator[tuple[slice, Floats]]:
        """Yield the log prior plus the contributions, for a block of rows at a time."""
        count = len(inputs if rows is None else rows)
        scorers = [it for family in self.families.values() for it in family.summing_scorers(inputs, count)]
        for block in blocks(count, len(self.classes)):
            scores = self.log_prior[:, None].repeat(block.stop - block.start, axis=1)
            for scorer in scorers:
                terms = scorer(within(rows, block))
                scores += terms.sum(axis=0) if len(terms) > 1 else terms[0]
            yield block, scores.T

    @np.errstate(all="ignore")
    def scores(self, inputs: Inputs, rows: Ints | None = None) -> Floats:
        """Return the (m, K) scores of `rows`. Columns, levels and words are matched by name."""
        scores = np.empty((len(self.classes), len(inputs if rows is None else rows))).T
        for block, part in self._score_blocks(inputs, rows):
            scores[block] = part
        return scores

    @np.errstate(all="ignore")
    def posteriors(self, inputs: Inputs) -> Floats:
        """Return every row's (m, K) posteriors, without the work of choosing a class."""
        posterior = np.empty((len(self.classes), len(inputs))).T
        for block, scores in self._score_blocks(inputs, None):
            posterior[block] = normalise(scores)
        return posterior

    @np.errstate(all="ignore")
    def predict(self, inputs: Inputs, rows: Ints | None = None) -> Predictions:
        k, n = len(self.classes), len(inputs if rows is None else rows)
        found = Predictions(np.empty((k, n)).T, np.empty((k, n), bool).T, np.empty(n, int), np.empty(n, bool))
        for block, scores in self._score_blocks(inputs, rows):
            part = self.decide(scores)
            found.posterior[block], found.possible[block] = part.posterior, part.possible
            found.label[block], found.tie[block] = part.label, part.tie
        return found
