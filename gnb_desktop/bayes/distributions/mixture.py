"""A mixture of normal curves of one width, which is what a kernel density estimate is."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.distributions import normal
from gnb_desktop.bayes.fast.blocks import blocks
from gnb_desktop.bayes.fast.gaussian_scores import quick_log_band
from gnb_desktop.bayes.inputs.columns import Floats

# A term whose log is lower changes no digit of a sum, and is slow to work out, as it underflows.
_NEGLIGIBLE = -600.0


@dataclass(frozen=True, eq=False)
class Mixture:
    """Normal curves with standard deviation `h`, on rising `centres`, each with its share of the whole."""

    centres: Floats
    shares: Floats
    h: float

    @np.errstate(all="ignore")
    def log_mean(self, x: Floats, widths: Floats | None = None) -> Floats:
        """Return the log density at each x, or with `widths` the log area of the band around it."""
        found = np.empty(len(x))
        for block in blocks(len(x), len(self.centres)):
            z = (x[block, None] - self.centres) / self.h
            logs = self.log_kernel(z, None if widths is None else widths[block, None])
            # With the largest term taken out, the sum cannot vanish, however far away x is.
            largest = logs.max(axis=1)
            logs -= np.fmax(largest, np.finfo(float).min)[:, None]
            np.maximum(logs, _NEGLIGIBLE, out=logs)
            found[block] = largest + np.log(np.exp(logs, out=logs) @ self.shares)
        return found

    def log_kernel(self, z: Floats, width: Floats | float | None) -> Floats:
        """Return one curve's log density, or log area of a band, at z bandwidths from its centre."""
        if width is None:
            return -0.5 * z * z - (np.log(self.h) + normal.LOG_SQRT_2PI)
        return quick_log_band(z, np.asarray(width / self.h / 2))

    def cdf(self, x: Floats) -> Floats:
        from scipy.special import ndtr

        found = np.empty(len(x))
        for block in blocks(len(x), len(self.centres)):
            found[block] = ndtr((x[block, None] - self.centres) / self.h) @ self.shares
        return found
