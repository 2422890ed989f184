"""The Lessons menu. The player and the editor are imported when they are first used."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gnb_desktop.messages import InputError
from gnb_desktop.study.homework.suffixes import SUFFIXES
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.dialogs import ask_file
from gnb_desktop.ui.session.saving import OPEN, Saving
from gnb_desktop.ui.state.preferences import (
    UNFINISHED_HOMEWORK,
    UNFINISHED_TITLE,
    preference,
    set_preference,
    user_folder,
)
from gnb_desktop.ui.widgets.dialogs import confirm
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.wording import clipped, listed

if TYPE_CHECKING:
    from gnb_desktop.study.homework.hand_in import HandIn
    from gnb_desktop.ui.lessons.editor.editor import LessonEditor
    from gnb_desktop.ui.lessons.homework.controller import HomeworkController
    from gnb_desktop.ui.lessons.player.player import Player
    from gnb_desktop.ui.lessons.view import PlayerView

# Listed here so that launching reads no lesson file.
TITLES = {
    "bayes-rule": "Bayes’ rule",
    "why-naive": "Why “naive”?",
    "by-hand": "Gaussian Naive Bayes by hand",
    "density": "Density is not probability",
    "judging": "Judging a classifier",
    "lanes": "Lane changes",
    "spam": "A spam filter from words",
    "bell-curve": "When the bell curve is wrong",
    "good-enough": "Is naive good enough?",
    "break-the-model": "Break the model",
    "digits": "Reading digits",
}


class Lessons(QObject):
    def __init__(self, window: BaseWindow, saving: Saving) -> None:
        super().__init__(window)
        self._window, self._saving, menu = window, saving, window.menus["Lessons"]
        window.command(menu, "lessons.home", "Lessons and practice", self.show_home, "Ctrl+Shift+L")
        menu.addSeparator()
        self._entries = {
            name: window.command(menu, f"lesson.{name}", f"{n}. {title}", partial(self.start, name))
            for n, (name, title) in enumerate(TITLES.items(), 1)
        }
        menu.addSeparator()
        # The keys that a presenter's clicker sends.
        self._next = window.command(menu, "lessons.next", "Next step", lambda: self.player.turn(1), "PgDown")
        self._back = window.command(menu, "lessons.back", "Step back", lambda: self.player.turn(-1), "PgUp")
        self._in_lesson = [
            window.command(menu, "lessons.panel", "Go to the lesson panel", self._focus_panel, "Ctrl+L"),
            window.command(menu, "lessons.restart", "Start this lesson again…", self._restart),
            window.command(menu, "lessons.remove", "Remove this lesson…", self._remove),
        ]
        window.command(menu, "lessons.open", "Open a lesson or homework…", self._ask_file)
        menu.addSeparator()
        self._new = window.command(
            menu, "lessons.new", "Make a lesson", lambda: self._editor_in_sight().begin()
        )
        self._in_lesson.append(
            window.command(
                menu, "lessons.edit", "Edit a copy of this lesson", lambda: self._editor_in_sight().copy()
            )
        )
        self._make = window.command(menu, "lessons.homework", "Make homework…", self._make_homework)
        self._gradebook = window.command(
            menu, "lessons.gradebook", "Back to the gradebook", lambda: self.homework.show_gradebook()
        )
        self._hand_in = window.command(menu, "lessons.hand_in", "Hand in…", lambda: self.player.close())
        menu.aboutToShow.connect(self._show_progress)
        window.workspace.changed.connect(self._refresh)
        self._refresh()

    @cached_property
    def view(self) -> PlayerView:
        from gnb_desktop.ui.lessons.home.home import Home
        from gnb_desktop.ui.lessons.player.player import Player
        from gnb_desktop.ui.lessons.view import PlayerView

        player = Player(self._window.workspace, self._saving)
        home = Home(self._window, player)
        home.changed.connect(self._refresh)
        return PlayerView(self._window, player, home)

    @property
    def player(self) -> Player:
        return self.view.player

    @cached_property
    def editor(self) -> LessonEditor:
        from gnb_desktop.ui.lessons.editor.editor import LessonEditor

        return LessonEditor(self._window, self.player, self._saving, lambda *made: self.homework.make(*made))

    @cached_property
    def homework(self) -> HomeworkController:
        from gnb_desktop.ui.export.report_process import save_versions
        from gnb_desktop.ui.lessons.homework.controller import HomeworkController

        return HomeworkController(self._window, self.view, self._close_editor, save_versions)

    def open_homework(self, paths: Sequence[Path], dropped: bool = False) -> bool:
        """Open files if they have to do with homework, and return whether they have."""
        wanted = "homework" in vars(self) or any(path.suffix.lower() in SUFFIXES for path in paths)
        return wanted and self.homework.takes(paths, dropped)

    def hand_in_on_show(self) -> HandIn | None:
        return self.homework.doing.on_show if "homework" in vars(self) else None

    def show_home(self) -> None:
        self.view.home.show()

    def start(self, name: str) -> None:
        """Play a bundled lesson from where it was left."""
        from gnb_desktop.study.lessons.files import bundled_lesson

        self.player.start(bundled_lesson(name))

    def open_file(self, path: Path) -> None:
        """Play a lesson file once all its steps prove to work, or open a project that holds a lesson."""
        from gnb_desktop.study.lessons.files import read_lesson
        from gnb_desktop.study.lessons.steps.working_out import all_pages

        if path.suffix.lower() == ".gnb":
            return self._saving.open_project(path)
        try:
            lesson = read_lesson(path)
        except InputError as error:
            return self._window.complain(str(error))
        self._window.workspace.jobs.start(
            OPEN,
            all_pages(lesson, None),
            lambda _: self.player.start(lesson),
            title=f"Checking {path.name}",
            failed=lambda error: self._window.complain(f"{path.name} cannot be used. {error}"),
        )

    def offer(self) -> None:
        """Offer to continue what was left unfinished or, on a first launch, the home page."""
        workspace = self._window.workspace
        if workspace.project.lesson is not None or OPEN in workspace.jobs.running:
            return
        if self._shows_page:
            return
        if path := preference(UNFINISHED_HOMEWORK):
            # Offered once, in case it has been given up.
            set_preference(UNFINISHED_HOMEWORK, "")
            title = clipped(preference(UNFINISHED_TITLE) or Path(path).stem, 60)
            said = f"You have not handed in your latest work on “{title}”. Your answers are kept."
            self._window.say(said, ("Continue", partial(self.open_homework, [Path(path)])))
            return
        if (user_folder() / "lessons").is_dir() and self._offer_to_continue():
            return
        if not preference("lessons-offered"):
            set_preference("lessons-offered", "yes")
            self._window.say(
                "New to Naive Bayes? Short lessons lead you through it, with problems to practise on.",
                ("Lessons and practice", self.show_home),
            )

    def _offer_to_continue(self) -> bool:
        from gnb_desktop.study.lessons.files import bundled_lessons

        if run := self.player.store.to_continue(bundled_lessons()):
            title = clipped(run.lesson.title, 60)
            self._window.say(
                f"You left “{title}” at step {run.step + 1} of {len(run.lesson.steps)}.",
                ("Continue", partial(self.player.start, run.lesson, run.seed)),
            )
        return run is not None

    def may_close(self) -> bool:
        """Return whether the window may close, after asking about unstored answers and an unsaved lesson."""
        if "view" in vars(self):
            self.player.keep_screen()
        unwritten = self.player.store.unwritten.values() if "view" in vars(self) else ()
        now = self._window.workspace.project.lesson
        lost = [r.lesson.title for r in unwritten if r.answers and not (now and now.lesson == r.lesson)]
        if lost and not confirm(
            self._window,
            f"Your answers to {listed(lost)} could not be kept in {user_folder()}. "
            "To keep them, go back to the lesson and save the project.\nClose all the same?",
        ):
            return False
        if "homework" in vars(self) and not self.homework.marking.may_leave():
            return False
        return "editor" not in vars(self) or self.editor.may_leave()

    @property
    def _shows_page(self) -> bool:
        return "view" in vars(self) and self.view.home.is_open

    def _make_homework(self) -> None:
        now = self.player.session
        editing = "editor" in vars(self) and self.editor.panel.isVisible() and self.editor.lesson.steps
        if editing or (now and now.opened_from == "editor"):
            self.editor.make_homework()
        elif now is None or now.run.homework or now.run.lesson.is_practice:
            self.homework.make()
        else:
            self.homework.make(now.run.lesson, now.table)

    def _close_editor(self) -> bool:
        """Close the editor, which would list a step's answers. Return False if it is to stay open."""
        return "editor" not in vars(self) or self.editor.close()

    def _restart(self) -> None:
        # The stored answers may be more than this window's, if another has the lesson open.
        run = self.view.run
        answered = run and (run.answers or self.player.store.load(run.lesson, run.seed).answers)
        if not answered or confirm(self._window, f"Clear your answers to “{self._title}” and start again?"):
            self.player.restart()

    def _remove(self) -> None:
        if confirm(self._window, f"Take “{self._title}” and your answers out of this project?"):
            self.player.remove()

    @property
    def _title(self) -> str:
        run = self._window.workspace.project.lesson
        return clipped(run.lesson.title, 60) if run else ""

    def _editor_in_sight(self) -> LessonEditor:
        self.view.home.leave()
        return self.editor

    def _refresh(self) -> None:
        run = self._window.workspace.project.lesson
        for action in self._in_lesson:
            action.setEnabled(run is not None and (run.homework is None or action is self._in_lesson[0]))
        now = self.player.session if run and run.homework else None
        self._new.setEnabled(now is None)
        self._make.setEnabled(now is None)
        self._hand_in.setVisible(is_student := now is not None and now.opened_from != "gradebook")
        self._gradebook.setVisible(
            not is_student and "homework" in vars(self) and self.homework.marking.is_open
        )
        # Once it exists, the player follows the project by itself.
        in_sight = run is not None and not self.view.home.is_open and not run.hidden
        self._next.setEnabled(in_sight)
        self._back.setEnabled(in_sight or (run is not None and self.view.home.shows_recap))

    def _focus_panel(self) -> None:
        self.player.reopen()
        self.view.panel.focus()

    def _ask_file(self) -> None:
        path = ask_file(self._window, "Open a lesson, homework, a master or a hand-in")
        if path and not (path.suffix.lower() in SUFFIXES and self.open_homework([path])):
            self.open_file(path)

    def _show_progress(self) -> None:
        self._refresh()
        for n, (name, action) in enumerate(self._entries.items(), 1):
            action.setText(literal(f"{n}. {TITLES[name]}{self.view.progress(name)}"))
