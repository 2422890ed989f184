"""What the classifier did about awkward data, in plain words."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from gnb_desktop.bayes.curves import RULE_CODES
from gnb_desktop.bayes.gaussian import RULES
from gnb_desktop.messages import Notice
from gnb_desktop.wording import counted, listed

if TYPE_CHECKING:
    from gnb_desktop.bayes.categorical import Categorical
    from gnb_desktop.bayes.classifier import Model
    from gnb_desktop.bayes.words import Words


def about(id: str, columns: Sequence[str], text: Callable[[str], str]) -> Iterator[Notice]:
    """One notice for all the `columns` that it concerns, so that a wide table does not bring thousands."""
    if columns:
        yield Notice(id, text(listed(columns, 3)), columns[0] if len(columns) == 1 else None)


def training_notices(model: Model) -> Iterator[Notice]:
    yield from _classes(model)
    yield from _priors(model)
    yield from _left_out(model)
    yield from _gaps(model)
    yield from _curves(model)
    yield from _counts(model)


def _named(model: Model, classes: np.ndarray) -> str:
    names = [model.classes[k] for k in np.flatnonzero(classes)]
    return f"{'class' if len(names) == 1 else 'classes'} {listed(names)}"


def _classes(model: Model) -> Iterator[Notice]:
    if model.unlabelled:
        rows = counted(model.unlabelled, "row has", "rows have")
        yield Notice("missing-class", f"{rows} no class: left out of training and accuracy, but predicted.")
    if not model.counts.all():
        text = f"No training row is of {_named(model, model.counts == 0)}, which the model cannot predict."
        yield Notice("class-not-trained", text)


def _priors(model: Model) -> Iterator[Notice]:
    typed = model.options.priors
    if typed is None or typed == "equal":
        return
    pairs = list(zip(model.classes, model.prior, strict=True))
    if not all(math.isclose(typed[name], prior) for name, prior in pairs):
        shares = ", ".join(f"“{name}” {prior:.4g}" for name, prior in pairs)
        yield Notice("priors-normalised", f"The priors were scaled to add up to 1: {shares}.")


def _left_out(model: Model) -> Iterator[Notice]:
    scored = set(model.names)
    constant = [name for name in model.columns if name not in scored]
    yield from about("constant-column", constant, "Left out, as constant or empty in training: {}.".format)
    if not scored:
        yield Notice("no-columns", "No column is left to tell the classes apart, so the priors decide.")


def _gaps(model: Model) -> Iterator[Notice]:
    curves, rows = model.curves, int(model.counts.sum())
    filled = dict(zip(curves.names, curves.n.sum(axis=0).tolist(), strict=True))
    filled |= {name: it.totals.sum() for name, it in model.categories.items()}
    filled |= {name: it.texts.sum() for name, it in model.texts.items()}
    gaps = {name: rows - int(filled[name]) for name in model.names if filled[name] < rows}
    cells = counted(sum(gaps.values()), "missing training cell was", "missing training cells were")
    yield from about(
        "missing-cells", list(gaps), lambda names: f"{cells} skipped, in {names}. No row was dropped."
    )


def _curves(model: Model) -> Iterator[Notice]:
    for rule, text in RULES.items():
        used = (model.curves.rules == RULE_CODES.index(rule)) & (model.counts > 0)[:, None]
        if used.any():
            columns = [model.curves.names[j] for j in np.flatnonzero(used.any(axis=0))]
            where = f"In {listed(columns, 3)}, for {_named(model, used.any(axis=1))}"
            yield Notice(rule, f"{where}, {text}.", columns[0] if len(columns) == 1 else None)


def _counts(model: Model) -> Iterator[Notice]:
    trained = model.counts > 0
    tables: list[tuple[str, Categorical | Words]] = [*model.categories.items(), *model.texts.items()]
    empty = [name for name, it in tables if not it.totals[trained].all()]
    text = "A class has nothing to count in {}, so all outcomes are taken as equally likely for it."
    yield from about("no-counts", empty, text.format)
    if model.options.alpha == 0:
        zeros = [name for name, it in tables if it.rules_out]
        text = "With α = 0, a count of zero in {} rules its class out. Raise α to prevent that."
        yield from about("zero-count", zeros, text.format)
