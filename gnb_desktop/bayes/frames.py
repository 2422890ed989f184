"""DataFrames, arrays and lists, in the form that the classifier reads."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from gnb_desktop.bayes.cases import label, to_levels, to_numbers
from gnb_desktop.bayes.inputs import Convention, Floats, Inputs, Kind, Levels
from gnb_desktop.bayes.options import check_choice
from gnb_desktop.bayes.tokens import tokenise
from gnb_desktop.messages import InputError
from gnb_desktop.wording import listed
from gnb_desktop.work import drain

Table: TypeAlias = pd.DataFrame | np.ndarray

_MOST_CLASSES = 1000
_MOST_FRACTIONAL_CLASSES = 100
_SAMPLE = 500


def as_table(X: Any) -> Table:
    if isinstance(X, pd.DataFrame):
        return X
    if isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
        return pd.DataFrame(X)
    if hasattr(X, "toarray"):
        raise InputError("X is a sparse matrix. Pass X.toarray(), or the texts themselves as a text column.")
    typed = isinstance(X, list | tuple)
    array = np.array(X, dtype=object) if typed else np.asarray(X)
    if array.ndim != 2:
        raise InputError(
            f"X must be a DataFrame or a 2-D array with rows of equal length, not of shape {array.shape}. "
            "For one row or one column, use double brackets."
        )
    if np.ma.isMaskedArray(X) or typed:
        # Each column gets a type of its own.
        return pd.DataFrame(list(X) if typed else X).set_axis(_numbered(array.shape[1]), axis=1)
    return array


@lru_cache(maxsize=8)
def _numbered(count: int) -> tuple[str, ...]:
    return tuple(f"column {j + 1}" for j in range(count))


def column_names(table: Table) -> tuple[str, ...]:
    if isinstance(table, np.ndarray):
        return _numbered(table.shape[1])
    names = tuple(map(str, table.columns.tolist()))
    if len(set(names)) < len(names):
        repeated = [name for name, count in Counter(names).items() if count > 1]
        raise InputError(f"X has more than one column named {listed(repeated)}. Give each its own name.")
    return names


def column_kinds(table: Table, given: Mapping[Any, Kind] | None) -> dict[str, Kind]:
    """Numeric dtypes are numbers and all others categories, unless `given` or the table itself says."""
    names = column_names(table)
    if isinstance(table, np.ndarray):
        kinds = dict.fromkeys(names, _kind(table.dtype))
    else:
        kinds = dict(zip(names, map(_kind, table.dtypes.tolist()), strict=True))
        if given is None:
            given = {key: kind for key, kind in table.attrs.get("kinds", {}).items() if str(key) in kinds}
    if not isinstance(given, Mapping | None):
        raise InputError(f"kinds must map column names to kinds, as in {{'message': 'text'}}, not {given!r}.")
    for key, kind in (given or {}).items():
        check_choice(f"The kind of column “{key}”", kind, Kind)
        by_position = str(key) not in kinds and isinstance(key, int | np.integer) and 0 <= key < len(names)
        name = names[key] if by_position else str(key)
        if name not in kinds:
            raise InputError(f"kinds names “{key}”, but the columns of X are {listed(names)}.")
        kinds[name] = kind
    return kinds


def _kind(dtype: Any) -> Kind:
    return "number" if dtype.kind in "fiu" else "category"


def to_inputs(
    table: Table, names: tuple[str, ...], kinds: Mapping[str, Kind], convention: Convention
) -> Inputs:
    """The columns that `kinds` lists, from a table whose columns are called `names`."""
    if names == tuple(kinds) and set(kinds.values()) == {"number"} and _is_all_numeric(table):
        numbers = np.asarray(table, dtype=float) if isinstance(table, np.ndarray) else table.to_numpy(float)
        return Inputs(names, names, numbers, {}, {})
    places: dict[str, dict[str, int]] = {"number": {}, "category": {}, "text": {}, "ignore": {}}
    for j, name in enumerate(names):
        places[kinds.get(name, "ignore")][name] = j
    return Inputs(
        names=tuple([name for name in names if name not in places["ignore"]]),
        number_names=tuple(places["number"]),
        numbers=_numbers(table, places["number"]),
        categories={name: _levels(name, _column(table, j)) for name, j in places["category"].items()},
        texts={
            name: drain(tokenise(_texts(_column(table, j)), convention)) for name, j in places["text"].items()
        },
    )


def _column(table: Table, j: int) -> pd.Series:
    if isinstance(table, np.ndarray):
        return pd.Series(table[:, j], dtype=object if table.dtype.kind in "OU" else None, copy=False)
    return table.iloc[:, j]


def _is_all_numeric(table: Table) -> bool:
    dtypes = {table.dtype} if isinstance(table, np.ndarray) else set(table.dtypes.tolist())
    return all(isinstance(dtype, np.dtype) and dtype.kind in "fiub" for dtype in dtypes)


def _numbers(table: Table, places: dict[str, int]) -> Floats:
    numbers = np.empty((len(places), len(table)))
    for out, (name, j) in zip(numbers, places.items(), strict=True):
        out[:] = _number_column(name, _column(table, j))
    return numbers.T


def _number_column(name: str, column: pd.Series) -> Floats:
    if column.dtype.kind in "fiub":
        return column.to_numpy(float, na_value=np.nan)
    levels = _levels(name, column)
    return np.append(to_numbers(name, levels.names), np.nan)[levels.codes]


def _factorise(values: Any) -> tuple[np.ndarray, Any]:
    # pandas hashes its own strings faster when it is handed the bare objects.
    bare = isinstance(values.dtype, pd.StringDtype) and values.dtype.storage == "python"
    if not bare and values.dtype != object:
        return pd.factorize(values)
    cells = np.asarray(values)
    if len(cells) < 10 * _SAMPLE or len(set(map(id, cells[:_SAMPLE]))) > _SAMPLE / 4:
        return pd.factorize(cells)
    # Readers make one object for many equal cells, and addresses are quicker to hash than text.
    objects, addresses = pd.factorize(np.frombuffer(cells.tobytes(), np.intp))
    places = np.empty(len(addresses), dtype=np.intp)
    places[objects] = np.arange(len(cells))
    codes, found = pd.factorize(cells[places])
    return codes.take(objects), found


def _levels(name: str, column: pd.Series) -> Levels:
    try:
        codes, values = _factorise(column)
    except TypeError:
        raise InputError(f"Column “{name}” holds lists or the like. Each cell must be one value.") from None
    named = to_levels(values.tolist())
    small = np.min_scalar_type(-len(values) - 1)
    return Levels(np.append(named.codes, np.int64(-1)).astype(small).take(codes), named.names)


def _texts(column: pd.Series) -> list[str | None]:
    cells = np.asarray(column, dtype=object).tolist()
    return [
        cell if isinstance(cell, str) else None if pd.isna(cell) is True else label(cell) for cell in cells
    ]


def class_name(value: object) -> str:
    return str(value) if isinstance(value, str) else label(value)


def to_classes(y: Any, rows: int) -> tuple[np.ndarray, Levels]:
    """`numpy.unique` of the labels that are not missing, and each row's place in it."""
    values = _flat_labels(y, rows)
    if isinstance(values, np.ndarray) and values.dtype.kind in "iu" and _are_small(values):
        used = np.bincount(values.astype(np.intp, copy=False)) > 0
        classes = used.nonzero()[0].astype(values.dtype)
        codes = values if used.all() else (used.cumsum() - 1).take(values)
        return classes, Levels(codes.astype(np.int16), tuple(map(str, classes.tolist())))
    try:
        codes, found = _factorise(values)
        classes, places = np.unique(np.asarray(found), return_inverse=True)
    except TypeError:
        raise InputError("The labels in y cannot be put in order. Use all text or all numbers.") from None
    if classes.dtype.kind == "f" and len(classes) > _MOST_FRACTIONAL_CLASSES and (classes % 1).any():
        raise InputError(f"y looks like a measurement, with {len(classes):,} values. Group it into classes.")
    if len(classes) > _MOST_CLASSES:
        raise InputError(
            f"y has {len(classes):,} different labels, and the limit is {_MOST_CLASSES:,} classes."
        )
    return classes, Levels(
        np.append(places, np.int64(-1)).take(codes), tuple(map(class_name, classes.tolist()))
    )


def _are_small(values: np.ndarray) -> bool:
    return len(values) > 0 and values.min() >= 0 and values.max() < _MOST_CLASSES


def _flat_labels(y: Any, rows: int) -> Any:
    if isinstance(y, pd.DataFrame) and y.shape[1] == 1:
        y = y.iloc[:, 0]
    if isinstance(getattr(y, "dtype", None), pd.api.extensions.ExtensionDtype):
        values: Any = pd.Series(y).array
    elif isinstance(y, list | tuple) and pd.isna(np.array(y, dtype=object)).any():
        # numpy would turn a NaN among words into the word "nan", and whole numbers into floats.
        values = np.array(y, dtype=object)
    else:
        values = np.asarray(y)
    if values.ndim == 2 and values.shape[1] == 1:
        values = values[:, 0]
    if values.shape != (rows,):
        raise InputError(
            f"y must hold one label for each of the {rows} rows of X, but its shape is {values.shape}."
        )
    return values
