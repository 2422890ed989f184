"""How well a feature's likelihood fits its values, and whether another would fit clearly better."""

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from gnb_desktop.bayes.inputs.columns import Inputs, Ints, Levels
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.options import FamilyName, NumberOptions, Options
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.fits import Fits, compare_fits
from gnb_desktop.study.experiments.resampling import cross_validate
from gnb_desktop.study.experiments.sampling import sample
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.families import TITLES
from gnb_desktop.study.families.family import Family
from gnb_desktop.study.formatting.numbers import formatted, percent
from gnb_desktop.study.formatting.quantity import Quantity, probability
from gnb_desktop.study.state.settings import DATA_FIELDS, Settings
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, Progress, stage

FOLDS = 5
_MOST_JUDGED, _GLANCE, _ENOUGH_ROWS = 1000, 500, 30
# In nats a row. It is a little under the gain that makes a misfit clear.
_DOUBTFUL_GAIN = 0.08
_WORTH_SAYING = 0.02


def fit_text(fit: float) -> str:
    return formatted(fit, ".2f" if abs(fit) < 1e4 else ".2g").replace("inf", "∞")


def held_out(fits: Fits) -> dict[FamilyName, float]:
    """Return each fit that is known, as a log density, so that it is on the scale of `own_fits`."""
    known = {key: it.fit for key, it in fits.candidates.items() if not math.isnan(it.fit)}
    return {key: fit - math.log(fits.resolution) for key, fit in known.items()}


def own_fits(family: Family) -> list[Quantity]:
    """Return the mean log-likelihood of the training values in their own classes, and of the test values."""
    analysis, found = family.analysis, []
    for key, label, part in (
        ("train", "Fit to the training values", analysis.split.train),
        ("test", "Fit to the test values", analysis.split.test),
    ):
        rows = sample(part, _MOST_JUDGED)
        if len(rows) and (logs := family.log_fits(rows)) is not None:
            own, weights = (
                logs[analysis.y.codes[rows], np.arange(len(rows))],
                analysis.inputs.weights_of(rows),
            )
            weights = np.ones(len(rows), dtype=int) if weights is None else weights
            if (kept := ~np.isnan(own) & (weights > 0)).any():
                mean = float(np.average(own[kept], weights=weights[kept]))
                found.append(Quantity(f"features.{key}_fit", label, mean, fit_text))
    return found


def data_key(analysis: Analysis, name: str) -> tuple[object, ...]:
    """Return all that decides a column's training values, with their classes and weights."""
    return name, *(getattr(analysis.settings, field) for field in DATA_FIELDS)


def doubtful_task(analysis: Analysis, name: str) -> Task[bool]:
    return Task(analysis.table, ("doubtful", *data_key(analysis, name)), lambda: _is_doubtful(analysis, name))


def _is_doubtful(analysis: Analysis, name: str) -> Job[bool]:
    """Return whether a Gaussian may misfit. It does not if even a kernel gains little on its own rows."""
    x, train = analysis.inputs.numbers_in(name), analysis.split.train
    rows: Ints = sample(train[~np.isnan(x[train])], _GLANCE)
    if len(rows) < _ENOUGH_ROWS:
        return False
    inputs, y = (
        Inputs((name,), (name,), x[rows, None], {}, {}),
        Levels(analysis.y.codes[rows], analysis.classes),
    )
    means = []
    for family in (NumberOptions("gaussian"), NumberOptions("kernel")):
        model = Model.fit(inputs, y, None, Options(numbers=family))
        means.append(model.scores(inputs)[np.arange(len(rows)), y.codes].mean())
        yield Progress(0.5)
    return bool(means[1] - means[0] > _DOUBTFUL_GAIN)


def fits_task(analysis: Analysis, name: str, as_set: bool = False) -> Task[Fits]:
    """Return the task that compares the families, `as_set` for this column or else as by default."""
    now = analysis.settings
    own = replace(now.of_column(name), family="gaussian") if as_set else NumberOptions()
    smoothing = (now.alpha, now.m_estimate) if as_set else (1.0, None)
    settings = replace(now, by_column={name: own}, alpha=smoothing[0], m_estimate=smoothing[1])
    key = ("fits", *data_key(analysis, name), now.convention, own, smoothing)
    return Task(analysis.table, key, lambda: compare_fits(replace(analysis, settings=settings), name))


def accuracy_task(analysis: Analysis, name: str, better: FamilyName) -> Task[tuple[float, ...]]:
    """Return the task that cross-validates the model with a Gaussian for `name`, and with `better`."""
    usual = vars(NumberOptions())
    each = [analysis.settings.with_column(name, **usual | {"family": it}) for it in ("gaussian", better)]
    return Task(analysis.table, ("fit accuracy", each), lambda: _accuracies(analysis, each))


def _accuracies(analysis: Analysis, each: list[Settings]) -> Job[tuple[float, ...]]:
    """Return each accuracy, or NaN where a test row holds a value that the family refuses to train on."""
    found = []
    for i, settings in enumerate(each):
        try:
            job = cross_validate(replace(analysis, settings=settings), FOLDS)
            trials = yield from stage(job, i / len(each), (i + 1) / len(each))
            found.append(float(trials.accuracy[:, 1].mean()))
        except InputError:
            found.append(math.nan)
    return tuple(found)


def misfit_note(analysis: Analysis, fits: Fits, accuracies: tuple[float, ...] | None) -> str:
    """Return what is wrong with the Gaussian, what fits better, and what that does to the accuracy."""
    assert fits.better is not None
    k = int(np.argmax(np.where(analysis.model.trained, fits.below_zero, 0)))
    title, share = clipped(analysis.class_titles[k], 40), fits.below_zero[k]
    said = ["A Gaussian fits this column badly."]
    if share >= _WORTH_SAYING:
        said.append(f"For {title}, {percent(share, 0)} of the curve lies below 0, where no value does.")
    said.append(f"A {TITLES[fits.better]} fits clearly better.")
    if accuracies and not math.isnan(sum(accuracies)):
        before, after = map(percent, accuracies)
        if before == after:
            said.append(f"Yet cross-validated accuracy would stay at {before}.")
        elif accuracies[1] < accuracies[0]:
            said.append(f"Yet cross-validated accuracy would fall from {before} to {after}.")
        else:
            said.append(f"Cross-validated accuracy would rise from {before} to {after}.")
    return " ".join(said)


def quantities(family: Family) -> list[Quantity]:
    """Return a number column's fit, and where a Gaussian is doubtful that of every other family too."""
    analysis, name = family.analysis, family.name
    title = TITLES[analysis.settings.of_column(name).family]
    found = [Quantity("features.family", f"The likelihood of {name}", title), *own_fits(family)]
    fits = fits_task(analysis, name).result() if doubtful_task(analysis, name).result() else None
    if fits is None:
        return found
    found += [
        Quantity(f"features.fit[{key}]", f"Held-out fit: {TITLES[key]}", fit, fit_text)
        for key, fit in held_out(fits).items()
        if math.isfinite(fit)
    ]
    found += [
        probability(
            f"features.below_zero[{it}]",
            f"Share of the Gaussian below 0, {analysis.class_titles[k]}",
            fits.below_zero[k],
            k=k,
        )
        for k, it in enumerate(analysis.classes)
    ]
    if fits.better:
        found.append(
            Quantity("features.better_fit", "The likelihood that fits clearly better", TITLES[fits.better])
        )
        accuracies = accuracy_task(analysis, name, fits.better).result() or ()
        found += [
            probability(f"features.accuracy[{key}]", f"Cross-validated accuracy: {TITLES[key]}", accuracy)
            for key, accuracy in zip(("gaussian", fits.better), accuracies, strict=False)
            if not math.isnan(accuracy)
        ]
    return found


def families_for(analysis: Analysis, name: str) -> list[FamilyName]:
    """Return the likelihoods to offer for a column. A word's count has no unit, and needs other words."""
    may_count = not analysis.table[name].unit and len(analysis.inputs.number_names) > 1
    is_counted = analysis.settings.of_column(name).family == "counts"
    return [family for family in TITLES if family != "counts" or may_count or is_counted]


def is_alone_in_bag(analysis: Analysis, name: str) -> bool:
    """Return whether a column is the only one that is taken as word counts."""
    bag = (it for it in analysis.inputs.number_names if analysis.settings.of_column(it).family == "counts")
    return list(islice(bag, 2)) == [name]
