"""When a typed number counts as a value: within a tolerance, rounded, or cut off."""

from gnb_desktop.study.formatting.numbers import TypedNumber


def is_near(value: float, x: float, tolerance: float) -> bool:
    return abs(value - x) <= (tolerance + 1e-9) * abs(x)


def rounds(typed: TypedNumber, x: float) -> bool:
    """Whether the typed number is x, rounded to as many digits as were typed."""
    return abs(typed.value - x) <= typed.rounding * (1 + 1e-9) + 1e-12 * abs(x)


def cuts_off(typed: TypedNumber, x: float) -> bool:
    """Whether the typed number is the first digits of x, two or more, with the rest dropped."""
    digit = 2 * typed.rounding * (1 - 1e-9)
    return typed.value * x > 0 and abs(typed.value) >= 10 * digit and 0 < abs(x) - abs(typed.value) < digit


def fits(typed: TypedNumber, x: float, tolerance: float) -> bool:
    """Whether the typed number is within the tolerance of x, or x rounded to two digits or more."""
    has_two_digits = abs(typed.value) >= 20 * typed.rounding * (1 - 1e-9)
    return is_near(typed.value, x, tolerance) or (has_two_digits and rounds(typed, x))
