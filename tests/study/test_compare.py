from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from gnb_desktop.bayes.decision import normalise
from gnb_desktop.bayes.evaluation.leave_one_out import leave_one_out
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.options import NumberOptions
from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.data.importing.load import load
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.edits import pins, table_edits
from gnb_desktop.study.experiments.compare import summary
from gnb_desktop.study.experiments.compare.columns import column_effects, forward_selection, with_columns
from gnb_desktop.study.experiments.compare.comparison import compare, disagreements
from gnb_desktop.study.experiments.compare.entrants import entrants
from gnb_desktop.study.experiments.compare.learning import learning_curves
from gnb_desktop.study.experiments.compare.tuning import knobs_for, tune, with_knob
from gnb_desktop.study.experiments.correlations import correlate
from gnb_desktop.study.export.report import sections
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.changes import same_work
from gnb_desktop.study.storage.project_file import load_project, save_project
from gnb_desktop.study.topics.compare import columns, tuning
from gnb_desktop.work import drain
from tests.study.test_notebook import CONVENTIONS, every_family
from tests.tables import awkward, numbers, table_of

pytestmark = pytest.mark.filterwarnings("error")


def fitted(project, **changes):
    return drain(analyse(project.table, replace(project.settings, **changes)))


def compared(analysis, rivals=(), k=10):
    return drain(compare(analysis, entrants(analysis.settings, (), rivals), k))


def cv_correct(analysis, k):
    return compared(analysis, k=k).results["naive-bayes"].cv.score.correct


def test_the_folds_and_measures_are_scikit_learns():
    analysis = fitted(Project.for_example("wine"), convention="scikit-learn")
    result, rows = compared(analysis).results["naive-bayes"], np.sort(analysis.split.train)
    x, y = analysis.inputs.numbers[rows], analysis.y.codes[rows]
    folds = StratifiedKFold(10, shuffle=True, random_state=analysis.settings.seed)
    expected = cross_val_predict(GaussianNB(), x, y, cv=folds, method="predict_proba")
    np.testing.assert_allclose(result.cv.posterior, expected, atol=1e-9)
    assert result.cv.roc_area == pytest.approx(roc_auc_score(y, expected, multi_class="ovr"))
    assert (result.test.score.correct, result.parameters) == (analysis.test.correct, 2 + 3 * 2 * 13)


def test_the_best_two_are_tested_on_the_rows_where_they_differ():
    found = compared(fitted(Project.for_example("iris")), ["majority", "joint"])
    best = found.best_two
    assert found.refusals == {"joint": "It needs a category column."}
    assert best.only_first - best.only_second == best.first.cv.score.correct - best.second.cv.score.correct
    assert best.verdict.startswith("“Naive Bayes” beats “Majority baseline” by more than luck")
    places = disagreements(best.first.cv, best.second.cv)
    assert sorted(places) == list(np.flatnonzero(best.first.cv.label != best.second.cv.label))
    assert "Joint table: It needs a category column." in "".join(sections.comparison(found))


@pytest.mark.parametrize("project", [every_family(), Project.for_table(awkward(4, 120))])
def test_awkward_tables_suit_every_rival_and_progress_only_rises(project):
    analysis, reports = fitted(project), []
    found = drain(compare(analysis, entrants(analysis.settings, (), RIVALS), 3), reports.append)
    assert (len(summary.table_rows(found)), found.refusals) == (7, {})
    assert (np.diff([it.fraction for it in reports]) >= -1e-12).all()


def test_work_that_would_take_minutes_is_refused_at_once():
    analysis = fitted(Project.for_table(numbers(30_000, 2)))
    found = compared(analysis, ["knn", "logistic"], "loo")
    assert list(found.results) == ["naive-bayes"]
    assert all("minutes" in found.refusals[id] for id in ("knn", "logistic"))
    with pytest.raises(InputError, match="Use folds"):
        kernels = replace(analysis.settings, numbers=NumberOptions("kernel"), by_column={})
        drain(leave_one_out(analysis.inputs, analysis.y, analysis.split.train.repeat(9), kernels))


SETTINGS = [
    {"by_column": {}, "off": ("flat", "flat kernel", "text")},
    {
        "by_column": {},
        "weights": "copies",
        "alpha": 0.0,
        "band": 0.5,
        "costs": {"b": 3.0},
        "prior_alpha": 2.0,
    },
    {"weights": "share", "m_estimate": 2.0, "priors": "equal", "typed": {"plain": {"a": {"mu": 4}}}},
]
TINY = table_of(
    "y", x=[1, 1, 4, 2, 3, None, 7, 9], z=[0, 0, 0, 0, 0, 0, 0, 5], u=[*"ppqqrp", "", "q"], y=[*"aaabbbbc"]
)


@pytest.mark.parametrize("convention", CONVENTIONS)
@pytest.mark.parametrize(
    ("project", "changes"),
    [
        *((every_family(), changes) for changes in SETTINGS),
        (Project.for_table(TINY), {}),
        (Project.for_table(TINY), {"off": ("x", "z"), "alpha": 0.0}),
    ],
)
def test_leave_one_out_is_a_fit_without_each_row(project, changes, convention):
    analysis = fitted(project, convention=convention, **changes)
    cv = compared(analysis, k="loo").results["naive-bayes"].cv
    for i in range(len(cv.rows)):
        model = Model.fit(analysis.inputs, analysis.y, np.delete(cv.rows, i), analysis.settings)
        expected = model.predict(analysis.inputs, cv.rows[i : i + 1])
        np.testing.assert_allclose(normalise(cv.scores[i : i + 1]), expected.posterior, atol=1e-7)
        assert cv.label[i] == expected.label[0]


@pytest.mark.parametrize("convention", ["textbook", "scikit-learn"])
@pytest.mark.parametrize("changes", SETTINGS)
def test_a_columns_effect_is_that_of_switching_it(changes, convention):
    project = every_family()
    analysis = fitted(project, convention=convention, **changes)
    effects, used = drain(column_effects(analysis, 2)), set(analysis.inputs.names)
    assert effects.correct == cv_correct(analysis, 2)
    assert set(effects.switched) == used | set(analysis.settings.off)
    for name, count in effects.switched.items():
        settings = with_columns(project.table, analysis.settings, used ^ {name})
        assert count == cv_correct(drain(analyse(project.table, settings)), 2), name


def test_a_switch_keeps_the_kind_and_a_column_that_cannot_be_fitted_says_why():
    project = Project.for_table(table_of("y", n=[1, 2, 1, 3], x=[0.5, 1, 2, 3], m=[1, 2, 3, 3], y=[*"aabb"]))
    start = replace(project.settings, kinds={"n": "category"}, numbers=NumberOptions("poisson"))
    off = with_columns(project.table, start, ["m"])
    assert off.kinds_in(project.table) == {"n": "ignore", "x": "ignore", "m": "number"}
    assert with_columns(project.table, off, ["n", "x", "m"]) == start
    effects = drain(column_effects(drain(analyse(project.table, off))))
    assert (list(effects.switched), list(effects.refusals)) == (["n", "m"], ["x"])


def test_forward_selection_is_scikit_learns():
    analysis = fitted(Project.for_example("wine"), convention="scikit-learn", test_size=0.0)
    found = drain(forward_selection(analysis, 3, most=3))
    peer = SequentialFeatureSelector(
        GaussianNB(),
        n_features_to_select=3,
        scoring=lambda model, x, y: (model.predict(x) == y).sum(),
        cv=StratifiedKFold(3, shuffle=True, random_state=analysis.settings.seed),
    ).fit(analysis.inputs.numbers, analysis.y.codes)
    assert set(found.order) == {analysis.inputs.names[j] for j in peer.get_support(indices=True)}
    chosen = with_columns(analysis.table, analysis.settings, found.best)
    assert max(found.correct) == cv_correct(drain(analyse(analysis.table, chosen)), 3)
    assert found.baseline == analysis.train.support.max()


@pytest.mark.parametrize("knob", ["alpha", "bandwidth", "bins", "top_words", "neighbours"])
def test_tuning_chooses_by_cross_validation(knob):
    analysis = fitted(every_family())
    entrant = entrants(analysis.settings, (), ["knn"])[knob == "neighbours"]
    found = drain(tune(analysis, entrant, knob, [2, 30], 3))
    each = [drain(compare(analysis, [with_knob(entrant, knob, v)], 3)).results[entrant.id] for v in (2, 30)]
    assert not np.array_equal(each[0].cv.scores, each[1].cv.scores)
    counts = [it.cv.score.correct for it in each]
    assert [it.correct for it in found.scores] == counts
    now = drain(compare(analysis, [entrant], 3)).results[entrant.id]
    chosen = now if now.cv.score.correct >= max(counts) else each[found.values.index(found.best)]
    assert (found.best is None) == (chosen is now)
    assert found.chosen.correct == max(*counts, now.cv.score.correct)
    assert found.test.correct == chosen.test.score.correct


def test_a_knob_that_changes_nothing_is_refused():
    analysis = fitted(Project.for_example("iris"))
    [entrant] = entrants(analysis.settings, (), ())
    assert knobs_for(analysis, entrant) == ["band"]
    with pytest.raises(InputError, match="changes nothing"):
        drain(tune(analysis, entrant, "alpha"))


def pinned(project, **changes):
    return replace(
        pins.pin(replace(project, settings=replace(project.settings, **changes))), settings=project.settings
    )


def test_a_pin_is_named_saved_restored_and_follows_the_split(tmp_path):
    start = every_family().changed({"settings.by_column": {}})
    project = pinned(pinned(start, off=("plain",), alpha=5), by_column={"kernel": NumberOptions("kernel")})
    assert [it.name for it in pins.pins_of(project)] == ["without plain, α = 5", "kernel as kernel"]
    assert not same_work(start, project)
    assert pins.pin(pins.restore(project, 0)).pins == project.pins
    drain(save_project(project, tmp_path / "p.gnb"))
    assert drain(load_project(tmp_path / "p.gnb")).pins == project.pins
    moved = project.changed({"settings.test_where": {}, "settings.seed": 3, "settings.off": ("skewed",)})
    restored = fitted(pins.restore(moved, 0))
    result = drain(compare(fitted(moved), summary.entrants_of(moved), 3)).results["pin-1"]
    assert restored.settings.seed == 3
    assert (result.cv.score.correct, result.test.score.correct) == (
        cv_correct(restored, 3),
        restored.test.correct,
    )
    assert [it.name for it in pins.pins_of(pins.unpin(project, 0))] == ["kernel as kernel"]


def test_pins_follow_edits_of_the_table():
    project = pinned(Project.for_table(TINY), off=("x",), costs={"c": 2.0})

    def name(edited):
        return pins.pins_of(edited)[0].name

    assert name(table_edits.rename_column(project, "x", "age")) == "without age, costs c = 2"
    assert name(table_edits.rename_column(project, "y", "class")) == "without x, costs c = 2"
    assert name(table_edits.delete_column(project, "x")) == "costs c = 2"
    assert table_edits.delete_rows(project, np.array([7])).pins[0].costs == {}
    assert name(project.changed(table_edits.class_changes(project, "u"))) == "without x"


def test_a_copy_of_sex_is_counted_twice_and_found(real_data):
    start = pins.pin(Project.for_table(drain(load(real_data / "titanic.csv"))))
    project = table_edits.duplicate_column(start, "Sex")
    before, after = fitted(start), fitted(project)
    assert after.predictions.posterior.max(axis=1).mean() > before.predictions.posterior.max(axis=1).mean()
    assert fitted(pins.restore(project, 0)).inputs.names == before.inputs.names
    found = drain(correlate(after))
    i, j = (places[0] for places in found.pairs(0))
    assert {found.names[at].split(" = ")[0] for at in (i, j)} == {"Sex", "Sex (2)"}
    assert found.r[0, i, j] == pytest.approx(1)


def test_a_number_and_a_category_that_say_the_same_are_found():
    table = table_of("y", x=[1, 9, 1, 9] * 2, z=[1, 2, 4, 3] * 2, u=[*"pqpq"] * 2, y=[*"aaaabbbb"])
    found = drain(correlate(fitted(Project.for_table(table))))
    i, j = (places[0] for places in found.pairs(0))
    assert (found.names[i], found.names[j], found.r[0, i, j]) == ("x", "u = p", pytest.approx(-1))


def test_naive_bayes_leads_on_few_rows_and_logistic_regression_passes_it():
    analysis = fitted(Project.for_example("heart"), numbers=NumberOptions("bins", bins=3))
    curves = drain(learning_curves(analysis, entrants(analysis.settings, (), ["logistic"])))
    lead = curves.accuracy["naive-bayes"] - curves.accuracy["logistic"]
    assert lead[:3].mean() > 0.01 and lead[-1] < -0.01


def paired_p(first, second):
    a, b = (compared(it).ranking[0].cv.right for it in (first, second))
    return binomtest(int((a & ~b).sum()), int((a != b).sum())).pvalue


@pytest.mark.parametrize("convention", ["textbook", "scikit-learn"])
@pytest.mark.parametrize(("example", "used"), [("heart", None), ("cancer", ["mean texture"])])
def test_the_best_switch_is_put_to_the_paired_test(example, used, convention):
    project = Project.for_example(example)
    off = with_columns(project.table, project.settings, used).off if used else ()
    analysis = fitted(project, off=off, convention=convention)
    effects = drain(column_effects(analysis))
    switched = fitted(project, off=tuple(set(off) ^ {effects.best}), convention=convention)
    assert effects.p == pytest.approx(paired_p(switched, analysis))
    heading = columns.heading(effects)
    assert f"by {cv_correct(switched, 10) - cv_correct(analysis, 10)} row" in heading
    assert ("could be luck" in heading) == (used is None)


@pytest.mark.parametrize(("alpha", "is_luck"), [(30, True), (1e5, False)])
def test_the_best_value_is_put_to_the_paired_test(alpha, is_luck):
    project = Project.for_example("heart")
    analysis = fitted(project, alpha=alpha)
    search = tuning.search_of(analysis, project.view.compare)
    found = drain(tune(analysis, search.entrant, "alpha"))
    assert found.p == pytest.approx(paired_p(fitted(project, alpha=found.best), analysis))
    assert ("could be luck" in tuning.heading(search, found)) == is_luck
