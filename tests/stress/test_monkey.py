"""The short run, and proof that the monkey sees the faults that it looks for."""

import warnings

import pytest
from PySide6.QtCore import qWarning

from gnb_desktop.ui.state import workspace
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.style import apply_theme
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.window import Window
from tests.stress import memory, screen
from tests.stress.monkey import Monkey


@pytest.fixture(autouse=True)
def usual_theme(qapp):
    before = theme.now()
    yield
    apply_theme(before)


def with_one_move(folder, changes):
    """A planted fault must be met on every run, which random moves do not promise."""
    monkey = Monkey(folder, seed=1)

    def move():
        monkey.moves.note("set", changes)
        monkey.window.workspace.set(changes, "Move")

    monkey.moves.any = move
    return monkey


def test_a_short_run_finds_nothing(tmp_path):
    monkey = Monkey(tmp_path, seed=1).run(600)
    assert not monkey.faults, monkey.report()
    assert len(monkey.used) > 50 and monkey.counts["actions during a job"]


def test_a_cache_that_ignores_its_key_is_found(tmp_path, monkeypatch):
    stale = Tab.stale
    monkeypatch.setattr(Tab, "stale", lambda self, part, *key: stale(self, part))
    faults = with_one_move(tmp_path, {"feature": "age"}).run(60).faults
    assert [fault for fault in faults if fault.startswith("stale")]


def test_a_model_that_is_not_fitted_again_is_found(launch, tmp_path, monkeypatch):
    app = launch(tab="data")
    assert not screen.differences(app.window, tmp_path / "fresh.gnb")
    monkeypatch.setattr(workspace, "_same_model", lambda a, b: a.table is b.table)
    app.unfold().type("settings.seed", 5)
    assert screen.differences(app.window, tmp_path / "fresh.gnb")[0][0] == "split"


def test_a_boundary_map_that_is_not_shaded_again_is_found(launch, tmp_path, monkeypatch):
    app = launch(tab="boundary")
    monkeypatch.setattr(app.widget("boundary.plot").shading, "setPixmap", lambda _: None)
    app.workspace.set({"settings.seed": 5}, "Seed")
    assert "map" in screen.differences(app.window, tmp_path / "fresh.gnb")[0][1]


def test_a_comparison_leaves_the_scale_and_hidden_controls_of_a_presented_lesson_alone(launch, tmp_path):
    app = launch().menu("lesson.by-hand").menu("view.present").menu("view.zoom_out")
    app.click("view.hide_controls.button")
    presented = theme.now()
    assert not screen.differences(app.window, tmp_path / "fresh.gnb")
    assert theme.now() == presented


def test_exceptions_and_warnings_are_found(tmp_path, monkeypatch):
    def faulty():
        qWarning("planted")
        warnings.warn("planted", stacklevel=1)
        raise KeyError("planted")

    monkeypatch.setattr(Window, "welcome", lambda self: self.workspace.changed.connect(faulty))
    found = with_one_move(tmp_path, {"row": 1}).run(3).faults
    assert {fault.split()[0] for fault in found} == {"Qt:", "warning", "KeyError"}


def test_steady_growth_is_told_from_one_step_up():
    samples = {at: {"steady": at / 100, "step": 50 * (at > 17_000)} for at in range(500, 20_001, 500)}
    assert memory.growth(samples) == {"steady": 10, "step": 0}
