"""The quantities that a lesson names in braces: filled into its words, and compared in its conditions."""

import math
import operator
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from functools import partial
from html import escape
from typing import Any

from gnb_desktop.data.table import is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.tasks import waiting_for_tasks
from gnb_desktop.study.formatting.bidi import is_right_to_left, isolate_names, left_to_right, right_to_left
from gnb_desktop.study.formatting.numbers import number, parse_number, percent, short
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.wording import clipped

_MOST_PRINTED = 30
# The quantities of these tabs take too long to work out at every change.
SLOW_TOPICS = ("sweep", "evaluate", "compare")
_PLACEHOLDER = re.compile(r"\{(before:)?([a-z]+\.\w+(?:\[.*?\])?)(?:\|([1-9%]))?\}")
_CONDITION = re.compile(r"\s*(\{.*?\})\s*(<=|>=|!=|<|>|=|~)\s*(.+?)\s*")
# A star straight after a number, a symbol, a bracket or a quantity is a multiplication sign.
_OPERAND = r"0-9A-Za-z¼-¾À-ԯ⁰¹²³⁴-⁹₀-₉⅐-⅞|!′)\]%\x00"
_BOLD = re.compile(rf"(?<![{_OPERAND}])\*\*(?=\S)([^*]+)(?<=\S)\*\*(?![\d\x00])")
_ITALIC = re.compile(rf"(?<![{_OPERAND}*])\*(?=\S)([^*]+)(?<=\S)\*(?![\d\x00])")
_SIGNS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "!=": operator.ne,
    "~": lambda a, b: math.isclose(a, b, rel_tol=0.01),
}
SIGN_WORDS = {
    "<": "below",
    "<=": "at most",
    ">": "above",
    ">=": "at least",
    "=": "equal to",
    "!=": "other than",
    "~": "about",
}


@dataclass(frozen=True, eq=False)
class Scene:
    """One state of the window, whose quantities are worked out a tab at a time, as they are wanted."""

    project: Project
    analysis: Analysis
    _topics: dict[str, dict[str, Quantity]] = field(default_factory=dict)

    def topic(self, name: str) -> dict[str, Quantity]:
        if name not in self._topics:
            view = self.project.view
            found = self._settings() if name == "settings" else quantities_of(name, self.analysis, view)
            self._topics[name] = {quantity.id: quantity for quantity in found}
        return self._topics[name]

    def __getitem__(self, id: str) -> Quantity:
        if (found := self.topic(id.partition(".")[0]).get(id)) is None:
            raise InputError(f"There is no quantity “{clipped(id, 80)}” for this data and these settings.")
        return found

    def wait_for(self, id: str) -> None:
        """Work out a quantity that a large table leaves to its tab's background job, if it is missing."""
        if id not in self.topic(name := id.partition(".")[0]):
            del self._topics[name]
            with waiting_for_tasks():
                self.topic(name)

    def _settings(self) -> Iterable[Quantity]:
        exact = partial(short, digits=10)
        for name in (each.name for each in fields(self.project.settings)):
            value, label = getattr(self.project.settings, name), name.replace("_", " ").capitalize()
            if isinstance(value, str | int | float) and not isinstance(value, bool):
                yield Quantity(f"settings.{name}", label, value, str if isinstance(value, str) else exact)


@dataclass(frozen=True)
class Quantities:
    """A step's quantities: `{id}` is read from `after`, and `{before:id}` from `before`."""

    before: Scene
    after: Scene

    def wait_for(self, texts: Iterable[str]) -> None:
        """Work out the slow quantities that `texts` name in braces, which only a large table lacks."""
        if is_large(self.after.project.table):
            for match in _PLACEHOLDER.finditer("\n".join(texts)):
                (self.before if match[1] else self.after).wait_for(match[2])

    def plain(self, text: str, wrap: Callable[[str], str] = str) -> str:
        return _PLACEHOLDER.sub(lambda match: wrap(self._shown(match)), text)

    def formula(self, markup: str) -> str:
        return self.plain(markup, lambda text: r"\text{" + re.sub(r"([\\}])", r"\\\1", text) + "}")

    def arithmetic(self, text: str) -> str:
        """Return a calculation with each quantity's exact value in place of its name."""
        return _PLACEHOLDER.sub(lambda match: f"({self._named(match[0]).value})", text)

    def html(self, text: str) -> str:
        """Return a lesson's words as safe HTML, with the quantities filled in. Stars are the only markup."""
        return "<br>".join(map(self._line, text.replace("\0", "").strip().split("\n")))

    def _table(self) -> str:
        table = self.before.project.table
        if len(table) > _MOST_PRINTED or len(table.columns) > _MOST_PRINTED:
            raise InputError(f"A table in a step’s words can have at most {_MOST_PRINTED} rows and columns.")
        rows = ["".join(f"<th>{escape(name)}</th>" for name in table.names)]
        rows += ["".join(f"<td>{escape(c.cell(i))}</td>" for c in table.columns) for i in range(len(table))]
        return f'<table cellpadding="3">{"".join(f"<tr>{row}</tr>" for row in rows)}</table>'

    def _line(self, text: str) -> str:
        if text.strip() == "{table}":
            return self._table()
        words = _PLACEHOLDER.sub("\0", text)
        marked = marked_up(words)
        shown = (escape(self._shown(match)) for match in _PLACEHOLDER.finditer(text))
        if is_right_to_left(words):
            return right_to_left(re.sub("\0", lambda _: left_to_right(isolate_names(next(shown))), marked))
        return isolate_names(re.sub("\0", lambda _: next(shown), marked))

    def hold(self, conditions: Iterable[str]) -> bool:
        return all(self._holds(condition) for condition in conditions)

    def subject(self, condition: str) -> Quantity:
        """Return the quantity on the left of a condition."""
        return self._named(split_condition(condition)[0])

    def _holds(self, condition: str) -> bool:
        return _SIGNS[split_condition(condition)[1]](*self.sides(condition))

    def sides(self, condition: str) -> tuple[Any, Any]:
        """Return the two numbers, or the two words, that a condition compares."""
        _, sign, right = split_condition(condition)
        a = self.subject(condition).value
        b = self._named(right).value if _PLACEHOLDER.fullmatch(right) else right
        if not isinstance(a, str):
            # Twelve digits, so that 0.1 + 0.2 equals 0.3.
            a, b = (float(f"{x:.12g}") for x in (a, parse_number(b) if isinstance(b, str) else b))
        elif sign not in ("=", "!="):
            raise InputError(f"“{clipped(condition, 80)}” compares a word, so it can only use = or !=.")
        return a, b

    def _named(self, braced: str) -> Quantity:
        if (match := _PLACEHOLDER.fullmatch(braced)) is None:
            raise InputError(f"“{clipped(braced, 80)}” does not name a quantity, as {{band.length}} does.")
        return (self.before if match[1] else self.after)[match[2]]

    def _shown(self, match: re.Match[str]) -> str:
        quantity, style = self._named(match[0]), match[3]
        if style is None or isinstance(quantity.value, str):
            return quantity.text
        return percent(quantity.value) if style == "%" else number(quantity.value, int(style))


def marked_up(words: str) -> str:
    """Return a line of a lesson's words as safe HTML, with its stars as bold and italic."""
    return _ITALIC.sub(r"<i>\1</i>", _BOLD.sub(r"<b>\1</b>", escape(words, quote=False)))


def named_id(braced: str) -> str:
    """Return the id of the quantity in a pair of braces."""
    return match[2] if (match := _PLACEHOLDER.fullmatch(braced)) else ""


def split_condition(condition: str) -> tuple[str, str, str]:
    if (match := _CONDITION.fullmatch(condition)) is None:
        raise InputError(f"“{clipped(condition, 80)}” is not a condition, such as {{sweep.gain}} < 0.")
    return match[1], match[2], match[3]
