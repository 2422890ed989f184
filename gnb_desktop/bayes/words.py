"""A text column: how often each class uses each word, or how many of its texts contain it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gnb_desktop.bayes.bags import count_words, distinct, sum_by_row
from gnb_desktop.bayes.blocks import Rows
from gnb_desktop.bayes.counting import Known, log_smoothed
from gnb_desktop.bayes.inputs import Floats, Ints, Tokens
from gnb_desktop.bayes.options import Options, TextModel


@dataclass(frozen=True, eq=False)
class Words:
    """`counts` is (V, K), for the V words seen in training. `texts` is each class's number of texts."""

    known: Known
    counts: Ints
    texts: Ints
    alpha: float
    text_model: TextModel

    @property
    def vocabulary(self) -> tuple[str, ...]:
        return self.known.names

    @property
    def index(self) -> dict[str, int]:
        return self.known.index

    @cached_property
    def totals(self) -> Ints:
        """What a count is out of: all the class's words, or for presence all its texts."""
        return self.counts.sum(axis=0) if self.text_model == "counts" else self.texts

    @property
    def outcomes(self) -> int:
        """How many times α is added to a total: once for each word, or once each for present and absent."""
        return len(self.counts) if self.text_model == "counts" else 2

    @cached_property
    def log_likelihood(self) -> Floats:
        return log_smoothed(self.counts, self.totals, self.alpha, self.outcomes)

    @cached_property
    def log_absent(self) -> Floats:
        """For presence: the log probability that a text of the class lacks the word."""
        return log_smoothed(self.totals - self.counts, self.totals, self.alpha, self.outcomes)

    @property
    def rules_out(self) -> bool:
        """Whether some word, or its absence, is impossible for some class."""
        required = self.text_model == "presence" and np.isinf(self.log_absent).any()
        return bool(required or np.isinf(self.log_likelihood).any())

    def scorer(self, column: Tokens) -> Callable[[Rows], Floats]:
        """A function from m rows of `column` to their (K, m) contributions."""
        if self.text_model == "presence":
            return self._presence_scorer(distinct(column))
        table = self.known.lookup(self.log_likelihood, column.vocabulary)
        return lambda rows: sum_by_row(table, column, rows)

    @cached_property
    def _swaps(self) -> tuple[Floats, Floats, Floats, Floats]:
        """A wordless text's score and each word's change to it; how many words are required, and which."""
        # With α = 0, a word in all of a class's texts cannot be absent. Its log 0 is kept out of the sums.
        required = np.isinf(self.log_absent) * 1.0
        absent = np.where(required, 0.0, self.log_absent)
        return (
            absent.sum(axis=0)[:, None],
            self.log_likelihood - absent,
            required.sum(axis=0)[:, None],
            required,
        )

    def _presence_scorer(self, column: Tokens) -> Callable[[Rows], Floats]:
        """Start from a text that lacks every word, and swap the term of each word that it has."""
        empty, changes, needed, required = self._swaps
        swaps = self.known.lookup(changes, column.vocabulary)
        supplies = self.known.lookup(required, column.vocabulary) if needed.any() else None

        def score(rows: Rows) -> Floats:
            scores = empty + sum_by_row(swaps, column, rows)
            if supplies is not None:
                scores[sum_by_row(supplies, column, rows) < needed] = -np.inf
            return np.where(column.missing[rows], 0.0, scores)

        return score


def fit_words(column: Tokens, rows: Ints | None, y: Ints, classes: int, options: Options) -> Words:
    if options.text_model == "presence":
        column = distinct(column)
    counts = count_words(column, rows, y, classes)
    texts = np.bincount(y[~(column.missing if rows is None else column.missing[rows])], minlength=classes)
    seen = counts.sum(axis=1) > 0
    return Words(Known(column.vocabulary, seen), counts[seen], texts, options.alpha, options.text_model)
