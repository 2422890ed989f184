"""Every family of likelihoods on absurd columns, and absurd numbers in the boxes of its parameters."""

import pytest

from gnb_desktop.bayes.model import NUMBER_FAMILIES
from tests.stress.test_extremes import ABSURD, COLUMNS, look
from tests.tables import table_of

pytestmark = pytest.mark.filterwarnings("error")
AWKWARD = COLUMNS | {
    "a class of blanks": [float("nan")] * 4 + [1, 2, 2, 5],
    "a class of zeros": [0, 0, 0, 0, 0, 1, 3, 1],
    "all the same": [0] * 8,
}


@pytest.mark.parametrize("family", sorted(set(NUMBER_FAMILIES) - {"gaussian"}))
def test_a_family_shows_or_refuses_every_column(launch, family):
    table = table_of("class", y=[3, 1, 4, 1, 5, 9, 2, 6], **AWKWARD, **{"class": list("aaaabbbb")})
    ignored = dict.fromkeys(AWKWARD, "ignore") | {"y": "number"}
    app = launch(table, "features", {"settings.kinds": ignored, "settings.alpha": 0.0})
    usual = app.workspace.project.settings
    for name in AWKWARD:
        changes = {"settings": usual.with_column(name, family=family), "feature": name}
        app.workspace.set(changes | {"settings.kinds": ignored | {name: "number"}}, "Column")
        app.workspace.set_view({"explain.factor": f"factor[{name}]"})
        for tab in ("boundary", "explain", "band", "features"):
            look(app.go(tab))


@pytest.mark.parametrize(
    ("family", "box"),
    [
        ("gaussian", "mu"),
        ("gaussian", "sigma"),
        ("kernel", "bandwidth"),
        ("bins", "cuts"),
        ("binary", "threshold"),
    ],
)
def test_a_parameter_takes_or_refuses_absurd_numbers(launch, family, box):
    app = launch("iris", "features").click("features.adjust").choose("features.family", family)
    app.unfold()
    for text in (*ABSURD, "1e250", "-1e250"):
        look(app.type(f"features.{box}", text))
