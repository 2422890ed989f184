"""Costs, from Evaluate and the Model bar to every tab that predicts."""

import numpy as np
import pytest

from tests.tables import table_of


def test_the_default_data_with_a_threshold_of_a_fifth(launch, real_data):
    """James and others, table 4.9."""
    changes = {"settings.target": "default", "settings.kinds": {"income": "ignore"}}
    changes |= {"settings.test_size": 0.0, "settings.alpha": 0.0, "evaluate.page": "threshold"}
    app = launch(real_data.parent / "textbooks" / "default.csv", "evaluate", changes)
    app.type("evaluate.threshold", "20%").click("evaluate.adopt_threshold")
    assert app.text("settings.costs[Yes]") == "4"
    assert "own threshold at 20.0%" in app.text("evaluate.caption")
    app.choose("evaluate.page", "confusion").choose("evaluate.show", "table")
    assert [row[1:] for row in app.rows("evaluate.table")] == [["9,339", "328"], ["130", "203"]]
    assert app.text("evaluate.cost") == str(328 + 4 * 130)


@pytest.mark.parametrize("point", [(0.05, 0.6), (0.3, 0.95), (0.0, 0.2)])
def test_a_dragged_threshold_becomes_the_cost_that_flags_the_same_rows(launch, point):
    app = launch("heart", "evaluate", {"evaluate.page": "threshold"}).click_at("evaluate.roc", point)
    flagged = [app.text(f"evaluate.threshold_{rate}") for rate in ("recall", "precision")]
    name = app.widget("evaluate.positive").value
    app.click("evaluate.adopt_threshold").choose("evaluate.page", "classes")
    assert app.workspace.project.settings.costs
    assert [app.text(f"evaluate.{rate}[{name}]") for rate in ("recall", "precision")] == flagged
    assert not app.workspace.analysis.predictions.tie.any()


def test_explain_shows_the_step_that_costs_add_and_one_click_resets_them(launch):
    table = table_of("y", x=list("uuuuvv"), y=["ok", "ok", "ok", "ill", "ill", "ok"])
    app = launch(table, "evaluate", {"settings.alpha": 0.0}).click("evaluate.costs")
    assert "above 0" in app.type("settings.costs[ill]", 0).message
    app.type("settings.costs[ill]", 10).go("explain")
    assert app.text("explain.heading") == "Row 1: ill because of the costs, with probability 25.0%"
    assert app.rows("explain.totals")[-1] == ["at stake", "× its cost", "× 10 = 2.50", "× 1 = 0.750"]
    assert "costs 10 times as much" in app.text("explain.remarks")
    app.click("model.button").type("settings.costs[ill]", 3)
    assert app.text("explain.heading") == "Row 1: a tie in what is at stake, given to ok"
    assert app.text("model.differences") == "ill costs 3, α = 0"
    app.click("model.reset")
    assert app.text("explain.heading").startswith("Row 1: ok,")
    assert len(app.rows("explain.totals")) == 3
    assert app.window.control("model.reset") is None


def test_costs_change_what_the_lanes_tab_predicts(launch):
    app = launch("lanes", "lanes", {"lanes.d": 4.0, "lanes.d_dot": 0.0}).click("model.button")
    assert app.text("lanes.heading").endswith("keep")
    before = np.count_nonzero(app.workspace.analysis.mistakes)
    app.click("model.more").type("settings.costs[left]", 1e6)
    assert app.text("lanes.heading").endswith("Weighing the costs, the model says: left")
    assert np.count_nonzero(app.workspace.analysis.mistakes) > before
