"""The gradebook: students by questions, what to teach again, written answers, notes, and handing out."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QAbstractItemView, QFrame, QMenu, QStackedWidget, QTabBar, QWidget

from gnb_desktop.study.homework.gradebook import Student
from gnb_desktop.study.homework.marking import Paper
from gnb_desktop.study.state.homework_rules import MOST_VERSIONS
from gnb_desktop.ui.lessons.homework.marking import JOBS, Marking
from gnb_desktop.ui.lessons.homework.remarks import WrittenAnswers
from gnb_desktop.ui.lessons.homework.widgets import JobLine
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.choices import Picker, Switch
from gnb_desktop.ui.widgets.inputs.numbers import NumberBox
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid
from gnb_desktop.wording import clipped, counted

_DROP = "Drop a folder of hand-ins here, or the zip from Moodle or Canvas."
_KEY = "Click a mark to see the student’s screen, or to change it.   ✎ changed   ? to mark   – no answer"
_DOUBT_KEY = "⚠ does not match the class list: click the id to say whose hand-in it is."
_BEFORE_MARKS, _ID_COLUMN, _NOTES_TAB = 3, 1, 3


class GradebookPage(QFrame):
    def __init__(
        self, marking: Marking, review: Callable[[Student, int], object], leave: Callable[[], object]
    ) -> None:
        super().__init__()
        self.setObjectName("gradebook")
        self._marking, self._review, self._homework = marking, review, marking.master.homework
        self._students: list[Student] = []
        self._status = Line(role="muted", id="gradebook.status", stretch=True)
        self._written = WrittenAnswers(marking)
        self._tabs, self._stack = QTabBar(expanding=False, drawBase=False), QStackedWidget()
        self._tabs.setObjectName("gradebook.tab")
        self._tabs.setAccessibleName("Parts of the gradebook")
        self._questions = Grid("gradebook.questions", "How each question went")
        for part in (
            self._make_marks(),
            self._questions,
            self._written,
            self._make_notes(),
            self._make_out(),
        ):
            self._tabs.addTab("")
            self._stack.addWidget(part)
        self._tabs.setTabVisible(2, any(each[0].written for each in self._homework.steps))
        self._tabs.setCurrentIndex(marking.tab)
        self._tabs.currentChanged.connect(self._refresh)
        status = row(Line(f"Kept in {marking.master.file.path.name} as you go", role="small"))
        status.insertWidget(0, self._status, 1)
        content = (self._make_head(leave), status, JobLine(marking.window.workspace, JOBS), self._tabs)
        self.setLayout(column(*content, self._stack, margins=(20, 12, 20, 12), spacing=6))
        self.setFocusProxy(self._tabs)
        marking.changed.connect(self._refresh)
        self._refresh()
        self._marks.setCurrentIndex(self._marks.cells.index(*marking.cell))

    def _make_head(self, leave: Callable[[], object]) -> QWidget:
        marking, names = self._marking, Switch("Hide the names", id="gradebook.hide_names")
        names.show_value(marking.hides_names)
        names.chosen.connect(marking.hide_names)
        add = Button("Add", id="gradebook.add")
        add.setMenu(menu := QMenu(add))
        marking.window.command(menu, "gradebook.add.folder", "A folder of hand-ins…", marking.ask_folder)
        marking.window.command(menu, "gradebook.add.files", "A zip, or hand-ins…", marking.ask_files)
        marking.window.command(menu, "gradebook.add.list", "A class list…", marking.ask_class_list)
        close = Button("Close", leave, id="gradebook.close")
        close.pressed.connect(marking.leaving)
        head = row(names, add, close, spacing=12)
        head.insertWidget(0, Line(self._homework.title, role="heading", stretch=True), 1)
        return frame(head)

    def _make_marks(self) -> QWidget:
        self._marks = Grid("gradebook.marks", "Marks")
        self._marks.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self._marks.clicked.connect(self._open)
        self._marks.activated.connect(self._open)
        self._marks.horizontalHeader().setMinimumSectionSize(px(64))
        feedback = Button("Feedback sheets…", self._marking.save_feedback, id="gradebook.feedback")
        csv = Button("Save as CSV…", self._marking.save_csv, id="gradebook.csv", role="primary")
        foot = row(feedback, csv)
        self._key = Text(role="small", id="gradebook.key")
        foot.insertWidget(0, self._key, 1)
        self._filled = frame(column(self._marks, foot))
        choose = Button("Choose a folder…", self._marking.ask_folder, id="gradebook.choose", role="primary")
        hint = row(1, Line(_DROP, role="strong"), 1)
        self._empty = frame(column(1, hint, row(1, choose, 1), 1, spacing=14), role="card")
        return frame(column(self._filled, self._empty))

    def _make_notes(self) -> QWidget:
        self._notes = Grid("gradebook.notes", "Notes on files and students")
        self._instead = Button("Count this hand-in instead", self._count_instead, id="gradebook.instead")
        self._note = Text(id="gradebook.note")
        self._notes.selectionModel().currentRowChanged.connect(self._show_note)
        self._owner = Picker("Whose hand-in it is")
        self._owner.setObjectName("gradebook.owner")
        self._owner.setFixedWidth(px(260))
        self._owner.chosen.connect(self._give_to)
        self._whose = frame(row(Line("It belongs to"), self._owner))
        foot = row(self._whose, self._instead)
        foot.insertWidget(0, self._note, 1)
        layout = column(self._notes, foot, 1)
        layout.setStretchFactor(self._notes, 1000)
        return frame(layout)

    def _make_out(self) -> QWidget:
        versions = NumberBox("Versions", limits=(1, MOST_VERSIONS), whole=True, id="gradebook.versions")
        versions.setFixedWidth(px(56))
        versions.show_value(4)
        versions.refused.connect(self._marking.window.complain)

        def print_versions() -> None:
            self._marking.save_versions(int(versions.value))

        copy = Button("Save the students’ copy…", self._marking.save_copy, id="gradebook.copy")
        paper = Button("Save as PDF…", print_versions, id="gradebook.paper")
        rows = (
            Line("On screen", role="strong"),
            Text("The copy holds no key and none of the marks. Saved again, it gives the same numbers."),
            row(copy, 1, margins=(0, 0, 0, 14)),
            Line("On paper", role="strong"),
            Text("Each version has its own numbers. Their keys follow the last one."),
            row(Line("Versions"), versions, paper, 1),
        )
        return frame(column(*rows, 1, margins=(0, 10, 0, 0)))

    def _refresh(self) -> None:
        marking, book = self._marking, self._marking.book
        waiting, notes = sum(each.waiting for each in book.questions), len(book.findings)
        written = f"Written answers ({waiting})" if waiting else "Written answers"
        titles = ("Marks", "Questions", written, f"Notes ({notes})" if notes else "Notes", "Hand out")
        for place, title in enumerate(titles):
            self._tabs.setTabText(place, title)
        self._status.setText(self._summary())
        marking.tab = self._tabs.currentIndex()
        self._stack.setCurrentIndex(marking.tab)
        shows = (self._show_marks, self._show_questions, self._written.refresh, self._show_notes)
        if marking.tab < len(shows):
            shows[marking.tab]()

    def _summary(self) -> str:
        book, out_of = self._marking.book, self._homework.out_of
        if not book.papers:
            return (
                f"{counted(len(self._homework.questions), 'question')} · out of {out_of:g} · no hand-ins yet"
            )
        mean, missing = (
            sum(map(book.total, book.papers)) / len(book.papers),
            len(book.students) - len(book.papers),
        )
        parts = (f"{len(book.papers):,} handed in", f"{missing:,} missing" if missing else "")
        waiting = any(book.points(it, i) is None for it in book.papers for i in self._homework.questions)
        average = f"mean so far {mean:.1f} of {out_of:g}" if waiting else f"mean {mean:.1f} of {out_of:g}"
        return " · ".join(filter(None, (*parts, average)))

    def _show_marks(self) -> None:
        self._students, questions = self._marking.students(), self._homework.questions
        self._key.setText(f"{_KEY}\n{_DOUBT_KEY}" if any(map(self._in_doubt, self._students)) else _KEY)
        self._filled.setVisible(bool(self._students))
        self._empty.setVisible(not self._students)
        headers = ("Name", "Id", "Total", *(f"Step {index + 1}" for index in questions))
        self._marks.show_cells(headers, len(self._students), partial(self._cell, questions), text_columns=2)
        self._marks.start_widths({0: 210, 1: 120})

    def _in_doubt(self, student: Student) -> bool:
        book, paper = self._marking.book, student.paper
        if paper is None or self._marking.hides_names:
            return False
        return not book.records.owner(paper) and bool(book.doubt(paper))

    def _cell(self, questions: list[int], row: int, column: int) -> str | Cell:
        student, book, colours = self._students[row], self._marking.book, theme.now()
        if column == _ID_COLUMN and self._in_doubt(student):
            return Cell(f"⚠ {student.id}", colours.bad, theme.tint(colours.bad, 0.08), bold=True)
        if column < _BEFORE_MARKS - 1:
            return (student.name, student.id)[column]
        if (paper := student.paper) is None:
            return Cell("missing" if column < _BEFORE_MARKS else "", colours.bad)
        if column < _BEFORE_MARKS:
            return Cell(f"{book.total(paper):g}", bold=True)
        index = questions[column - _BEFORE_MARKS]
        points, result = book.points(paper, index), paper.results[index]
        if points is None:
            return Cell("?", colours.accent, bold=True)
        if book.remark(paper, index).points is not None:
            return Cell(f"✎ {points:g}", fill=theme.tint(colours.accent, 0.1))
        if not result.tries:
            return Cell("–", colours.muted)
        sign, colour = ("✓", colours.good) if result.right else ("✗", colours.bad)
        return Cell(f"{sign} {points:g}", colour, theme.tint(colour, 0.08))

    def _open(self, cell: QModelIndex) -> None:
        # A double click would open it twice.
        if self.isVisible():
            self._marking.cell = cell.row(), cell.column()
            if cell.column() == _ID_COLUMN and self._in_doubt(student := self._students[cell.row()]):
                self._tabs.setCurrentIndex(_NOTES_TAB)
                self._select_note(student.paper)
                self._owner.setFocus()
                return
            index = self._homework.questions[max(cell.column() - _BEFORE_MARKS, 0)]
            self._review(self._students[cell.row()], index)

    def _show_questions(self) -> None:
        book, rows = self._marking.book, []
        for each in book.questions:
            count, right = len(book.papers), Cell(f"{each.waiting} to be marked" if each.waiting else "–")
            if count and not each.waiting:
                is_weak = each.right < count / 2
                share = f"{each.right / count:.0%}  ({each.right} of {count})"
                right = Cell(share, theme.now().bad if is_weak else None, bold=is_weak)
            mistakes = "; ".join(f"{name} ({students})" for name, students in each.mistakes)
            rows.append((f"{each.index + 1}. {each.title}", right, str(each.unanswered or ""), mistakes))
        headers = ("Question", "Full points", "No answer", "Commonest mistakes, at any try")
        self._questions.show_rows(headers, rows, text_columns=len(headers))
        self._questions.start_widths({0: 280, 1: 150, 2: 90})

    def _show_notes(self) -> None:
        found = [] if self._marking.hides_names else self._marking.book.findings
        self._notes.show_rows(("File or student", "Note"), [(it.subject, it.text) for it in found], 2)
        self._notes.start_widths({0: 400})
        if found and not self._notes.currentIndex().isValid():
            self._notes.selectRow(0)
        self._notes.setVisible(bool(found))
        self._show_note()

    def _show_note(self) -> None:
        place, found = self._notes.currentIndex().row(), self._marking.book.findings
        picked = found[place] if 0 <= place < min(len(found), self._notes.cells.rows) else None
        self._instead.setVisible(picked is not None and picked.instead is not None)
        self._show_owner(picked.in_doubt if picked else None)
        if self._marking.hides_names:
            self._note.setText("The notes name students, so they are hidden too.")
        elif picked is not None:
            self._note.setText(f"{picked.subject}\n{picked.text}")
        else:
            self._note.setText("" if found else "Nothing to note. Add a class list to see who is missing.")

    def _show_owner(self, paper: Paper | None) -> None:
        book = self._marking.book
        self._whose.setVisible(paper is not None)
        if paper is not None:
            names = {
                it.id: f"{clipped(it.name)} ({clipped(it.id)}){'' if it.paper else ' · missing'}"
                for it in book.possible_owners
            }
            self._owner.set_options({"": f"{clipped(paper.hand_in.sitting.student)}, as typed"} | names)
            self._owner.show_value(book.records.owner(paper))

    def _give_to(self, student: str) -> None:
        if paper := self._marking.book.findings[self._notes.currentIndex().row()].in_doubt:
            self._marking.change(lambda records: records.with_owner(paper, student))
            # The notes have changed places.
            self._select_note(paper)

    def _select_note(self, paper: Paper | None) -> None:
        doubted = [each.in_doubt for each in self._marking.book.findings]
        if paper in doubted:
            self._notes.selectRow(doubted.index(paper))

    def _count_instead(self) -> None:
        if paper := self._marking.book.findings[self._notes.currentIndex().row()].instead:
            self._marking.change(lambda records: records.with_chosen(paper))
