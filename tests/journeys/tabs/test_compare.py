"""The Compare tab: pins, rivals, columns and tuning, through the real window."""

import json
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtTest import QTest
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.cli import main
from gnb_desktop.study.experiments.compare import comparison
from gnb_desktop.study.experiments.compare.folds import deal
from gnb_desktop.study.experiments.compare.summary import for_documents
from gnb_desktop.study.export.notebook import write_notebook
from gnb_desktop.study.state.view import TABS
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.ui.export.report import write_report
from gnb_desktop.ui.widgets.job_bar import JobBar
from gnb_desktop.work import Progress, drain
from tests.tables import numbers, table_of
from tests.ui.test_tab_contract import ROOM, TABLES, check

LEFT = Qt.MouseButton.LeftButton
VIEWS = [
    *({"compare.show": show} for show in ("accuracy", "roc", "calibration", "learning", "rows")),
    {"compare.page": "columns"},
    {"compare.beside": "copies"},
    {"compare.page": "tuning"},
]


@pytest.fixture
def alone(launch):
    """Opens a window in which no rival is ticked at first."""
    return lambda source, tab, changes=(): launch(
        source, tab, {"compare.usual_rivals": False, **dict(changes)}
    )


def click_cell(app, id, i, j=0):
    grid = app.widget(id)
    grid.scrollTo(index := grid.model().index(i, j))
    QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())
    return app.wait()


def models(app):
    return {name: cells for name, *cells in app.rows("compare.table")}


def pick_model(app, name):
    return click_cell(app, "compare.table", list(models(app)).index(name))


def columns(app):
    return {name: (on, points) for on, name, _, points, _ in app.rows("compare.switches")}


def switch(app, name):
    return click_cell(app, "compare.switches", list(columns(app)).index(name))


def value(text):
    return float(text.replace("−", "-").rstrip("%"))


def arrays(app):
    analysis = app.workspace.analysis
    return np.column_stack([analysis.inputs.numbers_in(n) for n in analysis.inputs.names]), analysis.y.codes


def test_titanic_loses_its_worst_column_and_two_pins_meet_logistic_regression(alone, real_data, tmp_path):
    app = alone(real_data / "titanic.csv", "compare").choose("compare.page", "columns")
    effects, before = columns(app), value(app.text("compare.columns_accuracy"))
    worst = max(effects, key=lambda name: value(effects[name][1]))
    assert app.text("compare.heading").startswith(f"“{worst}” hurts most") and worst != "Fare"
    gain = value(switch(app, worst).text("compare.columns_accuracy")) - before
    assert gain == pytest.approx(value(effects[worst][1]), abs=0.11) and gain > 0
    assert app.text("model.differences") == f"without {worst}"
    app.click("model.pin").go("features").choose("feature", "Fare").choose("features.family", "log-normal")
    both = f"without {worst}, Fare as log-normal"
    assert both in app.click("model.pin").message
    app.click("model.pin").click("compare.rivals[logistic]")
    found = models(app)
    assert set(found) == {f"without {worst}", both, "Logistic regression"}
    assert value(found[f"without {worst}"][0]) == pytest.approx(before + gain)
    assert found[both][2] == app.text("summary.test_accuracy")
    assert all(f"“{name}”" in app.text("compare.heading") for name in list(found)[:2])

    project, analysis = app.workspace.project, app.workspace.analysis
    drain(write_report(project, analysis, tmp_path / "report.html"))
    report = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(text in report for text in (both, "Which columns help", "Accuracy of each model"))
    drain(write_notebook(analysis, tmp_path / "book.ipynb", project))
    assert both in str(json.loads((tmp_path / "book.ipynb").read_bytes()))
    drain(save_project(project, tmp_path / "saved.gnb"))
    assert models(alone(drain(load_project(tmp_path / "saved.gnb")), "compare")) == found


def test_a_pin_follows_the_split_and_is_restored_removed_and_undone(alone):
    app = alone("heart", "band").menu("edit.pin")
    app.workspace.set({"settings.alpha": 50.0}, "α")
    first = models(app.go("compare"))["default settings"]
    app.workspace.set({"settings.test_size": 0.5}, "Split")
    assert models(app.wait())["default settings"] != first
    assert not pick_model(app, "Current model").window.control("compare.restore")
    pick_model(app, "default settings").click("compare.restore")
    settings = app.workspace.project.settings
    assert (settings.alpha, settings.test_size, list(models(app))) == (1, 0.5, ["default settings"])
    assert list(models(app.click("compare.remove"))) == ["Naive Bayes"]
    assert set(models(app.menu("edit.undo").menu("edit.undo"))) == {"default settings", "Current model"}


def test_two_rivals_are_ticked_at_first_but_stay_out_of_an_unused_report(launch):
    app = launch("heart", "band")
    assert drain(for_documents(app.workspace.project, app.workspace.analysis)) is None
    assert set(models(app.go("compare"))) == {"Naive Bayes", "Logistic regression", "Majority baseline"}
    assert len(drain(for_documents(app.workspace.project, app.workspace.analysis)).results) == 3
    assert list(models(app.click("compare.rivals[logistic]").click("compare.rivals[majority]"))) == [
        "Naive Bayes"
    ]


def test_a_value_that_only_ties_is_not_recommended(launch):
    app = launch("heart", "compare", {"compare.page": "tuning"})
    assert "no value tried does better" in app.text("compare.heading")
    assert app.text("compare.tuned") == "1" and not app.widget("compare.use_value").isEnabled()
    assert app.text("compare.tuned_test") == app.text("summary.test_accuracy")


def test_a_ninth_pin_is_refused(launch):
    app = launch("date")
    for alpha in range(9):
        app.workspace.set({"settings.alpha": alpha + 2.0}, "α")
        app.click("model.pin")
    assert len(app.workspace.project.pins) == 8 and "At most 8" in app.message


def test_the_table_and_the_roc_curve_agree_with_scikit_learn(alone):
    app = alone("cancer", "compare", {"settings.convention": "scikit-learn"})
    (x, y), folds = arrays(app), deal(app.workspace.analysis)
    x, y = x[folds.rows], y[folds.rows]
    logs = cross_val_predict(GaussianNB(), x, y, cv=PredefinedSplit(folds.fold), method="predict_log_proba")
    area = f"{roc_auc_score(y, logs[:, 1] - logs[:, 0]):.3f}"
    accuracy, *_, shown_area, _, parameters = models(app)["Naive Bayes"]
    assert (accuracy, shown_area, parameters) == (f"{np.mean(logs.argmax(1) == y):.1%}", area, "121")
    curves = app.click("compare.rivals[lda]").choose("compare.show", "roc").widget("compare.curves")
    assert len(curves.series) == 3 and f"Naive Bayes: {area}" in [line.label for line in curves.series]


@pytest.mark.parametrize("seed", range(3))
def test_logistic_regression_passes_naive_bayes_on_three_iris_columns(alone, seed):
    changes = {"settings.off": ("petal width",), "settings.test_size": 0.0, "settings.seed": seed}
    app = (
        alone("iris", "compare", changes).click("compare.rivals[logistic]").choose("compare.show", "learning")
    )
    assert app.text("compare.heading") == "“Naive Bayes” leads on 15 rows, and “Logistic regression” on 135"


def test_a_row_on_which_two_models_disagree_is_explained(launch):
    app = launch("heart", "compare", {"compare.rivals": ("logistic", "majority")}).choose(
        "compare.show", "rows"
    )
    rows = (
        app.choose("compare.first", "naive-bayes")
        .choose("compare.second", "logistic")
        .rows("compare.disputes")
    )
    assert f"disagree on {len(rows)} rows" in app.text("compare.heading")
    # With two classes, just one of the two is wrong.
    assert all(("✗" in ours) != ("✗" in theirs) for *_, ours, theirs in rows)
    number, part, _, ours, _ = rows[0]
    view = click_cell(app, "compare.disputes", 0).workspace.project.view
    assert (view.tab, view.row + 1, part) == ("explain", int(number), "test")
    assert ours.split(", ")[1].removesuffix(" ✗") in app.text("explain.heading")


def test_a_rival_that_cannot_run_says_why(alone):
    app = alone("mail", "compare").click("compare.rivals[lda]")
    assert models(app)["LDA"][0] == "left out" and "needs a number column" in app.text("compare.note")
    assert "LDA is left out" in app.choose("compare.show", "roc").text("compare.caption")
    app = alone(numbers(30_000, 10), "compare", {"compare.folds": "loo"}).click("compare.rivals[logistic]")
    assert "would take minutes" in app.text("compare.note") and models(app)["Naive Bayes"][0].endswith("%")


def test_slow_work_shows_progress_and_can_be_cancelled_and_run_again(alone, monkeypatch, qtbot):
    app, judge, free = alone(numbers(30_000, 4), "compare"), comparison._judge, threading.Event()

    def held(*task):
        while not free.wait(0.01):
            yield Progress(0.5)
        return (yield from judge(*task))

    monkeypatch.setattr(comparison, "_judge", held)
    app.click("compare.rivals[qda]", wait=False)
    qtbot.waitUntil(lambda: bool(app.window.control("compare.table")) and models(app)["QDA"][0] == "…")
    assert app.widget("compare.progress").value() > 0
    assert app.click("compare.cancel").text("compare.status") == "Cancelled"
    assert models(app)["Naive Bayes"][0].endswith("%")
    free.set()
    assert models(app.click("compare.again"))["QDA"][0].endswith("%")
    assert not app.window.control("compare.progress")


def test_a_job_that_ends_while_its_page_is_drawn_is_still_shown(launch, monkeypatch):
    app, report = launch(numbers(30_000, 4), "compare"), JobBar.report

    def late(bar, extent):
        for run in app.workspace.jobs.running.values():
            run.worker.future.result()
        report(bar, extent)

    monkeypatch.setattr(JobBar, "report", late)
    assert app.choose("compare.page", "columns").text("compare.selected_accuracy")


def test_a_switch_keeps_its_kind_and_the_last_one_stays_on(launch):
    changes = {"compare.page": "columns", "settings.kinds": {"petal width": "category"}}
    app = launch("iris", "compare", changes)
    for name in list(columns(app))[::-1]:
        switch(app, name)
    assert app.workspace.analysis.inputs.names == ("sepal length",) and "at least one column" in app.message
    grid = app.widget("compare.switches")
    grid.selectRow(3)
    QTest.keyClick(grid, Qt.Key.Key_Space)
    assert app.wait().workspace.analysis.kinds["petal width"] == "category"
    assert app.click("compare.use_all").text("compare.columns") == "4"
    assert switch(app, "sepal width").click("model.reset").text("compare.columns") == "4"


def test_a_point_of_forward_selection_is_adopted_by_click_and_key(launch):
    app = launch("cancer", "compare", {"compare.page": "columns"})
    plot = app.widget("compare.selection")
    curve = plot.series[-1].y
    app.click_at("compare.selection", (3, 0.8))
    assert (app.text("compare.columns"), app.text("compare.columns_accuracy")) == ("3", f"{curve[3]:.1%}")
    added = {step for on, *_, step in app.rows("compare.switches") if on == "on"}
    assert added == {"step 1", "step 2", "step 3"}
    QTest.keyClick(plot, Qt.Key.Key_Right)
    assert app.wait().text("compare.columns") == "4" and plot.series[-1].y is curve
    app.click("compare.use_best")
    assert app.text("compare.columns_accuracy") == f"{curve.max():.1%}"
    assert app.text("compare.selected_test") == app.text("summary.test_accuracy")


def test_a_copy_counts_twice_and_shows_in_where_naive_fails(launch):
    app = launch("heart", "compare", {"compare.page": "columns", "compare.beside": "copies"})
    app.choose("feature", "exercise angina")
    ids = ("compare.confidence", "compare.columns_accuracy")
    (sure, right), ratio = (value(app.text(id)) for id in ids), float(app.text("compare.evidence").split()[0])
    app.choose("compare.beside", "selection").click("compare.duplicate")
    assert float(app.text("compare.evidence").split()[0]) == pytest.approx(ratio**2, rel=0.01)
    assert value(app.text(ids[0])) > sure and value(app.text(ids[1])) <= right + 1
    assert "counts 2 times" in app.text("compare.heading") and app.text(ids[1]) in app.text("compare.heading")
    app.go("evaluate").choose("evaluate.page", "independence")
    assert app.text("evaluate.strongest_correlation") == "1.00"
    assert "exercise angina (2)" in app.text("evaluate.caption")
    assert "exercise angina (2)" not in app.menu("edit.undo").workspace.project.table


@pytest.mark.parametrize(
    ("example", "changes", "knob", "id"),
    [
        ("mail", {"settings.top_words": 1}, "top_words", "settings.top_words"),
        ("mail", {"settings.alpha": 50.0}, "alpha", "settings.alpha"),
        (
            "bikes",
            {"settings.numbers.family": "bins", "settings.numbers.bins": 7},
            "bins",
            "settings.numbers.bins",
        ),
        (
            "iris",
            {"settings.numbers.family": "kernel", "settings.numbers.bandwidth": 4},
            "bandwidth",
            "settings.numbers.bandwidth",
        ),
        ("wine", {"compare.neighbours": 2}, "neighbours", "compare.neighbours"),
    ],
)
def test_the_tuned_value_is_adopted_and_scores_as_promised(alone, example, changes, knob, id):
    app = alone(example, "compare", changes).choose("compare.page", "tuning").choose("compare.knob", knob)
    best, accuracy, test = (app.text(f"compare.tuned{end}") for end in ("", "_accuracy", "_test"))
    assert app.click("compare.use_value").workspace.project.get(id) == float(best.replace(",", ""))
    found = models(app.choose("compare.page", "models"))
    (cells,) = (it for name, it in found.items() if (name == "Naive Bayes") != (knob == "neighbours"))
    assert (cells[0], cells[2]) == (accuracy, test)


def test_a_range_is_typed_and_a_point_clicked(launch):
    app = (
        launch("heart", "compare", {"compare.page": "tuning"})
        .type("compare.start", 2)
        .type("compare.stop", 8)
    )
    assert np.exp(app.widget("compare.tuning").series[-1].x[[0, -1]]) == pytest.approx([2, 8])
    assert app.click_at("compare.tuning", (np.log(4), 0.8)).workspace.project.settings.alpha == 4
    assert app.choose("compare.knob", "neighbours").text("compare.stop") == "75"


def test_evaluate_has_kappa_and_leave_one_out(launch):
    app = launch("wine", "evaluate", {"settings.convention": "scikit-learn"})
    (x, y), analysis = arrays(app), app.workspace.analysis
    test = analysis.split.test
    assert app.text("evaluate.kappa") == f"{cohen_kappa_score(y[test], analysis.predictions.label[test]):.3f}"
    theirs = cross_val_predict(GaussianNB(), x, y, cv=LeaveOneOut())
    app.choose("evaluate.page", "folds").click("evaluate.leave_one_out")
    assert app.text("evaluate.loo_correct") == f"{np.sum(theirs == y)}"
    assert app.text("evaluate.loo_kappa") == f"{cohen_kappa_score(y, theirs):.3f}"
    check(app, "evaluate")
    assert app.click("evaluate.leave_one_out").widget("evaluate.folds_plot")


def test_cards_whose_titles_wrap_get_their_height(launch):
    card = launch("cancer", size=(1024, 600)).go("evaluate").widget("evaluate.kappa")
    assert card.label.height() > 1.5 * card.label.fontMetrics().height()
    assert card.height() == card.sizeHint().height()


def test_every_tab_fits_a_small_screen_and_has_a_key(launch, qtbot):
    app = launch(size=(1024, 600))
    with qtbot.waitActive(app.window):
        app.window.activateWindow()
    bar = app.window.central_widget.tab_bar
    assert app.window.width() == 1024 and bar.tabRect(len(TABS) - 1).right() <= bar.width()
    for tab in TABS:
        keys = app.window.findChild(QAction, f"view.{tab}").shortcut()
        QTest.keySequence(app.window, keys)
        assert app.wait().workspace.project.view.tab == tab
    QTest.keySequence(app.window, QKeySequence("Ctrl+D"))
    assert len(app.workspace.project.pins) == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "source", ["date", "mail", *(it for it in TABLES if it not in ("100 classes", "wide"))]
)
def test_every_page_keeps_the_contract_with_all_rivals(launch, source):
    changes = {"compare.rivals": tuple(RIVALS), "compare.folds": 2}
    app = launch(TABLES[source]() if source in TABLES else source, "compare", changes, ROOM)
    for view in VIEWS:
        app.workspace.set_view(view)
        check(app.wait(), "compare")


def test_a_narrow_table_of_models_drops_lesser_columns_and_keeps_the_names_whole(launch):
    app = launch("heart", "compare", {"compare.rivals": ("logistic",)}, size=(1024, 600))
    table = app.widget("compare.table")
    assert not any(map(table.isColumnHidden, range(8)))
    table = (
        app.menu("lesson.good-enough")
        .click("lesson.dot.2")
        .click("lesson.everything")
        .widget("compare.table")
    )
    assert table.columnWidth(0) > table.fontMetrics().horizontalAdvance("Logistic regression") + 8
    assert table.isColumnHidden(4) and not table.isColumnHidden(1)


def test_a_rival_that_reads_fewer_columns_says_so(alone):
    app = alone("heart", "compare", {"compare.rivals": ("lda", "logistic", "majority")})
    described = app.widget("compare.dots").accessibleDescription()
    assert "LDA, on 6 of 13 columns" in described and described.count("columns") == 1
    for show in ("accuracy", "roc", "learning"):
        assert "LDA reads only 6 of the 13 columns." in app.choose("compare.show", show).text(
            "compare.caption"
        )


@pytest.mark.parametrize("folds", [10, "loo"])
def test_the_majority_baseline_ranks_no_better_or_worse_than_guessing(alone, folds):
    app = alone("iris", "compare", {"compare.rivals": ("majority",), "compare.folds": folds})
    assert models(app)["Majority baseline"][4] == "0.500"


def test_all_the_rivals_fit_in_the_table_with_naive_bayes(alone):
    table = alone("iris", "compare", {"compare.rivals": tuple(RIVALS)}).widget("compare.table")
    assert table.cells.rows == len(RIVALS) + 1 and table.verticalScrollBar().maximum() == 0


def test_the_command_gives_the_headings_verdict_when_two_rivals_lead(launch, capsys):
    app = launch("cancer", "compare", {"compare.rivals": ("lda", "logistic")})
    assert main(["compare", "example:cancer", "--with", "lda", "--with", "logistic"]) == 0
    *table, verdict = capsys.readouterr().out.splitlines()
    assert table[3].startswith("Naive Bayes")
    assert verdict == app.text("compare.heading") + "." and "Naive Bayes" in verdict


def test_a_small_table_is_told_why_it_has_fewer_folds_and_nothing_of_test_rows(launch):
    table = table_of("y", x=[1, 2, 3, 4, 6, 7, 9], y=list("aaaabbb"))
    caption = launch(table, "compare").text("compare.caption")
    assert "in 4 folds, as no class has more rows." in caption and "test rows" not in caption
