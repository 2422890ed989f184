"""Whether a typed number is right, and if not, which usual slip it comes from."""

import math
import re
from dataclasses import dataclass
from numbers import Integral

from gnb_desktop.study.formats import parse_number
from gnb_desktop.study.quantity import Quantity, Slip

# A guess this close counts as right.
GOOD_GUESS = 0.1
MORE_DIGITS = "Nearly. Give it with more digits."
HINTS: dict[Slip, str] = {
    "variance for sigma": "That comes from the variance σ² where σ belongs. Take the square root.",
    "sigma for variance": "That comes from σ where the variance σ² belongs.",
    "n for n - 1": "That comes from dividing by n. A sample’s variance divides by n − 1.",
    "prior forgotten": "That leaves out the prior. Weigh each likelihood by how common its class is.",
    "likelihood for posterior": "That is the likelihood, P(data | class). You want P(class | data).",
    "density for probability": "That is the density, the curve’s height. A probability is an area.",
    "probability for density": "That is an area, so a probability. The density is the curve’s height.",
    "not normalised": "That is prior × likelihood. Now divide by the sum over all the classes.",
    "smoothing forgotten": "That is without smoothing. Add α to every count, and to the total for each.",
    "complement": "That is the chance of the opposite. The one that you want makes it up to 100%.",
    "precision for recall": "That is the precision. Recall divides by the rows that truly are in the class.",
    "recall for precision": "That is the recall. Precision divides by the rows predicted to be in the class.",
}


@dataclass(frozen=True)
class Mark:
    right: bool
    hint: str = ""


@dataclass(frozen=True)
class _Typed:
    """`slack` is half a unit of the last digit, which is how far rounding can have moved it."""

    value: float
    slack: float

    def rounds(self, x: float) -> bool:
        return abs(self.value - x) <= self.slack * (1 + 1e-9)

    def near(self, x: float, tolerance: float) -> bool:
        return abs(self.value - x) <= (tolerance + 1e-9) * abs(x)

    @property
    def has_two_digits(self) -> bool:
        return abs(self.value) >= 20 * self.slack * (1 - 1e-9)

    def fits(self, x: float, tolerance: float) -> bool:
        return self.near(x, tolerance) or (self.has_two_digits and self.rounds(x))


def mark_number(text: str, quantity: Quantity, tolerance: float) -> Mark:
    """Raises InputError for a text that is no number. Counts must be exact."""
    typed, right = _read(text, quantity), float(quantity.value)
    if isinstance(quantity.value, Integral):
        typed, tolerance = _Typed(typed.value, 0), 0
    # A slip within the tolerance cannot be told from honest rounding.
    slips = {
        slip: x
        for slip, x in quantity.slips.items()
        if math.isfinite(x) and not _Typed(x, 0).near(right, tolerance) and typed.fits(x, tolerance)
    }
    slip = min(slips, key=lambda slip: abs(slips[slip] - typed.value), default=None)
    nearly = typed.rounds(right) and typed.near(right, GOOD_GUESS)
    if slip is None:
        fits = typed.fits(right, tolerance)
        return Mark(fits, MORE_DIGITS if nearly and not fits else "")
    if nearly and typed.rounds(slips[slip]) and not typed.near(slips[slip], 0):
        return Mark(False, MORE_DIGITS)
    if typed.near(right, tolerance) and abs(typed.value - right) < abs(typed.value - slips[slip]):
        return Mark(True)
    return Mark(False, HINTS[slip])


def is_good_guess(text: str, quantity: Quantity) -> bool:
    return _read(text, quantity).near(float(quantity.value), GOOD_GUESS)


def _read(text: str, quantity: Quantity) -> _Typed:
    # A ratio's ": 1", or a unit, may follow the number.
    text = re.sub(r"\s*:\s*1$|(?<=\d)\s*[A-Za-z][A-Za-z /.]*$", "", text.strip())
    large = isinstance(quantity.value, Integral) or abs(float(quantity.value)) >= 500
    if large and re.fullmatch(r"[-−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?", text):
        text = text.replace(",", "")
    value = parse_number(text)
    digits = re.match(r"[^\d.,]*([\d.,]*)", text)
    mantissa = re.sub(r"\D", "", digits[1]) if digits else ""
    slack = 0.0 if "/" in text or not float(mantissa or 0) else abs(value) / float(mantissa) / 2
    # Where the screen says 88.5%, a bare 88.5 means the same, and 0.8 may mean 0.8%.
    bare = quantity.text.endswith("%") and "%" not in text and "/" not in text
    share = _Typed(value / 100, slack / 100)
    if bare and (value > 1 or share.fits(float(quantity.value), 0.01)):
        return share
    return _Typed(value, slack)
