"""Lessons on paper: a student's answers, a worksheet, and its key."""

from collections.abc import Callable, Iterator, Sequence

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report import markup
from gnb_desktop.study.lessons.open_questions import covered_on_paper
from gnb_desktop.study.lessons.steps.covers import Cover
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import marked_up
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Lesson
from gnb_desktop.study.state.lesson_run import Answer, LessonRun, verdict_in_words
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS
from gnb_desktop.work import Job, drain

_LINE = "_" * 44
_WRITTEN_LINES = 5


def answers(project: Project) -> Iterator[str]:
    """Yield the report's blocks for a student's answers, with no right answer to an open question."""
    if (run := project.lesson) is None:
        return
    yield markup.heading(f"Lesson: {run.lesson.title}")
    yield from drain(answer_blocks(run, project.table))


def answer_blocks(run: LessonRun, table: Table | None) -> Job[list[str]]:
    """Return HTML blocks with each question of a run, its answer and the attempts that led to it."""
    blocks, known = [markup.paragraph(f"{run.done} of {run.questions} questions finished.")], None
    for index, step in enumerate(run.lesson.steps):
        if step.kind == "read":
            continue
        try:
            page = yield from page_of(run.lesson, index, table, known, run.seed)
            question = f"{page.text}<br>{page.question}" if step.on_paper else page.question
            parts, known = [line.quantity.label for line in page.parts], page.end.analysis
        except InputError:
            # An answer can still be read when its step no longer works.
            question, parts = marked_up(step.question), []
        answer = run.answer(index)
        given = f"<b>{markup.as_html(answer.given)}</b> · " if answer and answer.given else ""
        if answer and step.written:
            given = "".join(f"{markup.as_html(line)}<br>" for line in answer.given.strip().split("\n"))
        blocks += [
            markup.heading(f"{index + 1}. {step.title}", 3),
            f"<p>{question}</p><p>{given}{markup.as_html(verdict_in_words(answer))}</p>",
            markup.bullets(_attempts(answer, parts) if answer and len(answer.attempts) > 1 else ()),
        ]
    return blocks


def _attempts(answer: Answer, parts: Sequence[str]) -> list[str]:
    labels: dict[int | None, str] = {index: f"{label}: " for index, label in enumerate(parts)}
    typed = (each for each in answer.attempts if each.text)
    return [f"{'✓' if a.right else '✗'} {labels.get(a.part, '')}{a.text}" for a in typed]


def worksheet(
    lesson: Lesson,
    worked: Sequence[Page],
    typeset: Callable[[Sequence[str]], str],
    screen: Callable[[Page, Cover], str],
    key: bool,
) -> str:
    """Return a worksheet or its key. `typeset` pictures a formula's lines, and `screen` a step's tab."""
    blocks = [markup.paragraph(lesson.summary), *worksheet_blocks(worked, typeset, screen, key)]
    return markup.page(f"{lesson.title}: answer key" if key else f"{lesson.title}: worksheet", blocks)


def worksheet_blocks(
    worked: Sequence[Page],
    typeset: Callable[[Sequence[str]], str],
    screen: Callable[[Page, Cover], str],
    key: bool,
) -> list[str]:
    blocks = ["" if key else f"<p><br>Name: {_LINE}</p>"]
    for page, cover in ((each, Cover()) for each in worked) if key else covered_on_paper(worked):
        project = page.start.project
        tab, has_data = TABS[project.view.tab], project.view.tab != "bayes" and page.step.uses_data
        where = f"The {tab} tab, on {project.table.name}" if has_data else f"The {tab} tab"
        blocks += [
            markup.heading(f"{page.index + 1}. {page.step.title}", 3),
            markup.paragraph(where, muted=True)
            if key
            else ("" if page.step.on_paper else f"<p>{screen(page, cover)}</p>"),
            f"<p>{page.text}</p>",
            f"<p>{typeset(page.formula)}</p>" if page.formula else "",
            *(_question(page, key) if page.step.kind != "read" else ()),
        ]
    return blocks


def _question(page: Page, key: bool) -> Iterator[str]:
    yield f"<p>{page.question}</p>"
    for choice in page.choices:
        yield markup.paragraph(f"{'☑' if key and choice == page.answer else '☐'} {choice}")
    if page.step.written and key:
        yield f"<p><b>A written answer.</b> <i>{page.why}</i></p>"
    elif page.step.written:
        yield from [f"<p><br>{_LINE * 2}</p>"] * _WRITTEN_LINES
    elif key:
        yield f"<p><b>{page.answer_label}: {markup.as_html(page.answer)}</b></p>"
        yield markup.bullets(page.solution if page.parts else ())
        yield f"<p><i>{page.why}</i></p>"
    elif page.step.kind == "goal":
        yield f"<p><br>On paper, mark the picture or say what you would do: {_LINE}</p>"
    elif not page.choices:
        yield f"<p><br>Answer: {_LINE}</p>"
