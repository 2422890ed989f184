"""Multinomial logistic regression, with scikit-learn's usual penalty (C = 1)."""

from collections import deque
from collections.abc import Callable, Iterator

import numpy as np

from gnb_desktop.bayes.fast.bags import count_words
from gnb_desktop.bayes.fast.blocks import product
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.bayes.rivals.design import Design, places
from gnb_desktop.bayes.rivals.rival import Rival, Size
from gnb_desktop.messages import Notice
from gnb_desktop.work import Job, Progress

_TOLERANCE, _MOST_STEPS = 1e-5, 1000


class Logistic(Rival):
    """Minimises the log loss plus half the sum of the squared coefficients. Two classes share one set.

    A set of coefficients is the intercept, one for each column of the design, and one for each word.
    """

    title = "Logistic regression"
    kinds = ("number", "category", "text")
    gaps = "A missing number counts as the column’s mean, and a missing level or text adds nothing."

    @staticmethod
    def seconds(size: Size, predicted: int) -> float:
        cells = size.rows * (20 + size.numbers + size.levels) + 10 * size.words
        return 2e-3 + cells * size.classes * 5e-8

    def learn(self, inputs: Inputs) -> Job[None]:
        self._design, self._vocabularies = Design(), {}
        x = self._design.learn(inputs, self.rows, self.weights)
        for name, column in inputs.texts.items():
            uses = count_words(column, self.rows, np.zeros(len(self.rows), int), 1)
            self._vocabularies[name] = [column.vocabulary[i] for i in np.flatnonzero(uses)]
        owners, words = self._words(inputs, self.rows)
        size, classes = sum(map(len, self._vocabularies.values())), len(self.trained)
        sets, n = classes if classes > 2 else classes - 1, self.weights.sum()
        truth = (self.y == self.trained[:, None]) * self.weights

        def loss(flat: Floats) -> tuple[float, Floats]:
            coefficients = flat.reshape(sets, 1 + x.shape[1] + size)
            scores = self._linear(coefficients, x, owners, words)
            scores -= scores.max(axis=0)
            odds = np.exp(scores)
            sums = odds.sum(axis=0)
            errors = (odds * (self.weights / sums) - truth)[classes - sets :]
            by_word = np.array([np.bincount(words, own[owners], size) for own in errors]).reshape(sets, size)
            slope = np.hstack([errors.sum(axis=1, keepdims=True), product(errors, x), by_word])
            slope[:, 1:] += coefficients[:, 1:]
            value = (
                self.weights @ np.log(sums) - np.vdot(truth, scores) + (coefficients[:, 1:] ** 2).sum() / 2
            )
            return value / n, slope.ravel() / n

        start = np.zeros((sets, 1 + x.shape[1] + size))
        found, self.converged = yield from _minimise(loss, start.ravel())
        self._coefficients = found.reshape(start.shape)

    def _words(self, inputs: Inputs, rows: Ints) -> tuple[Ints, Ints]:
        """Return, for each use of a training word in `rows`, the place of its row and of its coefficient."""
        owners, words, first = [np.empty(0, int)], [np.empty(0, int)], 0
        for name, known in self._vocabularies.items():
            column = inputs.texts[name]
            owner, ids = column.uses_in(rows)
            found = places(column.vocabulary, known)[ids]
            owners.append(owner[found >= 0])
            words.append(found[found >= 0] + first)
            first += len(known)
        return np.concatenate(owners), np.concatenate(words)

    def _linear(self, coefficients: Floats, x: Floats, owners: Ints, words: Ints) -> Floats:
        """Return the (trained classes, m) scores. A class without coefficients of its own scores 0."""
        scores, width = np.zeros((len(self.trained), len(x))), 1 + x.shape[1]
        own = scores[len(scores) - len(coefficients) :]
        own[:] = coefficients[:, :1] + product(coefficients[:, 1:width], x.T)
        for row, by_word in zip(own, coefficients[:, width:], strict=True) if len(words) else ():
            row += np.bincount(owners, by_word[words], len(x))
        return scores

    @property
    def parameters(self) -> int:
        return (len(self.trained) - 1) * self._coefficients.shape[1]

    def _scores(self, inputs: Inputs, rows: Ints) -> Floats:
        scores, x = np.full((len(rows), len(self.counts)), -np.inf), self._design.of(inputs, rows)
        scores[:, self.trained] = self._linear(self._coefficients, x, *self._words(inputs, rows)).T
        return scores

    def notices(self, inputs: Inputs) -> Iterator[Notice]:
        yield from super().notices(inputs)
        if not self.converged:
            yield Notice("not-converged", "Fitting was stopped before the coefficients had settled.")


def _minimise(loss: Callable[[Floats], tuple[float, Floats]], x: Floats) -> Job[tuple[Floats, bool]]:
    """Return the lowest point of a convex `loss` by L-BFGS, and whether its slope there is as good as 0."""
    (value, slope), history = loss(x), deque[tuple[Floats, Floats, float]](maxlen=10)
    for step in range(_MOST_STEPS):
        if np.abs(slope).max(initial=0) <= _TOLERANCE:
            return x, True
        move, shares = np.negative(slope), list[float]()
        for moved, change, curvature in reversed(history):
            shares.append(float(moved @ move / curvature))
            move -= shares[-1] * change
        move *= history[-1][2] / (history[-1][1] @ history[-1][1]) if history else 1
        for moved, change, curvature in history:
            move += (shares.pop() - change @ move / curvature) * moved
        while (trial := loss(x + move))[0] > value + 1e-4 * (slope @ move):
            move /= 2
        change = trial[1] - slope
        if not (curvature := float(move @ change)) > 0:
            break
        history.append((move, change, curvature))
        x, (value, slope) = x + move, trial
        yield Progress(1 - 0.95**step)
    return x, False
