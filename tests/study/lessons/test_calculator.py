import math
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import number, percent, whole
from gnb_desktop.study.formatting.quantity import Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.answers.checking import mark_number
from gnb_desktop.study.lessons.steps.answers.reading import typed_value

EVIDENCE = Quantity("a.b", "", 0.41, number, common_mistakes={"complement": 0.59, "prior forgotten": 1.1})


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.2*0.9/0.34", 9 / 17),
        ("0,2 × 90% ÷ (0.18 + .16)", 9 / 17),
        ("2x3 − 1", 5),
        ("-2^2", -4),
        ("2^3**2", 512),
        ("2^-1", 0.5),
        ("8/4/2", 1),
        ("3² + 10⁻¹", 9.1),
        ("exp(-1/2) / (2 sqrt(2π))", 0.12098536),
        ("e^-0.5/(2√(2*PI))", 0.12098536),
        ("ln(e)(1e2+1)", 101),
        ("sqrt(4)^3 + √9", 11),
    ],
)
def test_a_calculation_has_its_value(text, value):
    assert calculate(text).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1/2π", "brackets"),
        ("√2π", "brackets"),
        ("2*1,000", "comma"),
        ("(1+2", "not closed"),
        ("1/(1-1)", "zero"),
        ("sqrt(-1)", "does not exist"),
        ("(-8)^0.5", "does not exist"),
        ("9^9^9^9", "too large"),
        ("(" * 30 + "1" + ")" * 30, "deep"),
        ("√" * 200 + "1", "deep"),
        ("1+" * 200 + "1", "300 characters"),
        ("__import__('os')", "not a number"),
        ("1 2+1", "not a number"),
    ],
)
def test_what_has_no_one_value_is_refused_with_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        calculate(text)


PIECES = [*"0123456789.,+-*/^()%π√e² ", "sqrt", "exp", "ln", "1e308"]


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_finite_number_or_an_input_error(text):
    typed_value(text, EVIDENCE)
    with suppress(InputError):
        assert math.isfinite(calculate(text).value)
    with suppress(InputError):
        mark_number(text, Quantity("a.b", "", 7, whole), 0.01)


def joined(pair):
    (a, x), sign, (b, y) = pair
    return f"({a} {sign} {b})", {"+": x + y, "−": x - y, "×": x * y}[sign]


NUMBERS = st.integers(0, 9).map(lambda n: (str(n), n))


@given(st.recursive(NUMBERS, lambda s: st.tuples(s, st.sampled_from("+−×"), s).map(joined), max_leaves=12))
def test_any_tree_of_sums_and_products_has_its_value(tree):
    assert calculate(tree[0]).value == tree[1]


def test_a_bare_percentage_is_accepted_for_a_probability_and_otherwise_asked_about():
    assert mark_number("41", EVIDENCE, 0.01).right
    assert mark_number("1.1", EVIDENCE, 0.01).mistake == "prior forgotten"
    assert mark_number("41", Quantity("a.b", "", 0.41, number), 0.01).hint.startswith("Do you mean 41%")


@pytest.mark.parametrize("text", ["0.27", "27%", "270/1000"])
def test_a_count_is_asked_for_as_a_count(text):
    count = Quantity("a.b", "", 270, whole)
    assert mark_number("1000 × 0.3 × 0.9", count, 0.01).right
    with pytest.raises(InputError, match="is a count"):
        mark_number(text, count, 0.01)


def test_the_value_is_shown_as_it_will_be_marked():
    assert [typed_value(text, EVIDENCE) for text in ("1/8", "41", "1/")] == [
        "= 0.125",
        "Read as a percentage: 41%",
        "",
    ]
    assert typed_value("1/8", Quantity("a.b", "", 0.5, percent)) == "= 12.5%"
