"""A lesson as a worksheet or an answer key, and homework in several versions, to print."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QTableView

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report.lessons import worksheet, worksheet_blocks
from gnb_desktop.study.homework.homework import Homework, VariantPages, copy_of
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.working_out import all_pages
from gnb_desktop.study.state.homework_rules import MOST_VERSIONS
from gnb_desktop.study.state.project import Project
from gnb_desktop.ui.export.documents import drawn_tab, picture_of, save_document, save_parts
from gnb_desktop.ui.lessons.player.focus import focus_tab
from gnb_desktop.ui.styling import theme
from gnb_desktop.ui.styling.style import apply_theme
from gnb_desktop.ui.styling.veil import set_cover
from gnb_desktop.ui.widgets.formula import Formula
from gnb_desktop.work import Job, Progress, drain

_WIDTH, _HEIGHT, _ROW_HEIGHT = 1000, 540, 48
_HEIGHTS = {"data": 620}
# A step that lists what it shows needs less room, and two can then share a page.
_NARROWED_HEIGHTS = _HEIGHTS | {"features": 420}


def write_worksheet(project: Project, path: Path, key: bool) -> Job[None]:
    if project.lesson is None:
        raise InputError("There is no lesson in this project.")
    apply_theme(theme.THEMES["light"])
    worked = yield from all_pages(project.lesson.lesson, project.table, project.lesson.seed)
    save_document(worksheet(project.lesson.lesson, worked, _typeset, _screen, key), path)


def write_versions(homework: Homework, table: Table | None, count: int, path: Path) -> Job[None]:
    """Write versions of homework, each from a new page, and then their keys."""
    if not 1 <= count <= MOST_VERSIONS:
        raise InputError(f"There can be from 1 to {MOST_VERSIONS} versions.")
    apply_theme(theme.THEMES["light"])
    parts = {}
    # The sheets come from the copy, whose covers hide every answer.
    for key, pages in enumerate(
        (VariantPages(drain(copy_of(homework, table)), table), VariantPages(homework, table))
    ):
        screen = _once_each(_screen)
        for number in range(1, count + 1):
            worked = [drain(pages.of_student(f"version {number}", i)) for i in range(len(homework.steps))]
            title = (
                f"{homework.title}: key to version {number}" if key else f"{homework.title}: version {number}"
            )
            parts[title] = worksheet_blocks(worked, _typeset, screen, bool(key))
            yield Progress(1 if key else number / count)
    save_parts(homework.title, parts, path)


def _once_each(screen: Callable[[Page, Cover], str]) -> Callable[[Page, Cover], str]:
    """Return `screen` with a memory, since a step that does not vary is the same page in every version."""
    drawn: dict[tuple[int, Cover], str] = {}

    def remembered(page: Page, cover: Cover) -> str:
        if (key := (id(page.start), cover)) not in drawn:
            drawn[key] = screen(page, cover)
        return drawn[key]

    return remembered


def _screen(page: Page, cover: Cover) -> str:
    """Return a picture of a step’s tab as the student first sees it, under a cover."""
    project = page.start.project
    height = (_NARROWED_HEIGHTS if page.step.show else _HEIGHTS).get(project.view.tab, _HEIGHT)
    with drawn_tab(project, page.start.analysis, _WIDTH, height) as tab:
        if covers := cover != Cover():
            set_cover(tab, lambda: cover)
        focus_tab(tab, page, cover if covers else None)
        if page.step.show and (table := tab.findChild(QTableView, "data.table")):
            tab.resize(_WIDTH, min(height, _ROW_HEIGHT * (table.model().rowCount() + 3)))
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        tab.setAccessibleName(f"The screen at step {page.index + 1}")
        return picture_of(tab, widest=540)


def _typeset(lines: Sequence[str]) -> str:
    formula = Formula(*lines, centred=False)
    formula.setAccessibleName(formula.text())
    formula.resize(formula.sizeHint())
    return picture_of(formula)
