"""The part of a step's state that is about a canvas: which one it is, and what has been painted on it."""

from dataclasses import replace
from typing import Annotated

import msgspec
import numpy as np

from gnb_desktop.data.canvas import AXES, MOST_ROWS, TARGET, canvas_table, is_canvas, preset_table
from gnb_desktop.data.table import Table
from gnb_desktop.messages import InputError
from gnb_desktop.study.state.lesson import Limit, Line, State
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.documents import fault_in

KEYS = ("canvas", "erased", "points")

Point = tuple[Limit, Limit, Line]


class _CanvasState(msgspec.Struct):
    canvas: Line | None = None
    # Rows of the canvas, counted from 0.
    erased: tuple[int, ...] = ()
    points: Annotated[tuple[Point, ...], msgspec.Meta(max_length=MOST_ROWS)] = ()


def painted(project: Project, state: State) -> Project:
    """Return the project on the state's `canvas` or its own, less the `erased` rows and with the `points`."""
    if not any(key in state for key in KEYS):
        return project
    try:
        painting = msgspec.convert(state, _CanvasState)
    except msgspec.ValidationError as error:
        raise InputError(f"A value in the state does not fit: {fault_in(error)}".replace("$.", "")) from error
    table = project.table if painting.canvas is None else preset_table(painting.canvas)
    if not is_canvas(table) or not is_canvas(project.table):
        raise InputError("Points can be painted only in a step whose state names a canvas.")
    if painting.erased or painting.points:
        erased, old = set(painting.erased), _points(table)
        if missing := erased.difference(range(len(table))):
            raise InputError(f"The canvas has no row {min(missing)} to erase.")
        points = [*(point for row, point in enumerate(old) if row not in erased), *painting.points]
        table = canvas_table(np.array([it[:2] for it in points]).reshape(-1, 2), [it[2] for it in points])
    return replace(project, table=table)


def painting_between(table: Table, base: Table) -> State:
    """Return the state that turns one canvas, `base`, into another. Other tables give none."""
    if table is base or not (is_canvas(table) and is_canvas(base)):
        return {}
    points, erased, kept = [it for it in _points(table) if np.isfinite(it[:2]).all()], [], 0
    for row, point in enumerate(_points(base)):
        if points[kept : kept + 1] == [point]:
            kept += 1
        else:
            erased.append(row)
    state = {"erased": erased, "points": list(map(list, points[kept:]))}
    return {key: value for key, value in state.items() if value}


def _points(table: Table) -> list[Point]:
    x, y = (table[name].numbers.tolist() for name in AXES)
    return list(zip(x, y, map(table[TARGET].cell, range(len(table))), strict=True))
