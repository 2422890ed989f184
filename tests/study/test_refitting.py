"""A fit that builds on the last one gives what a fresh fit gives."""

from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from gnb_desktop.study.analysis import analyse, attempt
from gnb_desktop.study.state.project import Project
from gnb_desktop.work import drain

HEART = Project.for_example("heart")
FIRST = drain(analyse(HEART.table, HEART.settings))
NUMBERS, LEVELS = FIRST.scored("number")[:3], FIRST.scored("category")[0]
EDITS = [
    *(
        lambda it, name=name, changes=changes: it.with_column(name, **changes)
        for name in NUMBERS
        for changes in (
            *({"family": family} for family in ("gaussian", "kernel", "bins", "binary", "log-normal")),
            *({"bandwidth": 0.3}, {"bins": 7}, {"threshold": 60}),
        )
    ),
    *(lambda it, mu=mu: it.with_typed(NUMBERS[0], FIRST.classes[0], "mu", mu) for mu in (40, 70, None)),
    lambda it: it.with_typed(LEVELS, FIRST.classes[0], FIRST.model.likelihoods[LEVELS].support[0], 0.1),
    *(
        lambda it, changes=changes: replace(it, **changes)
        for changes in (
            *({"band": band} for band in (0.5, 2, None)),
            *({"convention": name} for name in ("weka", "scikit-learn", "textbook")),
            *({"band_scale": "per-class"}, {"alpha": 5}, {"seed": 3}, {"off": NUMBERS[:1]}),
            *({"priors": "equal"}, {"typed": {}}, {"by_column": {}}),
        )
    ),
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(EDITS), min_size=4, max_size=10))
def test_any_run_of_edits_predicts_as_a_fresh_fit(edits):
    last = FIRST
    for edit in edits:
        edited = edit(last.settings)
        (built, problem), (fresh, reason) = (drain(attempt(HEART.table, edited, it)) for it in (last, None))
        assert problem == reason
        if fresh:
            assert np.array_equal(built.predictions.posterior, fresh.predictions.posterior)
            assert built.notices == fresh.notices and built.test.correct == fresh.test.correct
            last = built


def test_one_columns_bandwidth_refits_only_its_family():
    kernel = drain(analyse(HEART.table, HEART.settings.with_column(NUMBERS[0], family="kernel")))
    wider = drain(analyse(HEART.table, kernel.settings.with_column(NUMBERS[0], bandwidth=2), kernel))
    kept = [name for name, it in wider.model.likelihoods.items() if it is kernel.model.likelihoods[name]]
    assert set(wider.model.names) - set(kept) == {NUMBERS[0]} and wider.split is kernel.split
