"""The teacher's own mark and comment for one answer, and the page of written answers."""

from msgspec.structs import replace
from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from gnb_desktop.study.homework.gradebook import LONGEST_COMMENT, Remark, Student
from gnb_desktop.study.homework.marking import Paper
from gnb_desktop.ui.lessons.homework.marking import Marking
from gnb_desktop.ui.lessons.player.feedback import paragraphs
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.choices import Picker
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row, scrolling
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.wording import clipped
from gnb_desktop.work import drain


class RemarkBox(QFrame):
    """A mark, which is the marking's own while its box is empty, and a comment for the student."""

    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking = marking
        self._answer: tuple[Paper, int] | None = None
        self._refusal = ""
        self.points = NumberBox("Mark", step=0.5, blank="none", id="gradebook.mark")
        self.points.setFixedWidth(px(64))
        self.points.entered.connect(self._marked)
        self.points.refused.connect(self._refused)
        self._out_of = Line(role="muted")
        self._comment = QPlainTextEdit(placeholderText="A comment for the student", tabChangesFocus=True)
        self._comment.setObjectName("gradebook.comment")
        self._comment.setAccessibleName("Comment")
        self._comment.setFixedHeight(px(70))
        self._comment.textChanged.connect(self._commented)
        self._lapsed = Text(role="muted", id="gradebook.lapsed")
        self.setLayout(column(self._lapsed, row(Line("Mark"), self.points, self._out_of, 1), self._comment))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        marking.leaving.connect(self.finish_typing)

    def finish_typing(self) -> None:
        """Enter a half-typed mark, since a click on a button leaves the keyboard in its box."""
        self.points.editingFinished.emit()

    def show_answer(self, paper: Paper, index: int) -> None:
        self.finish_typing()
        self._answer, book = (paper, index), self._marking.book
        remark, right = book.remark(paper, index), paper.results[index].right
        full = book.homework.rules.points[index]
        self.points.limits = (0, full)
        self.points.setPlaceholderText("none" if right is None else f"{full * right:g}")
        self.points.show_value(remark.points)
        self._out_of.setText(f"of {full:g}")
        self._lapsed.setText(lapsed := book.lapsed(paper, index))
        self._lapsed.setVisible(bool(lapsed))
        with QSignalBlocker(self._comment):
            self._comment.setPlainText(remark.comment)

    def _refused(self, reason: str) -> None:
        self._refusal = reason
        self._marking.window.complain(reason)

    def _marked(self, points: float | None) -> None:
        message = self._marking.window.central_widget.message
        if self._refusal and self._refusal in message.text.text():
            message.dismiss()
        self._change(points=points)

    def _commented(self) -> None:
        if len(text := self._comment.toPlainText()) > LONGEST_COMMENT:
            self._marking.window.complain(
                f"Only the first {LONGEST_COMMENT:,} characters of a comment are kept."
            )
        self._change(comment=text[:LONGEST_COMMENT].encode(errors="replace").decode())

    def _change(self, **changes: object) -> None:
        if self._answer is not None:
            paper, index = self._answer
            remark: Remark = replace(self._marking.book.remark(paper, index), **changes)
            self._marking.change(lambda it: it.with_remark(paper, index, remark), typing="comment" in changes)


class WrittenAnswers(QFrame):
    """One written question at a time: the class's answers on the left, and one of them to mark."""

    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking, steps = marking, marking.master.homework.steps
        self._students: list[Student] = []
        self._shown: object = None
        titles = {
            index: f"{index + 1}. {each[0].title}" for index, each in enumerate(steps) if each[0].written
        }
        self._question = Picker("Question", titles, id="gradebook.question")
        self._question.chosen.connect(self.refresh)
        self._list = Grid("gradebook.written", "Written answers")
        self._list.selectionModel().currentRowChanged.connect(self._show_answer)
        self._asked, self._model = Text(rich=True), Text(role="muted", rich=True)
        self._text = Text(role="card", id="gradebook.answer")
        self._text.setMargin(px(10))
        self._text.setMinimumWidth(1)
        self._remark = RemarkBox(marking)
        onward = Button("Next answer", self._next, id="gradebook.next", role="primary")
        onward.setAutoDefault(True)
        reading = scrolling(frame(column(self._asked, self._text, self._model, self._remark, 1)))
        self._side = frame(column(reading, row(1, onward)))
        sides = row(spacing=20)
        sides.addLayout(column(self._question, self._list), 1)
        sides.addWidget(self._side, 1)
        self.setLayout(sides)

    def refresh(self) -> None:
        index, book = self._question.value, self._marking.book
        self._students = [it for it in self._marking.students() if it.paper and it.paper.results[index].tries]

        def cell(row: int, column: int) -> str:
            student = self._students[row]
            assert student.paper is not None
            points = book.points(student.paper, index)
            mark = "?" if points is None else f"{points:g}"
            return (student.name, clipped(student.paper.results[index].given, 120), mark)[column]

        self._list.show_cells(("Name", "Answer", "Mark"), len(self._students), cell, text_columns=2)
        self._list.start_widths({0: 170, 2: 60})
        self._side.setVisible(bool(self._students))
        if self._students and not self._list.currentIndex().isValid():
            self._list.selectRow(0)
        self._show_answer()

    def _show_answer(self) -> None:
        place, index = self._list.currentIndex().row(), self._question.value
        if not 0 <= place < len(self._students) or (paper := self._students[place].paper) is None:
            return
        if (shown := (paper.hand_in, index)) != self._shown:
            self._shown = shown
            page = drain(self._marking.pages.of_student(paper.hand_in.sitting.student, index))
            self._asked.setText(paragraphs(page.question))
            self._model.setText(page.why and f"<b>A model answer.</b> {paragraphs(page.why)}")
            self._text.setText(paper.results[index].given)
            self._remark.show_answer(paper, index)

    def _next(self) -> None:
        self._remark.finish_typing()
        self._list.selectRow((self._list.currentIndex().row() + 1) % len(self._students))
        self._remark.points.setFocus()
        self._remark.points.selectAll()
