"""Numbers that can be typed, stepped and slid."""

import math
import re

from PySide6.QtCore import QEvent, QPoint, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QLineEdit, QSlider, QToolTip, QWidget

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.commas import check_comma
from gnb_desktop.study.formatting.numbers import digits_for, read_number, short
from gnb_desktop.study.formatting.ranges import round_step, snap
from gnb_desktop.ui.styling.theme import px
from gnb_desktop.ui.widgets.inputs.keys import leave_undo_to_window
from gnb_desktop.ui.widgets.labels import Line
from gnb_desktop.ui.widgets.layouts import column, row

# A slider counts its steps in 32 bits.
_MOST_STEPS = 10**9


class NumberBox(QLineEdit):
    """A box for a decimal with point or comma, a fraction or a percentage. Up and Down step it.

    With `percent`, it shows 0.3 as 30%, and reads both a bare 30 and a bare 0.3 as 30%.
    With `blank`, it may be left empty: it then shows that text, and enters None.
    """

    entered = Signal(object)
    refused = Signal(str)

    def __init__(
        self,
        label: str,
        *,
        step: float = 1,
        limits: tuple[float, float] = (-1e300, 1e300),
        whole: bool = False,
        percent: bool = False,
        blank: str = "",
        id: str = "",
    ) -> None:
        super().__init__()
        self.setObjectName(id)
        self.step, self.limits, self._whole, self._percent = step, limits, whole, percent
        self.value: float = math.nan
        self.setAccessibleName(label)
        self.setPlaceholderText(blank)
        self.editingFinished.connect(self.commit_number)

    def show_value(self, value: float | None) -> None:
        value = math.nan if value is None else value
        # A job that ends while the user is typing must not wipe the typing out.
        if not self.isModified() or value != self.value:
            self.value = value
            if self.text() != (text := self._format(value)) or self.isModified():
                self.setText(text)
                self.setCursorPosition(0)

    def event(self, event: QEvent) -> bool:
        """Leave Undo to the window once a number is entered, so that the box and the model agree."""
        return (not self.isModified() and leave_undo_to_window(event)) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        direction = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if direction and not math.isnan(self.value):
            low, high = self.limits
            self._enter(min(max(snap(self.value + direction * self.step, self.step), low), high))
        else:
            super().keyPressEvent(event)

    def _format(self, value: float) -> str:
        if math.isnan(value):
            return ""
        if self._percent:
            # Any more digits would push the % out of sight.
            return f"{short(100 * value, 2 if value < 1e-3 else 5 if value > 0.99 else 4)}%"
        return str(int(value)) if self._whole else short(value, digits_for(value, self.step))

    def commit_number(self) -> bool:
        """Enter whatever has been typed, and return False if it is refused."""
        if not self.isModified():
            return True
        self.setModified(False)
        if self.placeholderText() and not self.text().strip():
            self.show_value(None)
            self.entered.emit(None)
            return True
        try:
            self._enter(self._read(self.text()))
        except InputError as error:
            self.show_value(self.value)
            self.refused.emit(f"{self.accessibleName()}: {error}")
            return False
        return True

    def _read(self, text: str) -> float:
        # The app itself writes row 1,000 so, and a decimal comma would make it row 1.
        if self._whole and re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text.strip()):
            text = text.replace(",", "")
        check_comma(text)
        typed, (low, high) = read_number(text), self.limits
        value = typed.value
        if self._percent and typed.bare:
            if value == 1 and low <= 0.01 and high >= 1:
                raise InputError("“1” could mean 1% or 100%. Type the one that you mean.")
            value /= 100 if value > 1 or (value == 1 and high < 1) else 1
        if self._whole and value != int(value):
            raise InputError("Type a whole number.")
        if value < low:
            raise InputError(f"It must be at least {self._format(low)}.")
        if not value <= high:
            raise InputError(f"It must be at most {self._format(high)}.")
        if self._percent and typed.bare and 0 < typed.value < 1:
            reading = f"Read as {short(100 * value)}%. For {short(value)}%, type the % sign too."
            QToolTip.showText(self.mapToGlobal(QPoint(0, self.height() // 4)), reading, self)
        return value

    def _enter(self, value: float) -> None:
        self.show_value(value)
        self.entered.emit(int(value) if self._whole else value)


class _Slider(QSlider):
    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling the panel past a slider must not change the model.
        event.ignore()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # When a dialog opens in the middle of a drag, the release never arrives.
        self.setSliderDown(False)
        super().focusOutEvent(event)


class NumberSlider(QWidget):
    """A slider over the usual range, beside a box that takes anything within its limits."""

    moved = Signal(object)
    settled = Signal()

    def __init__(self, label: str, low: float, high: float, box: NumberBox) -> None:
        super().__init__()
        self.label, self.box = Line(role="small"), box
        self.slider = _Slider(Qt.Orientation.Horizontal)
        self.slider.setMinimumWidth(px(60))
        box.setFixedWidth(px(76))
        self.setLayout(column(self.label, row(self.slider, box), spacing=3))
        self.setFocusProxy(self.slider)
        self.set_label(label)
        self.set_range(low, high, box.step)
        self.slider.valueChanged.connect(self._slid)
        self.slider.sliderReleased.connect(self._released)
        box.entered.connect(self.moved)
        box.entered.connect(self.settled)

    def set_label(self, label: str) -> None:
        self.label.setText(label)
        for widget in (self, self.slider, self.box):
            widget.setAccessibleName(label)

    def set_range(self, low: float, high: float, step: float) -> None:
        if high - low > _MOST_STEPS * step:
            step = round_step(high - low)
        self.box.step = step
        self._first = math.ceil(low / step - 1e-9)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, math.floor(high / step + 1e-9) - self._first)
            self.slider.setPageStep(max(1, self.slider.maximum() // 10))

    def show_value(self, value: float | None) -> None:
        self.box.show_value(value)
        if value is not None and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                place = value / self.box.step - self._first
                self.slider.setValue(round(min(max(place, 0), self.slider.maximum())))

    def _slid(self, place: int) -> None:
        step = self.box.step
        value = snap((self._first + place) * step, step)
        self.box.show_value(value)
        self.moved.emit(int(value) if isinstance(step, int) else value)
        if not self.slider.isSliderDown():
            self.settled.emit()

    def _released(self) -> None:
        # The handle stays under the pointer while it is held, even if its value is refused or undone.
        if not math.isnan(self.box.value):
            self.show_value(self.box.value)
        self.settled.emit()
