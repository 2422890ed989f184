"""Hands homework's files to the part of the window that takes them."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from gnb_desktop.data.table import Table
from gnb_desktop.study.analysis import attempt
from gnb_desktop.study.homework.files import HomeworkFile, copy_beside, read_homework
from gnb_desktop.study.homework.suffixes import COPY, HAND_IN, MASTER
from gnb_desktop.study.state.lesson import Lesson
from gnb_desktop.study.state.lesson_run import LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.homework.doing import StudentPages
from gnb_desktop.ui.lessons.homework.gradebook import GradebookPage
from gnb_desktop.ui.lessons.homework.making import HomeworkForm
from gnb_desktop.ui.lessons.homework.marking import Marking, VersionWriter
from gnb_desktop.ui.lessons.homework.review import Review
from gnb_desktop.ui.lessons.view import PlayerView
from gnb_desktop.ui.session.recent import add_recent
from gnb_desktop.ui.session.saving import OPEN
from gnb_desktop.work import drain

# Dropped on the gradebook, such a file is a class list. Anything else is searched for hand-ins.
_CLASS_LISTS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods")


class HomeworkController(QObject):
    def __init__(
        self,
        window: BaseWindow,
        view: PlayerView,
        close_editor: Callable[[], bool],
        write_versions: VersionWriter,
    ) -> None:
        super().__init__(window)
        self._window, self._home, self._player = window, view.home, view.player
        self._close_editor = close_editor
        self.doing = StudentPages(window, view.home, self.close)
        self.marking = Marking(window, write_versions)
        self.making = HomeworkForm(window, view.home, self._made)
        self._review = Review(window, view, self.marking)
        self._player.finished.connect(self._finished)

    def make(self, lesson: Lesson | None = None, table: Table | None = None) -> None:
        """Show the page that makes homework, of `lesson` if one is given."""
        self.making.show(lesson, table)

    def takes(self, paths: Sequence[Path], dropped: bool) -> bool:
        """Open files if they have to do with homework, and return whether they have."""
        suffixes = [path.suffix.lower() for path in paths]
        is_marking = self._home.shows(GradebookPage) or self._review.is_open
        # A table from File ▸ Open is data, as it is anywhere else.
        to_mark = dropped or bool({HAND_IN, ".zip"} & set(suffixes))
        if MASTER in suffixes or suffixes == [COPY]:
            path = paths[suffixes.index(MASTER if MASTER in suffixes else COPY)]
            others = [each for each in paths if each not in (path, copy_beside(path))]
            self._window.workspace.jobs.start(
                OPEN, read_homework(path), partial(self._opened, others), title=f"Opening {path.name}"
            )
        elif is_marking and to_mark and not {".gnb", ".lesson"} & set(suffixes):
            self._add(paths)
        elif suffixes == [HAND_IN]:
            self.doing.open_hand_in(paths[0])
        elif HAND_IN in suffixes:
            self._window.complain("To mark hand-ins, open the homework’s master first, and drop them on it.")
        else:
            return False
        return True

    def show_gradebook(self) -> None:
        if self._review.is_open:
            self._player.end_review()
        page: Callable[..., QWidget] = GradebookPage
        self._home.open(partial(page, self.marking, self._review.show, self._home.leave))

    def close(self) -> None:
        """Close a student's homework, and take its screen away too, since that is no longer covered."""
        self._player.keep_screen()
        project = Project.for_example("heart")
        self._window.workspace.open(project, *drain(attempt(project.table, project.settings)))

    def _opened(self, others: Sequence[Path], file: HomeworkFile) -> None:
        self._window.central_widget.message.dismiss()
        add_recent(file.file.path)
        if file.records is None:
            if self._close_editor():
                self.doing.sign_in(file)
        elif self.marking.open(file):
            self._add(others)

    def _made(self, master: HomeworkFile) -> None:
        add_recent(master.file.path)
        if self.marking.open(master):
            self.show_gradebook()

    def _add(self, paths: Sequence[Path]) -> None:
        self.show_gradebook()
        lists = [path for path in paths if path.suffix.lower() in _CLASS_LISTS and not path.is_dir()]
        if lists:
            self.marking.use_class_list(lists[0])
        if hand_ins := [path for path in paths if path not in lists[:1]]:
            self.marking.add(hand_ins)

    def _finished(self, run: LessonRun) -> None:
        if self._review.is_open:
            self.show_gradebook()
        elif run.homework:
            self.doing.show_summary()
