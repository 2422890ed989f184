import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gnb_desktop.study.formatting.numbers import parse_number
from gnb_desktop.ui.export.pictures import svg_of
from tests.driver import LEFT
from tests.spoilers import texts_in
from tests.strokes import PLAIN, strokes_of

Key = Qt.Key


def click_picture(app, id, place, act=QTest.mouseClick):
    gallery = app.widget(id)
    act(gallery, LEFT, pos=gallery.box(place).center().toPoint())
    return app.wait()


def press(app, id, *keys):
    for key in keys:
        QTest.keyClick(app.widget(id), key)
    return app.wait()


def test_each_digit_is_drawn_with_the_mouse_and_read(launch):
    app = launch("digits", "explain")
    for digit, path in PLAIN.items():
        assert app.click("explain.draw").text("explain.heading") == "With nothing drawn, the priors decide"
        app.draw(strokes_of(path))
        assert app.text("explain.heading").startswith(f"Your drawing: class {digit},")
        bars = app.widget("explain.posteriors").bars
        assert len(bars) == 10 and max(bars, key=lambda bar: bar[1])[0] == int(digit)
    assert len(app.workspace.project.table) == 1797


@pytest.mark.parametrize("size", [(1366, 768), (1024, 600)])
def test_the_posteriors_move_during_a_stroke_while_the_pad_holds_still(launch, size):
    app = launch("digits", "explain", size=size)
    pad, bars, seen = app.widget("explain.pad"), app.widget("explain.posteriors"), []
    pad.drawn.connect(lambda: seen.append((tuple(bars.bars), pad.mapToGlobal(pad.point(1, 1)).toTuple())))
    app.draw(strokes_of(PLAIN["3"]))
    posteriors, corners = map(set, zip(*seen, strict=True))
    assert len(posteriors) > 10 and len(corners) == 1


def test_a_stroke_is_one_undo_step(launch):
    app = launch("digits", "explain").draw(strokes_of(PLAIN["4"]))
    assert len(app.widget("explain.pad").strokes) == 2
    assert len(app.menu("edit.undo").widget("explain.pad").strokes) == 1
    assert app.menu("edit.undo").text("explain.heading").startswith("Row 1: class 0")


def test_a_drawing_is_unsaved_work(launch):
    app = launch("digits", "explain").click("explain.draw")
    assert not app.window.isWindowModified()
    assert app.draw(strokes_of(PLAIN["1"])).window.isWindowModified()


def test_a_digit_is_drawn_with_the_keyboard(launch):
    app = launch("digits", "explain")
    stem = [Key.Key_Down, Key.Key_Down, Key.Key_Left] * 3
    press(
        app,
        "explain.pad",
        Key.Key_Left,
        Key.Key_Space,
        *[Key.Key_Right] * 4,
        *stem,
        Key.Key_Down,
        Key.Key_Space,
    )
    assert app.text("explain.heading").startswith("Your drawing: class 7,")
    assert not press(app, "explain.pad", Key.Key_Delete).widget("explain.pad").strokes


def test_the_heat_map_adds_up_to_the_scores_in_the_table(launch):
    app = launch("digits", "explain", {"row": 5})
    parts = [parse_number(app.text(f"explain.{id}")) for id in ("prior_term", "pixels_for", "pixels_against")]
    lead, working = parse_number(app.text("explain.lead")), app.window.tab.working
    assert sum(parts) == pytest.approx(lead, abs=0.02)
    assert lead == pytest.approx(working.scores[9] - np.sort(working.scores)[-2], abs=0.005)
    cells = [parse_number(it) for it in texts_in(app.window.tab) if it[:1] in "+−" and len(it) == 4]
    assert len(cells) > 20 and sum(cells) == pytest.approx(sum(parts[1:]), abs=0.5)
    app.choose("explain.second", app.widget("explain.second").values[1])
    assert parse_number(app.text("explain.picture_score")) == pytest.approx(working.scores[9], abs=0.005)
    app.click_pixel("explain.heat_map", 20).choose("explain.show", "table")
    assert app.rows("explain.table")[64][0] == "pixel_7_7" and not app.window.control("explain.pad")
    assert app.workspace.project.view.explain.factor == "factor[pixel_2_4]"


def test_a_click_flips_a_pixel_and_another_flips_it_back(launch):
    app = launch("digits", "explain", {"row": 649})
    before = app.text("explain.heading")
    assert "class 9" in before and "class 3" in app.click_pixel("explain.seen", 18).text("explain.heading")
    assert app.text("explain.pixel").startswith("pixel_2_2 = 0 has likelihood")
    assert press(app, "explain.seen", Key.Key_Space).text("explain.heading") == before


def test_features_compares_two_classes_pixel_by_pixel(launch):
    app = launch("digits", "features")
    assert len(app.widget("features.pictures").in_sight()) == 10
    click_picture(click_picture(app, "features.pictures", 8), "features.pictures", 3)
    app.click_pixel("features.odds", 5 * 8 + 2)
    assert app.text("features.heading") == "Ink at pixel_5_2 favours 8 over 3"
    assert (app.text("features.inked[3]"), app.text("features.inked[8]")) == ("7.1%", "75.8%")
    assert "pixel_5_3" in press(app, "features.odds", Key.Key_Right).text("features.heading")
    before = app.widget("features.pictures").in_sight()[3].image
    app.type("settings.numbers.threshold", 0)
    assert app.workspace.analysis.test.correct == 383
    assert app.widget("features.pictures").in_sight()[3].image != before
    assert app.choose("settings.numbers.family", "counts").workspace.analysis.test.correct == 409


def test_data_shows_a_gallery_that_filters_and_leads_to_explain(launch):
    app = launch("digits", "data")
    gallery = app.widget("data.gallery")
    assert gallery.count == 1797 and len(gallery.in_sight()) < 200
    assert press(app, "data.gallery", Key.Key_End).text("data.explain") == "Explain row 1,797"
    assert 1796 in gallery.in_sight()
    app.click("data.mistakes")
    assert gallery.count == 180 and all(it.marked for it in gallery.in_sight().values())
    assert click_picture(app, "data.gallery", 1).text("data.explain") == "Explain row 6"
    assert (
        click_picture(app, "data.gallery", 1, QTest.mouseDClick).text("explain.heading").startswith("Row 6:")
    )


def test_a_cell_of_the_confusion_matrix_shows_its_digits(launch):
    app = launch("digits", "evaluate")
    matrix, analysis = app.widget("evaluate.matrix"), app.workspace.analysis
    QTest.mouseClick(matrix, LEFT, pos=matrix.cell_rect(8, 1).center().toPoint())
    rows = app.wait().widget("evaluate.gallery").rows
    assert app.text("evaluate.pictured") == "Truly 8, predicted 1" and len(rows) == analysis.test.matrix[8, 1]
    assert {*analysis.y.codes[rows]} == {8} and np.isin(rows, analysis.split.test).all()
    assert svg_of(app.widget("evaluate.gallery")).count(b"<image") == len(rows)
    click_picture(app, "evaluate.gallery", 0, QTest.mouseDClick)
    assert app.text("explain.caption") == "A mistake: this test row’s class is 8."


def test_other_tables_offer_no_pictures(launch):
    wanted = {"data.page": "pictures", "features.show": "pictures", "explain.show": "picture"}
    app = launch("iris", "data", wanted | {"explain.drawn": True})
    assert app.widget("data.table") and not app.window.control("data.page[pictures]")
    assert app.go("features").widget("features.plot")
    assert app.go("explain").widget("explain.table") and not app.window.control("explain.draw")
    assert not app.go("evaluate").window.control("evaluate.gallery")
