"""The results of `compare` and `select`, as JSON values and as readable tables."""

import math
from typing import Any

from gnb_desktop.cli.results import aligned
from gnb_desktop.cli.terminal import printable
from gnb_desktop.study.experiments.compare import summary
from gnb_desktop.study.experiments.compare.columns import Selection
from gnb_desktop.study.experiments.compare.comparison import Comparison, Result
from gnb_desktop.study.formatting.numbers import percent
from gnb_desktop.wording import clipped


def comparison(found: Comparison) -> dict[str, Any]:
    best = found.best_two
    return {
        "folds": found.folds.count,
        "models": {id: _model(result) for id, result in found.results.items()},
        "left_out": found.refusals,
        "best_two": best and {"models": [best.first.entrant.id, best.second.entrant.id], "p": best.p},
    }


def _model(result: Result) -> dict[str, Any]:
    cv, test = result.cv, result.test
    measures = {"roc_area": cv.roc_area, "brier": cv.brier, "kappa": cv.score.kappa}
    return {
        "name": result.entrant.name,
        "cv_correct": cv.score.correct,
        "cv_total": cv.score.total,
        "test_correct": test and test.score.correct,
        "test_total": test and test.score.total,
        **{name: None if math.isnan(value) else value for name, value in measures.items()},
        "parameters": result.parameters if result.parameters < 2**53 else None,
        "columns": result.columns,
        "notices": [notice.text for notice in result.notices],
    }


def comparison_text(found: Comparison) -> str:
    columns = zip(summary.HEADERS, *summary.table_rows(found), strict=True)
    table = aligned(list(zip(*(cells for cells in columns if any(cells[1:])), strict=True)))
    verdict = [f"{found.verdict}."] if found.verdict else []
    return printable("\n".join([table, "", summary.method(found.folds), *verdict]))


def selection(found: Selection) -> dict[str, Any]:
    return {"order": found.order, "cv_correct": found.correct, "cv_total": found.total, "best": found.best}


def selection_text(found: Selection) -> str:
    steps = zip(
        ["none", *(f"+ {clipped(name, 40)}" for name in found.order)],
        [found.baseline, *found.correct],
        strict=True,
    )
    rows = [
        (name, i, f"{n}/{found.total}", percent(n / found.total), "best" if i == len(found.best) else "")
        for i, (name, n) in enumerate(steps)
    ]
    return printable(aligned([("column", "columns", "cross-validated", "accuracy", ""), *rows]))
