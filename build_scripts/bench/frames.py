"""From an input to its painted frame: every slider, handle and tab, and the seed, on every example."""

import math
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QStyle, QStyleOptionSlider, QWidget

from build_scripts.bench.results import Table, duration
from build_scripts.bench.timing import Setup, require
from build_scripts.bench.user import Script, User, use_app
from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.state.view import TABS
from gnb_desktop.ui.frame.model_bar import ModelBar
from gnb_desktop.ui.plots.base.handles import Handle
from gnb_desktop.ui.plots.base.plot import Plot
from gnb_desktop.ui.plots.rule.square import Square
from gnb_desktop.ui.widgets.inputs.numbers import NumberSlider

FRAME, RESPONSE = 0.016, 0.1
_MOVES = 20

# Seconds, by what was done and then by example.
Timings = dict[str, dict[str, list[float]]]


def measure(setup: Setup) -> list[Table]:
    tour = _Tour(list(EXAMPLES)[: 1 if setup.quick else None])
    use_app(tour.script)
    drags = Table(["Drag", "Examples", "Frames", "Median", "95th percentile, on the slowest example"])
    for name, by_example in tour.drags.items():
        worst, example = max((np.percentile(it, 95, method="lower"), key) for key, it in by_example.items())
        frames = np.concatenate(list(by_example.values()))
        counts = str(len(by_example)), str(len(frames))
        drags.add(
            name, *counts, duration(np.median(frames)), f"{duration(worst)}, {example}", met=worst <= FRAME
        )
    steps = Table(["Step", "Median", "Slowest"])
    for name, by_example in tour.steps.items():
        worst, example = max((max(seconds), key) for key, seconds in by_example.items())
        usual = np.median(np.concatenate(list(by_example.values())))
        steps.add(name, duration(usual), f"{duration(worst)}, {example}", met=worst <= RESPONSE)
    return [drags, steps]


class _Tour:
    def __init__(self, examples: list[str]) -> None:
        self._examples = examples
        self.drags: Timings = defaultdict(dict)
        self.steps: Timings = defaultdict(lambda: defaultdict(list))

    def script(self, user: User) -> Script:
        self._user = user
        for example in self._examples:
            self._example = example
            user.go("features")
            user.menu(f"example.{self._example}")
            yield from user.idle()
            for tab, title in TABS.items():
                if tab == user.workspace.project.view.tab:
                    user.go("data" if tab != "data" else "features")
                    yield from user.idle()
                yield from self._step(f"Show {title}", partial(user.go, tab))
                yield from self._tab(title)
            user.go("features")
            yield from self._model_bar()

    def _tab(self, title: str) -> Script:
        user = self._user
        if fold := user.window.control("data.more"):
            fold.setProperty("checked", True)
        if (seed := user.window.control("settings.seed")) and seed.isEnabled():
            seed.setFocus()
            for _ in range(5):
                yield from self._step("Change the seed", partial(user.press, "Up"), changes=True)
        yield from self._drag_all(title, user.window.tab)
        if user.window.control("features.pictures"):
            yield from self._step("Show one pixel", partial(user.choose, "features.show", "one"))
        if pages := user.window.control("evaluate.page"):
            for page in list(pages.buttons)[1:]:
                yield from self._step("Show a page of Evaluate", partial(user.choose, "evaluate.page", page))
                yield from self._drag_all(title, user.window.tab)
        elif features := user.window.control("features.show") and user.window.control("feature"):
            # Each kind of feature has its own controls.
            kinds = user.workspace.analysis.kinds
            for name in {kinds[name]: name for name in features.values}.values():
                yield from self._step("Show another feature", partial(user.choose, "feature", name))
                yield from self._drag_all(title, user.window.tab)
                if kinds[name] == "number":
                    yield from self._parameters(title)
            yield from self._inventing()

    def _inventing(self) -> Script:
        user = self._user
        yield from self._step("Show invented rows", partial(user.choose, "features.show", "invented"))
        yield from self._step("Invent other rows", partial(user.click, "invent.again"), changes=True)
        for id in ("invent.play", "invent.guess[real]", "invent.next"):
            yield from self._step("Play “real or invented?”", partial(user.click, id), changes=True)
        user.choose("features.show", "one")
        yield from user.idle()

    def _parameters(self, title: str) -> Script:
        """Drag μ and σ, a bandwidth and the cuts of the feature in sight, and then undo it all."""
        user, before = self._user, self._user.workspace.history.index()
        if user.window.control("features.adjust"):  # Pixels that are on or off have no μ and σ.
            user.click("features.adjust")
        for family in ("gaussian", "kernel", "bins"):
            yield from self._step("Choose a likelihood", partial(user.choose, "features.family", family))
            yield from self._drag_all(f"{title}, {family}", user.window.tab)
        user.workspace.history.setIndex(before)
        yield from user.idle()

    def _model_bar(self) -> Script:
        user = self._user
        for id in ("model.button", "settings.banded")[: 2 if user.workspace.analysis.model.banded else 1]:
            user.click(id)
            yield from user.idle()
        yield from self._drag_all("Model", user.window.findChild(ModelBar))
        user.click("model.button")

    def _step(self, name: str, act: Callable[[], object], changes: bool = False) -> Script:
        seconds, changed = self._frame(act)
        require(changed or not changes, f"“{name}” changed nothing on {self._example}.")
        self.steps[name][self._example].append(seconds)
        yield from self._user.idle()

    def _drag_all(self, title: str, within: QWidget) -> Script:
        user = self._user
        for slider in user.in_sight(NumberSlider, within):
            user.reveal(slider)
            yield from self._drag(f"{title}: slider `{slider.objectName()}`", slider.slider, _grip(slider))
        for plot in user.in_sight(Plot, within):
            handles = [
                item for item in plot.box.childItems() if isinstance(item, Handle) and item.isVisible()
            ]
            for number, handle in enumerate(handles, 1):
                name = f"{title}: handle {f'{number} ' * (len(handles) > 1)}of `{plot.objectName()}`"
                grip = plot.canvas.mapFromScene(handle.sceneBoundingRect().center())
                yield from self._drag(name, plot.canvas.viewport(), grip)
        for square in user.in_sight(Square, within):
            for name in square.handles():
                yield from self._drag(f"{title}: handle `{name}`", square, square.handles()[name].toPoint())

    def _drag(self, name: str, widget: QWidget, grip: QPoint) -> Script:
        """Round a loop about the widget's middle, then undo. Moves that change nothing are not counted."""
        if self._example in self.drags[name]:
            return
        user, frames, history = self._user, [], self._user.workspace.history
        before = history.index()
        user.mouse(QTest.mouseMove, widget, grip)
        user.mouse(QTest.mousePress, widget, grip)
        yield from user.idle()
        for turn in np.linspace(0.3, 0.3 + 2 * math.pi, _MOVES, endpoint=False):
            x, y = 0.5 + 0.35 * math.sin(turn), 0.45 + 0.3 * math.cos(turn)
            point = QPoint(round(x * widget.width()), round(y * widget.height()))
            seconds, changed = self._frame(partial(user.mouse, QTest.mouseMove, widget, point), not frames)
            frames += [seconds] * changed
            yield
        user.mouse(QTest.mouseRelease, widget, point)
        require(frames, f"Dragging “{name}” changed nothing on {self._example}.")
        self.drags[name][self._example] = frames
        history.setIndex(before)
        yield from user.idle()

    def _frame(self, act: Callable[[], object], is_first_move: bool = False) -> tuple[float, bool]:
        """Seconds until the X server has the frame, any refit included; and whether the work changed."""
        user, workspace = self._user, self._user.workspace
        before, paints, start = workspace.project, user.paints, time.perf_counter()
        act()
        while "fit" in workspace.jobs.running:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.sync()
        seconds, changed = time.perf_counter() - start, workspace.project != before
        # A first move can just store the value that the tab had chosen by itself.
        changed &= user.paints > paints or not is_first_move
        require(user.paints > paints or not changed, "A change was not painted.")
        return seconds, changed


def _grip(number: NumberSlider) -> QPoint:
    slider, option = number.slider, QStyleOptionSlider()
    slider.initStyleOption(option)
    part = QStyle.ComplexControl.CC_Slider, option, QStyle.SubControl.SC_SliderHandle
    return slider.style().subControlRect(*part, slider).center()
