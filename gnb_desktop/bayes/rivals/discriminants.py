"""Linear and quadratic discriminant analysis: a Gaussian with a full covariance for each class."""

from collections.abc import Iterator

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.bayes.rivals.design import Design
from gnb_desktop.bayes.rivals.rival import Rival, Size
from gnb_desktop.messages import Notice
from gnb_desktop.work import Job, Progress

# A covariance of standardised columns is singular if some direction has less variance than this.
_LEAST_VARIANCE = 1e-10
SHRINKAGE = 0.01


class QuadraticDiscriminant(Rival):
    """Each class has its own covariance, which divides by n, as in scikit-learn."""

    title = "QDA"
    kinds = ("number",)
    needs = "It needs a number column."
    gaps = "A missing number counts as the column’s mean."
    pooled = False

    @staticmethod
    def seconds(size: Size, predicted: int) -> float:
        d = size.numbers
        return size.rows * d * (3e-8 + d * 1e-10) + size.classes * d * d * (predicted * 1e-10 + d * 5e-10)

    def learn(self, inputs: Inputs) -> Job[None]:
        self._design = Design()
        training = self._design.learn(inputs, self.rows, self.weights, categories=False)
        self._means, scatters, n = [], [], self.counts[self.trained]
        for k in self.trained:
            x, weights = training[self.y == k], self.weights[self.y == k]
            self._means.append(weights @ x / weights.sum())
            x -= self._means[-1]
            x *= np.sqrt(weights)[:, None]
            scatters.append(x.T @ x)
            del x
            yield Progress(len(scatters) / len(n))
        scatter = np.array(scatters)
        if self.pooled:
            scatter, n = scatter.sum(axis=0, keepdims=True), n.sum(keepdims=True)
        variances, axes = np.linalg.eigh(scatter / n[:, None, None])
        singular = (variances < _LEAST_VARIANCE).any(axis=1, keepdims=True)
        variances = np.where(singular, (1 - SHRINKAGE) * variances + SHRINKAGE, variances)
        self.shrunk = bool(singular.any())
        self._whitening, self._log_volume = (
            axes / np.sqrt(variances)[:, None],
            np.log(variances).sum(axis=1) / 2,
        )

    @property
    def parameters(self) -> int:
        d, classes = len(self._means[0]), len(self.trained)
        return classes - 1 + classes * d + len(self._whitening) * d * (d + 1) // 2

    def _scores(self, inputs: Inputs, rows: Ints) -> Floats:
        x, scores = self._design.of(inputs, rows), np.tile(np.log(self.prior), (len(rows), 1))
        for i, k in enumerate(self.trained):
            own = 0 if self.pooled else i
            z = (x - self._means[i]) @ self._whitening[own]
            scores[:, k] -= np.einsum("ij,ij->i", z, z) / 2 + self._log_volume[own]
        return scores

    def contours(self, names: tuple[str, ...], circle: Floats) -> Floats:
        """Return each class's contour of equal density as (K, 2, n), for a model of the two columns `names`.

        `circle` is (2, n), and its radius is the contour's distance in standard deviations. A contour is
        NaN for a class without rows, and for all classes if a column does not vary.
        """
        found = np.full((len(self.counts), *circle.shape), np.nan)
        for i, k in enumerate(self.trained if len(self._means[0]) == len(names) else ()):
            z = self._means[i] + circle.T @ np.linalg.inv(self._whitening[0 if self.pooled else i])
            found[k] = self._design.numbers_at(z, names).T
        return found

    def notices(self, inputs: Inputs) -> Iterator[Notice]:
        yield from super().notices(inputs)
        if self.shrunk:
            text = "A covariance is singular, so it was shrunk 1% of the way to that of independent columns."
            yield Notice("shrunk", text)


class LinearDiscriminant(QuadraticDiscriminant):
    """All classes share one covariance."""

    title = "LDA"
    pooled = True
