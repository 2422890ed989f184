"""A lesson as a worksheet or an answer key, to print."""

from collections.abc import Sequence
from pathlib import Path

from gnb_desktop.data.table import Table
from gnb_desktop.study.lessons.lesson import Lesson
from gnb_desktop.study.lessons.pages import Page, page_of
from gnb_desktop.study.report.lessons import worksheet
from gnb_desktop.ui import theme
from gnb_desktop.ui.export.documents import picture_of, save_document
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.work import Job, stage


def work_through(lesson: Lesson, table: Table) -> Job[list[Page]]:
    worked, steps = [], len(lesson.steps)
    for index in range(steps):
        worked.append((yield from stage(page_of(lesson, index, table), index / steps, (index + 1) / steps)))
    return worked


def save_worksheet(lesson: Lesson, worked: Sequence[Page], path: Path, key: bool) -> None:
    on_screen = theme.now()
    theme.use(theme.THEMES["light"])
    try:
        html = worksheet(lesson, worked, _typeset, key)
    finally:
        theme.use(on_screen)
    save_document(html, path)


def _typeset(lines: Sequence[str]) -> str:
    formula = Formula(*lines, centred=False)
    formula.setAccessibleName(formula.text())
    formula.resize(formula.sizeHint())
    return picture_of(formula)
