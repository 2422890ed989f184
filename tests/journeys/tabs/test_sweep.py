import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.threads import job_threads

LAB = {
    "bands, one σ": ([193] * 6 + [194] * 4 + [195] * 7 + [194] * 2 + [192, 191], [63] * 17 + [61] * 4),
    "bands, own σ": ([189] * 14 + [187] * 3 + [188] + [187] * 3, [60] * 6 + [61] * 3 + [60] * 3 + [59] * 9),
}


def start_a_long_sweep(launch, qtbot):
    app = launch("cancer", "sweep", {"sweep.both_scales": True, "sweep.steps": 200})
    app.unfold().type("sweep.splits", 500, wait=False)
    qtbot.waitUntil(lambda: "of 500 splits" in app.text("sweep.status"), timeout=20_000)
    return app


def test_the_heart_lab_on_both_scales(launch, real_data):
    app = launch(real_data / "heart.csv", "sweep").click("sweep.both_scales")
    curves = {series.label: series.y for series in app.widget("sweep.plot").series}
    assert curves["test, own σ"] * 76 == pytest.approx(LAB["bands, own σ"][1])
    assert curves["training, one σ"] * 227 == pytest.approx(LAB["bands, one σ"][0])
    assert curves["test, densities"] * 76 == pytest.approx(63)
    rows = app.choose("sweep.show", "table").rows("sweep.table")
    assert rows[0] == ["densities", "", "193", "85.0%", "63", "82.9%"]
    for scale, expected in LAB.items():
        assert tuple([int(row[j]) for row in rows if row[0] == scale] for j in (2, 4)) == expected


def test_a_width_is_adopted_by_click_drag_and_keys_without_a_new_sweep(launch):
    app = launch("heart-numbers", "sweep", {"sweep.both_scales": True})
    plot, started = app.widget("sweep.plot"), []
    # On a slow machine, the recovery copy is written meanwhile.
    app.workspace.jobs.changed.connect(
        lambda: started.extend(app.workspace.jobs.running.keys() - {"snapshot"})
    )
    own = next(series for series in plot.series if series.label == "test, own σ")

    def adopted():
        return app.workspace.project.settings.band, app.workspace.project.settings.band_scale

    app.click_at("sweep.plot", (1.04, own.y[10]))
    assert adopted() == (1.05, "per-class")
    assert app.workspace.analysis.test.accuracy == own.y[10]
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert adopted() == (1.145, "per-class")
    app.drag("sweep.plot", (1.145, 0.87), (1.99, 0.87))
    assert adopted() == (2, "per-class")
    table = app.choose("sweep.show", "table").widget("sweep.table")
    table.selectRow(2)
    QTest.keyClick(table, Qt.Key.Key_Return)
    assert adopted() == (0.195, "shared")
    app.choose("sweep.width", None)
    assert adopted() == (None, "shared")
    assert not started


def test_the_split_matters_more_than_the_width(launch):
    app = launch("heart-numbers", "sweep").unfold().type("sweep.splits", 40)
    by_width, by_split = (float(app.text(f"sweep.{id}_spread")[1:-7]) for id in ("width", "split"))
    assert by_split > 3 * by_width > 0
    assert app.text("sweep.status") == "Finished: 21 widths, 40 splits"
    assert np.all(app.widget("sweep.plot").series[-1].reach > 0.01)
    assert [s.label for s in app.widget("sweep.plot").series if s.reach is not None] == ["test, one σ"]
    assert not any(map(app.window.control, ("sweep.progress", "sweep.cancel", "sweep.again")))


def test_cancelling_keeps_the_curves_so_far_and_run_again_starts_over(launch, qtbot):
    app = start_a_long_sweep(launch, qtbot)
    assert 0 < app.widget("sweep.progress").value() < 1000
    app.click("sweep.cancel")
    assert app.text("sweep.status").startswith("Cancelled: ") and app.widget("sweep.plot").series
    app.choose("sweep.width", 2.0)
    assert app.text("sweep.status").startswith("Cancelled: ")
    app.click("sweep.again", wait=False)
    assert app.workspace.jobs.busy and app.widget("sweep.cancel").isEnabled()


def test_closing_during_a_sweep_leaves_no_thread(launch, qtbot):
    before = job_threads()
    app = start_a_long_sweep(launch, qtbot)
    assert job_threads() - before
    app.window.close_now()
    assert job_threads() <= before


def test_without_test_rows_only_training_accuracy_is_drawn(launch):
    app = launch("iris", "sweep", {"settings.test_size": 0, "sweep.splits": 20})
    assert [s.label for s in app.widget("sweep.plot").series] == ["training, densities", "training, one σ"]
    assert app.text("sweep.density_train") == "96.0%"
    assert not app.unfold().widget("sweep.splits").isEnabled()


def test_repeats_over_given_test_rows_say_what_they_do(launch):
    app = launch("lanes", "sweep", {"sweep.splits": 3})
    assert "mix the given test rows" in app.text("sweep.caption")


def test_widths_in_the_wrong_order_are_refused(launch):
    app = launch("iris", "sweep").unfold().type("sweep.start", 3)
    assert "must be above the first" in app.message
    assert app.text("sweep.start") == "0.1"


def test_with_both_scales_each_figure_names_its_curve(launch):
    app = launch("heart-numbers", "sweep", {"settings.seed": 7})
    assert "σ" not in app.text("sweep.heading") + app.widget("sweep.best_accuracy").detail.text()
    app.click("sweep.both_scales")
    assert app.text("sweep.heading").startswith("With one σ, the") and "84.2%" in app.text("sweep.heading")
    assert app.text("sweep.caption").startswith("With own σ (dashed), test accuracy is 85.5% at every width.")
    assert app.widget("sweep.best_accuracy").detail.text() == "one σ: 64 of 76"
    app.choose("settings.band_scale", "per-class")
    assert app.text("sweep.heading") == "With own σ, test accuracy is 85.5% at every width"
    assert "one σ (solid), test accuracy is between 82.9% and 84.2%" in app.text("sweep.caption")
    assert app.widget("sweep.best_accuracy").detail.text() == "own σ: 65 of 76"
