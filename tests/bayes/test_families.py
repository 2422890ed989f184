"""Each further family and option, against scipy, scikit-learn or a formula worked by hand."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import sparse, stats
from sklearn import metrics
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import mutual_info_classif
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline

from gnb_desktop import InputError, NaiveBayes
from gnb_desktop.bayes.evaluation.metrics import calibration, precision_recall, roc

RANDOM = np.random.default_rng(0)
Y = np.arange(90) % 3
SKEWED = RANDOM.lognormal(Y[:, None] / 2, 0.8, (90, 2))
COUNTS = RANDOM.poisson(RANDOM.uniform(0, 2, (3, 6))[Y]) * [1, 1, 1, 1, 1, 0]
WEIGHTS = RANDOM.integers(0, 4, 90)
TEXTS = pd.DataFrame(
    {"text": ["the cat sat", "the cat cat purrs", "a cat", "the dog sat", "a dog barks", "dog"]}
)
FAMILIES = ["gaussian", "kernel", "log-normal", "poisson", "bins", "binary", "counts"]


def first(model):
    return model.model_.likelihoods[model.model_.names[0]]


def test_a_kernel_is_scipys_with_silvermans_bandwidth_and_exact_tails():
    kernel, x = (
        first(NaiveBayes(likelihoods="kernel", bandwidth=2).fit(SKEWED, Y)),
        np.array([-300, 0.5, 2, 1e4]),
    )
    for k in range(3):
        own = SKEWED[k == Y, 0]
        h = 2 * 0.9 * min(own.std(ddof=1), stats.iqr(own) / 1.34) * 30**-0.2
        assert_allclose(kernel.log_density(x)[:, k], stats.gaussian_kde(own, h / own.std(ddof=1)).logpdf(x))


@pytest.mark.parametrize("width", [None, 0.01, 3.0])
@pytest.mark.parametrize("shape", ["normal", "standard_cauchy", "exponential"])
def test_a_large_kernel_stays_close_to_the_plain_sum(shape, width):
    values = getattr(np.random.default_rng(1), shape)(size=(3000, 1))
    kernel = first(NaiveBayes(likelihoods="kernel").fit(values, np.arange(3000) % 2))
    x = np.r_[values[:200, 0], np.linspace(-12, 12, 200), -1e7, 1e7, np.nan]
    quick = kernel.log_density(x) if width is None else kernel.log_area(x, width)
    plain = kernel.mixtures[0].log_mean(x, None if width is None else np.full(len(x), width))
    assert np.isfinite(plain[:-1]).all()
    assert_allclose(quick[:, 0], plain, atol=2e-3, rtol=0)


def test_a_log_normal_is_scipys_and_is_shifted_for_zeros():
    X = np.vstack([[0, 0], SKEWED[1:]])
    curves, shift = first(NaiveBayes(likelihoods="log-normal").fit(X, Y)), X[1:, 0].min() / 2
    logs, x = np.log(X[Y == 0, 0] + shift), np.array([0, 1.0, 50])
    peer = stats.lognorm(logs.std(ddof=1), -shift, np.exp(logs.mean()))
    assert_allclose(curves.log_density(x)[:, 0], peer.logpdf(x))
    assert curves.log_likelihood(np.array([-1.0])).tolist() == [[0, 0, 0]]


def test_a_poisson_is_scipys_and_skips_what_it_cannot_score():
    poisson = first(NaiveBayes(likelihoods="poisson").fit(COUNTS, Y))
    rates = [(COUNTS[k == Y, 0].sum() + 1) / 30 for k in range(3)]
    assert_allclose(
        poisson.log_likelihood(np.arange(9.0)), stats.poisson.logpmf(np.arange(9)[:, None], rates)
    )
    assert not poisson.log_likelihood(np.array([-1, 0.5, np.inf])).any()


@pytest.mark.parametrize("equal_widths", [False, True])
def test_bins_are_a_category_of_cut_points(equal_widths):
    x, shares = SKEWED[:, :1], np.arange(1, 5) / 5
    codes = np.digitize(x, x.min() + shares * np.ptp(x) if equal_widths else np.quantile(x, shares))
    ours = NaiveBayes(likelihoods="bins", bins=5, equal_widths=equal_widths).fit(x, Y)
    assert_allclose(ours.predict_proba(x), CategoricalNB().fit(codes, Y).predict_proba(codes))


def test_large_cuts_are_named_as_money_is_written():
    x, y = [[1], [2e6], [3], [4e6]], list("aabb")
    bins = first(NaiveBayes(cuts={0: [1990, 250_000, 1.2e6, 12_345_678]}).fit(x, y))
    assert bins.support[1:] == (
        "1990 to < 250,000",
        "250,000 to < 1,200,000",
        "1,200,000 to < 12,345,678",
        "≥ 12,345,678",
    )


def test_a_value_on_a_cut_goes_up_and_an_empty_bin_counts():
    bins = first(NaiveBayes(cuts={0: [2, 9]}).fit([[1], [2], [2], [3]], list("aabb")))
    assert bins.counts.tolist() == [[1, 0], [1, 2], [0, 0]]
    assert_allclose(bins.parameters["P"][:, 1], [1 / 5, 3 / 5, 1 / 5])


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array, sparse.coo_matrix])
@pytest.mark.parametrize(
    ("options", "peer"),
    [
        ({"likelihoods": "counts", "alpha": 0.5}, MultinomialNB(alpha=0.5)),
        ({"likelihoods": "binary", "binary_above": 1}, BernoulliNB(binarize=1)),
    ],
)
def test_counts_and_binary_are_scikit_learns(options, peer, form):
    ours, theirs = (
        model.fit(form(COUNTS), Y, sample_weight=WEIGHTS / 2) for model in (NaiveBayes(**options), peer)
    )
    assert_allclose(ours.predict_log_proba(form(COUNTS)), theirs.predict_log_proba(COUNTS))


@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("family", FAMILIES)
def test_fast_sums_are_the_plain_terms_with_gaps_zeros_and_sparse_input(family, alpha):
    X = np.where(np.random.default_rng(2).random(COUNTS.shape) < 0.1, np.nan, COUNTS)
    X[Y == 0, 1], new = 0, np.vstack([X, np.full(6, -2.0)])
    model = NaiveBayes(likelihoods=family, alpha=alpha).fit(X, Y)
    inner, inputs = model.model_, model._inputs(new)
    terms = sum(inner.likelihoods[name].scorer(inputs.column(name))(slice(None)).T for name in inner.names)
    assert_allclose(inner.scores(inputs), inner.log_prior + terms)
    assert_allclose(inner.contributions(inputs).sum(axis=1), terms)
    again = NaiveBayes(likelihoods=family, alpha=alpha).fit(sparse.csr_array(X), Y)
    assert_allclose(again.predict_proba(sparse.csr_array(new)), model.predict_proba(new))


def test_a_pipeline_of_words_never_makes_its_matrix_dense(monkeypatch):
    monkeypatch.setattr(sparse.csr_matrix, "toarray", None)
    texts, y = TEXTS["text"], np.arange(6) // 3
    ours, theirs = (
        make_pipeline(CountVectorizer(), it).fit(texts, y)
        for it in (NaiveBayes(likelihoods="counts"), MultinomialNB())
    )
    assert_allclose(ours.predict_proba(texts), theirs.predict_proba(texts))


@pytest.mark.parametrize("convention", ["textbook", "scikit-learn", "weka", "e1071"])
@pytest.mark.parametrize("family", FAMILIES)
def test_weights_are_copies(family, convention):
    model, rows = NaiveBayes(convention, likelihoods=family), np.arange(90).repeat(WEIGHTS)
    weighted = model.fit(COUNTS, Y, WEIGHTS).predict_proba(COUNTS), model.score(COUNTS, Y, WEIGHTS)
    assert_allclose(weighted[0], model.fit(COUNTS[rows], Y[rows]).predict_proba(COUNTS))
    assert weighted[1] == model.score(COUNTS[rows], Y[rows])


def test_fractional_weights_are_scikit_learns():
    weights, positive, score = WEIGHTS / 7, Y == 2, SKEWED[:, 0].round(1)
    ours, theirs = (
        it.fit(SKEWED, Y, sample_weight=weights) for it in (NaiveBayes("scikit-learn"), GaussianNB())
    )
    assert_allclose(ours.predict_proba(SKEWED), theirs.predict_proba(SKEWED), atol=1e-7)
    assert_allclose(
        roc(positive, score, weights).area, metrics.roc_auc_score(positive, score, sample_weight=weights)
    )
    average = metrics.average_precision_score(positive, score, sample_weight=weights)
    assert_allclose(precision_recall(positive, score, weights).area, average)
    p, rows = score / score.max(), np.arange(90).repeat(WEIGHTS)
    assert_allclose(
        calibration(positive, p, 5, WEIGHTS).observed, calibration(positive[rows], p[rows], 5).observed
    )


@pytest.mark.parametrize(
    "options", [{}, {"likelihoods": "kernel"}, {"likelihoods": {0: "log-normal"}}, {"convention": "e1071"}]
)
def test_costs_change_predictions_and_the_sweep_but_not_posteriors(options):
    plain, costly = (NaiveBayes(costs=costs, **options).fit(SKEWED, Y) for costs in (None, {1: 3}))
    assert_allclose(costly.predict_proba(SKEWED), plain.predict_proba(SKEWED))
    assert (
        costly.predict(SKEWED).tolist() == (plain.predict_proba(SKEWED) * [1, 3, 1]).argmax(axis=1).tolist()
    )
    assert (costly.predict(SKEWED) != plain.predict(SKEWED)).any()
    each = [NaiveBayes(costs={1: 3}, band=w, **options).fit(SKEWED, Y).score(SKEWED, Y) for w in (0.1, 2)]
    assert costly.band_accuracy(SKEWED, Y, [0.1, 2]).tolist() == each


def words(**options):
    model = NaiveBayes(kinds={"text": "text"}, **options).fit(TEXTS, np.arange(6) // 3)
    return set(first(model).support)


def test_the_vocabulary_can_be_cut_three_ways():
    assert words(min_count=3) == {"the", "cat", "dog"}
    assert words(stop_words="english") == words() - {"the", "a"}
    assert words(stop_words=["CAT"]) == words() - {"cat"}
    vectoriser = CountVectorizer(binary=True, token_pattern=r"\w+")
    information = mutual_info_classif(vectoriser.fit_transform(TEXTS["text"]), np.arange(6) // 3)
    assert words(top_words=4) == set(vectoriser.get_feature_names_out()[np.argsort(-information)[:4]])


def test_typed_parameters_replace_the_fitted_ones_and_are_flagged():
    X, y = pd.DataFrame({"x": [1, 3, 6, 8.0], "c": list("pqrr")}), list("aabb")
    model = NaiveBayes(typed={"x": {"b": {"sigma": 5}}, "c": {"a": {"p": 0.7}}}).fit(X, y).model_
    x, c = model.likelihoods["x"], model.likelihoods["c"]
    assert_allclose([x.mu, x.sigma], [[2, 7], [2**0.5, 5]])
    assert_allclose(c.parameters["P"].T, [[0.7, 0.2, 0.1], [0.2, 0.2, 0.6]])
    assert (np.argwhere(x.typed).tolist(), np.argwhere(c.typed).tolist()) == ([[1, 1]], [[0, 0]])
    assert model.typed == ("x", "c")


def test_e1071_puts_a_thousandth_for_a_sigma_or_a_density_of_zero():
    curves = first(NaiveBayes("e1071").fit([[1], [1], [4], [6]], list("aabb")))
    assert_allclose(curves.sigma, [0.001, 2**0.5])
    assert_allclose(np.exp(curves.log_likelihood(np.array([5.0]))), [[0.001, stats.norm.pdf(0, 0, 2**0.5)]])


def test_samples_are_seeded_and_give_back_the_model():
    X = pd.DataFrame(COUNTS[:, :5], columns=list("abcde"))
    model = NaiveBayes(likelihoods="counts").fit(X, Y)
    drawn, y = model.sample(20_000, seed=0)
    assert drawn.equals(model.sample(20_000, seed=0)[0]) and list(drawn) == list(model.feature_names_in_)
    assert_allclose(
        NaiveBayes(likelihoods="counts").fit(drawn, y).predict_proba(X), model.predict_proba(X), atol=0.04
    )


@pytest.mark.parametrize(
    ("options", "weights", "message"),
    [
        ({"likelihoods": "poisson"}, None, "whole numbers from 0, and “column 1” holds 1.5"),
        ({"likelihoods": "log-normal"}, None, "no negative numbers, and “column 1” holds -2"),
        ({"likelihoods": "counts"}, None, "cannot be negative"),
        ({"likelihoods": "gamma"}, None, "A likelihood must be"),
        ({"likelihoods": {"z": "bins"}}, None, "likelihoods names “z”"),
        ({"cuts": {0: [3, 1]}}, None, "each larger than the one before"),
        ({"costs": {"a": 0}}, None, "above 0"),
        ({"costs": {"a": 5e-324}}, None, "from 10⁻¹² to 10¹²"),
        ({"costs": {"z": 2}}, None, "a cost for “z”"),
        ({"typed": {0: {"a": {"sigma": 0}}}}, None, "σ must be above 0"),
        ({}, [1, -1, 1, 1], "Row 2 has -1"),
        ({}, [0.25] * 4, "add up to 1 or less"),
    ],
)
def test_impossible_choices_get_a_plain_message(options, weights, message):
    with pytest.raises(InputError, match=message):
        NaiveBayes(**options).fit([[1.5], [-2], [3], [4]], list("aabb"), weights)
