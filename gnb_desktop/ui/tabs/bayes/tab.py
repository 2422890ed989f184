"""The rates and their names, the three pictures, and the formula."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLineEdit

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.study.formatting.typesetting import plain
from gnb_desktop.study.state.bayes_rule import RESULTS, BayesView, complement
from gnb_desktop.study.state.view import View
from gnb_desktop.study.topics.bayes import decimal, headline, quantities, trail
from gnb_desktop.ui.plots.rule.crowd import Crowd
from gnb_desktop.ui.plots.rule.square import Square
from gnb_desktop.ui.plots.rule.tree import Tree
from gnb_desktop.ui.styling.veil import is_covered
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.tabs.bayes.stories import Stories
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.inputs.controls import Controls
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.ui.widgets.layouts import labelled, row
from gnb_desktop.wording import clipped

_RATES = {"prior": "Prior", "sensitivity": "Sensitivity", "false_positive_rate": "False-positive rate"}
_NAMES = (
    {"hypothesis": "Hypothesis", "alternative": "Alternative"},
    {"positive": "Positive result", "negative": "Negative result"},
    {"population": "Cases are"},
    {"test": "A case is positive if it"},
)
_CARDS = ("bayes.evidence", "bayes.posterior", "bayes.alternative_posterior", "bayes.ratio")
_PROBABILITY: dict[str, Any] = {"step": 0.01, "limits": (0, 1), "percent": True}


class BayesTab(Tab):
    def build(self) -> None:
        self._stories = Stories(self)
        self._build_rates()
        self._build_fold()
        square = Square("bayes.square", "The unit square")
        square.dragged.connect(self._drag)
        square.released.connect(self.workspace.settle)
        self._pictures = (
            square,
            Crowd("bayes.crowd", "A thousand cases"),
            Tree("bayes.tree", "The probability tree"),
        )
        self._steps = Formula(id="bayes.steps", size=17)
        self.body.addLayout(row(*self._pictures, margins=(0, 6, 0, 0), spacing=12), 1)
        self.body.addWidget(self._steps)

    def _build_rates(self) -> None:
        controls = self.controls
        self._sliders = {
            field: controls.slider(f"bayes.{field}", label, edit=partial(self._rate, field), **_PROBABILITY)
            for field, label in _RATES.items()
        }
        self._observed = controls.radios(
            "bayes.observed", "Observed result", {result: result for result in RESULTS}
        )
        self._carry = controls.button("bayes.carry", "Use posterior as next prior", self._carry_on)
        self._restart = controls.button("bayes.restart", "Back to the first prior", self._start_again)

    def _build_fold(self) -> None:
        _, more = self.controls.fold("bayes.more", "Other rates, and names")
        rest = more.group(across=True)
        self._complements = {
            field: rest.number(f"bayes.{id}", label, edit=partial(self._complement, field), **_PROBABILITY)
            for id, label, field in (
                ("false_negative_rate", "False negatives", "sensitivity"),
                ("specificity", "Specificity", "false_positive_rate"),
            )
        }
        self._names: dict[str, QLineEdit] = {}
        for pair in _NAMES:
            group = more.group(across=True)
            self._names |= {field: self._name_box(group, field, label) for field, label in pair.items()}

    def _name_box(self, group: Controls, field: str, label: str) -> QLineEdit:
        box = QLineEdit()
        box.setObjectName(f"bayes.{field}")
        box.setAccessibleName(label)
        box.textEdited.connect(partial(self._rename, field, label))
        box.editingFinished.connect(self.workspace.settle)
        group.add(labelled(label, box))
        return box

    def draw(self, analysis: Analysis | None, view: View) -> None:
        rule = view.bayes
        self.heading.setText(headline(rule))
        test = f"“{rule.name('positive')}” means: {clipped(rule.test, 60)}. " if rule.test.strip() else ""
        story = f"So far: {trail(rule)}. Each result is taken as independent, given the truth."
        self.caption.setText(
            story if rule.history else f"{test}Drag the square’s handles, or type the rates."
        )
        self._stories.show_story(analysis, rule)
        self._show_controls(rule)
        for picture in self._pictures:
            picture.show_rule(rule)
        self._steps.show_lines(*_steps(rule))
        found = {quantity.id: quantity for quantity in quantities(analysis, view)}
        self.cards.show_quantities([found[id] for id in _CARDS if id in found], ("spam", "ham"))

    def draw_without_model(self, view: View) -> None:
        self.draw(None, view)

    def veil(self) -> None:
        """Offer no covered posterior as the next prior, whose box would print it."""
        carried = self.workspace.project.view.bayes.carried()
        self._carry.setEnabled(carried is not None and not is_covered(self, [carried.prior]))

    def _show_controls(self, rule: BayesView) -> None:
        for field, slider in self._sliders.items():
            slider.show_value(getattr(rule, field))
        for field, box in self._complements.items():
            box.show_value(complement(getattr(rule, field)))
        for result, button in self._observed.buttons.items():
            button.setText(literal(clipped(rule.name(result), 22)))
        for field, name in self._names.items():
            if name.text() != getattr(rule, field):
                name.setText(getattr(rule, field))
                name.setCursorPosition(0)
        self.veil()
        self._restart.setVisible(bool(rule.history))

    @property
    def _rule(self) -> BayesView:
        return self.workspace.latest.view.bayes

    def _rate(self, field: str, p: float) -> dict[str, Any]:
        """Return the changes that set a rate, unlink it from the data, and clear a prior's history."""
        changes: dict[str, Any] = {f"bayes.{field}": p, "bayes.column": None}
        return changes | {"bayes.history": ()} if field == "prior" else changes

    def _complement(self, field: str, p: float) -> dict[str, Any]:
        return self._rate(field, complement(p))

    def _drag(self, field: str, p: float) -> None:
        self.workspace.set(self._rate(field, p), _RATES[field], drag=True)

    def _rename(self, field: str, label: str, text: str) -> None:
        self.workspace.set({f"bayes.{field}": text}, label, drag=True)

    def _carry_on(self) -> None:
        if (carried := self._rule.carried()) is not None:
            self.workspace.set({"bayes": carried}, "Posterior as next prior")

    def _start_again(self) -> None:
        self.workspace.set({"bayes": self._rule.restarted()}, "Back to the first prior")


def _steps(rule: BayesView) -> list[str]:
    result = rule.observed
    seen, sides = plain(clipped(rule.name(result), 14)), [plain(clipped(name, 14)) for name in rule.sides]
    terms = [f"P({name}) P({seen} | {name})" for name in sides]
    filled = [f"{decimal(rule.share(side))} × {decimal(rule.likelihood(side, result))}" for side in (0, 1)]
    evidence = decimal(rule.evidence(result))
    ends = [
        f"= {percent(rule.posterior(side, result))}" if rule.evidence(result) else plain("(undefined)")
        for side in (0, 1)
    ]
    over = [rf"\frac{{{decimal(rule.joint(side, result))}}}{{{evidence}}} {ends[side]}" for side in (0, 1)]
    return [
        f"P({seen}) = {' + '.join(terms)} = {' + '.join(filled)} = {evidence}",
        rf"P({sides[0]} | {seen}) = \frac{{{terms[0]}}}{{P({seen})}} = {over[0]}\text{{        }}"
        f"P({sides[1]} | {seen}) = {over[1]}",
    ]
