"""The question of a step, with all that answers it: the calculator box, its parts, choices or words."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame, QLineEdit, QSizePolicy, QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.answers.calculator import LONGEST
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.state.lesson_run import Attempt
from gnb_desktop.ui.lessons.player.feedback import coloured, feedback, paragraphs, receipt, solution, warning
from gnb_desktop.ui.lessons.player.player import Player
from gnb_desktop.ui.lessons.player.terms import Prose
from gnb_desktop.ui.lessons.player.writing import WritingBox
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.labels import Button, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row

_EMPTY = "Type a number first."


class ChoiceButton(Button):
    """A button whose words wrap."""

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__("", clicked)
        self.choice, self.label = text, Text(text)
        self.label.setStyleSheet(f"color: {theme.now().ink}")
        self.setAccessibleName(text)
        self.setCheckable(True)
        self.setAutoDefault(True)
        self._box = column(self.label, margins=(10, 6, 8, 6))
        self.setLayout(self._box)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()


def _calculator(id: str, name: str, typed: Callable[[str], object], check: Callable[[], object]) -> QLineEdit:
    box = QLineEdit()
    box.setObjectName(id)
    box.setAccessibleName(name)
    box.setToolTip("A number, or a calculation with + − * / ^, brackets, sqrt, exp, ln, pi and %")
    box.setMaxLength(LONGEST)
    box.textEdited.connect(typed)
    box.returnPressed.connect(check)
    return box


class _PartRow(QFrame):
    """One part of a calculation. Its note is the value while it is typed, and then the verdict."""

    solved = Signal()
    missed = Signal()

    def __init__(self, player: Player, page: Page, index: int) -> None:
        super().__init__()
        self._player, self._page, self._index = player, page, index
        self._attempt: Attempt | None = None
        id, label = f"lesson.part.{index}", Text(page.parts[index].quantity.label)
        label.setMinimumWidth(1)
        self.box = _calculator(id, label.text(), lambda text: player.type_answer(text, index), self._check)
        self._button = Button("Check", self._check, id=f"{id}.check")
        self._button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._note = Text(id=f"{id}.note", role="small", rich=True)
        self._button.setFixedWidth(px(66))
        self._asking = column(label, row(self.box, self._button, spacing=6), spacing=2)
        self.setLayout(column(self._asking, self._note, spacing=2))

    def widen(self, wide: bool) -> None:
        direction = QBoxLayout.Direction
        self._asking.setDirection(direction.LeftToRight if wide else direction.TopToBottom)
        for place in range(2):
            self._asking.setStretch(place, int(wide))

    def show_text(self, text: str, attempt: Attempt | None) -> None:
        # Not while it is being typed, which would move the cursor or fill a box that has just been emptied.
        if attempt != self._attempt or not self.box.isModified():
            self._attempt = attempt
            self.box.setText(text)
        text = self.box.text()
        right = attempt is not None and attempt.right
        self.box.setReadOnly(right)
        self._button.setEnabled(not right)
        self._button.set_text("✓" if right else "Check")
        if attempt is None or attempt.text != text:
            self._say(escape(self._page.typed_value(text, self._index)))
        elif right:
            self._say(coloured(f"✓ {escape(self._page.parts[self._index].quantity.text)}", theme.now().good))
        else:
            self._say(f"{coloured('✗', theme.now().bad)} {escape(self._hint(text) or 'Try again.')}")

    def _hint(self, text: str) -> str:
        try:
            return self._page.mark(text, self._index).hint
        except InputError as error:
            return str(error)

    def _say(self, html: str) -> None:
        self._note.setText(html)
        self._note.setVisible(bool(html))

    def _check(self) -> None:
        given = self.box.text().strip()
        try:
            if not self.box.isReadOnly():
                self._player.check_part(self._index, given)
        except InputError as error:
            self._say(warning(str(error) if given else _EMPTY))
        if self.box.isReadOnly():
            self.solved.emit()
        else:
            self.missed.emit()


class Answering(QFrame):
    """The question of one page. A new one is made for each page."""

    # Carries the first and the last widget of something new to read.
    spoke = Signal(QWidget, QWidget)

    def __init__(self, player: Player, page: Page) -> None:
        super().__init__()
        self._player, self._page, step = player, page, page.step
        self._shown: object = None
        self._wide = False
        self.question, self.feedback = Prose("lesson.question"), Prose("lesson.feedback")
        lead = "Guess first." if step.guess else "Your goal." if step.kind == "goal" else "Your turn."
        self.question.setText(f"{coloured(lead, theme.now().accent)} {paragraphs(page.question)}")
        self._box = _calculator("lesson.answer", "Your answer", player.type_answer, self._check)
        self._box.setPlaceholderText(page.form_of_answer)
        self._value = Text(role="muted", id="lesson.value")
        self._value.setMinimumWidth(1)
        self._is_noticed = is_noticed = step.kind == "goal" and player.notices_goals
        words = "Give me a hint" if is_noticed else "Reveal" if step.guess else "Check"
        if sitting := player.session and player.session.run.homework:
            words = "Check" if sitting.rules.tells(step) else "Record"
        self._checker = Button(words, self._check, id="lesson.check", role="" if is_noticed else "primary")
        self.choices = [ChoiceButton(text, partial(self._answer_with, text)) for text in page.choices]
        self._choices = frame(column(*self.choices, spacing=5), id="lesson.choices")
        self._choices.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._rows: list[_PartRow] = []
        self._part_box = column(Text("Or take it in parts:", role="strong"), spacing=6)
        self._parts = frame(self._part_box, id="lesson.parts")
        self._solution = Text(id="lesson.solution", rich=True)
        self._solution.setMinimumWidth(1)
        self._show = Button("Show me the answer", player.give_up, id="lesson.show")
        self._hint = Button("Give me a hint", self._take_hint, id="lesson.hint")
        for button in (self._checker, self._hint, self._show):
            button.setAutoDefault(True)
        self._entry = frame(column(row(self._box, self._checker), self._value, spacing=2))
        self._writing = WritingBox(player.type_answer) if step.written else None
        inputs = (self._entry, self._choices, *filter(None, [self._writing]))
        after = (self._hint, self._show, self._parts, self._solution)
        self.setLayout(column(self.question, *inputs, self.feedback, *after, spacing=10))
        self._box.setVisible(step.kind == "number")
        self._choices.setVisible(step.kind == "choice")

    @property
    def inputs(self) -> tuple[QWidget, ...]:
        """What can take the keyboard while the question is open, best first."""
        return (self._writing.box,) if self._writing else (self._box, *self.choices, self._checker)

    def widen(self, wide: bool) -> None:
        """Set the words larger and each part's label beside its box, or else the label above it."""
        self._wide = wide
        self.question.enlarge(wide)
        self.feedback.enlarge(wide)
        for part in self._rows:
            part.widen(wide)

    def focus_before_choices(self) -> None:
        """Take the keyboard off a choice, which its colour would make look like the answer."""
        if any(button.hasFocus() for button in self.choices):
            self._choices.setFocus()

    def show_session(self, session: Session, wandered: bool, stale: bool) -> None:
        run, page, kind = session.run, self._page, self._page.step.kind
        answer, settled = run.answer(run.step), run.settled
        reviewing = session.opened_from == "gradebook"
        settled = settled or reviewing
        if self._writing:
            self._writing.box.setReadOnly(reviewing)
            # It has no verdict, so all else stays as it is for a question not yet answered.
            self._writing.show_text(run.box_text)
            answer = None
        news = answer and (answer.verdict, answer.tries)
        if news != self._shown or not self._box.isModified():
            self._box.setText(run.box_text)
        self._box.setReadOnly(settled)
        self._value.setText(page.typed_value(self._box.text()) if kind == "number" else "")
        self._value.setVisible(kind == "number" and not settled)
        self._checker.setVisible(not settled)
        self._entry.setVisible(kind == "number" or (kind == "goal" and not settled))
        for button in self.choices:
            button.setChecked(answer is not None and button.choice == answer.given)
            button.setEnabled(not settled)
            # Once it is settled, the room goes to the explanation.
            button.setVisible(not settled or button.isChecked())
        is_practice = run.lesson.is_practice and not run.homework
        self._hint.setVisible(is_practice and kind == "number" and answer is None)
        self._show.setVisible(answer is not None and not settled and not run.homework)
        self._show_parts(session)
        self._solution.setText(worked := solution(page, answer) if answer and not run.homework else "")
        self._solution.setVisible(bool(worked))
        if run.homework:
            said = "" if reviewing else receipt(page, run)
        elif answer:
            stale = stale or (kind == "number" and run.box_text.strip() != answer.given)
            said = feedback(page, answer, wandered=wandered, stale=stale, asks_for_hints=self._is_noticed)
        else:
            said = ""
        self._say(said, scroll=news != self._shown)
        self._shown = news

    def _show_parts(self, session: Session) -> None:
        self._parts.setVisible(session.parts_are_open)
        if not session.parts_are_open:
            return
        for index in range(len(self._rows), len(self._page.parts)):
            self._rows.append(part := _PartRow(self._player, self._page, index))
            part.solved.connect(self._focus_next_part)
            part.missed.connect(partial(self.spoke.emit, part, part))
            self._part_box.addWidget(part)
            part.widen(self._wide)
            part.show()
        answer = session.run.answer(session.run.step)
        for index, part in enumerate(self._rows):
            part.show_text(session.run.part_text(index), answer.at_part(index) if answer else None)

    def _focus_next_part(self) -> None:
        box = next((part.box for part in self._rows if not part.box.isReadOnly()), self._box)
        box.setFocus()
        box.selectAll()
        self.spoke.emit(box, box)

    def _say(self, html: str, scroll: bool = True) -> None:
        if html != self.feedback.text():
            self.feedback.setText(html)
        self.feedback.setVisible(bool(html))
        if html and scroll:
            # Of the parts, only the first: all of them would push the question's figures out of sight.
            below = (*self._rows[:1], self._show, self._solution)
            self.spoke.emit(self.feedback, next((w for w in below if w.isVisibleTo(self)), self.feedback))

    def _take_hint(self) -> None:
        self._box.setFocus()
        self._player.take_hint()

    def _check(self) -> None:
        if not self._box.isReadOnly():
            self._answer_with(self._box.text().strip())

    def _answer_with(self, given: str) -> None:
        try:
            self._player.check(given)
        except InputError as error:
            self._say(warning(str(error) if given or self._page.step.kind == "goal" else _EMPTY))
