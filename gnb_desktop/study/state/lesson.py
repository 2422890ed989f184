"""What a lesson file holds, as docs/lessons.md describes it."""

from typing import Annotated, Any, Literal, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

FORMAT = "gnb-desktop lesson"
VERSION = 2
SUFFIX = ".lesson"
MOST_STEPS = 100
MOST_CHOICES = 12
MOST_STEP_ROWS = 500
LONGEST_PROSE = 5000
LONGEST_WRITTEN = 5000

Line: TypeAlias = Annotated[str, Meta(max_length=300)]
Prose: TypeAlias = Annotated[str, Meta(max_length=LONGEST_PROSE)]
Lines: TypeAlias = Annotated[tuple[Line, ...], Meta(max_length=30)]
# Nested like the ids of the controls: {"tab": "band", "band": {"width": 0.5}, "settings": {"seed": 3}}.
State: TypeAlias = dict[str, Any]
Cell: TypeAlias = Line | int | float
Cells: TypeAlias = Annotated[tuple[Cell, ...], Meta(min_length=1, max_length=100)]
Row: TypeAlias = Annotated[tuple[Cell | Cells, ...], Meta(max_length=12)]
Story: TypeAlias = Annotated[dict[Line, Cell], Meta(max_length=30)]
Limit: TypeAlias = Annotated[float, Meta(ge=-1e12, le=1e12)]
StepKind: TypeAlias = Literal["read", "number", "choice", "goal", "written"]


class Choice(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An option of a multiple-choice step, which is right if all its conditions hold."""

    text: Line
    when: Lines


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A checked line of a calculation. Its answer is the quantity `ask`, or the value of `equals`."""

    label: Line
    ask: Line = ""
    equals: Line = ""
    hint: Line = ""


class Draw(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How a value varies: over a range, over a list, or by a formula that `low` and `high` may limit."""

    low: Limit | None = None
    high: Limit | None = None
    by: Annotated[float, Meta(ge=1e-12, le=1e12)] = 1
    one_of: Annotated[tuple[Cell | Story, ...], Meta(max_length=500)] = ()
    formula: Line = ""


class StepTable(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A step's own table, whose last column is the class. A cell that is a list is drawn from."""

    name: Line
    columns: Annotated[tuple[Line, ...], Meta(min_length=2, max_length=12)]
    rows: Annotated[tuple[Row, ...], Meta(min_length=1, max_length=MOST_STEP_ROWS)]
    # How many times each row is written.
    repeat: tuple[int | Line, ...] = ()
    # The columns that hold text to split into words.
    texts: Lines = ()


class Step(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One screen of a lesson. Its answer is worked out once `then` is applied to `state`."""

    title: Line
    # With no example and no table, a step uses the table of the project that holds the lesson.
    example: Line | None = None
    text: Prose = ""
    formula: Lines = ()
    point: Line = ""
    question: Prose = ""
    ask: Line = ""
    tolerance: Annotated[float, Meta(ge=0, le=1)] = 0.01
    choices: Annotated[tuple[Choice, ...], Meta(max_length=MOST_CHOICES)] = ()
    goal: Lines = ()
    guess: bool = False
    cover: Lines = ()
    hint: Prose = ""
    why: Prose = ""
    claims: Lines = ()
    state: State = {}
    then: State = {}
    # The ids of the pictures, cards and controls that the step needs. Empty means all.
    show: Lines = ()
    # The table's column to light up.
    column: Line = ""
    uses_data: bool = True
    # Whether the step is solved from its words alone, with its tab out of sight until it is settled.
    on_paper: bool = False
    table: StepTable | None = None
    # Empty means the standard parts of the quantity that is asked for.
    parts: Annotated[tuple[Part, ...], Meta(max_length=12)] = ()
    # By the id of a value in the state, or by a `$name` that the rest of the step uses.
    vary: Annotated[dict[Line, Draw], Meta(max_length=30)] = {}
    no_giveaway: bool = False
    # Whether the question is answered in words, which the teacher marks. `why` is then a model answer.
    written: bool = False
    # In a copy of homework: the step lacks its solution, or what tells which choice is right.
    withheld: bool = False
    # The ids of the controls that a goal's withheld solution changes.
    free: tuple[Line, ...] = ()

    @property
    def needs_table(self) -> bool:
        """Whether the step is about the table of the project that holds its lesson."""
        return self.uses_data and self.example is None and self.table is None and not self.is_on_canvas

    @property
    def is_on_canvas(self) -> bool:
        return "canvas" in self.state

    @property
    def is_marked_choice(self) -> bool:
        """Whether the teacher, and not the model, says which choice is right."""
        return any(not choice.when for choice in self.choices)

    @property
    def kind(self) -> StepKind:
        if self.written:
            return "written"
        return "number" if self.ask else "choice" if self.choices else "goal" if self.goal else "read"

    def without_explanations(self) -> "Step":
        """Return the step less the prose that has no bearing on which answer is right."""
        is_teacher_marked = self.written or self.is_marked_choice
        return replace(self, hint="", why="", text=self.text if is_teacher_marked else "")


class Lesson(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    title: Line
    steps: Annotated[tuple[Step, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    summary: Prose = ""
    # Names a folder. It is empty only in a lesson that a project of the first release holds.
    id: Annotated[str, Meta(pattern=r"^[a-z0-9-]{0,64}\Z")] = ""
    recap: Prose = ""

    @property
    def needs_table(self) -> bool:
        """Whether the lesson is about the teacher's own data, and so travels inside a project."""
        return any(step.needs_table for step in self.steps)

    @property
    def is_practice(self) -> bool:
        return self.id.startswith("practice-")
