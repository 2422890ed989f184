"""Pictures of several models, and a curve whose points can be chosen."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.study.experiments.compare.comparison import Result
from gnb_desktop.study.experiments.compare.entrants import Entrant
from gnb_desktop.study.experiments.compare.learning import LearningCurves
from gnb_desktop.study.experiments.compare.summary import score_text
from gnb_desktop.study.formatting.numbers import percent, percent_range, rate
from gnb_desktop.study.formatting.ranges import round_step
from gnb_desktop.ui.plots.base.figure import Painted
from gnb_desktop.ui.plots.lines import (
    DASH_DOT,
    DASHED,
    DOTTED,
    NO_LINE,
    SOLID,
    LinesPlot,
    Series,
    fitted_range,
)
from gnb_desktop.ui.plots.sweep import SweepPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.text_cache import LEFT, RIGHT, text_width, write
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.styling.veil import is_covered
from gnb_desktop.ui.widgets.labels import tooltip
from gnb_desktop.wording import clipped

# Places in the theme's class colours. No rival has one of the first two, which most tables give to classes.
_LOOKS = {
    "naive-bayes": (4, SOLID),
    "logistic": (2, DASHED),
    "lda": (3, DASH_DOT),
    "qda": (7, DASHED),
    "knn": (5, DASH_DOT),
    "joint": (8, DASHED),
    "majority": (9, DASH_DOT),
}
_PIN_HUES = (6, 1, 0, 5, 3, 7, 8, 2)
_UNIT = np.array([0.0, 1.0])


def model_look(id: str) -> tuple[str, Qt.PenStyle]:
    """Return the colour and the dash that a model has in every picture."""
    if id not in _LOOKS:
        number = int(id.removeprefix("pin-"))
        return theme.now().classes[_PIN_HUES[(number - 1) % len(_PIN_HUES)]], (DOTTED, SOLID)[number % 2]
    return theme.now().classes[_LOOKS[id][0]], _LOOKS[id][1]


class AccuracyDots(Painted):
    """A line for each model, with its cross-validated accuracy above its test accuracy."""

    _results: Sequence[Result] = ()

    def show_results(self, results: Sequence[Result]) -> None:
        self._results = results
        said = (
            f"{_name(it)}: {percent(it.cv.score.accuracy)} ({percent_range(*it.cv.score.interval)})"
            for it in results
        )
        self.describe(f"Cross-validated accuracy. {'; '.join(said)}")
        self.setMinimumHeight(px(max(130, 64 + 15 * len(results))))
        self.update()

    def paint(self, painter: QPainter) -> None:
        if not self._results:
            return
        colours, n = theme.now(), len(self._results)
        ends = [
            end for it in self._results for part in (it.cv, it.test) if part for end in part.score.interval
        ]
        step = round_step(max(max(ends) - min(ends), 0.005), 4)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step - 1e-9)
        names = min(max(text_width(painter, _name(it)) for it in self._results), 0.4 * self.width())
        area = QRectF(self.rect()).adjusted(names + px(20), px(24), -px(24), -px(40))

        def x(share: float) -> float:
            return area.left() + area.width() * (share / step - first) / max(last - first, 1)

        line = area.height() / n
        for i, it in enumerate(self._results):
            box = QRectF(0, area.top() + i * line, names + px(2), line)
            write(painter, box, _name(it), model_look(it.entrant.id)[0], RIGHT)
        painter.setFont(theme.font(12))
        for share in np.arange(first, last + 1) * step:
            painter.setPen(theme.pen(theme.tint(colours.line, 0.6)))
            painter.drawLine(QLineF(x(share), area.top(), x(share), area.bottom()))
            tick = QRectF(x(share) - px(24), area.bottom(), px(48), px(22))
            write(painter, tick, rate(round(share, 9)), colours.muted)
        title = QRectF(area.left(), area.bottom() + px(20), area.width(), px(18))
        write(painter, title, "accuracy", colours.muted)
        keys = ["● cross-validated", *["□ test rows"] * bool(self._results[0].test), "━ 95% interval"]
        write(painter, QRectF(0, 0, area.right(), px(20)), "     ".join(keys), colours.muted, RIGHT)
        for i, it in enumerate(self._results):
            y, colour = area.top() + (i + 0.5) * line, model_look(it.entrant.id)[0]
            apart = min(px(8), line / 5) if it.test else 0
            for part, at in ((it.test, y + apart), (it.cv, y - apart)):
                if part and is_covered(self, [part.score.accuracy]):
                    # At the edge, since its true place would give the answer away.
                    box = QRectF(area.left() + px(4), at - px(8), px(40), px(16))
                    write(painter, box, "?", colour, LEFT)
                elif part:
                    _paint_interval(painter, x, at, part.score, colour, filled=part is it.cv)


def _name(result: Result) -> str:
    """Return a model's name, and how few of the columns it reads if that makes the race unequal."""
    name = result.entrant.name
    return f"{name}, on {len(result.columns):,} of {result.offered:,} columns" if result.reads_fewer else name


def _paint_interval(
    painter: QPainter, x: Callable[[float], float], y: float, score: Confusion, colour: str, filled: bool
) -> None:
    (low, high), centre = score.interval, QPointF(x(score.accuracy), y)
    painter.setPen(theme.pen(colour, 2.6 if filled else 1.2))
    painter.drawLine(QLineF(x(low), y, x(high), y))
    painter.setBrush(QColor(colour if filled else theme.now().paper))
    if filled:
        painter.drawEllipse(centre, px(4), px(4))
    else:
        painter.drawRect(QRectF(centre.x() - px(4), y - px(4), px(8), px(8)))


class ModelCurves(LinesPlot):
    """One ROC, calibration or learning curve for each model."""

    def show_roc(self, results: Sequence[Result], k: int, title: str) -> None:
        lines = []
        for it in results:
            if curve := it.cv.rocs.get(k):
                label = f"{clipped(it.entrant.name, 32)}: {score_text(curve.area)}"
                lines.append(Series(label, curve.x, curve.y, *model_look(it.entrant.id)))
        said = [line.label for line in lines]
        self._show_rates(lines, "guessing", "false-positive rate", f"recall of {clipped(title, 20)}")
        self.describe(f"Area under the ROC curve of {title}. {'; '.join(said)}")

    def show_calibration(self, results: Sequence[Result], k: int, title: str) -> None:
        lines = []
        for it in results:
            curve, (colour, dash) = it.cv.calibration(k), model_look(it.entrant.id)
            label = f"{clipped(it.entrant.name, 32)}: {score_text(it.cv.brier)}"
            lines.append(Series(label, curve.predicted, curve.observed, colour, dash, "o"))
        self._show_rates(lines, "perfect", f"posterior of {clipped(title)}", "share that truly is")
        said = [line.label for line in lines]
        self.describe(f"Calibration curves of {title}. Brier scores: {'; '.join(said)}")

    def show_learning(self, curves: LearningCurves, entrants: Sequence[Entrant]) -> None:
        x, lines, said = np.log(curves.sizes), [], []
        for it in entrants:
            if it.id in curves.accuracy:
                y = curves.accuracy[it.id]
                known = ~np.isnan(y)
                lines.append(Series(it.name, x[known], y[known], *model_look(it.id), "o"))
                said.append(f"{it.name}: from {percent(y[known][0])} to {percent(y[-1])}")
        self.show_learning_curves(curves.sizes, lines[::-1])
        self.describe(f"Accuracy on {curves.sizes[0]:,} to {curves.sizes[-1]:,} rows. {'; '.join(said)}")

    def _show_rates(self, lines: list[Series], diagonal: str, x: str, y: str) -> None:
        self.set_axes(x, y)
        self.x_axis.name_ticks([(share, rate(share)) for share in (0, 0.2, 0.4, 0.6, 0.8, 1)])
        self.set_range((-0.03, 1.03), (-0.03, 1.03))
        self.show_series([Series(diagonal, _UNIT, _UNIT, theme.now().muted, DOTTED), *lines[::-1]])


class ChoicePlot(SweepPlot):
    """A curve whose points are chosen by click, drag or arrow key. `chosen` gives one, and if dragged."""

    chosen = Signal(int, bool)

    def __init__(self, id: str, title: str, settle: Callable[[], object]) -> None:
        super().__init__(id, title)
        self._places, self._names = np.empty(0), list[str]()
        self._current: float | None = None
        self.clicked.connect(lambda point: self._choose(point[0], False))
        self.rule.dragged.connect(lambda point: self._choose(point[0], True))
        self.rule.released.connect(settle)
        self.stepped.connect(self._step)
        self.hovered.connect(self._name_point)

    def show_choices(
        self, series: list[Series], places: list[float], names: list[str], best: tuple[float, float] | None
    ) -> None:
        """Draw `series`, with points to choose at `places`, each with one of `names`, and mark the `best`."""
        self._places, self._names = np.array(places), names
        if not series:
            self.rule.hide()
            return
        x, (low, high) = series[-1].x, fitted_range(series)
        margin = 0.1 * (x[-1] - x[0]) or 1
        # The room above is for the rule's tag.
        self.set_range((x[0] - margin, x[-1] + margin), (low, high + 0.08 * (high - low)))
        marks = []
        if best:
            marks.append(
                Series("best", np.array(best[:1]), np.array(best[1:]), theme.now().good, NO_LINE, "s")
            )
        self.show_series([*marks, *series])
        self.describe("; ".join(names))

    def show_current(self, x: float | None) -> None:
        self._current = x
        self.show_width(x)

    def _nearest(self, x: float) -> int:
        return int(np.abs(self._places - x).argmin())

    def _choose(self, x: float, drag: bool) -> None:
        if len(self._places):
            self.chosen.emit(self._nearest(x), drag)

    def _step(self, by: int) -> None:
        beyond = (
            self._places
            if self._current is None
            else self._places[by * (self._places - self._current) > 1e-9]
        )
        if len(beyond):
            self._choose(beyond[0 if by > 0 else -1], False)

    def _name_point(self, point: tuple[float, float] | None) -> None:
        self.canvas.setToolTip(tooltip(self._names[self._nearest(point[0])]) if point and self._names else "")
