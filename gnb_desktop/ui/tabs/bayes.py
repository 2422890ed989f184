"""Bayes' rule: what does one result do to a belief?"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QLineEdit

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formats import percent
from gnb_desktop.study.topics.bayes import (
    PRESETS,
    RESULTS,
    BayesView,
    complement,
    decimal,
    headline,
    quantities,
    trail,
)
from gnb_desktop.study.topics.bayes_data import clue_columns, clues_in, from_data, is_counted
from gnb_desktop.study.view import View
from gnb_desktop.ui.plots.rule.crowd import Crowd
from gnb_desktop.ui.plots.rule.square import Square
from gnb_desktop.ui.plots.rule.tree import Tree
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.theme import px
from gnb_desktop.ui.widgets.basics import labelled, literal, row
from gnb_desktop.ui.widgets.controls import Controls
from gnb_desktop.ui.widgets.formula import Formula, plain
from gnb_desktop.wording import clipped

_PRESETS = {"spam": "Spam and “bitcoin”", "medical": "A medical screening test"}
_RATES = {"prior": "Prior", "sensitivity": "Sensitivity", "false_positive_rate": "False-positive rate"}
_NAMES = (
    {"hypothesis": "Hypothesis", "alternative": "Alternative"},
    {"positive": "Positive result", "negative": "Negative result"},
    {"population": "Cases are"},
    {"test": "A case is positive if it"},
)
_CARDS = ("bayes.evidence", "bayes.posterior", "bayes.alternative_posterior", "bayes.ratio")
_CHANCE: dict[str, Any] = {"step": 0.01, "limits": (0, 1), "percent": True}


class BayesTab(Tab):
    _is_counted: bool

    def build(self) -> None:
        self._build_presets()
        self._build_rates()
        self._names: dict[str, QLineEdit] = {}
        for pair in _NAMES:
            group = self.controls.group(across=True)
            self._names |= {field: self._name_box(group, field, label) for field, label in pair.items()}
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

    def _build_presets(self) -> None:
        self._preset = self.controls.picker(
            "bayes.preset", "Story", edit=partial(self._guarded, self._choose_preset)
        )
        data = self._data = self.controls.group()
        self._column = data.picker("bayes.column", "Column", edit=partial(self._guarded, self._choose_column))
        both = data.group(across=True)
        self._value = both.picker(
            "bayes.value", "Level or word", edit=partial(self._guarded, self._choose_value)
        )
        self._class = both.picker("bayes.class", "Class", edit=partial(self._guarded, self._choose_class))
        for picker in (self._value, self._class):
            picker.setMinimumWidth(px(60))
        self._typed_value = QLineEdit()
        self._value.setLineEdit(self._typed_value)
        self._value.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._value.setCompleter(None)  # type: ignore[arg-type]
        self._typed_value.editingFinished.connect(self._type_value)

    def _build_rates(self) -> None:
        controls = self.controls
        self._sliders = {
            field: controls.slider(f"bayes.{field}", label, edit=partial(self._rate, field), **_CHANCE)
            for field, label in _RATES.items()
        }
        rest = controls.group(across=True)
        self._complements = {
            field: rest.number(f"bayes.{id}", label, edit=partial(self._complement, field), **_CHANCE)
            for id, label, field in (
                ("false_negative_rate", "False negatives", "sensitivity"),
                ("specificity", "Specificity", "false_positive_rate"),
            )
        }
        self._observed = controls.radios(
            "bayes.observed", "Observed result", {result: result for result in RESULTS}
        )
        self._carry = controls.button(
            "bayes.carry", "Use posterior as next prior", self._carry_on, role="primary"
        )
        self._restart = controls.button("bayes.restart", "Back to the first prior", self._start_again)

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
            story if rule.history else f"{test}Drag the square’s yellow handles, or type the rates."
        )
        self._show_presets(analysis, rule)
        self._show_controls(rule)
        for picture in self._pictures:
            picture.show_rule(rule)
        self._steps.show_lines(*_steps(rule))
        found = {quantity.id: quantity for quantity in quantities(analysis, view)}
        self.cards.show_quantities([found[id] for id in _CARDS if id in found], ("spam", "ham"))

    def draw_without_model(self, view: View) -> None:
        self.draw(None, view)

    def _show_presets(self, analysis: Analysis | None, rule: BayesView) -> None:
        columns, start = clue_columns(analysis), replace(rule.restarted(), observed="positive")
        if self.stale("counted", analysis, start):
            self._is_counted = is_counted(analysis, start)
        counted = self._is_counted
        chosen = "data" if counted else next((name for name, it in PRESETS.items() if it == start), None)
        options: dict[str | None, str] = {None: "Your own figures"} if chosen is None else {}
        self._preset.set_options(
            {**options, **_PRESETS, **({"data": "From the open data"} if columns else {})}
        )
        self._preset.show_value(chosen)
        self._data.setVisible(counted)
        if counted and analysis is not None and rule.column is not None:
            self._column.set_options({name: name for name in columns})
            self._class.set_options({name: name for name in analysis.classes})
            if self.stale("clues", analysis, rule.column, rule.hypothesis):
                clues = clues_in(analysis, rule.column, analysis.classes.index(rule.hypothesis))
                self._value.set_options({clue: clue for clue in clues})
            self._column.show_value(rule.column)
            self._class.show_value(rule.hypothesis)
            self._value.show_value(rule.value)
            self._value.setEditText(rule.value or "")
            self._typed_value.setCursorPosition(0)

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
        self._carry.setEnabled(rule.carried() is not None)
        self._restart.setVisible(bool(rule.history))

    @property
    def _rule(self) -> BayesView:
        return self.workspace.latest.view.bayes

    def _rate(self, field: str, p: float) -> dict[str, Any]:
        """A changed rate is no longer the data's, nor a changed prior the outcome of earlier results."""
        return {f"bayes.{field}": p, "bayes.column": None} | (
            {"bayes.history": ()} if field == "prior" else {}
        )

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

    def _guarded(self, choose: Callable[[Any], BayesView], choice: Any) -> dict[str, Any]:
        try:
            return {"bayes": choose(choice)}
        except InputError as error:
            self.refresh()
            self.workspace.refused.emit(str(error))
            return {}

    def _choose_preset(self, name: str | None) -> BayesView:
        if name != "data":
            return PRESETS.get(name or "", self._rule)
        columns, feature = clue_columns(self.workspace.analysis), self.workspace.latest.view.feature
        rule = self._rule
        if rule.column in columns:
            # The data or the split has changed, so the same clue is counted again if it is still there.
            with suppress(InputError):
                return self._counted(rule.column, rule.value, rule.hypothesis)
        return self._counted(feature if feature in columns else columns[0], None, None)

    def _choose_column(self, name: str) -> BayesView:
        return self._counted(name, None, self._rule.hypothesis)

    def _choose_value(self, value: str) -> BayesView:
        return self._counted(self._rule.column, value, self._rule.hypothesis)

    def _choose_class(self, name: str) -> BayesView:
        return self._counted(self._rule.column, self._rule.value, name)

    def _type_value(self) -> None:
        if self._typed_value.isModified():
            self._typed_value.setModified(False)
            self.workspace.set(self._guarded(self._choose_value, self._typed_value.text()), "Level or word")

    def _counted(self, name: str | None, value: str | None, hypothesis: str | None) -> BayesView:
        analysis = self.workspace.analysis
        if analysis is None or name is None or name not in clue_columns(analysis):
            return self._rule
        if hypothesis is None or hypothesis not in analysis.classes:
            # The rarest class is usually the one that is looked for.
            counts = analysis.model.counts
            k = int(min(counts.nonzero()[0], key=counts.__getitem__))
        else:
            k = analysis.classes.index(hypothesis)
        return from_data(analysis, name, clues_in(analysis, name, k)[0] if value is None else value, k)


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


TAB = BayesTab
