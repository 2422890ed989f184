"""The answer box's calculator: a small parser for arithmetic, which never runs what is typed."""

import math
import re
from collections.abc import Callable

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import TypedNumber, read_number
from gnb_desktop.wording import clipped

LONGEST, DEEPEST = 300, 20
_SPELLINGS = str.maketrans("−‐‑‒–—×x·⋅∙÷⁄[]％", "------*****//()%")
_RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_TOKEN = re.compile(r"(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:e[+-]?[0-9]+)?|sqrt|exp|ln|pi|\*\*|\S")
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "√": math.sqrt,
    "exp": math.exp,
    "ln": math.log,
}
_CONSTANTS = {"π": math.pi, "pi": math.pi, "e": math.e}


def calculate(text: str) -> TypedNumber:
    """Return the value of a typed number or calculation. Raises InputError if it has none."""
    if len(text) > LONGEST:
        raise InputError(f"An answer can have at most {LONGEST} characters.")
    try:
        return read_number(text)
    except InputError:
        pass
    try:
        return TypedNumber(_Parser(text).value())
    except InputError as error:
        cause = str(error)
    except ZeroDivisionError:
        cause = "It divides by zero."
    except OverflowError:
        cause = "It is too large."
    except ValueError:
        cause = "It takes a root, a power or a logarithm that does not exist."
    raise InputError(f"“{clipped(text)}” is not a number. {cause}")


class _Parser:
    """Recursive descent, with a method for each level of precedence."""

    def __init__(self, text: str) -> None:
        text = re.sub("⁻?[⁰¹²³⁴-⁹]+", lambda power: f"^({power[0].translate(_RAISED)})", text.lower())
        # An x is a times sign, except in exp.
        text = "exp".join(piece.translate(_SPELLINGS) for piece in text.split("exp"))
        self._tokens, self._depth = ["", *reversed(_TOKEN.findall(text))], 0

    def value(self) -> float:
        value = self._sum()
        if self._tokens[-1]:
            raise self._unexpected()
        return value

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def _sum(self) -> float:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() * (1 if sign == "+" else -1)
        return _finite(value)

    def _product(self) -> float:
        value, sign = self._signed(), ""
        while True:
            if self._tokens[-1] in ("(", *_FUNCTIONS, *_CONSTANTS):
                # Calculators disagree on whether 1/2π is 1/(2π).
                if sign == "/":
                    raise InputError("Put brackets round all that it divides by, as in 1/(2π).")
            elif not (sign := self._take("*", "/")):
                return value
            value = _finite(value / self._signed() if sign == "/" else value * self._signed())

    def _signed(self) -> float:
        self._depth += 1
        if self._depth > DEEPEST:
            raise InputError(f"Its brackets, signs and powers go more than {DEEPEST} deep.")
        sign = self._take("+", "-")
        value = self._signed() * (1 if sign == "+" else -1) if sign else self._power()
        self._depth -= 1
        return value

    def _power(self) -> float:
        value = self._operand()
        if self._take("%"):
            value /= 100
        return math.pow(value, self._signed()) if self._take("^", "**") else value

    def _operand(self) -> float:
        if name := self._take(*_FUNCTIONS):
            if self._tokens[-1] == "(":
                return _FUNCTIONS[name](self._operand())
            value = _FUNCTIONS[name](self._signed())
            if self._tokens[-1] in ("(", *_CONSTANTS):
                raise InputError("Put brackets round all that the function takes, as in sqrt(2π).")
            return value
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise self._unexpected() if self._tokens[-1] else InputError("A bracket is not closed.")
            return value
        if name := self._take(*_CONSTANTS):
            return _CONSTANTS[name]
        if not re.match("[.,]?[0-9]", self._tokens[-1]):
            raise self._unexpected()
        if re.fullmatch("[1-9][0-9]{0,2},[0-9]{3}", digits := self._tokens.pop()):
            raise InputError(f"The comma in {digits} could mean two things. Leave it out, or use a point.")
        return _finite(float(digits.replace(",", ".")))

    def _unexpected(self) -> InputError:
        return InputError("Type it in digits, or as a calculation such as (2 + 1) × 4.")


def _finite(value: float) -> float:
    if not math.isfinite(value):
        raise OverflowError
    return value
