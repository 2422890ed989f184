import pytest
from scipy.stats import norm


@pytest.fixture
def lab(launch, real_data):
    return launch(real_data / "heart.csv", "band", {"settings.test_size": 0.0}).choose("feature", "trestbps")


def edges(app):
    return app.text("band.from"), app.text("band.to")


def test_the_heart_labs_published_band(lab):
    lab.type("band.centre", 145).type("band.width", 2)
    assert edges(lab) == ("144", "146")
    assert lab.text("band.probability[1]") == "0.03080"
    assert lab.widget("band.probability[1]").detail.text() == "estimate: density 0.01540 × width 2 = 0.03080"
    shown = {q.id: q.value for q in lab.window.tab.cards.quantities}
    assert shown["band.probability[1]"] == pytest.approx(0.0308025162, abs=1e-10)


def test_dragging_moves_the_band_and_its_edges_one_undo_step_each(launch):
    app = launch().type("band.from", 140).type("band.to", 150)
    app.drag("band.plot", (145, 0.005), (130, 0.005))
    assert edges(app) == ("125", "135")
    app.drag("band.plot", (135, 0.005), (160, 0.005))
    assert edges(app) == ("125", "160")
    assert "between 125 and 160 mm Hg" in app.text("band.heading")
    assert edges(app.menu("edit.undo")) == ("125", "135")
    assert edges(app.menu("edit.undo")) == ("140", "150")
    assert edges(app.menu("edit.redo")) == ("125", "135")


def test_an_edge_cannot_be_dragged_through_the_other(launch):
    app = launch().type("band.from", 140).type("band.to", 150)
    low, high = map(float, edges(app.drag("band.plot", (150, 0.005), (100, 0.005))))
    assert low == 140 < high


def test_typing_in_standard_deviations(launch):
    app = launch().unfold().choose("band.unit", "sigma").type("band.centre", 0).type("band.width", 2)
    assert edges(app) == ("−1", "1")
    x = app.workspace.analysis.table["resting blood pressure"].numbers[app.workspace.analysis.split.train]
    low, high = map(float, edges(app.choose("band.unit", "feature")))
    assert (low, high) == pytest.approx((x.mean() - x.std(ddof=1), x.mean() + x.std(ddof=1)), abs=0.06)


def test_on_each_classs_own_scale_the_areas_have_different_edges(launch):
    app = (
        launch()
        .unfold()
        .choose("band.unit", "sigma")
        .type("band.width", 1)
        .choose("settings.band_scale", "per-class")
    )
    curve, centre = (
        app.workspace.analysis.curves("resting blood pressure"),
        app.workspace.project.view.band.centre,
    )
    for k, area in enumerate(app.widget("band.plot").areas.shown):
        assert area.points[0].max() - area.points[0].min() == pytest.approx(curve.sigma[k])
    plot = app.widget("band.plot")
    widths = [bracket.points[0].max() - bracket.points[0].min() for bracket in plot.brackets.shown]
    assert widths == pytest.approx(sorted(curve.sigma, reverse=True)) and not plot.left.isVisible()
    z = (centre - curve.mu[0]) / curve.sigma[0]
    assert app.text("band.probability[disease]") == f"{norm.cdf(z + 0.5) - norm.cdf(z - 0.5):.4f}"
    app.choose("settings.band_scale", "shared")
    assert not plot.brackets.shown and plot.left.isVisible()


def test_the_switch_makes_the_whole_model_classify_with_bands(launch, real_data):
    app = launch(real_data / "heart.csv", "band")
    assert (app.text("summary.train_correct"), app.text("summary.test_correct")) == ("193/227", "63/76")
    app.unfold().choose("band.unit", "sigma").type("band.width", 0.1).choose(
        "settings.band_scale", "per-class"
    )
    app.click("settings.banded")
    assert (app.text("summary.train_correct"), app.text("summary.test_correct")) == ("189/227", "60/76")
    app.type("band.width", 2)
    assert (app.text("summary.train_correct"), app.text("summary.test_correct")) == ("187/227", "59/76")
    assert app.click("settings.banded").text("summary.test_correct") == "63/76"


@pytest.mark.parametrize("typed", ["wide", "0", "-3", ""])
def test_a_bad_width_is_refused_and_the_old_one_stays(launch, typed):
    app = launch().type("band.width", 10).type("band.width", typed)
    assert "Width" in app.message
    assert app.text("band.width") == "10"


def test_data_without_numbers_gets_a_reason_and_an_example(launch):
    app = launch("date", "band")
    assert "number column" in app.text("band.misfit")
    assert "max heart rate" in app.click("band.example").text("band.heading")


def test_the_axis_label_stays_centred_when_the_feature_changes(launch):
    axis = launch().choose("feature", "age").widget("band.plot").x_axis
    assert axis.label.sceneBoundingRect().center().x() == pytest.approx(axis.geometry().center().x(), abs=2)
