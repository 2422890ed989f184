"""The commands for homework: `key`, `mark` and `paper`."""

import json
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec import structs

from gnb_desktop.cli.outputs import check_suffix
from gnb_desktop.cli.terminal import printable, run_job
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.export.report.homework import save_marks
from gnb_desktop.study.homework.class_list import read_class_list
from gnb_desktop.study.homework.collecting import Found, collect
from gnb_desktop.study.homework.files import HomeworkFile, lesson_in, read_homework
from gnb_desktop.study.homework.gradebook import Gradebook, Records
from gnb_desktop.study.homework.hand_in import HandIn
from gnb_desktop.study.homework.homework import Homework, VariantPages, make_homework, usual_rules
from gnb_desktop.study.homework.marking import Marker
from gnb_desktop.study.homework.suffixes import HAND_IN
from gnb_desktop.study.homework.variants import normal_id, variant_number
from gnb_desktop.study.lessons.files import bundled_lessons
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import SUFFIX, Lesson
from gnb_desktop.work import Job, drain

_BUNDLED = "lesson:"
_NO_KEY = "{} is for students, and has no key. Use the teacher’s master."


def key(arguments: Namespace) -> None:
    source, students = _open(arguments.lesson), arguments.student or [None]
    if any(student is not None and not normal_id(student) for student in students):
        raise InputError("A student’s id cannot be empty.")
    if isinstance(source, HomeworkFile):
        if arguments.student is None:
            raise InputError("Each student has their own answers. Name one with --student ID.")
        pages, questions = VariantPages(source.homework, source.table), source.homework.questions
        keys = [[drain(pages.of_student(each, index)) for index in questions] for each in students]
    else:
        worked: dict[tuple[int, str | None], Page] = {}
        keys = [drain(_key_of_lesson(*source, each, worked)) for each in students]
    if arguments.json:
        found = zip(students, keys, strict=True)
        print(json.dumps([{"student": each, "answers": list(map(_answer, own))} for each, own in found]))
        return
    for student, own in zip(students, keys, strict=True):
        print(printable(student or "As written"))
        for page in own:
            print(printable(f"  {page.index + 1}. {page.step.title}: {page.answer or 'a written answer'}"))


def _key_of_lesson(
    lesson: Lesson, table: Table | None, student: str | None, worked: dict[tuple[int, str | None], Page]
) -> Job[list[Page]]:
    """Return a student's questions in a lesson that is no homework, and so has no random value."""
    own = []
    for index, step in enumerate(lesson.steps):
        seed = None if student is None else f"/{variant_number('', student, index)}"
        if step.kind != "read":
            if (index, seed) not in worked:
                worked[index, seed] = yield from page_of(lesson, index, table, seed=seed)
            own.append(worked[index, seed])
    return own


def _answer(page: Page) -> dict[str, Any]:
    answer = float(page.asked.value) if page.step.ask else page.answer or None
    return {"step": page.index + 1, "answer": answer, "kind": page.step.kind, "title": page.step.title}


def mark(arguments: Namespace) -> None:
    source, output = _open(arguments.lesson), arguments.output
    if output:
        check_suffix(output, [".csv"])
        if arguments.class_list and output.resolve() == arguments.class_list.resolve():
            raise InputError(f"{output} is the class list. Choose another name for the output.")
    found = run_job(collect([arguments.hand_ins], Path(arguments.lesson)))
    if isinstance(source, HomeworkFile):
        homework, table, saved = source.homework, source.table, source.records or Records()
    else:
        homework, table, saved = _homework_of(*source, found), source[1], Records()
    listed = run_job(read_class_list(arguments.class_list)) if arguments.class_list else saved.class_list
    papers, refused = run_job(Marker(homework, table).mark_all(found))
    records = structs.replace(saved, papers={}, refused=(), class_list=listed).with_marked(papers, refused)
    book = Gradebook(homework, records)
    for finding in book.findings:
        print(f"note: {printable(' '.join(f'{finding.subject}: {finding.text}'.split()))}", file=sys.stderr)
    if not book.papers:
        raise InputError(f"{arguments.hand_ins} holds no hand-in of this homework.")
    if output:
        drain(save_marks(book, output))
    print(json.dumps(_marks(book)) if arguments.json else printable(_marks_text(book)))


def _homework_of(lesson: Lesson, table: Table | None, found: Sequence[Found]) -> Homework:
    """Make a lesson's homework again, with the random value and the rules that most hand-ins name."""
    titles = [(index + 1, step.title) for index, step in enumerate(lesson.steps) if step.kind != "read"]
    named = Counter(
        (each.sitting.salt, each.sitting.rules)
        for _, each in found
        if isinstance(each, HandIn) and each.sitting.lesson_id == lesson.id
        if [(reply.step, reply.title) for reply in each.replies] == titles
        if len(each.sitting.rules.points) == len(lesson.steps)
    )
    if named:
        print(
            "note: With no master, the points and tries are those that most hand-ins name.", file=sys.stderr
        )
    salt, rules = named.most_common(1)[0][0] if named else ("", usual_rules(lesson))
    return run_job(make_homework(lesson, table, rules, salt))


def _marks(book: Gradebook) -> dict[str, Any]:
    questions = book.homework.questions
    return {
        "out_of": book.homework.out_of,
        "students": [
            {
                "student": each.id,
                "name": each.name,
                "total": book.total(each.paper),
                "marks": [{"step": i + 1, "points": book.points(each.paper, i)} for i in questions],
                "file": each.paper.file,
            }
            for each in book.students
            if each.paper
        ],
        "missing": [each.id for each in book.students if each.paper is None],
        "questions": [
            {"step": it.index + 1, "right": it.right, "mistakes": dict(it.mistakes)} for it in book.questions
        ],
        "notes": [{"about": each.subject, "note": each.text} for each in book.findings],
    }


def _marks_text(book: Gradebook) -> str:
    lines = []
    for each in book.students:
        total = f"{book.total(each.paper):g} of {book.homework.out_of:g}" if each.paper else "missing"
        lines.append(f"{total:>12}  {' '.join(f'{each.name} ({each.id})'.split())}")
    lines.append("")
    for it in book.questions:
        notes = [f"{it.right} of {len(book.papers)} right", *(f"{name} ({n})" for name, n in it.mistakes)]
        notes += [f"{it.waiting} to be marked"] if it.waiting else []
        lines.append(f"{it.index + 1}. {it.title}: {'; '.join(notes)}")
    return "\n".join(lines)


def paper(arguments: Namespace) -> None:
    from gnb_desktop.ui.app import application
    from gnb_desktop.ui.export.worksheets import write_versions

    check_suffix(arguments.output, [".pdf", ".html"])
    if isinstance(source := _open(arguments.lesson), HomeworkFile):
        homework, table = source.homework, source.table
    else:
        homework, table = run_job(make_homework(*source, usual_rules(source[0]))), source[1]
    application(offscreen=True)
    run_job(write_versions(homework, table, arguments.versions, arguments.output))


def _open(name: str) -> HomeworkFile | tuple[Lesson, Table | None]:
    """Return a master, or a lesson with its own table, if it has one."""
    if name.startswith(_BUNDLED):
        lessons, wanted = bundled_lessons(), name.removeprefix(_BUNDLED)
        for number, lesson in enumerate(lessons, 1):
            if wanted in (str(number), lesson.id):
                return lesson, None
        raise InputError(f"There is no {name}. Choose from lesson:1 to lesson:{len(lessons)}.")
    path = Path(name)
    if path.suffix.lower() in (SUFFIX, ".gnb"):
        return run_job(lesson_in(path))
    if path.suffix.lower() == HAND_IN or (master := run_job(read_homework(path))).records is None:
        raise InputError(_NO_KEY.format(path.name))
    return master
