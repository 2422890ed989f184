"""A file of new rows, with the predictions that the open model makes for them."""

from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QLayout

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.export.predictions import Predicted, predict_file, save_predictions
from gnb_desktop.study.topics.data.data_notes import is_routine
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.importing.dock import Dock
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.widgets.dialogs import ask_where, suggested_path
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, row
from gnb_desktop.ui.widgets.notices import NoticeList
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid
from gnb_desktop.ui.widgets.tables.row_cells import predicted_cell, probability_cell, value_cell
from gnb_desktop.wording import clipped, counted

_JOB, _SAVE = "new-rows", "new-rows.save"


class NewRowsPanel(Dock):
    """Shows the predictions for a file of new rows, and follows every change to the model."""

    def __init__(self, shell: BaseWindow) -> None:
        super().__init__(shell, "new_rows", "New rows")
        self._path = Path()
        self._analysis: Analysis | None = None
        self._result: Predicted | None = None
        self._problem = ""
        self.workspace.opened.connect(self.put_away)
        self.workspace.changed.connect(self._follow)

    def classify(self, path: Path) -> None:
        self._path, self._result, self._problem = path, None, ""
        self.bring_up()
        self._predict()

    def put_away(self) -> None:
        super().put_away()
        self.workspace.jobs.cancel(_JOB)
        self._analysis = self._result = None
        if self.widget():
            self.refresh()

    def build(self) -> QLayout:
        self._title, self._status = Line(role="strong", id="new_rows.title"), Text(id="new_rows.status")
        self._notices = NoticeList("new_rows.notices", tallest=66)
        self._grid = Grid("new_rows.table", "Predictions for the new rows")
        self._grid.horizontalHeader().setMinimumSectionSize(theme.px(120))
        self._save = Button("Save predictions…", self._ask_where, id="new_rows.save", role="primary")
        top = row(self._title, 1, self._save, Button("Close", self.put_away, id="new_rows.close"))
        layout = column(top, self._status, self._notices, self._grid, margins=(14, 8, 14, 8), spacing=5)
        layout.setStretchFactor(self._grid, 1)
        return layout

    def refresh(self) -> None:
        result = self._result
        self._save.setEnabled(result is not None and _JOB not in self.workspace.jobs.running)
        self._title.setText(f"Predictions for {clipped(self._path.name, 60)}")
        notices = sorted(result.table.notices if result else (), key=is_routine)
        self._notices.show_notices(notices)
        self._notices.setVisible(bool(notices))
        if result is None:
            self._status.setText(f"⚠ {self._problem}" if self._problem else "Classifying…")
            self._grid.show_rows([], [])
            return
        self._status.setText(clipped(_describe(result), 300))
        headers = ["Row", "Predicted", "Probability", *result.table.names]
        self._grid.show_cells(headers, len(result.table), partial(_cell, result), text_columns=len(headers))

    def _follow(self) -> None:
        if not self.isHidden() and self.workspace.analysis is not self._analysis:
            self._predict()

    def _predict(self) -> None:
        jobs = self.workspace.jobs
        jobs.cancel(_JOB)
        self._analysis, self._problem = self.workspace.analysis, ""
        if (run := self.workspace.project.lesson) and run.homework:
            self._show(None, "That could show the homework’s answers, so it is off while homework is open.")
            return
        if self._analysis is None:
            self._show(None, f"There is no model to classify with. {self.workspace.problem}")
            return
        job = predict_file(self._analysis, self._path)
        stopped = partial(self._show, None, "Stopped before the rows were classified.")
        jobs.start(_JOB, job, self._show, title="Classifying", failed=self._failed, cancelled=stopped)
        self.refresh()

    def _show(self, result: Predicted | None, problem: str = "") -> None:
        self._result, self._problem = result, problem
        self.refresh()

    def _failed(self, error: InputError) -> None:
        self._show(None, str(error))

    def _ask_where(self) -> None:
        result, suggested = self._result, suggested_path(f"{self._path.stem} predictions.csv", ".csv")
        if result and (path := ask_where(self.shell, "Save predictions", "CSV files", suggested)):
            said = f"Saved the predictions for {counted(len(result.table), 'row')} as {path}."
            job = save_predictions(result, path, result.table.read_as)
            self.workspace.jobs.start(_SAVE, job, lambda _: self.shell.say(said), title="Saving", writes=True)


def _describe(result: Predicted) -> str:
    counts = np.bincount(result.predictions.label + 1, minlength=len(result.classes) + 1)
    named = zip(("undefined", *result.class_titles), counts, strict=True)
    tally = ", ".join(f"{n:,} {clipped(name)}" for name, n in named if n)
    return f"{counted(len(result.table), 'row')}: {tally}."


def _cell(result: Predicted, r: int, c: int) -> str | Cell:
    if c == 0:
        return f"{r + 1:,}"
    if c == 1:
        return predicted_cell(result.predictions, r, result.class_titles)
    if c == 2:
        return probability_cell(result.predictions, r)
    found = result.table.columns[c - 3]
    return value_cell(found, r, found.kind)
