import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor

from gnb_desktop.ui.styling import theme
from tests.tables import awkward, numbers, table_of

PETALS = {"boundary.across": "petal length", "boundary.up": "petal width"}


def predicted(app, x, y):
    model = app.workspace.analysis.model
    across, up = (app.widget(f"boundary.{axis}").currentText() for axis in ("across", "up"))
    return model.predict(model.encode({across: x, up: y}))


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"settings.priors": {"Adelie": 0.05, "Chinstrap": 0.9, "Gentoo": 0.05}},
        {"settings.band": 2.0},
        {"settings.band": 0.5, "settings.band_scale": "per-class"},
    ],
)
def test_the_map_and_its_boundary_follow_the_models_own_predictions(launch, settings):
    app = launch("penguins", "boundary")
    app.workspace.set(settings, "Model")
    plot = app.widget("boundary.plot")
    image = plot.shading.pixmap().toImage()
    pixels = [(i, j) for i in range(0, image.width(), 3) for j in range(0, image.height(), 3)]
    places = [plot.shading.mapToParent(QPointF(i + 0.5, j + 0.5)).toTuple() for i, j in pixels]
    found = predicted(app, *np.transpose(places))
    lead = np.diff(np.sort(found.posterior)[:, -2:]).ravel()
    styles = theme.class_styles(app.workspace.analysis.classes)
    expected = [
        theme.tint(styles[k].colour, 0.22 * by).getRgb() for k, by in zip(found.label, lead, strict=True)
    ]
    assert set(found.label) == {0, 1, 2}
    assert np.abs(np.subtract([QColor(image.pixel(*at)).getRgb() for at in pixels], expected)).max() <= 1
    x, y = plot.boundary.points
    gaps = np.diff(np.sort(predicted(app, x[::2], y[::2]).posterior)[:, -2:])
    assert len(gaps) > 100 and np.quantile(gaps, 0.97) < 0.002 and gaps.max() < 0.1


def test_the_probe_is_dragged_or_typed_and_reads_the_posterior(launch):
    app = launch("iris", "boundary", PETALS).type("boundary.x", 4.9).type("boundary.y", "1,6")
    virginica = f"{predicted(app, [4.9], [1.6]).posterior[0, 2]:.1%}"
    assert app.text("boundary.posterior[virginica]") == virginica
    assert "with its 2 other columns skipped" in app.text("boundary.caption")
    app.drag("boundary.plot", (4.9, 1.6), (1.5, 0.3))
    assert float(app.text("boundary.x")) == pytest.approx(1.5, abs=0.03)
    assert "says setosa" in app.text("boundary.heading")
    assert app.menu("edit.undo").text("boundary.posterior[virginica]") == virginica


def test_choosing_the_other_axiss_feature_swaps_them_with_the_probe(launch):
    app = launch("iris", "boundary", PETALS | {"boundary.x": 4.9, "boundary.y": 1.6})
    app.choose("boundary.across", "petal width")
    assert app.widget("boundary.up").currentText() == "petal length"
    assert (app.text("boundary.x"), app.text("boundary.y")) == ("1.6", "4.9")


def test_the_ellipses_show_what_independence_throws_away(launch):
    app = launch("iris", "boundary", PETALS | {"settings.test_size": 0.0}).click("boundary.tilted")
    table, plot = app.workspace.project.table, app.widget("boundary.plot")
    versicolor = np.array([table[name].numbers[50:100] for name in PETALS.values()])
    covariance = np.cov(versicolor)
    for pool, shape in ((plot.upright, np.diag(np.diag(covariance))), (plot.tilted, covariance)):
        away = np.array(pool.shown[1].points) - versicolor.mean(axis=1, keepdims=True)
        assert (away * np.linalg.solve(shape, away)).sum(axis=0) == pytest.approx(4)
    assert app.text("boundary.correlation[versicolor]") == "0.79"
    assert not app.unfold().click("boundary.ellipses").widget("boundary.plot").upright.shown


def test_the_two_features_accuracy_is_that_of_a_model_of_just_those(launch):
    app = launch("heart", "boundary", {"boundary.across": "age", "boundary.up": "major vessels"})
    alone = app.text("boundary.accuracy")
    others = set(app.workspace.analysis.model.names) - {"age", "major vessels"}
    app.workspace.set({"settings.kinds": dict.fromkeys(others, "ignore")}, "Kinds")
    assert alone == f"{app.workspace.analysis.test.accuracy:.1%}" != "90.8%"


def test_a_click_on_a_point_explains_its_row(launch):
    app = launch("iris", "boundary", PETALS | {"settings.test_size": 0.0})
    view = app.click_at("boundary.plot", (6.9, 2.3)).workspace.project.view
    assert (view.tab, view.row) == ("explain", 118)


def test_many_rows_are_sampled_and_say_so(launch):
    app = launch(numbers(40_000, 3), "boundary")
    assert "A sample of 1,500 of the 30,000 rows" in app.text("boundary.drawn")
    assert sum(len(dots.data) for dots in app.widget("boundary.plot").points.shown) == 1_500
    assert app.text("boundary.accuracy").endswith("%")


def test_fewer_than_two_number_columns_is_explained(launch):
    assert "needs two number columns" in launch("date", "boundary").text("boundary.misfit")


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "table",
    [
        table_of("c", x=[5, 5, 5, 4, 7, 10], y=[1, None, 2, 3, 4, 5], c=list("aaabbb")),
        table_of("c", x=[1, 3, 1, 3], y=[1, 3, 1, 3], c=list("aabb")),
        table_of("c", x=[1e9 + n for n in range(6)], y=[1e-90 * n for n in range(6)], c=list("aaabbb")),
        table_of("c", x=[1, 2, None, None], y=[None, None, 1, 2], c=list("abab")),
        awkward(19),
    ],
)
def test_odd_data_and_unknown_names_still_give_a_map(launch, table):
    changes = {"boundary.across": "gone", "boundary.up": "gone", "boundary.tilted": True, "boundary.x": 1e200}
    app = launch(table, "boundary", changes)
    assert app.widget("boundary.across").currentText() != app.widget("boundary.up").currentText()
    assert app.unfold().choose("boundary.points", "test").text("boundary.accuracy").endswith("%")
    assert "nan" not in app.widget("boundary.plot").accessibleDescription()
