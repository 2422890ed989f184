"""A student's pages: giving a name and an id, handing in, and a hand-in that has been opened."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report.homework import hand_in_blocks
from gnb_desktop.study.homework.files import HomeworkFile
from gnb_desktop.study.homework.hand_in import (
    HandIn,
    answers_digest,
    file_name,
    hand_in_of,
    read_hand_in,
    resumed,
    write_hand_in,
)
from gnb_desktop.study.homework.homework import Homework
from gnb_desktop.study.homework.suffixes import HAND_IN
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.state.homework_rules import LONGEST_NAME
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.home.home import Home
from gnb_desktop.ui.lessons.home.page import full_page
from gnb_desktop.ui.lessons.homework.widgets import text_box
from gnb_desktop.ui.lessons.player.dots import StepRow, standing_of
from gnb_desktop.ui.state.preferences import (
    HANDED_IN,
    UNFINISHED_HOMEWORK,
    UNFINISHED_TITLE,
    preference,
    set_preference,
    user_folder,
)
from gnb_desktop.ui.widgets.dialogs import ask_where, suggested_path
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, labelled, row
from gnb_desktop.wording import clipped, counted, plural, series
from gnb_desktop.work import drain

_ID = (
    "Type the id that your teacher knows you by. It cannot be changed later, because it chooses any "
    "numbers that differ between students."
)
_TOLD = (
    "You see at once if an answer is right, and have one try at each.",
    "You see at once if an answer is right, and have up to {tries} tries at each.",
)
_UNTOLD = "Your answers are marked after you hand in, and you can change them until then."
_SOME_UNTOLD = (
    "Step {steps} is different: it is marked after you hand in, and you can change it until then.",
    "Steps {steps} are different: they are marked after you hand in, and you can change them until then.",
)
_GUESSES = "Step {steps} is a guess, with one try.", "Steps {steps} are guesses, with one try each."
_CHOICES = "Step {steps} has few choices, so fewer tries.", "Steps {steps} have few choices, so fewer tries."
_UNANSWERED = "Step {steps} is not answered.", "Steps {steps} are not answered."
_NOT_HANDED_IN = "Not handed in yet."
_HANDED_IN = "✓ Handed in, and nothing has changed since. Your teacher needs the file that you saved."
_CHANGED = "⚠ Your answers have changed since you handed in. Hand in again, or the changes will not count."
_LEFT = "⚠ You have not handed in your latest work on “{title}”. Your answers are kept."


class StudentPages(QObject):
    def __init__(self, window: BaseWindow, home: Home, close: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._home, self._player, self._close = window, home, home.player, close
        self._copy: HomeworkFile | None = None
        self._opened: HandIn | None = None
        self._name = self._id = ""
        self._warned = False
        # The homework that is being done, as it was last seen, and where it stood then.
        self._doing: tuple[HomeworkFile, LessonRun] | None = None
        self._status = self._saved_message = ""
        window.workspace.changed.connect(self._warn_if_unkept)
        window.workspace.changed.connect(self._follow_answers)

    @property
    def on_show(self) -> HandIn | None:
        """The hand-in that has been opened or, while homework is being done, what would be handed in."""
        if self._home.shows(self._hand_in_page):
            return self._opened
        now = self._player.session
        return drain(hand_in_of(now.run, now.table)) if now and now.run.homework else None

    def sign_in(self, copy: HomeworkFile) -> None:
        self._copy, self._name, self._id = copy, "", ""
        self._home.open(partial(self._sign_in_page, copy))

    def show_summary(self) -> None:
        if (now := self._player.session) and now.run.homework:
            self._home.open(partial(self._summary_page, now.run))

    def open_hand_in(self, path: Path) -> None:
        try:
            self._opened = read_hand_in(path)
        except InputError as error:
            return self._window.complain(str(error))
        self._window.central_widget.message.dismiss()
        return self._home.open(partial(self._hand_in_page, self._opened))

    def _sign_in_page(self, copy: HomeworkFile) -> QWidget:
        homework = copy.homework
        name = text_box("homework.name", "Your name", self._name, "", LONGEST_NAME)
        id = text_box("homework.id", "Your id", self._id, "", LONGEST_NAME)
        name.textChanged.connect(partial(setattr, self, "_name"))
        id.textChanged.connect(partial(setattr, self, "_id"))
        name.returnPressed.connect(id.setFocus)
        id.returnPressed.connect(start := lambda: self._start(copy, self._name, self._id))
        resuming: list[QWidget] = []
        if last := self._player.store.last_sitting(homework.salt):
            again = partial(self._start, copy, last.name, last.student)
            words = f"Go on as {clipped(last.name)} ({clipped(last.student, 16)})"
            resume = Button(words, again, id="homework.resume", role="primary")
            resume.setAutoDefault(True)
            resuming = [resume, Line("Or start as someone else:", role="strong")]
        begin = Button("Start", start, id="homework.start", role="" if last else "primary")
        buttons = row(Button("Close", self._home.leave, id="homework.close"), 1, begin)
        size = f"{counted(len(homework.questions), 'question')}, marked out of {homework.out_of:g}."
        tries = _what_is_told(homework)
        page = full_page(
            "homework.sign_in",
            560,
            Text(homework.title, role="heading"),
            Text(f"{size} {tries} Your answers are kept on this computer as you go.", id="homework.terms"),
            *resuming,
            labelled("Your name", name),
            labelled("Your id", id),
            Text(_ID, role="small"),
            buttons,
        )
        page.setFocusProxy(resuming[0] if resuming else name)
        return page

    def _start(self, copy: HomeworkFile, name: str, student: str, hand_in: HandIn | None = None) -> None:
        try:
            fresh = copy.homework.start(name, student)
        except InputError as error:
            return self._window.complain(str(error))
        stored = self._player.store.load(fresh.lesson)
        run = replace(stored, lesson=fresh.lesson, homework=fresh.homework)
        if hand_in is not None:
            self._player.store.save(run := resumed(run, hand_in), stored)
            key, digest = HANDED_IN.format(run.lesson.id), answers_digest(run, hand_in)
            if not preference(key) or digest == answers_digest(run):
                set_preference(key, digest)
        self._copy = copy
        return self._player.play(Session(run, "menu", copy.table))

    def _follow_answers(self) -> None:
        """Keep up with what is not handed in, and remind a student who leaves it so."""
        now, before = self._player.session, self._doing
        if now and now.run.homework and now.opened_from == "menu" and self._copy:
            same = before is not None and before[1].homework is now.run.homework
            self._doing = (before[0] if before and same else self._copy), now.run
            if not same:
                self._status = ""
            if before is None or before[1] is not now.run:
                self._note_status(*self._doing)
        elif before:
            self._doing, (copy, run) = None, before
            if _status_of(run) != _HANDED_IN:
                back = partial(self._return_to, copy, run)
                self._window.say(_LEFT.format(title=clipped(run.lesson.title, 60)), ("Go back to it", back))

    def _note_status(self, copy: HomeworkFile, run: LessonRun) -> None:
        if (status := _status_of(run)) == self._status:
            return
        self._status, message = status, self._window.central_widget.message
        set_preference(UNFINISHED_HOMEWORK, "" if status == _HANDED_IN else str(copy.file.path))
        set_preference(UNFINISHED_TITLE, copy.homework.title)
        if status != _HANDED_IN and self._saved_message and message.text.text() == self._saved_message:
            message.dismiss()

    def _return_to(self, copy: HomeworkFile, run: LessonRun) -> None:
        assert run.homework is not None
        self._start(copy, run.homework.name, run.homework.student)
        self.show_summary()

    def _summary_page(self, run: LessonRun) -> QWidget:
        assert run.homework is not None
        rows, sitting = column(margins=(12, 8, 12, 8), spacing=2), run.homework
        for index, step in enumerate(run.lesson.steps):
            if step.kind != "read":
                dot = "not tried" if run.unchecked_try(index) else standing_of(run, index)
                title, go = f"{index + 1}. {step.title}", partial(self._player.go_to, index)
                rows.addWidget(StepRow(dot, title, _standing(run, index), go, f"homework.standing.{index}"))
        buttons = row(
            Button("Close the homework", self._close, id="homework.close"),
            1,
            Button("Back to the questions", self._home.leave, id="homework.back"),
            Button("Hand in…", self._hand_in, id="homework.hand_in", role="primary"),
        )
        hand_in = self.on_show
        score = Text(hand_in.score if hand_in else "", role="strong", id="homework.score")
        if hand_in and (gaps := _unanswered(hand_in)):
            buttons.insertWidget(2, Line(f"⚠ {gaps}", role="strong", id="homework.unanswered"))
        who = Text(f"{sitting.name} ({sitting.student})", role="muted")
        status = Text(_status_of(run), role="strong", id="homework.status")
        content = (who, score, frame(rows, role="card"), status, buttons)
        return full_page("homework.summary", 780, Text(run.lesson.title, role="heading"), *content)

    def _hand_in(self) -> None:
        if (hand_in := self.on_show) is None or (now := self._player.session) is None:
            return
        suggested = suggested_path("", HAND_IN).with_name(file_name(hand_in))
        if path := ask_where(self._window, "Hand in", "Hand-ins", suggested):
            try:
                write_hand_in(hand_in, path)
            except InputError as error:
                return self._window.complain(str(error))
            set_preference(HANDED_IN.format(now.run.lesson.id), answers_digest(now.run, hand_in))
            if self._doing:
                self._note_status(*self._doing)
            self.show_summary()
            said = f"Saved {path}. Now give that file to your teacher, or upload it."
            self._window.say(f"{said} {_unanswered(hand_in)}".strip())
            self._saved_message = self._window.central_widget.message.text.text()

    def _hand_in_page(self, hand_in: HandIn) -> QWidget:
        sitting, copy = hand_in.sitting, self._copy
        head = row(Button("Close", self._home.leave, id="homework.close"))
        head.insertWidget(0, Text(sitting.name, role="heading", id="homework.student"), 1)
        if copy and copy.homework.salt == sitting.salt:
            go_on = partial(self._start, copy, sitting.name, sitting.student, hand_in)
            head.addWidget(Button("Go on from here", go_on, id="homework.resume", role="primary"))
        answers = Text("".join(hand_in_blocks(hand_in)), id="homework.answers", rich=True)
        note = Text(
            "This is what the file says. The teacher’s master marks every answer afresh.", role="small"
        )
        return full_page("homework.opened", 780, head, answers, note)

    def _warn_if_unkept(self) -> None:
        if self._player.in_homework and self._player.store.unwritten and not self._warned:
            self._warned = True
            self._window.complain(
                f"Your answers cannot be kept in {user_folder()}. Hand in before you quit, or they are lost."
            )


def _status_of(run: LessonRun) -> str:
    if not (handed_in := preference(HANDED_IN.format(run.lesson.id))):
        return _NOT_HANDED_IN
    return _HANDED_IN if handed_in == answers_digest(run) else _CHANGED


def _what_is_told(homework: Homework) -> str:
    if not (told := homework.told):
        return _UNTOLD
    rules, steps = homework.rules, [variants[0] for variants in homework.steps]
    fewer = [i for i in told if rules.tries_at(steps[i]) != rules.tries]
    sentences = (
        plural(rules.tries, *_TOLD).format(tries=rules.tries),
        _naming([i + 1 for i in fewer if not steps[i].guess], _CHOICES),
        _naming([i + 1 for i in fewer if steps[i].guess], _GUESSES),
        _naming([i + 1 for i in homework.questions if i not in told], _SOME_UNTOLD),
    )
    return " ".join(filter(None, sentences))


def _unanswered(hand_in: HandIn) -> str:
    steps = [reply.step for reply in hand_in.replies if not reply.tries]
    return f"{len(steps)} questions are not answered." if len(steps) > 5 else _naming(steps, _UNANSWERED)


def _naming(steps: list[int], sentences: tuple[str, str]) -> str:
    """Return the sentence for one step or for several, or nothing for none."""
    named = series([str(step) for step in steps[: 5 if len(steps) == 5 else 4]], len(steps))
    return plural(len(steps), *sentences).format(steps=named) if steps else ""


def _standing(run: LessonRun, index: int) -> str:
    if last := run.unchecked_try(index):
        return "Set up, and will count as it stands" if last.state else "Typed, and will count as it stands"
    if (answer := run.answer(index)) is None:
        return "Not answered"
    if answer.verdict == "wrong":
        return f"Not right. {counted(run.tries_left(index) or 0, 'try', 'tries')} left"
    return "Right" if answer.verdict == "right" else "Answered. Marked after you hand in"
