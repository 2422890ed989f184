"""The models in a comparison, each with the columns and the settings that it is fitted by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gnb_desktop.bayes.classifier import Classifier
from gnb_desktop.bayes.evaluation.leave_one_out import MOST_SECONDS, leave_one_out, refit_seconds
from gnb_desktop.bayes.fast.blocks import blocks
from gnb_desktop.bayes.inputs.columns import Floats, Inputs, Ints
from gnb_desktop.bayes.model import Model
from gnb_desktop.bayes.rivals import RIVALS
from gnb_desktop.bayes.rivals.neighbours import USUAL_NEIGHBOURS, Neighbours
from gnb_desktop.bayes.rivals.rival import Rival, Size
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.edits.pins import Pin
from gnb_desktop.study.experiments.compare.folds import Folds, HeldOut
from gnb_desktop.study.state.settings import Settings
from gnb_desktop.wording import counted
from gnb_desktop.work import Job, Progress, stage


@dataclass(frozen=True)
class Entrant:
    """`id` is `naive-bayes` for the current model, `pin-1` and so on for the pins, or a key of `RIVALS`."""

    id: str
    name: str
    settings: Settings
    neighbours: int = USUAL_NEIGHBOURS

    def inputs(self, analysis: Analysis) -> Job[Inputs]:
        """Return the columns that its settings use."""
        table, settings = analysis.table, self.settings
        if (kinds := settings.kinds_in(table)) == analysis.kinds and (
            settings.convention == analysis.settings.convention
        ):
            return analysis.inputs
        inputs = yield from stage(table.inputs(kinds, settings.convention), 0, 0)
        if not inputs.names:
            raise InputError("None of its columns is left in the table.")
        return replace(inputs, weights=analysis.inputs.weights)

    def check_time(self, analysis: Analysis, inputs: Inputs, fits: int, predicted: int) -> None:
        """Refuse so many fits, each of which predicts so many rows, if they would take minutes."""
        if rival := RIVALS.get(self.id):
            rival.columns_in(inputs)
            seconds = 5e-4 + rival.seconds(Size.of(inputs, len(analysis.classes)), predicted)
        else:
            seconds = refit_seconds(inputs, self.settings)
        if fits * seconds > MOST_SECONDS:
            raise InputError(
                f"Fitting it {counted(fits, 'time')} would take minutes on this table. Use fewer folds, "
                "columns or rows."
            )

    def fit(self, analysis: Analysis, inputs: Inputs, rows: Ints) -> Job[Model | Rival]:
        if (rival := RIVALS.get(self.id)) is None:
            return Model.fit(inputs, analysis.y, rows, self.settings)
        task = inputs, analysis.y, rows, self.settings
        model = Neighbours(*task, self.neighbours) if rival is Neighbours else rival(*task)
        yield from model.learn(inputs)
        return model

    def cross_validate(self, analysis: Analysis, inputs: Inputs, folds: Folds) -> Job[HeldOut]:
        rows, count = folds.rows, folds.count
        if folds.leave_one_out and self.id not in RIVALS:
            return HeldOut.of(
                analysis, rows, *(yield from leave_one_out(inputs, analysis.y, rows, self.settings))
            )
        self.check_time(analysis, inputs, count, len(rows) // count)
        scores, label = np.empty((len(rows), len(analysis.classes))), np.empty(len(rows), int)
        for i, (train, inside) in enumerate(folds):
            model = yield from stage(self.fit(analysis, inputs, train), i / count, (i + 0.5) / count)
            job = predict(model, inputs, rows[inside])
            scores[inside], label[inside] = yield from stage(job, (i + 0.5) / count, (i + 1) / count)
        return replace(HeldOut.of(analysis, rows, scores, label), ranks=self.id != "majority")


def predict(model: Classifier, inputs: Inputs, rows: Ints) -> Job[tuple[Floats, Ints]]:
    """Return the scores and the predicted classes of `rows`."""
    scores = np.empty((len(rows), len(model.prior)))
    # Each row is measured against every training row.
    work = len(model.rows) // 20 if isinstance(model, Neighbours) else 0
    for block in blocks(len(rows), work + len(inputs.names), cells=1 << 19, least=8):
        scores[block] = model.scores(inputs, rows[block])
        yield Progress(block.stop / len(rows))
    return scores, model.decide(scores).label


def entrants(
    settings: Settings, pins: Sequence[Pin], rivals: Sequence[str], neighbours: int = USUAL_NEIGHBOURS
) -> list[Entrant]:
    """Return the current model unless it is a pin, the pins, and the rivals on the current columns."""
    ours = [Entrant(f"pin-{i}", it.name, it.settings) for i, it in enumerate(pins, 1)]
    if not any(it.settings == settings for it in pins):
        ours.insert(0, Entrant("naive-bayes", "Current model" if pins else "Naive Bayes", settings))
    titles = {id: rival.title for id, rival in RIVALS.items()} | {
        "knn": counted(neighbours, "nearest neighbour")
    }
    theirs = (Entrant(id, titles[id], settings) for id in RIVALS if id in rivals)
    return [*ours, *(replace(it, neighbours=neighbours) if it.id == "knn" else it for it in theirs)]
