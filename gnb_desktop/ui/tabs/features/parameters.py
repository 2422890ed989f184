"""The controls and grips for whatever parameters a family lets a student set, with the fit that results."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.families.adjusting import Amount, Entry, Flag, Grip, Parameter
from gnb_desktop.study.families.family import Family, NumberFamily
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.study.state.view import FeaturesView
from gnb_desktop.study.topics.features.fit import own_fits
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.widgets.inputs.choices import Switch
from gnb_desktop.ui.widgets.inputs.controls import Controls
from gnb_desktop.ui.widgets.inputs.numbers import NumberSlider
from gnb_desktop.ui.widgets.labels import Line, tooltip
from gnb_desktop.ui.widgets.layouts import labelled

_FIT = "The mean log-likelihood of a value in its own class. Higher is better."


class FitNote:
    """A family's fit to the training and test values, above a button that takes back what was set by hand."""

    family: Family

    def __init__(self, tab: Tab, controls: Controls) -> None:
        self._tab, self.controls = tab, controls.group()
        # A line keeps its own tooltip for text that is cut short.
        self._about_fit = self.controls.group()
        self._about_fit.setToolTip(tooltip(_FIT))
        self._fit = self._about_fit.add(Line(role="small", id="features.fit", stretch=True))
        self._fit.setAccessibleDescription(_FIT)
        self._reset = self.controls.button("features.reset", "Back to the fitted values", self._take_back)

    def draw(self, family: Family, shown: bool, resettable: bool = True) -> None:
        self.family = family
        self.controls.setVisible(shown := shown and family.analysis.has_rows)
        if shown:
            fits = [quantity.text for quantity in own_fits(family)]
            self._fit.setText(
                ("", "Fit: {} in training", "Fit: {} in training, {} in test")[len(fits)].format(*fits)
            )
            self._about_fit.setVisible(bool(fits))
            self._reset.setVisible(resettable and family.reset() is not None)

    def edited(self, edit: Callable[[], Settings | None]) -> Settings:
        """Return the settings after one of the family's edits, on top of any that is still being fitted."""
        family = self.family
        family.settings = self._tab.workspace.latest.settings
        try:
            return edit() or family.settings
        finally:
            # That fit may yet be cancelled or undone, and the family then stays on screen.
            family.settings = family.analysis.settings

    def apply(self, edit: Callable[[], Settings | None], text: str, drag: bool = False, **view: Any) -> None:
        """Make one of the family's edits, with any changes to the tab's view, as one undo step."""
        workspace = self._tab.workspace
        try:
            changes = {f"features.{key}": value for key, value in view.items()}
            workspace.set({"settings": self.edited(edit), **changes}, text, drag=drag)
        except InputError as error:
            workspace.changed.emit()
            workspace.refused.emit(f"{text}: {error}")

    def _take_back(self) -> None:
        self.apply(self.family.reset, "Back to the fitted values")


class _ByHand(Switch):
    def keep_only(self, ids: Collection[str], without: Collection[str]) -> None:
        """Switch off for a step that leaves the switch out, or its grips would stay on that step's plot."""
        if ids and self.objectName() not in ids and self.isChecked() and self.isEnabled():
            self.chosen.emit(False)


class Parameters:
    """A control is made when a family first lists its parameter, and has the id `features.KEY`.

    Sliders are in sight, and the rest is folded.
    """

    def __init__(self, tab: Tab, controls: Controls) -> None:
        self._tab = tab
        self._by_hand = controls.add(_ByHand("Set μ and σ by hand", id="features.adjust"))
        self._by_hand.chosen.connect(self._show_grips)
        self._group = controls.group()
        self._classes = self._group.group()
        self._class = self._classes.picker("features.adjusted", "Class", edit=self._pick_class)
        self._cuts = controls.group()
        _, self._folded = self._cuts.fold("features.more", "Where the cuts fall")
        self._note = FitNote(tab, controls)
        self._made: dict[str, tuple[Controls, Any]] = {}
        self._listed: dict[str, Parameter] = {}
        self.grips: list[Grip] = []
        self.adjust, self.adjusted = False, 0

    def _show_grips(self, shown: bool) -> None:
        self.adjust = shown
        self._tab.refresh()

    def _pick_class(self, k: int) -> dict[str, Any]:
        self.adjusted = k
        return {}

    @property
    def is_sliding(self) -> bool:
        return any(isinstance(it, NumberSlider) and it.slider.isSliderDown() for _, it in self._made.values())

    def draw(self, family: NumberFamily, view: FeaturesView) -> None:
        model = family.model
        is_typed = family.by_class and family.name in family.settings.typed
        shown = not family.by_class or is_typed or self.adjust
        self._by_hand.setVisible(family.by_class)
        self._by_hand.setEnabled(not is_typed)
        self._by_hand.show_value(shown)
        k = min(max(self.adjusted, 0), len(model.classes) - 1)
        self._listed = {it.key: it for it in family.parameters(k)} if shown else {}
        self.grips = family.grips(k) if shown else []
        self._group.setVisible(bool(self._listed))
        self._cuts.setVisible(not all(isinstance(it, Amount) for it in self._listed.values()))
        self._classes.setVisible(family.by_class)
        if shown and family.by_class:
            self._class.set_options(dict(enumerate(model.class_titles)))
            self._class.show_value(k)
        for key, (group, _) in self._made.items():
            group.setVisible(key in self._listed)
        self._note.draw(family, shown, bool(self._listed))

    def show_values(self) -> None:
        """Show the values of the last `draw`, also in place of any that was typed and refused."""
        for parameter in self._listed.values():
            self._show(parameter)

    def drag(self, i: int, x: float) -> None:
        if i < len(self.grips):
            grip = self.grips[i]
            self.adjusted = self.adjusted if grip.k is None else grip.k
            self._note.apply(partial(grip.edit, x), "Drag a parameter", drag=True)

    def release(self) -> None:
        """End a drag, and draw again on the axes that were held still through it."""
        self._tab.workspace.settle()
        QTimer.singleShot(0, self._tab, self._tab.refresh)

    def _show(self, parameter: Parameter) -> None:
        if parameter.key not in self._made:
            group = (self._group if isinstance(parameter, Amount) else self._folded).group()
            self._made[parameter.key] = group, self._make(group, parameter)
        control = self._made[parameter.key][1]
        if isinstance(parameter, Entry):
            if not control.isModified() and control.text() != parameter.value:
                control.setText(parameter.value)
                control.setCursorPosition(0)
            return
        if isinstance(parameter, Amount):
            control.set_label(parameter.label)
            if not control.slider.isSliderDown():
                control.set_range(*parameter.span, parameter.step)
        control.show_value(parameter.value)

    def _make(self, group: Controls, parameter: Parameter) -> QWidget:
        id, key, label = f"features.{parameter.key}", parameter.key, parameter.label

        def changes(value: Any) -> dict[str, Any]:
            listed = self._listed.get(key)
            return {"settings": self._note.edited(partial(listed.edit, value))} if listed else {}

        if isinstance(parameter, Flag):
            return group.switch(id, label, edit=changes)
        if isinstance(parameter, Amount):
            slider = group.slider(id, label, edit=changes, limits=parameter.limits, whole=parameter.whole)
            slider.settled.connect(self.release)
            return slider
        box = QLineEdit()
        box.setObjectName(id)
        box.setAccessibleName(label)
        box.editingFinished.connect(partial(self._enter, key, box))
        group.add(labelled(label, box))
        return box

    def _enter(self, key: str, box: QLineEdit) -> None:
        if box.isModified() and isinstance(entry := self._listed.get(key), Entry):
            box.setModified(False)
            self._note.apply(partial(entry.edit, box.text()), entry.label)
