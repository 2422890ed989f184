import numpy as np
import pytest

from gnb_desktop.data.importing.load import load
from gnb_desktop.ui.styling import theme
from gnb_desktop.work import drain


@pytest.fixture
def app(launch):
    return launch("lanes", "lanes")


def cars_by_colour(app):
    return {item.symbols[0][1]: len(item.data) for item in app.widget("lanes.plot").cars.shown}


def test_the_published_figure_on_the_real_files(launch, real_data):
    files = [real_data / "lanes" / f"{name}.txt" for name in ("train_labels", "test_states", "test_labels")]
    table = drain(
        load(
            real_data / "lanes" / "train_states.txt",
            labels=files[0],
            test_file=files[1],
            test_labels=files[2],
        )
    )
    app = launch(table, "lanes")
    assert app.text("lanes.caption").startswith("211 of 250 test cars")
    assert app.text("summary.test_accuracy") == "84.4%"
    assert len(app.widget("lanes.plot").rings.data) == 39


def test_left_is_blue_keep_black_and_right_vermilion(app):
    analysis = app.workspace.analysis
    for colouring, labels in (("prediction", analysis.predictions.label), ("truth", analysis.y.codes)):
        keep, left, right = np.bincount(labels[analysis.split.test])
        drawn = cars_by_colour(app.unfold().choose("lanes.colour", colouring))
        assert (drawn["#0072b2"], drawn["#1b1b1b"], drawn["#d55e00"]) == (left, keep, right)
    assert len({style.symbol for style in theme.class_styles(analysis.classes)}) == 3


def test_rings_and_rows_can_be_switched(app):
    assert sum(cars_by_colour(app.unfold().choose("lanes.rows", "all")).values()) == 1000
    assert len(app.widget("lanes.plot").rings.data) == app.workspace.analysis.mistakes.sum()
    assert len(app.click("lanes.rings").widget("lanes.plot").rings.data) == 0


def test_hovering_names_a_car_and_a_click_explains_it(app):
    table = app.workspace.analysis.table
    row = 750 + int(np.argmax(table["s"].numbers[750:]))
    place = (table["s"].numbers[row], table["d"].numbers[row])
    tip = app.hover("lanes.plot", place).widget("lanes.plot").tip
    assert tip.startswith(f"Row {row + 1:,}: truly") and "d_dot" in tip and "%" in tip
    assert app.hover("lanes.plot", (10, -1.9)).widget("lanes.plot").tip == ""
    view = app.click_at("lanes.plot", place).workspace.project.view
    assert (view.tab, view.row) == ("explain", row)


def test_your_car_follows_the_mouse_and_its_speeds(app):
    app.drag("lanes.plot", (20, 3), (30, 6))
    assert (float(app.text("lanes.s")), float(app.text("lanes.d"))) == pytest.approx((30, 6), abs=0.11)
    for speed, manoeuvre in ((-1.5, "left"), (0, "keep"), (1.5, "right")):
        assert app.type("lanes.d_dot", speed).text("lanes.heading").endswith(manoeuvre)
        assert float(app.text(f"lanes.posterior[{manoeuvre}]").strip(">%")) > 60


def test_playing_a_lane_change_shows_when_it_is_noticed_and_is_one_undo_step(app, qtbot):
    clock = app.choose("lanes.manoeuvre", "right").window.tab.clock
    clock.setDuration(150)
    with qtbot.waitSignal(clock.finished):
        app.click("lanes.play")
    assert app.text("lanes.d") == "8"
    assert app.text("lanes.noticed_after").startswith("The model noticed after 0.")
    assert app.menu("edit.undo").text("lanes.d") == "3"
    assert app.text("lanes.noticed_after") == ""


def test_leaving_the_tab_stops_the_car(app):
    clock = app.window.tab.clock
    assert app.click("lanes.play").text("lanes.play").endswith("Stop")
    app.go("band")
    assert clock.state() == clock.State.NotRunning


@pytest.mark.parametrize("command", ["lessons.home", "lessons.next", "lessons.back"])
def test_leaving_a_lessons_step_stops_the_car(launch, command):
    app = launch().menu("lesson.lanes").click("lesson.dot.6")
    clock = app.window.tab.clock
    assert app.click("lanes.play").text("lanes.play").endswith("Stop")
    app.menu(command)
    assert clock.state() == clock.State.NotRunning
    assert app.window.lessons.view.home.is_open == (command != "lessons.back")


def test_other_data_gets_a_reason_and_the_example(launch):
    app = launch("iris", "lanes")
    assert "s, d, s_dot and d_dot" in app.text("lanes.misfit")
    assert "of 250 test cars" in app.click("lanes.example").text("lanes.caption")
