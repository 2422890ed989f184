"""What the editor's pages share: their view of the editor, and their kinds of field."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal, Protocol, TypeAlias

from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.placeholders import Quantities
from gnb_desktop.study.state.lesson import Step
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.prose_box import ProseBox
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.wording import clipped

PartsField: TypeAlias = Literal["show", "cover", "point"]


class EditorHost(Protocol):
    """What a page needs of the editor."""

    @property
    def step(self) -> Step: ...

    @property
    def quantities(self) -> Quantities | None:
        """The step's quantities, once they are worked out."""

    def edit(self, **changes: Any) -> None:
        """Change fields of the step, or raise InputError if it cannot hold them."""

    def try_edit(self, **changes: Any) -> None: ...

    def edit_lesson(self, **changes: str) -> None: ...

    def complain(self, problem: str) -> None: ...

    def pick_quantity(
        self, prompt: str, done: Callable[[Quantity], object], numbers: bool = False
    ) -> None: ...

    def pick_parts(self, field: PartsField) -> None: ...

    def placeholder(self, quantity: Quantity) -> str: ...

    def name_of(self, id: str) -> str: ...

    def capture_ending(self) -> None: ...


class StepPage(QFrame):
    """One page of a step's fields."""

    def __init__(self, host: EditorHost) -> None:
        super().__init__()
        self._host = host

    def load(self) -> None:
        """Fill the fields from another step."""

    def refresh(self) -> None:
        """Follow a change to the step or its quantities, and leave alone what is being typed."""


def labelled_field(label: str, widget: QWidget, id: str) -> QFrame:
    widget.setObjectName(f"editor.{id}")
    widget.setAccessibleName(label)
    return frame(column(Line(label, role="small"), widget, spacing=2))


def line_box(edited: Callable[[str], object], longest: int = 300) -> QLineEdit:
    box = QLineEdit()
    box.setMaxLength(longest)
    box.textEdited.connect(edited)
    return box


def note(text: str = "", *, id: str = "", role: str = "small", rich: bool = False) -> Text:
    """Return a label that wraps, and that a long word cannot make wider than the panel."""
    label = Text(text, role=role, id=id and f"editor.{id}", rich=rich)
    label.setMinimumWidth(1)
    return label


def small_button(text: str, clicked: Callable[[], object], id: str, name: str = "") -> Button:
    button = Button(text, clicked, id=f"editor.{id}")
    button.setStyleSheet(f"padding: {px(2)}px {px(8)}px; font-size: {px(12)}px")
    button.setAccessibleName(name or text)
    return button


def quantity_text(quantity: Quantity) -> str:
    return f"{clipped(quantity.label, 70)} = {clipped(quantity.text, 24)}"


class WordsField(QFrame):
    """The box for one of a step's texts, which shows how it reads once its quantities are filled in."""

    def __init__(self, host: EditorHost, name: str, label: str, height: int = 54) -> None:
        super().__init__()
        self._host, self._name = host, name
        self.box = ProseBox(lambda text: host.edit(**{name: text}), height)
        self.box.setObjectName(f"editor.{name}")
        self.box.refused.connect(host.complain)
        self._label, self._reading = Line(role="small"), note(id=f"{name}.reading", rich=True)
        insert = small_button("Insert a figure…", self._pick, f"{name}.insert")
        insert.setToolTip("Put in a number that follows the model, and each student’s variant")
        self.set_label(label)
        self.setLayout(column(row(self._label, 1, insert), self.box, self._reading, spacing=2))

    def set_label(self, label: str) -> None:
        self._label.setText(label)
        self.box.setAccessibleName(label)

    def refresh(self) -> None:
        words, reading = getattr(self._host.step, self._name), ""
        self.box.show_text(words)
        if self._host.quantities and "{" in words and "{table}" not in words:
            with suppress(InputError):
                reading = f"Reads: {self._host.quantities.html(words)}"
        self._reading.setText(reading)
        self._reading.setVisible(bool(reading))

    def _pick(self) -> None:
        self._host.pick_quantity("Click the figure to put into your words.", self._insert)

    def _insert(self, quantity: Quantity) -> None:
        self.box.insertPlainText(self._host.placeholder(quantity))
        self.box.setFocus()
