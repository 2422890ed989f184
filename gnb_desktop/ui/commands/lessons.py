"""The Lessons menu. All that is behind it loads when it is first used."""

from __future__ import annotations

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gnb_desktop.ui.commands.saving import Saving
from gnb_desktop.ui.frame.shell import Shell
from gnb_desktop.ui.importing.dialogs import ask_file
from gnb_desktop.ui.preferences import preference, set_preference
from gnb_desktop.ui.widgets.basics import literal

if TYPE_CHECKING:
    from gnb_desktop.ui.lessons.author import Author
    from gnb_desktop.ui.lessons.guide import Guide

# Listed here so that launching reads no lesson file.
TITLES = {
    "bayes-rule": "Bayes’ rule",
    "why-naive": "Why “naive”?",
    "by-hand": "Gaussian Naive Bayes by hand",
    "density": "Density is not probability",
    "judging": "Judging a classifier",
    "lanes": "Lane changes",
    "spam": "A spam filter from words",
}


class Lessons(QObject):
    def __init__(self, shell: Shell, saving: Saving) -> None:
        super().__init__(shell)
        self._shell, self._saving, menu = shell, saving, shell.menus["Lessons"]
        self._author: Author | None = None
        self._entries = {
            name: shell.command(menu, f"lesson.{name}", f"{n}. {title}", partial(self.start, name))
            for n, (name, title) in enumerate(TITLES.items(), 1)
        }
        menu.addSeparator()
        self._in_lesson = [
            shell.command(menu, "lessons.panel", "Go to the lesson panel", self._focus, "Ctrl+L"),
            shell.command(menu, "lessons.restart", "Start this lesson again…", lambda: self.guide.restart()),
            shell.command(menu, "lessons.remove", "Remove this lesson…", lambda: self.guide.remove()),
        ]
        shell.command(menu, "lessons.open", "Open a lesson file…", self._ask)
        menu.addSeparator()
        shell.command(menu, "lessons.new", "Make a lesson", lambda: self.author.begin())
        edit = shell.command(menu, "lessons.edit", "Edit a copy of this lesson", lambda: self.author.copy())
        self._in_lesson.append(edit)
        menu.aboutToShow.connect(self._show_progress)
        shell.workspace.changed.connect(self._follow)
        self._follow()

    @cached_property
    def guide(self) -> Guide:
        from gnb_desktop.ui.lessons.guide import Guide

        return Guide(self._shell, self._saving)

    @property
    def author(self) -> Author:
        from gnb_desktop.ui.lessons.author import Author

        self._author = self._author or Author(self._shell, self.guide)
        return self._author

    def start(self, name_or_path: str | Path) -> None:
        """A bundled lesson's name, or a lesson file. It resumes where it was left."""
        self.guide.start(name_or_path)

    def open_file(self, path: Path) -> None:
        """A lesson on a teacher's own data comes as a project."""
        if path.suffix.lower() == ".gnb":
            self._saving.open_project(path)
        else:
            self.start(path)

    def offer(self) -> None:
        if preference("lessons-offered") or self._shell.workspace.project.lesson is not None:
            return
        set_preference("lessons-offered", "yes")
        self._shell.say(
            "New to Naive Bayes? Seven short lessons lead you through it. They are all in the Lessons menu.",
            ("Start lesson 1", partial(self.start, next(iter(TITLES)))),
        )

    def may_close(self) -> bool:
        """Asks about answers that could not be kept, and about an unsaved lesson in the editor."""
        answers_are_safe = "guide" not in vars(self) or self.guide.may_close()
        return answers_are_safe and (self._author is None or self._author.may_leave())

    def _follow(self) -> None:
        run = self._shell.workspace.project.lesson
        for action in self._in_lesson:
            action.setEnabled(run is not None)
        if run is not None:
            # Once it exists, the guide follows the project by itself.
            _ = self.guide

    def _focus(self) -> None:
        self.guide.focus()

    def _ask(self) -> None:
        if path := ask_file(self._shell, "Open a lesson (.lesson or .gnb)"):
            self.open_file(path)

    def _show_progress(self) -> None:
        for n, (name, action) in enumerate(self._entries.items(), 1):
            action.setText(literal(f"{n}. {TITLES[name]}{self.guide.progress(name)}"))
