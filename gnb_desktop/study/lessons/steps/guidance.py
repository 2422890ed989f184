"""What to tell a student about their own screen: that it has left the question, or how it misses the goal."""

from collections.abc import Iterator

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.lessons.steps.page import SUBJECTS, BriefScene, Page
from gnb_desktop.study.lessons.steps.placeholders import SLOW_TOPICS, Quantities, named_id, split_condition
from gnb_desktop.study.lessons.steps.states import changed_ids, difference
from gnb_desktop.study.state.project import Project

MOVED = "The screen no longer matches the question."
# The controls that a slow topic reads. A step's state also holds whatever its author left set in other tabs.
_READS = {"sweep": ("sweep",), "evaluate": ("evaluate",), "compare": ("compare", "feature", "row")}


def drift(page: Page, project: Project, analysis: Analysis) -> str:
    """Return a sentence if something that the step's answer or goal depends on has moved, or else ""."""
    if not page.is_about(project.table):
        return MOVED
    if not (changed := changed_ids(difference(project, page.start.project))):
        return ""
    step, own = page.step, Quantities(page.start, BriefScene(project, analysis))
    if step.kind == "goal":
        return " ".join(_shortfall(own, each) for each in _unmet(own, step.goal) if _is_kept_as_it_was(each))
    tested = (named_id(split_condition(each)[0]) for choice in step.choices for each in choice.when)
    for id in filter(None, {step.ask, *tested}):
        if id.startswith(SLOW_TOPICS):
            # These are judged by their inputs, which costs nothing at a drag.
            inputs = {*changed_ids(step.state), *(each for ids in SUBJECTS for each in ids)}
            inputs = {each for each in inputs if _is_read(each, id)}
            if any(each in inputs or each.startswith("settings.") for each in changed):
                return MOVED
        elif _text(own, id, before=True) not in (None, _text(own, id, before=False)):
            return MOVED
    return ""


def shortfall(page: Page, project: Project, analysis: Analysis) -> str:
    """Return a sentence for each condition of a goal that is unmet. None gives away the value to reach.

    Beside a step's own hint, a quantity that the student has not moved is no news, and is left out.
    """
    own = Quantities(page.start, BriefScene(project, analysis))
    unmet = _unmet(own, page.step.goal)
    return " ".join(_shortfall(own, each) for each in unmet if not page.hint or _has_moved(own, each))


def _has_moved(own: Quantities, condition: str) -> bool:
    id = named_id(split_condition(condition)[0])
    return _text(own, id, before=True) != _text(own, id, before=False)


def _is_read(control: str, quantity: str) -> bool:
    return control.partition(".")[0] in _READS[quantity.partition(".")[0]]


def _text(own: Quantities, id: str, before: bool) -> str | None:
    try:
        return (own.before if before else own.after)[id].text
    except InputError:
        return None


def _unmet(own: Quantities, conditions: tuple[str, ...]) -> Iterator[str]:
    """Yield the conditions that fail, without those whose quantities this screen lacks."""
    for condition in conditions:
        try:
            if not own.hold([condition]):
                yield condition
        except InputError:
            continue


def _is_kept_as_it_was(condition: str) -> bool:
    left, sign, right = split_condition(condition)
    return sign in ("=", "~") and right == "{before:" + left[1:]


def _shortfall(own: Quantities, condition: str) -> str:
    quantity, (_, sign, right) = own.subject(condition), split_condition(condition)
    label, text, (value, target) = quantity.label, quantity.text, own.sides(condition)
    if _is_kept_as_it_was(condition):
        return f"{label} is now {text}, but must stay at {own.plain(right)}."
    if isinstance(value, str) or sign == "!=":
        return f"{label}: {text}, which does not meet the goal."
    if value < target or sign == ">":
        return f"{label}: {text}, which is too low."
    return f"{label}: {text}, which is too high."
