"""Marking a typed number, and naming the common mistake behind a wrong one."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from numbers import Integral

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import TypedNumber, short
from gnb_desktop.study.formatting.quantity import CommonMistake, Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.answers.closeness import cuts_off, fits, is_near, rounds
from gnb_desktop.study.lessons.steps.answers.hints import (
    BRACKETS,
    CLOSE,
    HINTS,
    MORE_DIGITS,
    OVER_ONE,
    PERCENT_SIGN,
    PLAIN_NUMBER,
)
from gnb_desktop.study.lessons.steps.answers.reading import (
    as_share,
    is_over_one,
    is_probability,
    read_answer,
)

# A guess this close counts as right.
GOOD_GUESS = 0.1
_MOST_REGROUPINGS = 60
_RATE = re.compile(r"\d*[.,]\d+ ?%?|\d+ ?%")
_TIMES_100 = re.compile(r"[*×x·] ?100(?![\d.,])|(?<![\d.,])100 ?[*×x·(]")
_WHOLE_WORKING = re.compile(r"[\d\s()]+(([-−+*×x/÷]|(out )?of)[\d\s()]+)+")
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
    typed, right = read_answer(text, quantity, units), float(quantity.value)
    if _is_mean_for_f1(text, quantity):
        return _mistaken("mean for F1")
    if mark.right:
        return mark
    # Nearly equal priors move the answer no more than rounding does, so it takes three digits to tell.
    if (
        mark.mistake == "prior forgotten"
        and _may_be_rounding(text, typed, quantity)
        and not is_near(typed.value, quantity.common_mistakes[mark.mistake], 0.001)
    ):
        return Mark(False, CLOSE)
    if mark.mistake and typed.bare and is_over_one(typed.value, quantity):
        # The box showed it as a percentage, so the other reading must be named.
        return Mark(False, f"{PLAIN_NUMBER.format(short(typed.value))} {mark.hint}", mark.mistake)
    if not is_near(typed.value, right, max(tolerance, _SLIGHTLY)):
        for regrouped in islice(_regroupings(text), _MOST_REGROUPINGS):
            with suppress(InputError):
                value = calculate(regrouped).value
                if is_near(value, right, tolerance) or (mark.hint == OVER_ONE and 0 < value < 1):
                    return Mark(False, BRACKETS)
    if mark.hint not in ("", OVER_ONE):
        return mark
    if is_probability(quantity) and 0 < right < 1:
        odds = right / (1 - right)
        # The odds of a small probability are much the same as it, so only their exact value tells.
        if fits(typed, odds, tolerance) if right > 0.1 else is_near(typed.value, odds, 0):
            return _mistaken("odds for probability")
    return mark if mark.hint or not _may_be_rounding(text, typed, quantity) else Mark(False, CLOSE)


def _mistaken(mistake: CommonMistake) -> Mark:
    return Mark(False, HINTS[mistake], mistake)


def _is_mean_for_f1(text: str, quantity: Quantity) -> bool:
    """Whether a calculation averages precision and recall, whose rounding can hide that in its value."""
    mean, f1 = quantity.common_mistakes.get("mean for F1"), float(quantity.value)
    if mean is None or is_near(mean, f1, 0):
        return False
    for side in re.split("[=≈]", text):
        with suppress(InputError):
            rates = [calculate(found[0]).value for found in _RATE.finditer(side)]
            if len(rates) == 3 and 0.5 in rates:
                rates.remove(0.5)
            if len(rates) == len(set(rates)) == 2 and is_near(calculate(side).value, sum(rates) / 2, 0):
                return is_near(sum(rates) / 2, mean, 0.02)
    return False


def _may_be_rounding(text: str, typed: TypedNumber, quantity: Quantity) -> bool:
    """Whether rounding early could explain a miss. It cannot in whole numbers, or if the answer is short."""
    right = float(quantity.value)
    if isinstance(quantity.value, Integral) or _WHOLE_WORKING.fullmatch(text):
        return False
    # Rounding moves a probability's odds by some share, and so moves one near 0 or 1 only a little.
    reach = GOOD_GUESS * right * (1 - right) if is_probability(quantity) else _SLIGHTLY * abs(right)
    return abs(typed.value - right) <= reach and not is_near(float(f"{right:.3g}"), right, 0)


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
    typed, right = read_answer(text, quantity, units), float(quantity.value)
    if isinstance(quantity.value, Integral):
        if "%" in text or not is_near(typed.value, round(typed.value), 0):
            raise InputError("This answer is a count. Type how many there are, as a whole number.")
        typed, tolerance = TypedNumber(typed.value), 0
    if is_over_one(typed.value, quantity) and typed.value <= 100 and _TIMES_100.search(text):
        raise InputError(PERCENT_SIGN.format(short(typed.value)))

    def explains(mistake: CommonMistake, x: float) -> bool:
        # Where a mistake is within the tolerance, only the typed digits can tell it from the answer.
        if is_near(x, right, max(tolerance, _SLIGHTLY) if mistake in SLIGHT else tolerance):
            # A sum of rounded numbers lands beside its mistake, and not on it.
            is_beside = mistake in SLIGHT and 4 * abs(typed.value - x) < abs(typed.value - right)
            return (rounds(typed, x) or is_beside) and not rounds(typed, right)
        return fits(typed, x, 0 if mistake in LOOKALIKES else tolerance)

    mistakes = {
        mistake: x
        for mistake, x in quantity.common_mistakes.items()
        if math.isfinite(x) and explains(mistake, x)
    }
    mistake = min(mistakes, key=lambda mistake: abs(mistakes[mistake] - typed.value), default=None)
    is_short = rounds(typed, right) or cuts_off(typed, right)
    nearly = is_short and is_near(typed.value, right, GOOD_GUESS)
    if mistake is None:
        is_right = fits(typed, right, tolerance)
        if 0 < right < 1 < typed.value and not is_right and fits(as_share(typed), right, tolerance):
            return Mark(False, PERCENT_SIGN.format(short(typed.value)))
        if not is_right and is_over_one(typed.value, quantity):
            return Mark(False, OVER_ONE)
        return Mark(is_right, MORE_DIGITS if nearly and not is_right else "")
    # More digits can tell the two apart only if both round to what was typed.
    is_either = rounds(typed, right) and rounds(typed, mistakes[mistake])
    if nearly and is_either and not is_near(typed.value, mistakes[mistake], 0):
        return Mark(False, MORE_DIGITS)
    if is_near(typed.value, right, tolerance) and abs(typed.value - right) < abs(
        typed.value - mistakes[mistake]
    ):
        return Mark(True)
    return _mistaken(mistake)


def is_good_guess(text: str, quantity: Quantity, units: str = "") -> bool:
    """Return whether a guess is close. Raises InputError for a count that could not be."""
    if (guess := read_answer(text, quantity, units).value) > quantity.most:
        raise InputError("That is more than there are in all. Guess again.")
    return is_near(guess, float(quantity.value), GOOD_GUESS)
