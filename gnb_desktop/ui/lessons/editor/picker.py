"""Keeps what can be picked in step with the screen."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.authoring.drafting import quantities_on
from gnb_desktop.study.lessons.steps.covers import ANSWER
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.lessons.editor.fields import quantity_text
from gnb_desktop.ui.lessons.editor.panel import EditorPanel
from gnb_desktop.ui.lessons.editor.picking.page import PickRequest
from gnb_desktop.ui.lessons.editor.picking.spots import part_name, part_spots, parts_in, quantity_spots
from gnb_desktop.ui.lessons.player.player import Player

_JOB = "lesson-figures"
_BARS = ("summary.", "settings.")


class ScreenPicker(QObject):
    """Lives as long as its panel. A quantity may be on any tab, but parts belong to the tab on show."""

    def __init__(self, window: BaseWindow, player: Player, panel: EditorPanel) -> None:
        super().__init__(panel)
        self._window, self._player, self._panel = window, player, panel
        self._central, self._workspace, self._page = window.central_widget, window.workspace, panel.picking
        self._quantities: dict[str, Quantity] = {}
        self._scene: Scene | None = None
        self._numbers = False
        self._tab: str | None = None
        # The tab is laid out only after the change that fills it.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._refresh)
        for signal in (self._workspace.changed, self._workspace.jobs.changed, window.resized):
            signal.connect(self._refresh_soon)
        self._page.overlay.scrolled.connect(self._refresh_soon)
        self._page.ended.connect(self._ended)

    def quantity(self, prompt: str, done: Callable[[Quantity], object], numbers: bool) -> None:
        self._numbers, self._tab, self._scene = numbers, None, None
        self._begin(PickRequest(prompt, lambda ids: done(self._quantities[ids[0]])))

    def parts(self, request: PickRequest) -> None:
        self._tab = self._workspace.project.view.tab
        self._begin(request)

    def name_of(self, id: str, scene: Scene | None) -> str:
        """Return what to call a part of a step's screen, or one of its quantities."""
        if id == ANSWER:
            return "The answer, wherever it is printed"
        if (widget := self._central.findChild(QWidget, id)) is None or id.startswith("summary."):
            with suppress(InputError):
                return scene[id].label if scene else part_name(id, widget)
        return part_name(id, widget)

    def _begin(self, request: PickRequest) -> None:
        self._page.begin(request)
        self._panel.start_picking()
        self._refresh()
        self._soon.start()

    def _ended(self) -> None:
        self._workspace.jobs.cancel(_JOB)

    def _refresh_soon(self) -> None:
        if self._page.request is not None:
            self._soon.start()

    def _refresh(self) -> None:
        project, analysis, request = self._workspace.project, self._workspace.analysis, self._page.request
        if request is None or self._central is not self._window.central_widget:
            return
        if analysis is None or not self._panel.isVisible() or self._tab not in (None, project.view.tab):
            self._page.end()
        elif self._tab is not None:
            scene = Scene(project, analysis)
            ids = dict.fromkeys((*parts_in(self._central), *(request.ticked or ())))
            titles = {id: self.name_of(id, scene) for id in ids}
            self._page.offer(titles, part_spots(self._central), [self._panel])
        elif self._scene is None or self._scene.project is not project:
            self._scene = Scene(project, analysis)
            job, failed = quantities_on(self._scene), lambda _: self._page.end()
            self._player.run_job(_JOB, job, project.table, self._offer_quantities, failed)
        elif _JOB not in self._workspace.jobs.running:
            self._offer_quantities(self._quantities)

    def _offer_quantities(self, quantities: dict[str, Quantity]) -> None:
        # Of quantities that read alike, one is enough: that with a place of its own, or else the first.
        placed, alike = parts_in(self._central), dict[str, Quantity]()
        for id, quantity in quantities.items():
            if (title := f"{quantity.label} = {quantity.text}") not in alike or id in placed:
                alike[title] = quantity
        self._quantities = {
            q.id: q for q in alike.values() if not (self._numbers and isinstance(q.value, str))
        }
        spots = quantity_spots(self._central, self._quantities)
        # Those with a place of their own on screen come first.
        own = (spot.ids[0] for spot in spots if spot.is_one_thing and not spot.ids[0].startswith(_BARS))
        titles = {id: quantity_text(self._quantities[id]) for id in (*own, *self._quantities)}
        self._page.offer(titles, spots, [self._panel, self._central.tab_bar])
