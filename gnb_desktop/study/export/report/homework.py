"""Homework as documents: a hand-in's report, a student's feedback, and the class's marks as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from gnb_desktop.data.column import Column, encode
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report import markup
from gnb_desktop.study.export.spreadsheet import save_csv
from gnb_desktop.study.formatting.numbers import short
from gnb_desktop.study.homework.gradebook import Gradebook, Student
from gnb_desktop.study.homework.hand_in import HandIn, Try, file_stem
from gnb_desktop.study.homework.homework import VariantPages
from gnb_desktop.study.homework.marking import Paper
from gnb_desktop.study.lessons.steps.answers.checking import Mark
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.state.lesson import State, Step
from gnb_desktop.study.state.view import CERTAIN
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.topics.evaluate.threshold import threshold_text
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, Progress, stage


def hand_in_report(hand_in: HandIn) -> str:
    """Return a page that starts with the name, the date and the score, and then has every try."""
    return markup.page(hand_in.sitting.name, hand_in_blocks(hand_in))


def hand_in_blocks(hand_in: HandIn) -> list[str]:
    blocks = [
        _who_and_when(hand_in.sitting.student, hand_in),
        f"<p><b>{markup.as_html(hand_in.score)}</b></p>",
    ]
    blocks.append(markup.heading(hand_in.title))
    for reply in hand_in.replies:
        blocks += [markup.heading(f"{reply.step}. {reply.title}", 3), markup.paragraph(reply.question)]
        blocks += [_lines(try_in_words(each)) for each in reply.tries] or [markup.paragraph("Not answered")]
    return blocks


def try_in_words(attempt: Try) -> str:
    sign = "" if attempt.right is None else "✓ " if attempt.right else "✗ "
    return sign + (attempt.text or "; ".join(_changes(attempt.state or {})) or "The screen as it started")


def _changes(state: State, depth: int = 3) -> Iterator[str]:
    """Yield the controls that are set for a goal, each with its value."""
    for name, value in state.items():
        if isinstance(value, dict) and depth:
            yield from _changes(value, depth - 1)
        elif name == "row" and isinstance(value, int):
            yield f"row = {value + 1}"
        elif name == "log_odds" and isinstance(value, int | float):
            yield f"threshold = {threshold_text(max(value, -CERTAIN))}"
        elif name != "feature":
            yield f"{clipped(name.replace('_', ' '))} = {clipped(_value_text(value), 80)}"


def _value_text(value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or "none"
    return short(value) if isinstance(value, float) else str(value)


def _who_and_when(student: str, hand_in: HandIn) -> str:
    return markup.paragraph(f"Id {student} · {hand_in.when}")


def _lines(text: str) -> str:
    return f"<p>{'<br>'.join(map(markup.as_html, text.strip().splitlines()))}</p>"


def save_feedback(book: Gradebook, table: Table | None, folder: Path) -> Job[int]:
    """Write a web page for each student, with their own answers and marks only. Return how many."""
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} could not be made: {error.strerror}. Choose another place.") from error
    pages, taken = VariantPages(book.homework, table), set[str]()
    for done, (student, paper) in enumerate((it, it.paper) for it in book.students if it.paper):
        share = done / len(book.papers)
        html = yield from stage(_feedback(book, student, paper, pages), share, share)
        name = file_stem(replace(paper.hand_in.sitting, name=student.name, student=student.id))
        name += f" {done}" if name.casefold() in taken else ""
        taken.add(name.casefold())
        with replacing(folder / f"{name}.html") as file:
            file.write(html.encode())
        yield Progress((done + 1) / len(book.papers))
    return len(book.papers)


def _feedback(book: Gradebook, student: Student, paper: Paper, pages: VariantPages) -> Job[str]:
    sitting, homework = paper.hand_in.sitting, book.homework
    score = f"<p><b>Score: {book.total(paper):g} of {homework.out_of:g}</b></p>"
    blocks = [_who_and_when(student.id, paper.hand_in), score, markup.heading(homework.title)]
    for index in homework.questions:
        blocks += _marked_question(book, paper, (yield from pages.of_student(sitting.student, index)))
    return markup.page(student.name, blocks)


def _marked_question(book: Gradebook, paper: Paper, page: Page) -> Iterator[str]:
    index, result = page.index, paper.results[page.index]
    points, full = book.points(paper, index), book.homework.rules.points[index]
    earned = "not marked yet" if points is None else f"{points:g} of {full:g}"
    yield markup.heading(f"{index + 1}. {page.step.title}: {earned}", 3)
    yield f"<p>{page.text}</p><p>{page.question}</p>"
    if own := "; ".join(_changes(_own_state(page, book.homework.steps[index]))):
        yield markup.paragraph(f"Your screen had: {own}")
    tries = paper.hand_in.tries_at(index)[: result.tries] if page.step.kind == "number" else ()
    for number, each in enumerate(tries[:-1], 1):
        yield _lines(f"Try {number}: {_marked(page, each.text)}")
    given = _marked(page, result.given) if tries else try_in_words(Try(result.given, result.right))
    yield _lines(f"Your answer: {given}" if result.tries else "Not answered")
    if not result.right:
        yield markup.paragraph(f"{page.answer_label}: {page.answer}" if page.answer else "")
        yield markup.bullets(page.solution if page.parts else _way_to_goal(page))
    yield f"<p><i>{page.why}</i></p>" if page.why else ""
    if comment := book.remark(paper, index).comment:
        yield _lines(f"Your teacher’s comment: {comment}")


def _way_to_goal(page: Page) -> list[str]:
    """Return the controls that a goal's solution sets. A painting or a drawing cannot be told in words."""
    is_picture = page.step.is_on_canvas or page.end.project.view.explain.drawn
    return list(_changes(page.step.then)) if page.step.goal and not is_picture else []


def _marked(page: Page, typed: str) -> str:
    """Return a typed number with its verdict, and below it any diagnosis."""
    try:
        mark = page.mark(typed)
    except InputError as error:
        mark = Mark(False, str(error))
    return f"{try_in_words(Try(typed, mark.right))}\n{mark.hint}"


def _own_state(page: Page, variants: Sequence[Step]) -> State:
    """Return the row that a student's step explains, and all else on its screen that other students' lack."""
    view = page.start.project.view
    is_row = view.tab == "explain" and not (view.explain.typed or view.explain.drawn or page.step.on_paper)
    own = {} if page.step.on_paper else _varying(page.step.state, [each.state for each in variants])
    return ({"row": view.row} if is_row else {}) | own


def _varying(state: State, others: Sequence[State]) -> State:
    return {
        name: _varying(value, [each.get(name, {}) for each in others]) if isinstance(value, dict) else value
        for name, value in state.items()
        if any(each.get(name) != value for each in others)
    }


def marks_table(book: Gradebook) -> list[Column]:
    """Return a row for each student. What is missing or still to be marked is empty, and never 0."""
    papers = [student.paper for student in book.students]

    def texts(name: str, cells: list[str]) -> Column:
        return Column(name, encode(cell or None for cell in cells), "category")

    def numbers(name: str, cells: list[float | None]) -> Column:
        return Column(name, np.array(cells, float), "number")

    def status(paper: Paper | None) -> str:
        waits = paper and any(book.points(paper, index) is None for index in book.homework.questions)
        return "missing" if paper is None else "to be marked" if waits else "marked"

    return [
        texts("ID", [student.id for student in book.students]),
        texts("Name", [student.name for student in book.students]),
        numbers("Total", [book.total(paper) if paper else None for paper in papers]),
        numbers("Out of", [book.homework.out_of] * len(papers)),
        *(
            numbers(f"Step {index + 1}", [book.points(paper, index) if paper else None for paper in papers])
            for index in book.homework.questions
        ),
        texts("Handed in", [paper.hand_in.when if paper else "" for paper in papers]),
        texts("Status", list(map(status, papers))),
    ]


def save_marks(book: Gradebook, path: Path) -> Job[None]:
    return save_csv(marks_table(book), path)
