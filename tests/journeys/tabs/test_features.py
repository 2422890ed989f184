import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gnb_desktop.study.topics.quantities import quantities_of
from tests.driver import LEFT
from tests.tables import awkward, numbers, table_of

PRESSURE = "resting blood pressure"


def predicted(app, feature, values):
    model = app.workspace.analysis.model
    return model.predict(model.encode({feature: values}))


def curves(app):
    drawn = [curve.points for curve in app.widget("features.plot").curves.shown]
    return drawn[0][0], np.column_stack([y for _, y in drawn])


def test_the_heart_labs_mean_and_sigma_can_be_checked_to_six_decimals(launch, real_data):
    app = launch(real_data / "heart.csv", "features", {"settings.test_size": 0.0})
    app.choose("feature", "trestbps").choose("features.show", "table")
    row = next(row for row in app.rows("features.table") if row[0] == "trestbps" and row[1].endswith(" 1"))
    assert row[2:5] == ["165", "129.303030", "16.169613"]
    assert (app.text("features.mean[1]"), app.text("features.sigma[1]")) == ("129.303030", "16.169613")
    app.choose("features.show", "one").type("features.x", 145)
    assert app.text("features.likelihood[1]") == "0.01540"


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"settings.priors": {"healthy": 0.6, "disease": 0.4}, "settings.convention": "scikit-learn"},
        {"settings.band": 2.0},
        {"settings.band": 0.5, "settings.band_scale": "per-class"},
    ],
)
def test_the_curves_and_decision_points_are_the_models_own(launch, settings):
    app = launch("heart", "features", settings)
    model = app.workspace.analysis.model
    x, likelihood = curves(app)
    scores = model.scores(model.encode({PRESSURE: x}))
    assert likelihood == pytest.approx(np.exp(scores) / model.prior, rel=1e-8)
    assert curves(app.choose("features.curve", "joint"))[1] == pytest.approx(np.exp(scores), rel=1e-8)
    x, posterior = curves(app.choose("features.curve", "posterior"))
    assert posterior == pytest.approx(predicted(app, PRESSURE, x).posterior, abs=1e-9)
    strip = app.widget("features.plot").strip
    assert len(strip.points)
    assert (strip.winners[np.searchsorted(strip.points, x)] == predicted(app, PRESSURE, x).label).all()
    assert predicted(app, PRESSURE, strip.points).posterior == pytest.approx(0.5, abs=1e-6)


def test_dragging_x_reads_the_posterior_and_is_one_undo_step(launch):
    app = launch("heart", "features", {"features.curve": "posterior"})
    start = app.text("features.x")
    app.drag("features.plot", (float(start), 0.5), (170, 0.5))
    assert app.text("features.x") == "170"
    disease = f"{predicted(app, PRESSURE, [170]).posterior[0, 0]:.1%}"
    assert app.text("features.posterior[disease]") == disease
    assert f"170 mm Hg says disease ({disease})" in app.text("features.heading")
    assert app.menu("edit.undo").text("features.x") == start
    assert app.click_at("features.plot", (110, 0.9)).text("features.x") == "110"
    assert float(app.choose("feature", "age").text("features.x")) < 77


def test_the_caption_says_when_the_prior_overrules_the_higher_curve(launch):
    app = launch("heart", "features").type("features.x", 142)
    assert float(app.text("features.likelihood[disease]")) > float(app.text("features.likelihood[healthy]"))
    assert "says healthy" in app.text("features.heading")
    assert "the larger prior of healthy outweighs it" in app.text("features.caption")
    assert "prior" not in app.type("features.x", 150).text("features.caption")


def test_the_date_counts_show_a_zero_that_alpha_repairs(launch):
    app = launch("date", "features").type("settings.alpha", 0)
    assert app.rows("features.counts") == [
        ["Overcast", "0", "4"],
        ["Rainy", "2", "3"],
        ["Sunny", "3", "2"],
        ["total", "5", "9"],
    ]
    assert app.rows("features.likelihoods")[0] == ["Overcast", "0/5 = 0", "4/9 = 0.444"]
    assert app.widget("features.bars").heights[0] == pytest.approx([0, 4 / 9])
    assert "never came with No: that zero rules it out" in app.text("features.caption")
    app.type("settings.alpha", 1)
    assert app.rows("features.likelihoods")[0] == ["Overcast", "1/8 = 0.125", "5/12 = 0.417"]
    assert app.widget("features.likelihood[No]").detail.text() == "(0 + 1) / (5 + 1 × 3)"
    assert "rules" not in app.text("features.caption")


def test_a_level_is_chosen_from_its_bars_its_row_or_the_list(launch):
    app = launch("date", "features")
    assert "Weather = Sunny" in app.click_at("features.bars", (2, 0.1)).text("features.heading")
    QTest.keyClick(app.widget("features.counts"), Qt.Key.Key_Up)
    assert "Weather = Rainy" in app.text("features.heading")
    app.choose("feature", "Temp").choose("features.level", "Mild")
    assert app.text("features.likelihood[Yes]") == "0.4167"


def test_codes_become_categories_and_numbers_again(launch):
    app = launch("heart-numbers", "features")
    assert app.window.control("features.as_categories") is None
    app.choose("feature", "thallium scan").click("features.as_categories")
    assert [row[0] for row in app.rows("features.counts")] == ["3", "6", "7", "total"]
    app.click("features.as_numbers")
    assert app.workspace.project.settings.kinds == {}
    assert app.widget("features.plot")
    app.choose("features.show", "overview").click("features.all_as_categories")
    assert app.workspace.analysis.scored("number") == (
        *("age", PRESSURE, "cholesterol", "max heart rate", "ST depression"),
    )


def test_words_are_coded_as_numbers_without_losing_them(launch):
    app = launch("date", "features")
    before = app.rows("features.counts")
    app.click("features.as_numbers")
    assert app.text("features.codes") == "The codes: 0 = Overcast, 1 = Rainy, 2 = Sunny."
    assert app.workspace.analysis.model.names == ("Weather (coded)", "Temp")
    assert app.choose("features.show", "table").text("features.mean[No]") == "1.600000"
    app.choose("features.show", "one").click("features.as_categories")
    assert app.rows("features.counts") == before
    assert app.workspace.project.table.names == ("Weather", "Temp", "Date")


@pytest.mark.parametrize("text_model", ["counts", "presence"])
def test_the_sms_word_table_agrees_with_scikit_learn(launch, real_data, text_model):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import BernoulliNB, MultinomialNB

    path = real_data / "SMSSpamCollection"
    kinds, texts = zip(
        *(line.split("\t", 1) for line in path.read_text("utf-8").split("\n") if line), strict=True
    )
    bag = CountVectorizer()
    peer = (MultinomialNB if text_model == "counts" else BernoulliNB)().fit(bag.fit_transform(texts), kinds)
    app = launch(path, "features", {"settings.test_size": 0.0, "settings.convention": "scikit-learn"})
    app.choose("settings.text_model", text_model)
    assert app.text("features.listed").startswith(f"{len(bag.vocabulary_):,} different words")
    telling = {bar.word: bar.k for bar in app.widget("features.telling").bars}
    assert (telling["claim"], telling["prize"], telling["gt"]) == (1, 1, 0)
    rows = app.type("features.search", "FREE").rows("features.words")
    assert {row[0] for row in rows} == {word for word in bag.vocabulary_ if "free" in word}
    assert rows[0][0] == "free" and "“free” says spam" in app.text("features.heading")
    for word, _, *figures in rows:
        j = bag.vocabulary_[word]
        assert [int(n) for n in figures[:2]] == peer.feature_count_[:, j].tolist()
    likelihoods = np.exp(peer.feature_log_prob_[:, bag.vocabulary_["free"]])
    assert [float(p) for p in rows[0][4:]] == pytest.approx(likelihoods, rel=5e-3)


def test_words_can_be_ordered_picked_and_missed(launch):
    app = launch("mail", "features").choose("features.order", "common")
    assert app.rows("features.words")[0][0] == "the"
    bars = app.widget("features.telling")
    line, bar = bars.lines()[-1]
    QTest.mouseClick(bars, LEFT, pos=line.center().toPoint())
    assert f"“{bar.word}” says spam" in app.text("features.heading")
    assert app.type("features.search", "zzz").rows("features.words") == []
    assert "No training text has “zzz”" in app.text("features.listed")
    assert app.menu("edit.undo").text("features.search") == ""


def test_the_overview_ranks_every_kind_and_opens_by_mouse_or_keyboard(launch):
    app = launch(awkward(3), "features", {"features.show": "overview"})
    tiles = app.widget("features.overview")
    names = [tile.name for tile in tiles.tiles]
    assert sorted(names) == sorted(app.workspace.analysis.model.names)
    assert app.text("features.best") == names[0]
    QTest.mouseClick(tiles, LEFT, pos=tiles.boxes()[names.index("=1+1")].center().toPoint())
    assert app.rows("features.counts")[0][0] == "<i>low</i>"
    app.choose("feature", names[0]).choose("features.show", "overview")
    QTest.keyClick(tiles, Qt.Key.Key_Right)
    QTest.keyClick(tiles, Qt.Key.Key_Return)
    assert app.widget("feature").currentText() == names[1]


def test_a_wide_table_is_ranked_in_pages(launch):
    app = launch(numbers(90, 610), "features", {"features.show": "overview"}).choose("features.page", 20)
    assert [tile.rank for tile in app.widget("features.overview").tiles] == list(range(601, 611))


ODD = {
    "no spread": table_of("c", x=[5, 5, 5, 4, 7, 10], c=list("aaabbb")),
    "one value": table_of("c", x=[2, 6, 8, 10, None], c=list("abbbc")),
    "large offset": table_of("c", x=[1e9 + n for n in (1, 2, 3, 5, 6, 7)], c=list("aaabbb")),
    "tiny": table_of("c", x=[1e-120 * n for n in (1, 2, 3, 5, 6, 7)], c=list("aaabbb")),
    "huge": table_of("c", x=[1e160 * n for n in (1, 2, 3, 5, 6, 7)], c=list("aaabbb")),
    "identical classes": table_of("c", x=[1, 3, 1, 3], c=list("aabb")),
    "a class with no level": table_of("c", x=["p", "q", None, None], c=list("aabb")),
    "many classes": awkward(19),
}


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("name", ODD)
def test_odd_data_shows_the_figures_that_lessons_ask_about(launch, name):
    app = launch(ODD[name], "features", {"settings.alpha": 0.0, "features.x": 1e200})
    for feature in app.workspace.analysis.model.names:
        for show, curve in (
            ("one", "likelihood"),
            ("one", "posterior"),
            ("overview", "joint"),
            ("table", "joint"),
        ):
            app.workspace.set_view({"feature": feature, "features.show": show, "features.curve": curve})
            app.wait().window.grab()
            known = {
                q.id: q.text
                for q in quantities_of("features", app.workspace.analysis, app.workspace.project.view)
            }
            shown = {q.id: q.text for q in app.window.central_widget.tab.cards.quantities}
            assert shown.items() <= known.items()
            assert "nan" not in " ".join([*known.values(), app.text("features.heading")])


def test_the_first_screen_needs_neither_pandas_nor_scipy():
    script = """
import sys
from PySide6.QtWidgets import QApplication
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.window import Window
from gnb_desktop.ui.state.workspace import Workspace
app = QApplication([])
window = Window(Workspace.of(Project.for_example("heart")))
window.grab()
tab = "gnb_desktop.ui.tabs.features."
print([name for name in ("pandas", "scipy", tab + "number", tab + "overview") if name in sys.modules])
window.close_now()
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout.strip() == "['gnb_desktop.ui.tabs.features.number']"


def test_a_curve_keeps_its_label_where_the_histogram_leaves_no_room(launch):
    hours = [i % 41 + 8 * (i % 2) for i in range(400)]
    table = table_of("result", hours=hours, result=["failed the exam", "passed the exam"] * 200)
    app = launch(table, "features")
    app.window.resize(1024, 560)
    assert [name.isVisible() for name in app.wait().widget("features.plot")._names.shown] == [True, True]
