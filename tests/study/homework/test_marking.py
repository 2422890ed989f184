import gzip
import json
from typing import get_args
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from gnb_desktop.data.table import is_large
from gnb_desktop.messages import InputError
from gnb_desktop.study.analysis import analyse
from gnb_desktop.study.export.report.homework import hand_in_report, save_feedback
from gnb_desktop.study.formatting.quantity import CommonMistake
from gnb_desktop.study.homework import collecting
from gnb_desktop.study.homework.class_list import read_class_list
from gnb_desktop.study.homework.files import changed_master, read_homework
from gnb_desktop.study.homework.gradebook import MISTAKES, Gradebook, Records, Remark
from gnb_desktop.study.homework.hand_in import hand_in_of, resumed, write_hand_in
from gnb_desktop.study.homework.marking import mark_files
from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.lessons.session import Session
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.topics.boundary.painting import add_points
from gnb_desktop.work import drain
from tests.homework import QUIZ, done, hand_in, key_page, set_homework
from tests.tables import numbers


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    return set_homework(tmp_path_factory.mktemp("set") / "quiz.master", tries=2)


def marked(master, *paths, records=None):
    found = drain(mark_files(master.homework, None, paths))
    return Gradebook(master.homework, (records or Records()).with_marked(*found))


def edit(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document), "utf-8-sig")
    return path


@pytest.mark.parametrize(
    "entry",
    [
        "Zoë Müller_4711_assignsubmission_file_/Zoë (s1).handin",
        "Participant_4711_assignsubmission_file_Zoë (s1).handin",
        "mullerzoe_LATE_4711_998877_Zoë (s1)-1.handin.txt",
        "../../outside",
    ],
)
def test_a_platforms_zip_is_marked_and_each_other_file_is_named(both, tmp_path, entry):
    master, copy = both
    good = hand_in(copy, tmp_path, "Zoë", "s1", {1: [key_page(master, "s1", 1).answer], 2: ["No", "Yes"]})
    again, other = (set_homework(tmp_path / "b.master", replace(QUIZ, title=t))[1] for t in ("Quiz", "Test"))
    faults = {
        "cut": (good.read_bytes()[:300], "damaged"),
        "empty": (b"", "empty"),
        "essay": (b"%PDF-1.7", "not a hand-in"),
        "copy": (copy.file.path.read_bytes(), "the homework itself"),
        "old": (hand_in(again, tmp_path, "Bo", "s2", {}).read_bytes(), "another version"),
        "foreign": (hand_in(other, tmp_path, "Cy", "s3", {}).read_bytes(), "other homework, “Test”"),
        "newer": (good.read_bytes().replace(b'"version": 1', b'"version": 2'), "newer version"),
        "huge": (good.read_bytes() + b" " * 3_000_000, "larger than 2 MB"),
        "deep": (b'{"format": "gnb-desktop hand-in", "a": ' + b"[" * 100_000, "damaged"),
        "inner.zip": (b"PK", "zip within"),
    }
    with ZipFile(path := tmp_path / "download.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr(entry, good.read_bytes())
        archive.writestr("__MACOSX/._junk", b"\0")
        archive.writestr("packed", good.read_bytes(), ZIP_BZIP2)
        for name, (data, _) in faults.items():
            archive.writestr(name, data)
    book = marked(master, path)
    assert [(each.name, book.total(each.paper)) for each in book.students] == [("Zoë", 2)]
    notes = {each.subject: each.text for each in book.findings}
    assert set(notes) == {*faults, "packed"}
    assert [name for name, (_, cause) in faults.items() if cause not in notes[name]] == []


def test_rules_and_tries_that_are_edited_into_a_file_count_for_nothing(both, tmp_path):
    master, copy = both

    def cheat(document):
        document["sitting"]["rules"] = {"points": [99] * 5, "tries": 10}
        document["replies"][0]["tries"].append({"text": key_page(master, "s1", 1).answer, "right": True})
        document["replies"][2]["tries"] = [{"text": "Posterior: 1%", "right": True, "state": {}}]

    book = marked(
        master, edit(hand_in(copy, tmp_path, "Ada", "s1", {1: ["0.99", "0.98"], 2: ["Yes"]}), cheat)
    )
    assert book.total(book.papers[0]) == 1 and book.papers[0].disputed == (1, 3)


@pytest.mark.parametrize(("name", "count", "points"), [("A", 20, 1), ("A", 600, 1), ("B", 20, 0)])
def test_a_painted_goal_is_marked_on_the_points_that_were_painted(tmp_path, name, count, points):
    lesson = bundled_lesson("break-the-model")
    master, copy = set_homework(tmp_path / "paint.master", replace(lesson, steps=lesson.steps[:1]))
    run = copy.homework.start("Ada", "s1")
    page = drain(page_of(run.lesson, 0, None))
    spray = np.random.default_rng(0).normal(5.2, 0.4, (count, 2)).round(2)
    project = add_points(page.start.project, ("x", "y"), spray, name)
    analysis = drain(analyse(project.table, project.settings))
    run = Session(run, "menu", None, page).checked("", project, analysis).run
    assert run.answer_is_right(0) == bool(points)
    write_hand_in(drain(hand_in_of(run, None)), path := tmp_path / "ada.handin")
    book = marked(master, path)
    assert book.total(book.papers[0]) == points and not book.findings


def test_going_on_from_a_hand_in_keeps_an_answer_that_was_typed_but_not_checked(both):
    _, copy = both
    first = drain(hand_in_of(done(copy, "Ada", "s1", {1: ["0.99"]}).typed("0.42"), None))
    second = drain(hand_in_of(resumed(copy.homework.start("Ada", "s1"), first), None))
    assert [each.text for each in second.tries_at(1)] == ["0.99", "0.42"]


def test_a_large_table_can_be_asked_about_and_marked_on_what_a_tab_works_out_in_the_background(tmp_path):
    table, on_evaluate = numbers(30_001, 4), {"state": {"tab": "evaluate"}, "question": "?"}
    area = Step("Area", ask="evaluate.roc_area", **on_evaluate)
    moved = {"goal": ("{evaluate.brier} != {before:evaluate.brier}",), "then": {"settings": {"seed": 1}}}
    lesson = Lesson("Large", (area, Step("Goal", **moved, **on_evaluate)), id="large")
    assert is_large(table)
    master, copy = set_homework(tmp_path / "large.master", lesson, table)
    path = hand_in(copy, tmp_path, "Ada", "s1", {0: [key_page(master, "s1", 0).answer]})
    edit(path, lambda it: it["replies"][1].update(tries=[{"text": "", "state": {"settings": {"seed": 2}}}]))
    (paper,), _ = drain(mark_files(master.homework, master.table, [path]))
    assert [each.right for each in paper.results] == [True, True]


_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**40), 2**40) | st.floats(-1e308, 1e308) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["bayes", "settings", "prior", "tab", "row", "alpha", "target"]), inner
        )
    ),
    max_leaves=4,
)


@given(text=st.text(max_size=20), state=_VALUES)
def test_any_try_is_marked_or_its_file_is_named(both, tmp_path, text, state):
    def fill(document):
        for reply in document["replies"]:
            reply["tries"] = [{"text": text, "state": state}]

    book = marked(both[0], edit(hand_in(both[1], tmp_path, "Ada", "s1", {}), fill))
    assert len(book.papers) + len(book.records.refused) == 1
    assert all("<h1>Ada" in hand_in_report(paper.hand_in) for paper in book.papers)


def test_too_many_files_are_refused_before_any_is_read(both, tmp_path, monkeypatch):
    monkeypatch.setattr(collecting, "MOST_FILES", 2)
    for name in "abc":
        (tmp_path / name).touch()
    with pytest.raises(InputError, match="more than 2 files"):
        marked(both[0], tmp_path)


def test_a_remark_outlasts_a_second_hand_in_only_with_its_answer(both, tmp_path):
    master, copy = both
    first = marked(master, hand_in(copy, tmp_path, "Ada", "s1", {1: ["0.99"], 4: ["Because"]}))
    (old,) = first.papers
    records = first.records.with_remark(old, 1, Remark(0.5)).with_remark(old, 4, Remark(1, "Good"))
    path = hand_in(copy, tmp_path, "Eve", "S1", {1: ["0.99"], 4: ["No idea"]})
    book = marked(master, path, path, records=records)
    assert [book.points(book.papers[0], index) for index in (1, 4)] == [0.5, None]
    finding, lapsed = book.findings
    assert "step 5 has changed" in lapsed.text and "no longer apply" in lapsed.text
    assert finding.text == "Ada gave the same id as Eve, whose hand-in counts."
    book = Gradebook(master.homework, book.records.with_chosen(finding.instead))
    assert book.total(book.papers[0]) == 1.5


def test_two_windows_on_one_master_keep_each_others_marks(tmp_path):
    master, copy = set_homework(tmp_path / "quiz.master")
    for name in ("Ada", "Bo"):
        found = drain(mark_files(master.homework, None, [hand_in(copy, tmp_path, name, name, {})]))
        changed_master(master, lambda records, found=found: records.with_marked(*found))
    assert len(drain(read_homework(master.file.path)).records.papers) == 2


def test_feedback_sheets_stay_in_their_folder_and_apart_and_names_stay_text(both, tmp_path):
    master, copy = both
    for n, student in enumerate(("a/1", "a:1")):
        hand_in(copy, tmp_path / "in", "../<script>", student, {4: ["<img src=x>"]}, f"{n}.handin")
    drain(save_feedback(marked(master, tmp_path / "in"), None, tmp_path / "out"))
    sheets = [path.read_text("utf-8") for path in (tmp_path / "out").iterdir()]
    assert len(sheets) == 2 and not any("<script" in html or "<img" in html for html in sheets)
    assert all("SECRET reason" in html and "&lt;img" in html for html in sheets)
    assert all("<li>prior = 0.01234</li>" in html for html in sheets)


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("Name;Student ID\nAda Li;0071\nBo Ng;0072\n", ("Bo Ng", "0072")),
        ("id,name\n71.0,Ada Li\n72.0,Bo Ng\n", ("Bo Ng", "72.0")),
        ("0071\n0072\n", ("", "0072")),
        ("Ada Li,0071\nBo Ng,0072\n", ("Bo Ng", "0072")),
        ("Surname,First name,ID number,Email address\nLi,Ada,71,a@x.org\nNg,Bo,,b@x.org\n", ("Bo Ng", "")),
        (
            'Student,ID,SIS User ID,SIS Login ID,Section\n    Points Possible,,,,\n"Li, Ada",5,u1,0071,A\n'
            '"Ng, Bo",6,u2,bng,A\n',
            ("Ng, Bo", "bng"),
        ),
    ],
)
def test_a_class_list_tells_who_is_missing(both, tmp_path, write, text, missing):
    records = Records(class_list=drain(read_class_list(write("class.csv", text))))
    book = marked(both[0], hand_in(both[1], tmp_path, "Ada", "0071", {}), records=records)
    assert [(each.name, each.id) for each in book.students] == [
        (book.records.class_list.names[0] or "Ada", "0071"),
        missing,
    ]
    assert len(book.findings) == 1


def test_an_id_that_was_typed_without_its_zeros_is_spelt_as_listed(both, tmp_path, write):
    records = Records(class_list=drain(read_class_list(write("class.csv", "id,name\n0071,Ada Li\n"))))
    book = marked(both[0], hand_in(both[1], tmp_path, "Ada", "71", {}), records=records)
    assert [(each.name, each.id) for each in book.students] == [("Ada Li", "0071")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Name\nAda\nBo\n", "no column of ids"), ("Name,ID\nAda,2.02E+11\nBo,3.02E+11\n", "as text")],
)
def test_a_class_list_without_usable_ids_is_refused(write, text, cause):
    with pytest.raises(InputError, match=cause):
        drain(read_class_list(write("class.csv", text)))


@pytest.mark.parametrize(("rows", "cause"), [(5001, "5,000 rows"), (10**5, "5,000 rows"), (10**7, "20 MB")])
def test_a_packed_class_list_past_its_limits_is_refused_unread(tmp_path, rows, cause):
    # The last line would be refused for its width, if the reader came so far.
    last = b"a,b,c\n" * (rows > 5001)
    (path := tmp_path / "class.csv.gz").write_bytes(gzip.compress(b"name,id\n" + b"A,1\n" * rows + last, 1))
    with pytest.raises(InputError, match=f"more than {cause}, the limit for a class list"):
        drain(read_class_list(path))


def test_the_gradebook_has_a_name_for_every_common_mistake():
    assert set(MISTAKES) == set(get_args(CommonMistake))
