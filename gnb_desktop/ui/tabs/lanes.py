"""Lanes: will this car change lane?"""

import numpy as np
from PySide6.QtCore import QEasingCurve, QTimeLine
from PySide6.QtGui import QHideEvent

from gnb_desktop.data.lanes import COLUMNS, DURATION, LANE_EDGES
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.sampling import sample
from gnb_desktop.study.formatting.numbers import short
from gnb_desktop.study.formatting.ranges import snap
from gnb_desktop.study.state.view import LanesView, View
from gnb_desktop.study.topics import lanes
from gnb_desktop.study.topics.lanes import Drive
from gnb_desktop.ui.plots.road import RoadPlot
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.tab import Misfit, Tab

_NEEDS = (
    "This tab draws cars on a road, so it needs the number columns s, d, s_dot and d_dot, "
    "and the classes left, keep and right."
)
_SAYS = "Will your car change lane? The model says: {}"
_SAYS_WITH_COSTS = "Will your car change lane? Weighing the costs, the model says: {}"
_SCORES = {
    "all": "{correct} of {total} cars are predicted rightly.",
    "test": "{correct} of {total} test cars are predicted rightly.",
    "train": "{correct} of {total} training cars are predicted rightly.",
}
_LIMITS = (-1e6, 1e6)


class LanesTab(Tab):
    _drive: Drive

    def build(self) -> None:
        controls = self.controls
        controls.slider("lanes.s", "Your car: s, along (m)", 0, 45, step=0.1, limits=_LIMITS)
        controls.slider("lanes.d", "d, across (m)", LANE_EDGES[0], LANE_EDGES[-1], step=0.05, limits=_LIMITS)
        controls.slider("lanes.s_dot", "s_dot, forward speed (m/s)", 6, 14, step=0.1, limits=_LIMITS)
        controls.slider("lanes.d_dot", "d_dot, speed to the right (m/s)", -2, 2, step=0.01, limits=_LIMITS)
        controls.radios("lanes.manoeuvre", "Lane change", {"left": "to the left", "right": "to the right"})
        self._play = controls.button("lanes.play", "", self._play_or_stop, role="primary")
        self._noticed = controls.note(id="lanes.noticed_after")
        _, more = controls.fold("lanes.more", "The other cars")
        more.radios("lanes.colour", "Colour by", {"prediction": "prediction", "truth": "true manoeuvre"})
        more.picker("lanes.rows", "Cars", {"test": "test rows", "train": "training rows", "all": "all rows"})
        more.switch("lanes.rings", "Ring the mistakes")
        self.plot = RoadPlot("lanes.plot", "Cars on the road")
        self.body.addWidget(self.plot, 1)
        self.plot.car.dragged.connect(self._drag)
        self.plot.car.released.connect(self.workspace.settle)
        self.plot.hovered.connect(self._hover)
        self.plot.clicked.connect(self._explain_car)
        self._rows = np.zeros(0, int)
        self.clock = QTimeLine(round(1000 * DURATION), self)
        self.clock.setEasingCurve(QEasingCurve.Type.Linear)
        self.clock.setUpdateInterval(1000 // lanes.FRAMES_A_SECOND)
        self.clock.setFrameRange(0, round(DURATION * lanes.FRAMES_A_SECOND))
        self.clock.frameChanged.connect(self._move_to)
        self.clock.stateChanged.connect(self._clock_changed)
        self._clock_changed()
        self.workspace.opened.connect(self.clock.stop)
        self.workspace.restored.connect(self.clock.stop)

    def misfit(self, analysis: Analysis) -> Misfit | None:
        if lanes.suits(analysis):
            return None
        return Misfit(_NEEDS, "lanes")

    def draw(self, analysis: Analysis, view: View) -> None:
        state = view.lanes
        if self.stale("cars", analysis, state.colour, state.rows, state.rings):
            self._draw_cars(analysis, state)
        if self.stale("drive", analysis, state.manoeuvre, state.s_dot):
            self._drive = lanes.drive(analysis, state)
        if self.stale("trail", state.trail and (self._drive, state.s)):
            self._draw_trail(analysis, state)
        self.plot.car.place(state.s, state.d)
        *posteriors, predicted = lanes.car_quantities(analysis, state)
        heading = _SAYS if analysis.model.costs is None else _SAYS_WITH_COSTS
        self.heading.setText(heading.format(predicted.text))
        self.cards.show_quantities(posteriors, analysis.classes)
        self.plot.describe(f"{self.caption.text()} For your car the prediction is {predicted.text}.")

    def hideEvent(self, event: QHideEvent) -> None:
        # A moving car changes the project, which would close any page that has covered the tab.
        self.clock.stop()
        super().hideEvent(event)

    def _draw_cars(self, analysis: Analysis, state: LanesView) -> None:
        part, rows = lanes.rows_of(analysis, state)
        total, correct, *_ = lanes.road_quantities(analysis, state)
        self._rows = sample(rows, lanes.MOST_CARS)
        sampled = f" A sample of {len(self._rows):,} is drawn." if len(self._rows) < len(rows) else ""
        score = _SCORES[part].format(correct=correct.text, total=total.text)
        self.caption.setText(
            f"{score}{sampled} Drag your own car, point at another, or click one to see why."
        )
        labels = analysis.predictions.label if state.colour == "prediction" else analysis.y.codes
        ringed = analysis.mistakes[self._rows] & state.rings
        self.plot.show_cars(
            analysis.classes, lanes.states_of(analysis, self._rows)[:, :2], labels[self._rows], ringed
        )
        self.plot.show_tip(None)
        styles = theme.class_styles(analysis.classes)
        label = "predicted {name}" if state.colour == "prediction" else "truly {name}"
        key = [
            (styles[k].glyph, styles[k].colour, label.format(name=analysis.classes[k]))
            for k in lanes.road_order(analysis.classes)
        ]
        self.plot.legend.show_entries(key + [("○", theme.now().mistake, "mistake")] * state.rings)
        self.plot.legend.show()

    def _draw_trail(self, analysis: Analysis, state: LanesView) -> None:
        drive = self._drive
        frames = int(np.count_nonzero(drive.states[:, 0] <= state.s)) if state.trail else 0
        self.plot.show_trail(analysis.classes, drive.states[:frames, :2], drive.labels[:frames])
        if drive.noticed is None or drive.noticed >= frames:
            self.plot.show_flag(None)
            self._noticed.setText("The model never noticed it." if frames == len(drive.times) else "")
            return
        time, (s, d, *_) = drive.times[drive.noticed], drive.states[drive.noticed]
        above, arrow = (True, "↓") if state.manoeuvre == "right" else (False, "↑")
        self.plot.show_flag(np.array([s, d]), f"{arrow} noticed after {short(time, 3)} s", above)
        self._noticed.setText(f"The model noticed after {short(time, 3)} s and {short(s, 3)} m.")

    @property
    def _playing(self) -> bool:
        return self.clock.state() == QTimeLine.State.Running

    def _play_or_stop(self) -> None:
        if self._playing:
            self.clock.stop()
        else:
            self.clock.start()
            self._move_to(0)

    def _clock_changed(self) -> None:
        self._play.set_text("■ Stop" if self._playing else "▶ Drive the lane change")
        self.workspace.settle()

    def _move_to(self, frame: int) -> None:
        car = {f"lanes.{name}": float(x) for name, x in zip(COLUMNS, self._drive.states[frame], strict=True)}
        self.workspace.set(car | {"lanes.trail": True}, "Lane change", drag=True)

    def _drag(self, point: tuple[float, float]) -> None:
        self.clock.stop()
        place = {"lanes.s": snap(point[0], 0.1), "lanes.d": snap(point[1], 0.05), "lanes.trail": False}
        self.workspace.set(place, "Your car", drag=True)

    def _hover(self, point: tuple[float, float] | None) -> None:
        car, analysis = self.plot.car_near(point), self.workspace.analysis
        if car is None or analysis is None or self.plot.car.isUnderMouse():
            self.plot.show_tip(None)
        else:
            self.plot.show_tip(car, lanes.describe_car(analysis, int(self._rows[car])))

    def _explain_car(self, point: tuple[float, float]) -> None:
        if (car := self.plot.car_near(point)) is not None:
            self.workspace.pick_row(self._rows[car], explain=True)


TAB = LanesTab
