"""The standard normal curve: its height at z, and its area over a band around z. Both as logs."""

import math

import numpy as np

from gnb_desktop.bayes.inputs import Floats
from gnb_desktop.work import Job, Progress

LOG_SQRT_2PI = 0.5 * math.log(2 * math.pi)


def log_normal(z: Floats) -> Floats:
    return -0.5 * z * z - LOG_SQRT_2PI


@np.errstate(all="ignore")
def log_band(z: Floats, half: Floats | float) -> Floats:
    """log(Φ(z + half) − Φ(z − half)), accurate in the far tails and for the narrowest bands."""
    from scipy.special import log_ndtr

    # The curve is symmetric, and in the lower tail no two values near 1 are subtracted.
    z, half = np.broadcast_arrays(np.abs(z), half)
    upper, lower = log_ndtr(half - z), log_ndtr(-half - z)
    # The true gap is always below −2·half·z. Where z is huge, rounding would close it.
    gap = np.fmin(lower - upper, -2 * half * z)
    area = np.asarray(upper + np.log(-np.expm1(gap)))
    narrow = half * np.maximum(z, 1) < 1e-3
    if narrow.any():
        area[narrow] = _log_narrow_band(z[narrow], half[narrow])
    return area


def _log_narrow_band(z: Floats, half: Floats) -> Floats:
    """Height × width, corrected for the curve's bend."""
    return log_normal(z) + np.log(2 * half) + ((z * half) ** 2 - half**2) / 6


@np.errstate(all="ignore")
def quick_log_band(z: Floats, half: Floats) -> Floats:
    """`log_band` in half the time: the lower tail's areas are subtracted directly wherever that is safe."""
    from scipy.special import ndtr

    z = -np.abs(z)
    area = ndtr(z + half)
    area -= ndtr(z - half)
    unsafe = (area < 1e-290) | (half < 1e-3)
    np.log(area, out=area)
    if unsafe.any():
        z, half = np.broadcast_arrays(z, half)
        area[unsafe] = log_band(z[unsafe], half[unsafe])
    return area


def preload() -> Job[None]:
    """Import scipy ahead of the first band, which would otherwise wait several frames for it."""
    yield Progress(0)
    log_band(np.zeros(1), 1.0)
