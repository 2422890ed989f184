import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sklearn.metrics import balanced_accuracy_score
from sklearn.naive_bayes import GaussianNB

from gnb_desktop.study.families import number_family
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.features.histogram import histogram
from gnb_desktop.study.topics.features.number import curve_labels
from gnb_desktop.study.topics.features.ranking import rank
from gnb_desktop.study.topics.features.recode import as_categories, as_numbers
from gnb_desktop.study.topics.quantities import quantities_of
from gnb_desktop.work import drain
from tests.tables import analysed, numbers, table_of


def figures(project, changes):
    project = project.changed(changes)
    found = quantities_of("features", analysed(project), project.view)
    assert len({q.id for q in found}) == len(found)
    return {q.id.removeprefix("features."): q for q in found}


def test_a_numbers_figures_and_slips_match_the_blackboard():
    table = table_of("c", x=[1, 3, 6, 8, 10], c=list("aabbb"))
    q = figures(Project.for_table(table), {"features.x": 4.0})
    a, b = norm.pdf(4, 2, 2**0.5), norm.pdf(4, 8, 2)
    evidence = 0.4 * a + 0.6 * b
    expected = {"n[b]": 3, "mean[b]": 8, "sigma[b]": 2, "variance[b]": 4, "prior[b]": 0.6, "density[b]": b}
    expected |= {
        "joint[b]": 0.6 * b,
        "evidence": evidence,
        "posterior[b]": 0.6 * b / evidence,
        "ratio": a / b,
    }
    assert {id: q[id].value for id in expected} == pytest.approx(expected)
    assert q["sigma[b]"].common_mistakes == pytest.approx(
        {"variance for sigma": 4, "n for n - 1": (8 / 3) ** 0.5}
    )
    assert q["density[b]"].common_mistakes["variance for sigma"] == pytest.approx(norm.pdf(4, 8, 4))
    assert q["posterior[b]"].common_mistakes["prior forgotten"] == pytest.approx(b / (a + b))
    point = q["decision"].value
    assert 0.4 * norm.pdf(point, 2, 2**0.5) == pytest.approx(0.6 * norm.pdf(point, 8, 2))


def test_a_levels_figures_and_slips_match_the_blackboard():
    q = figures(Project.for_example("date"), {"features.level": "Sunny"})
    assert (q["count[No]"].value, q["total[No]"].value, q["favours"].value) == (3, 5, "No")
    assert q["likelihood[No]"].value == pytest.approx(4 / 8)
    assert q["likelihood[No]"].common_mistakes == {
        "smoothing forgotten": 3 / 5,
        "levels forgotten": 4 / 6,
        "total not smoothed": 4 / 5,
    }
    assert (q["best"].value, q["rank"].value) == ("Weather", 1)


def test_only_a_true_zero_reads_as_certainty():
    far = figures(Project.for_example("iris"), {"features.x": 60.0})
    assert (far["posterior[setosa]"].text, far["posterior[virginica]"].text) == ("<0.1%", ">99.9%")
    zero = figures(Project.for_example("date"), {"settings.alpha": 0.0})
    assert (zero["posterior[No]"].text, zero["posterior[Yes]"].text) == ("0.0%", "100.0%")


@given(
    st.lists(st.integers(-500, 500), min_size=4, max_size=80, unique=True),
    st.sampled_from([1, 0.1, 1e-7, 37]),
)
def test_every_training_value_falls_in_its_bin_and_each_class_has_area_one(values, unit):
    x, classes = np.array(values) * unit, np.arange(len(values)) % 2
    table = table_of("c", x=[*x, None], c=["ab"[k] for k in [*classes, 0]])
    found = drain(histogram(analysed(Project.for_table(table).changed({"settings.test_size": 0.0})), "x"))
    for k in (0, 1):
        assert found.density[:, k] == pytest.approx(
            np.histogram(x[classes == k], found.edges, density=True)[0]
        )
    assert found.counts.sum() == len(x)


def test_separation_is_the_balanced_accuracy_of_one_feature_with_equal_priors():
    analysis = analysed(Project.for_example("wine").changed({"settings.convention": "scikit-learn"}))
    ranking, train = drain(rank(analysis)), analysis.split.train
    y = analysis.y.codes[train]
    for name, separation in zip(ranking.names, ranking.separation, strict=True):
        x = analysis.table[name].numbers[train, None]
        guesses = GaussianNB(priors=[1 / 3] * 3).fit(x, y).predict(x)
        assert separation == pytest.approx(balanced_accuracy_score(y, guesses), abs=0.01)
    assert list(ranking.separation) == sorted(ranking.separation, reverse=True)


def test_a_sampled_ranking_is_close_to_the_whole():
    analysis = analysed(Project.for_table(numbers(60_000, 2, classes=2)))
    ranking = drain(rank(analysis))
    assert ranking.rows == 10_000
    for name, separation in zip(ranking.names, ranking.separation, strict=True):
        assert separation == pytest.approx(norm.cdf(np.ptp(analysis.curves(name).mu) / 2), abs=0.02)


def test_recoding_never_touches_a_column_that_only_has_the_coded_name():
    columns = {"x": list("pqpq"), "x (coded)": [5, 5, 7, 7], "c": list("aabb")}
    project = Project.for_table(table_of("c", **columns))
    assert as_categories(project, "x (coded)").table is project.table
    assert as_numbers(project, "x").table["x (coded)"] is project.table["x (coded)"]


def test_a_column_does_not_rank_well_by_memorising_its_rows():
    y = list("ab" * 12)
    towns = [f"{label}{i // 4}" for i, label in enumerate(y)]
    table = table_of("y", name=[None, *(f"n{i}" for i in range(23))], town=towns, y=y)
    ranking = drain(rank(analysed(Project.for_table(table))))
    assert dict(zip(ranking.names, ranking.separation, strict=True)) == {"town": 1, "name": 0.5}


def test_bars_beside_bands_are_shares_of_the_class():
    def bars(band):
        analysis = analysed(Project.for_example("iris").changed({"settings.band": band}))
        family, found = number_family(analysis, "petal length"), drain(histogram(analysis, "petal length"))
        return found.heights(family, "likelihood"), found.density * family.curves.widths

    wide, narrow = bars(2.0), bars(0.01)
    # A band of 2 σ holds every setosa.
    assert wide[0].max() == pytest.approx(1)
    assert narrow[0] == pytest.approx(narrow[1])


def test_a_curves_label_tells_its_values_from_the_rows_of_the_prior():
    table = table_of("c", x=[1, 3, None, 6, 8, 10], c=list("aaabbb"))
    labels = curve_labels(number_family(analysed(Project.for_table(table)), "x"))
    assert [label.split("\n")[0] for label in labels] == ["a, n = 2 of 3 rows", "b, n = 3"]
