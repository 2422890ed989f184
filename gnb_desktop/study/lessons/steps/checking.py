"""Marking a typed number, and naming the common mistake behind a wrong one."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import SCALES, TypedNumber, short
from gnb_desktop.study.formatting.quantity import CommonMistake, Quantity
from gnb_desktop.study.lessons.steps.calculator import LONGEST, calculate
from gnb_desktop.wording import clipped

# A guess this close counts as right.
GOOD_GUESS = 0.1
_WORD = re.compile(r"[^\W\d]+")
# What ends a calculation, and so is no unit: one of the calculator's names, or a closing bracket.
_CALCULATION = re.compile(r"(?i)(sqrt|exp|ln|pi|π|e|x)\b|[^(]*\)")
_MOST_REGROUPINGS = 60
_RATE = re.compile(r"\d*[.,]\d+ ?%?|\d+ ?%")
_TIMES_100 = re.compile(r"[*×x·] ?100(?![\d.,])|(?<![\d.,])100 ?[*×x·(]")
_WHOLE_WORKING = re.compile(r"[\d\s()]+(([-−+*×x/÷]|(out )?of)[\d\s()]+)+")
BRACKETS = (
    "Check the brackets. Put them round all of a fraction’s top, all of its bottom, and all under a root."
)
CLOSE = "A wrong method can land this near, so check yours. If it holds, keep more digits as you work."
MORE_DIGITS = "Nearly. Give it with more digits."
_PERCENT_SIGN = "Do you mean {}%? If so, type that, with its % sign."
_PLAIN_NUMBER = "It is not {0}%. Did you mean the plain number {0}?"
OVER_ONE = "That is over 1, and a probability never is."
# These mistakes are often within the tolerance, whatever numbers are drawn.
SLIGHT: set[CommonMistake] = {"levels forgotten", "total not smoothed", "prior term forgotten"}
_SLIGHTLY = 0.05
# These count only if their own digits are typed. No draw avoids them, since a seed must keep its problems.
LOOKALIKES: set[CommonMistake] = {
    "prior for posterior",
    "earlier result forgotten",
    "accuracy for one class",
    "wrong class",
    "predicted for true total",
    "wrong class and total",
    "precision for F1",
    "recall for F1",
    "mean for F1",
    "hits not doubled",
}
HINTS: dict[CommonMistake, str] = {
    "variance for sigma": "That comes from the variance σ² where σ belongs. Take the square root.",
    "sigma for variance": "That comes from σ where the variance σ² belongs.",
    "n for n - 1": "That comes from dividing by n. A sample’s variance divides by n − 1.",
    "prior forgotten": "That leaves out the prior. Weigh each likelihood by how common its class is.",
    "likelihood for posterior": "That is the likelihood, P(data | class). You want P(class | data).",
    "prior for posterior": "That is the prior, the chance before any clue. Now weigh it by the likelihood.",
    "density for probability": "That is the density, the curve’s height. A probability is an area.",
    "probability for density": "That is an area, so a probability. The density is the curve’s height.",
    "not normalised": "That is prior × likelihood. Now divide by the sum over all the classes.",
    "smoothing forgotten": "That is without smoothing. Add α to every count, and to the total for each.",
    "levels forgotten": "That adds α to the total only once. Add it once for each possible value.",
    "total not smoothed": "That adds α to the count alone. The total grows by α for each possible value.",
    "prior term forgotten": "That leaves out the prior. Its term belongs in the sum too.",
    "multiple for power": "That adds the ratio up, once for each copy. Multiply it by itself instead.",
    "complement": "That is the chance of the opposite. The one that you want makes it up to 100%.",
    "precision for recall": "That divides by the rows predicted to be in the class. Use those truly in it.",
    "recall for precision": "That divides by the rows truly in the class. Use those predicted to be in it.",
    "z for density": "That is z, the distance from the mean in σs. Now put it into the density’s formula.",
    "sigma left out": "That leaves out the 1/σ in front. A wider curve is lower, so divide by σ.",
    "exponent sign": "That has the wrong sign in the exponent. It is −z²/2, which is never above 0.",
    "odds for probability": "That divides one part by the rest. A probability divides it by the whole.",
    "earlier result forgotten": "That starts from the first prior. The earlier result has changed it.",
    "accuracy for one class": "That is the accuracy, over all the rows. This measure uses only some of them.",
    "wrong class": "That is about the rows of the other class. Check which class this measure counts.",
    "predicted for true total": "That divides by the rows predicted to be negative. Use all that truly are.",
    "wrong class and total": "That is about the rows predicted to be positive. Use the truly negative ones.",
    "precision for F1": "That is the precision alone. F1 combines it with the recall.",
    "recall for F1": "That is the recall alone. F1 combines it with the precision.",
    "mean for F1": "That averages precision and recall. F1 is twice their product, divided by their sum.",
    "hits not doubled": "That counts the true positives once. F1 counts them twice, above and below.",
}


@dataclass(frozen=True)
class Mark:
    right: bool
    hint: str = ""
    mistake: CommonMistake | None = field(default=None, compare=False)


def mark_number(text: str, quantity: Quantity, tolerance: float, units: str = "") -> Mark:
    """Mark a typed number or calculation, which may end in any word of `units`. Counts must be exact.

    Raises InputError for a text that cannot be marked as it stands. That costs no try, so it must not
    depend on whether the text is right.
    """
    mark = _mark(text, quantity, tolerance, units)
    typed, right = _read(text, quantity, units), float(quantity.value)
    if _is_mean_for_f1(text, quantity):
        return _mistaken("mean for F1")
    if mark.right:
        return mark
    # Nearly equal priors move the answer no more than rounding does, so it takes three digits to tell.
    if (
        mark.mistake == "prior forgotten"
        and _may_be_rounding(text, typed, quantity)
        and not _is_near(typed.value, quantity.common_mistakes[mark.mistake], 0.001)
    ):
        return Mark(False, CLOSE)
    if mark.mistake and typed.bare and _is_over_one(typed.value, quantity):
        # The box showed it as a percentage, so the other reading must be named.
        return Mark(False, f"{_PLAIN_NUMBER.format(short(typed.value))} {mark.hint}", mark.mistake)
    if not _is_near(typed.value, right, max(tolerance, _SLIGHTLY)):
        for regrouped in islice(_regroupings(text), _MOST_REGROUPINGS):
            with suppress(InputError):
                value = calculate(regrouped).value
                if _is_near(value, right, tolerance) or (mark.hint == OVER_ONE and 0 < value < 1):
                    return Mark(False, BRACKETS)
    if mark.hint not in ("", OVER_ONE):
        return mark
    if _is_probability(quantity) and 0 < right < 1:
        odds = right / (1 - right)
        # The odds of a small probability are much the same as it, so only their exact value tells.
        if _fits(typed, odds, tolerance) if right > 0.1 else _is_near(typed.value, odds, 0):
            return _mistaken("odds for probability")
    return mark if mark.hint or not _may_be_rounding(text, typed, quantity) else Mark(False, CLOSE)


def _mistaken(mistake: CommonMistake) -> Mark:
    return Mark(False, HINTS[mistake], mistake)


def _is_mean_for_f1(text: str, quantity: Quantity) -> bool:
    """Whether a calculation averages precision and recall, whose rounding can hide that in its value."""
    mean, f1 = quantity.common_mistakes.get("mean for F1"), float(quantity.value)
    if mean is None or _is_near(mean, f1, 0):
        return False
    for side in re.split("[=≈]", text):
        with suppress(InputError):
            rates = [calculate(found[0]).value for found in _RATE.finditer(side)]
            if len(rates) == 3 and 0.5 in rates:
                rates.remove(0.5)
            if len(rates) == len(set(rates)) == 2 and _is_near(calculate(side).value, sum(rates) / 2, 0):
                return _is_near(sum(rates) / 2, mean, 0.02)
    return False


def _may_be_rounding(text: str, typed: TypedNumber, quantity: Quantity) -> bool:
    """Whether rounding early could explain a miss. It cannot in whole numbers, or if the answer is short."""
    right = float(quantity.value)
    if isinstance(quantity.value, Integral) or _WHOLE_WORKING.fullmatch(text):
        return False
    # Rounding moves a probability's odds by some share, and so moves one near 0 or 1 only a little.
    reach = GOOD_GUESS * right * (1 - right) if _is_probability(quantity) else _SLIGHTLY * abs(right)
    return abs(typed.value - right) <= reach and not _is_near(float(f"{right:.3g}"), right, 0)


def _regroupings(text: str) -> Iterator[str]:
    """Yield a calculation with a longer divisor or dividend, or a bracket that closes only at its end."""
    for side in re.split("[=≈]", text):
        ends = [found.end() for found in re.finditer(r"\)", side)]
        for start in (found.end() for found in re.finditer("[/÷]", side)):
            top, bottom = side[: start - 1], side[start:]
            yield from (f"({top})/{bottom}", f"({top})/({bottom})")
            for end in (len(side), *(end for end in ends if end > start)):
                yield f"{side[:start]}({side[start:end]}){side[end:]}"
        for end in ends:
            yield f"{side[: end - 1]}{side[end:]})"


def _mark(text: str, quantity: Quantity, tolerance: float, units: str) -> Mark:
    typed, right = _read(text, quantity, units), float(quantity.value)
    if isinstance(quantity.value, Integral):
        if "%" in text or not _is_near(typed.value, round(typed.value), 0):
            raise InputError("This answer is a count. Type how many there are, as a whole number.")
        typed, tolerance = TypedNumber(typed.value), 0
    if _is_over_one(typed.value, quantity) and typed.value <= 100 and _TIMES_100.search(text):
        raise InputError(_PERCENT_SIGN.format(short(typed.value)))

    def explains(mistake: CommonMistake, x: float) -> bool:
        # Where a mistake is within the tolerance, only the typed digits can tell it from the answer.
        if _is_near(x, right, max(tolerance, _SLIGHTLY) if mistake in SLIGHT else tolerance):
            # A sum of rounded numbers lands beside its mistake, and not on it.
            is_beside = mistake in SLIGHT and 4 * abs(typed.value - x) < abs(typed.value - right)
            return (_rounds(typed, x) or is_beside) and not _rounds(typed, right)
        return _fits(typed, x, 0 if mistake in LOOKALIKES else tolerance)

    mistakes = {
        mistake: x
        for mistake, x in quantity.common_mistakes.items()
        if math.isfinite(x) and explains(mistake, x)
    }
    mistake = min(mistakes, key=lambda mistake: abs(mistakes[mistake] - typed.value), default=None)
    is_short = _rounds(typed, right) or _cuts_off(typed, right)
    nearly = is_short and _is_near(typed.value, right, GOOD_GUESS)
    if mistake is None:
        fits = _fits(typed, right, tolerance)
        if 0 < right < 1 < typed.value and not fits and _fits(_share(typed), right, tolerance):
            return Mark(False, _PERCENT_SIGN.format(short(typed.value)))
        if not fits and _is_over_one(typed.value, quantity):
            return Mark(False, OVER_ONE)
        return Mark(fits, MORE_DIGITS if nearly and not fits else "")
    # More digits can tell the two apart only if both round to what was typed.
    is_either = _rounds(typed, right) and _rounds(typed, mistakes[mistake])
    if nearly and is_either and not _is_near(typed.value, mistakes[mistake], 0):
        return Mark(False, MORE_DIGITS)
    if _is_near(typed.value, right, tolerance) and abs(typed.value - right) < abs(
        typed.value - mistakes[mistake]
    ):
        return Mark(True)
    return _mistaken(mistake)


def typed_value(text: str, quantity: Quantity, units: str = "") -> str:
    """Return the value to show while an answer is typed, or "" while it has none.

    It is the same whatever the right answer is, since looking costs no try.
    """
    try:
        written = _as_written(text, quantity, units)
    except InputError:
        return ""
    value = written.value
    if written.bare and abs(value) > 1 and (quantity.is_percentage or _is_probability(quantity)):
        return f"Read as a percentage: {short(value)}%"
    if _is_over_one(value, quantity):
        return f"= {short(value)}, but a probability is at most 1"
    return f"= {_in_its_form(value, quantity)}"


def value_text(text: str, quantity: Quantity, units: str = "") -> str:
    """Return the bare value that an answer is marked by. Raises InputError if it has none."""
    return _in_its_form(_read(text, quantity, units).value, quantity)


def _in_its_form(value: float, quantity: Quantity) -> str:
    return f"{short(100 * value)}%" if quantity.is_percentage else short(value)


def _is_over_one(value: float, quantity: Quantity) -> bool:
    return value > 1 + 1e-9 and _is_probability(quantity)


def is_good_guess(text: str, quantity: Quantity, units: str = "") -> bool:
    """Return whether a guess is close. Raises InputError for a count that could not be."""
    if (guess := _read(text, quantity, units).value) > quantity.most:
        raise InputError("That is more than there are in all. Guess again.")
    return _is_near(guess, float(quantity.value), GOOD_GUESS)


def _is_near(value: float, x: float, tolerance: float) -> bool:
    return abs(value - x) <= (tolerance + 1e-9) * abs(x)


def _rounds(typed: TypedNumber, x: float) -> bool:
    """Whether the typed number is x, rounded to as many digits as were typed."""
    return abs(typed.value - x) <= typed.rounding * (1 + 1e-9) + 1e-12 * abs(x)


def _cuts_off(typed: TypedNumber, x: float) -> bool:
    """Whether the typed number is the first digits of x, two or more, with the rest dropped."""
    digit = 2 * typed.rounding * (1 - 1e-9)
    return typed.value * x > 0 and abs(typed.value) >= 10 * digit and 0 < abs(x) - abs(typed.value) < digit


def _fits(typed: TypedNumber, x: float, tolerance: float) -> bool:
    """Whether the typed number is within the tolerance of x, or x rounded to two digits or more."""
    has_two_digits = abs(typed.value) >= 20 * typed.rounding * (1 - 1e-9)
    return _is_near(typed.value, x, tolerance) or (has_two_digits and _rounds(typed, x))


def _is_probability(quantity: Quantity) -> bool:
    # Only a probability has a complement.
    is_share = quantity.is_percentage or "complement" in quantity.common_mistakes
    return is_share and not isinstance(quantity.value, Integral) and float(quantity.value) <= 1


def _read(text: str, quantity: Quantity, units: str) -> TypedNumber:
    return _as_meant(_as_written(text, quantity, units), quantity)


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
        return any(_rounds(r, side.value) or _is_near(r.value, side.value, 0.02) for r in _readings(result))

    if "%" in last:
        # School working multiplies by 100, and writes the % sign only at the end.
        sides = [_share(each) if agrees(_share(each)) else each for each in sides]
    for each in sides:
        if not agrees(each):
            raise InputError(
                f"The two sides differ: one is {short(each.value)}, and the other {last.strip()}."
            )
    return sides[0] if sides else result


def _readings(typed: TypedNumber) -> tuple[TypedNumber, ...]:
    return (typed, _share(typed)) if typed.bare else (typed,)


def _side(text: str, quantity: Quantity, units: str) -> TypedNumber:
    # A spread may be typed with its ±, a factor with its ×, and a ratio with its ": 1".
    text = re.sub(r"(?i)^([±×~]|about|around|roughly|approximately)\s*|\s*:\s*1$", "", text.strip())
    if _is_probability(quantity):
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
    if quantity.is_percentage and _fits(_share(typed), float(quantity.value), 0.01):
        return _share(typed)
    # No probability is above 1, though a mistake for one may be.
    is_mistake = any(_fits(typed, x, 0.01) for x in quantity.common_mistakes.values() if math.isfinite(x))
    is_share = quantity.is_percentage or (_is_probability(quantity) and not is_mistake)
    return _share(typed) if abs(typed.value) > 1 and is_share else typed


def _share(percentage: TypedNumber) -> TypedNumber:
    return TypedNumber(percentage.value / 100, percentage.rounding / 100)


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
