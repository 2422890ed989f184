import re
from dataclasses import replace
from pathlib import Path

import pytest

from gnb_desktop.messages import InputError
from gnb_desktop.study.lessons.authoring.drafting import retitled
from gnb_desktop.study.lessons.files import hand_out, read_lesson
from gnb_desktop.study.lessons.identity import bundled
from gnb_desktop.study.lessons.steps.states import applied, difference
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.study.state.lesson import Lesson, Step
from gnb_desktop.study.state.lesson_run import Answer, LessonRun
from gnb_desktop.study.state.project import Project
from gnb_desktop.study.storage.documents import read_document, write_document
from gnb_desktop.work import drain
from tests.tables import awkward

START = 'format = "gnb-desktop lesson"\nversion = 1\ntitle = "T"\n'
STEPS = '[[steps]]\ntitle = "A"\nexample = "heart"\n[[steps]]\ntitle = "B"\nexample = "heart"\n'
ASKED = 'question = "?"\n'


def worked(tmp_path, text, encoding="utf-8"):
    path = tmp_path / "a.lesson"
    path.write_bytes(text.encode(encoding))
    return pages(read_lesson(path))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('txet = "a"', "unknown field `txet`"),
        ("text = 3", "Expected `str`"),
        (f'text = "{"a" * 9000}"', "The text in “text” is too long: the limit is "),
        (f"claims = {['1 = 1'] * 31}", "“claims” has too many entries: the limit is 30."),
        (f"claims = ['', '{'a' * 301}']", "“claims ▸ 2” is too long: the limit is 300 characters."),
        ("tolerance = 2", "“tolerance” must be at most 1."),
        ("tolerance = nan", "tolerance"),
        ('state.tab = "nowhere"', "nowhere"),
        ("state.band.widht = 1", "no setting “band.widht”"),
        ("state.__class__ = 1", "no setting"),
        ("state.band = 1", "group of settings"),
        ("state.settings = 1", "group of settings"),
        ('state.settings.alpha = "1"', "settings.alpha"),
        ("state.settings.alpha = -1", "0 or more"),
        ("state.band.centre = inf", "does not fit"),
        ("state.row = 1979-05-27", "does not fit"),
        ("then.row = 1.5", "row"),
        ('state.settings.target = "nope"', "no column “nope”"),
        ('text = "{band.nothing}"', "no quantity “band.nothing”"),
        ('ask = "band.ratio"', "no words"),
        ('column = "nope"', "no column “nope”"),
        ('text = "{table}"', "at most 30 rows"),
        ('parts = [{label = "a", equals = "1"}]', "asks for a number"),
        (ASKED + 'ask = "band.ratio"\nparts = [{label = "a"}]', "Each part needs"),
        ('table = {name = "t", columns = ["a", "b"], rows = [[1, 2]]}', "not both"),
        ("vary.row = {low = 3}", "needs a lowest value"),
        ("vary.row = {low = 1, high = 2, one_of = [1]}", "one of a range"),
        ("vary.row = {low = 1, high = inf}", "high"),
        ('vary."$a" = {formula = "1", low = 2}', "outside its limits"),
        ('vary."$a" = {formula = "open(1)"}', "not a number"),
        (ASKED + 'ask = "features.best"', "not a number"),
        (ASKED + 'ask = "band.ratio"\ngoal = ["a"]', "only one of"),
        (ASKED + 'goal = ["high"]', "not a condition"),
        (ASKED + 'goal = ["{band.ratio} > 99"]', "does not reach"),
        (ASKED + 'goal = ["{band.ratio} > 0"]', "already reached"),
        (ASKED + 'choices = [{text = "a", when = []}, {text = "b", when = []}]', "but 2 are"),
        ('claims = ["{features.best} > 3"]', "compares a word"),
        ('claims = ["{summary.test_rows} = 75"]', "the quantity is 76"),
    ],
)
def test_a_fault_is_named_with_its_step(tmp_path, line, cause):
    with pytest.raises(InputError, match=f"Step 2: .*{re.escape(cause)}"):
        worked(tmp_path, START + STEPS + line)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (START.replace("1", "3") + "novelty = 1", "newer version"),
        (START.replace("1", "2") + STEPS, "needs an id"),
        (START + 'id = "../up"\n' + STEPS, "id"),
        ("a,b\n1,2", "line 1"),
        (STEPS, "starts with"),
        (START, "steps"),
        (START + '[[steps]]\ntitle = "A"', "Step 1: The step names no example"),
        (START + STEPS.replace("heart", "../heart"), "no example called"),
        (START + "#" * 1_000_000, "1 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_that_is_no_lesson_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        worked(tmp_path, text)


def test_a_lesson_saved_on_windows_reads_the_same(tmp_path):
    text = bundled()["spam"].read_text(encoding="utf-8")
    worked(tmp_path, text.replace("\n", "\r\n"), "utf-8-sig")
    assert read_lesson(tmp_path / "a.lesson") == read_lesson(bundled()["spam"])


def test_only_bold_and_italic_get_through():
    text = '**b** *i* 2 * 3 * 4 <img src="x"> [a](http://b)\n{summary.test_rows}'
    (page,) = pages(Lesson("T", (Step("A", "heart", text),)))
    assert page.text == '<b>b</b> <i>i</i> 2 * 3 * 4 &lt;img src="x"&gt; [a](http://b)<br>76'


def test_a_class_name_stays_text():
    table = awkward(6)
    y = table.labels(table.target)
    k, name = next((k, name) for k, name in enumerate(y.names) if "<" in name)
    state, claim = {"row": int((y.codes == k).argmax())}, f"{{data.count[{name}]}} > 0"
    (page,) = pages(Lesson("T", (Step("A", text="{explain.actual}", claims=(claim,), state=state),)), table)
    assert page.text == name.replace("<", "&lt;").replace(">", "&gt;")


def test_answers_follow_the_model():
    steps = (
        Step("A", "date", question="?", ask="features.likelihood[No]", state={"settings": {"alpha": alpha}})
        for alpha in (1, 2)
    )
    assert [page.answer for page in pages(Lesson("T", tuple(steps)))] == ["0.1250", "0.1818"]


def test_a_difference_can_set_and_clear_values():
    plain = Project.for_example("heart")
    changes = {
        "settings.band": 0.5,
        "settings.kinds": {"age": "ignore"},
        "bayes.history": ((0.1, "positive"),),
    }
    changed = plain.changed(changes | {"feature": None, "explain.values": {"a.b": "1"}})
    assert applied(plain, difference(changed, plain)) == changed
    assert applied(changed, difference(plain, changed)) == plain


@pytest.mark.parametrize("name", bundled())
def test_a_lesson_survives_its_own_file_and_a_project(tmp_path, name):
    lesson = read_lesson(bundled()[name])
    drain(hand_out(lesson, None, tmp_path / "copy.lesson"))
    assert read_lesson(tmp_path / "copy.lesson") == lesson
    run = LessonRun(lesson, 2, (Answer(1, "½", "wrong"),))
    assert read_document(write_document(run), LessonRun) == run


def test_a_run_cannot_be_past_its_lesson():
    run = LessonRun(Lesson("T", (Step("A", "heart"),)))
    with pytest.raises(ValueError, match="no step 2"):
        replace(run, answers=(Answer(1, "", "right"),))


def test_the_documented_example_works(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
    found = worked(tmp_path, re.search("```toml\n(.*?)```", manual, re.S)[1])
    assert [page.step.kind for page in found] == ["number", "choice", "goal"]
    varied = worked(tmp_path, START + re.search("```toml\n(\\[\\[steps.*?)```", manual, re.S)[1])
    assert [len(page.parts) for page in varied] == [3, 1]


def test_a_captured_steps_title_follows_its_question_until_one_is_typed():
    step = Step("Explain")
    for question in ("What", "What is **{explain.row}** called?"):
        step = retitled(step, Step(step.title, question=question))
    assert step.title == "What is … called?"
    assert retitled(Step("Mine"), Step("Mine", question="Why?")).title == "Mine"
