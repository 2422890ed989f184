"""Opening examples, files, pasted cells and a blank table. The open work goes only once they are usable."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeySequence

from gnb_desktop.data.cell_notices import MERGEABLE, MERGED
from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.data.merging import Merging
from gnb_desktop.study.analysis import analyse, attempt
from gnb_desktop.study.exercises import blank_exercise
from gnb_desktop.study.homework.suffixes import SUFFIXES
from gnb_desktop.study.state.lesson import SUFFIX
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.sources import Source
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.dialogs import ask_files, ask_folder
from gnb_desktop.ui.importing.extra_rows import ExtraRows
from gnb_desktop.ui.importing.origin import Origin
from gnb_desktop.ui.session.recent import add_recent
from gnb_desktop.ui.session.saving import OPEN, Loaded, Saving, fitted
from gnb_desktop.ui.widgets.notices import Remedy
from gnb_desktop.work import Job, drain

if TYPE_CHECKING:
    from gnb_desktop.ui.importing.panel import ImportPanel


class Opening(QObject):
    lesson_wanted = Signal(object)

    def __init__(self, window: BaseWindow, saving: Saving) -> None:
        super().__init__(window)
        self._window, self._saving, self._workspace = window, saving, window.workspace
        self._origin: Origin | None = None
        self._extra_rows = ExtraRows(window)
        # Opens files that have to do with homework, and returns whether they have.
        self.as_homework: Callable[[Sequence[Path], bool], bool] = lambda paths, dropped: False
        self._add_commands()
        self._workspace.example_wanted.connect(self.example)
        self._workspace.canvas_wanted.connect(self._canvas)
        self._workspace.file_wanted.connect(self._ask)
        self._workspace.paths_wanted.connect(self.files)
        self._workspace.table_wanted.connect(self._open_made)
        self._workspace.opened.connect(self._forget_origin)
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def example(self, name: str) -> None:
        project = Project.for_example(name)
        analysis = drain(analyse(project.table, project.settings))
        if self._window.tab.misfit(analysis) is None:
            project = project.changed({"tab": self._workspace.project.view.tab})
        self._open(Loaded(project, analysis, ""))

    def files(self, paths: Sequence[Path], dropped: bool = False) -> None:
        if self.as_homework(paths, dropped):
            return
        if [path.suffix.casefold() for path in paths] == [SUFFIX]:
            self.lesson_wanted.emit(paths[0])
        elif not any(path.suffix.casefold() == ".gnb" for path in paths):
            self._read(Origin(tuple(paths)))
        elif len(paths) == 1:
            self._saving.open_project(paths[0])
        else:
            self._window.complain("A project opens by itself. Open it without the other files.")

    def launch(self, job: Job[Project], source: Source) -> None:
        """Open the file that the command line named."""
        path = Path(source.data)
        if source.is_project:
            self._saving.open_project(path, job)
        elif path.suffix.casefold() == SUFFIX:
            self.lesson_wanted.emit(path)
        elif path.suffix.casefold() in SUFFIXES:
            self.files([path, *source.beside])
        else:
            extra = (source.labels, source.test_file, source.test_labels)
            paths = (path, *source.beside, *filter(None, extra))
            origin = Origin(paths, options=source.read, target=source.settings.get("target"))
            self._start(job, origin)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            # Never a move, after which a file manager may delete the file.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.Drop:
                # The file manager waits for the drop to end, so no question is asked within it.
                QTimer.singleShot(0, self, partial(self.files, paths, dropped=True))
        return bool(paths)

    def _add_commands(self) -> None:
        window, menu, keys = self._window, self._window.menus["File"], QKeySequence.StandardKey
        later = menu.actions()
        window.command(menu, "file.new", "New blank table", self._blank, keys.New)
        window.command(menu, "file.new_exercise", "New exercise without rows", self._exercise)
        window.command(menu, "file.new_canvas", "New canvas to paint on", partial(self._canvas, "empty"))
        window.command(menu, "file.open", "Open…", self._ask, keys.Open)
        window.command(menu, "file.open_folder", "Open folder of texts…", self._ask_folder)
        window.command(menu, "file.paste", "Paste as new table", self._paste, "Ctrl+Shift+V")
        window.command(menu, "file.import_options", "Import options…", self._import_options)
        menu.addSeparator()
        window.command(menu, "file.test_file", "Use a test file…", self._extra_rows.ask_test_file)
        window.command(menu, "file.classify", "Classify new rows…", self._extra_rows.ask_new_rows)
        menu.addSeparator()
        for action in later:
            menu.removeAction(action)
            menu.addAction(action)
        for name, example in EXAMPLES.items():
            window.command(
                window.menus["Examples"], f"example.{name}", example.title, partial(self.example, name)
            )

    @cached_property
    def _panel(self) -> "ImportPanel":
        from gnb_desktop.ui.importing.panel import ImportPanel

        panel = ImportPanel(self._window)
        panel.accepted.connect(self._read)
        self._workspace.opened.connect(panel.put_away)
        return panel

    def _ask(self) -> None:
        if paths := ask_files(self._window, "Open data or a project"):
            self.files(paths)

    def _ask_folder(self) -> None:
        if folder := ask_folder(self._window, "Open a folder that has a subfolder of texts for each class"):
            self.files([folder])

    def _paste(self) -> None:
        if (text := QGuiApplication.clipboard().text()).strip():
            self._read(Origin(text=text))
        else:
            self._window.complain("There are no cells on the clipboard. Copy some in a spreadsheet first.")

    def _blank(self) -> None:
        from gnb_desktop.study.edits.table_edits import blank_project

        project = blank_project()
        opened = self._open(Loaded(project, *drain(attempt(project.table, project.settings))))
        if opened and (sheet := self._window.control("data.table")):
            sheet.setFocus()

    def _exercise(self) -> None:
        project = blank_exercise(["A", "B"], {"x": ()}).changed({"tab": "data"})
        self._open(Loaded(project, *drain(attempt(project.table, project.settings))))

    def _open_made(self, job: Job[Project]) -> None:
        def done(loaded: Loaded) -> None:
            self._open(loaded)

        self._workspace.jobs.start(OPEN, fitted(job), done, title="Making the table")

    def _canvas(self, preset: str) -> None:
        from gnb_desktop.study.topics.boundary.painting import canvas_project

        project = canvas_project(preset, self._workspace.project.view)
        self._open(Loaded(project, *drain(attempt(project.table, project.settings))))

    def _import_options(self) -> None:
        if self._origin is not None:
            settings, table = self._workspace.project.settings, self._workspace.project.table
            target = None if settings.target == table.target else settings.target
            self._panel.offer(replace(self._origin, target=target))
        elif paths := ask_files(self._window, "Choose the data to import"):
            self._panel.offer(Origin(tuple(paths)))

    def _read(self, origin: Origin) -> None:
        self._start(origin.project(), origin)

    def _start(self, job: Job[Project], origin: Origin) -> None:
        """Load and fit a table in the background. The import panel can read it again from `origin`."""
        self._workspace.jobs.start(
            OPEN,
            fitted(job),
            partial(self._loaded, origin),
            title=f"Opening {origin.name}",
            failed=lambda error: self._window.complain(str(error), *self._remedies(origin)),
        )

    def _loaded(self, origin: Origin, loaded: Loaded) -> None:
        opening = partial(self._open, loaded, origin)
        one_file_with_no_options = origin == Origin(origin.paths[:1]) and origin.paths
        if one_file_with_no_options and self._extra_rows.are_new_rows(loaded.project.table):
            self._extra_rows.classify(origin.paths[0])
            self._window.say(
                f"{origin.name} has the open table’s columns but no class, so its rows are classified.",
                ("Open it as a table instead", opening),
            )
        elif loaded.analysis is not None:
            opening()
        else:
            table = loaded.project.table
            choosing = len(table) > 1 and len(table.columns) > 1
            anyway = "Open it and choose the class" if choosing else "Open it anyway"
            on_data = loaded._replace(project=loaded.project.changed({"tab": "data"}))
            self._window.complain(
                loaded.problem, (anyway, partial(self._open, on_data, origin)), *self._remedies(origin)
            )

    def _remedies(self, origin: Origin) -> list[Remedy]:
        if not all(map(os.path.isfile, origin.paths)):
            return []
        return [("Import options…", lambda: self._panel.offer(origin))]

    def _open(self, loaded: Loaded, origin: Origin | None = None) -> bool:
        if not self._saving.may_leave():
            return False
        self._window.central_widget.message.dismiss()
        # The Bayes’ rule tab has nothing to do with the table, so it stays as the user left it.
        # Homework closes instead, and leaves nothing that would show an answer.
        run, project = self._workspace.project.lesson, loaded.project
        if not (run and run.homework):
            project = project.changed({"bayes": self._workspace.project.view.bayes})
        # So does a lesson on the examples, from which a student may wander and return.
        if run and not (run.hidden or run.lesson.needs_table or run.homework):
            project = replace(project, lesson=run)
        self._workspace.open(project, loaded.analysis, loaded.problem)
        self._origin = origin
        # One file of several would not bring the same table back.
        if origin is not None and len(origin.paths) == 1:
            add_recent(origin.paths[0])
        self._offer_merging()
        if origin is not None:
            from gnb_desktop.ui.importing.readings import offer_readings

            offer_readings(self._window, origin, self._read)
        return True

    def _offer_merging(self) -> None:
        project = self._workspace.project
        notices = project.table.notices_for(project.settings.target, project.settings.kinds)
        offers: dict[str, tuple[str, Merging]] = {
            MERGED: ("Keep spellings apart", "none"),
            MERGEABLE: ("Merge similar levels", "all"),
        }
        remedies = [
            (text, partial(self._merge, text, names, merging))
            for id, (text, merging) in offers.items()
            if (names := [notice.column for notice in notices if notice.id == id and notice.column])
        ]
        if remedies:
            self._window.say(" ".join(notice.text for notice in notices if notice.id in offers), *remedies)

    def _merge(self, text: str, names: list[str], merging: Merging) -> None:
        from gnb_desktop.study.edits.table_edits import set_merging

        project = self._workspace.latest
        self._workspace.edit(set_merging(project, [n for n in names if n in project.table], merging), text)

    def _forget_origin(self) -> None:
        self._origin = None
