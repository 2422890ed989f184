"""Correlations within each class, which the model takes to be zero."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.inputs.weights import Weights, tally
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.sampling import sample
from gnb_desktop.work import Job, Progress

MAX_COLUMNS, MAX_ROWS, MIN_ROWS = 200, 20_000, 3
_WORDS, _LEVELS, _FEWEST_USES = 60, 10, 4


@dataclass(frozen=True, eq=False)
class Correlations:
    """`r` is (classes, names, names): NaN on the diagonal and wherever it cannot be measured.

    The first names are the `numbers`. Levels and common words follow, as 1 or 0 in each row.
    """

    names: tuple[str, ...]
    r: Floats
    numbers: int
    sampled: bool
    cut: bool

    @property
    def indicators(self) -> bool:
        return len(self.names) > self.numbers

    def pairs(self, k: int) -> tuple[Ints, Ints]:
        """Return the places of the two columns of each pair, the most correlated in class k first."""
        i, j = np.nonzero(np.triu(~np.isnan(self.r[k])))
        # Rounded, so that pairs which are equal on paper stay in table order.
        order = np.argsort(-np.abs(self.r[k, i, j]).round(12), kind="stable")
        return i[order], j[order]


def correlate(analysis: Analysis) -> Job[Correlations]:
    """Return the correlations within each class of the numbers, levels and words in the training rows."""
    rows, numbers = np.sort(sample(analysis.split.train, MAX_ROWS)), analysis.scored("number")
    # Each is a name, what it is a part of, and its values.
    found = [(name, name, analysis.table[name].numbers[rows]) for name in numbers[: MAX_COLUMNS + 1]]
    found += _levels(analysis, rows) + _words(analysis, rows)
    cut, found = len(found) > MAX_COLUMNS, found[:MAX_COLUMNS]
    r = yield from within_classes(analysis, rows, [values for _, _, values in found])
    sources = np.array([source for _, source, _ in found])
    r[:, sources[:, None] == sources] = np.nan
    return Correlations(
        tuple(name for name, _, _ in found), r, len(numbers), len(rows) < len(analysis.split.train), cut
    )


def within_classes(analysis: Analysis, rows: Ints, columns: Sequence[Floats]) -> Job[Floats]:
    """Return (classes, columns, columns) correlations, from each column's values in `rows`."""
    y = analysis.y.codes[rows]
    r = np.empty((len(analysis.classes), len(columns), len(columns)))
    for k in range(len(r)):
        members = np.flatnonzero(y == k)
        x = np.array([values[members] for values in columns]).reshape(len(columns), len(members)).T
        r[k] = pearson(x, analysis.inputs.weights_of(rows[members]))
        yield Progress((k + 1) / len(r))
    return r


@np.errstate(all="ignore")
def pearson(x: Floats, weights: Weights | None = None) -> Floats:
    """Return each pair of columns' correlation over the rows that have both, or NaN if too few vary."""
    if weights is not None:
        x, weights = x[weights > 0], weights[weights > 0]
    low, high = np.fmin.reduce(x, axis=0, initial=np.inf), np.fmax.reduce(x, axis=0, initial=-np.inf)
    # Rescaled and centred first, so that neither a large offset nor a large unit costs precision.
    z = (x - low) / (high - low)
    filled = ~np.isnan(z)
    present = filled.astype(float)
    z = np.where(filled, z - z.sum(axis=0, where=filled) / present.sum(axis=0), 0)
    w = 1 if weights is None else weights[:, None]
    n, sums, squares = (w * present).T @ present, (w * z).T @ present, (w * z * z).T @ present
    # A row counts once at least, so that small weights do not make many rows seem too few.
    rows = n if weights is None else (np.maximum(w, 1) * present).T @ present
    scatter = squares - sums**2 / n
    scatter[(scatter <= 1e-10 * squares) | (rows < MIN_ROWS)] = np.nan
    r: Floats = np.clip(((w * z).T @ z - sums * sums.T / n) / np.sqrt(scatter * scatter.T), -1, 1)
    return r


def _levels(analysis: Analysis, rows: Ints) -> list[tuple[str, str, Floats]]:
    found = []
    for name in analysis.scored("category")[: MAX_COLUMNS + 1]:
        levels = analysis.inputs.categories[name]
        codes = levels.codes[rows]
        counts = tally(codes[codes >= 0], analysis.inputs.weights_of(rows[codes >= 0]))
        common = np.argsort(-counts, kind="stable")[: min(_LEVELS, np.count_nonzero(counts))]
        # Of two levels, one says all that the other does.
        for code in common[:1] if len(common) == 2 else np.sort(common):
            found.append((f"{name} = {levels.names[code]}", name, np.where(codes < 0, np.nan, codes == code)))
    return found


def _words(analysis: Analysis, rows: Ints) -> list[tuple[str, str, Floats]]:
    found, y, weights = [], analysis.y.codes[rows], analysis.inputs.weights_of(rows)
    for name in analysis.scored("text"):
        tokens = analysis.inputs.texts[name]
        owner, ids = tokens.uses_in(rows)
        for word in np.argsort(-tally(ids, analysis.inputs.weights_of(rows[owner])), kind="stable")[:_WORDS]:
            values = np.where(tokens.missing[rows], np.nan, 0)
            values[owner[ids == word]] = 1
            # Two words that share a single message would otherwise correlate perfectly.
            values[
                (np.bincount(y, (values == 1) * (1 if weights is None else weights)) < _FEWEST_USES)[y]
            ] = np.nan
            label = f"“{tokens.vocabulary[word]}”" + (
                f" in {name}" if len(analysis.scored("text")) > 1 else ""
            )
            found.append((label, label, values))
    return found
