"""Fills in resources/notebook/template.txt, which is Markdown with the code cells fenced.

A line `@ a !b` keeps the lines after it only if fact `a` holds and `b` does not; a bare `@` keeps them.
`{{name}}` stands for a value, and alone on its line for a list of lines.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from gnb_desktop.paths import RESOURCES

Cell = dict[str, Any]
_SLOT = re.compile(r"\{\{(\w+)\}\}")
# Jupyter reads the first, and Colab the second.
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}


def fill(facts: Mapping[str, bool], values: Mapping[str, list[str]]) -> list[Cell]:
    """Values go in after the cells are cut, so nothing in them can be read as part of the template."""
    text = "\n".join(_kept_lines(facts))
    pieces = re.split(r"^```(folded)?$", text, flags=re.MULTILINE)
    cells: list[Cell] = []
    for i, (fence, piece) in enumerate(zip([None, *pieces[1::2]], pieces[::2], strict=True)):
        if piece.strip():
            source = _filled(piece.strip("\n"), values)
            cell = {"cell_type": "markdown", "id": f"cell-{i}", "metadata": {}, "source": source}
            code: Cell = {"cell_type": "code", "execution_count": None, "outputs": []}
            cells.append(cell | code | {"metadata": _FOLDED if fence else {}} if i % 2 else cell)
    return cells


def _kept_lines(facts: Mapping[str, bool]) -> Iterator[str]:
    keep = True
    for line in (RESOURCES / "notebook" / "template.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("@"):
            keep = all(facts[word.lstrip("!")] != word.startswith("!") for word in line.split()[1:])
        elif keep:
            yield line


def _filled(text: str, values: Mapping[str, list[str]]) -> list[str]:
    lines: list[str] = []
    for line in text.split("\n"):
        if slot := _SLOT.fullmatch(line):
            lines += values[slot[1]]
        else:
            lines.append(_SLOT.sub(lambda slot: values[slot[1]][0], line))
    return [f"{line}\n" for line in lines[:-1]] + lines[-1:]
