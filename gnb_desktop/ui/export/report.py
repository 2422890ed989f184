"""The report to hand in. Its figures are those of the real tabs, drawn offscreen in the light theme."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt

from gnb_desktop import __version__
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.project import Project
from gnb_desktop.study.report import markup, sections
from gnb_desktop.study.report.lessons import answers
from gnb_desktop.study.topics.bayes import BayesView
from gnb_desktop.study.view import TABS, TabName
from gnb_desktop.ui import theme
from gnb_desktop.ui.export.documents import picture_of, save_document
from gnb_desktop.ui.frame.desk import make_tab
from gnb_desktop.ui.plots.figure import Figure
from gnb_desktop.ui.style import apply_theme, style_sheet
from gnb_desktop.ui.tab import Tab
from gnb_desktop.ui.workspace import Workspace
from gnb_desktop.work import Job, Progress

_TAB_SIZE = (1080, 600)


def write_report(project: Project, analysis: Analysis, path: Path) -> Job[None]:
    apply_theme(theme.THEMES["light"])
    blocks = [
        markup.paragraph(f"Made with gnb-desktop {__version__}.", muted=True),
        *sections.data(analysis),
        *sections.settings(analysis),
        *sections.metrics(analysis),
        *sections.calculation(analysis, project.view),
        *answers(project),
        markup.heading("Figures"),
    ]
    # Bayes’ rule has nothing to do with the data, so it is in the report only if it was used.
    used = project.view.tab == "bayes" or project.view.bayes != BayesView()
    names = [name for name in TABS if name != "data" and (used or name != "bayes")]
    for done, name in enumerate(names):
        blocks += _figures(name, project, analysis)
        yield Progress(done / len(names))
    save_document(markup.page(f"Naive Bayes: {project.table.name}", blocks), path)


def _figures(name: TabName, project: Project, analysis: Analysis) -> list[str]:
    workspace = Workspace(project.changed({"tab": name}), analysis)
    tab = make_tab(name, workspace)
    try:
        tab.setStyleSheet(style_sheet())
        tab.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        tab.resize(*_TAB_SIZE)
        tab.show()
        tab.refresh()
        workspace.jobs.wait()
        return [] if tab.misfit(analysis) else list(_described(tab))
    finally:
        workspace.shut_down()
        tab.close()
        tab.deleteLater()


def _described(tab: Tab) -> Iterator[str]:
    yield markup.heading(tab.heading.text(), 3)
    figures = [figure for figure in tab.findChildren(Figure) if figure.isVisible()]
    yield f"<p>{' '.join(map(picture_of, figures))}</p>"
    for figure in figures:
        yield markup.paragraph(figure.accessibleDescription(), muted=True)
