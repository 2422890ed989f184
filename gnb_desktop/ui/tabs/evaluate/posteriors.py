"""The pages that judge the posteriors themselves: as a ranking, and as probabilities."""

from functools import partial

import numpy as np

from gnb_desktop.bayes.evaluation.metrics import Calibration, wilson
from gnb_desktop.messages import InputError
from gnb_desktop.study.experiments.ranking import RowRanking
from gnb_desktop.study.formatting.numbers import percent, whole
from gnb_desktop.study.state.view import EvaluateView
from gnb_desktop.study.topics.evaluate import calibration, costs, threshold
from gnb_desktop.study.topics.evaluate.focus import Focus
from gnb_desktop.ui.plots.base.handles import PointHandle
from gnb_desktop.ui.plots.base.plot import Pool
from gnb_desktop.ui.plots.base.shapes import Label, Shape
from gnb_desktop.ui.plots.lines import DOTTED, NO_LINE, LinesPlot, Series, level
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tabs.evaluate.page import EvaluatePage, pick
from gnb_desktop.ui.widgets.layouts import row
from gnb_desktop.wording import clipped, counted

_ALL_OF_CLASS = (
    "Every training row is of class {name}, so there is nothing to rank. Choose other rows.",
    "Every test row is of class {name}, so there is nothing to rank. Choose other rows.",
)
_NONE_OF_CLASS = (
    "No training row is of class {name}, so there is nothing to rank. Choose other rows.",
    "No test row is of class {name}, so there is nothing to rank. Choose other rows.",
)
_FLAGGING = "Flagging training rows from {cutoff}.", "Flagging test rows from {cutoff}."
_GROUPED = "The training rows are grouped by posterior.", "The test rows are grouped by posterior."
_UNIT = np.array([0.0, 1.0])


def _rate_plot(id: str, title: str, x: str, y: str, top: float = 1.03) -> LinesPlot:
    plot = LinesPlot(id, title)
    plot.x_axis.set_percent(True)
    plot.set_axes(x, y)
    plot.set_range((-0.03, 1.03), (-0.03, top))
    return plot


def _colour(focus: Focus) -> str:
    return theme.class_styles(focus.analysis.classes)[focus.k].colour


def _own_rule(focus: Focus) -> str:
    if focus.analysis.model.costs is None:
        return "The model itself still picks the likeliest class."
    if len(focus.analysis.classes) > 2:
        return "The model itself picks the class with the largest cost × posterior."
    return (
        f"The costs put the model’s own threshold at {threshold.threshold_text(costs.own_threshold(focus))}."
    )


class ThresholdPage(EvaluatePage):
    title = "ROC and the threshold"
    question = "What does a threshold catch, and what does it cost?"
    controls = ("part", "positive", "threshold", "show", "costs")
    _ranking: RowRanking

    def build(self) -> None:
        self._job = self.tab.derived("ranking")
        self.plots = (
            _rate_plot("evaluate.roc", "ROC curve", "false-positive rate", "recall (true-positive rate)"),
            _rate_plot("evaluate.precision_recall", "Precision-recall curve", "recall", "precision"),
        )
        self.picture.addLayout(row(*self.plots))
        self._knobs = [PointHandle(plot, "✚", (18, 18)) for plot in self.plots]
        for place, (plot, knob) in enumerate(zip(self.plots, self._knobs, strict=True)):
            knob.dragged.connect(partial(self._move, place, True))
            knob.released.connect(self.workspace.settle)
            plot.clicked.connect(partial(self._move, place, False))

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        name = clipped(focus.title, 22)
        if not focus.has_both:
            sentences = _ALL_OF_CLASS if focus.score.support[focus.k] else _NONE_OF_CLASS
            self.wait(focus.say(*sentences).format(name=name))
        elif ranking := self.need(self._job, threshold.task(focus)):
            self._ranking = ranking
            if self.stale(ranking):
                self._draw_curves(focus, ranking)
            point = ranking.point(view.log_odds)
            curves = ranking.roc, ranking.precision_recall
            for plot, knob, curve in zip(self.plots, self._knobs, curves, strict=True):
                knob.place(curve.x[point], curve.y[point])
                plot.guard_point(curve.x[point], curve.y[point])
            quantities = threshold.quantities_of(focus, ranking, view.log_odds)
            hits, alarms = ranking.flagged(point).matrix[:, 0]
            rates = ("threshold_recall", "threshold_false_positive_rate", "threshold_precision")
            flagging = focus.say(*_FLAGGING).format(cutoff=pick(quantities, "cutoff")[0].text)
            self.answer(
                f"The threshold catches {hits:,} of {ranking.positives:,} {name}, "
                f"with {counted(alarms, 'false alarm')}",
                f"{flagging} {_own_rule(focus)}",
                pick(quantities, *rates, "roc_area", "average_precision"),
                *self.plots,
            )

    def adopt(self) -> None:
        """Set the costs under which the model predicts what the threshold flags."""
        if (ranking := threshold.task(self.focus).result()) is None:
            return
        try:
            adopted = costs.costs_for(self.focus, ranking, self.view.log_odds)
        except InputError as error:
            self.workspace.refused.emit(str(error))
        else:
            self.workspace.set({"settings.costs": adopted}, "Adopt the threshold")

    def _draw_curves(self, focus: Focus, ranking: RowRanking) -> None:
        roc, pr, drawn, muted = ranking.roc, ranking.precision_recall, ranking.drawn, theme.now().muted
        knob = ("✚", theme.now().ink, "threshold")
        chance = ranking.positives / (ranking.positives + ranking.negatives)
        curve = Series("ROC", roc.x[drawn], roc.y[drawn], _colour(focus))
        self.plots[0].show_series([Series("guessing", _UNIT, _UNIT, muted, DOTTED), curve], knob)
        # In steps, whose area is the average precision: a straight line between two points would flatter it.
        curve = Series(
            "precision-recall", pr.x[drawn].repeat(2)[:-1], pr.y[drawn].repeat(2)[1:], _colour(focus)
        )
        self.plots[1].show_series([level("guessing", (0, 1), chance, muted), curve])

        def cell(i: int, j: int) -> str:
            at = drawn[i + 1]
            if j == 0:
                return threshold.threshold_text(roc.thresholds[at])
            return percent((roc.y, roc.x, pr.y)[j - 1][at])

        self.table.show_cells(
            ["Threshold", "Recall", "False-positive rate", "Precision"], len(drawn) - 1, cell
        )

    def _move(self, place: int, drag: bool, point: tuple[float, float]) -> None:
        curve = (self._ranking.roc, self._ranking.precision_recall)[place]
        log_odds = threshold.nearest_threshold(self._ranking, curve, *point)
        self.workspace.set({"evaluate.log_odds": log_odds}, "Threshold", drag=drag)


class CalibrationPage(EvaluatePage):
    title = "Calibration"
    question = "Can the posteriors be taken at their word?"
    controls = ("part", "positive", "bins", "show")

    def build(self) -> None:
        self._job = self.tab.derived("calibration")
        self.plot = _rate_plot("evaluate.calibration", "Calibration plot", "", "", top=1.09)
        self._intervals = self.plot.add(Shape())
        self._counts: Pool[Label] = Pool(self.plot, lambda: Label(12))
        self.picture.addWidget(self.plot)

    def draw(self, focus: Focus, view: EvaluateView) -> None:
        if report := self.need(self._job, calibration.task(focus, view.bins, view.confident)):
            if self.stale(report):
                self._draw_bins(focus, report.bins)
            quantities = calibration.quantities_of(focus, report)
            confidence, accuracy, *_ = cards = pick(
                quantities, "confidence", "accuracy", "brier", "confident_mistakes"
            )
            self.answer(
                f"The model is {confidence.text} sure on average, and correct {accuracy.text} of the time",
                f"{focus.say(*_GROUPED)} Trustworthy groups lie on the diagonal.",
                cards,
                self.plot,
            )

    def _draw_bins(self, focus: Focus, bins: Calibration) -> None:
        name, colour, x, y = clipped(focus.title), _colour(focus), bins.predicted, bins.observed
        ends = np.array([wilson(round(share * n), n) for share, n in zip(y, bins.counts, strict=True)])
        self.plot.set_axes(f"mean posterior of {name}", f"share that is truly {name}")
        self._intervals.show_path(x.repeat(2), ends.ravel(), theme.pen(colour, 1.4), connect="pairs")
        self.plot.show_series(
            [
                Series("perfect calibration", _UNIT, _UNIT, theme.now().muted, DOTTED),
                Series("a bin, under its number of rows", x, y, colour, NO_LINE, "o"),
            ],
            ("│", colour, "95% interval"),
        )
        rows = []
        for label, p, share, n, (low, high) in zip(
            self._counts.take(len(x)), x, y, bins.counts, ends, strict=True
        ):
            label.show_text(f"{n:,}", theme.now().muted, anchor=(0.5, 1))
            label.setPos(p, max(high, share + 0.01))
            rows.append([whole(n), percent(p), percent(share), percent(low), percent(high)])
        self.table.show_rows(
            ["Rows", "Mean posterior", f"Truly {name}", "Interval from", "Interval to"], rows, 0
        )
