"""What each class has learnt, as a picture, and the likelihood ratio of two classes at each pixel."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.bayes.likelihoods.binary import Binaries, Binary
from gnb_desktop.data.pixels import Pixels
from gnb_desktop.data.spelling import format_number
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.families.factor import Share
from gnb_desktop.study.formatting.numbers import from_log
from gnb_desktop.study.formatting.quantity import Quantity, count, log_quantity, probability
from gnb_desktop.study.state.view import FeaturesView, View
from gnb_desktop.work import Job, Progress, drain


def pixels_of(analysis: Analysis) -> Pixels | None:
    """Return the table's pixels, if the model was trained on some of them."""
    pixels = analysis.table.pixels
    scored = pixels is not None and not set(pixels.names).isdisjoint(analysis.model.names)
    return pixels if scored and analysis.has_rows else None


def places_in(names: tuple[str, ...], pixels: Pixels) -> Ints:
    """Return each pixel's place among `names`, or −1."""
    places = {name: j for j, name in enumerate(names)}
    return np.array([places.get(name, -1) for name in pixels.names])


def thresholds(analysis: Analysis, pixels: Pixels) -> Floats:
    """Return the threshold of each pixel that the model takes as on or off, and NaN for any other."""
    if not isinstance(binaries := analysis.model.families.get(Binary), Binaries):
        return np.full(len(pixels.columns), np.nan)
    return np.append(binaries.thresholds, np.nan)[places_in(binaries.names, pixels)]


def as_seen(analysis: Analysis, values: Floats) -> Floats:
    """Return (…, pixels) values as pictures, with each on-or-off pixel as full ink or blank paper."""
    pixels = analysis.table.pixels
    assert pixels is not None
    limits, (low, high) = thresholds(analysis, pixels), sorted((pixels.paper, pixels.ink))
    return pixels.shades(np.where(values > limits, high, np.where(values <= limits, low, values)))


@dataclass(frozen=True, eq=False)
class Learnt:
    """Both arrays are (K, pixels). `shades` is P(on) for an on-or-off pixel, or else the class's mean ink.

    `log_inked` is the log-likelihood of full ink, and 0 where the model skips it.
    """

    shades: Floats
    log_inked: Floats
    on_or_off: bool

    @np.errstate(invalid="ignore")
    def log_odds(self, pair: tuple[int, int]) -> Floats:
        """Return how far ink in each pixel favours the first class. NaN where it rules out both."""
        return self.log_inked[pair[0]] - self.log_inked[pair[1]]


def learnt(analysis: Analysis, pixels: Pixels) -> Job[Learnt]:
    return (yield from Task(analysis, ("pictures",), lambda: _learnt(analysis, pixels)).recall())


def _learnt(analysis: Analysis, pixels: Pixels) -> Job[Learnt]:
    model, ink = analysis.model, format_number(pixels.ink)
    inked = model.contributions(model.encode({name: [ink] for name in pixels.names}))[0]
    log_inked = np.vstack([inked, np.zeros(len(model.classes))])[places_in(model.names, pixels)].T
    shades, others = np.exp(np.minimum(log_inked, 0)), np.isnan(thresholds(analysis, pixels))
    for j in np.flatnonzero(others):
        mean = _means(analysis, pixels.columns[j].name)
        shades[:, j] = np.clip((mean - pixels.paper) / (pixels.ink - pixels.paper), 0, 1)
        yield Progress(j / len(others))
    return Learnt(shades, log_inked, on_or_off=bool(others.mean() < 0.5))


@np.errstate(invalid="ignore")
def _means(analysis: Analysis, name: str) -> Floats:
    """Return each class's mean of a column's training values, or the μ that was typed in its place."""
    if name in analysis.settings.typed and name in analysis.model.banded:
        return analysis.curves(name).mu
    rows, weights = analysis.split.train, analysis.inputs.weights_of(analysis.split.train)
    x = analysis.table[name].numbers[rows]
    copies = ~np.isnan(x) * (1.0 if weights is None else weights)
    add_up = partial(np.bincount, analysis.y.codes[rows], minlength=len(analysis.classes))
    return add_up(np.nan_to_num(x) * copies) / add_up(copies)


def pair_of(analysis: Analysis, view: FeaturesView) -> tuple[int, int]:
    """Return the two classes to compare: those that were chosen, or else the two most often confused."""
    classes, confused = analysis.classes, analysis.train.matrix + analysis.train.matrix.T + 1.0
    np.fill_diagonal(confused, 0)
    first = classes.index(view.first) if view.first in classes else int(confused.max(axis=1).argmax())
    chosen = view.second in classes and view.second != classes[first]
    return first, classes.index(view.second) if chosen else int(confused[first].argmax())


def pixel_of(pixels: Pixels, found: Learnt, pair: tuple[int, int], wanted: str | None) -> int:
    """Return the place of the pixel `wanted`, or else of the one that best tells the pair apart."""
    if wanted in pixels.names:
        return pixels.names.index(wanted)
    return int(np.nan_to_num(np.abs(found.shades[pair[0]] - found.shades[pair[1]])).argmax())


def odds_text(log_odds: float, least: float = 0.14) -> str:
    """Return odds in a few characters, such as 1:4.5, or "" if the size of their log is below `least`."""
    if not abs(log_odds) >= least:
        return ""
    size = np.exp(min(abs(log_odds), 10))
    shown = "∞" if np.isinf(log_odds) else "1k+" if size >= 999.5 else f"{size:.{int(size < 9.95)}f}"
    return f"{shown}:1" if log_odds > 0 else f"1:{shown}"


def pixel_quantities(
    analysis: Analysis, pixels: Pixels, found: Learnt, pair: tuple[int, int], j: int
) -> list[Quantity]:
    """Return the likelihood of ink at pixel j in each class, and then the pair's ratio."""
    name, titles = pixels.names[j], analysis.class_titles
    likelihood, result, ratio = analysis.model.likelihoods.get(name), [], partial(from_log, digits=3)
    for k, own in enumerate(analysis.classes):
        id, log = f"features.inked[{own}]", float(found.log_inked[k, j])
        if isinstance(likelihood, Binary):
            share = Share.of(likelihood, int(pixels.ink > likelihood.threshold))
            on, rows = share.counts[k], share.totals[k]
            mistakes = share.common_mistakes(k)
            result += [
                probability(id, f"P(on | {titles[k]})", np.exp(log), share.text(k), k, mistakes),
                count(f"features.inked_rows[{own}]", f"Rows of {titles[k]} with it on", on, name, k),
                count(f"features.pixel_rows[{own}]", f"Training rows of {titles[k]}", rows, name, k),
            ]
        else:
            detail = name if likelihood is not None else "the model skips this pixel"
            result.append(log_quantity(id, f"Likelihood of full ink in {titles[k]}", log, detail, k))
    first, second = (titles[k] for k in pair)
    label, odds = f"Ratio for ink, “{first}” against “{second}”", found.log_odds(pair)[j]
    if not np.isnan(odds):
        result.append(log_quantity("features.pixel_odds", label, odds, name, format=ratio))
    if isinstance(likelihood, Binary):
        blank = likelihood.log_likelihood[int(pixels.paper > likelihood.threshold)].tolist()
        label = f"Ratio for no ink, “{first}” against “{second}”"
        if not np.isnan(log := blank[pair[0]] - blank[pair[1]]):
            result.append(log_quantity("features.blank_odds", label, log, name, format=ratio))
    return result


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    if view.features.show != "pictures" or (pixels := pixels_of(analysis)) is None:
        return []
    found, pair = drain(learnt(analysis, pixels)), pair_of(analysis, view.features)
    j = pixel_of(pixels, found, pair, view.feature)
    chosen = Quantity("features.pixel", "The chosen pixel", pixels.names[j])
    return [chosen, *pixel_quantities(analysis, pixels, found, pair, j)]
