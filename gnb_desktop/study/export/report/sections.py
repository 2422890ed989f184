"""The parts of a report that are words and numbers."""

from collections.abc import Iterator

import numpy as np

from gnb_desktop.data.examples import EXAMPLES
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.compare import summary
from gnb_desktop.study.experiments.compare.columns import Effects
from gnb_desktop.study.experiments.compare.comparison import Comparison
from gnb_desktop.study.export.report.markup import bullets, heading, paragraph, table
from gnb_desktop.study.formatting.choices import choices, differences
from gnb_desktop.study.formatting.numbers import percent, with_unit
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.study.state.view import EvaluateView, View
from gnb_desktop.study.topics.data.data_notes import credit
from gnb_desktop.study.topics.evaluate import scores
from gnb_desktop.study.topics.evaluate.focus import Focus, focus_of
from gnb_desktop.study.topics.explain.calculation_table import TEXT_COLUMNS, CalculationTable
from gnb_desktop.study.topics.explain.sentences import headline, remarks, verdict
from gnb_desktop.study.topics.explain.working import work_out
from gnb_desktop.study.topics.summary import describe_split
from gnb_desktop.wording import clipped, counted

_WIDEST_MATRIX = 6
_COMMONEST_MISTAKES = (
    "Mistakes among the training rows, the commonest first",
    "Mistakes among the test rows, the commonest first",
)
_MAIN_SETTINGS = ("convention", "priors", "smoothing α", "numbers are scored by", "words are scored by")


def data(analysis: Analysis) -> Iterator[str]:
    source = analysis.table
    yield heading("Data")
    if source.example in EXAMPLES:
        yield paragraph(EXAMPLES[source.example].description)
    yield paragraph(f"{describe_split(analysis)}. The class column is “{analysis.target}”.")
    yield paragraph(credit(source), muted=True)
    tested = analysis.test.support if analysis.test else [0] * len(analysis.classes)
    counts = zip(analysis.class_titles, analysis.train.support, tested, analysis.model.prior, strict=True)
    rows = [(name, f"{train:,}", f"{test:,}", percent(prior)) for name, train, test, prior in counts]
    yield table(("class", "training rows", "test rows", "prior"), rows)
    pixels = [it for it in source.pixels.names if analysis.kinds.get(it) == "number"] if source.pixels else []
    columns = [
        (with_unit(name, source[name].unit), kind, f"{source[name].missing(kind):,}")
        for name, kind in analysis.kinds.items()
        if name not in pixels
    ]
    if pixels:
        name = f"{counted(len(pixels), 'pixel')}, {pixels[0]} to {pixels[-1]}"
        columns.insert(0, (name, "number", f"{sum(source[it].missing('number') for it in pixels):,}"))
    yield table(("column", "kind", "missing cells"), columns, text_columns=2)
    yield bullets([notice.text for notice in analysis.all_notices])


def settings(analysis: Analysis) -> Iterator[str]:
    """Yield the main settings, and every other that differs from the default."""
    source, chosen = analysis.table, analysis.settings
    default = Settings(target=chosen.target, weights=chosen.weights, test_where=chosen.test_where)
    main = [it for it in choices(source, chosen) if it.label in _MAIN_SETTINGS]
    rows = [it[:2] for it in dict.fromkeys([*main, *differences(source, chosen, default)])]
    rows += [("row weights", chosen.weights)] if chosen.weights is not None else []
    rows += [("test rows", f"{name} = {', '.join(values)}") for name, values in chosen.test_where.items()]
    yield heading("Settings")
    yield table((), rows, text_columns=2)


def metrics(analysis: Analysis) -> Iterator[str]:
    focus = focus_of(analysis, EvaluateView())
    yield heading("Results")
    wanted = ("evaluate.train_accuracy", "evaluate.test_accuracy", "evaluate.baseline", "evaluate.kappa")
    yield table((), [(q.label, q.text, q.detail) for q in scores.accuracies(focus) if q.id in wanted])
    yield from _confusion(focus)
    rates = [
        (name, *(q.text for q in scores.class_quantities(focus, k)[:4]))
        for k, name in enumerate(analysis.class_titles)
    ]
    yield table(("class", "precision", "recall", "specificity", "F1"), rates)


def comparison(found: Comparison) -> Iterator[str]:
    yield heading("Comparison")
    if found.verdict:
        yield heading(found.verdict, 3)
    yield table(summary.HEADERS, summary.table_rows(found))
    yield paragraph(summary.method(found.folds), muted=True)
    yield bullets(summary.remarks(found))


def column_effects(effects: Effects) -> Iterator[str]:
    yield heading("Which columns help")
    yield paragraph(f"The cross-validated accuracy is {percent(effects.correct / effects.total)}.")
    rows = [
        (name, "on" if name in effects.used else "off", percent(n / effects.total), effects.change_text(name))
        for name, n in sorted(effects.switched.items(), key=lambda it: -it[1])
    ]
    yield table(("column", "switch", "accuracy if switched", "change in points"), rows, text_columns=2)


def _confusion(focus: Focus) -> Iterator[str]:
    names = [clipped(name, 20) for name in focus.analysis.class_titles]
    counts = scores.with_undefined(focus.score)
    columns = [*names, "undefined"] if focus.score.undefined else names
    if len(columns) <= _WIDEST_MATRIX:
        yield heading(
            focus.say("Confusion matrix of the training rows", "Confusion matrix of the test rows"), 3
        )
        rows = [(name, *(f"{n:,}" for n in row)) for name, row in zip(names, counts.tolist(), strict=True)]
        yield table(("true ↓ predicted →", *columns), rows)
    else:
        yield heading(focus.say(*_COMMONEST_MISTAKES), 3)
        wrong = sorted((-counts[i, j], i, j) for i, j in np.argwhere(counts) if i != j)
        listed = [(names[i], columns[j], f"{-n:,}") for n, i, j in wrong]
        yield table(("true class", "predicted", "rows"), listed, text_columns=2)


def calculation(analysis: Analysis, view: View) -> Iterator[str]:
    working = work_out(analysis, view)
    sheet = CalculationTable(working)
    yield heading("A worked calculation")
    yield heading(headline(working), 3)
    headers = [clipped(header, 20) for header in sheet.headers]
    yield table(headers, sheet.rows(), TEXT_COLUMNS, sheet.total_rows, most_columns=TEXT_COLUMNS + 4)
    yield paragraph(verdict(working))
    yield bullets(remarks(working))
