"""The editor's page for a step's question and its answer."""

from contextlib import suppress
from typing import Any

from PySide6.QtWidgets import QFrame

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.authoring import drafting
from gnb_desktop.study.lessons.steps.covers import ANSWER
from gnb_desktop.study.state.lesson import StepKind
from gnb_desktop.ui.lessons.editor.fields import (
    EditorHost,
    StepPage,
    WordsField,
    labelled_field,
    note,
    quantity_text,
    small_button,
)
from gnb_desktop.ui.lessons.editor.pages.choice_list import ChoiceList
from gnb_desktop.ui.lessons.editor.pages.conditions import ConditionList
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.fold import Fold
from gnb_desktop.ui.widgets.inputs.choices import Picker, Switch
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, frame, row

_KINDS: dict[StepKind, str] = {
    "read": "Nothing: they only read and explore",
    "number": "Work out a number",
    "choice": "Choose an answer",
    "goal": "Reach a goal with the controls",
    "written": "Write an answer, which you mark",
}


class QuestionPage(StepPage):
    def __init__(self, host: EditorHost) -> None:
        super().__init__(host)
        # What each kind of question held, so that trying another kind loses nothing.
        self._earlier: dict[StepKind, dict[str, Any]] = {}
        self._kind = Picker("", _KINDS)
        self._kind.chosen.connect(self._change_kind)
        self._words = [
            WordsField(host, "question", "The question"),
            WordsField(host, "hint", "Hint after a wrong answer"),
            WordsField(host, "why", ""),
        ]
        self._goal = ConditionList(host, "goal")
        self._by_kind = {
            "number": self._make_number(),
            "choice": self._make_choice(),
            "goal": labelled_field("The goal is reached when all of these hold", self._goal, "goal"),
        }
        self._cover = Switch("Cover the answer on screen", id="editor.cover")
        self._cover.chosen.connect(lambda on: host.try_edit(cover=self._covering() if on else ()))
        self._ending = Button("", host.capture_ending, id="editor.ending")
        self._no_ending = small_button("Remove", self._remove_ending, "ending.remove", "Remove the capture")
        self._note = note()
        self._reveal = frame(column(row(self._ending, self._no_ending, 1), self._note, spacing=2))
        question, hint, why = self._words
        answer = (*self._by_kind.values(), self._cover, self._reveal)
        self._rest = frame(column(question, *answer, hint, why, self._make_marking()))
        self.setLayout(column(labelled_field("What students do", self._kind, "kind"), self._rest, 1))

    def _make_number(self) -> QFrame:
        self._asked = note(id="asked", role="strong")
        self._pick = Button("", self._pick_number, id="editor.figure")
        line = row(self._asked, self._pick)
        line.setStretchFactor(self._asked, 1)
        return labelled_field("The answer", frame(line), "answer")

    def _make_choice(self) -> QFrame:
        self._choices = ChoiceList()
        self._choices.edited.connect(lambda: self._host.try_edit(choices=self._choices.choices))
        self._about = note(id="about")
        offer = Button("Or work them out from a figure…", self._pick_choices, id="editor.offer")
        offer.setToolTip("Replace the choices with ones that the model marks, for each student’s numbers")
        choices = labelled_field("Choices, with the right one marked", self._choices, "choices")
        return frame(column(choices, self._about, row(offer, 1), spacing=4))

    def _make_marking(self) -> QFrame:
        self._guess = Switch("A guess: one try, then reveal", id="editor.guess")
        self._guess.chosen.connect(lambda on: self._host.try_edit(guess=on))
        self._tolerance = NumberBox(
            "Right within", step=0.005, limits=(0, 0.5), percent=True, id="editor.tolerance"
        )
        self._tolerance.setFixedWidth(px(70))
        self._tolerance.entered.connect(lambda share: self._host.try_edit(tolerance=share))
        self._tolerance.refused.connect(self._host.complain)
        self._within = frame(row(Line("Right within"), self._tolerance, 1))
        content = frame(column(self._guess, self._within, spacing=4))
        self._fold = Fold("How it is marked", content, id="editor.marking")
        self._marking = frame(column(row(self._fold, 1), content, spacing=4))
        return self._marking

    def load(self) -> None:
        self._earlier = {}
        self._choices.show_choices(self._host.step.choices)

    def refresh(self) -> None:
        step, kind = self._host.step, self._host.step.kind
        self._kind.show_value(kind)
        self._rest.setVisible(kind != "read")
        for each, widget in self._by_kind.items():
            widget.setVisible(each == kind)
        _, hint, why = self._words
        why.set_label("A model answer, for marking" if step.written else "Why, after the answer")
        hint.setVisible(not (step.written or step.guess))
        for field in self._words:
            field.refresh()
        self._goal.refresh()
        self._show_answer()
        self._show_ending()
        self._marking.setVisible(kind in ("number", "choice"))
        self._guess.show_value(step.guess)
        self._within.setVisible(kind == "number" and not step.guess)
        self._tolerance.show_value(step.tolerance)
        self._fold.show_use(step.guess)

    @property
    def _quantity(self) -> Quantity | None:
        """The quantity that the answer is, or that the choices are about."""
        with suppress(InputError):
            if self._host.quantities and (ids := drafting.asked_ids(self._host.step)):
                return self._host.quantities.after[ids[0]]
        return None

    def _show_answer(self) -> None:
        step, quantities, quantity = self._host.step, self._host.quantities, self._quantity
        self._asked.setText(quantity_text(quantity) if quantity else "None yet")
        self._pick.set_text("Change…" if quantity else "Pick it on screen…")
        self._about.setText(f"The model marks them, from {quantity_text(quantity)}" if quantity else "")
        self._about.setVisible(quantity is not None)
        with suppress(InputError):
            right = (choice.when for choice in step.choices if quantities and quantities.hold(choice.when))
            self._choices.show_right(next(right, None))
        self._cover.setVisible(quantity is not None and step.kind != "goal")
        self._cover.show_value(step.cover)

    def _show_ending(self) -> None:
        step = self._host.step
        self._reveal.setVisible(not step.written)
        self._no_ending.setVisible(bool(step.then))
        if step.goal:
            self._ending.set_text("Capture another solution" if step.then else "Capture a solution")
            self._note.setText("Reach the goal yourself, and capture it. Students may find other ways.")
        else:
            self._ending.set_text("Capture another reveal" if step.then else "Capture a reveal")
            self._note.setText(
                "The answer is taken from the reveal, which students see once they have answered."
                if step.then
                else "Only for “what if”: change the screen, and capture it. The answer is taken from there."
            )

    def _remove_ending(self) -> None:
        self._host.try_edit(then={})

    def _change_kind(self, kind: StepKind) -> None:
        step = self._host.step
        self._earlier[step.kind] = drafting.question_of(step)
        fields = self._earlier.get(kind) or drafting.new_question(step, kind)
        self._choices.show_choices(fields["choices"])
        self._host.try_edit(**fields)

    def _covering(self, quantity: Quantity | None = None) -> tuple[str, ...]:
        """Return what hides the answer. A word is in the heading as well as on its card."""
        if self._host.step.ask or (quantity := quantity or self._quantity) is None:
            return (ANSWER,)
        heading = f"{quantity.id.partition('.')[0]}.heading"
        return (quantity.id, heading) if isinstance(quantity.value, str) else (quantity.id,)

    def _pick_number(self) -> None:
        def picked(quantity: Quantity) -> None:
            step = self._host.step
            if quantity.id != step.ask:
                # Parts that were written for the old quantity would lead to the wrong answer.
                cover = tuple(dict.fromkeys(ANSWER if id == step.ask else id for id in step.cover))
                self._host.try_edit(ask=quantity.id, parts=(), cover=cover)

        self._host.pick_quantity("Click the number that answers the question.", picked, numbers=True)

    def _pick_choices(self) -> None:
        def picked(quantity: Quantity) -> None:
            if (quantities := self._host.quantities) is None:
                return
            try:
                choices = drafting.choices_for(quantity.id, quantities)
            except InputError:
                return self._host.complain("That figure is not on this step’s screen. Recapture the step.")
            self._choices.show_choices(choices)
            self._host.try_edit(choices=choices, cover=self._host.step.cover and self._covering(quantity))

        self._host.pick_quantity(
            "Click a word, such as the prediction, or a number that the reveal moves up or down.", picked
        )
