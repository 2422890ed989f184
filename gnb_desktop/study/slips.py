"""The σ that a student ends up with by each usual mistake."""

import numpy as np

from gnb_desktop.bayes.gaussian import Gaussian
from gnb_desktop.bayes.inputs import Convention, Floats
from gnb_desktop.study.quantity import Slip


@np.errstate(all="ignore")
def slipped_sigmas(gaussian: Gaussian, convention: Convention) -> dict[Slip, Floats]:
    """For each class. Dividing by n is a mistake only for the textbook, and leaves a σ set by rule alone."""
    sigma = gaussian.sigma
    slips: dict[Slip, Floats] = {"variance for sigma": sigma**2, "sigma for variance": np.sqrt(sigma)}
    if convention == "textbook":
        measured = [rule is None for rule in gaussian.rules]
        slips["n for n - 1"] = np.where(measured, sigma * np.sqrt(1 - 1 / gaussian.n), sigma)
    return slips
