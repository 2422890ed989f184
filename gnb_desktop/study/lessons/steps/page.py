"""A worked-out step as a student sees it, and the marking of their answer to it."""

from dataclasses import dataclass, replace
from functools import cached_property
from html import escape
from numbers import Integral

from gnb_desktop.data.canvas import is_canvas
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.quantity import CommonMistake, Quantity
from gnb_desktop.study.lessons.steps.answers.checking import Mark, is_good_guess, mark_number
from gnb_desktop.study.lessons.steps.answers.reading import typed_value, value_text
from gnb_desktop.study.lessons.steps.parts import SolutionLine
from gnb_desktop.study.lessons.steps.placeholders import Quantities, Scene
from gnb_desktop.study.state.lesson import MOST_STEP_ROWS, Step
from gnb_desktop.study.state.lesson_run import Verdict
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.topics.quantities import quantities_of

# The controls that choose what a quantity is about. A goal fixes each group that its solution leaves.
SUBJECTS = (
    ("feature", "boundary.across", "boundary.up"),
    ("features.level", "features.word"),
    ("row", "explain.typed", "explain.values", "explain.drawn", "explain.strokes"),
    ("features.first", "features.second"),
    ("evaluate.positive",),
    ("evaluate.part",),
    ("bayes.observed",),
)
# The mistakes that are made on the way to a likelihood.
_IN_LIKELIHOODS: set[CommonMistake] = {
    "smoothing forgotten",
    "levels forgotten",
    "total not smoothed",
    "n for n - 1",
    "variance for sigma",
    "sigma for variance",
}


class BriefScene(Scene):
    """A student's screen, of which a step reads so little that Explain's likelihoods can mostly wait."""

    @cached_property
    def _results(self) -> dict[str, Quantity]:
        return {it.id: it for it in quantities_of("explain", self.analysis, self.project.view, brief=True)}

    def __getitem__(self, id: str) -> Quantity:
        return (self._results.get(id) if id.startswith("explain.") else None) or super().__getitem__(id)


@dataclass(frozen=True)
class Page:
    """A worked-out step. `choices` and `answer` are plain text, and its other words are safe HTML."""

    index: int
    step: Step
    start: Scene
    # With the answer on screen, or the goal reached.
    end: Scene
    text: str
    formula: tuple[str, ...]
    question: str
    choices: tuple[str, ...]
    answer: str
    hint: str
    why: str
    # For a number: the parts of its calculation, and last the answer.
    lines: tuple[SolutionLine, ...] = ()

    @property
    def parts(self) -> tuple[SolutionLine, ...]:
        return self.lines[:-1]

    @property
    def asked(self) -> Quantity:
        return self.lines[-1].quantity

    @property
    def solution(self) -> tuple[str, ...]:
        """The worked solution, as lines of plain text."""
        return tuple(line.text for line in self.lines)

    @property
    def answer_label(self) -> str:
        """What to call the answer in a key. A goal can be reached in more ways than one."""
        return "One solution" if self.step.goal else "Answer"

    @property
    def is_count(self) -> bool:
        return bool(self.step.ask) and isinstance(self.end[self.step.ask].value, Integral)

    @property
    def form_of_answer(self) -> str:
        if self.is_count:
            return "a whole number"
        is_percentage = bool(self.step.ask) and self.end[self.step.ask].is_percentage
        return "0.25, 25% or 1/4" if is_percentage else "number or calculation"

    @property
    def _units(self) -> str:
        """The words that may follow a typed number: the step's own, and the units of its table."""
        units = (column.unit for column in self.end.project.table.columns)
        return " ".join((self.step.text, self.step.question, *units))

    def typed_value(self, text: str, part: int | None = None) -> str:
        """Return the calculator's value for the answer box, or for a part's, as the student types."""
        return typed_value(text, self.lines[-1 if part is None else part].quantity, self._units)

    def value_text(self, given: str) -> str:
        """Return the value of a typed answer, or a choice as it is."""
        return value_text(given, self.asked, self._units) if self.step.ask else given

    def mark(self, given: str, part: int | None = None) -> Mark:
        """Mark a choice, a typed number or one of its parts. Raises InputError for what cannot be marked."""
        if part is not None:
            mark = self._mark_number(given, self.parts[part].quantity)
            return mark if mark.right or mark.hint else replace(mark, hint=self.parts[part].hint)
        if self.step.kind == "choice":
            return Mark(given == self.answer)
        if self.step.guess:
            return Mark(is_good_guess(given, self.asked, self._units))
        return self._mark_number(given, self.asked)

    def _mark_number(self, given: str, quantity: Quantity) -> Mark:
        possible = {name: x for name, x in quantity.common_mistakes.items() if name not in self.ruled_out}
        return mark_number(
            given, replace(quantity, common_mistakes=possible), self.step.tolerance, self._units
        )

    @property
    def ruled_out(self) -> set[CommonMistake]:
        """The mistakes that cannot be made here, since the step gives their results ready-made."""
        step = self.step
        tab = None if step.on_paper else self.start.project.view.tab
        if tab == "data" or "{table}" in step.text + step.question:
            return set()
        if (
            tab == "explain"
            and step.ask.startswith(("explain.posterior", "explain.product", "explain.evidence"))
            and (not step.show or "explain.table" in step.show)
            and not any(
                id.startswith(("explain.factor", "explain.word", "explain.table")) for id in step.cover
            )
        ):
            return _IN_LIKELIHOODS
        return set() if step.ask.startswith(("features.sigma", "features.variance")) else {"n for n - 1"}

    def judge(self, given: str) -> tuple[Verdict, str]:
        """Mark a typed number or a choice against the step. Return the verdict, and a hint as HTML."""
        mark = self.mark(given)
        if mark.right or self.step.guess:
            return "right" if mark.right else "guessed", ""
        return "wrong", escape(mark.hint) or self.hint

    def hint_for(self, given: str) -> str:
        try:
            return self.judge(given)[1]
        except InputError:
            return self.hint

    def is_about(self, table: Table) -> bool:
        """Return whether `table` is the step's own or, if that is a canvas, any that is painted."""
        return is_canvas(table) if self.step.is_on_canvas else same_table(table, self.start.project.table)

    def judge_goal(self, project: Project, analysis: Analysis | None) -> tuple[Verdict, str]:
        """Test the goal on the student's project. Return the verdict, and the goal's quantities there."""
        if analysis is None or not self.is_about(project.table):
            raise InputError("This is not the step’s table. Return to the step first.")
        quantities = Quantities(self.start, BriefScene(project, analysis))
        try:
            quantities.wait_for(self.step.goal)
            holds, reached = quantities.hold(self.step.goal), goal_values(quantities, self.step)
        except InputError:
            return "wrong", ""
        if holds and not self._keeps_subject(quantities):
            raise InputError("This goal is about another class, column or case. Return to the step first.")
        if holds and self._rests_on_unpicked_word(quantities):
            raise InputError("No word is picked yet. Click the one that you mean.")
        return "right" if holds else "wrong", reached

    @property
    def fixed_ids(self) -> set[str]:
        """The controls that choose what a goal is about, and that its solution leaves alone."""
        start, end = self.start.project, self.end.project
        groups = (ids for ids in SUBJECTS if all(start.get(id) == end.get(id) for id in ids))
        return {id for ids in groups if set(ids).isdisjoint(self.step.free) for id in ids}

    def _keeps_subject(self, own: Quantities) -> bool:
        """Whether the goal's quantities stay the same once the step's class, column and case are put back."""
        start, end, scene = self.start.project, self.end.project, own.after
        is_fixed = start.settings.target == end.settings.target and "settings.target" not in self.step.free
        if is_fixed and scene.project.settings.target != start.settings.target:
            return False
        return self._is_same_without(self.fixed_ids, own)

    def _rests_on_unpicked_word(self, own: Quantities) -> bool:
        """Whether the goal calls for a pick, but is met by a word that merely heads the list."""
        wants_pick = self.end.project.view.features.word is not None or "features.word" in self.step.free
        if not wants_pick or own.after.project.view.features.word is not None:
            return False
        return not self._is_same_without({"features.word", "features.search", "features.order"}, own)

    def _is_same_without(self, ids: set[str], own: Quantities) -> bool:
        """Whether the goal's quantities stay the same once these controls are as the step began."""
        scene = own.after
        project = scene.project.changed({id: self.start.project.get(id) for id in ids})
        if project == scene.project:
            return True
        restored = Quantities(self.start, BriefScene(project, scene.analysis))
        try:
            restored.wait_for(self.step.goal)
            return all(own.subject(each).value == restored.subject(each).value for each in self.step.goal)
        except InputError:
            return False


def same_table(a: Table, b: Table) -> bool:
    """Return whether two tables are one, or one example, or a step's own table and its saved copy."""
    if a is b or a.example is not None or b.example is not None:
        return a is b or a.example == b.example
    return (a.name, len(a)) == (b.name, len(b)) and len(a) <= MOST_STEP_ROWS and _cells(a) == _cells(b)


def _cells(table: Table) -> list[object]:
    return [(each.name, each.kind, [each.cell(row) for row in range(len(table))]) for each in table.columns]


def goal_values(quantities: Quantities, step: Step) -> str:
    """Return the quantities that a step's goal tests, each with its label and its value."""
    subjects = map(quantities.subject, step.goal)
    return "; ".join(dict.fromkeys(f"{quantity.label}: {quantity.text}" for quantity in subjects))
