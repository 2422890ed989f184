"""Accuracy against band width. The answer is that of predicting with each width in turn."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from gnb_desktop.bayes.blocks import blocks, take
from gnb_desktop.bayes.classifier import Model
from gnb_desktop.bayes.decision import TIE, UNDEFINED, choose
from gnb_desktop.bayes.gaussian import band_width
from gnb_desktop.bayes.inputs import Floats, Inputs, Ints, Levels, Mask
from gnb_desktop.bayes.options import BandScale, check_choice, check_width
from gnb_desktop.bayes.series import BandSeries
from gnb_desktop.work import Job, Progress, stage

_WIDTHS_AT_ONCE = 64
_COLUMNS_AT_ONCE = 32


def correct_by_width(
    model: Model, inputs: Inputs, y: Levels, parts: Sequence[Ints], widths: Sequence[float], scale: BandScale
) -> Job[Ints]:
    """How many rows of each part come out right at each width, as (len(parts), len(widths))."""
    check_choice("The band scale", scale, BandScale)
    for width in widths:
        check_width(width)
    rows = np.concatenate(parts)
    part_of = np.arange(len(parts)).repeat([len(part) for part in parts])
    correct = np.zeros((len(parts), len(widths)), dtype=int)
    for some in blocks(len(widths) if len(rows) else 0, cells=_WIDTHS_AT_ONCE):
        job = _right(model, inputs, y, rows, np.asarray(widths, dtype=float)[some], scale)
        right = yield from stage(job, some.start / len(widths), some.stop / len(widths))
        for p in range(len(parts)):
            start, stop = part_of.searchsorted([p, p + 1])
            correct[p, some] = [np.count_nonzero(line) for line in right[:, start:stop]]
    return correct


def _right(
    model: Model, inputs: Inputs, y: Levels, rows: Ints, widths: Floats, scale: BandScale
) -> Job[Mask]:
    """(W, rows): whether each row comes out right. Calls too close for the series are made exactly."""
    sweep = _Sweep(model, inputs)
    yield from stage(sweep.prepare(rows, widths, scale), 0, 0.1)
    truth = np.where(y.codes[rows] < 0, UNDEFINED - 1, y.codes[rows])
    right, close = np.empty((2, len(widths), len(rows)), dtype=bool)
    cells = len(model.classes) * (len(model.names) + len(widths))
    for block in blocks(len(rows), cells, cells=1 << 18, least=32):
        label, close[:, block] = sweep.labels(rows[block])
        right[:, block] = label == truth[block]
        yield Progress(0.1 + 0.8 * block.stop / len(rows))
    for w in np.flatnonzero(close.any(axis=1)):
        exact = replace(model, options=replace(model.options, band=widths[w], band_scale=scale))
        doubtful = np.flatnonzero(close[w])
        for block in blocks(len(doubtful), cells, cells=1 << 19):
            some = doubtful[block]
            right[w, some] = exact.predict(inputs, rows[some]).label == truth[some]
            yield Progress(0.9 + 0.1 * w / len(widths))
    return right


class _Sweep:
    """Approximate scores at every width, from one series for each class and group of columns."""

    def __init__(self, model: Model, inputs: Inputs) -> None:
        self._model, self._table = model, inputs.numbers
        self._counted = model.counted_scorers(inputs).values()
        ours, self._columns = model.curves.match(inputs.number_names)
        self._mu, self._sigma = model.curves.mu[:, ours, None], model.curves.sigma[:, ours, None]
        self._spread = model.curves.spread[ours]
        self._series: list[tuple[int, slice, BandSeries]] = []

    def prepare(self, rows: Ints, widths: Floats, scale: BandScale) -> Job[None]:
        self._error = np.zeros((len(self._mu), len(widths)))
        ends = np.full((len(self._columns), 2), np.nan)
        for block in blocks(len(rows), self._table.shape[1], cells=1 << 17):
            x = np.hstack([self._values(rows[block]), ends])
            ends = np.stack([np.fmin.reduce(x, axis=1), np.fmax.reduce(x, axis=1)], axis=1)
            yield Progress(0)
        for k in np.flatnonzero(self._model.prior).tolist():
            for group in blocks(len(self._columns), cells=_COLUMNS_AT_ONCE):
                self._add_series(k, group, ends, widths, scale, len(rows))
                yield Progress(k / len(self._mu))

    @np.errstate(all="ignore")
    def _add_series(
        self, k: int, group: slice, ends: Floats, widths: Floats, scale: BandScale, rows: int
    ) -> None:
        sigma = self._sigma[k, group, 0]
        half = band_width(widths[:, None], scale, sigma, self._spread[group]) / sigma / 2
        series = BandSeries(half, np.fmax(self._z(ends, k, group).max(axis=1), 0), rows)
        self._series.append((k, group, series))
        self._error[k] += series.error

    @np.errstate(all="ignore")
    def labels(self, rows: Ints) -> tuple[Ints, Mask]:
        """(W, rows) labels, and where the scores' error leaves the winner in doubt."""
        counted = sum((scorer(rows) for scorer in self._counted), self._model.log_prior[:, None])
        scores = np.empty((*self._error.shape, len(rows)))
        scores[:] = counted[:, None]
        x = self._values(rows)
        for k, group, series in self._series:
            series.add_to(scores[k], self._z(x, k, group))
        best = scores.max(axis=0)
        margin = 2 * (self._error.max(axis=0)[:, None] + TIE) + 1e-12 * np.abs(best)
        label, close = choose((scores - best >= -margin).reshape(len(scores), -1), self._model.prior)
        return label.reshape(best.shape), close.reshape(best.shape)

    def _values(self, rows: Ints) -> Floats:
        return take(self._table, rows).T[self._columns]

    def _z(self, x: Floats, k: int, group: slice) -> Floats:
        return np.abs(x[group] - self._mu[k, group]) / self._sigma[k, group]
