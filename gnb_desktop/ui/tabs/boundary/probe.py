"""The probe and the two features that it lies on: their controls, and moving it by pointer or key."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from gnb_desktop.study.formatting.numbers import with_unit
from gnb_desktop.study.formatting.ranges import round_step, snap
from gnb_desktop.study.topics.boundary.painting import Names
from gnb_desktop.study.topics.boundary.picture import Spans
from gnb_desktop.ui.plots.boundary.plot import BoundaryPlot
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.tabs.boundary.tools import Point, Tools
from gnb_desktop.ui.widgets.inputs.controls import Controls

_FEATURES = {"boundary.across": "Feature x, across", "boundary.up": "Feature y, up"}
_COORDINATES = ("boundary.x", "boundary.y")
# How many presses of an arrow key, and how many steps of a slider, cross the plot.
_KEY_STEPS, _SLIDER_STEPS = 40, 150


class Probe(QObject):
    """Lies at `point` in the plane of the columns `names`, which the tab sets."""

    names: Names
    point: Point
    _steps: list[float]

    def __init__(self, workspace: Workspace, controls: Controls, plot: BoundaryPlot, tools: Tools) -> None:
        super().__init__(plot)
        self._workspace, self._plot, self._tools = workspace, plot, tools
        self.features = controls.group()
        self._pickers = [
            self.features.picker(id, label, edit=partial(self._chosen, axis))
            for axis, (id, label) in enumerate(_FEATURES.items())
        ]
        # Painting with a mouse needs no probe, so the tab shows this fold while painting.
        self.fold, self.controls = controls.fold("boundary.probe", "Probe and tilt")
        self._sliders = [
            self.controls.slider(id, "Probe", edit=partial(self._typed, id)) for id in _COORDINATES
        ]
        plot.probe.dragged.connect(self.drag)
        plot.probe.released.connect(workspace.settle)
        plot.stepped.connect(self._step)

    def show_features(self, options: Sequence[str], units: Sequence[str]) -> None:
        for picker, slider, name, unit, axis in zip(
            self._pickers, self._sliders, self.names, units, "xy", strict=True
        ):
            picker.set_options({option: option for option in options})
            picker.show_value(name)
            slider.set_label(with_unit(f"Probe’s {axis}", unit))

    def set_ranges(self, spans: Spans, least_steps: Sequence[float]) -> None:
        """Fit the sliders to `spans`, and the steps of a drag to the part of the plot that is in sight."""
        for slider, (low, high), step in zip(self._sliders, spans, least_steps, strict=True):
            slider.set_range(low, high, max(round_step(high - low, _SLIDER_STEPS), step))
        self._steps = [
            max(round_step(high - low, _SLIDER_STEPS), step)
            for (low, high), step in zip(self._plot.in_sight, least_steps, strict=True)
        ]

    def place(self, point: Point) -> None:
        self.point = self._tools.probe = point
        self._plot.probe.place(*point)
        for slider, value in zip(self._sliders, point, strict=True):
            slider.show_value(value)

    def drag(self, point: Point) -> None:
        self._workspace.set(_changes(self.names, list(map(snap, point, self._steps))), "Probe", drag=True)

    def changes(self) -> dict[str, Any]:
        """Return the changes that hold the features and the probe where they are on screen."""
        return _changes(self.names, self.point)

    def _chosen(self, axis: int, name: str) -> dict[str, Any]:
        """Return the changes that put a feature on an axis. Choosing the other axis's swaps the two."""
        names, place = list(self.names), dict(zip(self.names, self.point, strict=True))
        names = names[::-1] if name == names[1 - axis] else names
        names[axis] = name
        return _changes(names, [place.get(each) for each in names]) | {"feature": names[0]}

    def _typed(self, id: str, value: float) -> dict[str, Any]:
        return self.changes() | {id: value}

    def _step(self, way: tuple[int, int]) -> None:
        """Move the probe by an arrow key, and with it any point that was picked up."""
        point = []
        for value, by, least, (low, high) in zip(
            self.point, way, self._steps, self._plot.in_sight, strict=True
        ):
            step = max(round_step(high - low, _KEY_STEPS), least)
            point.append(snap(min(max(value + by * step, low), high), least) if by else value)
        self._workspace.set_view(_changes(self.names, point))
        self._tools.carry()


def _changes(names: Sequence[str], point: Sequence[float | None]) -> dict[str, Any]:
    """Return the changes that set the two features and the probe, which always go together."""
    return dict(zip((*_FEATURES, *_COORDINATES), (*names, *point), strict=True))
