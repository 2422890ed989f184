"""Reading a typed answer as students write it: with its working, its unit, or as a bare percentage."""

import math
import re
from contextlib import suppress
from numbers import Integral

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import SCALES, TypedNumber, short
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import LONGEST, calculate
from gnb_desktop.study.lessons.steps.answers.closeness import fits, is_near, rounds
from gnb_desktop.wording import clipped

_WORD = re.compile(r"[^\W\d]+")
# What ends a calculation, and so is no unit: one of the calculator's names, or a closing bracket.
_CALCULATION = re.compile(r"(?i)(sqrt|exp|ln|pi|π|e|x)\b|[^(]*\)")


def read_answer(text: str, quantity: Quantity, units: str) -> TypedNumber:
    """Return the number that an answer is marked by. Raises InputError if it has none."""
    return _as_meant(_as_written(text, quantity, units), quantity)


def typed_value(text: str, quantity: Quantity, units: str = "") -> str:
    """Return the value to show while an answer is typed, or "" while it has none.

    It is the same whatever the right answer is, since looking costs no try.
    """
    try:
        written = _as_written(text, quantity, units)
    except InputError:
        return ""
    value = written.value
    if written.bare and abs(value) > 1 and (quantity.is_percentage or is_probability(quantity)):
        return f"Read as a percentage: {short(value)}%"
    if is_over_one(value, quantity):
        return f"= {short(value)}, but a probability is at most 1"
    return f"= {_in_its_form(value, quantity)}"


def value_text(text: str, quantity: Quantity, units: str = "") -> str:
    """Return the bare value that an answer is marked by. Raises InputError if it has none."""
    return _in_its_form(read_answer(text, quantity, units).value, quantity)


def is_probability(quantity: Quantity) -> bool:
    # Only a probability has a complement.
    is_share = quantity.is_percentage or "complement" in quantity.common_mistakes
    return is_share and not isinstance(quantity.value, Integral) and float(quantity.value) <= 1


def is_over_one(value: float, quantity: Quantity) -> bool:
    return value > 1 + 1e-9 and is_probability(quantity)


def as_share(percentage: TypedNumber) -> TypedNumber:
    return TypedNumber(percentage.value / 100, percentage.rounding / 100)


def _in_its_form(value: float, quantity: Quantity) -> str:
    return f"{short(100 * value)}%" if quantity.is_percentage else short(value)


def _as_written(text: str, quantity: Quantity, units: str) -> TypedNumber:
    """Return the value of an answer, which may be an equation such as P(a) = 1/4 = 0.25."""
    if len(text) > LONGEST:
        return calculate(text)
    *working, last = re.split("[=≈]", text.strip("=≈ "))
    result = _side(last, quantity, units)
    sides = []
    for side in working:
        # A side that has no value names the answer.
        with suppress(InputError):
            sides.append(_side(side, quantity, units))

    def agrees(side: TypedNumber) -> bool:
        return any(rounds(r, side.value) or is_near(r.value, side.value, 0.02) for r in _readings(result))

    if "%" in last:
        # School working multiplies by 100, and writes the % sign only at the end.
        sides = [as_share(each) if agrees(as_share(each)) else each for each in sides]
    for each in sides:
        if not agrees(each):
            raise InputError(
                f"The two sides differ: one is {short(each.value)}, and the other {last.strip()}."
            )
    return sides[0] if sides else result


def _readings(typed: TypedNumber) -> tuple[TypedNumber, ...]:
    return (typed, as_share(typed)) if typed.bare else (typed,)


def _side(text: str, quantity: Quantity, units: str) -> TypedNumber:
    # A spread may be typed with its ±, a factor with its ×, and a ratio with its ": 1".
    text = re.sub(r"(?i)^([±×~]|about|around|roughly|approximately)\s*|\s*:\s*1$", "", text.strip())
    if is_probability(quantity):
        text = re.sub(r"(?i)^(\d+) (?:out )?of (\d+)", r"\1/\2", text)
    if isinstance(quantity.value, Integral) or abs(float(quantity.value)) >= 500:
        text = re.sub(r"^[-−]?[1-9]\d{0,2}(,\d{3})+(?![\d,])", lambda n: n[0].replace(",", ""), text)
    try:
        return calculate(text)
    except InputError:
        return calculate(_without_unit(text, f"{quantity.label} {units}"))


def _as_meant(typed: TypedNumber, quantity: Quantity) -> TypedNumber:
    """Return a bare number as a percentage where it must be one. A calculation keeps its value."""
    if not typed.bare:
        return typed
    # Where the screen says 88.5%, a bare 88.5 means the same, and 0.8 may mean 0.8%.
    if quantity.is_percentage and fits(as_share(typed), float(quantity.value), 0.01):
        return as_share(typed)
    # No probability is above 1, though a mistake for one may be.
    is_mistake = any(fits(typed, x, 0.01) for x in quantity.common_mistakes.values() if math.isfinite(x))
    is_share = quantity.is_percentage or (is_probability(quantity) and not is_mistake)
    return as_share(typed) if abs(typed.value) > 1 and is_share else typed


def _without_unit(text: str, units: str) -> str:
    """Drop the unit after a number. A word that is not in `units` could change its size, so is refused."""
    if not (match := re.fullmatch(r"(.*[\d)](?:\s*%)?)\s*([^\W\d]\D*)", text)):
        return text
    if not _singulars(match[2]) <= _singulars(units) - set(SCALES):
        if _CALCULATION.match(match[2]):
            return text
        raise InputError(f"“{clipped(match[2])}” is not this answer’s unit. Type the number alone.")
    return match[1]


def _singulars(text: str) -> set[str]:
    """Return a text's words without a plural's s. Short ones keep it, since ms is not m."""
    return {word.removesuffix("s") if len(word) > 3 else word for word in _WORD.findall(text.casefold())}
