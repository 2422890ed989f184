"""No tab or page gives away the answer to an open question of homework."""

from typing import Literal, get_args, get_origin, get_type_hints
from unittest.mock import patch

import pytest
from PySide6.QtCore import QEvent, QPoint
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip, QWidget

from gnb_desktop.study.state.lesson import Choice, Lesson, Step
from gnb_desktop.study.state.view import TABS, View
from gnb_desktop.ui.plots import waterfall
from gnb_desktop.ui.plots.balance import BalanceBars
from tests.homework import key_page, set_homework
from tests.journeys.files.test_opening import drop
from tests.journeys.homework.test_homework import sign_in
from tests.journeys.homework.test_homework_own_table import ROWS
from tests.spoilers import giving_away

pytestmark = pytest.mark.filterwarnings("ignore:.*QDrag(Enter|Move)Event:DeprecationWarning")

ROW = 4
ASKED = (
    "explain.posterior[Pass]",
    "explain.factor[Hours][Pass]",
    "explain.prior[Pass]",
    "summary.test_accuracy",
    "evaluate.recall[Fail]",
)


@pytest.fixture
def start(launch, write, tmp_path):
    def start(*steps):
        rows = "".join(line for n, line in enumerate(ROWS.splitlines(True)) if n % 7 != 1 or n % 2)
        table = drop(launch(), write("students.csv", rows)).workspace.project.table
        master, copy = set_homework(tmp_path / "a.master", Lesson("A", steps, id="a"), table)
        return master, sign_in(launch(), copy.file.path, "Ada", "s1")

    return start


def asking(id, row=ROW):
    tab = "explain" if id.startswith("explain") else "evaluate"
    return Step("Q", question="What is it?", ask=id, state={"tab": tab, "row": row})


def screens():
    """Yield the changes of view that reach each tab, and each page and way of showing that it has."""
    for tab in TABS:
        yield {"tab": tab}
        part = getattr(View(), tab, None)
        for name, kind in get_type_hints(type(part)).items() if part else ():
            if name in ("page", "show", "arithmetic") and get_origin(kind) is Literal:
                usual = getattr(part, name)
                for value in (*(each for each in get_args(kind) if each != usual), usual):
                    yield {f"{tab}.{name}": value}


def probabilities(app):
    cells = app.widget("data.table").cells
    place = cells.contents.slots.index("probability")
    return [cells.index(line, place).data() for line in range(len(cells.contents.table))]


def test_no_page_of_any_tab_shows_an_open_answer(start):
    master, app = start(*map(asking, ASKED))
    answers = {id: float(key_page(master, "s1", i).asked.value) for i, id in enumerate(ASKED)}
    answers |= {f"1 − {id}": 1 - answers[id] for id in (ASKED[0], ASKED[2])}
    found = []
    for changes in screens():
        app.workspace.set_view(changes)
        window = app.wait().window
        found += [(changes, id, at) for id, x in answers.items() if (at := giving_away(window, x))]
    assert not found, "\n".join(map(str, found))


def test_the_likelihood_ratio_is_covered_with_a_density(start):
    state = {"tab": "features", "feature": "Hours"}
    _, app = start(Step("Q", question="?", ask="features.density[Pass]", state=state))
    assert app.text("features.ratio") == "?" and app.text("features.likelihood[Fail]") != "?"


def test_a_count_is_covered_on_a_button_too(start):
    master, app = start(
        Step(
            "Q",
            question="?",
            ask="evaluate.mistakes",
            state={"tab": "evaluate", "settings": {"test_size": 0}},
        )
    )
    count = key_page(master, "s1", 0).asked.value
    for tab in ("data", "explain", "evaluate"):
        assert not giving_away(app.go(tab).window, count)
    app.type("lesson.answer", str(count))
    assert giving_away(app.go("explain").window, count)


def test_a_prior_is_covered_in_the_tooltip_of_its_bar(start):
    _, app = start(asking("explain.prior[Pass]"))
    bar = app.go("data").window.tab.findChildren(BalanceBars)[0]
    point = QPoint(bar.width() - 20, 10)
    with patch.object(QToolTip, "showText") as shown:
        bar.event(QHelpEvent(QEvent.Type.ToolTip, point, bar.mapToGlobal(point)))
    assert "(?)" in shown.call_args.args[1]


def test_a_rows_probability_stays_covered_on_other_steps_other_models_and_in_order(start):
    master, app = start(asking(ASKED[0]), asking("summary.test_accuracy"))
    for step in (0, 1):
        app.click(f"lesson.dot.{step}").go("data")
        assert probabilities(app)[ROW] == "?" and probabilities(app).count("?") < 10
        app.workspace.set({"settings.seed": 99}, "Seed")
        assert probabilities(app.wait())[ROW] == "?"
        app.workspace.set_view({"data.sort": "probability"})
        assert set(probabilities(app.wait())) == {"?"}
    app.click("lesson.dot.0").type("lesson.answer", key_page(master, "s1", 0).answer)
    assert probabilities(app.go("data"))[ROW].endswith("%")


def test_data_has_no_predictions_while_a_predicted_class_is_asked_for(start):
    choices = tuple(Choice(name, (f"{{explain.predicted}} = {name}",)) for name in ("Fail", "Pass"))
    _, app = start(Step("Q", question="Which?", choices=choices, state={"tab": "explain", "row": ROW}))
    sheet = app.go("data").widget("data.table")
    assert sheet.isColumnHidden(sheet.contents.slots.index("predicted")) and not sheet.numbers.marks_mistakes
    assert not app.window.tab.findChild(QWidget, "data.mistakes").isVisible()


@pytest.mark.parametrize("name", ["Fail", "Pass"])
def test_the_formula_is_for_the_class_that_is_asked_for(start, name):
    _, app = start(asking(f"explain.posterior[{name}]"))
    assert f"P({name} | x) =" in app.widget("explain.blackboard").accessibleDescription()


def test_the_waterfalls_axis_has_no_numbers_while_the_posterior_is_covered(start):
    master, app = start(asking(ASKED[0]))

    def drawn():
        with patch.object(waterfall, "write", wraps=waterfall.write) as write:
            app.window.grab()
        return {call.args[2] for call in write.call_args_list}

    assert drawn() and "50%" not in drawn()
    app.type("lesson.answer", key_page(master, "s1", 0).answer)
    assert "50%" in drawn()
