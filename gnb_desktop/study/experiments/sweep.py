"""Accuracy against band width, on the analysis's split and on others like it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gnb_desktop.bayes.evaluation.splits import LARGEST_SEED, Split, split
from gnb_desktop.bayes.evaluation.sweep import correct_by_width
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.bayes.inputs.weights import copies, total
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.options import BandScale
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.tasks import repeating_partial
from gnb_desktop.work import Job, Progress, stage

_CELLS_AT_ONCE = 1 << 21


@dataclass(frozen=True, eq=False)
class Sweep:
    """Counts of right predictions, training rows before test rows, with the analysis's own split first.

    `correct[scale]` is (splits, 2, widths), `density` is (splits, 2), and `totals` counts each part's rows.
    With weights, parts differ in size, so the counts of later splits are scaled to the first one's totals.
    """

    widths: Floats
    correct: dict[BandScale, Ints]
    density: Ints
    totals: tuple[int, int]

    @property
    def splits(self) -> int:
        return len(self.density)

    def first(self, splits: int) -> "Sweep":
        correct = {scale: counts[:splits].copy() for scale, counts in self.correct.items()}
        return replace(self, correct=correct, density=self.density[:splits].copy())


def sweep(
    analysis: Analysis, widths: Sequence[float] | Floats, scales: Sequence[BandScale], splits: int
) -> Job[Sweep]:
    """Return the sweep, reporting each finished split. Without test rows all are alike, so one is run."""
    if not analysis.model.banded:
        raise InputError(
            f"Bands apply to number columns with a curve, and {analysis.table.name} has none in use."
        )
    splits = splits if analysis.test else 1
    kind = float if splits > 1 and analysis.inputs.weights is not None else analysis.model.counts.dtype
    whole = Sweep(
        np.asarray(widths, dtype=float),
        {scale: np.zeros((splits, 2, len(widths)), dtype=kind) for scale in scales},
        np.zeros((splits, 2), dtype=kind),
        (analysis.train.total, analysis.test.total if analysis.test else 0),
    )
    return (yield from repeating_partial(_repeat(analysis, whole)))


def _repeat(analysis: Analysis, whole: Sweep) -> Job[Sweep]:
    splits = whole.splits
    for i in range(splits):
        parts = other_split(analysis, i) if i else analysis.split
        yield Progress(i / splits)
        model = (
            Model.fit(analysis.inputs, analysis.y, parts.train, analysis.settings) if i else analysis.model
        )
        yield from stage(_count(analysis, model, parts, whole, i), i / splits, (i + 1) / splits)
        yield Progress((i + 1) / splits, whole.first(i + 1))
    return whole


def other_split(analysis: Analysis, i: int) -> Split:
    """Return the split of the i-th seed after the model’s. Given test rows are pooled with the rest."""
    settings, tested = analysis.settings, len(analysis.split.test)
    # Half a row short, since a split rounds its test rows up.
    size = (tested - 0.5) / (len(analysis.split.train) + tested)
    return split(analysis.y, size, (settings.seed + i) % (LARGEST_SEED + 1), settings.stratify)


def _count(analysis: Analysis, model: Model, parts: Split, whole: Sweep, i: int) -> Job[None]:
    """Fill in split i. A large table goes a slice at a time, so that its first curves come early."""
    inputs, y, widths = analysis.inputs, analysis.y, whole.widths.tolist()
    by_density = model.with_band(None, "shared")
    count = len(parts.train) + len(parts.test)
    cells = count * len(model.names) * len(model.classes)
    slices = max(1, min(cells // _CELLS_AT_ONCE, count // 2000))
    done, share = (0, 0), 1 / (slices * len(whole.correct))
    for s in range(slices):
        rows = [np.sort(part[s::slices]) for part in (parts.train, parts.test)]
        for p, some in enumerate(rows):
            whole.density[i, p] += copies(
                by_density.predict(inputs, some).label == y.codes[some], inputs.weights_of(some)
            )
        for c, (scale, correct) in enumerate(whole.correct.items()):
            start = s / slices + c * share
            job = correct_by_width(model, inputs, y, rows, widths, scale)
            correct[i] += yield from stage(job, start, start + share)
        done = (done[0] + _size(inputs, rows[0]), done[1] + _size(inputs, rows[1]))
        if i == 0:
            yield Progress((s + 1) / slices, replace(whole.first(1), totals=done))
    for p in (0, 1) if i and inputs.weights is not None else ():
        for counts in (whole.density, *whole.correct.values()):
            counts[i, p] *= whole.totals[p] / (done[p] or 1)


def _size(inputs: Inputs, rows: Ints) -> int:
    return len(rows) if inputs.weights is None else total(inputs.weights[rows])
