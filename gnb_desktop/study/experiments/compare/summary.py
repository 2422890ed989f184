"""A project's comparison, and its figures as the table that every document and command shows."""

import math
from contextlib import suppress

from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.edits.pins import pins_of
from gnb_desktop.study.experiments.compare.columns import Effects, column_effects
from gnb_desktop.study.experiments.compare.comparison import Comparison, compare
from gnb_desktop.study.experiments.compare.entrants import Entrant, entrants
from gnb_desktop.study.experiments.compare.folds import Folds, HeldOut, plain_folds
from gnb_desktop.study.formatting.numbers import formatted, from_log, percent, percent_range, whole
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.state.view import CompareView
from gnb_desktop.work import Job

HEADERS = (
    "model",
    "cross-validated",
    "95% interval",
    "test",
    "95% interval",
    "ROC area",
    "Brier",
    "parameters",
)


def entrants_of(project: Project) -> list[Entrant]:
    view = project.view.compare
    return entrants(project.settings, pins_of(project), view.shown_rivals, view.neighbours)


def is_used(project: Project) -> bool:
    """Return whether Compare is in view or has been worked with."""
    return project.view.tab == "compare" or bool(project.pins) or project.view.compare != CompareView()


def for_documents(project: Project, analysis: Analysis) -> Job[Comparison | None]:
    """Return the comparison, if Compare is used, and has two models and rows enough to compare them on."""
    if is_used(project) and len(chosen := entrants_of(project)) > 1:
        with suppress(InputError):
            return (yield from compare(analysis, chosen, project.view.compare.folds))
    return None


def effects_for_documents(project: Project, analysis: Analysis) -> Job[Effects | None]:
    """Return the columns' effects, if a column is switched off or their page was the last in use."""
    view = project.view.compare
    if analysis.has_rows and (project.settings.off or view.page == "columns"):
        with suppress(InputError):
            return (yield from column_effects(analysis, plain_folds(view.folds)))
    return None


def table_rows(comparison: Comparison) -> list[tuple[str, ...]]:
    """Return a row under `HEADERS` for each model, the best first."""
    return [
        (
            it.entrant.name,
            *_accuracy(it.cv),
            *_accuracy(it.test),
            *map(score_text, (it.cv.roc_area, it.cv.brier)),
            whole(it.parameters) if it.parameters < 10**12 else from_log(math.log(it.parameters), 2),
        )
        for it in comparison.ranking
    ]


def score_text(score: float) -> str:
    return formatted(score, ".3f")


def _accuracy(found: HeldOut | None) -> tuple[str, str]:
    return (percent(found.score.accuracy), percent_range(*found.score.interval)) if found else ("", "")


def method(folds: Folds) -> str:
    if folds.leave_one_out:
        return "Cross-validated on the training rows, leaving out one at a time."
    if folds.is_capped:
        return f"Cross-validated on the training rows, in {folds.count} folds, as no class has more rows."
    return f"Cross-validated on the training rows, in {folds.count} folds."


def remarks(comparison: Comparison) -> list[str]:
    """Return what each model did about the data, and why any is missing, each after the model's name."""
    said = [(it.entrant, notice.text) for it in comparison.results.values() for notice in it.notices]
    said += [(it, comparison.refusals[it.id]) for it in comparison.entrants if it.id in comparison.refusals]
    return [f"{entrant.name}: {text}" for entrant, text in said]
