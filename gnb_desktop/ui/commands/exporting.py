"""The Export menu, and the right-click menu of each picture and table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget
from shiboken6 import isValid

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.widgets.dialogs import ask_where, suggested_path
from gnb_desktop.ui.widgets.labels import literal
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, Progress

if TYPE_CHECKING:
    from gnb_desktop.study.homework.hand_in import HandIn

_KINDS = {
    ".png": "PNG pictures",
    ".svg": "SVG pictures",
    ".csv": "CSV tables",
    ".html": "Web pages",
    ".pdf": "PDF documents",
    ".ipynb": "Jupyter notebooks",
}


class Exporting(QObject):
    """The export commands. The documents’ writers load when they are first used, to keep the launch light."""

    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, self._workspace = window, window.workspace
        # Gives the homework on show, whose answers are then the whole report.
        self.hand_in: Callable[[], HandIn | None] = lambda: None
        self.menu = window.menus["File"].addMenu("Export")
        command = partial(window.command, self.menu)
        command("export.html", "Report as HTML…", partial(self._report, ".html"))
        command("export.pdf", "Report as PDF…", partial(self._report, ".pdf"), "Ctrl+P")
        command("export.notebook", "Jupyter notebook…", self._notebook)
        command("export.predictions", "Rows and predictions as CSV…", self._predictions)
        self.menu.addSeparator()
        command("export.worksheet", "Lesson worksheet as PDF…", partial(self._worksheet, False))
        command("export.key", "Lesson answer key as PDF…", partial(self._worksheet, True))
        self.menu.addSeparator()
        self._submenus: list[QMenu] = []
        self.menu.aboutToShow.connect(self._list_visible)
        window.command(
            window.menus["Edit"], "edit.copy_figure", "Copy the picture", self._copy_largest, "Ctrl+Shift+C"
        )
        window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        window.customContextMenuRequested.connect(self._show_context_menu)

    def _visible(self, kind: type[QWidget]) -> list[QWidget]:
        return [
            each
            for each in self._window.central_widget.findChildren(kind)
            if each.isVisible() and each.isEnabled()
        ]

    def _list_visible(self) -> None:
        for menu in self._submenus:
            self.menu.removeAction(menu.menuAction())
            menu.deleteLater()
        self._submenus = []
        for word, kind in (("Picture", Figure), ("Table", Grid)):
            for widget in self._visible(kind):
                menu = self.menu.addMenu(literal(f"{word}: {clipped(widget.accessibleName(), 40)}"))
                self._submenus.append(self._fill(menu, widget))

    def _show_context_menu(self, point: QPoint) -> None:
        widget = self._window.childAt(point)
        while widget is not None and not isinstance(widget, Figure | Grid):
            widget = widget.parentWidget()
        if widget is not None:
            menu = self._fill(QMenu(self._window), widget)
            menu.aboutToHide.connect(menu.deleteLater)
            menu.popup(self._window.mapToGlobal(point))

    def _fill(self, menu: QMenu, widget: QWidget) -> QMenu:
        def command(id: str, text: str, run: Callable[[], object]) -> None:
            # A file that finishes opening can replace the tab while its menu is up.
            self._window.command(menu, id, text, lambda: isValid(widget) and run())

        id = widget.objectName()
        if isinstance(widget, Grid):
            command(f"export.{id}.csv", "Save the table as CSV…", partial(self._table, widget))
        else:
            command(f"export.{id}.copy", "Copy the picture", partial(self._copy, widget))
            command(f"export.{id}.png", "Save as PNG…", partial(self._picture, widget, ".png"))
            command(f"export.{id}.svg", "Save as SVG…", partial(self._picture, widget, ".svg"))
        return menu

    def _copy_largest(self) -> None:
        if figures := self._visible(Figure):
            self._copy(max(figures, key=lambda figure: figure.width() * figure.height()))
        else:
            self._window.complain("There is no picture in sight to copy.")

    def _copy(self, figure: QWidget) -> None:
        from gnb_desktop.ui.export.pictures import image_of

        QGuiApplication.clipboard().setImage(image_of(figure))

    def _picture(self, figure: QWidget, suffix: str) -> None:
        from gnb_desktop.ui.export.pictures import image_of, png, svg_of

        # Drawn before the dialog opens, while the figure is surely as the user saw it.
        if suffix == ".svg":
            svg = svg_of(figure)
            self._save(figure.accessibleName(), suffix, partial(_write, lambda: svg))
        else:
            self._save(figure.accessibleName(), suffix, partial(_write, partial(png, image_of(figure))))

    def _table(self, grid: Grid) -> None:
        from gnb_desktop.ui.export.tables import grid_saver

        if grid.cells.headers:
            self._save(grid.accessibleName(), ".csv", grid_saver(grid))
        else:
            self._window.complain("That table is empty, so there is nothing to save.")

    def _predictions(self) -> None:
        from gnb_desktop.study.export.predictions import save_rows

        if self._is_withheld():
            return
        self._save(
            "predictions", ".csv", partial(save_rows, self._workspace.project.table, self._workspace.analysis)
        )

    def _notebook(self) -> None:
        from gnb_desktop.study.export.notebook import write_notebook

        if not self._is_withheld() and (analysis := self._analysis()):
            self._save(
                "notebook", ".ipynb", partial(write_notebook, analysis, project=self._workspace.project)
            )

    def _report(self, suffix: str) -> None:
        from gnb_desktop.ui.export.report_process import save_hand_in_report, save_report

        if hand_in := self.hand_in():
            self._save_as(f"{hand_in.sitting.name} report", suffix, partial(save_hand_in_report, hand_in))
        elif self._analysis():
            self._save("report", suffix, partial(save_report, self._workspace.project))

    def _worksheet(self, key: bool) -> None:
        from gnb_desktop.ui.export.report_process import save_worksheet

        project = self._workspace.project
        if self._is_withheld():
            return
        if project.lesson is None:
            self._window.complain(
                "Start a lesson from the Lessons menu first: the worksheet is made from it."
            )
            return
        lesson = project.lesson.lesson
        name = f"{lesson.title} answer key" if key else f"{lesson.title} worksheet"
        self._save_as(name, ".pdf", lambda path: save_worksheet(lesson, project.table, path, key))

    def _is_withheld(self) -> bool:
        """Refuse an export that would hold the answers to homework, and return whether that was done."""
        if (run := self._workspace.project.lesson) is None or run.homework is None:
            return False
        self._window.complain("That would show the homework’s answers, so it is off while homework is open.")
        return True

    def _analysis(self) -> Analysis | None:
        if self._workspace.analysis is None:
            self._window.complain(f"There is no model to export. {self._workspace.problem}")
        return self._workspace.analysis

    def _save(self, what: str, suffix: str, write: Callable[[Path], Job[None]]) -> None:
        self._save_as(f"{Path(self._workspace.project.table.name).stem} {what}", suffix, write)

    def _save_as(self, name: str, suffix: str, write: Callable[[Path], Job[None]]) -> None:
        if path := ask_where(self._window, "Export", _KINDS[suffix], suggested_path(name + suffix, suffix)):
            self._workspace.jobs.start(
                f"export {path}",
                write(path),
                lambda _: self._window.say(f"Saved {path}."),
                title="Exporting",
                writes=True,
            )


def _write(content: Callable[[], bytes], path: Path) -> Job[None]:
    yield Progress(0)
    with replacing(path) as file:
        file.write(content())
