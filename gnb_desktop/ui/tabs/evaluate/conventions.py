"""The textbook's model beside those of scikit-learn, Weka and R's e1071."""

from dataclasses import replace

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QGridLayout

from gnb_desktop.study.experiments.conventions import CONVENTIONS, ConventionResults
from gnb_desktop.study.formatting.posteriors import row_posterior_text
from gnb_desktop.study.state.view import EvaluateView
from gnb_desktop.study.topics.evaluate import conventions
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.ui.plots.matrix import Matrix
from gnb_desktop.ui.styling.theme import class_styles, px
from gnb_desktop.ui.tabs.evaluate.confusion import confusion_cells
from gnb_desktop.ui.tabs.evaluate.page import EvaluatePage, class_cells, pick, verdict_cell
from gnb_desktop.ui.widgets.labels import Text
from gnb_desktop.ui.widgets.tables.grid import Cell, Grid

_FEW_CLASSES = 3


class ConventionsPage(EvaluatePage):
    title = "The four conventions"
    question = "Do the textbook, scikit-learn, Weka and R agree?"
    controls = ("part", "convention")
    _comparison: ConventionResults

    def build(self) -> None:
        self._job = self.tab.derived("conventions")
        self.matrices = [
            Matrix(f"evaluate.matrix[{name}]", f"Confusion matrix, {name}", pickable=False)
            for name in CONVENTIONS
        ]
        self._methods = [Text(role="small", id=f"evaluate.method[{name}]") for name in CONVENTIONS]
        sides = QGridLayout()
        for i, (matrix, method) in enumerate(zip(self.matrices, self._methods, strict=True)):
            method.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            matrix.setMinimumWidth(px(120))
            sides.addWidget(matrix, 0, i)
            sides.addWidget(method, 1, i)
            sides.setColumnStretch(i, 1)
        sides.setRowStretch(0, 1)
        self._rows = Grid("evaluate.differences", "Rows on which the conventions differ most")
        self.picture.addLayout(sides, 5)
        self.picture.addWidget(self._rows, 2)
        self._rows.clicked.connect(self._explain)
        self._rows.activated.connect(self._explain)

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        if comparison := self.need(self._job, conventions.task(focus)):
            self._comparison = comparison
            self._show_all(focus, comparison)
            rows, changed = focus.counted_rows, comparison.changed
            heading = f"The four conventions agree on all {rows}"
            if changed:
                heading = f"The four conventions differ on {changed:,} of {rows}"
            caption = "The same rows, worked four ways. Columns are predictions."
            if len(comparison.rows):
                caption += " Pick one of the rows that differ most to explain it."
            names = [f"convention_correct[{name}]" for name in CONVENTIONS]
            quantities = conventions.quantities_of(focus, comparison)
            cards = pick(quantities, *names, "convention_changes", "convention_sigma")
            self.answer(heading, caption, cards, *self.matrices)

    def _show_all(self, focus: Focus, comparison: ConventionResults) -> None:
        names, truth = class_cells(focus.analysis.class_titles), focus.analysis.y.codes
        each = zip(conventions.scores(focus, comparison), conventions.methods(focus, comparison), strict=True)
        # A few columns have room for their names only if the rows make do with the symbols.
        symbols = [Cell(style.glyph, style.colour) for style in class_styles(focus.analysis.class_titles)]
        rows = symbols if len(names) <= _FEW_CLASSES else names
        for i, (score, method) in enumerate(each):
            titles = ("" if i else "True class", CONVENTIONS[i])
            self.matrices[i].show_cells(
                replace(confusion_cells(score, names, shares_shown=False), rows=rows, titles=titles)
            )
            self._methods[i].setText(method)

        def cell(i: int, j: int) -> str | Cell:
            at, labels = comparison.rows[i], [each.label[i] for each in comparison.predictions]
            if j < 2:
                return names[truth[at]] if j else f"{at + 1:,}"
            k = labels[j - 2]
            verdict = verdict_cell(names, k, row_posterior_text(comparison.predictions[j - 2], i, k))
            return replace(verdict, bold=bool(labels[0] != k))

        self._rows.show_cells(
            ["Row", "True class", *CONVENTIONS], len(comparison.rows), cell, 2 + len(CONVENTIONS)
        )
        self._rows.setVisible(len(comparison.rows) > 0)
        self._rows.fix_widths({0: 76})

    def _explain(self, index: QModelIndex) -> None:
        self.workspace.pick_row(self._comparison.rows[index.row()], explain=True)
