import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

from gnb_desktop.bayes.evaluation.metrics import calibration, confusion, precision_recall, roc, wilson

pytestmark = pytest.mark.filterwarnings("error")
seeds = st.integers(0, 10_000)


@given(seeds)
def test_confusion_and_its_ratios(seed):
    true, predicted = np.random.default_rng(seed).integers(-1, 19, size=(2, 60), dtype=np.int8)
    ours, classes = confusion(true, predicted, 19), range(19)
    true, predicted = true[true >= 0], predicted[true >= 0]
    assert_array_equal(ours.matrix, peer.confusion_matrix(true, predicted, labels=classes))
    assert (ours.accuracy, ours.undefined) == (peer.accuracy_score(true, predicted), (predicted < 0).sum())
    ratios = peer.precision_recall_fscore_support(
        true, predicted, labels=classes, average=None, zero_division=np.nan
    )
    assert_allclose([ours.precision, ours.recall, ours.f1, ours.support], ratios)
    assert_allclose(ours.specificity[3], peer.recall_score(true != 3, predicted != 3))


@pytest.mark.parametrize(("correct", "total"), [(63, 76), (0, 5), (5, 5), (1, 1_000_000)])
def test_wilson(correct, total):
    assert_allclose(wilson(correct, total), binomtest(correct, total).proportion_ci(method="wilson"))


@given(seeds, st.sampled_from([1, 9]))
def test_curves(seed, digits):
    random = np.random.default_rng(seed)
    score = random.random(80).round(digits)
    positive = random.random(80) < score
    ours = roc(positive, score)
    assert_allclose(
        [ours.x, ours.y, ours.thresholds], peer.roc_curve(positive, score, drop_intermediate=False)
    )
    assert_allclose(ours.area, peer.roc_auc_score(positive, score))
    ours = precision_recall(positive, score)
    assert_allclose([ours.y[::-1], ours.x[::-1]], peer.precision_recall_curve(positive, score)[:2])
    assert_allclose(ours.area, peer.average_precision_score(positive, score))
    bins = calibration(positive, score)
    assert_allclose(
        [bins.observed, bins.predicted], calibration_curve(positive, score, n_bins=10, strategy="uniform")
    )


@pytest.mark.parametrize("rows", [0, 3])
def test_no_positive_row_gives_no_area(rows):
    positive, score = np.zeros(rows, dtype=bool), np.linspace(0, 1, rows)
    assert np.isnan([roc(positive, score).area, precision_recall(positive, score).area]).all()
    assert calibration(positive, score).counts.sum() == rows
