"""The Tuning page: cross-validated accuracy against the value of one setting."""

import math
from functools import partial
from typing import Any

import numpy as np

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare.tuning import KNOBS, Tuning, value_of
from gnb_desktop.study.formatting.numbers import percent, short
from gnb_desktop.study.state.view import View
from gnb_desktop.study.topics.compare import tuning
from gnb_desktop.ui.plots.compare import ChoicePlot
from gnb_desktop.ui.plots.lines import NO_LINE, SOLID, Series
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tabs.compare.page import ComparePage

_CAPTION = (
    "Chosen by cross-validation on the training rows, and only then tried on the test rows. "
    "The shade is a 95% interval. Click a point to use its value."
)


class TuningPage(ComparePage):
    title = "Tuning"
    question = "Which value of a setting is best?"
    _search: tuning.Search

    def build(self) -> None:
        self._knob = self.controls.picker("compare.knob", "Setting", edit=_choose_knob)
        ends = self.controls.group(across=True)
        self._ends = [
            ends.number(
                f"compare.{end}", label, edit=partial(self._set_end, end), limits=(1e-9, 1e9), blank="usual"
            )
            for end, label in (("start", "From"), ("stop", "To"))
        ]
        self._use = self.controls.button(
            "compare.use_value", "Use the best value", self._use_best, role="primary"
        )
        self._plot = ChoicePlot("compare.tuning", "Accuracy against a setting", self.workspace.settle)
        self._plot.chosen.connect(self._adopt)
        self.box.addWidget(self._plot, 1)
        self._shown: tuple[tuning.Search, Tuning] | None = None

    def draw(self, analysis: Analysis, view: View) -> None:
        self._search = search = tuning.search_of(analysis, view.compare)
        self._knob.set_options({knob: KNOBS[knob].label for knob in tuning.knobs(analysis)})
        self._knob.show_value(search.knob)
        for box, value in zip(self._ends, (search.values[0], search.values[-1]), strict=True):
            box.show_value(value)
        found, now = (
            self.need(tuning.task(analysis, view.compare)),
            value_of(search.entrant, search.knob),
        )
        self._shown = (search, found) if found else self._shown if self.is_soon else None
        if found is None:
            self.wait()
        else:
            if self.tab.stale("tuning", found):
                self._draw_curve(search, found)
            self._plot.show_current(math.log(now) if now else None)
            self.tab.say(tuning.heading(search, found), _CAPTION, tuning.cards(search, found))
            self.show_content()
        self._use.setEnabled(found is not None and found.best is not None)
        self.show_progress()

    def _draw_curve(self, search: tuning.Search, found: Tuning) -> None:
        x, y = np.log(found.values), np.array([score.accuracy for score in found.scores])
        low, high = np.transpose([score.interval for score in found.scores])
        colour = theme.now().accent
        series = [
            Series("", x, (low + high) / 2, colour, NO_LINE, reach=(high - low) / 2),
            Series("cross-validated accuracy", x, y, colour, SOLID, "o"),
        ]
        best = None if found.best is None else (math.log(found.best), y[found.values.index(found.best)])
        names = [f"{short(value)}: {percent(share)}" for value, share in zip(found.values, y, strict=True)]
        self._plot.set_axes(f"{search.label} (logarithmic scale)", "accuracy")
        self._plot.x_axis.name_ticks([(math.log(value), short(value, 3)) for value in found.values])
        self._plot.show_choices(series, x.tolist(), names, best)

    def _set_end(self, end: str, value: float | None) -> dict[str, Any]:
        search, view = self._search, self.workspace.latest.view.compare
        return ({} if view.knob == search.knob else _choose_knob(search.knob)) | {f"compare.{end}": value}

    def _adopt(self, i: int, drag: bool = False) -> None:
        if self._shown:
            search, found = self._shown
            changes = search.changes(found.values[i], self.workspace.latest.view.compare)
            self.workspace.set(changes, search.label, drag=drag)

    def _use_best(self) -> None:
        if self._shown and (found := self._shown[1]).best is not None:
            self._adopt(found.values.index(found.best))


def _choose_knob(knob: str) -> dict[str, Any]:
    return {"compare.knob": knob, "compare.start": None, "compare.stop": None}
