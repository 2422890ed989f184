"""What counts as work, as opposed to looking around."""

from gnb_desktop.study.project import Project


def same_work(a: Project, b: Project) -> bool:
    return _same_table_and_answers(a, b) and (a.settings, a.view.bayes) == (b.settings, b.view.bayes)


def only_tried_out(now: Project, opened: Project) -> bool:
    """Whether this is still the bundled example that was opened, with no more than its controls moved."""
    return now.table.example is not None and _same_table_and_answers(now, opened)


def _same_table_and_answers(a: Project, b: Project) -> bool:
    return a.table is b.table and a.lesson == b.lesson
