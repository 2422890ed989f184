"""Chooses the parts of the notebook that an analysis needs, and writes the file."""

import json
from pathlib import Path

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare import summary
from gnb_desktop.study.experiments.compare.comparison import Comparison
from gnb_desktop.study.export.notebook.embedding import assignment, row_lines
from gnb_desktop.study.export.notebook.facts import constants, facts
from gnb_desktop.study.export.notebook.template import render_cells
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.atomic_write import replacing
from gnb_desktop.work import Job, Progress, stage

MAX_CELLS = 5_000_000
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def write_notebook(analysis: Analysis, path: Path, project: Project | None = None) -> Job[None]:
    """Write the notebook. With the `project`, it ends in the comparison of any pins and rivals."""
    weights = analysis.settings.weights
    names = [*analysis.inputs.names, *([] if weights is None else [weights]), analysis.target]
    if (cells := len(analysis.table) * len(names)) > MAX_CELLS:
        raise InputError(
            f"A notebook carries its table, and {analysis.table.name} has {cells:,} cells in use, over the "
            f"limit of {MAX_CELLS:,} for a notebook. Ignore some columns, or use a sample of the rows."
        )
    score = analysis.test or analysis.train
    said = "{:,} of the {:,} test rows" if analysis.test else "{:,} of the {:,} training rows"
    uses = {**facts(analysis), "score": said.format(score.correct, score.total)}
    compared = (yield from stage(summary.for_documents(project, analysis), 0, 0)) if project else None
    uses |= {"compared": bool(compared), "rivals": list(compared.results) if compared else []}
    rows = yield from stage(row_lines(analysis, names), 0, 0.9)
    table = ["# @title The table", *assignment("COLUMNS", names), 'ROWS = r"""[', *rows, ']"""']
    settings = [line for pair in constants(analysis, uses).items() for line in assignment(*pair)]
    notebook = {
        "cells": render_cells(
            uses, {"table": table, "settings": settings, "comparison": _figures(compared, analysis)}
        ),
        "metadata": _METADATA,
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    with replacing(path) as file:
        for i, piece in enumerate(json.JSONEncoder(ensure_ascii=False, indent=1).iterencode(notebook)):
            file.write(piece.encode())
            if i % 2000 == 0:
                yield Progress(0.95)
        file.write(b"\n")


def _figures(compared: Comparison | None, analysis: Analysis) -> list[str]:
    """Return the cell that holds the app's comparison, and what is needed to redo its rivals."""
    if compared is None:
        return []
    wanted = {
        "FIGURES": [list(map(str, row)) for row in (summary.HEADERS, *summary.table_rows(compared))],
        "REMARKS": [summary.method(compared.folds), *summary.remarks(compared)],
        "NUMBER_COLUMNS": list(analysis.inputs.number_names),
        "CATEGORY_COLUMNS": list(analysis.inputs.categories),
        "NEIGHBOURS": compared.entrants[-1].neighbours,
    }
    return [line for pair in wanted.items() for line in assignment(*pair)]
