"""k nearest neighbours: the training rows nearest to a row vote on its class."""

import numpy as np

from gnb_desktop.bayes.fast.blocks import blocks
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints, Levels
from gnb_desktop.bayes.options import Options
from gnb_desktop.bayes.rivals.design import Design
from gnb_desktop.bayes.rivals.rival import Rival, Size
from gnb_desktop.messages import InputError
from gnb_desktop.work import Job, Progress

USUAL_NEIGHBOURS = 5
_GROUP = 32


class Neighbours(Rival):
    """Rows that tie for the last of the k places share its vote, so the order of the rows means nothing."""

    title = "Nearest neighbours"
    kinds = ("number", "category")
    needs = "It needs a number or a category column."
    gaps = "A missing number counts as the column’s mean, and a missing level is equally far from all."

    def __init__(
        self, inputs: Inputs, y: Levels, rows: Ints | None, options: Options, k: int = USUAL_NEIGHBOURS
    ) -> None:
        super().__init__(inputs, y, rows, options)
        if k < 1:
            raise InputError(f"The number of neighbours must be 1 or more, not {k}.")
        self.k = k

    @staticmethod
    def seconds(size: Size, predicted: int) -> float:
        width = size.numbers + size.levels
        return size.rows * (width * 5e-8 + predicted * (width + 20) * 5e-11)

    def learn(self, inputs: Inputs) -> Job[None]:
        self._design = Design()
        training = self._design.learn(inputs, self.rows, self.weights)
        # Equal rows become one point, or a table of categories would be all ties.
        x = np.hstack([training, np.ones((len(self.rows), 1))])
        first = which = np.arange(len(x))
        # Rows whose sums differ are not equal, and sums are far quicker to sort.
        if len(np.unique(x.sum(axis=1))) < len(x):
            keys = np.ascontiguousarray(x).view(f"V{8 * x.shape[1]}").ravel()
            _, first, which = np.unique(keys, return_index=True, return_inverse=True)
        self._points, self._votes = training[first], np.zeros((len(first), len(self.counts)))
        np.add.at(self._votes, (which, self.y), self.weights)
        # So many points are sure to hold k votes, however light they are.
        enough = int(np.sort(self._votes.sum(axis=1)).cumsum().searchsorted(self.k)) + 1
        self._enough, self._group = min(enough, len(first)), max(1, min(_GROUP, len(first) // (8 * enough)))
        # |p|² − 2p·x orders the points as their distances from x do. Padding fills the last group.
        self._sieve = np.zeros((x.shape[1], -(-len(first) // self._group) * self._group), np.float32)
        lengths = (self._points**2).sum(axis=1)
        self._sieve[:-1, : len(first)], self._sieve[-1] = -2 * self._points.T, 1e36
        self._sieve[-1, : len(first)], self._longest = lengths, lengths.max()
        yield Progress(1)

    @property
    def parameters(self) -> int:
        return len(self.rows) * (self._points.shape[1] + 1)

    def _scores(self, inputs: Inputs, rows: Ints) -> Floats:
        x, votes = self._design.of(inputs, rows), np.empty((len(rows), len(self.counts)))
        for many in blocks(len(x), len(self._points), cells=1 << 23, least=8):
            part, pairs = x[many], []
            # The sieve is fastest on what fits the cache, and the vote on more at once.
            for few in blocks(len(part), len(self._points), cells=1 << 20, least=8):
                owner, point = self._candidates(part[few])
                pairs.append((owner + few.start, point))
            votes[many] = self._vote(part, *np.hstack(pairs))
        return np.log(votes)

    def _candidates(self, x: Floats) -> tuple[Ints, Ints]:
        """Return pairs of a row of `x` and a point, sieved in single precision. All the nearest pass."""
        rough = np.hstack([x, np.ones((len(x), 1))], dtype=np.float32) @ self._sieve
        rough = rough.reshape(len(x), self._group, -1)
        # The nearest points are no farther than the best of each of as many groups.
        best = rough.min(axis=1)
        bound = np.partition(best, self._enough - 1, axis=1)[:, self._enough - 1]
        bound = bound + 3e-7 * (x.shape[1] + 4) * (self._longest + (x * x).sum(axis=1))
        owner, group = np.nonzero(best <= bound[:, None])
        pair, member = np.nonzero(rough[owner, :, group] <= bound[owner, None])
        return owner[pair], member * best.shape[1] + group[pair]

    def _vote(self, x: Floats, owner: Ints, point: Ints) -> Floats:
        distance = np.empty(len(owner))
        for some in blocks(len(owner), x.shape[1], cells=1 << 18):
            distance[some] = ((x[owner[some]] - self._points[point[some]]) ** 2).sum(axis=1)
        order = np.lexsort((distance, owner))
        owner, point, distance = owner[order], point[order], distance[order]
        # A ring is the points at one distance from one row. Rounding must not part equal distances.
        rings = np.flatnonzero(
            (np.diff(owner, prepend=-1) > 0) | (np.diff(distance, prepend=0) > 1e-12 * distance)
        )
        owner, votes = owner[rings], np.add.reduceat(self._votes[point], rings)
        sizes, firsts = votes.sum(axis=1), np.flatnonzero(np.diff(owner, prepend=-1))
        nearer = sizes.cumsum() - sizes
        left = (self.k - (nearer - nearer[firsts][owner])).round(9)
        return np.add.reduceat(votes * (left / sizes).clip(0, 1)[:, None], firsts)
