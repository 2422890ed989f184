"""n, μ, σ and σ² of every number feature in every class."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex

from gnb_desktop.bayes.likelihoods.gaussian import Gaussians
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.families import number_family
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.ui.styling.theme import class_styles
from gnb_desktop.ui.tabs.features.choosing_grid import ChoosingGrid, marked
from gnb_desktop.ui.tabs.features.pane import Pane
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.ui.widgets.tables.grid import Cell
from gnb_desktop.wording import counted

_MEAN = r"μ = \frac{∑ x_i}{n}\text{        }"
_FORMULAS = {
    "textbook": _MEAN + r"σ^2 = \frac{∑ (x_i − μ)^2}{n − 1}",
    "scikit-learn": _MEAN + r"σ^2 = \frac{∑ (x_i − μ)^2}{n} + 10^{−9} × \text{the largest column variance}",
    "weka": _MEAN + r"σ^2 = \frac{∑ (x_i − μ)^2}{n}\text{,  with each }x_i\text{ rounded to the mean gap}",
}
_MOST_CARDED = 2


class TablePane(Pane):
    _names: tuple[str, ...]
    _classes: int

    def build(self) -> None:
        self._rules = self.controls.note(id="features.rules")
        self._table = ChoosingGrid("features.table", "Mean and standard deviation by class")
        self._table.grow_rows(48)
        self._table.picked.connect(self._picked)
        self._table.activated.connect(self._activated)
        self._formula = Formula(id="features.formula", size=17)
        self.body.addWidget(self._table, 1)
        self.body.addWidget(self._formula)

    def draw(self, analysis: Analysis, feature: str, view: FeaturesView) -> None:
        gaussians = analysis.model.gaussians
        assert gaussians is not None
        names, classes = self._names, self._classes = tuple(gaussians), len(analysis.classes)
        self._formula.show_lines(_FORMULAS.get(analysis.settings.convention, _FORMULAS["textbook"]))
        self._fill(analysis, gaussians, feature)
        cards: list[Quantity] = []
        if feature in names:
            if self._table.currentIndex().row() // classes != names.index(feature):
                self._table.follow(names.index(feature) * classes)
            for k in range(classes if classes <= _MOST_CARDED else 0):
                cards += number_family(analysis, feature).parameter_quantities(k)[1:3]
        self._rules.setText(number_family(analysis, feature).special_cases() if feature in names else "")
        self.tab.say(
            f"{counted(len(names), 'number feature')}, with a μ and a σ for each class",
            "From the training rows, with missing cells skipped. Double-click a row for its curves."
            if analysis.has_rows
            else "Double-click a row to see its curves, and to type its μ and σ.",
            cards,
        )

    def _fill(self, analysis: Analysis, gaussians: Gaussians, feature: str) -> None:
        names, classes, styles = self._names, analysis.class_titles, class_styles(analysis.class_titles)

        @lru_cache(maxsize=64)
        def line(row: int) -> list[Cell]:
            name, k = names[row // len(classes)], row % len(classes)
            gaussian, chosen = gaussians[name], name == feature
            numbers = (marked(q.text, chosen) for q in number_family(analysis, name).parameter_quantities(k))
            label = marked(f"{styles[k].glyph} {classes[k]}", chosen, ink=styles[k].colour)
            rule = (gaussian.rules[k] or "").replace("-", " ")
            return [marked(name, chosen), label, *numbers, marked(rule, chosen)]

        headers = ["feature", "class", "n", "mean μ", "std. deviation σ", "variance σ²"]
        headers += ["special case"] * bool(gaussians.curves.rules.any())
        self._table.show_cells(headers, len(names) * len(classes), lambda row, at: line(row)[at], 2)
        self._table.fix_widths({0: 160, 2: 68})

    def _picked(self, row: int) -> None:
        self.workspace.set({"feature": self._names[row // self._classes]}, "Feature")

    def _activated(self, index: QModelIndex) -> None:
        self.open_feature(self._names[index.row() // self._classes])


PANE = TablePane
