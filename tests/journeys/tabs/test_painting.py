import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis

from gnb_desktop.data.canvas import PRESETS
from gnb_desktop.study.state.view import View
from gnb_desktop.study.storage.project_file import load_project
from gnb_desktop.study.topics.boundary.painting import canvas_project
from gnb_desktop.ui.export.pictures import svg_of
from gnb_desktop.ui.export.report_process import save_report
from gnb_desktop.work import drain
from tests.driver import LEFT, _move, _pixel
from tests.journeys.lessons.test_lessons_played import paint_xor
from tests.tables import numbers
from tests.unsaved import take_remedy

PLOT = "boundary.plot"
PETALS = {"boundary.across": "petal length", "boundary.up": "petal width"}


@pytest.fixture
def canvas(launch):
    return lambda preset, changes=None, **size: launch(
        canvas_project(preset, View()), "boundary", changes, **size
    )


def points(app, name=None):
    table = app.workspace.project.table
    xy = np.column_stack([table["x"].numbers, table["y"].numbers])
    return xy[[name in (None, table["class"].cell(row)) for row in range(len(table))]]


def frame(plot):
    return plot.canvas.mapToGlobal(_pixel(plot, (0, 0))), plot.canvas.mapToGlobal(_pixel(plot, (5, 2)))


def test_the_tools_show_only_once_painting_is_switched_on(launch):
    app = launch("iris", "boundary")
    ids = ("boundary.tool", "boundary.brush", "boundary.preset", "boundary.probe")
    assert not any(map(app.window.control, (*ids, "boundary.rivals", "boundary.rival_maps")))
    assert not app.widget(PLOT).margins[0].isVisible()
    app.click("boundary.painting")
    assert all(map(app.window.control, ids)) and app.widget(PLOT).margins[0].isVisible()


def test_an_empty_canvas_is_painted_into_a_table_like_any_other(launch, tmp_path):
    app = launch("mail", "data").menu("file.new_canvas")
    assert app.text("boundary.heading") == "Paint points of two classes"
    still = frame(app.widget(PLOT))
    app.click_at(PLOT, (2, 3))
    assert points(app) == pytest.approx(np.array([[2, 3]]), abs=0.03) and app.text("boundary.count[A]") == "1"
    app.choose("boundary.tool", "spray").drag(PLOT, (2, 2), (3, 4))
    app.choose("boundary.brush", "B").drag(PLOT, (7, 6), (8, 8))
    assert app.text("boundary.heading") == "Naive Bayes gets 33 of 33 training points right"
    assert points(app, "B").mean(axis=0) == pytest.approx([7.5, 7], abs=0.5)
    assert frame(app.widget(PLOT)) == still
    app.choose("boundary.brush", "C").drag(PLOT, (2, 8), (3, 9)).click("boundary.split")
    assert app.text("boundary.heading") == "Naive Bayes gets 13 of 13 test points right"
    assert [cells[2] for cells in app.go("data").rows("data.table")].count("▲ C") == 16
    app.window.saving.save_to(tmp_path / "mine.gnb")
    app.wait()
    again = launch(drain(load_project(tmp_path / "mine.gnb")), "boundary")
    assert (points(again) == points(app)).all() and again.window.control("boundary.tool")


@pytest.mark.parametrize("tool", ["add", "spray", "move", "erase"])
def test_a_stroke_is_one_undo_step_and_all_follows_each_move_on_still_axes(canvas, tool):
    app = canvas("outlier", size=(1024, 600)).choose("boundary.tool", tool)
    plot, before = app.widget(PLOT), app.workspace.project.table
    view, still, shown = plot.canvas.viewport(), frame(plot), []
    path = [(9.5, 9.5), (7, 7), (5, 4), (2, 3)]
    QTest.mousePress(view, LEFT, pos=_pixel(plot, path[0]))
    for point in path[1:] if tool != "erase" else [(2.6, 3.2), (2.2, 3.1)]:
        _move(view, _pixel(plot, point), LEFT)
        drawn = plot.upright.shown[0].points[0], plot.boundary.points[0], plot.margins[0].heights
        shown.append([each.sum() for each in drawn])
        assert frame(plot) == still
    QTest.mouseRelease(view, LEFT, pos=_pixel(plot, point))
    assert np.diff(shown, axis=0).all() and frame(app.wait().widget(PLOT)) == still
    painted = app.workspace.project.table
    app.drag(PLOT, tuple(points(app, "B")[0]), (6, 6))
    assert app.menu("edit.undo").workspace.project.table is painted
    assert app.menu("edit.undo").workspace.project.table is before


def test_a_point_is_dragged_and_a_quick_stroke_erases_all_that_it_passes(canvas):
    app = canvas("outlier").choose("boundary.tool", "move").drag(PLOT, (9.5, 9.5), (8, 1))
    assert points(app, "A")[-1] == pytest.approx([8, 1], abs=0.05) and len(points(app)) == 40
    plot, y = app.choose("boundary.tool", "erase").widget(PLOT), points(app)[:, 1]
    app.drag_pixels(plot.canvas.viewport(), _pixel(plot, (0.2, 3)), _pixel(plot, (9, 3)), steps=1)
    assert np.abs(points(app)[:, 1] - 3).min() > 0.4 and len(points(app)) >= np.sum(np.abs(y - 3) > 0.6) > 5


def test_the_keyboard_adds_moves_and_erases(canvas):
    app = canvas("empty")
    plot, keys = app.widget(PLOT), Qt.Key

    def press(*pressed):
        for key in pressed:
            QTest.keyClick(plot, key)
        return points(app.wait()).tolist()

    assert press(keys.Key_Space, keys.Key_Right, keys.Key_Up, keys.Key_2, keys.Key_Return) == [
        [5, 5],
        [5.2, 5.2],
    ]
    assert app.workspace.analysis.classes == ("A", "B")
    app.choose("boundary.tool", "move")
    assert press(keys.Key_Space, *[keys.Key_Up] * 9, keys.Key_Space, keys.Key_Left) == [[5, 5], [5.2, 7]]
    assert points(app.menu("edit.undo")).tolist() == [[5, 5], [5.2, 5.2]]
    app.choose("boundary.tool", "add").click("boundary.probe")
    app.type("boundary.x", 1.25).type("boundary.y", 9).click("boundary.tap")
    assert points(app, "B").tolist() == [[5.2, 5.2], [1.25, 9]]
    app.choose("boundary.tool", "erase")
    assert press(keys.Key_Space) == [[5, 5], [5.2, 5.2]] and app.text("boundary.x") == "1.25"


def test_painting_on_the_open_table_keeps_the_split_and_leaves_other_cells_empty(launch):
    app = launch("iris", "boundary", PETALS).click("boundary.painting")
    test, still = app.workspace.analysis.split.test, frame(app.widget(PLOT))
    analysis = app.choose("boundary.brush", "virginica").click_at(PLOT, (2, 2.5)).workspace.analysis
    cells = [column.cell(150) for column in analysis.table.columns]
    assert cells[:2] == ["", ""] and cells[4] == "virginica"
    assert [float(cell) for cell in cells[2:4]] == pytest.approx([2, 2.5], abs=0.01)
    assert set(analysis.split.test) == set(test) and 150 in analysis.split.train
    assert frame(app.widget(PLOT)) == still and app.window.isWindowModified()


def test_erasing_a_class_leaves_the_points_to_paint_on(canvas):
    app = canvas("empty").drag(PLOT, (1, 1), (3, 2)).choose("boundary.brush", "B").click_at(PLOT, (8, 8))
    assert app.widget(PLOT).boundary.isVisible()
    app.choose("boundary.tool", "erase").click_at(PLOT, (8, 8))
    assert app.workspace.analysis is None and not app.widget(PLOT).boundary.isVisible()
    assert len(app.widget(PLOT).points.shown[0].data) == len(points(app)) > 1
    assert app.menu("edit.undo").widget(PLOT).boundary.isVisible()


def test_zooming_out_makes_room_for_an_outlier(canvas):
    app = canvas("blobs").wheel(PLOT, (5, 5), -5).click_at(PLOT, (18, -6))
    assert points(app)[-1] == pytest.approx([18, -6], abs=0.1)
    (_, right), (bottom, _) = app.click(f"{PLOT}.reset_zoom").widget(PLOT).box.viewRange()
    assert right > 18 and bottom < -6


@pytest.mark.parametrize(
    ("preset", "least", "most", "beaten_by"),
    [
        ("blobs", 0.95, 1, None),
        ("tilted", 0.6, 0.8, "lda"),
        ("inside", 0.99, 1, None),
        ("xor", 0.3, 0.65, "qda"),
        ("moons", 0.7, 0.9, "knn"),
        ("rare", 0.94, 0.97, None),
        ("outlier", 0.7, 0.99, None),
    ],
)
def test_each_preset_makes_its_point(canvas, preset, least, most, beaten_by):
    rivals = {"boundary.rivals": True, "compare.rivals": (beaten_by,)} if beaten_by else {}
    app = canvas("empty", rivals).choose("boundary.preset", preset)
    assert app.text("boundary.caption") == PRESETS[preset].point
    assert least <= app.workspace.analysis.train.accuracy <= most
    assert not beaten_by or app.widget("boundary.rival_maps").results[0].accuracy > 0.97
    assert not len(points(app.menu("edit.undo")))


def test_the_curves_along_the_axes_are_the_columns_own(canvas):
    app = canvas("blobs")
    for margin, values in zip(app.widget(PLOT).margins, points(app, "B").T, strict=True):
        z = (margin.values - values.mean()) / values.std(ddof=1)
        assert margin.heights[:, 1] == pytest.approx(
            np.exp(-(z**2) / 2) / values.std(ddof=1) / np.sqrt(2 * np.pi)
        )


def test_invented_points_have_the_spread_but_not_the_tilt(canvas):
    app = canvas("tilted").click("boundary.more").click("boundary.invented")
    real, invented = points(app, "A"), app.widget(PLOT).invented.shown[0].data
    assert np.corrcoef(real.T)[0, 1] > 0.95 and abs(np.corrcoef(invented.T)[0, 1]) < 0.3
    assert invented.std(axis=0) == pytest.approx(real.std(axis=0), rel=0.25)
    assert not app.click("boundary.invented").widget(PLOT).invented.shown


def test_the_rivals_are_refitted_on_the_two_columns(launch):
    app = launch("iris", "boundary", PETALS).click("boundary.more").click("boundary.rivals")
    analysis, maps = app.workspace.analysis, app.widget("boundary.rival_maps")
    xy = np.column_stack([analysis.table[name].numbers for name in PETALS.values()])
    (train, test), y = (analysis.split.train, analysis.split.test), analysis.y.codes
    for result, peer in zip(
        maps.results, (LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis), strict=True
    ):
        peer = peer(store_covariance=True).fit(xy[train], y[train])
        grid = np.dstack(np.meshgrid(result.map.x, result.map.y)).reshape(-1, 2)
        assert np.mean(peer.predict(grid) == result.map.label.ravel()) > 0.995
        assert result.accuracy == peer.score(xy[test], y[test])
        away = result.ellipses[1] - peer.means_[1][:, None]
        shape = peer.covariance_ if result.id == "lda" else peer.covariance_[1]
        assert (away * np.linalg.solve(shape, away)).sum(axis=0) == pytest.approx(4)
    app.click("boundary.rival[joint]").click("boundary.rival[lda]")
    assert app.workspace.project.view.compare.rivals == ("qda", "joint")
    assert "Joint table: It needs a category column." in maps.accessibleDescription()
    assert b"QDA" in svg_of(maps)


def test_the_rivals_catch_up_with_a_stroke(canvas):
    app = canvas("blobs", {"boundary.rivals": True, "compare.rivals": ("qda",)}).drag(PLOT, (1, 9), (4, 9))
    ring = app.wait().widget("boundary.rival_maps").results[0].ellipses[0]
    assert ring[:, :-1].mean(axis=1) == pytest.approx(points(app, "A").mean(axis=0))


def test_a_large_table_is_not_painted_on_and_a_slow_rival_says_so(launch):
    app = launch(numbers(200_000, 2), "boundary", {"boundary.rivals": True, "compare.rivals": ("lda", "knn")})
    lda, knn = app.widget("boundary.rival_maps").results
    assert lda.map is not None and "too long" in knn.problem
    assert not app.widget("boundary.painting").isEnabled()


PAINTING_WINDOW = """
import sys
from PySide6.QtWidgets import QApplication
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.lessons.player import player
from gnb_desktop.ui.session import recovery
from gnb_desktop.ui.state.workspace import Workspace
from gnb_desktop.ui.window import Window
from tests.driver import Driver

# Only the end of a stroke can keep it, however slow the machine is.
recovery._PAUSE_MS = player._KEEP_MS = 600_000
qt, window = QApplication([]), Window(Workspace.of(Project.for_example("heart")))
window.resize(1366, 768)
window.show()
app = Driver(window).menu(sys.argv[1]).choose("boundary.tool", "spray").drag("boundary.plot", (1, 8), (2, 9))
table = window.workspace.project.table
window.workspace.jobs.wait()
print(table["x"].numbers.tolist(), flush=True)
input()
"""


def painted_and_killed(command_id):
    """Return the x of each point that another process had when it was killed, just after a stroke."""
    command, pipe = [sys.executable, "-c", PAINTING_WINDOW, command_id], subprocess.PIPE
    with subprocess.Popen(command, cwd=Path(__file__).parents[3], stdin=pipe, stdout=pipe) as child:
        said = child.stdout.readline()
        child.kill()
    return json.loads(said)


def test_a_canvas_comes_back_after_a_kill_even_with_one_class(launch):
    painted = painted_and_killed("file.new_canvas")
    app = take_remedy(launch().menu("file.recover"), "Recover it")
    assert points(app)[:, 0].tolist() == painted and len(painted) == 16
    assert len(app.widget(PLOT).points.shown[0].data) == 16 and app.window.control("boundary.tool")


def test_what_is_painted_in_a_lesson_comes_back_after_a_kill(launch):
    painted = painted_and_killed("lesson.break-the-model")
    app = launch().menu("lesson.break-the-model")
    assert points(app)[:, 0].tolist() == painted and len(painted) == 136


def test_a_stroke_on_a_table_that_is_fitted_in_the_background_is_still_one_step(launch):
    app = launch(numbers(300, 600), "boundary").click("boundary.painting")
    table, start, end = app.workspace.project.table, *np.transpose(app.widget(PLOT).in_sight)
    app.drag(PLOT, tuple(0.8 * start + 0.2 * end), tuple(0.3 * start + 0.7 * end))
    assert len(app.workspace.analysis.table) == 306
    assert app.menu("edit.undo").workspace.project.table is table


def test_the_report_shows_the_canvas_and_the_rivals(canvas, tmp_path):
    app = canvas("tilted", {"boundary.rivals": True, "compare.rivals": ("lda",)})
    drain(save_report(app.workspace.project, tmp_path / "report.html"))
    assert "LDA: 99.2%" in (tmp_path / "report.html").read_text(encoding="utf-8")


def at_step(app, number):
    return app.click(f"lesson.dot.{number - 1}")


def test_x_stays_across_on_a_lesson_s_canvas_however_telling_y_is(launch):
    app = launch().menu("lesson.break-the-model")
    for number in (4, 8, 7):
        assert at_step(app, number).widget(PLOT).accessibleDescription().startswith("y against x")
    for start, end in ((8, 8), (9, 9)), ((8, 1), (9, 2)):
        assert app.drag(PLOT, start, end).widget(PLOT).accessibleDescription().startswith("y against x")


def test_a_step_s_painting_is_there_on_coming_back_whether_or_not_it_reached_the_goal(launch):
    app = at_step(launch().menu("lesson.break-the-model"), 7).drag(PLOT, (8, 8), (9, 9))
    begun = points(app).tolist()
    assert len(begun) > 16 and points(app.click("lesson.next").click("lesson.back")).tolist() == begun
    paint_xor(app)
    assert "✓" in app.wait().text("lesson.feedback")
    done = points(app.drag(PLOT, (2, 2), (2.2, 2.2))).tolist()
    assert points(at_step(at_step(app, 1), 7)).tolist() == done
    app.click("lesson.next")
    assert points(at_step(launch().menu("lesson.break-the-model"), 7)).tolist() == done


def test_seeing_the_solution_does_not_replace_the_painting(launch):
    app = at_step(launch().menu("lesson.break-the-model"), 7).drag(PLOT, (8, 8), (9, 9))
    own = points(app).tolist()
    app.window.lessons.view.player.give_up()
    assert points(app.wait()).tolist() != own
    assert points(app.click("lesson.next").click("lesson.back")).tolist() == own
    assert points(app.click("lesson.return")).tolist() != own


def test_the_outlier_counts_as_found_after_a_wrong_point_was_erased(launch):
    app = at_step(launch().menu("lesson.break-the-model"), 2)
    app.click_at(PLOT, tuple(points(app, "A")[0]))
    assert len(points(app)) < 40
    assert not app.window.lessons.view.run.settled
    assert "✓" in app.click_at(PLOT, (9.5, 9.5)).text("lesson.feedback")
