"""Columns that give up their cells, and rows followed from one version of a table to another."""

from itertools import product

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gnb_desktop.data import edits, sparing
from tests.tables import set_cell, table_of

ROWS = 60
EDITS = st.lists(
    st.tuples(
        st.sampled_from(["delete", "insert", "cell"]), st.sets(st.integers(0, 40), min_size=1, max_size=4)
    ),
    min_size=1,
    max_size=4,
)


def versions(steps):
    """Each row but a new one has its first number in `id`."""
    tables = [table_of("k", id=range(ROWS), x=np.arange(ROWS) / 7, k=["rare", *"ab" * 29, ""])]
    for kind, rows in steps:
        if kind == "delete":
            tables.append(edits.delete_rows(tables[-1], rows))
        elif kind == "insert":
            tables.append(edits.insert_rows(tables[-1], min(rows), len(rows)))
        else:
            tables.append(set_cell(tables[-1], min(rows), "x", "-1"))
    return tables


def cells(table):
    return [[column.cell(row) for row in range(len(table))] for column in table.columns]


@given(EDITS, st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12))
def test_cells_read_the_same_whichever_columns_lean_on_which(monkeypatch, steps, leanings):
    monkeypatch.setattr(sparing, "SHORTEST_TO_SPARE", 0)
    tables = versions(steps)
    expected = [cells(table) for table in tables]
    both_ways = [(i, i + 1) for i in range(4)] + [(i + 1, i) for i in range(4)]
    for a, b in leanings + both_ways:
        for one, other in product(tables[a % len(tables)].columns, tables[b % len(tables)].columns):
            one.lean_on(other)
            one.drop_caches()
    assert steps[0][0] == "cell" or not all(table.is_whole for table in tables)
    assert [len(table) for table in tables] == [len(columns[0]) for columns in expected]
    assert [cells(table) for table in tables] == expected


@given(EDITS)
def test_a_row_is_followed_to_where_it_went_or_to_the_blank_row_put_in_its_place(steps):
    for start, end in product(versions(steps), repeat=2):
        ids = list(end["id"].numbers)
        for row, id in enumerate(start["id"].numbers):
            found = start.numbering.follow(row, end.numbering)
            if np.isnan(id):
                continue
            if any(kind == "insert" for kind, _ in steps) and found != (ids.index(id) if id in ids else None):
                assert found is None or np.isnan(ids[found])
            else:
                assert found == (ids.index(id) if id in ids else None)


def test_no_row_is_followed_into_another_table():
    assert versions([])[0].numbering.follow(0, versions([])[0].numbering) is None
