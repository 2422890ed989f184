"""Where to draw a number column, and how finely to move along it."""

import math

import numpy as np

from gnb_desktop.bayes.gaussian import Gaussian, log_density
from gnb_desktop.bayes.inputs import Floats


def extent(gaussian: Gaussian) -> tuple[float, float]:
    """The training values and three σ each side of every mean."""
    mu, sigma = gaussian.mu, gaussian.sigma
    return min(gaussian.low, float(np.min(mu - 3 * sigma))), max(gaussian.high, float(np.max(mu + 3 * sigma)))


def grid(gaussian: Gaussian, low: float, high: float, points: int = 160) -> Floats:
    """Even steps, and finer ones around any curve that is narrow enough to slip between them."""
    narrow = gaussian.sigma < 6 * (high - low) / points
    peaks = gaussian.mu[narrow, None] + gaussian.sigma[narrow, None] * np.linspace(-4, 4, 33)
    return np.unique(np.clip(np.concatenate([np.linspace(low, high, points), peaks.ravel()]), low, high))


def band_outline(gaussian: Gaussian, centre: float, widths: Floats) -> tuple[Floats, Floats]:
    """x and density, each (points, K), along the top of each class's band as far as it is drawn."""
    left, right = (np.clip(centre + side * widths / 2, *extent(gaussian)) for side in (-1, 1))
    x = np.linspace(left, right, 60)
    return x, np.exp(log_density(x, gaussian.mu, gaussian.sigma))


def round_step(span: float, steps: int = 200) -> float:
    """1, 2 or 5 times a power of ten, giving at least `steps` steps over `span`."""
    power = 10.0 ** math.floor(math.log10(span / steps))
    return power * max((m for m in (2, 5) if m * power <= span / steps), default=1)


def snap(x: float, step: float) -> float:
    """The nearest multiple of `step`, free of binary dust such as 0.30000000000000004."""
    steps = float(x) / float(step)
    return float(f"{round(steps) * step:.15g}") if math.isfinite(steps) else x
