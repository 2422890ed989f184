"""Accuracy against band width, and how little that matters beside the split."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.options import BandScale
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.sweep import Sweep, sweep
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import formatted, percent, points, short
from gnb_desktop.study.formatting.quantity import Quantity, share, spread_quantity
from gnb_desktop.study.state.view import View
from gnb_desktop.wording import counted, series

SCALES: dict[BandScale, str] = {"shared": "one σ", "per-class": "own σ"}
_LINES: dict[BandScale, str] = {"shared": "solid", "per-class": "dashed"}
# Each of these has the words for the training rows and then for the test rows, as a sweep has their counts.
_IDS, _NAMES = ("train", "test"), ("training", "test")
_ACCURACY = "Train accuracy", "Test accuracy"
_AT_WIDTH = "Training accuracy at width {width} ({scale})", "Test accuracy at width {width} ({scale})"
_DENSITIES = "Densities, training rows", "Densities, test rows"
_ONE_ROW = "One training row is worth", "One test row is worth"
_FLAT = "Training accuracy is {best} at every width", "Test accuracy is {best} at every width"
_FLAT_WITH = (
    "With {scale}, training accuracy is {best} at every width",
    "With {scale}, test accuracy is {best} at every width",
)
_MOVES = (
    "The band’s width moves training accuracy between {worst} and {best}",
    "The band’s width moves test accuracy between {worst} and {best}",
)
_MOVES_WITH = (
    "With {scale}, the band’s width moves training accuracy between {worst} and {best}",
    "With {scale}, the band’s width moves test accuracy between {worst} and {best}",
)
_BETWEEN_WITH = (
    "With {scale}, training accuracy is between {worst} and {best}",
    "With {scale}, test accuracy is between {worst} and {best}",
)


def task(analysis: Analysis, view: View) -> Task[Sweep]:
    """Return the sweep's task, which ignores the model's width so that adopting one starts nothing."""
    settings, widths = analysis.settings, view.sweep.widths
    scales = tuple(SCALES) if view.sweep.both_scales else (settings.band_scale,)
    splits = view.sweep.splits if analysis.test else 1
    key = ("sweep", replace(settings, band=None, band_scale="shared"), widths, scales, splits)
    return Task(analysis.table, key, lambda: sweep(analysis, widths, scales, splits))


def parts_of(result: Sweep) -> list[tuple[int, str]]:
    """Return the index and name of each part that has rows. The last is the one to judge by."""
    return [(p, name) for p, name in enumerate(_NAMES) if result.totals[p]]


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    result = task(analysis, view).result() if analysis.model.banded else None
    if result is None:
        return []
    found = list(key_quantities(analysis, result).values())
    for scale, correct in result.correct.items():
        other = "" if scale == analysis.settings.band_scale else "other_"
        for p, _ in parts_of(result):
            for w, width in enumerate(map(short, result.widths)):
                label = _AT_WIDTH[p].format(width=width, scale=SCALES[scale])
                id = f"{other}{_IDS[p]}_accuracy[{width}]"
                found.append(_accuracy(id, label, correct[:, p, w], result.totals[p]))
    return found


def key_quantities(analysis: Analysis, result: Sweep) -> dict[str, Quantity]:
    """Return the sweep's main results by id: means over the splits, of test rows if there are any."""
    densities = [
        _accuracy(f"density_{_IDS[p]}", _DENSITIES[p], result.density[:, p], result.totals[p])
        for p, _ in parts_of(result)
    ]
    p = parts_of(result)[-1][0]
    correct, total = result.correct[analysis.settings.band_scale][:, p], result.totals[p]
    sums, found = correct.sum(axis=0), []
    for key, w, title, narrowest in (
        ("best", sums.argmax(), "Best", "Narrowest width with the best accuracy"),
        ("worst", sums.argmin(), "Worst", "Narrowest width with the worst accuracy"),
    ):
        width, equals = float(result.widths[w]), np.count_nonzero(sums == sums[w]) - 1
        label = f"{title}: {series([f'{short(width, 4)} σ'], 1 + int(equals))}"
        found.append(_accuracy(f"{key}_accuracy", label, correct[:, w], total))
        found.append(Quantity(f"sweep.{key}_width", narrowest, width, partial(short, digits=4)))
    found += _spreads(correct / total)
    if len(result.correct) > 1:
        scale = SCALES[analysis.settings.band_scale]
        found = [replace(q, detail=f"{scale}: {q.detail}") if q.detail else q for q in found]
    one_row = share("sweep.one_row", _ONE_ROW[p], 1, total)
    return {q.id: q for q in (*densities, *found, one_row, *_adopted(analysis, result))}


def headline(analysis: Analysis, result: Sweep) -> str:
    found, p = key_quantities(analysis, result), parts_of(result)[-1][0]
    best, worst = found["sweep.best_accuracy"].text, found["sweep.worst_accuracy"].text
    scale, both = SCALES[analysis.settings.band_scale], len(result.correct) > 1
    if result.splits > 1:
        split, width = found["sweep.split_spread"].text, points(float(found["sweep.width_spread"].value), "")
        if both:
            return f"With {scale}, test accuracy varies {split} by split and ±{width} by width"
        return f"Test accuracy varies {split} by split and ±{width} by width"
    flat, moves = (_FLAT_WITH, _MOVES_WITH) if both else (_FLAT, _MOVES)
    return (flat if best == worst else moves)[p].format(scale=scale, best=best, worst=worst)


def caption(analysis: Analysis, result: Sweep) -> str:
    """Return the caption, which starts with the band scale not in use if both are drawn."""
    p, said = parts_of(result)[-1][0], []
    for other in result.correct.keys() - {analysis.settings.band_scale}:
        means = result.correct[other][:, p].mean(axis=0) / result.totals[p]
        worst, best, scale = percent(means.min()), percent(means.max()), f"{SCALES[other]} ({_LINES[other]})"
        sentence = (_FLAT_WITH if best == worst else _BETWEEN_WITH)[p]
        said.append(sentence.format(scale=scale, best=best, worst=worst) + ".")
    if result.splits > 1:
        said.append(f"Means of {result.splits} splits, shaded one standard deviation each way.")
        if analysis.settings.tests_on_given_rows(analysis.table):
            said.append("All but the first mix the given test rows with the rest and draw again.")
    else:
        advice = "Repeat over more splits to see how much is luck."
        said += [
            "Pick a point to classify with that width.",
            advice if analysis.test else "There are no test rows.",
        ]
    return " ".join(said)


def table(result: Sweep) -> tuple[list[str], int, Callable[[int, int], str]]:
    """Return the table's headers, row count and cell function: densities first, then each scale's widths."""
    parts, many = parts_of(result), result.splits > 1
    headers = ["Scored by", "Width (σ)"]
    for p, _ in parts:
        total = result.totals[p]
        headers += [f"Mean of {total:,}" if many else f"Correct of {total:,}", _ACCURACY[p]]

    @cache
    def cells(row: int) -> list[str]:
        texts, correct = ["densities", ""], result.density
        if row:
            place, w = divmod(row - 1, len(result.widths))
            scale = list(result.correct)[place]
            texts = [f"bands, {SCALES[scale]}", short(result.widths[w], 4)]
            correct = result.correct[scale][..., w]
        for p, _ in parts:
            mean = correct[:, p].mean()
            texts += [formatted(mean, ",.1f" if many else ",.0f"), percent(mean / result.totals[p])]
        return [*texts, points(correct[:, 1].std(ddof=1) / result.totals[1])] if many else texts

    rows = 1 + len(result.correct) * len(result.widths)
    return headers + ["Test spread"] * many, rows, lambda row, column: cells(row)[column]


def _accuracy(id: str, label: str, correct: Ints, total: int) -> Quantity:
    if len(correct) == 1:
        return share(f"sweep.{id}", label, int(correct[0]), total)
    mean = share(f"sweep.{id}", label, int(correct.sum()), total * len(correct))
    return replace(mean, detail=f"mean of {len(correct)} splits")


def _spreads(accuracy: Floats) -> list[Quantity]:
    """Return how much (splits, widths) accuracies vary along each axis, averaged along the other."""
    found = []
    for key, label, axis in (("width", "Spread over widths", 1), ("split", "Spread over splits", 0)):
        if accuracy.shape[axis] > 1:
            spread = float(accuracy.std(axis=axis, ddof=1).mean())
            found.append(spread_quantity(f"sweep.{key}_spread", label, spread))
    return found


def _adopted(analysis: Analysis, result: Sweep) -> list[Quantity]:
    """Return the current model's accuracy on its own split, and its gain over densities."""
    score, band = analysis.test or analysis.train, analysis.settings.band
    p = parts_of(result)[-1][0]
    label = "The model now: " + ("densities" if band is None else f"{short(band, 4)} σ")
    found = [share("sweep.accuracy", label, score.correct, score.total)]
    if result.totals[p] == score.total:
        gain = score.correct - int(result.density[0, p])
        rows = counted(abs(gain), "row")
        detail = f"{rows} fewer than with densities" if gain < 0 else f"{rows} more than with densities"
        found.append(Quantity("sweep.gain", "Rows gained over densities", gain, short, detail))
    return found
