import json
import math
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from gnb_desktop.study.lessons.files import hand_out, read_lesson
from gnb_desktop.study.lessons.practice.mastery import MASTERED, MasteryStore
from gnb_desktop.study.lessons.practice.skills import practice_round, review_round, skill_at, skills
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.answers.checking import LOOKALIKES
from gnb_desktop.study.lessons.steps.working_out import pages
from gnb_desktop.work import drain
from tests.study.practice.solvers import SOLVERS, numbers

PINNED = json.loads((Path(__file__).parents[2] / "fixtures" / "practice-draws.json").read_text("utf-8"))


def problems(id, seed, count):
    return pages(practice_round(id, seed, count).lesson, None, seed)


@pytest.mark.parametrize("id", SOLVERS)
def test_200_problems_can_be_solved_from_their_words_and_give_nothing_away(id):
    found = problems(id, "one", 100) + problems(id, "two", 100)
    for page in found:
        words, answer = f"{page.text} {page.question}", SOLVERS[id](page.text, page.question)
        assert page.asked.value == pytest.approx(answer, rel=1e-9), words
        assert page.mark(f"{answer:.3g}").right and page.mark(page.answer).right, words
        assert "$" not in words + page.hint + page.why and page.parts
        assert "posterior" not in page.step.ask or (abs(answer - 0.5) > 0.004 and 0.01 < answer < 0.99)
        printed = [*numbers(words), *(float(n) / 100 for n in re.findall(r"([\d.]+)%", words))]
        mistakes = page.asked.common_mistakes
        assert not any(page.mark(f"{x:.8f}").right for x in mistakes.values()), words
        wrong = [*printed, *(x for mistake, x in mistakes.items() if mistake not in LOOKALIKES)]
        assert not any(math.isclose(x, answer, rel_tol=0.009) for x in wrong), words
        for index, part in enumerate(page.parts):
            assert part.hint and page.mark(part.quantity.text, index).right, part
        for line in filter(lambda line: line.working, page.lines):
            assert calculate(line.working).value == pytest.approx(line.quantity.value, rel=2e-3), line
    assert len({(page.text, page.question) for page in found}) > 150


@pytest.mark.parametrize("id", skills())
def test_a_seed_gives_the_same_problems_everywhere_and_after_a_trip_through_a_file(id, tmp_path):
    drain(hand_out(practice_round(id, "", 2).lesson, None, tmp_path / "a.lesson"))
    found = pages(read_lesson(tmp_path / "a.lesson"), None, "pinned")
    assert id in SOLVERS and [[page.text, page.question, page.answer] for page in found] == PINNED[id]


def test_mastery_follows_the_latest_problems_and_counts_each_once(tmp_path):
    id, path = "practice-density", tmp_path / "user" / "mastery.json"
    run = practice_round(id, "a").answered("1", "wrong").answered("2", "right")
    for _ in range(2):
        MasteryStore(path).record(run)
    MasteryStore(path).record(practice_round(id, "a").answered("2", "right"))
    MasteryStore(path).record(practice_round(id, "b").answered("", "shown"))
    assert MasteryStore(path).latest()[id] == ("after hints", "shown")
    assert MasteryStore(path).mastery()[id] == 0.1
    for step in range(4):
        MasteryStore(path).record(replace(practice_round(id, "c"), step=step).answered("1", "right"))
    assert MasteryStore(path).mastery() == dict.fromkeys(skills(), 0) | {id: MASTERED}


def test_mastery_that_cannot_be_written_lasts_as_long_as_the_window(tmp_path):
    (tmp_path / "user").write_text("in the way")
    store = MasteryStore(tmp_path / "user" / "mastery.json")
    store.record(practice_round("practice-band", "a").answered("1", "right"))
    assert store.latest()["practice-band"] == ("first try",)


def test_a_review_mixes_all_skills_and_favours_the_weak():
    mastery = dict.fromkeys(skills(), 1.0) | {"practice-words": 0.0}
    runs = [review_round(mastery, str(seed)) for seed in range(100)]
    (weak, most), (_, next_most), *rest = Counter(
        skill_at(r, i) for r in runs for i in range(5)
    ).most_common()
    assert weak == "practice-words" and most > 2 * next_most and len(rest) == len(skills()) - 2


def test_a_problem_that_is_missed_and_left_counts_as_not_right_until_it_is_solved(tmp_path):
    id, store = "practice-density", MasteryStore(tmp_path / "mastery.json")
    store.record(run := practice_round(id, "a").answered("1", "wrong"))
    assert store.latest()[id] == ("not yet",) and store.mastery()[id] == 0
    store.record(run.answered("2", "right"))
    assert store.latest()[id] == ("after hints",)


def test_a_band_is_solved_with_the_table_that_it_prints():
    for page in problems("practice-band", "one", 30):
        for z, line in zip(page.lines[:2], page.lines[2:4], strict=True):
            entry = line.working.removeprefix("1 − ") or line.quantity.text
            assert f"{line.symbols.removeprefix('1 − ')} = {entry}" in page.text
            assert line.symbols.startswith("1 − ") == (z.quantity.value < 0)
