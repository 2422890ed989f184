"""How much accuracy owes to the split, and to the number of training rows."""

from contextlib import suppress

from gnb_desktop.bayes.evaluation.metrics import Confusion
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.experiments.resampling import (
    Trials,
    cross_validate,
    learning_curve,
    leave_each_out,
    usable_folds,
)
from gnb_desktop.study.experiments.tasks import Task
from gnb_desktop.study.formatting.numbers import percent_range, points
from gnb_desktop.study.formatting.quantity import Quantity, count, probability, share, spread_quantity
from gnb_desktop.study.state.view import EvaluateView
from gnb_desktop.study.topics.evaluate.scores import kappa
from gnb_desktop.wording import counted


def folds_task(analysis: Analysis, k: int) -> Task[Trials]:
    return Task(analysis, ("folds", usable_folds(analysis, k)), lambda: cross_validate(analysis, k))


def learning_task(analysis: Analysis, k: int) -> Task[Trials]:
    return Task(analysis, ("learning", usable_folds(analysis, k)), lambda: learning_curve(analysis, k))


def leave_one_out_task(analysis: Analysis) -> Task[Confusion]:
    return Task(analysis, ("leave one out",), lambda: leave_each_out(analysis))


def quantities(analysis: Analysis, view: EvaluateView) -> list[Quantity]:
    found = []
    for page, task, quantities_of in (
        ("folds", folds_task(analysis, view.folds), fold_quantities),
        ("learning", learning_task(analysis, view.folds), learning_quantities),
    ):
        wanted = view.page == page and usable_folds(analysis, view.folds) > 1
        if trials := task.result() if wanted else task.kept():
            found += quantities_of(trials)
    if view.page == "folds" and view.leave_one_out:
        with suppress(InputError):
            if score := leave_one_out_task(analysis).result():
                found += leave_one_out_quantities(score)
    return found


def leave_one_out_quantities(score: Confusion) -> list[Quantity]:
    interval, rows = f"95% interval {percent_range(*score.interval)}", f"of {counted(score.total, 'row')}"
    return [
        probability("evaluate.loo_accuracy", "Leave-one-out accuracy", score.accuracy, interval),
        count("evaluate.loo_correct", "Rows predicted correctly", score.correct, rows),
        kappa("evaluate.loo_kappa", score),
    ]


def fold_quantities(trials: Trials) -> list[Quantity]:
    accuracy = trials.accuracy[:, 1]
    found = [
        probability("evaluate.folds_mean", "Mean accuracy", accuracy.mean(), counted(len(accuracy), "fold"))
    ]
    if len(accuracy) > 1:
        spread, by_n = float(accuracy.std(ddof=1)), float(accuracy.std())
        found.append(
            spread_quantity("evaluate.folds_spread", "Spread over folds", spread, {"n for n - 1": by_n})
        )
    worst, best = accuracy.argmin(), accuracy.argmax()
    for key, label, i in (
        ("worst", f"Worst: fold {worst + 1}", worst),
        ("best", f"Best: fold {best + 1}", best),
    ):
        found.append(share(f"evaluate.folds_{key}", label, trials.correct[i, 1], trials.totals[i, 1]))
    return found


def learning_quantities(curve: Trials) -> list[Quantity]:
    (trained, held_out), sizes = curve.accuracy.mean(axis=1).T, curve.totals[:, 0, 0]
    gap, fewest, most = float(trained[-1] - held_out[-1]), counted(sizes[0], "row"), counted(sizes[-1], "row")
    return [
        probability("evaluate.learning_first", f"Trained on {fewest}", held_out[0], "on the held-out fold"),
        probability("evaluate.learning_last", f"Trained on {most}", held_out[-1], "on the held-out fold"),
        Quantity("evaluate.learning_gap", "Training less held-out", gap, points, f"when trained on {most}"),
    ]
