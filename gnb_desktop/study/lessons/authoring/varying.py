"""The ways in which the editor offers to vary a step, and what they do to a few students' answers."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
from msgspec.structs import replace

from gnb_desktop.data import lanes
from gnb_desktop.data.column import Column
from gnb_desktop.data.table import Table
from gnb_desktop.study.formatting.ranges import round_step, snap
from gnb_desktop.study.lessons.authoring.draft_checks import variant_of
from gnb_desktop.study.lessons.authoring.drafting import asked_ids
from gnb_desktop.study.lessons.steps.page import Page
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.state.bayes_rule import RATES
from gnb_desktop.study.state.lesson import Draw, Lesson, Step
from gnb_desktop.study.topics.boundary.plane import plane_of
from gnb_desktop.study.topics.features import feature_of
from gnb_desktop.wording import clipped
from gnb_desktop.work import Job

SEED, TEST_SIZE, ROW = "settings.seed", "settings.test_size", "row"
_ANY_SEED = Draw(0, 9999)
_MOST_VALUES, _MOST_COLUMNS, _TRIALS = 30, 12, 5
_TYPED_NUMBER = re.compile(r"\{.*?\}|(\d+(?:\.\d+)?%?)")


@dataclass(frozen=True)
class WayToVary:
    """A way to vary a step. `draws` are what it starts with, and `ranges` names those that can be edited."""

    name: str
    label: str
    draws: dict[str, Draw]
    ranges: dict[str, str] = field(default_factory=dict)

    def is_on(self, step: Step) -> bool:
        if self.name in ("split", "table"):
            return SEED in step.vary and (TEST_SIZE in step.vary) == (self.name == "table")
        return any(id in step.vary for id in self.draws)

    def switched(self, step: Step, on: bool) -> dict[str, Draw]:
        """Return a step's draws with this way on or off. A split and a table replace each other."""
        mine = (SEED, TEST_SIZE, "data.part") if self.name in ("split", "table") else self.draws
        return {id: draw for id, draw in step.vary.items() if id not in mine} | (self.draws if on else {})


@dataclass(frozen=True)
class VariantTrial:
    """A few students' answers, and a number typed in the step's words that their screens do not all show."""

    answers: tuple[str, ...]
    typed: str
    # Whether a number that is copied from a neighbour would usually be marked right.
    can_be_copied: bool


def ways_to_vary(step: Step, scene: Scene) -> list[WayToVary]:
    """Return the ways that can change what a step shows or asks."""
    project, table = scene.project, scene.project.table
    topics = {project.view.tab, *(id.partition(".")[0] for id in asked_ids(step))}
    ways = [_rates(scene)] if "bayes" in topics else []
    if topics == {"bayes"} or not scene.analysis.has_rows:
        return ways
    if not project.settings.tests_on_given_rows(table) and len(table) > 3:
        if project.settings.test_size:
            ways.append(WayToVary("split", "The split into training and test rows", {SEED: _ANY_SEED}))
        kept = draw_keeping(min(round(0.8 * len(table)), len(table) - 2), table)
        draws = {SEED: _ANY_SEED, TEST_SIZE: kept, "data.part": Draw(one_of=("train",))}
        ways.append(WayToVary("table", "The table: a sample of its rows", draws))
    if "explain" in topics and not project.view.explain.typed:
        ways.append(
            WayToVary("row", "The row that is explained", {ROW: Draw(0, len(table) - 1)}, {ROW: "Row"})
        )
    return [*ways, *_probe(scene, topics)]


def recaptured_draws(step: Step, old: Scene, new: Scene) -> dict[str, Draw]:
    """Return a step's draws for another start. Ranges for another column, table or rates start afresh."""
    ways = {way.name: way for way in ways_to_vary(step, new)}
    for before in ways_to_vary(step, old):
        if before.is_on(step) and (after := ways.get(before.name)) != before:
            step = replace(step, vary=before.switched(step, False) | (after.draws if after else {}))
    return step.vary


def draw_keeping(rows: int, table: Table) -> Draw:
    """Return the draw of a test size that leaves so many rows to train on."""
    # A split rounds the number of test rows up.
    return Draw(one_of=(round((len(table) - rows - 0.5) / len(table), 9),))


def rows_kept(draw: Draw, table: Table) -> int | None:
    """Return how many rows a draw of the test size leaves to train on, or None if that varies."""
    size = draw.one_of[0] if len(draw.one_of) == 1 else None
    return len(table) - int(np.ceil(len(table) * size)) if isinstance(size, float) else None


def _rates(scene: Scene) -> WayToVary:
    draws = {}
    for id in RATES:
        rate = min(max(scene.project.get(id), 1e-6), 1 - 1e-6)
        reach = min(rate, 1 - rate) / 2
        by = min(round_step(2 * reach, 5), 0.01)
        draws[id] = Draw(snap(rate - reach, by), snap(rate + reach, by), by)
    return WayToVary("rates", "The rates", draws, RATES)


def _probe(scene: Scene, topics: set[str]) -> Iterator[WayToVary]:
    """Yield the way to vary the values at which the model is read, if the step's tabs have any."""
    view, table, analysis = scene.project.view, scene.project.table, scene.analysis
    if not analysis.model.names:
        return
    feature = feature_of(analysis, view.feature)
    numbers: dict[str, str] = {}
    draws: dict[str, Draw] = {}
    for topic, id in (("features", "features.x"), ("band", "band.centre")):
        if topic in topics and analysis.kinds[feature] == "number":
            numbers[id] = feature
            # A probe counts only beside the name of its feature.
            draws[f"{topic}.feature"] = Draw(one_of=(feature,))
    if "features" in topics and analysis.kinds[feature] == "category":
        draws["features.level"] = _cells(table[feature])
    if "boundary" in topics and len(analysis.scored("number")) > 1:
        across, up = plane_of(analysis, view.boundary, view.feature).names
        numbers |= {"boundary.x": across, "boundary.y": up}
        draws |= {"boundary.across": Draw(one_of=(across,)), "boundary.up": Draw(one_of=(up,))}
    if "lanes" in topics:
        numbers |= {f"lanes.{name}": name for name in lanes.COLUMNS if name in table}
    if "explain" in topics and view.explain.typed:
        typed = [n for n, value in view.explain.values.items() if value and n in analysis.model.names]
        short = [name for name in typed if analysis.kinds[name] != "text"][:_MOST_COLUMNS]
        draws |= {f"explain.values.{name}": _cells(table[name]) for name in short}
    draws |= {id: _range(table[name]) for id, name in numbers.items()}
    if draws:
        yield WayToVary("probe", "The probe: the values that are looked up", draws, numbers)


def _range(column: Column) -> Draw:
    """Return round steps over the middle 80% of a column, or over all of it if that is one value."""
    low, high = np.nanpercentile(column.numbers, (10, 90))
    low, high = (low, high) if low < high else (np.nanmin(column.numbers), np.nanmax(column.numbers))
    by = max(round_step(float(high - low) or 1, 30), 1e-12)
    if np.all(np.nan_to_num(column.numbers) % 1 == 0):
        by = max(by, 1)
    return Draw(snap(low, by), snap(high, by), by)


def _cells(column: Column) -> Draw:
    rows = range(0, len(column), len(column) // 1000 + 1)
    cells = dict.fromkeys(column.cell(row) for row in rows if not column.empty[row])
    return Draw(one_of=tuple(cells)[:_MOST_VALUES] or ("",))


def trial(lesson: Lesson, written: Page, table: Table | None) -> Job[VariantTrial]:
    """Draw a step for a few students. `written` is its page in the plain lesson."""
    pages = []
    for number in range(_TRIALS):
        pages.append((yield from variant_of(lesson, written.index, table, str(number))))
    step = lesson.steps[written.index]
    pairs = permutations(pages, 2) if step.ask else ()
    copied = [
        math.isclose(float(a.asked.value), float(b.asked.value), rel_tol=step.tolerance) for a, b in pairs
    ]
    answers = tuple(page.answer for page in pages)
    return VariantTrial(answers, _typed_quantity(step, written, pages), 2 * sum(copied) > len(copied))


def _typed_quantity(step: Step, written: Page, pages: list[Page]) -> str:
    """Return a number typed in a step's words that is really a quantity, and differs between `pages`."""
    typed = set(_TYPED_NUMBER.findall(" ".join((step.text, step.question, step.hint, step.why))))
    tab = written.end.project.view.tab
    for id, quantity in written.end.topic(tab).items():
        # One digit is too often the same by chance.
        if len(quantity.text) > 1 and quantity.text in typed:
            others = (page.end.topic(tab).get(id) for page in pages)
            if any(other is None or other.text != quantity.text for other in others):
                return clipped(quantity.text)
    return ""
