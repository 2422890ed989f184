"""Numbers as people read and type them."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from gnb_desktop.messages import InputError
from gnb_desktop.wording import clipped

NOTHING = "–"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = {raised: plain for plain, raised in _RAISED.items()}
# Text from a PDF or a web page has any kind of dash for a minus, and marks that cannot be seen.
_AS_TYPED = str.maketrans(
    "−‐‑‒–—﹣－\u00ad⁄％．，", "---------/%.,", "\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff"
)
# The power of ten that a word after a number stands for.
SCALES = {
    **dict.fromkeys(("%", "percent", "per cent", "pct", "point", "points", "percentage points"), -2),
    **{"‰": -3, "hundred": 2, "thousand": 3, "million": 6, "billion": 9},
}
# A space may group digits in threes. `2 × 100` is no power of ten, so an exponent is marked or signed.
_DECIMAL = (
    r"[+-]? ?(?:(?:\d{1,3}(?: \d{3})+|\d+)(?:[.,](?:\d{3} )*\d*)?|[.,]\d+)"
    r"(?: ?e ?[+-]?\d{1,9}| ?[×x*·] ?10 ?(?:(?:\^ ?[+-]?|-) ?\d{1,9}|⁻?[⁰¹²³⁴-⁹]{1,9}))?"
)
_TYPED = re.compile(rf"(?P<above>{_DECIMAL})(?: ?/ ?(?P<below>{_DECIMAL}))? ?(?P<scale>{'|'.join(SCALES)})?")


@dataclass(frozen=True)
class TypedNumber:
    """`rounding` is half a unit of the last digit. A `bare` number is no fraction and has no % or scale."""

    value: float
    rounding: float = 0
    bare: bool = False


def raised(n: int) -> str:
    return str(n).translate(_RAISED)


class Numeral(str):
    """A number as it is shown. `plain` is the same rounded value, as a spreadsheet reads it."""

    __slots__ = ("plain",)
    plain: str


def _numeral(shown: str, plain: str) -> Numeral:
    numeral = Numeral(shown)
    numeral.plain = plain
    return numeral


def plain_text(text: str) -> str:
    """Return a table's cell for a spreadsheet: a numeral in its plain form, and other text as it is."""
    return text.plain if isinstance(text, Numeral) else text


def formatted(x: float, spec: str) -> Numeral:
    """Return `x` in a Python format, with a true minus sign. NaN is a dash."""
    if math.isnan(x):
        return _numeral(NOTHING, "")
    return _numeral(format(x, spec).replace("-", "−"), format(x, spec.replace(",", "")))


class Scientific(NamedTuple):
    """A rounded number: `mantissa` × 10 to the `exponent`, which is None for a plain decimal."""

    mantissa: str
    exponent: int | None = None

    def __str__(self) -> str:
        if self.exponent is None:
            return self.mantissa
        plain = f"{plain_text(self.mantissa)}e{self.exponent}"
        return _numeral(f"{self.mantissa} × 10{raised(self.exponent)}", plain)


def scientific(x: float, digits: int = 4) -> Scientific:
    if math.isnan(x):
        return Scientific(NOTHING)
    if math.isinf(x):
        return Scientific("∞" if x > 0 else "−∞")
    if x == 0:
        return Scientific("0")
    mantissa, exponent = f"{x:.{digits - 1}e}".split("e")
    if -4 <= int(exponent) < 7:
        return Scientific(formatted(x, f".{max(0, digits - 1 - int(exponent))}f"))
    return Scientific(formatted(float(mantissa), f".{digits - 1}f"), int(exponent))


def number(x: float, digits: int = 4) -> str:
    """Return `x` to `digits` significant digits, trailing zeros kept."""
    return str(scientific(x, digits))


def short(x: float, digits: int = 6) -> str:
    """Return `x` as it would be typed, with no trailing zeros, and written out below ten million."""
    if 10**digits - 0.5 <= abs(x) < 1e7:
        return formatted(x, ".0f")
    return formatted(x + 0.0, f".{digits}g")


def digits_for(x: float, resolution: float, least: int = 4) -> int:
    """Return the significant digits that show `x` to a tenth of `resolution`: 1e9 + 3 keeps its 3."""
    ratio = abs(float(x)) / float(resolution) if resolution > 0 else 0
    return min(15, max(least, math.ceil(math.log10(ratio)) + 2)) if 0 < ratio < math.inf else least


def scientific_from_log(log_x: float, digits: int = 4) -> Scientific:
    if abs(log_x) < 700 or not math.isfinite(log_x):
        return scientific(math.exp(log_x), digits)
    exponent, fraction = divmod(log_x / math.log(10), 1)
    if abs(exponent) > 1e9:
        return Scientific(f"exp({number(log_x, 3)})")
    mantissa, carry = f"{10**fraction:.{digits - 1}e}".split("e")
    return Scientific(mantissa, int(exponent) + int(carry))


def from_log(log_x: float, digits: int = 4) -> str:
    """Return exp(log_x) as text, also where that is too small or too large for a float."""
    return str(scientific_from_log(log_x, digits))


def rounds_to_certain(p: float, decimals: int = 1) -> bool:
    return 100 - 100 * p < 10.0**-decimals / 2


def percent(p: float, decimals: int = 1, sign: str = "%") -> str:
    """Return a share as a percentage, which is 0% or 100% only if the share is exactly that."""
    if math.isnan(p):
        return NOTHING
    step = 10.0**-decimals
    if 0 < 100 * p < step / 2:
        return f"<{step:.{decimals}f}{sign}"
    if p < 1 and rounds_to_certain(p, decimals):
        return f">{100 - step:.{decimals}f}{sign}"
    return f"{100 * p:.{decimals}f}{sign}"


def uncertain_percent(p: float) -> str:
    """Return a probability that is known to be neither 0 nor 1, though its float may have rounded to one."""
    return percent(min(max(p, 1e-9), 1 - 1e-9))


def rate(p: float) -> str:
    """Return a percentage with no idle zeros, which is 100% only when it is certain."""
    return f"{short(100 * p, 4)}%" if p == 1 or p < 0.9999 else percent(p, 2)


def points(difference: float, unit: str = " points") -> str:
    """Return the difference between two shares, in percentage points."""
    return formatted(100 * difference, "z.2f" if 0 < difference < 0.001 else "z.1f") + unit


def spread_points(spread: float) -> str:
    return f"±{points(spread)}"


def percent_range(low: float, high: float) -> str:
    return f"{percent(low, sign='')}–{percent(high)}"


PERCENT_FORMATS = (percent, uncertain_percent, rate, points, spread_points)


def r_text(r: float) -> str:
    """Return a correlation, with a third decimal where two would round it up to a perfect one."""
    return formatted(r, "z.3f" if 0.995 <= abs(r) < 0.9995 else "z.2f")


def whole(n: float) -> str:
    """Return a count, which only fractional weights keep from being whole."""
    return formatted(round(n, 6), ",")


def out_of(n: int, total: int) -> str:
    return f"{n:,}/{total:,}"


def times(factor: float) -> str:
    return f"× {number(factor, 3)}"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def parse_number(text: str) -> float:
    """Read a decimal with point or comma, a fraction, a percentage, or anything that `number` prints."""
    return read_number(text).value


def read_number(text: str) -> TypedNumber:
    """Read a number as `parse_number` does, with how it was written. Raises InputError for other text."""
    if match := _TYPED.fullmatch(" ".join(text.translate(_AS_TYPED).lower().split())):
        above, step = _decimal(match["above"])
        below, scale = _decimal(match["below"] or "1")[0], SCALES.get(match["scale"], 0)
        below *= 10 ** max(-scale, 0)
        if below and math.isfinite(x := above * 10 ** max(scale, 0) / below):
            rounding = 0 if match["below"] or not x else step * 10.0**scale / 2
            return TypedNumber(x, rounding, bare=not (match["below"] or scale))
    raise InputError(f"“{clipped(text)}” is not a number. Type one such as 0.25, 1/4 or 25%.")


def _decimal(text: str) -> tuple[float, float]:
    """Return a decimal's value, and the worth of one unit in its last digit."""
    plain = re.sub(r"[×x*·]10\^?", "e", text.replace(" ", "").replace(",", ".")).translate(_LOWERED)
    digits, _, exponent = plain.partition("e")
    return float(plain), float(f"1e{int(exponent or 0) - len(digits.partition('.')[2])}")
