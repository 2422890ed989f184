"""Theme, zoom and presentation mode."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QActionGroup, QGuiApplication, QKeySequence

from gnb_desktop.study.state.view import TABS
from gnb_desktop.ui.frame.base_window import BaseWindow
from gnb_desktop.ui.state.preferences import preference, set_preference
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.style import apply_theme

# Ctrl+0 belongs to the zoom.
TAB_KEYS = dict(zip(TABS, [*(f"Ctrl+{place}" for place in range(1, 10)), "Ctrl+B"], strict=True))
_THEMES = {"system": "Follow the system", "light": "Light", "dark": "Dark", "contrast": "High contrast"}
_ZOOMS = ("0.8", "0.9", "1", "1.1", "1.25", "1.5", "1.75", "2")
# Presenting scales the window as if the screen were this small, whatever its pixels.
_PROJECTED = (1024, 600)
# A tab and a lesson side by side need this width. In a narrower window, both are drawn smaller.
_WITH_LESSON, _SMALLER = 1200, 0.85
# With the lesson at its narrowest, they need this. Zooming past it is held back, by `_SMALLER` at most.
_SQUEEZED = 1130


def preferred_theme() -> theme.Theme:
    choices = {str(name): value for name, value in theme.THEMES.items()}
    chosen = choices.get(preference("theme")) or theme.THEMES[_system_theme()]
    return replace(chosen, scale=float(_zoom()))


def _zoom() -> str:
    return zoom if (zoom := preference("zoom")) in _ZOOMS else "1"


def _system_theme() -> theme.ThemeName:
    hints = QGuiApplication.styleHints()
    # Qt reports the system's contrast setting from version 6.10 on.
    access = hints.accessibility() if hasattr(hints, "accessibility") else None
    if access and access.contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


class Appearance(QObject):
    def __init__(self, window: BaseWindow) -> None:
        super().__init__(window)
        self._window, menu = window, window.menus["View"]
        self._before_presenting = window.windowState()
        self._presented_zoom = "1"
        for name, title in TABS.items():
            show = partial(window.workspace.set_view, {"tab": name})
            window.command(menu, f"view.{name}", title, show, TAB_KEYS[name])
        window.command(
            menu,
            "view.model",
            "Model settings",
            lambda: window.central_widget.top_bar.model.click(),
            "Ctrl+M",
        )
        menu.addSeparator()
        self._present = window.command(
            menu, "view.present", "Presentation mode", self._toggle_presenting, "F5"
        )
        self._present.setCheckable(True)
        self._leave = window.command(menu, "view.leave", "Leave presentation", self._present.trigger, "Esc")
        self._leave.setVisible(False)
        self._hide = window.command(
            menu,
            "view.hide_controls",
            "Hide the controls",
            lambda: window.central_widget.hide_controls.click(),
            "F4",
        )
        self._hide.setVisible(False)
        keys = QKeySequence.StandardKey
        window.command(menu, "view.zoom_in", "Zoom in", partial(self._zoom_by, 1), keys.ZoomIn, "Ctrl+=")
        window.command(menu, "view.zoom_out", "Zoom out", partial(self._zoom_by, -1), keys.ZoomOut)
        window.command(menu, "view.zoom_reset", "Actual size", partial(self._set_zoom, "1"), "Ctrl+0")
        themes, group = menu.addMenu("Theme"), QActionGroup(self)
        current = preference("theme", "system")
        for key, title in _THEMES.items():
            action = window.command(themes, f"view.theme.{key}", title, partial(self._set_theme, key))
            action.setCheckable(True)
            action.setChecked(key == current)
            group.addAction(action)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._applied_factor, self._is_editing = 1.0, False
        window.editing.connect(self._follow_editor)
        window.workspace.changed.connect(self._check_fit)
        window.resized.connect(self._check_fit)

    def _fit_factor(self) -> float:
        """Return the factor by which the zoom is multiplied, so that a side panel or a presentation fits."""
        run, presenting = self._window.workspace.project.lesson, self._present.isChecked()
        size = self._window.screen().size() if presenting else self._window.size()
        tallest = size.height() / _PROJECTED[1]
        if (run is None or run.hidden) and not self._is_editing:
            return max(min(size.width() / _PROJECTED[0], tallest), 1.0) if presenting else 1.0
        if presenting:
            fit = max(min(size.width() / _WITH_LESSON, tallest), _SMALLER)
        else:
            fit = _SMALLER if size.width() < _WITH_LESSON else 1.0
        # In twentieths, so that resizing the window seldom rebuilds it.
        room = max(20 * size.width() // _SQUEEZED / 20, fit)
        return min(fit, max(room / float(self._zoom), _SMALLER * fit))

    @property
    def _zoom(self) -> str:
        return self._presented_zoom if self._present.isChecked() else _zoom()

    def _follow_editor(self, is_open: bool) -> None:
        self._is_editing = is_open
        self._check_fit()

    def _check_fit(self) -> None:
        if self._fit_factor() != self._applied_factor:
            QTimer.singleShot(0, self, self._apply)

    def _set_theme(self, name: str) -> None:
        set_preference("theme", name)
        self._apply()

    def _zoom_by(self, steps: int) -> None:
        self._set_zoom(_ZOOMS[min(max(_ZOOMS.index(self._zoom) + steps, 0), len(_ZOOMS) - 1)])

    def _set_zoom(self, zoom: str) -> None:
        if self._present.isChecked():
            self._presented_zoom = zoom
        else:
            set_preference("zoom", zoom)
        self._apply()

    def _toggle_presenting(self) -> None:
        window, presenting = self._window, self._present.isChecked()
        if presenting:
            self._before_presenting = window.windowState()
            # A problem or an offer still waits for the teacher.
            if not ((message := window.central_widget.message).is_problem or message.buttons):
                message.dismiss()
        window.menuBar().setVisible(not presenting)
        for part in (self._leave, self._hide, window.central_widget.hide_controls):
            part.setVisible(presenting)
        window.central_widget.hide_controls.setChecked(False)
        self._apply()
        window.setWindowState(Qt.WindowState.WindowFullScreen if presenting else self._before_presenting)

    def _wanted_theme(self) -> theme.Theme:
        wanted, self._applied_factor = preferred_theme(), self._fit_factor()
        if self._present.isChecked():
            wanted = replace(wanted, scale=float(self._presented_zoom), weight=max(wanted.weight, 1.25))
        return replace(wanted, scale=wanted.scale * self._applied_factor)

    def _apply(self) -> None:
        """Apply the theme over three turns of the event loop. Hidden tabs go first, to spare restyling."""
        if self._wanted_theme() != theme.now():
            self._window.central_widget.drop_hidden_tabs()
            QTimer.singleShot(0, self, self._restyle)

    def _restyle(self) -> None:
        if (wanted := self._wanted_theme()) != theme.now():
            # The old central widget is not to be seen half in the new theme.
            self._window.central_widget.setUpdatesEnabled(False)
            apply_theme(wanted)
            QTimer.singleShot(0, self, self._window.rebuild)
