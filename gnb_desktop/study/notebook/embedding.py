"""The table and the settings as lines of Python. Users' text appears only inside quoted strings."""

import json
from collections.abc import Callable
from pprint import pformat

from gnb_desktop.bayes.inputs import Kind, Levels
from gnb_desktop.data.column import as_levels
from gnb_desktop.data.spelling import format_number
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.work import Job, Progress

_BLOCK_CELLS = 10_000


def assignment(name: str, value: object) -> list[str]:
    first, *rest = pformat(value, compact=True, width=100 - len(name)).split("\n")
    return [f"{name} = {first}", *(" " * (len(name) + 3) + line for line in rest)]


def columns_of(analysis: Analysis, kind: Kind) -> list[str]:
    return [name for name in analysis.inputs.names if analysis.kinds[name] == kind]


def settings_lines(analysis: Analysis) -> list[str]:
    settings, classes = analysis.settings, list(analysis.classes)
    numbers, categories, texts = (analysis.scored(kind) for kind in ("number", "category", "text"))
    weights = settings.priors if isinstance(settings.priors, dict) else dict.fromkeys(classes, 1)
    wanted = {
        "TARGET": (analysis.target, True),
        "CLASSES": (classes, True),
        "NUMBERS": (columns_of(analysis, "number"), numbers),
        "CATEGORIES": (columns_of(analysis, "category"), categories),
        "TEXTS": (list(texts), texts),
        "PRIORS": ([float(weights[name]) for name in classes], settings.priors),
        "ALPHA": (float(settings.alpha), categories or texts),
        "BAND": (float(settings.band or 0), numbers and settings.band),
    }
    return [line for name, (value, used) in wanted.items() if used for line in assignment(name, value)]


def row_lines(analysis: Analysis, names: list[str]) -> Job[list[str]]:
    """JSON, which cannot end the raw string around it: each of its texts' quotes follows a backslash."""
    rows = len(analysis.table)
    columns = [_spell_levels(analysis.parts()), *(_speller(analysis, name) for name in names)]
    lines: list[str] = []
    step = max(1, _BLOCK_CELLS // len(columns))
    for start in range(0, rows, step):
        block = [spell(slice(start, start + step)) for spell in columns]
        lines += [f"[{', '.join(cells)}]," for cells in zip(*block, strict=True)]
        yield Progress(start / rows)
    lines[-1] = lines[-1].removesuffix(",")
    return lines


def _speller(analysis: Analysis, name: str) -> Callable[[slice], list[str]]:
    column, kind = analysis.table[name], analysis.kinds.get(name)
    if kind == "number":
        return lambda rows: [format_number(x) or "null" for x in column.numbers[rows].tolist()]
    return _spell_levels(as_levels(column.cells) if kind == "text" else column.levels)


def _spell_levels(levels: Levels) -> Callable[[slice], list[str]]:
    return lambda rows: [_quoted(levels.names[i]) if i >= 0 else "null" for i in levels.codes[rows].tolist()]


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=not text.isprintable())
