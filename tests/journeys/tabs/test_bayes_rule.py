import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.tables import table_of


def figures(app):
    return [app.text(f"bayes.{id}") for id in ("evidence", "posterior", "alternative_posterior")]


def test_spam_and_bitcoin_with_no_model(launch):
    app = launch(table_of("y", x=[1, 2], y=["a", "a"]), "bayes").choose("bayes.preset", "medical")
    assert app.workspace.analysis is None
    assert app.text("bayes.posterior") == f"{8 / 107:.1%}"
    app.type("bayes.prior", 30).type("bayes.sensitivity", "9/10").unfold().type("bayes.specificity", "95%")
    assert figures(app) == ["0.305", "88.5%", "11.5%"]
    assert (app.text("bayes.false_positive_rate"), app.text("bayes.false_negative_rate")) == ("5%", "10%")
    app.choose("bayes.preset", "spam")
    assert app.widget("bayes.crowd").title() == "270 of the 305 flagged mails are spam"
    assert "0.3 × 0.9 + 0.7 × 0.05 = 0.305" in app.text("bayes.steps")
    assert figures(app.choose("bayes.observed", "negative")) == ["0.695", "4.3%", "95.7%"]


def test_learning_from_repeated_results(launch):
    app = launch("date", "bayes").click("bayes.carry")
    assert app.text("bayes.posterior") == f"{0.3 * 0.9**2 / (0.3 * 0.9**2 + 0.7 * 0.05**2):.1%}"
    assert "30% → flagged → 88.52%" in app.text("bayes.caption")
    assert app.click("bayes.restart").text("bayes.prior") == "30%"


def test_names_stay_text(launch):
    app = launch("date", "bayes").unfold().type("bayes.hypothesis", "<=50K }\\").type("bayes.positive", "R&D")
    assert app.text("bayes.heading") == "Given “R&D”, the chance of “<=50K }\\” goes from 30% to 88.5%"
    assert "P(<=50K }\\ | R&D)" in app.text("bayes.steps")


@pytest.mark.parametrize(
    ("rate", "right", "up", "expected"),
    [("prior", 0.2, 0, 0.5), ("sensitivity", 0, -0.3, 0.6), ("false_positive_rate", 0, 0.35, 0.4)],
)
def test_dragging_the_square_is_one_undo_step(launch, rate, right, up, expected):
    app = launch("date", "bayes")
    square, before = app.widget("bayes.square"), figures(app)
    start, size = square.handles()[rate].toPoint(), square.square().width()
    app.drag_pixels(square, start, start + QPoint(round(right * size), round(-up * size)))
    assert app.text(f"bayes.{rate}") == f"{expected:.0%}"
    assert figures(app.menu("edit.undo")) == before


def test_an_impossible_result_and_an_impossible_rate(launch):
    app = launch("date", "bayes").type("bayes.sensitivity", 0).type("bayes.false_positive_rate", 0)
    assert "undefined" in app.text("bayes.heading")
    assert not app.widget("bayes.carry").isEnabled()
    assert "at most 100%" in app.type("bayes.prior", 130).message
    assert app.text("bayes.prior") == "30%"


def test_a_level_of_the_open_data(launch):
    app = launch("date", "bayes").choose("bayes.preset", "data")
    app.choose("bayes.class", "Yes").choose("bayes.value", "Sunny")
    assert app.text("bayes.posterior") == "40.0%"
    assert app.choose("bayes.column", "Temp").choose("bayes.value", "Mild").text("bayes.posterior") == "66.7%"


def test_any_word_of_the_open_data(launch):
    app = launch("mail", "bayes").choose("bayes.preset", "data")
    line = app.widget("bayes.value").lineEdit()
    for word in ("Bitcoin", "zzqx"):
        line.selectAll()
        QTest.keyClicks(line, word)
        QTest.keyClick(line, Qt.Key.Key_Return)
        assert "contains “bitcoin”" in app.text("bayes.caption")
    assert "No training row has “zzqx”" in app.message
    assert line.text() == "bitcoin"


def test_rates_are_not_called_the_datas_once_the_split_has_changed(launch):
    app = launch("heart", "bayes").choose("bayes.preset", "data").choose("bayes.column", "chest pain")
    before = figures(app)
    assert app.click("bayes.carry").widget("bayes.preset").currentText() == "From the open data"
    app.click("bayes.restart").workspace.set({"settings.seed": 1}, "Seed")
    assert app.widget("bayes.preset").currentText() == "Your own figures"
    assert figures(app.choose("bayes.preset", "data")) != before
    assert app.widget("bayes.column").currentText() == "chest pain"
