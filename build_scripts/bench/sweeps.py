"""Scoring with bands, beside scipy's normal distribution."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from scipy.stats import norm
from sklearn.model_selection import train_test_split

from build_scripts.bench import samples
from build_scripts.bench.results import Comparisons, Table
from build_scripts.bench.timing import Setup, race, require, timed
from gnb_desktop import NaiveBayes
from gnb_desktop.data.examples import load_example

Area: TypeAlias = Callable[[float, float, float, float], float]

WIDTHS = np.linspace(0.1, 2, 21)
VECTORISED = "Vectorised scipy.stats.norm.cdf"


def measure(setup: Setup) -> list[Table]:
    table, rows = Comparisons(), setup.rows(50_000)
    for classes, skewed in ((2, False), (3, True)):
        work = f"21 widths, {rows:,} × 30, {classes} classes{', skewed' * skewed}"
        table.times(work, VECTORISED, *_sweep(*samples.numbers(rows, 30, classes, skewed)), target=20)
    rows = setup.rows(500_000)
    work = f"Posteriors at one width, {rows:,} × 30, 2 classes"
    table.times(work, VECTORISED, *_one_width(*samples.numbers(rows, 30, 2)), target=None)
    widths = WIDTHS[::20] if setup.quick else WIDTHS
    for peer, area, target in (
        ("A row-by-row loop, with a `norm(μ, σ)` for each factor", _area_under_new_curve, 10_000),
        ("A leaner loop, with `norm.cdf(x, μ, σ)`", _area, None),
    ):
        table.times(f"The heart lab, {len(widths)} widths", peer, *_lab(widths, area), target=target)
    return [table]


def _sweep(x: np.ndarray, y: np.ndarray) -> list[float]:
    def peer() -> list[float]:
        curves = _fit(x, y)
        return [np.mean(_scores(x, *curves, width).argmax(axis=0) == y) for width in WIDTHS]

    seconds, (ours, theirs) = race(lambda: NaiveBayes().fit(x, y).band_accuracy(x, y, WIDTHS), peer)
    exact = [NaiveBayes(band=width).fit(x, y).score(x, y) for width in WIDTHS]
    require(ours.tolist() == exact, "The sweep differs from predicting with each width in turn.")
    # The peer's areas underflow beyond 38 σ, which only skewed data reaches.
    require(np.abs(ours - theirs).max() < 1e-3, f"Our accuracies {ours} differ from the peer's {theirs}.")
    return seconds


def _one_width(x: np.ndarray, y: np.ndarray) -> list[float]:
    def peer() -> np.ndarray:
        scores = _scores(x, *_fit(x, y), 0.5)
        joint = np.exp(scores - scores.max(axis=0))
        return (joint / joint.sum(axis=0)).T

    seconds, answers = race(lambda: NaiveBayes(band=0.5).fit(x, y).predict_proba(x), peer)
    require(np.abs(np.subtract(*answers)).max() < 1e-8, "Our posteriors with bands differ from the peer's.")
    return seconds


def _fit(x: np.ndarray, y: np.ndarray) -> tuple[list[tuple], np.ndarray]:
    """Each class's prior, μ and σ, and each column's standard deviation."""
    members = (x[y == k] for k in np.unique(y))
    return [(len(own) / len(x), own.mean(0), own.std(0, ddof=1)) for own in members], x.std(0, ddof=1)


@np.errstate(divide="ignore")
def _scores(x: np.ndarray, classes: list[tuple], spread: np.ndarray, width: float) -> np.ndarray:
    scores = []
    for prior, mu, sigma in classes:
        # In the upper tail both areas would round to 1.
        z, half = -np.abs(x - mu) / sigma, width * spread / sigma / 2
        scores.append(np.log(prior) + np.log(norm.cdf(z + half) - norm.cdf(z - half)).sum(axis=1))
    return np.array(scores)


def _lab(widths: np.ndarray, area: Area) -> tuple[float, float]:
    """Fit on the training rows, then find the accuracy on those and on the test rows at each width."""
    heart = load_example("heart-numbers")
    x = np.column_stack([column.numbers for column in heart.columns if column.name != heart.target])
    whole, labels = ~np.isnan(x).any(axis=1), heart.labels(heart.target).codes
    x_train, x_test, y_train, y_test = train_test_split(x[whole], labels[whole], random_state=22)
    parts = (x_train, y_train), (x_test, y_test)

    def ours() -> list[list[float]]:
        model = NaiveBayes(band_scale="per-class").fit(x_train, y_train)
        return [model.band_accuracy(*part, widths).tolist() for part in parts]

    def loop() -> list[list[float]]:
        classes, _ = _fit(x_train, y_train)
        return [
            [np.mean([_classify(row, classes, width, area) for row in rows] == y) for width in widths]
            for rows, y in parts
        ]

    (our_time,), (our_answer,) = race(ours)
    their_time, their_answer = timed(loop)
    require(our_answer == their_answer, "Our sweep of the heart data differs from the loop's.")
    return our_time, their_time


def _classify(row: np.ndarray, classes: list[tuple], width: float, area: Area) -> int:
    products = []
    for product, means, sigmas in classes:
        for value, mu, sigma in zip(row, means, sigmas, strict=True):
            half = width * sigma / 2
            product *= area(value - half, value + half, mu, sigma)
        products.append(product)
    return int(np.argmax(products))


def _area_under_new_curve(low: float, high: float, mu: float, sigma: float) -> float:
    curve = norm(mu, sigma)
    return curve.cdf(high) - curve.cdf(low)


def _area(low: float, high: float, mu: float, sigma: float) -> float:
    return norm.cdf(high, mu, sigma) - norm.cdf(low, mu, sigma)
