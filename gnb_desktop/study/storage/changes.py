"""What counts as work, as opposed to looking around."""

from gnb_desktop.data.examples import EXAMPLES, load_example
from gnb_desktop.study.state.project import Project


def same_work(a: Project, b: Project) -> bool:
    return a.table is b.table and _inputs(a) == _inputs(b) and _answers(a) == _answers(b)


def only_tried_out(project: Project) -> bool:
    """Return whether a project is a bundled example with no more than its controls moved.

    Answers to a lesson on examples are kept in the user's folder, so they do not count.
    """
    table = project.table
    return table.example in EXAMPLES and table is load_example(table.example)


def _inputs(project: Project) -> object:
    return project.settings, project.pins, project.view.bayes, project.view.explain.strokes


def _answers(project: Project) -> object:
    """Return a lesson's answers, or None without any: starting or paging through a lesson is not work."""
    run = project.lesson
    return (run.lesson, run.answers, run.unchecked) if run and (run.answers or run.unchecked) else None
