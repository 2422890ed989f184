"""The editor's rows for a question's choices."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QLineEdit, QRadioButton

from gnb_desktop.study.lessons.authoring.drafting import RIGHT, WRONG
from gnb_desktop.study.state.lesson import MOST_CHOICES, Choice
from gnb_desktop.ui.widgets.layouts import column, frame, row


class ChoiceList(QFrame):
    """A row for each choice, and an empty one to write in. Rewording a choice keeps its conditions."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._group.idClicked.connect(self._mark)
        self._boxes = [QLineEdit() for _ in range(MOST_CHOICES)]
        self._rows = [self._make_row(index, box) for index, box in enumerate(self._boxes)]
        self._conditions = [WRONG] * MOST_CHOICES
        self._right: int | None = None
        self.setLayout(column(*self._rows, spacing=3))

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The written choices, or one blank one, without which the step would seem to have no question."""
        rows = zip((box.text().strip() for box in self._boxes), self._conditions, strict=True)
        return tuple(Choice(text, when) for text, when in rows if text) or (Choice("", WRONG),)

    def show_choices(self, choices: tuple[Choice, ...]) -> None:
        written = [choice for choice in choices if choice.text]
        for index, box in enumerate(self._boxes):
            choice = written[index] if index < len(written) else Choice("", WRONG)
            box.setText(choice.text)
            box.setCursorPosition(0)
            self._conditions[index] = choice.when
            self._rows[index].setVisible(index <= max(len(written), 1))
        self.show_right(None)

    def show_right(self, when: tuple[str, ...] | None) -> None:
        """Tick the row with these conditions, or else one that was marked before it had any words."""
        known = [each for each in (when, RIGHT) if each in self._conditions and each is not None]
        self._right = self._conditions.index(known[0]) if known else None
        # An exclusive group cannot be left with no tick.
        self._group.setExclusive(False)
        for index, button in enumerate(self._group.buttons()):
            button.setChecked(index == self._right)
        self._group.setExclusive(True)

    def _make_row(self, index: int, box: QLineEdit) -> QFrame:
        right = QRadioButton()
        right.setObjectName(f"editor.right[{index + 1}]")
        right.setAccessibleName(f"Choice {index + 1} is right")
        self._group.addButton(right, index)
        box.setObjectName(f"editor.choice[{index + 1}]")
        box.setAccessibleName(f"Choice {index + 1}")
        box.setPlaceholderText("Type a choice")
        box.setMaxLength(300)
        box.textEdited.connect(partial(self._written, index))
        return frame(row(right, box, spacing=0))

    def _written(self, index: int, _: str) -> None:
        self._rows[min(index + 1, MOST_CHOICES - 1)].show()
        self.edited.emit()

    def _mark(self, right: int) -> None:
        if right != self._right:
            self._conditions = [RIGHT if index == right else WRONG for index in range(MOST_CHOICES)]
            self.edited.emit()
