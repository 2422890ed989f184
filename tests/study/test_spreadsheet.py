import csv
import io

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from gnb_desktop.data.column import Column, encode
from gnb_desktop.study.spreadsheet import write_csv
from gnb_desktop.work import drain


def written(*columns):
    file = io.BytesIO()
    drain(write_csv(columns, file))
    return list(csv.reader(io.StringIO(file.getvalue().decode(), newline="")))


def test_formulas_stay_text_and_negative_numbers_stay_numbers():
    cells = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "-1.5", "<=50K", 'a,"b"\nc']
    rows = written(Column("=cmd", encode(cells), "category"))
    assert [row[0] for row in rows] == ["'=cmd", "'=1+1", "'+A1", "'-A1", "'@SUM(A1)", "' =1", *cells[5:]]


@given(st.lists(st.floats(allow_infinity=False), min_size=1))
def test_numbers_are_written_exactly(values):
    x = np.array(values)
    rows = written(Column("x", x, "number"), Column("y", x, "number"))[1:]
    np.testing.assert_array_equal([float(row[0] or "nan") for row in rows], x)
