"""Textbooks' figures, reached through the window's settings. docs/textbooks.md names the books."""

import numpy as np
import pytest

from gnb_desktop.study.exercises import blank_exercise, outline_of
from gnb_desktop.study.state.view import TABS
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.ui.export.report_process import save_report
from gnb_desktop.work import drain
from tests.tables import table_of

SUNNY = {"outlook": "sunny", "temperature": "cool", "humidity": "high", "windy": "TRUE"}


def case(values):
    return {"explain.typed": True, "explain.values": values}


def posterior(app, name):
    """The posterior that Explain shows, checked against the unrounded one that it returns."""
    found = quantities_of("explain", app.workspace.analysis, app.workspace.project.view)
    quantity = next(q for q in found if q.id == f"explain.posterior[{name}]")
    assert any(cell.endswith(quantity.text) for cell in app.rows("explain.totals")[2])
    return quantity.value


@pytest.fixture
def textbooks(real_data):
    return real_data.parent / "textbooks"


def test_the_m_estimate_and_the_smoothed_prior(launch, real_data):
    app = launch(real_data / "weather.nominal.arff", "explain", case(SUNNY))
    assert app.click("model.button").window.control("settings.m_estimate") is None
    app.click("model.more").type("settings.m_estimate", 3)
    assert posterior(app, "no") == pytest.approx(0.6962025, abs=1e-6)
    assert app.window.control("settings.min_count") is None
    app.type("settings.m_estimate", "").type("settings.prior_alpha", 1)
    assert posterior(app, "yes") == pytest.approx(0.264686, abs=1e-6)
    assert set(app.rows("explain.table")[0][2:]) == {"(9 + 1)/(14 + 2)", "(5 + 1)/(14 + 2)"}
    assert app.text("model.differences") == "smoothed prior"


def test_wekas_and_e1071s_own_numbers(launch, real_data):
    day = SUNNY | {"temperature": "66", "humidity": "90"}
    app = launch(real_data / "weather.numeric.arff", "explain", case(day)).click("model.button")
    assert posterior(app.choose("settings.convention", "weka"), "yes") == pytest.approx(0.2747023, abs=1e-6)
    app = launch(real_data / "weather.nominal.arff", "explain", case(SUNNY | {"outlook": "overcast"}))
    app.click("model.button").choose("settings.convention", "e1071")
    assert posterior(app, "no") == pytest.approx(0.0032295, abs=1e-6)
    assert app.text("settings.alpha") == "0"
    app.go("evaluate").choose("evaluate.page", "conventions")
    assert app.text("evaluate.method[e1071]") == "Counts get α = 0. A factor of 0 becomes 0.001."
    assert app.text("evaluate.method[weka]") == "Counts get α = 1. The prior is smoothed too."
    assert app.click("model.reset").workspace.project.settings.alpha == 1


def test_a_table_of_counts_gives_what_its_single_rows_do(launch, textbooks):
    asked = case({"department": "systems", "age": "26..30", "salary": "46K..50K"})
    app = launch(textbooks / "employees.csv", "data", asked).choose("settings.target", "status")
    if app.window.control("settings.weights") is None:
        app.click("data.more")
    app.choose("settings.weights", "count")
    assert app.text("summary.split").startswith("11 rows · total weight 165")
    assert posterior(app.go("explain"), "junior") == pytest.approx(0.950701, abs=1e-6)

    def measures():
        analysis, view = app.workspace.analysis, app.workspace.project.view
        found = [*quantities_of("evaluate", analysis, view), *quantities_of("data", analysis, view)]
        return {q.id: q.text for q in found if q.id != "data.rows"}

    weighted, heading = measures(), app.go("data").text("data.heading")
    assert weighted["data.count[junior]"] == "113" and "evaluate.strongest_correlation" in weighted
    app.click("data.expand_counts")
    assert app.text("summary.split").startswith("165 rows")
    assert measures() == weighted
    assert app.text("data.heading") == heading


def test_a_table_of_counts_is_recognised(launch, textbooks):
    app = launch(textbooks / "deck-counts.csv", "data")
    assert app.text("summary.split") == "8 rows · total weight 569 · no test rows"
    assert [row[1] for row in app.click("data.page[classes]").rows("data.class_table")] == ["315", "254"]


def test_weights_that_cannot_be_used_are_refused_and_fractions_are_not_cut_off(launch):
    table = table_of("y", x=[1, 2, 6, 7.5], w=[0.5, 1.25, 2, 2], bad=[1, -2, 1, 1], y=list("aabb"))
    app = launch(table, "data").click("data.more")
    assert "Row 2 has -2" in app.choose("settings.weights", "bad").message
    assert app.widget("settings.weights").value is None
    assert "fractions" in app.choose("settings.weights", "w").click("data.expand_counts").message
    assert app.click("data.page[classes]").rows("data.class_table")[0][1:3] == ["1.75", "30.4%"]
    assert app.go("evaluate").text("evaluate.baseline") == "69.6%"


def test_the_stock_market_is_tested_on_its_last_year(launch, textbooks):
    others = dict.fromkeys(["Lag3", "Lag4", "Lag5", "Volume", "Today"], "ignore")
    app = launch(textbooks / "smarket.csv", "data", {"settings.kinds": others}).click("data.more")
    app.choose("settings.test_column", "Year").choose("settings.test_where", ("2005",))
    assert app.text("summary.split") == "1,250 rows · 998 train / 252 test · tested on Year = 2005"
    assert app.window.control("settings.seed") is None
    assert np.count_nonzero(app.widget("data.table").contents.listing.parts) == 252
    app.go("evaluate").choose("evaluate.show", "table")
    assert [row[1:] for row in app.rows("evaluate.table")] == [["28", "83"], ["20", "121"]]


def test_words_are_counted_once_and_left_out(launch, textbooks):
    review = case({"text": "A good, good plot and great characters, but poor acting."})
    app = launch(textbooks / "review-texts.csv", "explain", review).click("model.button").click("model.more")

    def words():
        return sorted(app.workspace.analysis.model.likelihoods["text"].support)

    app.choose("settings.stop_words", "own").type("settings.own_stop_words", "Great, plot")
    assert words() == ["good", "poor"]
    app.choose("settings.stop_words", "none").type("settings.min_count", 6)
    assert words() == ["great", "poor"]
    app.type("settings.min_count", 1).type("settings.top_words", 1)
    assert len(words()) == 1
    assert "at least 1" in app.type("settings.top_words", 0).message
    app.click("model.reset").choose("settings.text_model", "once")
    assert posterior(app, "pos") == pytest.approx(0.414676, abs=1e-5)


def test_an_exercise_is_entered_from_nothing(launch):
    app = launch("heart").menu("file.new_exercise")
    app.type("settings.priors[A]", 0.75).type("settings.priors[B]", 0.25)
    app.type("exercise.classes", "ill, well").type("exercise.numbers", "Fever")
    assert "two or more levels" in app.type("exercise.categories", "Cough").message
    app.type("exercise.categories", "Cough: yes, no")
    settings = app.workspace.project.settings
    assert settings.priors == {"ill": 0.75, "well": 0.25}
    typed = settings.with_typed("Fever", "ill", "mu", 2).typed
    app.workspace.set({"settings.typed": typed, "explain.values": {"Fever": "0", "Cough": "yes"}}, "Type")
    app.click("exercise.case")
    assert posterior(app, "ill") == pytest.approx(3 * np.exp(-2) / (3 * np.exp(-2) + 1))
    app.go("data").type("exercise.numbers", "Heat")
    assert app.workspace.project.settings.typed["Heat"] == typed["Fever"]
    assert app.window.control("model.reset") is None
    for tab in TABS:
        misfit = app.go(tab).window.control(f"{tab}.misfit")
        assert "no rows" in misfit.text() if misfit else app.text(f"{tab}.heading")
        quantities_of(tab, app.workspace.analysis, app.workspace.project.view)


def test_an_exercise_is_saved_and_reported(qapp, tmp_path):
    project = blank_exercise(["well", "ill"], {"Fever": (), "Cough": ("yes", "no")})
    drain(save_project(project, tmp_path / "exercise.gnb"))
    assert outline_of(drain(load_project(tmp_path / "exercise.gnb"))) == outline_of(project)
    drain(save_report(project, tmp_path / "report.html"))
    assert "Cough" in (tmp_path / "report.html").read_text(encoding="utf-8")
