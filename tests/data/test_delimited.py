import numpy as np
import pytest

from gnb_desktop.data.importing.load import load, load_text, preview
from gnb_desktop.data.importing.readers import grid
from gnb_desktop.data.importing.readers.delimited import lines, reader, regular
from gnb_desktop.data.importing.readers.delimited.regular import parse_regular
from gnb_desktop.data.options import ReadOptions
from gnb_desktop.messages import InputError
from gnb_desktop.work import drain

HEADER = "size,town,class\n"
BODY = "1.5,Gabès,a\n2,Köln,b\n-3.25,Gabès,a\n4,Köln,b\n"
CLEAN = HEADER + BODY
READING = {"size": [1.5, 2, -3.25, 4], "town": ["Gabès", "Köln"] * 2, "class": ["a", "b"] * 2}
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")

SAME = {
    "byte order mark": (CLEAN.encode("utf-8-sig"), None),
    "utf-16": (CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"), None),
    "utf-16 without a mark": (CLEAN.encode("utf-16-le"), None),
    "windows": (CLEAN.encode("cp1252"), "encoding"),
    "old mac lines": (CLEAN.replace("\n", "\r"), None),
    "doubled returns": (CLEAN.replace("\n", "\r\r\n"), None),
    "no last newline": (CLEAN.strip(), None),
    "decimal commas": (EUROPEAN, "decimal-comma"),
    "sep line": ("sep=;\r\n" + EUROPEAN, "separator"),
    "bars": (CLEAN.replace(",", "|"), "separator"),
    "aligned with spaces": ("  " + CLEAN.replace(",", "   "), "separator"),
    "spaces around cells": (CLEAN.replace(",", " , "), None),
    "quoted after a space": (CLEAN.replace("Köln", ' "Köln" '), None),
    "trailing separators": (HEADER + BODY.replace("\n", ",\n"), None),
    "empty columns": ("".join(f",{line},,\n" for line in CLEAN.splitlines()), "empty-columns"),
    "empty rows": (CLEAN.replace("a\n", "a\n\n,,\n"), "empty-rows"),
    "title": ("Survey of towns\n\n" + CLEAN, "title-rows"),
    "padded title": ("Survey,,\nby us,,\n,,\n" + CLEAN, "title-rows"),
    "title with a comma": ("Towns, 2020\n" + CLEAN, "title-rows"),
    "title over semicolons": ("Towns, rivers, and more\n" + EUROPEAN, "title-rows"),
    "many comments": ("# a note, and more\n" * 12 + CLEAN, "title-rows"),
    "comment among rows": (CLEAN.replace("\n2,", "\n# checked\n2,"), "comment-lines"),
    "numpy header": ("# " + CLEAN, None),
    "total": (CLEAN + "Total,,\n", "footer-rows"),
    "source line": (CLEAN + "\nSource: our own survey\n", "footer-rows"),
    "joined files": (CLEAN.replace("-3.25", HEADER + "-3.25"), "repeated-header"),
    "pandas index": (
        "".join(f"{i},{row}\n" for i, row in zip(["", *"0123"], CLEAN.split(), strict=True)),
        "column-ignored",
    ),
    "r row names": (
        HEADER + "".join(f'"{i}",{row}\n' for i, row in enumerate(BODY.split(), 1)),
        "column-ignored",
    ),
    "markdown": (
        "".join(f"| {r.replace(',', ' | ')} |\n" for r in (HEADER + "---,---,---\n" + BODY).split()),
        None,
    ),
}


@pytest.mark.parametrize("case", SAME)
def test_the_clean_files_reading(read, contents, said, case):
    content, notice = SAME[case]
    table = read(content)
    assert (contents(table), table.target) == (READING, "class")
    assert notice is None or said(table, notice)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ("column 1", "column 2", "column 3"), 4),
        ("oops,5,a\n1,6,b\n2,7,a\n3,8,b\n", ("column 1", "column 2", "column 3"), 4),
        ("?,?,a\n1,6,b\n2,7,a\n", ("column 1", "column 2", "column 3"), 3),
        (",,a\n1,6,b\n2,7,a\n", ("column 1", "column 2", "column 3"), 3),
        ("Sunny,Hot,No\nRainy,Hot,Yes\nSunny,Mild,No\n", ("column 1", "column 2", "column 3"), 3),
        ("Sunny Hot No\nRainy Hot Yes\nSunny Mild No\n", ("column 1", "column 2", "column 3"), 3),
        ("Windy,Play\nWindy,No\nCalm,Yes\nCalm,Yes\nWindy,No\n", ("Windy", "Play"), 4),
        ("Sky,Go\nSunny,No\nRainy,Yes\n", ("Sky", "Go"), 2),
        ("x,y\n1,y\n2,n\n3,y\n", ("x", "y"), 3),
        ("x,class\noops,c\n1,a\n2,b\n3,a\n", ("x", "class"), 4),
        ("0,1,kind\n5.5,2,a\n6,3,b\n7,1,a\n", ("0", "1", "kind"), 3),
        ("2021,2022,kind\n5,2,a\n6,3,b\n7,1,a\n", ("2021", "2022", "kind"), 3),
        ("1,2,a\n5,7,b\n6,3,b\n", ("column 1", "column 2", "column 3"), 3),
        ("x,x,,class\n1,2,3,a\n4,5,6,b\n", ("x", "x (2)", "column 3", "class"), 2),
        ("age,height,class\nyears,cm,\n30,170,a\n40,160,b\n", ("age", "height", "class"), 2),
        ("Body,,Result\nage,height,class\n30,170,a\n40,160,b\n", ("age", "height", "class"), 2),
        ("Author,Us\n\nx,class\n1,a\n2,b\n", ("x", "class"), 2),
        ("label\nleft\nkeep\nleft\n", ("label",), 3),
    ],
)
def test_the_header_is_found(read, text, names, rows):
    table = read(text)
    assert (table.names, len(table)) == (names, rows)


@pytest.mark.parametrize("header", ["", "words,c\n"])
@pytest.mark.parametrize("step", [1, -1])
def test_four_short_texts(read, header, step):
    rows = [
        "Chinese Beijing Chinese,China",
        "Chinese Chinese Shanghai,China",
        "Chinese Macao,China",
        "Tokyo Japan Chinese,Other",
    ]
    table = read(header + "\n".join(rows[::step]))
    assert (len(table), table.columns[0].kind) == (4, "text")
    assert table.labels(table.target).names == ("China", "Other")


def test_stray_quotes_in_tabbed_text_swallow_nothing(read, said):
    table = read('a\t"so it begins\nb\tplain words here\na\tand so it ends"\nb\t"Hi" she said\n')
    texts = [table.columns[1].cell(row) for row in range(len(table))]
    assert texts == ['"so it begins', "plain words here", 'and so it ends"', '"Hi" she said']
    assert "lines 1 and 4" in said(table, "stray-quotes")


@pytest.mark.parametrize("separator", ",;\t")
def test_quoted_cells_keep_separators_and_line_breaks(read, separator):
    table = read('n,text,class\n5,"one\ntwo ""2""",a\n3,"x,y",b\n9,z,a\n'.replace(",", separator))
    assert [table["text"].cell(row) for row in range(3)] == ['one\ntwo "2"', f"x{separator}y", "z"]


def test_an_unclosed_quote_among_commas_is_text(read, said):
    table = read('x,town,class\n1,"Rome,a\n2,Oslo,b\n5,Oslo,a\n')
    assert (len(table), table["town"].cell(0)) == (3, '"Rome')
    assert "line 2" in said(table, "stray-quotes")


def test_a_row_with_too_many_cells_is_named(read):
    with pytest.raises(InputError, match=r"Line 6 of data\.csv has 4 cells, but the header has 3"):
        read(CLEAN + "1,5,Rome,a\n")


@pytest.mark.parametrize(
    "content, line",
    [(CLEAN + "5,Ga", 6), (CLEAN + '5,"Ga', 6), ("x,class\n" + "1,pass\n2,fail\n" * 20 + "3,fa", 42)],
)
def test_a_cut_file_is_refused(read, content, line):
    with pytest.raises(InputError, match=f"line {line}.* cut short"):
        read(content)


def test_a_last_line_that_is_meant_is_not_a_cut(read):
    assert len(read(CLEAN + "5,Ga\n")) == len(drain(load_text(CLEAN + "5,Ga"))) == 5
    assert len(read(CLEAN + "Source: our own survey")) == 4
    assert len(read("x,class\n" + "1,A+\n2,B\n" * 20 + "3,A")) == 41


def test_overrides(read, contents):
    text = "a:b\nx:class\n1.234:да\n-99:нет\n2.500:NA\n".encode("cp1251")
    table = read(text, separator=":", header_row=2, decimal=",", encoding="cp1251", missing=("-99",))
    assert contents(table) == {"x": [1234, None, 2500], "class": ["да", "нет", "NA"]}
    assert len(read(CLEAN, header_row=0)) == 5
    assert read(EUROPEAN, separator="semicolon").read_as.separator == ";"


@pytest.mark.parametrize(
    "option", [{"separator": "::"}, {"decimal": "x"}, {"encoding": "hex"}, {"header_row": -1}]
)
def test_bad_options(option):
    with pytest.raises(InputError):
        ReadOptions(**option)


@pytest.mark.parametrize("content", [CLEAN, "sep=;\nTitle\n" + EUROPEAN, BODY])
def test_the_decided_options_give_the_same_reading(save, contents, content):
    path = save(content)
    assert contents(drain(load(path, preview(path).options))) == contents(drain(load(path)))


def test_preview_and_pasted_cells(contents):
    pasted = CLEAN.replace(",", "\t")
    assert contents(drain(load_text(pasted))) == READING
    shown = preview(pasted + BODY.replace(",", "\t") * 9000)
    assert (shown.names, shown.rows[0], len(shown.rows)) == (tuple(READING), ("1.5", "Gabès", "a"), 50)
    assert (shown.options.separator, shown.options.header_row) == ("\t", 1)


@pytest.fixture
def long_rows():
    numbers = np.random.default_rng(0).normal(size=1500).tolist()
    return [f"{x!r},{i % 9},town {i % 3},{'ab'[i % 2]}" for i, x in enumerate(numbers)]


@pytest.mark.parametrize("odd, town", [('1,2,"two\nlines",a', "two\nlines"), ('1,2,"open,a', '"open')])
def test_a_quote_far_down_takes_no_other_row(read, long_rows, odd, town):
    table = read("\n".join(["x,n,town,class", *long_rows[:1200], odd, *long_rows[1200:]]) + "\n")
    assert (len(table), table["town"].cell(1200)) == (1501, town)


ODD_ROWS = [
    *(
        "1,007,town 1,a",
        "1,1234567890123456789,town 1,a",
        "inf,2,town 1,a",
        "1,NA,NA,a",
        "1,,,",
        "1,2",
        ",,,",
        "",
    ),
    *(
        "# a note",
        "---,---,---,---",
        '1,2,"a, b",a',
        '1,2, "a",a',
        '1,2,"open,a',
        '1,2,"two\nlines",a',
        "1,True,x,a",
    ),
    *("1,2,town 1,a,", "x,n,town,class", "1,2%,town 1,a", " 1 , 2 ,town 1 , a"),
]


@pytest.mark.parametrize("odd", ODD_ROWS)
@pytest.mark.parametrize("dialect", [",.", ";,", "\t."])
def test_the_fast_way_reads_as_the_careful_way(read, contents, monkeypatch, long_rows, odd, dialect):
    rows = ["x,n,town,class", *long_rows * 2, odd, *long_rows[:900]]
    text = ("\n".join(rows) + "\n").translate(str.maketrans(",.", dialect))
    monkeypatch.setattr(reader, "_PREVIEW_CELLS", 100)
    monkeypatch.setattr(grid, "_BLOCK_CELLS", 600)
    monkeypatch.setattr(lines, "_READ_AT_ONCE", 1000)
    parsed = []
    monkeypatch.setattr(
        regular, "parse_regular", lambda *block: parsed.append(parse_regular(*block)) or parsed[-1]
    )
    fast = read(text)
    assert any(parsed)
    monkeypatch.setattr(regular, "parse_regular", lambda *block: None)
    careful = read(text)
    assert contents(fast) == contents(careful)
    assert (fast["n"].levels.names, fast.notices) == (careful["n"].levels.names, careful.notices)


def test_an_accent_far_down_a_windows_file(read, long_rows):
    table = read(("x,n,town,class\n" + "\n".join(long_rows * 20) + "\n1,2,Gabès,a\n").encode("cp1252"))
    assert table["town"].cell(len(table) - 1) == "Gabès"


def test_a_long_load_reports_progress_and_can_be_dropped(save, long_rows):
    path = save("\n".join(long_rows * 150))
    fractions = []
    assert len(drain(load(path), lambda progress: fractions.append(progress.fraction))) == 225_000
    assert len(set(fractions)) > 4
    assert fractions == sorted(fractions)
    job = load(path)
    next(job)
    job.close()
    path.unlink()


@pytest.mark.parametrize("padding", range(3))
def test_a_long_file_in_another_script(read, padding):
    table = read(f"x{'y' * padding},class\n" + "1,日本語\n" * 6000)
    assert table["class"].levels.names == ("日本語",)


@pytest.mark.parametrize("word", ["pêche", "café", "España", "Größe", "ação"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_one_accent_is_enough(read, word, encoding):
    assert read(f"x,class\n1,{word}\n".encode(encoding))["class"].cell(0) == word


@pytest.mark.parametrize(
    "encoding, words",
    [
        ("cp1250", ["chuť", "Ťapka", "Źle", "kůň"]),
        ("cp1251", ["кошка", "собака", "Ђак", "ќе"]),
        ("cp932", ["ねこ", "犬、ポチ", "表", "身長"]),
    ],
)
@pytest.mark.parametrize("before", [0, 30_000])
def test_another_code_page_keeps_its_rows_and_classes(read, said, encoding, words, before):
    content = ("x,class\n" + "1,a\n" * before + "".join(f"2,{word}\n" for word in words * 2)).encode(encoding)
    table = read(content)
    assert np.unique(table["class"].levels.codes[before:], return_counts=True)[1].tolist() == [2] * 4
    assert encoding in said(table, "encoding")
    assert read(content, encoding=encoding)["class"].cell(before) == words[0]


def test_line_breaks_in_most_rows_of_tabbed_text(read, contents):
    table = read("1.5\t7\tone\tyes\t\n" + '2.5\t8\t"two\nlines"\tno\t\n' * 4)
    assert contents(table)["column 3"] == ["one", *["two\nlines"] * 4]
