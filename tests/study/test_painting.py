import numpy as np
import pytest

from gnb_desktop.data.importing.load import load
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.lessons.authoring.drafting import captured, with_ending
from gnb_desktop.study.lessons.steps.states import applied, canvas_origin, difference, start_of
from gnb_desktop.study.state.lesson import Step
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.boundary.painting import add_points, erase_points, move_point, scatter
from gnb_desktop.work import drain

XY = ("x", "y")


def test_a_point_joins_its_class_however_the_file_spells_its_cells(write):
    rows = [
        "x;y;weight;class",
        "1,5;2;2;1",
        "2,5;oops;1;1",
        "3,5;4,5;3;0",
        *(f"{n},5;{n},25;1;0" for n in range(30)),
    ]
    project = Project.for_table(drain(load(write("rows.csv", "\n".join(rows)))))
    project = project.changed(
        {"settings.weights": "weight", "settings.target": "class", "settings.test_size": 0.0}
    )
    project = move_point(add_points(project, XY, np.array([[7.25, 1.125]]), "1"), XY, 0, (0.75, 2.375))
    found = scatter(project, XY)
    assert found.xy[:, [0, -1]].T.tolist() == [[0.75, 2.375], [7.25, 1.125]]
    assert found.classes == ("0", "1") and found.codes[-1] == 1 and 1 not in found.rows
    assert drain(analyse(project.table, project.settings)).train.total == 37


def test_a_state_holds_what_was_painted():
    base = applied(canvas_origin(), {"canvas": "outlier"})
    project = add_points(erase_points(base, np.array([3, 19])), XY, np.array([[1.0, 2.0]]), "C")
    assert difference(project, base) == {"erased": [3, 19], "points": [[1, 2, "C"]]}
    moved = move_point(project, XY, 5, (9.0, 9.0))
    again = applied(base, difference(moved, base))
    assert (scatter(again, XY).xy == scatter(moved, XY).xy).all()
    assert (scatter(again, XY).codes == scatter(moved, XY).codes).all()


def test_the_editor_captures_a_painted_canvas_as_a_step_that_needs_no_project():
    painted = erase_points(applied(canvas_origin(), {"canvas": "outlier"}), np.array([19]))
    step = captured(Step("Mine", example="iris"), painted)
    start = start_of(step, None)
    assert not step.needs_table and (scatter(start, XY).xy == scatter(painted, XY).xy).all()
    solved = add_points(start, XY, np.array([[1.0, 2.0]]), "B")
    assert with_ending(step, solved, start).then == {"points": [[1, 2, "B"]]}


@pytest.mark.parametrize(
    ("state", "cause"),
    [
        ({"canvas": "stars"}, "no canvas called “stars”"),
        ({"canvas": "xor", "erased": [120]}, "no row 120"),
        ({"points": [[1, "two", "A"]]}, r"points\[0\]\[1\]"),
        ({"points": [[1, float("nan"), "A"]]}, "“points ▸ 1 ▸ 2” must be at"),
        ({"points": [[1, 2, "A"]] * 5001}, "the limit is 5,000"),
    ],
)
def test_a_faulty_canvas_is_refused_with_its_cause(state, cause):
    with pytest.raises(InputError, match=cause):
        applied(canvas_origin(), state)


def test_an_example_cannot_be_painted_on_by_a_state():
    with pytest.raises(InputError, match="names a canvas"):
        applied(Project.for_example("iris"), {"points": [[1, 2, "A"]]})
