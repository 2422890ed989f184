"""The rows of the table: which are listed, in what order, and how the classes fall in each part."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from gnb_desktop.bayes.inputs.columns import Floats, Ints, Levels, Mask
from gnb_desktop.data.table import Table
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import whole
from gnb_desktop.study.formatting.quantity import Quantity, count, probability
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.study.state.view import DataView, View
from gnb_desktop.wording import clipped, counted
from gnb_desktop.work import Job, Progress

ResultColumn: TypeAlias = Literal["part", "predicted", "probability"]
PARTS = ("train", "test")
# The labels of a class's count and share, by the prefix of their ids.
_CLASS_LABELS = {
    "": ("Number of rows of {}", "Share of {} in the rows"),
    "train_": ("Number of training rows of {}", "Share of {} in the training rows"),
    "test_": ("Number of test rows of {}", "Share of {} in the test rows"),
}


@dataclass(frozen=True, eq=False)
class Listing:
    """The rows in the order shown. `parts` has each table row's place in PARTS, or -1."""

    rows: Ints
    parts: Ints
    filtered: bool


NOTHING_LISTED = Listing(np.arange(0), np.arange(0), filtered=True)


def list_rows(table: Table, settings: Settings, analysis: Analysis | None, view: DataView) -> Job[Listing]:
    parts = np.full(len(table), -1, np.int8) if analysis is None else analysis.parts().codes
    keep = None
    if analysis is not None:
        if settings.tests_on_given_rows(table) and not settings.test_where:
            # The test file's rows are listed as its own even where they have no class.
            parts[table.held_out] = 1
        keep = _kept(analysis, view, parts)
    rows = np.arange(len(table)) if keep is None else np.flatnonzero(keep)
    yield Progress(0.3)
    key = _sort_key(table, settings, analysis, view, parts)
    yield Progress(0.6)
    if key is not None:
        # Missing cells are NaN, which sorts last in both directions.
        rows = rows[np.argsort(-key[rows] if view.descending else key[rows], kind="stable")]
    return Listing(rows, parts, keep is not None)


def pair_of(analysis: Analysis, view: DataView) -> tuple[str | None, str | None]:
    """Return the true and the predicted class to filter on, or None for one that the data lacks."""
    true, predicted = (name if name in analysis.classes else None for name in (view.true, view.predicted))
    return true, predicted


def describe_pair(analysis: Analysis, view: DataView) -> str:
    true, predicted = (name and clipped(analysis.model.title(name)) for name in pair_of(analysis, view))
    if true and predicted:
        return f"Only rows whose class is “{true}”, predicted as “{predicted}”"
    if true:
        return f"Only rows whose class is “{true}”"
    return f"Only rows predicted as “{predicted}”" if predicted else ""


def _kept(analysis: Analysis, view: DataView, parts: Ints) -> Mask | None:
    true, predicted = pair_of(analysis, view)
    tests: list[Mask] = [analysis.mistakes] if view.mistakes else []
    if view.part != "all":
        tests.append(parts == PARTS.index(view.part))
    if true is not None:
        tests.append(analysis.y.codes == analysis.classes.index(true))
    if predicted is not None:
        tests.append(analysis.predictions.label == analysis.classes.index(predicted))
    return np.logical_and.reduce(tests) if tests else None


def _sort_key(
    table: Table, settings: Settings, analysis: Analysis | None, view: DataView, parts: Ints
) -> Floats | None:
    if view.sort == "column" and view.sort_column is not None and view.sort_column in table:
        column = table[view.sort_column]
        if not isinstance(column.cells, Levels) or settings.kinds.get(column.name, column.kind) == "number":
            return column.numbers
        return _ranks(column.levels.codes)
    if analysis is None or view.sort in ("row", "column"):
        return None
    if view.sort == "probability":
        return analysis.predictions.posterior[np.arange(len(table)), analysis.predictions.label]
    return _ranks(parts if view.sort == "part" else analysis.predictions.label)


def _ranks(codes: Ints) -> Floats:
    return np.where(codes < 0, np.nan, codes)


def balance(analysis: Analysis) -> dict[str, Ints]:
    """Return each class's number of rows, for each part that has any."""
    scores = zip(PARTS, (analysis.train, analysis.test), strict=True)
    return {part: score.support for part, score in scores if score is not None and score.total}


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    counts = {
        "rows": ("Rows", len(analysis.table)),
        "features": ("Features in use", len(analysis.model.names)),
        "classes": ("Classes", len(analysis.classes)),
        "mistakes": ("Rows predicted wrongly", analysis.copies(analysis.mistakes)),
    }
    found = [count(f"data.{id}", label, n) for id, (label, n) in counts.items()]
    if not (parts := balance(analysis)):
        return found
    groups = {"": np.sum(list(parts.values()), axis=0)} | {f"{part}_": n for part, n in parts.items()}
    for prefix, support in groups.items():
        total = support.sum().item()
        for k, name in enumerate(analysis.classes):
            n = support[k].item()
            number, label = (each.format(analysis.class_titles[k]) for each in _CLASS_LABELS[prefix])
            found += [
                count(f"data.{prefix}count[{name}]", number, n, k=k),
                probability(f"data.{prefix}share[{name}]", label, n / total, f"{whole(n)}/{whole(total)}", k),
            ]
    return found


def headline(analysis: Analysis) -> str:
    features, wrong = len(analysis.model.names), analysis.copies(analysis.mistakes)
    labelled = analysis.copies(analysis.y.codes >= 0)
    return (
        f"Predicting {clipped(analysis.target)} from {counted(features, 'column')}: "
        f"{counted(wrong, 'mistake')} in {counted(labelled, 'row')}"
    )
