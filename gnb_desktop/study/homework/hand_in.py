"""The file that a student hands in. Nothing in one is trusted."""

import codecs
import re
from dataclasses import replace
from datetime import UTC, datetime
from hashlib import sha256
from html import unescape
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError, cannot_open
from gnb_desktop.study.homework.suffixes import HAND_IN
from gnb_desktop.study.homework.variants import normal_id
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.homework_rules import Sitting
from gnb_desktop.study.state.lesson import LONGEST_WRITTEN, MOST_STEPS, Line, State
from gnb_desktop.study.state.lesson_run import Answer, Attempt, LessonRun, Unchecked, Verdict
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.study.storage.documents import fault_in, read_document, to_json
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job, Progress

FORMAT = "gnb-desktop hand-in"
VERSION = 1
LARGEST_HAND_IN = 2_000_000
_LONGEST_QUESTION = 1000
_MOST_KEPT = 100


class Try(Struct, frozen=True, omit_defaults=True):
    """What was typed or chosen, or for a goal the screen. `right` is any verdict that was told."""

    text: Annotated[str, Meta(max_length=LONGEST_WRITTEN)]
    right: bool | None = None
    state: State | None = None


class Reply(Struct, frozen=True):
    """A student's tries at one question. `step` counts from 1, and `question` is plain text."""

    step: Annotated[int, Meta(ge=1, le=MOST_STEPS)]
    title: Line
    question: Annotated[str, Meta(max_length=_LONGEST_QUESTION)]
    tries: Annotated[tuple[Try, ...], Meta(max_length=_MOST_KEPT)]


class HandIn(Struct, frozen=True):
    format: Literal["gnb-desktop hand-in"]
    version: int
    title: Line
    date: Annotated[datetime, Meta(tz=True)]
    sitting: Sitting
    replies: Annotated[tuple[Reply, ...], Meta(max_length=MOST_STEPS)]

    def __post_init__(self) -> None:
        steps = [reply.step for reply in self.replies]
        if len(set(steps)) < len(steps) or max(steps, default=0) > len(self.sitting.rules.points):
            raise ValueError("its answers do not match its steps")
        if not normal_id(self.sitting.student) or not 2000 <= self.date.year < 3000:
            raise ValueError("its id or its date is impossible")

    @property
    def when(self) -> str:
        return f"{self.date.astimezone():%Y-%m-%d %H:%M}"

    @property
    def digest(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:20]

    def tries_at(self, index: int) -> tuple[Try, ...]:
        return next((reply.tries for reply in self.replies if reply.step == index + 1), ())

    @property
    def score(self) -> str:
        """The score as the student was told it, in a sentence."""
        points, last = self.sitting.rules.points, [(r.step - 1, r.tries[-1]) for r in self.replies if r.tries]
        earned = sum(points[index] for index, each in last if each.right)
        waiting = sum(points[index] for index, each in last if each.right is None)
        if not self.sitting.rules.feedback:
            return f"Score: not marked yet. {len(last)} of {len(self.replies)} answered."
        if waiting:
            return f"Score: {earned:g} of {sum(points):g} so far, with {waiting:g} still to be marked."
        return f"Score: {earned:g} of {sum(points):g}."


def hand_in_of(run: LessonRun, table: Table | None) -> Job[HandIn]:
    """Return a run's hand-in. What was typed or set up but not checked is a last try, if one is left."""
    assert run.homework is not None
    replies, known = [], None
    for index, step in enumerate(run.lesson.steps):
        if step.kind == "read":
            continue
        try:
            page = yield from page_of(run.lesson, index, table, known)
            question, known = _without_tags(page.question), page.start.analysis
        except InputError:
            question = step.question
        tries = _tries(run, index)
        replies.append(Reply(index + 1, step.title, clipped(question, _LONGEST_QUESTION), tries))
        yield Progress(index / len(run.lesson.steps))
    now = datetime.now(UTC)
    return HandIn("gnb-desktop hand-in", VERSION, run.lesson.title, now, run.homework, tuple(replies))


def _tries(run: LessonRun, index: int) -> tuple[Try, ...]:
    assert run.homework is not None
    answer, told = run.answer(index), run.homework.rules.tells(run.lesson.steps[index])
    attempts = answer.attempts[-_MOST_KEPT:] if answer else ()
    tries = tuple(Try(a.text, a.right if told else None, a.state) for a in attempts)
    last = run.unchecked_try(index)
    return (*tries, Try(last.text, state=last.state))[-_MOST_KEPT:] if last else tries


def answers_digest(run: LessonRun, hand_in: HandIn | None = None) -> str:
    """Return a digest of the tries that a run would hand in, or of those in a hand-in of its homework."""
    tries = [hand_in.tries_at(i) if hand_in else _tries(run, i) for i in range(len(run.lesson.steps))]
    return sha256(msgspec.json.encode(tries, order="sorted")).hexdigest()[:20]


def resumed(run: LessonRun, hand_in: HandIn) -> LessonRun:
    """Return a run with the answers of a hand-in, wherever they go further than its own."""
    assert run.homework is not None
    answers = {answer.step: answer for answer in run.answers}
    unchecked = {entry.step: entry for entry in run.unchecked}
    for index, step in enumerate(run.lesson.steps):
        told = run.homework.rules.tells(step)
        tries, used = hand_in.tries_at(index), answers[index].tries if index in answers else 0
        if step.kind == "read" or len(tries) <= used:
            continue
        if told and tries[-1].right is None:
            unchecked.setdefault(index, Unchecked(index, tries[-1].text, state=tries[-1].state))
        tries = tuple(each for each in tries if each.right is not None or not told)
        if len(tries) > used:
            verdict: Verdict = "right" if tries[-1].right else "wrong"
            verdict = "written" if step.written else verdict if told else "recorded"
            attempts = tuple(Attempt(each.text, bool(each.right), state=each.state) for each in tries)
            answers[index] = Answer(index, tries[-1].text, verdict, len(tries), attempts)
    ordered = tuple(answers[index] for index in sorted(answers))
    return replace(run, answers=ordered, unchecked=tuple(unchecked.values()), screen=None)


def _without_tags(html: str) -> str:
    return " ".join(unescape(re.sub("<.*?>", "", re.sub("<br>|</t[dh]>", " ", html))).split())


def file_stem(sitting: Sitting) -> str:
    """Return a student's name and id as a file name that every system allows."""
    return f"{_in_file_name(sitting.name)} ({_in_file_name(sitting.student)})".strip()


def file_name(hand_in: HandIn) -> str:
    """Return a name for a hand-in's file, which starts with its homework's title."""
    # A file's name has at most 255 bytes.
    title = _in_file_name(hand_in.title, 60).encode()[:60].decode(errors="ignore")
    return f"{title} - {file_stem(hand_in.sitting)}{HAND_IN}".lstrip(" -")


def _in_file_name(text: str, most: int = 35) -> str:
    return " ".join(re.sub(r"[^\w '@-]", " ", text).split())[:most]


def write_hand_in(hand_in: HandIn, path: Path) -> None:
    data = msgspec.json.format(to_json(msgspec.to_builtins(hand_in)), indent=1)
    # A file that the teacher could not read must never pass for handed in.
    parse_hand_in(data)
    with replacing(path) as file:
        file.write(data)


def read_hand_in(path: Path) -> HandIn:
    try:
        with path.open("rb") as file:
            return parse_hand_in(file.read(LARGEST_HAND_IN + 1))
    except OSError as error:
        raise cannot_open(path, error) from error
    except InputError as error:
        raise InputError(f"{path.name} cannot be used. {error}") from error


def parse_hand_in(data: bytes) -> HandIn:
    """Return the hand-in that a file holds, or raise InputError with what the file is instead."""
    if not data:
        raise InputError("It is empty.")
    if FORMAT.encode() not in data:
        if data.startswith(b"PK") and b"homework.json" in data[:100]:
            raise InputError("It is the homework itself, not a hand-in. The student must press Hand in.")
        raise InputError("It is not a hand-in.")
    if len(data) > LARGEST_HAND_IN:
        raise InputError("It is larger than 2 MB, the limit for a hand-in.")
    try:
        document = read_document(data.removeprefix(codecs.BOM_UTF8), dict[str, Any])
        if not isinstance(version := document.get("version"), int) or version <= VERSION:
            return msgspec.convert(document, HandIn)
    except (ValueError, msgspec.MsgspecError) as error:
        raise InputError(f"It is damaged: {clipped(fault_in(error), 120).rstrip('.')}.") from error
    raise InputError("It was made by a newer version of gnb-desktop. Update gnb-desktop to read it.")
