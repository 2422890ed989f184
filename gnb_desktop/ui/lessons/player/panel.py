"""The panel that shows one step of a lesson: beside the tabs or, for a problem on paper, in their place."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.lessons.player.answering import Answering, ChoiceButton
from gnb_desktop.ui.lessons.player.dots import standings, step_dots
from gnb_desktop.ui.lessons.player.feedback import paragraphs, warning
from gnb_desktop.ui.lessons.player.player import Player
from gnb_desktop.ui.lessons.player.terms import Prose
from gnb_desktop.ui.lessons.side_panel import WIDTH, SidePanel, close_button
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row, scrolling

# The widest tab needs this much. The panel gives up some of its own width to leave it that.
_TAB, _NARROWEST = 924, 200
_PAPER = 1080
_ANY_WIDTH = 2**24 - 1


class LessonPanel(SidePanel):
    def __init__(self, player: Player, show_home: Callable[[], object], outside: QWidget) -> None:
        super().__init__("lesson.panel", "Lesson", outside)
        self._player = player
        self._page: Page | None = None
        self._shown: object = None
        self._marks: object = None
        self._on_paper, self._width = False, px(WIDTH)
        self._answering: Answering | None = None
        self._dots = QWidget()
        self._name, self._place = Line(role="small", id="lesson.name"), Line(role="small", id="lesson.place")
        home = self._all_lessons = close_button("All lessons and practice", "lesson.home")
        home.setText("☰")
        home.clicked.connect(lambda: show_home())
        close = close_button("Close the lesson", "lesson.close")
        close.clicked.connect(player.close)
        title = row(self._name, 1, home, close, spacing=0)
        self._head = column(title, self._place, self._dots, margins=(14, 8, 10, 0), spacing=0)
        self._body = self._make_body()
        self._area = scrolling(self._body)
        sheet = frame(column(self._head, self._area, self._make_foot(), spacing=6))
        sheet.setMaximumWidth(px(_PAPER))
        centred = row(1, 1, spacing=0)
        centred.insertWidget(1, sheet, 1000)
        self.setLayout(centred)

    def _make_body(self) -> QWidget:
        self._title, self._text = Text(role="heading", id="lesson.title"), Prose("lesson.text")
        self._title.setStyleSheet(f"font-size: {px(18)}px")
        self._title.setMinimumWidth(1)
        self._text.defined.connect(self._define)
        self._formula = Formula(id="lesson.formula", size=17)
        self._story, self._work = column(self._text, self._formula, spacing=10), column()
        self._sides = column(self._story, self._work, spacing=10)
        # For what a teacher adds to a student's step.
        self.below_work = column()
        content = (self._title, self._sides, self.below_work)
        return frame(column(*content, 1, margins=(14, 2, 14, 4), spacing=10))

    def _make_foot(self) -> QBoxLayout:
        self._definition = Text(role="card", id="lesson.definition", rich=True)
        self._definition.setMargin(px(8))
        self._definition.hide()
        self._notice = Text(id="lesson.notice", rich=True)
        self._notice.setMinimumWidth(1)
        self._return = Button("Return to step", partial(self._player.turn, 0), id="lesson.return")
        self._return.setToolTip("Put the data, the settings and the tab back as this step has them")
        self._back = Button("Back", partial(self._player.turn, -1), id="lesson.back")
        self._see = Button("See it in the app", self._player.see_in_app, id="lesson.see")
        self._next = self.home = Button("Next", partial(self._player.turn, 1), id="lesson.next")
        # Enter then presses the button that has the keyboard, as it checks a typed answer.
        for button in (self._back, self._return, self._see, self._next):
            button.setAutoDefault(True)
        turning = row(self._back, 1, self._see, self._next)
        return column(
            self._definition, self._notice, self._return, turning, margins=(12, 0, 12, 10), spacing=6
        )

    @property
    def choices(self) -> list[ChoiceButton]:
        return self._answering.choices if self._answering else []

    def fit(self, window_width: int) -> None:
        self._width = min(max(window_width - px(_TAB), px(_NARROWEST)), px(WIDTH))
        self._lay_out()

    def fill_window(self, on_paper: bool) -> None:
        if on_paper != self._on_paper:
            self._on_paper = on_paper
            self._lay_out()

    def _lay_out(self) -> None:
        """Put the problem beside the work on paper, and otherwise above it."""
        paper, direction = self._on_paper, QBoxLayout.Direction
        self.setMinimumWidth(0 if paper else self._width)
        self.setMaximumWidth(_ANY_WIDTH if paper else self._width)
        self._sides.setDirection(direction.LeftToRight if paper else direction.TopToBottom)
        self._text.enlarge(paper)
        self._sides.setSpacing(px(40 if paper else 10))
        for side in (self._story, self._work):
            self._sides.setStretchFactor(side, int(paper))
            self._sides.setAlignment(side, Qt.AlignmentFlag.AlignTop if paper else Qt.AlignmentFlag(0))
        if self._answering:
            self._answering.widen(paper)

    def show_session(self, session: Session, project: Project) -> None:
        wandered, stale = session.has_wandered(project), session.is_stale(project)
        # A drag changes none of these, so it costs nothing more here.
        if (shown := (session, wandered, stale, self._on_paper)) == self._shown:
            return
        self._shown, run, page = shown, session.run, session.page
        self._show_place(session)
        if page is None or page is not self._page:
            self._show_page(page, session.problem and f"⚠ {session.problem}")
        is_open = self._answering is not None and not run.settled
        if run.homework:
            is_open = is_open and session.opened_from != "gradebook" and run.outcome(run.step) != "recorded"
        if self._answering:
            was_open = self._next.property("role") != "primary"
            if was_open and not is_open and self.has_keyboard:
                self._next.setFocus()
            self._answering.show_session(session, wandered, stale)
        self._notice.setText(warning(session.drift))
        self._notice.setVisible(bool(session.drift))
        self._return.setVisible(wandered)
        self._see.setVisible(self._on_paper and not is_open and not run.homework)
        if self._next.property("role") != (role := "" if is_open else "primary"):
            self._next.set_role(role)

    def focus(self) -> None:
        inputs = self._answering.inputs if self._answering and not self._next.property("role") else ()
        next((widget for widget in inputs if widget.isVisibleTo(self)), self._next).setFocus()

    def take_keyboard(self) -> None:
        """Focus a new page, unless the student is going back through the lesson with its Back button."""
        if not self._back.hasFocus():
            self.focus()
            if self._answering:
                self._answering.focus_before_choices()

    def _show_place(self, session: Session) -> None:
        run, steps = session.run, session.run.lesson.steps
        self._name.setText(run.lesson.title)
        self._all_lessons.setVisible(not run.homework)
        place = "Problem {number} of {count}" if run.lesson.is_practice else "Step {number} of {count}"
        if run.is_retry and steps[run.step].vary:
            place = "Step {number} of {count} · new numbers"
        if run.homework:
            place = "Step {number} of {count} · {name}"
        name = run.homework.name if run.homework else ""
        self._place.setText(place.format(number=run.step + 1, count=len(steps), name=name))
        self._title.setText(steps[run.step].title)
        self._back.setEnabled(run.step > 0)
        self._next.set_text("Next" if run.step + 1 < len(steps) else "Finish")
        if (marks := (steps, run.step, standings(run, session.passed))) != self._marks:
            self._marks, old = marks, self._dots
            self._dots = step_dots(run, self._player.go_to, "lesson.dot", run.step, session.passed)
            _discard(old)
            self._head.addWidget(self._dots)
            self._dots.show()

    def _show_page(self, page: Page | None, problem: str) -> None:
        self._page = page
        self._text.setText(paragraphs(page.text) if page else escape(problem or "Working…"))
        self._text.setVisible(bool(self._text.text()))
        self._formula.show_lines(*(page.formula if page else ()))
        self._formula.setVisible(bool(page and page.formula))
        if self._answering:
            _discard(self._answering)
        self._answering = Answering(self._player, page) if page and page.step.kind != "read" else None
        if self._answering:
            self._answering.widen(self._on_paper)
            self._answering.spoke.connect(self._scroll_soon)
            self._answering.question.defined.connect(self._define)
            self._answering.feedback.defined.connect(self._define)
            self._work.addWidget(self._answering)
            self._answering.show()
        self._define("")
        self._area.verticalScrollBar().setValue(0)

    def _define(self, html: str) -> None:
        self._definition.setText(html)
        self._definition.setVisible(bool(html))

    def _scroll_soon(self, top: QWidget, bottom: QWidget) -> None:
        """Bring `top` into sight once it is laid out, with as much as fits down to `bottom`."""

        def scroll() -> None:
            bar, body = self._area.verticalScrollBar(), self._body
            start, end = top.mapTo(body, QPoint()).y(), bottom.mapTo(body, QPoint(0, bottom.height())).y()
            bar.setValue(min(max(bar.value(), end - bar.pageStep()), start))

        QTimer.singleShot(30, top, scroll)


def _discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()
