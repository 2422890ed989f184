"""Making a lesson's steps out of what is on screen."""

import re
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten
from typing import Any

from msgspec.structs import replace

from gnb_desktop.data.canvas import is_canvas, preset_of
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.covers import ANSWER
from gnb_desktop.study.lessons.steps.page import same_table
from gnb_desktop.study.lessons.steps.placeholders import Quantities, Scene, split_condition
from gnb_desktop.study.lessons.steps.states import difference, start_of
from gnb_desktop.study.lessons.steps.working_out import first_draw
from gnb_desktop.study.state.lesson import Choice, Step, StepKind
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import TABS
from gnb_desktop.work import Job, Progress

_MOST_OFFERED = 5
_LONGEST_TITLE = 48
# The conditions of choices that the teacher marks: none to fail, and one that never holds.
RIGHT: tuple[str, ...] = ()
WRONG: tuple[str, ...] = ("{settings.alpha} < 0",)
# Stands in a draft for a quantity or a value that is still to be given. No lesson is saved with it.
BLANK = "?"

_NO_QUESTION: dict[str, Any] = {
    "ask": "",
    "choices": (),
    "goal": (),
    "written": False,
    "guess": False,
    "cover": (),
    "parts": (),
    "no_giveaway": False,
    "then": {},
}
_NEW_QUESTION: dict[StepKind, dict[str, Any]] = {
    "read": {},
    "number": {"ask": BLANK, "cover": (ANSWER,)},
    "choice": {"choices": (Choice("", WRONG),)},
    "goal": {"goal": (BLANK,)},
    "written": {"written": True},
}


@dataclass(frozen=True)
class Condition:
    """A condition in its three parts. `left`, and `right` if it is a quantity, keep their braces."""

    left: str
    sign: str
    right: str

    @classmethod
    def of(cls, written: str) -> "Condition":
        return cls(*split_condition(written))

    @property
    def id(self) -> str:
        return self.left[1:-1].removeprefix("before:")

    @property
    def at_start(self) -> str:
        """The right side that compares the quantity with its value at the start of the step."""
        return f"{{before:{self.id}}}"

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


def check_table(table: Table, others: tuple[Step, ...], own: Table | None) -> None:
    """Refuse a step on a table that the lesson cannot carry: a project holds only one."""
    if not others:
        return
    if own is None or not any(step.needs_table for step in others):
        if table.example is None and not is_canvas(table):
            raise InputError("This lesson uses the examples. For your own data, make another lesson.")
    elif table.example is not None or table.name != own.name:
        raise InputError(f"This lesson is on “{own.name}”, and all its steps must use that table.")


def computed_conditions(choices: tuple[Choice, ...]) -> list[str]:
    """Return the conditions by which the model, and not the teacher's mark, picks the right choice."""
    return [condition for choice in choices if choice.when != WRONG for condition in choice.when]


def asked_ids(step: Step) -> list[str]:
    """Return the ids of the quantities on which a step's answer depends."""
    ids = [step.ask] if step.ask not in ("", BLANK) else []
    for condition in (*step.goal, *computed_conditions(step.choices)):
        with suppress(InputError):
            ids.append(Condition.of(condition).id)
    return ids


def question_of(step: Step) -> dict[str, Any]:
    """Return the fields of a step that belong to its kind of question."""
    return {name: getattr(step, name) for name in _NO_QUESTION}


def new_question(step: Step, kind: StepKind) -> dict[str, Any]:
    """Return the fields of a question that has no answer yet. A number and a choice share their reveal."""
    reveal = {"then": step.then} if {kind, step.kind} == {"number", "choice"} else {}
    return _NO_QUESTION | _NEW_QUESTION[kind] | reveal


def captured(step: Step, project: Project, own: Table | None = None) -> Step:
    """Return a step that starts from `project`. It keeps a small table of its own while that is on screen."""
    if not step.uses_data and project.view.tab == "bayes":
        state = difference(project, start_of(replace(first_draw(step), state={}), own))
        return replace(step, state={name: state[name] for name in ("tab", "bayes") if name in state})
    if is_canvas(project.table):
        canvas = {"canvas": preset_of(project.table) or "empty"}
        step = replace(step, example=None, table=None, uses_data=True, state=canvas)
        return replace(step, state=canvas | difference(project, start_of(first_draw(step), None)))
    if step.table is None or not same_table(project.table, start_of(first_draw(step), own).table):
        step = replace(step, example=project.table.example, table=None, uses_data=True)
    base = start_of(replace(first_draw(step), state={}), project.table)
    return replace(step, state=difference(project, base))


def retitled(old: Step, new: Step) -> Step:
    """Return an edited step whose title follows its question's start, until the teacher types another."""
    if new.question == old.question or not (old.title in TABS.values() or old.title == _title_for(old)):
        return new
    return replace(new, title=_title_for(new))


def _title_for(step: Step) -> str:
    words = " ".join(re.sub(r"\{[^{}]*\}", "…", step.question).replace("*", "").split())
    return shorten(words, _LONGEST_TITLE, placeholder="…") or "A question"


def with_ending(step: Step, project: Project, start: Project) -> Step:
    """Return a step whose reveal, or solution, is `project`."""
    if not (is_canvas(project.table) if step.is_on_canvas else same_table(project.table, start.table)):
        raise InputError("The answer must be on the same table as its step.")
    if not (changes := difference(project, start)):
        raise InputError("The screen is still as the step starts. Change it first, and then capture it.")
    return replace(step, then=changes)


def is_showing(project: Project, scene: Scene) -> bool:
    """Return whether the screen is as a scene has it."""
    other = scene.project
    same = (project.settings, project.view) == (other.settings, other.view)
    return same and same_table(project.table, other.table)


def quantities_on(scene: Scene) -> Job[dict[str, Quantity]]:
    """Return by id the quantities of a scene's tab, of the top bar and of the settings."""
    yield Progress(0)
    return scene.topic(scene.project.view.tab) | scene.topic("summary") | scene.topic("settings")


def choices_for(id: str, quantities: Quantities) -> tuple[Choice, ...]:
    """Offer choices about a quantity: a word and its rivals, or which way the reveal moves a number."""
    quantity, analysis = quantities.after[id], quantities.after.analysis
    named, value = f"{{{id}}}", quantity.value
    if not isinstance(value, str):
        moves = {"It goes up": ">", "It stays the same": "=", "It goes down": "<"}
        return tuple(Choice(text, (f"{named} {sign} {{before:{id}}}",)) for text, sign in moves.items())
    for pool in (analysis.classes, analysis.model.names, ("yes", "no")):
        if value in pool and len(pool) > 1:
            rivals = [name for name in pool if name != value][: _MOST_OFFERED - 1]
            return tuple(
                Choice(quantity.format(name), (f"{named} = {name}",)) for name in sorted([value, *rivals])
            )
    return Choice(value, (f"{named} = {value}",)), Choice("Something else", (f"{named} != {value}",))
