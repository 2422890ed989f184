"""The quantities that the top bar always shows."""

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.quantity import Quantity, count, probability
from gnb_desktop.wording import clipped, counted


def describe_split(analysis: Analysis) -> str:
    settings, rows = analysis.settings, counted(len(analysis.table), "row")
    if not analysis.has_rows:
        return "An exercise: typed priors and parameters"
    if settings.weights is not None:
        copies = analysis.train.total + (analysis.test.total if analysis.test else 0)
        rows = f"{rows} · total weight {copies:,}"
    if analysis.test is None:
        return f"{rows} · no test rows"
    parts = f"{analysis.train.total:,} train / {analysis.test.total:,} test"
    if settings.test_where:
        where = (f"{clipped(name)} = {clipped(v)}" for name, own in settings.test_where.items() for v in own)
        return f"{rows} · {parts} · tested on {', '.join(where)}"
    if settings.tests_on_given_rows(analysis.table):
        return f"{rows} · {parts} · given test rows"
    if settings.keeps_split(analysis.table):
        return f"Split kept · {rows} · {parts}"
    return f"{rows} · {parts} · seed {settings.seed}" + (" · stratified" if settings.stratify else "")


def quantities(analysis: Analysis) -> list[Quantity]:
    found = []
    for part, score, (accuracy, correct, rows) in (
        ("train", analysis.train, ("Training accuracy", "Training rows predicted rightly", "Training rows")),
        ("test", analysis.test, ("Test accuracy", "Test rows predicted rightly", "Test rows")),
    ):
        if score is not None and analysis.has_rows:
            id, right, total = f"summary.{part}", score.correct, score.total
            found += [
                probability(f"{id}_accuracy", accuracy, score.accuracy, f"{right:,}/{total:,}"),
                count(f"{id}_correct", correct, right),
                count(f"{id}_rows", rows, total),
            ]
    return found
