import datetime
import io
import json
import zipfile
from pathlib import Path

import openpyxl
import pytest

from gnb_desktop.data import limits
from gnb_desktop.data.importing.load import load, preview
from gnb_desktop.data.importing.readers import grid
from gnb_desktop.data.spelling import written
from gnb_desktop.messages import InputError
from gnb_desktop.work import drain

ROWS = [["x", "class"], [1.5, "a"], [2, "b"], [None, "a"]]
READING = {"x": [1.5, 2, None], "class": ["a", "b", "a"]}


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(data := io.BytesIO())
    return data.getvalue()


def archive(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as zipped:
        for name, content in files.items():
            zipped.writestr(name, content)
    return data.getvalue()


@pytest.mark.parametrize(
    "odd",
    [[None, 1, "a"], [None] * 3, ["NA", -0.0, "a"], [1e-7, 10**15, "a"], [True, "007", "b"], ["---"] * 3],
)
def test_a_long_sheet_reads_as_its_text_does(read, contents, monkeypatch, odd):
    monkeypatch.setattr(grid, "_BLOCK_CELLS", 1000)
    monkeypatch.setattr(grid, "_MOST_SPELT_CELLS", 100)
    rows = [["x", "n", "class"], *([at * 37 % 101 / 8, at * at % 83, "ab"[at % 2]] for at in range(700))]
    rows.insert(500, odd)
    text = "".join(",".join(map(written, row)) + "\n" for row in rows)
    assert contents(read(workbook(Data=rows), "book.xlsx")) == contents(read(text))


def test_data_on_a_later_sheet_below_a_title(save, read, contents, said):
    data = workbook(
        About=[["Some prose."]] * 9, Data=[[], [None, "Title"], [], *([None, *row] for row in ROWS)]
    )
    table = read(data, "book.xlsx")
    assert contents(table) == READING
    assert "“Data”" in said(table, "sheet")
    shown = preview(save(data))
    assert (shown.sheets, shown.options.sheet, shown.options.header_row) == (("About", "Data"), "Data", 4)
    assert contents(read(data, header_row=4)) == READING
    assert len(read(data, sheet="about").columns) == 1
    with pytest.raises(InputError, match="Its sheets are “About” and “Data”"):
        read(data, sheet="Other")


def test_typed_cells_of_a_workbook(read, contents, said):
    day = datetime.date(2024, 1, 5)
    rows = [
        ["x", "seen", "flag", "class"],
        [1.234, day, True, "a"],
        ["2,5", day, False, None],
        ["#DIV/0!", day, True, "b"],
    ]
    table = read(workbook(lambda book: book["S"].merge_cells("D2:D3"), S=rows), "book.xlsx")
    assert contents(table) == {
        "x": [1.234, 2.5, None],
        "flag": ["True", "False", "True"],
        "class": list("aab"),
    }
    assert "#DIV/0!" in said(table, "stray-cells")


def test_old_excel(contents):
    assert contents(drain(load(Path(__file__).with_name("small.xls")))) == READING


def test_open_document(read, contents):
    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return (
            f'<table:table-cell office:value-type="float" office:value="{value}"/>'
            if value
            else "<table:table-cell/>"
        )

    rows = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in ROWS)
    files = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest:manifest/>",
        "content.xml": f'<table:table table:name="S">{rows}</table:table>',
    }
    assert contents(read(archive(files), "book.ods")) == READING


ARFF = """% A comment
@RELATION 'a test'
@attribute 'the size'\tINTEGER [0,9]
@attribute seen date "yyyy-MM-dd"
@attribute code {0,1,NA}
@attribute note string
@attribute class{é,'b c'}
@data
1.5, 2024-01-05, NA, 'it\\'s a fine day', é
?, 2024-01-06, 1, "what a fine day", 'b c'
{1 2024-01-07, 3 'no day at all'}
"""


def test_arff(read, contents):
    table = read(ARFF, "misnamed.txt")
    assert contents(table) == {
        "the size": [1.5, None, 0],
        "code": ["NA", "1", "0"],
        "note": ["it's a fine day", "what a fine day", "no day at all"],
        "class": ["é", "b c", "é"],
    }
    assert (table["note"].kind, table.target) == ("text", "class")


def test_the_class_of_an_arff_file_is_its_last_attribute(read):
    text = "@relation r\n@attribute type {a,b}\n@attribute z {p,q,r,s,t,u}\n@data\n"
    assert read(text + "".join(f"{a},{z}\n" for a in "ab" for z in "pqrstu")).target == "z"


@pytest.mark.parametrize(
    "header",
    [
        "class\tx\tnote\nd\tc\td\nclass\t\tmeta\n",
        "Title\nclass\tx\tnote\ndiscrete\tcontinuous\tdiscrete\nclass\t\tignore\n",
        "cD#class\tC#x\tmD#note\n",
    ],
)
def test_orange(read, contents, header):
    table = read(header + "1\t1.5\tp\n2\t2\tq\n1\t?\tp\n", "data.tab")
    assert (contents(table), table.target) == ({"class": ["1", "2", "1"], "x": [1.5, 2, None]}, "class")


RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


@pytest.mark.parametrize(
    "document",
    [
        json.dumps(RECORDS),
        json.dumps(RECORDS).replace("null", "NaN"),
        json.dumps([*RECORDS[:2], {"class": "a"}]),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"version": 1, "rows": RECORDS}),
        json.dumps(READING),
        json.dumps(ROWS),
        json.dumps({"columns": ROWS[0], "index": [0, 1, 2], "data": ROWS[1:]}),
        json.dumps({name: dict(enumerate(cells)) for name, cells in READING.items()}),
    ],
)
def test_json(read, contents, document):
    assert contents(read(document, "data.json")) == READING


def test_a_folder_of_texts(save, tmp_path, contents, said):
    save("Win a prize", "mail/spam/1.txt")
    save("Un café très fort à côté".encode("cp1252"), "mail/ham/1.txt")
    save(b"\0\1\2\3" * 50, "mail/ham/picture.bin")
    save("hidden", "mail/ham/.DS_Store")
    table = drain(load(tmp_path / "mail"))
    assert contents(table) == {"text": ["Un café très fort à côté", "Win a prize"], "class": ["ham", "spam"]}
    assert (table["text"].kind, table.target) == ("text", "class")
    assert "picture.bin" in said(table, "files-skipped")
    with pytest.raises(InputError, match="one subfolder"):
        drain(load(tmp_path / "mail" / "spam"))


def test_misnamed_files_are_read_by_what_they_hold(read, contents, said):
    assert contents(read(workbook(S=ROWS), "book.csv")) == READING
    table = read("x,class\n1.5,a\n2,b\n,a\n", "text.xlsx")
    assert contents(table) == READING
    assert said(table, "misnamed")


BAD = {
    "empty.csv": (b"", "is empty"),
    "blank.csv": (" \n\n,,\n", "is empty"),
    "header.csv": ("x,class\n", "no rows"),
    "binary.csv": (bytes(range(256)) * 9, "holds binary data"),
    "paper.csv": (b"%PDF-1.7\n", "PDF"),
    "packed.csv": (b"7z\xbc\xaf\x27\x1c", "compressed"),
    "page.csv": ("<!DOCTYPE html>\n<html>", "web page"),
    "letter.xlsx": (archive({"word/document.xml": ""}), "not a workbook"),
    "cut.xlsx": (workbook(S=ROWS)[:900], "cut short"),
    "cut.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "cut short"),
    "nothing.xlsx": (workbook(S=[]), "is empty"),
    "~$book.xlsx": ("\x05owner", "lock file"),
    "cut.json": (json.dumps(RECORDS)[:-9], "cut short"),
    "deep.json": ("[" * 100_000, "too deeply"),
    "lanes.json": ('{"states": [[1], [2]], "labels": ["a"]}', "as many labels"),
    "cut.arff": (ARFF + "1,2024", "Line 12 .* cut short"),
    "head.arff": (ARFF[:60], "cut short|type"),
    "level.arff": (ARFF + "1,2024-01-01,7,x,é", "Line 12 .* does not list"),
    "weights.arff": (ARFF + "1,2024-01-01,1,x,é,{-2}", "gives its row a weight"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files_get_a_plain_message(read, name):
    content, cause = BAD[name]
    with pytest.raises(InputError, match=cause) as caught:
        read(content, name)
    assert name in str(caught.value)


def test_absent_and_locked_files(save, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="not found"):
        drain(load(tmp_path / "absent.csv"))
    path = save("x,y\n1,2\n")

    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(InputError, match="locked"):
        drain(load(path))


def test_too_many_bytes_are_refused_before_any_is_read(save):
    path = save("x,y\n")
    with path.open("ab") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 1 GiB"):
        next(load(path))


def test_a_workbook_counts_unpacked(read, monkeypatch):
    data = workbook(S=ROWS * 500)
    monkeypatch.setattr(limits, "MAX_BYTES", len(data) + 1)
    with pytest.raises(InputError, match="Unpacked"):
        read(data)


def test_too_many_columns_or_cells(read):
    with pytest.raises(InputError, match="limit of 20,000 columns"):
        read(("1," * 20_000 + "a\n") * 3)
    with pytest.raises(InputError, match="100 million cells"):
        read(("1," * 199 + "a\n") * 400 + "1\n" * 500_000)
    with pytest.raises(InputError, match="100 million cells"):
        read(workbook(lambda book: book["S"].cell(1_000_000, 16_000, "far off"), S=ROWS))
