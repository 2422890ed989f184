"""Sweep: does the band's width matter?"""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex

from gnb_desktop.bayes.options import BandScale
from gnb_desktop.data.table import is_large
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.sweep import Sweep
from gnb_desktop.study.formatting.numbers import percent, short
from gnb_desktop.study.formatting.quantity import described
from gnb_desktop.study.state.view import MAX_SPLITS, MAX_STEPS, NARROWEST, WIDEST, View
from gnb_desktop.study.topics import sweep
from gnb_desktop.study.topics.sweep import SCALES
from gnb_desktop.ui.plots.lines import DASHED, SOLID, Series, level, part_look
from gnb_desktop.ui.plots.sweep import SweepPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.veil import veiled
from gnb_desktop.ui.tab import Misfit, Tab
from gnb_desktop.ui.widgets.inputs.model_controls import add_band_scale
from gnb_desktop.ui.widgets.job_bar import JobBar
from gnb_desktop.ui.widgets.labels import tooltip
from gnb_desktop.ui.widgets.tables.grid import Grid
from gnb_desktop.wording import counted


class SweepTab(Tab):
    def build(self) -> None:
        controls = self.controls
        self._result: Sweep | None = None
        add_band_scale(controls)
        controls.switch("sweep.both_scales", "Overlay both scales")
        self._width = controls.picker("sweep.width", "The model classifies with", edit=self._width_chosen)
        controls.radios("sweep.show", "Show", {"plot": "the curves", "table": "the numbers"})
        _, more = controls.fold("sweep.more", "Widths and splits")
        ends = more.group(across=True)
        ends.number("sweep.start", "From (σ)", step=0.1, limits=(NARROWEST, WIDEST))
        ends.number("sweep.stop", "To (σ)", step=0.1, limits=(NARROWEST, WIDEST))
        counts = more.group(across=True)
        counts.number("sweep.steps", "Widths", limits=(2, MAX_STEPS), whole=True)
        self._splits = counts.number("sweep.splits", "Splits", limits=(1, MAX_SPLITS), whole=True)
        self._about_splits = more.note(id="sweep.about_splits")
        self.plot = SweepPlot("sweep.plot", "Accuracy against band width")
        self.table = Grid("sweep.table", "Accuracy by band width")
        self._bar: JobBar[Sweep] = JobBar("sweep", self.derived("run", threaded=True))
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self._bar)
        self.plot.clicked.connect(self._clicked)
        self.plot.hovered.connect(self._hovered)
        self.plot.stepped.connect(self._stepped)
        self.plot.rule.dragged.connect(self._dragged)
        self.plot.rule.released.connect(self.workspace.settle)
        self.table.clicked.connect(self._row_chosen)
        self.table.activated.connect(self._row_chosen)

    def misfit(self, analysis: Analysis) -> Misfit | None:
        if analysis.model.banded:
            return None
        if analysis.scored("number"):
            return Misfit("A sweep tries bands under densities, and this model has none.", "heart-numbers")
        return Misfit("A sweep tries bands on number columns, and this model uses none.", "heart-numbers")

    def draw(self, analysis: Analysis, view: View) -> None:
        self._show_controls(analysis, view)
        result = self._result = self._bar.follow(sweep.task(analysis, view))
        self._bar.report(_extent(analysis, view, result) if result else "")
        if result is not None:
            self._show_result(analysis, result)
        # On a small table the next curves are a moment away, and blanking the last would only flicker.
        elif is_large(analysis.table) or self._bar.job.state != "running" or not self.heading.text():
            self._show_nothing(view)
        self.plot.show_width(analysis.settings.band)

    def _show_controls(self, analysis: Analysis, view: View) -> None:
        band = analysis.settings.band
        widths = sorted({*view.sweep.widths, *([band] if band else [])})
        self._width.set_options({None: "densities"} | {w: f"bands {short(w, 4)} σ wide" for w in widths})
        self._width.show_value(band)
        self._splits.setEnabled(analysis.test is not None)
        self._about_splits.setText(
            f"Up to {MAX_SPLITS} splits, each with the next seed."
            if analysis.test
            else "With no test rows, there is no split to repeat. Set a test size in Data."
        )
        self.plot.setVisible(view.sweep.show == "plot")
        self.table.setVisible(view.sweep.show == "table")

    def _show_nothing(self, view: View) -> None:
        self.stale("curves")
        caption = self._bar.job.problem or "The curves appear as they are worked out."
        self.say("Does the band’s width matter?", caption)
        self.plot.set_range((0, view.sweep.stop), (0, 1))
        self.plot.show_series([])
        self.plot.describe("No results yet.")
        self.table.show_rows([], [])

    def _show_result(self, analysis: Analysis, result: Sweep) -> None:
        if self.stale("curves", result, analysis.settings.band_scale):
            self._draw_curves(result, analysis.settings.band_scale)
            self.table.show_cells(*sweep.table(result))
        found, heading = sweep.key_quantities(analysis, result), sweep.headline(analysis, result)
        keys = ["density_test" if analysis.test else "density_train", "best_accuracy"]
        keys += ["width_spread", "split_spread"] if result.splits > 1 else ["worst_accuracy", "accuracy"]
        cards = [found[f"sweep.{key}"] for key in keys]
        self.say(heading, sweep.caption(analysis, result), cards)
        self.plot.describe(f"{heading}. {described(cards, ', ')}")

    def _draw_curves(self, result: Sweep, in_use: BandScale) -> None:
        x, parts = result.widths, sweep.parts_of(result)
        margin = 0.055 * (x[-1] - x[0])
        span, series = (x[0] - margin, x[-1] + margin), []
        # The heading is about this part, so the other stays in the background.
        judged = parts[-1][0]
        for p, name in parts:
            density = result.density[:, p].mean() / result.totals[p]
            series.append(level(f"{name}, densities", span, density, part_look(p)[0], faint=p != judged))
        for scale in reversed(result.correct):
            for p, name in parts:
                accuracy, (colour, symbol) = result.correct[scale][:, p] / result.totals[p], part_look(p)
                shaded = result.splits > 1 and (scale, p) == (in_use, judged)
                reach = accuracy.std(axis=0, ddof=1) if shaded else None
                label, dash = f"{name}, {SCALES[scale]}", SOLID if scale == "shared" else DASHED
                series.append(
                    Series(label, x, accuracy.mean(axis=0), colour, dash, symbol, reach, p != judged)
                )
        shading = ("█", theme.tint(part_look(judged)[0], 0.25).name(), "spread over splits")
        # The room at the top is for the model's tag.
        self.plot.show_fitted(series, span, *[shading] * (result.splits > 1), headroom=0.05)

    def _width_chosen(self, width: float | None) -> dict[str, Any]:
        return {"settings.band": width}

    def _adopt(self, width: float | None, scale: BandScale | None = None, drag: bool = False) -> None:
        changes = self._width_chosen(width) | ({"settings.band_scale": scale} if scale else {})
        self.workspace.set(changes, "Band width", drag=drag)

    def _nearest(self, result: Sweep, point: tuple[float, float]) -> tuple[int, BandScale]:
        """Return the width's index and the band scale of the closest point. The scale in use wins a tie."""
        w, in_use = int(np.abs(result.widths - point[0]).argmin()), self.workspace.project.settings.band_scale

        def distance(scale: BandScale) -> tuple[float, bool]:
            means = result.correct[scale][:, :, w].mean(axis=0)
            gaps = (abs(means[p] / result.totals[p] - point[1]) for p, _ in sweep.parts_of(result))
            return min(gaps), scale != in_use

        return w, min(result.correct, key=distance)

    def _clicked(self, point: tuple[float, float]) -> None:
        if result := self._result:
            w, scale = self._nearest(result, point)
            self._adopt(float(result.widths[w]), scale)
            self.plot.setFocus()

    def _dragged(self, point: tuple[float, float]) -> None:
        widths = self.workspace.project.view.sweep.widths
        self._adopt(min(widths, key=lambda width: abs(width - point[0])), drag=True)

    def _stepped(self, step: int) -> None:
        place = self._width.currentIndex() + step
        if 0 <= place < self._width.count():
            self._adopt(self._width.values[place])

    def _row_chosen(self, index: QModelIndex) -> None:
        if result := self._result:
            bands = [(float(width), scale) for scale in result.correct for width in result.widths]
            self._adopt(*[(None, None), *bands][index.row()])

    def _hovered(self, point: tuple[float, float] | None) -> None:
        lines = []
        if point and (result := self._result):
            w, scale = self._nearest(result, point)
            means = result.correct[scale][:, :, w].mean(axis=0)
            lines = [f"Bands {short(result.widths[w], 4)} σ wide, {SCALES[scale]}"]
            lines += [f"{name}: {percent(means[p] / result.totals[p])}" for p, name in sweep.parts_of(result)]
        self.plot.setToolTip(tooltip(veiled(self, "\n".join(lines))))


def _extent(analysis: Analysis, view: View, result: Sweep) -> str:
    rows, wanted = len(analysis.split.train) + len(analysis.split.test), view.sweep.splits
    if sum(result.totals) < rows:
        return f"{sum(result.totals):,} of {counted(rows, 'row')}"
    splits = counted(result.splits, "split")
    if analysis.test and result.splits < wanted:
        return f"{result.splits} of {wanted} splits"
    return f"{counted(len(result.widths), 'width')}, {splits}"


TAB = SweepTab
