"""The Models page: the current model, its pins and its rivals, on the same rows and folds."""

from functools import partial
from typing import Any

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QResizeEvent

from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.edits import pins
from gnb_desktop.study.experiments.compare import summary
from gnb_desktop.study.experiments.compare.comparison import Comparison
from gnb_desktop.study.experiments.compare.entrants import Entrant
from gnb_desktop.study.experiments.compare.learning import LearningCurves
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import NOTHING
from gnb_desktop.study.state.view import MAX_NEIGHBOURS, View
from gnb_desktop.study.topics.compare import models
from gnb_desktop.study.topics.evaluate.focus import focus_of
from gnb_desktop.ui.plots.compare import AccuracyDots, ModelCurves, model_look
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.tabs.compare.disputes import DisputeGrid
from gnb_desktop.ui.tabs.compare.page import ComparePage
from gnb_desktop.ui.widgets.labels import Button, Line, Text
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid
from gnb_desktop.wording import clipped, counted

_SHOWN = {
    "accuracy": "accuracy",
    "roc": "ROC curves",
    "calibration": "calibration curves",
    "learning": "learning curves",
    "rows": "where two disagree",
}
_HEADERS = (
    "Model",
    "Cross-val.",
    "95% interval",
    "Test",
    "95% interval",
    "CV ROC area",
    "CV Brier",
    "Parameters",
)
_WIDTHS = (80, 100, 60, 100, 100, 76, 90)
# The room for a model's name, and the columns that give way to it, in order.
_NAME_WIDTH, _SPARE_COLUMNS = 150, (4, 7, 6)
# Naive Bayes and all its rivals fit without scrolling.
_MOST_ROWS = len(RIVALS) + 1.5
_ALONE = "Tick a rival, or pin this model and then change it."
_CAPTIONS = {
    "accuracy": "The test rows are only a final check.",
    "roc": "Nearer the top left is better.",
    "calibration": "A model on the diagonal is correct as often as it says it is.",
}


class _ModelsGrid(Grid):
    """Leaves out its lesser columns where they would cut the models' names short."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit_columns()

    def fit_columns(self) -> None:
        lacking = px(_NAME_WIDTH + sum(_WIDTHS)) - self.width()
        for j in _SPARE_COLUMNS:
            self.setColumnHidden(j, lacking > 0)
            lacking -= px(_WIDTHS[j - 1])


class ModelsPage(ComparePage):
    title = "Models"
    question = "Which model is best?"

    def build(self) -> None:
        self._build_controls()
        self._dots = AccuracyDots("compare.dots", "Accuracy of each model")
        self._curves = ModelCurves("compare.curves", "Curves of each model")
        self._disputes = DisputeGrid(self.workspace)
        for picture in (self._dots, self._curves, self._disputes):
            self.box.addWidget(picture, 1)
        self._table = _ModelsGrid("compare.table", "The models, the best first")
        self._table.clicked.connect(self._pick)
        self._table.activated.connect(self._pick)
        self._note = Text(role="small", id="compare.note")
        self._restore = Button("Restore", partial(self._edit_pin, "restore"), id="compare.restore")
        self._remove = Button("Remove pin", partial(self._edit_pin, "remove"), id="compare.remove")
        below = row(self._note, self._restore, self._remove)
        below.setStretchFactor(self._note, 1)
        self._note.setMinimumHeight(px(32))
        self._figures = frame(column(self._table, below, spacing=6))
        self.box.addWidget(self._figures)
        self._listed: list[Entrant] = []
        self._picked: Entrant | None = None

    def _build_controls(self) -> None:
        controls = self.controls
        controls.picker("compare.show", "Show", _SHOWN)
        self._of_class, self._of_pair, rivals = controls.group(), controls.group(), controls.group()
        self._class = self._of_class.picker("evaluate.positive", "Class")
        self._pair = [
            self._of_pair.picker(f"compare.{end}", label)
            for end, label in (("first", "First model"), ("second", "Second model"))
        ]
        rivals.setObjectName("compare.rivals")
        rivals.add(Line("Rivals", role="small"))
        self._rivals = {
            id: rivals.switch(f"compare.rivals[{id}]", rival.title, edit=partial(self._tick, id))
            for id, rival in RIVALS.items()
        }
        if layout := rivals.layout():
            layout.setSpacing(px(3))
        self._of_knn = controls.group()
        self._of_knn.number("compare.neighbours", "Neighbours", limits=(1, MAX_NEIGHBOURS), whole=True)

    def draw(self, analysis: Analysis, view: View) -> None:
        chosen, show = summary.entrants_of(self.workspace.project), view.compare.show
        self._show_controls(analysis, view)
        if (comparison := self.need(models.task(analysis, chosen, view.compare))) is None:
            self.wait()
            if not self._disputes.isVisibleTo(self):
                self._of_pair.hide()
        else:
            self._list(comparison, view)
            if show == "learning" and self.finished:
                self._draw_learning(models.learning_task(analysis, chosen, view.compare), comparison)
            elif show == "rows" and len(comparison.results) > 1:
                self._draw_disputes(analysis, comparison, view)
            else:
                self._draw_scores(analysis, comparison, view)
            self.show_content()
        self.show_progress()

    def _show_controls(self, analysis: Analysis, view: View) -> None:
        for id, switch in self._rivals.items():
            switch.show_value(id in view.compare.shown_rivals)
        self._of_knn.setVisible("knn" in view.compare.shown_rivals)
        self._of_class.setVisible(view.compare.show in ("roc", "calibration"))
        self._class.set_options(dict(zip(analysis.classes, analysis.class_titles, strict=True)))
        self._class.show_value(focus_of(analysis, view.evaluate).name)
        if view.compare.show != "rows":
            self._of_pair.hide()

    def _show_only(self, shown: object) -> None:
        for picture in (self._dots, self._curves, self._disputes):
            picture.setVisible(picture is shown)
        self._figures.setVisible(shown is self._dots)

    def _draw_scores(self, analysis: Analysis, comparison: Comparison, view: View) -> None:
        show, focus = view.compare.show, focus_of(analysis, view.evaluate)
        if show in ("roc", "calibration"):
            if self.tab.stale("curves", comparison, show, focus.k):
                draw = self._curves.show_roc if show == "roc" else self._curves.show_calibration
                draw(comparison.ranking, focus.k, focus.title)
                self._curves_heading = models.curves_heading(comparison, focus.k if show == "roc" else None)
            self._show_only(self._curves)
            heading, said = self._curves_heading, models.refusals(comparison.entrants, comparison.refusals)
        else:
            self._dots.show_results(comparison.ranking)
            self._show_only(self._dots)
            heading, said = models.heading(comparison), []
        self._of_pair.hide()
        is_moot = show == "accuracy" and analysis.test is None
        hint = _ALONE if len(comparison.entrants) == 1 else "" if is_moot else _CAPTIONS.get(show, "")
        sentences = [summary.method(comparison.folds), hint, *models.handicaps(comparison), *said]
        self.tab.say(heading, " ".join(filter(None, sentences)))

    def _draw_learning(self, task: Task[LearningCurves], comparison: Comparison) -> None:
        chosen = comparison.entrants
        if curves := self.need(task):
            if self.tab.stale("curves", curves):
                self._curves.show_learning(curves, chosen)
            self._show_only(self._curves)
            said = [*models.handicaps(comparison), *models.refusals(chosen, curves.refusals)]
            method = "Every model trains on the same few rows, then on more, and is judged on the same folds."
            caption = " ".join([method, *said] if len(chosen) > 1 else [_ALONE, *said])
            self.tab.say(models.learning_heading(curves, chosen), caption)
        elif not self.is_soon or not self.tab.heading.text():
            self._curves.show_series([])
            self._curves.describe(self.reason)
            self.tab.stale("curves")
            self._show_only(self._curves)
            self.tab.say("Which model learns fastest?", self.reason)

    def _draw_disputes(self, analysis: Analysis, comparison: Comparison, view: View) -> None:
        first, second = two = models.pair(comparison, view.compare)
        for picker, result in zip(self._pair, two, strict=True):
            picker.set_options({id: it.entrant.name for id, it in comparison.results.items()})
            picker.show_value(result.entrant.id)
        self._of_pair.show()
        if self.tab.stale("disputes", first, second):
            self._disputes.show_pair(first, second, analysis.class_titles)
        self._show_only(self._disputes)
        rows = counted(len(self._disputes.disputes), "row")
        self.tab.say(
            f"“{clipped(first.entrant.name)}” and “{clipped(second.entrant.name)}” disagree on {rows}",
            "Pick a row to see the current model explain it. A training row is predicted here without "
            "its own fold, so its posterior differs a little there.",
        )

    def _list(self, comparison: Comparison, view: View) -> None:
        """Fill the table, with the models that have no result at its end, and the note on the picked one."""
        waiting = [it for it in comparison.entrants if it.id not in comparison.results]
        self._listed = [*(it.entrant for it in comparison.ranking), *waiting]
        current, table = self.workspace.project.settings, self._table
        if self.tab.stale("table", comparison):
            figures = [[cell or NOTHING for cell in cells[1:]] for cells in summary.table_rows(comparison)]
            for it in waiting:
                figures.append(["left out" if it.id in comparison.refusals else "…", *[""] * 6])
            names = [
                Cell(it.name, model_look(it.id)[0], bold=it.id not in RIVALS and it.settings == current)
                for it in self._listed
            ]
            table.show_rows(_HEADERS, [[name, *cells] for name, cells in zip(names, figures, strict=True)])
            table.fix_widths(dict(enumerate(_WIDTHS, 1)))
            table.fit_columns()
            line = px(26 if len(names) <= 5 else 22)
            table.verticalHeader().setMinimumSectionSize(line)
            table.verticalHeader().setDefaultSectionSize(line)
            table.setFixedHeight(px(32) + round(line * min(len(names), _MOST_ROWS)))
        by_id = {it.id: it for it in comparison.entrants}
        refused = next(iter(comparison.refusals), "")
        self._picked = by_id.get(view.compare.model or refused, comparison.entrants[0])
        if table.currentIndex().row() != (i := self._listed.index(self._picked)):
            table.selectRow(i)
        self._note.setText(models.note(comparison, self._picked))
        for button in (self._restore, self._remove):
            button.setVisible(self._picked.id.startswith("pin-"))
        self._restore.setEnabled(self._picked.settings != current)

    def _tick(self, id: str, on: bool) -> dict[str, Any]:
        ticked = self.workspace.latest.view.compare.shown_rivals
        rivals = tuple(it for it in RIVALS if (on if it == id else it in ticked))
        return {"compare.rivals": rivals, "compare.usual_rivals": False, "compare.model": id if on else None}

    def _pick(self, index: QModelIndex) -> None:
        self.workspace.set_view({"compare.model": self._listed[index.row()].id})

    def _edit_pin(self, action: str) -> None:
        # By its settings, since the table may be a moment behind the project.
        project, picked = self.workspace.latest, self._picked
        for i, pin in enumerate(pins.pins_of(project)):
            if picked and (pin.name, pin.settings) == (picked.name, picked.settings):
                if action == "restore":
                    self.workspace.edit(pins.restore(project, i), f"Restore “{pin.name}”")
                else:
                    self.workspace.edit(pins.unpin(project, i), f"Remove the pin “{pin.name}”")
