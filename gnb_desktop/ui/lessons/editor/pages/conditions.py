"""The editor's rows for conditions: those of a goal, or those that every variant must meet."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from PySide6.QtWidgets import QFrame

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import read_number
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.authoring.drafting import BLANK, Condition
from gnb_desktop.study.lessons.steps.placeholders import SIGN_WORDS
from gnb_desktop.ui.lessons.editor.fields import EditorHost, line_box, note, small_button
from gnb_desktop.ui.widgets.inputs.choices import Picker
from gnb_desktop.ui.widgets.labels import Button, Line
from gnb_desktop.ui.widgets.layouts import column, row

_WORD_SIGNS = {sign: SIGN_WORDS[sign] for sign in ("=", "!=")}


class ConditionList(QFrame):
    """Edits a step's `goal` or `claims`. A goal's condition with no value compares with the step's start."""

    def __init__(self, host: EditorHost, field: Literal["goal", "claims"]) -> None:
        super().__init__()
        self.host, self.field = host, field
        self._rows: list[_Row] = []
        self._box = column(spacing=4)
        add = Button("Add a condition…", partial(self.pick, None), id=f"editor.{field}.add")
        self.setLayout(column(self._box, row(add, 1), spacing=4))

    @property
    def written(self) -> list[str]:
        return [each for each in getattr(self.host.step, self.field) if each != BLANK]

    def refresh(self) -> None:
        for index in range(len(self._rows), len(self.written)):
            self._rows.append(_Row(self, index))
            self._box.addWidget(self._rows[-1])
        for index, each in enumerate(self._rows):
            each.setVisible(index < len(self.written))
            if index < len(self.written):
                each.refresh(self.written[index])

    def pick(self, index: int | None) -> None:
        """Ask for the quantity of a condition, or with None of a new one."""

        def picked(quantity: Quantity) -> None:
            new = Condition(f"{{{quantity.id}}}", "=" if isinstance(quantity.value, str) else ">", BLANK)
            if self.field == "goal":
                new = replace(new, sign="!=" if new.sign == "=" else ">", right=new.at_start)
            place = len(self.written) if index is None else index
            self.put(place, new)
            if place < len(self._rows):
                self._rows[place].value.setFocus()

        self.host.pick_quantity("Click the figure that the condition is about.", picked)

    def put(self, index: int, condition: Condition | None) -> None:
        """Replace a condition, add one at the end, or with None remove one."""
        written = self.written
        written[index : index + 1] = [str(condition)] if condition else []
        self.host.try_edit(**{self.field: tuple(written) or ((BLANK,) if self.field == "goal" else ())})


class _Row(QFrame):
    def __init__(self, owner: ConditionList, index: int) -> None:
        super().__init__()
        self._owner, self._index, id = owner, index, f"{owner.field}[{index + 1}]"
        self._condition = Condition("", "", "")
        self._quantity: Quantity | None = None
        self._name, self._sign = note(id=f"{id}.name", role=""), Picker("Must be", id=f"editor.{id}.sign")
        self.value = line_box(self._typed, 80)
        self.value.setObjectName(f"editor.{id}.value")
        self.value.setAccessibleName("Value")
        self._sign.chosen.connect(lambda sign: owner.put(index, replace(self._condition, sign=sign)))
        change = small_button("Change…", partial(owner.pick, index), f"{id}.change", "Change the figure")
        remove = small_button("✕", partial(owner.put, index, None), f"{id}.remove", "Remove the condition")
        top, bottom = row(self._name, change, remove, spacing=4), row(Line("must be"), self._sign, self.value)
        top.setStretchFactor(self._name, 1)
        for widget in (self._sign, self.value):
            bottom.setStretchFactor(widget, 1)
        self.setProperty("role", "card")
        self.setLayout(column(top, bottom, margins=6, spacing=4))

    def refresh(self, written: str) -> None:
        shown, quantities, other, self._quantity = self._condition, self._owner.host.quantities, "", None
        self._condition = Condition(written, "=", BLANK)
        with suppress(InputError):
            self._condition = Condition.of(written)
            if quantities:
                self._quantity = quantities.subject(written)
                other = quantities.subject(f"{self._condition.right} = 0").label
        condition, quantity = self._condition, self._quantity
        self._name.setText(quantity.label if quantity else "A figure that this step’s screen lacks")
        self._sign.set_options(_WORD_SIGNS if quantity and isinstance(quantity.value, str) else SIGN_WORDS)
        self._sign.show_value(condition.sign)
        now = f"now {quantity.text}" if quantity else ""
        self.value.setPlaceholderText("its start" if condition.right == condition.at_start else other or now)
        if condition != shown:
            self.value.setText("" if condition.right == BLANK or "{" in condition.right else condition.right)

    def _typed(self, text: str) -> None:
        right = text.strip() or (self._condition.at_start if self._owner.field == "goal" else BLANK)
        with suppress(InputError):
            x = read_number(right)
            # As in a student's answer, 41 for a probability means 41%.
            if self._quantity and "complement" in self._quantity.common_mistakes and x.bare and x.value > 1:
                right += "%"
        self._condition = replace(self._condition, right=right)
        self._owner.put(self._index, self._condition)
