"""Further rows are matched to an open table's columns, and read the way that table was."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gnb_desktop.bayes.inputs import Levels
from gnb_desktop.data.clean import as_numbers, is_short_code, merge_spellings, stray_notices
from gnb_desktop.data.column import Cells, Column, empty_of, respell, take, texts_of
from gnb_desktop.data.kinds import ignored
from gnb_desktop.data.raw import Expected, Raw
from gnb_desktop.data.spelling import fold, is_number, level_name
from gnb_desktop.data.table import Table
from gnb_desktop.data.tidy import column_names, is_generated
from gnb_desktop.messages import InputError, Notice
from gnb_desktop.wording import counted, listed, quoted, series
from gnb_desktop.work import Job, Progress


def expected_by(table: Table) -> Expected:
    known = [column for column in table.columns if column.kind == "category" or column.name == table.target]
    features = _features(table)
    # Where the table has further columns, 9,2 is two of them unless its numbers have decimal commas.
    decimal = table.read_as.decimal if table.read_as else None
    alone = len(table.columns) <= 2 or decimal == ","
    return Expected(
        names=frozenset(map(fold, table.names)),
        levels=frozenset(fold(level) for column in known for level in column.levels.names[:100]),
        one_column=len(features) == 1 and (alone or features[0].kind != "number"),
        keeps_empty_rows=True,
        decimal=decimal,
    )


def matched(raw: Raw, table: Table, classes: Cells | None, insist: bool) -> Job[Table]:
    """The file's own columns, under the table's names. Those that the table lacks are kept, but ignored."""
    written = [name for name in raw.header or () if name]
    named = any(fold(name) == fold(column.name) for column in _features(table) for name in written)
    unnamed_table = all(is_generated(column.name) for column in _features(table))
    lane_states = raw.header is not None and written == raw.header[-1:] and len(raw.header) > 2
    if named or (written and not unnamed_table and not lane_states):
        found = _by_name(raw, table)
    else:
        found = _by_position(raw, table, labelled=classes is not None)
    if classes is not None and table.target:
        found[table.target] = classes
    columns, notices = [], list(raw.notices)
    for name, cells in found.items():
        if name in table:
            column, said = _like(table[name], cells, raw, insist, name == table.target)
            notices += said
        else:
            column = ignored(Column(name, cells, "category"), f"{table.name} has no such column")
        columns.append(column)
        if len(column) > 10_000 or len(columns) % 50 == 0:
            yield Progress(len(columns) / len(found))
    notices += _coverage_notices(raw.name, table, list(found))
    target = table.target if table.target in found else None
    return Table(raw.name, tuple(columns), target, notices=tuple(notices), read_as=raw.read_as)


def spelt_like(cells: Cells, model: Column) -> tuple[Cells, dict[str, str]]:
    """The cells in the spelling of `model`'s levels, and the changes that this took."""
    if not isinstance(cells, Levels):
        return cells, {}
    known = set(model.levels.names)
    usual = {fold(name): name for name in reversed(model.levels.names) if not is_short_code(name, known)}
    changes = {name: usual[fold(name)] for name in cells.names if name not in known and fold(name) in usual}
    return respell(cells, lambda name: changes.get(name, name)), changes


def _features(table: Table) -> list[Column]:
    return [column for column in table.columns if column.kind != "ignore" and column.name != table.target]


def _by_name(raw: Raw, table: Table) -> dict[str, Cells]:
    names = column_names(raw)
    exact = set(names.values())
    loose = {fold(name): name for name in table.names if name not in exact}
    found = {
        name if name in table else loose.pop(fold(name), name): raw.columns[at] for at, name in names.items()
    }
    wanted = [column.name for column in _features(table)]
    if not any(name in table and name != table.target for name in found):
        raise InputError(
            f"{raw.name} has none of the columns of {table.name}. Its header has {listed(list(found))}, "
            f"but should have {listed(wanted)}."
        )
    return found


def _by_position(raw: Raw, table: Table, labelled: bool) -> dict[str, Cells]:
    """The file may leave out the class, the ignored columns or both, and may have empty columns around it."""
    filled = [at for at, cells in enumerate(raw.columns) if not empty_of(cells).all()] or [0]
    used = [column for column in table.columns if column.kind != "ignore" or column.name == table.target]
    orders = [[c for c in some if c.name != table.target] for some in (table.columns, used)]
    if not labelled:
        orders += [list(table.columns), used]
    fits = [
        (order, raw.columns[start : start + len(order)])
        for order in orders
        for start in sorted({0, filled[0]})
        if filled[-1] < start + len(order) <= len(raw.columns)
    ]
    if not fits:
        raise InputError(
            f"{raw.name} has {counted(filled[-1] + 1, 'column')} and no header that names those of "
            f"{table.name}. Add a header, or give these columns in order: "
            f"{listed([column.name for column in orders[0]], 15)}."
        )
    order, columns = max(fits, key=lambda fit: _fit(*fit))
    text = f"The columns of {raw.name} were matched by position, as {listed([c.name for c in order])}."
    raw.notices.append(Notice("matched-by-position", text))
    return {column.name: cells for column, cells in zip(order, columns, strict=True)}


def _fit(order: Sequence[Column], columns: Sequence[Cells]) -> float:
    """The share of the first cells that their columns could hold."""
    good = []
    for column, cells in zip(order[:50], columns, strict=False):
        texts = [text for text in texts_of(take(cells, slice(20))) if text]
        if column.kind == "category":
            known = {fold(name) for name in column.levels.names[:1000]}
            good += [fold(level_name(text)) in known for text in texts]
        elif column.kind == "number":
            good += map(is_number, texts)
    return sum(good) / len(good) if good else 1


def _like(model: Column, cells: Cells, raw: Raw, insist: bool, is_class: bool) -> tuple[Column, list[Notice]]:
    column = replace(model, cells=cells)
    if model.kind == "number" or not isinstance(model.cells, Levels):
        column, notices = as_numbers(column, raw.read_as.decimal or ".", insist)
        return column, notices + ([] if is_class else stray_notices(column, raw.name))
    if model.kind != "category":
        return column, []
    cells, changes = spelt_like(cells, model)
    column, notices = merge_spellings(replace(model, cells=cells))
    column = replace(column, cells=spelt_like(column.cells, model)[0])
    notices = [notice for notice in notices if notice.id == "levels-merged"]
    if changes:
        pairs = [f"{quoted(old)} as {quoted(new)}" for old, new in list(changes.items())[:4]]
        text = f"In “{model.name}” of {raw.name}, read {series(pairs, len(changes))}."
        notices.append(Notice("levels-merged", text, model.name))
    known = set(model.levels.names)
    if new := [name for name in column.levels.names if name not in known]:
        text = f"“{model.name}” of {raw.name} has {listed(new)}, which the training data does not."
        notices.append(Notice("new-levels", text, model.name))
    return column, notices


def _coverage_notices(place: str, table: Table, found: list[str]) -> Iterator[Notice]:
    present = set(found)
    if absent := [column.name for column in _features(table) if column.name not in present]:
        yield Notice(
            "columns-absent", f"{place} lacks {listed(absent)}, which counts as missing in its rows."
        )
    if extra := [name for name in found if name not in table]:
        yield Notice(
            "columns-extra", f"{listed(extra)} of {place} is not used: {table.name} has no such column."
        )
