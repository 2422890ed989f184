"""The pages that count right and wrong predictions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from PySide6.QtCore import QModelIndex

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.study.formatting.numbers import percent, whole
from gnb_desktop.study.formatting.quantity import described
from gnb_desktop.study.formatting.typesetting import over
from gnb_desktop.study.state.view import DataView, EvaluateView
from gnb_desktop.study.topics.evaluate import costs, scores
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.ui.plots.matrix import Cells, Matrix
from gnb_desktop.ui.plots.pixels.row_gallery import RowGallery
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tabs.evaluate.page import EvaluatePage, class_cells, pick
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.labels import Line
from gnb_desktop.ui.widgets.layouts import column, frame, row
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid
from gnb_desktop.wording import clipped, counted

_PICK = "Pick a cell to list its rows."
_PICK_PICTURES = "Pick a cell to see its rows, and double-click one to explain it."
_SHORT = (("TP", "FN"), ("FP", "TN"))
_OUTCOMES = (("true positives", "false negatives"), ("false positives", "true negatives"))
_FRACTIONS = {
    "precision": ("{TP}", "{TP} + {FP}"),
    "recall": ("{TP}", "{TP} + {FN}"),
    "specificity": ("{TN}", "{TN} + {FP}"),
    "F1": ("2 × {TP}", "2 × {TP} + {FP} + {FN}"),
}
_RATES = ("precision", "recall", "specificity", "f1")


def confusion_cells(score: Confusion, names: Sequence[Cell], *, shares_shown: bool = True) -> Cells:
    """Return the confusion matrix, shaded by share of the true class, with any undefined column last."""
    counts = scores.with_undefined(score)
    columns = [*names, Cell("undefined")] if score.undefined else list(names)
    shares = counts / np.maximum(score.support, 1)[:, None]
    return Cells(
        rows=names,
        columns=columns,
        titles=("True class", "Predicted class"),
        shade=np.sqrt(shares) * (2 * np.eye(*counts.shape) - 1),
        hues=((theme.now().good, "correct"), (theme.now().mistake, "wrong")),
        text=lambda i, j: (
            whole(counts[i, j]),
            f"{percent(shares[i, j])} of its class" if counts[i, j] and shares_shown else "",
        ),
        tip=lambda i, j: (
            f"Truly {names[i].text}\nPredicted {columns[j].text}\n{counted(counts[i, j], 'row')}"
        ),
    )


class ConfusionPage(EvaluatePage):
    title = "Accuracy and mistakes"
    question = "How often is the model correct?"
    controls = ("part", "show", "costs")

    def build(self) -> None:
        self.matrix = Matrix("evaluate.matrix", "Confusion matrix")
        self._title = Line(role="strong", id="evaluate.pictured", stretch=True)
        self.gallery = RowGallery("evaluate.gallery", "The rows in the chosen cell", largest=112)
        self.gallery.picked.connect(self._pick)
        self.gallery.opened.connect(self._explain)
        self._pictures = frame(column(self._title, self.gallery, spacing=4))
        both = row(self.matrix, self._pictures, spacing=12)
        both.setStretch(0, 5)
        both.setStretch(1, 2)
        self.picture.addLayout(both)
        self.table.setAccessibleName("Confusion matrix")
        self.table.setSelectionBehavior(Grid.SelectionBehavior.SelectItems)
        self.matrix.picked.connect(self._list_rows)
        self.table.clicked.connect(self._cell_chosen)
        self.table.activated.connect(self._cell_chosen)

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        score = focus.score
        cells = replace(
            confusion_cells(score, class_cells(focus.analysis.class_titles)),
            right=("recall", [percent(rate) for rate in score.recall]),
            below=("precision", [percent(rate) for rate in score.precision]),
        )
        self._show_pictures(focus, view)
        self.matrix.show_cells(cells)
        self.table.show_cells(
            ["True ↓, predicted →", *cells.columns],
            len(cells.rows),
            lambda i, j: cells.text(i, j - 1)[0] if j else cells.rows[i],
        )
        quantities = scores.accuracies(focus)
        notes = scores.notes_on_baseline(focus) + scores.notes_on_mistakes(focus)
        baseline = pick(quantities, "baseline")[0].text
        cards = pick(quantities, "test_accuracy", "train_accuracy", "baseline", "mistakes", "kappa")
        if focus.analysis.model.costs is not None:
            cards += pick(costs.quantities(focus), "cost")
        said = self.answer(
            f"Correct on {percent(score.accuracy)} of {focus.counted_rows}, against a baseline of {baseline}",
            " ".join([*notes, _PICK if self.matrix.marked is None else _PICK_PICTURES]),
            cards,
        )
        self.matrix.describe(" ".join([f"{said}.", *notes]))

    def _show_pictures(self, focus: Focus, view: EvaluateView) -> None:
        analysis, pixels = focus.analysis, focus.analysis.table.pixels
        self._pictures.setVisible(pixels is not None)
        self.matrix.marked = None
        if pixels is not None:
            i, j = self.matrix.marked = scores.chosen_cell(focus, view)
            true, said = (clipped(analysis.class_titles[k], 20) for k in (i, j))
            self._title.setText(f"Truly {true}, predicted {said}")
            if self.stale(analysis, focus.part, i, j):
                rows = np.sort(getattr(analysis.split, focus.part))
                rows = rows[(analysis.y.codes[rows] == i) & (analysis.predictions.label[rows] == j)]
                self.gallery.show_rows(analysis, pixels, rows)
                self.gallery.scroll_to_top()
            self.gallery.show_row(self.workspace.project.view.row, reveal=False)

    def _pick(self, place: int) -> None:
        self.workspace.pick_row(self.gallery.rows[place])

    def _explain(self, place: int) -> None:
        self.workspace.pick_row(self.gallery.rows[place], explain=True)

    def _cell_chosen(self, index: QModelIndex) -> None:
        if index.column():
            self._list_rows(index.row(), index.column() - 1)

    def _list_rows(self, i: int, j: int) -> None:
        """List a cell's rows on the Data tab. Undefined predictions are listed with the class's mistakes."""
        classes = self.focus.analysis.classes
        if self.gallery.isVisible() and j < len(classes):
            return self.workspace.set_view({"evaluate.true": classes[i], "evaluate.predicted": classes[j]})
        page: Literal["rows", "pictures"] = "rows" if self.matrix.marked is None else "pictures"
        rows = DataView(part=self.focus.part, true=classes[i], page=page)
        rows = replace(rows, predicted=classes[j]) if j < len(classes) else replace(rows, mistakes=True)
        self.workspace.set_view({"tab": "data", "data": rows})


class ClassesPage(EvaluatePage):
    title = "Precision and recall"
    question = "How well is each class found?"
    controls = ("part", "positive")

    def build(self) -> None:
        self.matrix = Matrix("evaluate.outcomes", "One class against the rest", pickable=False)
        self._formulas = [Formula(id=f"evaluate.formula[{rate}]", size=17, centred=False) for rate in _RATES]
        self._classes = Grid("evaluate.classes", "Precision, recall, specificity and F1 by class")
        above = row(self.matrix, column(1, *self._formulas, 1, spacing=14), spacing=20)
        self.picture.addLayout(above, 1)
        self.picture.addWidget(self._classes)
        self._classes.clicked.connect(self._class_chosen)
        self._classes.activated.connect(self._class_chosen)

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        score, names = focus.score, class_cells(focus.analysis.class_titles)
        two = scores.against_rest(score, focus.k)
        rest = names[1 - focus.k] if len(names) == 2 and not score.undefined else Cell("the rest")
        self.matrix.show_cells(
            replace(
                confusion_cells(two, [names[focus.k], rest]),
                text=lambda i, j: (whole(two.matrix[i, j]), f"{_SHORT[i][j]}: {_OUTCOMES[i][j]}"),
            )
        )
        quantities = scores.rates(two, "evaluate.", f"[{focus.name}]", focus.k)
        precision, recall, *_ = cards = quantities[:4]
        self._show_formulas(two, [q.text for q in cards])
        self._show_classes(score, names)
        name = clipped(focus.title)
        heading = f"Recall is {recall.text} and precision {precision.text} for {name}"
        if not two.support[0]:
            heading = focus.say(f"No training row is of class {name}", f"No test row is of class {name}")
        elif not two.matrix[:, 0].any():
            heading = focus.say(
                f"No training row is predicted as {name}", f"No test row is predicted as {name}"
            )
        caption = (
            f"The chosen class, {name}, comes first here. "
            "Recall: how much of it is found. Precision: how often it is right to say so."
        )
        said = self.answer(heading, caption, cards)
        self.matrix.describe(f"{said}; {described(quantities[5:], ', ')}")

    def _show_formulas(self, two: Confusion, results: list[str]) -> None:
        counts = dict(zip((*_SHORT[0], *_SHORT[1]), two.matrix.ravel().tolist(), strict=True))
        names = {outcome: rf"\text{{{outcome}}}" for outcome in counts}
        for (name, parts), result, formula in zip(_FRACTIONS.items(), results, self._formulas, strict=True):
            named, filled = (over(*(part.format_map(terms) for part in parts)) for terms in (names, counts))
            formula.show_lines(rf"\text{{{name}}} = {named} = {filled} = {result}")

    def _show_classes(self, score: Confusion, names: list[Cell]) -> None:
        rates = [getattr(score, rate) for rate in _RATES]
        rows: list[list[str | Cell]] = [
            [name, whole(score.support[k]), *(percent(rate[k]) for rate in rates)]
            for k, name in enumerate(names)
        ]
        self._classes.show_rows(["Class", "Rows", "Precision", "Recall", "Specificity", "F1"], rows)
        self._classes.setFixedHeight(theme.px(32 + 26 * min(len(names), 5.5)))
        self._classes.selectRow(self.focus.k)
        self._classes.fix_widths(dict.fromkeys(range(1, 6), 92))

    def _class_chosen(self, index: QModelIndex) -> None:
        self.workspace.set({"evaluate.positive": self.focus.analysis.classes[index.row()]}, "Class")
