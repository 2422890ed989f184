"""What every tab owes, on every example and on awkward tables."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QScrollArea,
    QScrollBar,
    QWidget,
)

from gnb_desktop.data.edits import blank_table
from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.exercises import blank_exercise
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.ui.plots.base.figure import Figure
from gnb_desktop.ui.widgets.cards import Card
from gnb_desktop.ui.widgets.inputs.choices import Radios
from gnb_desktop.ui.widgets.inputs.numbers import NumberSlider
from gnb_desktop.ui.widgets.layouts import Squeezable
from tests.tables import awkward, numbers, pictures, table_of

TABLES = {
    "2 classes": lambda: awkward(2),
    "3 classes": lambda: awkward(3),
    "19 classes": lambda: awkward(19),
    "100 classes": lambda: numbers(1500, 3, classes=100),
    "pictures": lambda: pictures(60),
    "wide": lambda: numbers(60, 600),
    "no spread": lambda: table_of("y", x=[5, 5, 5, 4, 7, 10], z=[1, 1, 1, 1, 2, None], y=list("aaabbc")),
    "constant": lambda: table_of("y", x=[0.1] * 7, y=list("aaabbbb")),
    "large offset": lambda: table_of(
        "y", x=1e9 + np.array([1, 2, 3, 5, 6, 7]), z=[1e-9, 3e-9, 2e-9, 7e-9, 5e-9, 6e-9], y=list("aaabbb")
    ),
    "blank": blank_table,
    "exercise": lambda: blank_exercise(["b", "a", "c"], {"x": (), "z": (), "colour": ("red", "blue")}),
    "weights and costs": lambda: Project.for_table(
        table_of("y", x=[1, 2, 4, 4, 7, 9], z=[3, 1, 2, 5, 4, 8], w=[0.1, 0.2, 3, 0, 2, 1], y=list("aaabbb"))
    ).changed({"settings.weights": "w", "settings.costs": {"b": 9.0}, "settings.convention": "weka"}),
    "test rows of no weight": lambda: Project.for_table(
        table_of(
            "y",
            x=[1, 2, 4, 4, 7, 9],
            z=[3, 1, 2, 5, 4, 8],
            v=[1, 3, 2, 6, 4, 5],
            w=[1, 0, 3, 0, 2, 1],
            y=list("aaabbb"),
        )
    ).changed({"settings.weights": "w", "settings.test_where": {"w": ("0",)}}),
    "test rows of one class": lambda: Project.for_table(
        table_of("y", x=[1, 2, 3, 7, 8, 9], z=[1, 0, 1, 1, 1, 1], y=list("aaabbb"))
    ).changed({"settings.test_where": {"z": ("0",)}}),
}
# Beside the lesson panel on a 1366 × 768 screen, less a title bar.
ROOM = (1080, 730)
RAW_NUMBER = re.compile(r"\bnan\b|\binf\b|np\.float|\d\.\d{13}")


def shown(tab, kind):
    return [widget for widget in tab.findChildren(kind) if widget.isVisible()]


def check(app, name):
    tab, analysis, view = app.window.tab, app.workspace.analysis, app.workspace.project.view
    if app.window.control(f"{name}.misfit"):
        assert app.text(f"{name}.misfit") and app.widget(f"{name}.example").isEnabled()
        return
    assert app.text(f"{name}.heading")
    for label in shown(tab, QLabel):
        assert not label.text() or label.textFormat() != Qt.TextFormat.AutoText or len(label.text()) == 1
        assert not RAW_NUMBER.search(label.text())
        assert label.textFormat() == Qt.TextFormat.PlainText or "<img" not in label.text()
    for figure in shown(tab, Figure):
        assert figure.objectName().startswith(f"{name}.")
        assert figure.accessibleName() and figure.accessibleDescription()
    for control in shown(tab, QWidget):
        operated = (QAbstractButton, QAbstractSlider, QComboBox, QLineEdit, QAbstractItemView)
        if isinstance(control, operated) and not isinstance(control, QScrollBar | QHeaderView):
            assert control.accessibleName(), control
            in_radio_group = isinstance(control, QAbstractButton) and control.group()
            reachable = in_radio_group or control.focusPolicy() & Qt.FocusPolicy.TabFocus
            assert reachable or not control.isEnabled(), control
    if analysis is not None:
        quantities = quantities_of(name, analysis, view)
        texts = {quantity.id: quantity.text for quantity in quantities}
        assert len(texts) == len(quantities) and all(id.startswith(f"{name}.") for id in texts)
        for card in shown(tab, Card):
            assert card.value.text() == texts[card.objectName()]
    assert not app.window.grab().isNull()


@pytest.mark.parametrize("source", [*EXAMPLES, *TABLES])
def test_every_tab(launch, source):
    app = launch(TABLES[source]() if source in TABLES else source, "data", size=ROOM)
    before = app.workspace.project
    for name in TABS:
        check(app.go(name), name)
        assert (app.window.width(), app.window.height()) == ROOM
        if source in EXAMPLES:
            area = next(
                a for a in app.window.tab.findChildren(QScrollArea) if isinstance(a.widget(), Squeezable)
            )
            overflow = area.horizontalScrollBar().maximum(), area.verticalScrollBar().maximum()
            assert not area.isVisible() or overflow == (0, 0), name
    assert app.workspace.project == before.changed({"tab": "bayes"}), "looking changed the project"


@pytest.mark.parametrize("tab", TABS)
def test_a_tab_follows_every_change_of_data_and_settings(launch, tab):
    app = launch("heart", tab)
    for example in ("mail", "lanes", "date", "penguins"):
        app.menu(f"example.{example}").go(tab)
        for changes in ({"settings.alpha": 0.0}, {"settings.band": 1.0, "settings.text_model": "presence"}):
            app.workspace.set(changes, "Settings")
            check(app.wait(), tab)
        check(app.menu("edit.undo").menu("edit.undo"), tab)


MOST_CONTROLS = 7
ROW_STEPPER = {"explain.previous": "row", "explain.next": "row"}


def controls_of(tab):
    """Return the ids of the controls in sight. Those that differ only in [brackets] are one group."""
    kinds = Radios | NumberSlider | QAbstractButton | QComboBox | QLineEdit
    found = [each for each in shown(tab, QWidget) if isinstance(each, kinds)]
    ids = (it.objectName() for it in found if not isinstance(it.parent(), kinds | QAbstractItemView))
    return {ROW_STEPPER.get(id, id.partition("[")[0]) for id in ids}


@pytest.mark.parametrize("example", ["heart", "iris", "date", "mail", "lanes", "digits"])
def test_a_tab_opens_with_few_controls_which_fit_a_small_screen(launch, example):
    app = launch(example, "data", size=(1024, 600))
    for name in TABS:
        tab = app.go(name).window.tab
        assert 0 < len(controls_of(tab)) <= MOST_CONTROLS, name
        assert sum(it.property("role") == "primary" for it in shown(tab, QAbstractButton)) <= 1, name
        assert not tab.side.verticalScrollBar().isVisible(), name


def test_painting_and_each_family_bring_at_most_one_control_more(launch):
    app = launch("iris", "features")
    for family in ("kernel", "log-normal", "bins", "binary"):
        assert len(controls_of(app.choose("features.family", family).window.tab)) <= MOST_CONTROLS + 1, family
    app = launch("iris", "boundary").click("boundary.painting")
    assert len(controls_of(app.window.tab)) <= MOST_CONTROLS + 1
    assert app.click("boundary.painting").widget("boundary.x") and not app.window.control("boundary.probe")
    assert len(controls_of(launch().menu("file.new_canvas").window.tab)) <= MOST_CONTROLS


def test_an_axis_title_fits_under_the_model_bar_on_a_small_screen(launch):
    plot = launch("heart", "features", size=(1024, 600)).click("model.button").widget("features.plot")
    title = plot.y_axis.label
    words = title.sceneBoundingRect().adjusted(0, margin := title.document().documentMargin(), 0, -margin)
    assert words.top() >= 0 and plot.y_axis.labelText.endswith("density (per mm Hg)")


def test_every_tab_has_a_shortcut_which_the_view_menu_shows(launch, qtbot):
    app = launch("date", "bayes")
    app.window.activateWindow()
    qtbot.waitUntil(app.window.isActiveWindow)
    items = {action.text(): action for action in app.window.menus["View"].actions()}
    for name, title in TABS.items():
        QTest.keySequence(app.window.windowHandle(), items[title].shortcut())
        assert app.wait().window.tab.objectName() == name


def test_no_tab_scrolls_sideways_beside_the_editor_on_a_small_screen(launch):
    app = launch("heart", "bayes", size=(1024, 600)).menu("lessons.new")
    for name in TABS:
        areas = shown(app.wait().go(name).window.tab, QScrollArea)
        assert not any(it.horizontalScrollBar().isVisible() for it in areas), name
