import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import GaussianNB

from gnb_desktop.data import lanes


def arrays(table):
    labels = table.labels(lanes.TARGET)
    states = np.column_stack([table[name].numbers for name in lanes.COLUMNS])
    return states, np.array(labels.names)[labels.codes]


def test_the_lanes_are_four_metres_wide_between_their_edges():
    edges = np.array(lanes.LANE_EDGES)
    assert list(np.diff(edges)) == [lanes.LANE_WIDTH] * 3
    assert tuple((edges[:-1] + edges[1:]) / 2) == lanes.LANE_CENTRES == (0, 4, 8)


@pytest.mark.parametrize(("name", "end"), [("left", 0), ("keep", 4), ("right", 8)])
def test_a_manoeuvre_runs_from_centre_to_centre_and_then_drives_straight(name, end):
    states = lanes.manoeuvre(name, np.array([-1, 0, lanes.DURATION, 9]))
    expected = [[-10, 4, 10, 0], [0, 4, 10, 0], [10 * lanes.DURATION, end, 10, 0], [90, end, 10, 0]]
    np.testing.assert_allclose(states, expected, atol=1e-12)


@given(st.sampled_from(lanes.CLASSES), st.floats(-2, 10), st.floats(1, 30))
def test_the_speeds_are_the_slopes_of_the_positions(name, start, speed):
    times = np.linspace(-1, 6, 2001)
    states = lanes.manoeuvre(name, times, start, speed)
    np.testing.assert_allclose(np.gradient(states[:, :2], times, axis=0), states[:, 2:], atol=1e-4)


def test_the_seed_decides_the_rows():
    first, again, other = (arrays(lanes.simulate(seed))[0] for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_last_250_of_1000_rows_are_held_out():
    table = lanes.simulate()
    assert table.names == ("s", "d", "s_dot", "d_dot", "manoeuvre")
    assert [column.unit for column in table.columns] == ["m", "m", "m/s", "m/s", ""]
    assert table.held_out.tolist() == [False] * 750 + [True] * 250


@given(st.integers(0, 2**32 - 1))
def test_no_car_leaves_the_road(seed):
    d = lanes.simulate(seed)["d"].numbers
    assert lanes.LANE_EDGES[0] < d.min() < d.max() < lanes.LANE_EDGES[-1]


@pytest.mark.parametrize("seed", range(4))
def test_most_rows_are_predicted_and_most_mistakes_come_in_the_first_second(seed):
    table = lanes.simulate(seed)
    x, y = arrays(table)
    test = table.held_out
    wrong = GaussianNB().fit(x[~test], y[~test]).predict(x[test]) != y[test]
    assert 0.1 <= wrong.mean() <= 0.2
    assert np.mean(x[test][wrong, 0] < lanes.SPEED) > 0.7


@pytest.mark.parametrize("name", lanes.CLASSES)
def test_each_class_resembles_the_real_lane_data(real_data, name):
    real = np.loadtxt(real_data / "lanes" / "train_states.txt", delimiter=",")
    real = real[np.loadtxt(real_data / "lanes" / "train_labels.txt", dtype=str) == name]
    x, y = arrays(lanes.simulate())
    ours = x[y == name]
    assert np.all(abs(ours.mean(axis=0) - real.mean(axis=0)) < 0.25 * real.std(axis=0))
    np.testing.assert_allclose(ours.std(axis=0), real.std(axis=0), rtol=0.2)
