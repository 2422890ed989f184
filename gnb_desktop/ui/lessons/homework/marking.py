"""The one owner of an open master. Every change to its marks is saved into it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from msgspec import structs
from PySide6.QtCore import QObject, QTimer, Signal

from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report.homework import save_feedback, save_marks
from gnb_desktop.study.homework.class_list import ClassList, read_class_list
from gnb_desktop.study.homework.files import HomeworkFile, changed_master, copy_beside, write_copy
from gnb_desktop.study.homework.gradebook import Gradebook, Records, Student
from gnb_desktop.study.homework.homework import VariantPages
from gnb_desktop.study.homework.marking import Paper, Refused, mark_files
from gnb_desktop.study.homework.suffixes import MASTER
from gnb_desktop.study.lessons.steps.variation import pick
from gnb_desktop.study.storage.saved_file import SavedFile
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.dialogs import ask_file, ask_files, ask_folder
from gnb_desktop.ui.widgets.dialogs import ask_where, confirm
from gnb_desktop.wording import clipped, counted, plural
from gnb_desktop.work import Job

JOBS = "gradebook"
_PAUSE_MS = 300
# Takes a master’s path, a number of versions, and the path to write them to.
VersionWriter = Callable[[Path, int, Path], Job[None]]
_Change = Callable[[Records], Records]
_DROPS_STUDENTS = (
    "{file} lacks 1 student who is on the class list. Replace the list all the same?",
    "{file} lacks {count:,} students who are on the class list. Replace the list all the same?",
)


class Marking(QObject):
    """`master`, `book` and `pages` exist once a master has been opened."""

    changed = Signal()
    # Asks for any mark that is half typed, before its box goes.
    leaving = Signal()
    master: HomeworkFile
    book: Gradebook
    pages: VariantPages

    def __init__(self, window: BaseWindow, write_versions: VersionWriter) -> None:
        super().__init__(window)
        self.window, self._jobs = window, window.workspace.jobs
        self._write_versions = write_versions
        self.is_open = self.hides_names = False
        # Where the teacher was in the gradebook, for coming back from a student's screen.
        self.tab, self.cell = 0, (0, 0)
        self._unsaved: list[_Change] = []
        self._numbers = count()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self.save)

    def open(self, master: HomeworkFile) -> bool:
        """Take up a master, unless the teacher would rather keep marks that cannot be saved."""
        if not self.may_leave():
            return False
        for key in [key for key in self._jobs.running if key.startswith(JOBS)]:
            self._jobs.cancel(key)
        self.master, self.pages = master, VariantPages(master.homework, master.table)
        self.is_open, self._unsaved, self.tab, self.cell = True, [], 0, (0, 0)
        self.book = Gradebook(master.homework, master.records or Records())
        return True

    def may_leave(self) -> bool:
        self.leaving.emit()
        question = "Your latest marks could not be saved into the master. Leave them all the same?"
        return self.save() or confirm(self.window, question)

    def change(self, change: _Change, *, typing: bool = False) -> None:
        """Change the records and save them: at once, or while `typing` within a moment."""
        self._unsaved.append(change)
        self.book = Gradebook(self.master.homework, change(self.book.records))
        if not typing:
            self.save()
        elif not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def save(self) -> bool:
        self._timer.stop()
        if not self._unsaved:
            return True
        try:
            self.master = changed_master(self.master, self._with_unsaved)
        except InputError as error:
            self.window.complain(str(error), ("Save the master as…", self._save_as))
            return False
        self._unsaved, self.book = [], Gradebook(self.master.homework, self.master.records or Records())
        return True

    def students(self) -> list[Student]:
        """Return the gradebook's rows. With the names hidden, their order tells nothing either."""
        if not self.hides_names:
            return self.book.students
        salt = self.master.homework.salt
        shuffled = sorted(self.book.students, key=lambda it: (it.paper is None, pick(2**32, salt, it.id)))
        return [replace(it, name=f"Student {n}", id="") for n, it in enumerate(shuffled, 1)]

    def hide_names(self, hidden: bool) -> None:
        self.hides_names = hidden
        self.window.central_widget.message.dismiss()
        self.changed.emit()

    def add(self, paths: Sequence[Path]) -> None:
        def marked(found: tuple[list[Paper], list[Refused]]) -> None:
            papers, refused = found
            said = f"Marked {counted(len(papers), 'hand-in')}."
            unused = f" {counted(len(refused), 'file')} could not be marked: see Notes." if refused else ""
            self.window.say(said + unused)
            self.change(lambda records: records.with_marked(papers, refused))

        job = mark_files(self.master.homework, self.master.table, paths, self.master.file.path)
        self._start(job, "Marking", marked)

    def use_class_list(self, path: Path) -> None:
        def read(found: ClassList) -> None:
            old = self.book.records.class_list
            if gone := old.absent_from(found):
                question = plural(gone, *_DROPS_STUDENTS).format(count=gone, file=clipped(path.name, 60))
                if not confirm(self.window, question):
                    return
            self.window.say(f"The class list has {counted(len(found.names), 'student')}.")
            self.change(lambda records: structs.replace(records, class_list=found))

        self._start(read_class_list(path), f"Reading {path.name}", read)

    def ask_folder(self) -> None:
        if folder := ask_folder(self.window, "Choose the folder of hand-ins"):
            self.add([folder])

    def ask_files(self) -> None:
        if paths := ask_files(self.window, "Choose a zip, or hand-ins"):
            self.add(paths)

    def ask_class_list(self) -> None:
        if path := ask_file(self.window, "Choose a table of the students’ names and ids"):
            self.use_class_list(path)

    def save_csv(self) -> None:
        if path := ask_where(self.window, "Save the marks", "CSV tables", self._beside(" marks.csv")):
            self._export(save_marks(self.book, path), f"Saved {path}.")

    def save_feedback(self) -> None:
        if parent := ask_folder(self.window, "Choose where to put the folder of feedback sheets"):
            folder = parent / self._beside(" feedback").name
            job = save_feedback(self.book, self.master.table, folder)
            self._export(job, f"Saved a sheet for each student in {folder}.")

    def save_copy(self) -> None:
        if path := ask_where(self.window, "Save the copy", "Homework", copy_beside(self.master.file.path)):
            self._export(write_copy(self.master.homework, self.master.table, path), f"Saved {path}.")

    def save_versions(self, versions: int) -> None:
        if path := ask_where(
            self.window, "Save for printing", "PDF documents", self._beside(" on paper.pdf")
        ):
            job = self._write_versions(self.master.file.path, versions, path)
            self._export(job, f"Saved {path}. The keys follow the last version.")

    def _with_unsaved(self, records: Records) -> Records:
        for change in self._unsaved:
            records = change(records)
        return records

    def _save_as(self) -> None:
        if path := ask_where(self.window, "Save the master", "Masters", self._beside(MASTER)):
            self.master = replace(self.master, file=SavedFile.of(path))
            self.save()

    def _beside(self, ending: str) -> Path:
        return self.master.file.path.with_name(self.master.file.path.stem + ending)

    def _export(self, job: Job[Any], said: str) -> None:
        self._start(job, "Saving", lambda _: self.window.say(said))

    def _start(self, job: Job[Any], title: str, done: Callable[[Any], object]) -> None:
        # Each has its own key, so that a second drop does not cancel the first.
        self._jobs.start(f"{JOBS} {next(self._numbers)}", job, done, title=title, writes=True)
