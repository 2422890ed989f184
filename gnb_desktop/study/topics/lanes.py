"""Cars on a three-lane road: the data's, and one of the user's own."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gnb_desktop.bayes.decision import Predictions
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.data.lanes import CLASSES, COLUMNS, DURATION, UNITS, manoeuvre
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.formatting.numbers import percent, short
from gnb_desktop.study.formatting.posteriors import class_name, posterior_format, row_posterior_text
from gnb_desktop.study.formatting.quantity import Quantity, count
from gnb_desktop.study.state.view import LanesView, View

EARLY = 10.0  # metres, about the first second
MOST_CARS = 2_000
FRAMES_A_SECOND = 50


@dataclass(frozen=True, eq=False)
class Drive:
    """A noiseless lane change, frame by frame, and the frame at which the model first predicts it."""

    times: Floats
    states: Floats
    labels: Ints
    noticed: int | None


def suits(analysis: Analysis) -> bool:
    """Return whether the Lanes tab can show the model, whose lane columns must be numbers or ignored."""
    kinds = analysis.kinds
    numbers = all(kinds.get(name) in ("number", "ignore") for name in COLUMNS)
    return numbers and {name.casefold() for name in analysis.classes} <= set(CLASSES)


def road_order(classes: tuple[str, ...]) -> list[int]:
    return sorted(range(len(classes)), key=lambda k: ("left", "keep", "right").index(classes[k].casefold()))


def rows_of(analysis: Analysis, view: LanesView) -> tuple[str, Ints]:
    """Return the id and the rows of the chosen part. With no test rows, “test” means training rows."""
    if view.rows == "all":
        return "all", np.flatnonzero(analysis.y.codes >= 0)
    if view.rows == "test" and analysis.test is not None:
        return "test", analysis.split.test
    return "train", analysis.split.train


def states_of(analysis: Analysis, rows: Ints) -> Floats:
    return np.column_stack([analysis.table[name].numbers[rows] for name in COLUMNS])


def predict_states(analysis: Analysis, states: Floats) -> Predictions:
    model = analysis.model
    return model.predict(model.encode({name: states[:, j].tolist() for j, name in enumerate(COLUMNS)}))


def drive(analysis: Analysis, view: LanesView) -> Drive:
    times = np.arange(round(DURATION * FRAMES_A_SECOND) + 1) / FRAMES_A_SECOND
    states = manoeuvre(view.manoeuvre, times, speed=view.s_dot).round(3) + 0.0
    labels = predict_states(analysis, states).label
    names = np.array([*(name.casefold() for name in analysis.classes), ""])
    right = np.flatnonzero(names[labels] == view.manoeuvre)
    return Drive(times, states, labels, int(right[0]) if len(right) else None)


def describe_car(analysis: Analysis, row: int) -> str:
    state, y = states_of(analysis, np.array([row]))[0], analysis.y.codes[row]
    predicted = class_name(analysis.classes, analysis.predictions.label[row])
    values = [f"{name} = {short(x, 3)} {unit}" for name, x, unit in zip(COLUMNS, state, UNITS, strict=True)]
    posteriors = (
        f"{analysis.classes[k]} {row_posterior_text(analysis.predictions, row, k)}"
        for k in road_order(analysis.classes)
    )
    title = f"Row {row + 1:,}: truly {analysis.classes[y]}, predicted {predicted}"
    return "\n".join((title, ",  ".join(values[:2]), ",  ".join(values[2:]), "  ·  ".join(posteriors)))


def car_quantities(analysis: Analysis, view: LanesView) -> list[Quantity]:
    """Return the posteriors of the user's car from left to right, then its prediction."""
    result, prior = predict_states(analysis, np.array([view.car])), analysis.model.prior
    found = []
    for k in road_order(analysis.classes):
        name, p, detail = analysis.classes[k], float(result.posterior[0, k]), f"prior {percent(prior[k])}"
        format = posterior_format(k, result.possible[0])
        found.append(Quantity(f"lanes.posterior[{name}]", f"Your car: {name}", p, format, detail, k))
    predicted = class_name(analysis.classes, result.label[0])
    return [*found, Quantity("lanes.prediction", "Prediction for your car", predicted)]


def road_quantities(analysis: Analysis, view: LanesView) -> list[Quantity]:
    _, rows = rows_of(analysis, view)
    wrong = rows[analysis.mistakes[rows]]
    early = wrong[analysis.table["s"].numbers[wrong] < EARLY]
    return [
        count("lanes.cars", "Cars", analysis.copies(rows)),
        count("lanes.correct", "Cars predicted rightly", analysis.copies(rows[~analysis.mistakes[rows]])),
        count("lanes.mistakes", "Mistakes", analysis.copies(wrong)),
        replace(
            count("lanes.early_mistakes", f"Mistakes in the first {EARLY:g} m", analysis.copies(early)),
            most=analysis.copies(wrong),
        ),
    ]


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    if not suits(analysis):
        return []
    found = car_quantities(analysis, view.lanes) + road_quantities(analysis, view.lanes)
    played = drive(analysis, view.lanes)
    if played.noticed is not None:
        time, s = float(played.times[played.noticed]), float(played.states[played.noticed, 0])
        format = partial(short, digits=3)
        found.append(Quantity("lanes.noticed_after", "Seconds until the change is noticed", time, format))
        found.append(Quantity("lanes.noticed_at", "Metres until the change is noticed", s, format))
    return found
