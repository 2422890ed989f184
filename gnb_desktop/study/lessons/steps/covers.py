"""What an open question hides: its answer, in every form in which a tab prints it."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import cast

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import read_number
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.state.bayes_rule import RATES, complement
from gnb_desktop.study.state.project import Project

# In a step's `cover`, this stands for the quantity that it asks for.
ANSWER = "answer"
_INPUTS = ("prior", "factor", "word", "absent", "likelihood", "density", "joint")
_PREDICTIONS = ("explain.posterior", "explain.predicted", "explain.likeliest", "explain.correct")
_RATIO = "features.ratio"
_WHOLE = r"\d+(?:,\d{3})*"
# A fraction or a number, in plain text or in a formula's markup. “Row ?” would only tell what is hidden.
_NUMBER = re.compile(
    rf"(?<![\w.#^])(?<!\b[Rr]ow )(?P<over>\\frac\{{(?:\\text\{{)?)?(?P<part>{_WHOLE})"
    rf"(?(over)\}}+\{{(?:\\text\{{)?|(?:\s?/\s?|\sof\s(?:the\s)?))(?P<total>{_WHOLE})(?(over)\}}|(?![\d%]|\.\d))"
    rf"|(?<![\w.#^])(?<!\b[Rr]ow )[−+]?{_WHOLE}(?:\.\d+)?(?:%|\s×\s10(?:[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+|\}}?\^\{{−?\d+\}}))?"
)
# The first of two equal hidden values, such as a fraction before its decimal.
_TWICE = re.compile(r"(?:(?<= )\{\?\}|\?) = (?=(?:\\text\{)?\?)")


@dataclass(frozen=True)
class Cover:
    """The values to hide wherever they are printed, and the ids of widgets that are to print no number."""

    ids: frozenset[str] = frozenset()
    values: tuple[float, ...] = ()
    # Logs and odds, which are never printed as fractions.
    derived: tuple[float, ...] = ()
    # Whether the answer is a number. If it is not, words and shapes can give it away too.
    numeric: bool = True
    # The id of the quantity that the question on show asks for.
    asked: str = ""
    # The table's rows whose prediction is asked about. They stay hidden however the model is changed.
    rows: frozenset[int] = frozenset()
    # Rates that the student needs, which stay even where a hidden value rounds to one.
    given: tuple[float, ...] = ()

    def hide(self, text: str, every_number: bool = False) -> str:
        """Return text with a ? in place of each hidden value."""

        def hidden(found: re.Match[str]) -> str:
            if not (every_number or self._shows(found)):
                return found[0]
            # A formula's braces must still balance.
            opened = found[0].count("{") - found[0].count("}")
            return "{" * opened + "?" + "}" * -opened

        return _TWICE.sub("", _NUMBER.sub(hidden, text))

    def holds(self, plotted: float) -> bool:
        """Return whether a line or a marker at this place on an axis would show a hidden measure."""
        return any(math.isclose(plotted, x) for x in self.values if not isinstance(x, Integral))

    def _shows(self, found: re.Match[str]) -> bool:
        if len(found[0]) > 40:
            return False
        if found["part"]:
            part, total = (int(found[name].replace(",", "")) for name in ("part", "total"))
            counts = (value for value in self.values if isinstance(value, Integral))
            is_share = 0 < part < total and any(math.isclose(part / total, value) for value in self.values)
            return is_share or any(count in (part, total) for count in counts)
        try:
            shown = read_number(re.sub("[,{}+]", "", found[0]))
        except InputError:
            return False
        if _is_among(shown.value, self.given) and not _is_among(shown.value, self.values):
            return False
        # A short number hides only its exact value, or inputs would vanish by chance.
        # A posterior under 1% has no longer form.
        digits = len(re.sub(r"\D", "", found[0].split()[0]).lstrip("0"))
        is_whole = re.fullmatch(rf"[−+]?{_WHOLE}", found[0]) is not None
        fewest = 3 if is_whole else 1 if re.fullmatch(r"0\.\d%", found[0]) else 2
        slack = shown.rounding if digits >= fewest else 0
        return any(
            abs(shown.value - value) <= slack + 1e-9 * abs(value)
            for value in (*self.values, *self.derived)
            if is_whole or not isinstance(value, Integral)
        )


def cover_of(page: Page, ids: Iterable[str], now: Scene | None = None) -> Cover:
    """Return the cover of a step's quantities and widgets, with the values that they have in `now` too."""
    step = page.step
    named = {step.ask if id == ANSWER else id for id in (*ids, ANSWER)} - {""}
    # The crowd counts the evidence out of 1,000.
    named |= {id.replace("evidence", "icons") for id in named if id.startswith("bayes.evidence")}
    found: list[Quantity] = []
    inputs = [float(line.quantity.value) for line in page.parts]
    for scene in filter(None, (page.end, now)):
        for id in named:
            with suppress(InputError):
                found += _with_rivals(scene, id)
                inputs += _inputs(scene, id)
    numbers = [each for each in found if not isinstance(each.value, str)]

    def unless_given(values: Iterable[float]) -> tuple[float, ...]:
        return tuple(x for x in values if math.isfinite(x) and not _is_among(x, inputs))

    own = [cast(float, each.value) for each in numbers if each.id in named]
    rivals = [float(each.value) for each in numbers if each.id not in named]
    rivals += (
        1 - float(each.value) for each in numbers if _is_share(each) and "complement" in each.common_mistakes
    )
    # Times the other class's likelihood, the ratio is the answer. Its value may be a count that is needed.
    if step.ask.startswith(("features.density[", "features.likelihood[")) and _RATIO not in step.show:
        named.add(_RATIO)
    return Cover(
        frozenset(named | {each.id for each in found}),
        (*filter(math.isfinite, own), *unless_given(rivals)),
        unless_given(x for each in numbers for x in _other_forms(each)),
        bool(numbers),
        step.ask,
        rows_asked_about(page.end.project, named),
        _rates(page.start.project) if step.ask.startswith("bayes.") else (),
    )


def _rates(project: Project) -> tuple[float, ...]:
    """Return the three rates of Bayes' rule, and their complements."""
    return tuple(x for id in RATES for x in (project.get(id), complement(project.get(id))))


def _is_among(x: float, values: Iterable[float]) -> bool:
    return any(math.isclose(x, each) for each in values)


def rows_asked_about(project: Project, ids: Iterable[str]) -> frozenset[int]:
    """Return the row on show in Explain, if any of `ids` is its posterior or its predicted class."""
    view = project.view
    is_row = not (view.explain.typed or view.explain.drawn)
    return frozenset([view.row] if is_row and any(id.startswith(_PREDICTIONS) for id in ids) else [])


def _name(id: str) -> str:
    return id.partition("[")[0].partition(".")[2]


def _with_rivals(scene: Scene, id: str) -> list[Quantity]:
    """Return a quantity, and with a posterior those of the other classes, since they add up to 1."""
    quantity, topic = scene[id], id.partition(".")[0]
    if "posterior" not in _name(id):
        return [quantity]
    if topic == "bayes":
        plain = id.replace("alternative_", "")
        return [scene[plain], scene[plain.replace(".", ".alternative_", 1)]]
    return [each for each in scene.topic(topic).values() if _name(each.id) == _name(id)]


def _inputs(scene: Scene, id: str) -> Iterator[float]:
    """Yield the values on a quantity's tab from which answers are worked out."""
    for each in scene.topic(id.partition(".")[0]).values():
        # Priors add up to 1, so one is no input to another.
        if _name(each.id) == _name(id) == "prior":
            continue
        if _name(each.id) in _INPUTS and not isinstance(each.value, str):
            yield each.value


def _is_share(quantity: Quantity) -> bool:
    return isinstance(quantity.value, float) and 0 < quantity.value < 1


def _other_forms(quantity: Quantity) -> Iterator[float]:
    """Yield a quantity's log and its odds, where a tab prints them."""
    if not _is_share(quantity):
        return
    value = float(quantity.value)
    if quantity.id.startswith("explain."):
        yield math.log(value)
    if "posterior" in quantity.id and not math.isclose(value, 0.5):
        yield from (value / (1 - value), math.log(value / (1 - value)))
