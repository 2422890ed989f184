from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gnb_desktop.messages import InputError
from gnb_desktop.study.formatting.numbers import number, percent, whole
from gnb_desktop.study.formatting.quantity import CommonMistake, Quantity
from gnb_desktop.study.lessons.files import bundled_lesson
from gnb_desktop.study.lessons.practice.skills import skills
from gnb_desktop.study.lessons.steps.answers.checking import Mark, is_good_guess, mark_number
from gnb_desktop.study.lessons.steps.answers.hints import BRACKETS, CLOSE, HINTS, MORE_DIGITS, OVER_ONE
from gnb_desktop.study.lessons.steps.answers.reading import typed_value, value_text
from gnb_desktop.study.lessons.steps.working_out import page_of
from gnb_desktop.study.state.lesson import Lesson, Step, StepTable
from gnb_desktop.work import drain

POSTERIOR = Quantity(
    "bayes.posterior",
    "",
    0.27 / 0.305,
    percent,
    common_mistakes={"likelihood for posterior": 0.9, "not normalised": 0.27},
)
SIGMA = Quantity(
    "features.sigma[a]", "", 16.9, number, common_mistakes={"n for n - 1": 16.6, "variance for sigma": 285.6}
)
COUNT = Quantity("data.rows", "", 1866, whole)


@pytest.mark.parametrize(
    "text", ["0.885", "0,885", ".89", "88.5%", "88,5 %", "89%", "88.5", "270/305", "0.88"]
)
def test_ways_to_type_a_right_answer(text):
    assert mark_number(text, POSTERIOR, 0.01) == Mark(True)


@pytest.mark.parametrize(
    ("quantity", "text", "hint"),
    [
        (POSTERIOR, "90%", HINTS["likelihood for posterior"]),
        (POSTERIOR, "0.27", HINTS["not normalised"]),
        (POSTERIOR, "0.85", ""),
        (POSTERIOR, "0.885%", ""),
        (SIGMA, "16.6", HINTS["n for n - 1"]),
        (SIGMA, "286", HINTS["variance for sigma"]),
        (SIGMA, "17", MORE_DIGITS),
        (Quantity("a.b", "", 0.305, number), "0.3", MORE_DIGITS),
        (COUNT, "1865", ""),
    ],
)
def test_a_wrong_answer_gets_the_hint_for_its_slip(quantity, text, hint):
    assert mark_number(text, quantity, 0.01) == Mark(False, hint)


def test_one_digit_that_is_exactly_a_slip_is_told_so():
    assert mark_number("0.9", POSTERIOR, 0.01).hint == HINTS["likelihood for posterior"]


@pytest.mark.parametrize("text", ["1866", "1,866", "1 866", "1866.0"])
def test_a_count_may_have_a_thousands_separator(text):
    assert mark_number(text, COUNT, 0.01).right


def test_a_ratio_may_be_typed_as_it_is_shown():
    assert mark_number("1.15 : 1", Quantity("band.ratio", "", 1.152, number), 0.01).right


@pytest.mark.parametrize("text", ["", "about half", "1/0", "nan", "1e999", "1.2.3"])
def test_what_is_no_number_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        mark_number(text, POSTERIOR, 0.01)


def test_a_guess_is_good_within_a_tenth():
    assert is_good_guess("80%", POSTERIOR)
    assert not is_good_guess("75%", POSTERIOR)


def test_a_guess_of_more_than_there_are_is_refused():
    page = drain(page_of(bundled_lesson("lanes"), 3, None))
    assert page.judge("40")[0] == "guessed"
    with pytest.raises(InputError, match="more than there are"):
        page.judge("41")


def test_every_slip_has_a_hint():
    assert set(HINTS) == set(CommonMistake.__args__)


@given(st.floats(1e-30, 1e30), st.sampled_from([1, -1]), st.integers(2, 6))
def test_any_rounding_to_two_digits_or_more_is_right_and_a_fifth_off_is_not(size, sign, digits):
    quantity = Quantity("a.b", "", sign * size, number)
    assert mark_number(number(sign * size, digits), quantity, 0).right
    assert not mark_number(number(1.2 * sign * size, 4), quantity, 0.01).right


@given(st.floats(0.001, 0.999))
def test_a_percentage_copied_from_the_screen_is_right_with_or_without_its_sign(p):
    quantity = Quantity("a.b", "", p, percent)
    assert mark_number(percent(p), quantity, 0.01).right
    assert mark_number(percent(p)[:-1], quantity, 0.01).right


@pytest.mark.parametrize("text", ["88.5 percent", "88,5 Per Cent", "885‰", "88.5％"])
def test_a_percentage_may_be_spelt_out(text):
    assert mark_number(text, POSTERIOR, 0.01).right


def test_a_word_that_scales_a_number_is_counted():
    assert not mark_number("0.885 million", POSTERIOR, 0.01, "one in a million").right
    assert mark_number("1.866 thousand", COUNT, 0.01).right


def test_only_the_questions_own_words_pass_as_a_unit():
    assert mark_number("16.9 cm", SIGMA, 0.01, "in cm").right
    assert mark_number("1,866 rows", COUNT, 0.01, "How many rows?").right
    for text in ("16.9 mm", "16.9k", "16.9 Millionen", "16.9 million cm"):
        with pytest.raises(InputError, match="not this answer’s unit"):
            mark_number(text, SIGMA, 0.01, "a million cm")


def test_a_slip_within_the_tolerance_is_caught_by_its_digits():
    sigma = replace(SIGMA, value=16.923, common_mistakes={"n for n - 1": 16.838})
    for text in ("16.8", "16.84", "16.838"):
        assert mark_number(text, sigma, 0.01) == Mark(False, HINTS["n for n - 1"])
    for text in ("17", "16.9", "16.92", "16.95"):
        assert mark_number(text, sigma, 0.01).right


def test_only_a_bare_number_is_read_as_a_percentage_and_the_box_says_so():
    assert typed_value("9", POSTERIOR) == "Read as a percentage: 9%"
    assert (value_text("9", POSTERIOR), value_text("3/2", POSTERIOR)) == ("9%", "150%")
    assert typed_value("0.18/0.18+0.16", POSTERIOR) == "= 1.16, but a probability is at most 1"
    assert mark_number("0.18/0.18+0.16", POSTERIOR, 0.01) == Mark(False, BRACKETS)
    assert mark_number("0.305/0.27", POSTERIOR, 0.01) == Mark(False, OVER_ONE)
    with pytest.raises(InputError, match="Do you mean 88"):
        mark_number("100*0.27/0.305", POSTERIOR, 0.01)


@pytest.mark.parametrize(
    "text", ["0.27/0.305=0.885", "P(a | b) = 27/30.5 ≈ 89%", "0.27/0.305 =", "=0.885", "about 0.885"]
)
def test_an_answer_may_be_an_equation(text):
    assert mark_number(text, POSTERIOR, 0.01).right


def test_an_equation_that_is_false_is_refused():
    with pytest.raises(InputError, match="sides differ"):
        mark_number("0.2+0.3=0.885", POSTERIOR, 0.01)


def test_a_unit_may_be_singular_or_plural():
    assert mark_number("1 second", Quantity("a.b", "", 1.0, number), 0.01, "How many seconds?").right
    with pytest.raises(InputError, match="unit"):
        mark_number("16.9 ms", SIGMA, 0.01, "in m")


def test_a_count_is_not_told_to_be_a_percentage():
    with pytest.raises(InputError, match=r"^[^%]*$"):
        mark_number("four", COUNT, 0.01)


@pytest.mark.parametrize(
    ("lesson", "ask", "right", "wrong", "mistake"),
    [
        ("digits", "features.inked[3]", "10/140", "10/139", "levels forgotten"),
        ("digits", "features.inked[3]", "7.1%", "10/138", "total not smoothed"),
        ("digits", "explain.lead", "15.64-2.24+0.09", "15.64-2.24", "prior term forgotten"),
        ("digits", "explain.lead", "13.49", "13.40", "prior term forgotten"),
        ("digits", "explain.lead", "13.5", "13.4", "prior term forgotten"),
        ("why-naive", "features.likelihood[Yes]", "5/12", "(4+1)/(9+1)", "levels forgotten"),
        ("good-enough", "compare.evidence_counted[3]", "2.56^3", "2.56×3", "multiple for power"),
    ],
)
def test_typical_mistakes_in_the_lessons_are_named(lesson, ask, right, wrong, mistake):
    page = asking(lesson, ask)
    assert page.mark(right).right
    assert page.mark(wrong) == Mark(False, HINTS[mistake])


@pytest.mark.parametrize("lesson", ["by-hand", "spam"])
def test_ready_made_likelihoods_rule_out_the_mistakes_of_making_them(lesson):
    page = asking(lesson, "explain.posterior[disease]" if lesson == "by-hand" else "explain.posterior[spam]")
    for part, line in zip((*range(len(page.parts)), None), page.lines, strict=True):
        mistakes = line.quantity.common_mistakes
        assert "smoothing forgotten" in mistakes
        for name in mistakes.keys() & {"smoothing forgotten", "n for n - 1", "variance for sigma"}:
            assert page.mark(f"{mistakes[name]:.9f}", part).mistake != name


def test_a_miss_that_rounding_explains_is_not_diagnosed():
    page = asking("by-hand", "explain.posterior[disease]")
    assert page.mark("90%") == Mark(False, CLOSE)
    assert page.mark("90.4%").mistake == "prior forgotten"
    assert page.mark("89.5%").right


def test_n_for_n_minus_1_is_named_only_where_sigma_is_worked_out():
    assert asking("by-hand", "features.density[disease]").mark("0.01193").right
    page = asking("by-hand", "features.sigma[disease]")
    assert page.mark("7.842").mistake == "n for n - 1"
    assert page.solution[-1].endswith(page.answer)


def test_a_worked_sum_adds_up_as_printed():
    assert asking("digits", "explain.lead").solution[-1].endswith("= 13.49 (with unrounded terms, +13.50)")


@pytest.mark.parametrize("family", ["bins", "binary"])
def test_a_number_that_is_cut_into_levels_has_the_mistakes_of_smoothing(family):
    state = {"feature": "ST depression", "features": {"x": 0}, "settings": {"numbers": {"family": family}}}
    step = Step("A", "heart", question="?", ask="features.likelihood[disease]", state=state)
    asked = drain(page_of(Lesson("A", (step,)), 0, None)).asked
    wrong = asked.common_mistakes["levels forgotten"]
    assert asked.value < wrong < 1.1 * asked.value
    assert mark_number(f"{wrong:.5f}", asked, 0.1) == Mark(False, HINTS["levels forgotten"])


DENSITY = Quantity("a.b", "", 0.01191, number)


@pytest.mark.parametrize("text", ["e^(-0.88^2/2)/22.74sqrt(2pi)", "1/2π", "0.68/(57*2pi"])
def test_a_faulty_calculation_is_not_taken_for_a_unit(text):
    with pytest.raises(InputError, match="bracket"):
        mark_number(text, DENSITY, 0.01)


def test_working_may_multiply_by_100_for_a_percentage():
    assert mark_number("0.27/(0.27+0.035)*100=89%", POSTERIOR, 0.01).right
    with pytest.raises(InputError, match="sides differ"):
        mark_number("0.27/0.5*100=89%", POSTERIOR, 0.01)


@pytest.mark.parametrize(
    ("quantity", "text"),
    [
        (DENSITY, "exp(-0.88^2/2)/22.74*sqrt(2*pi)"),
        (DENSITY, "1/22.74*sqrt(2*pi)*exp(-0.88^2/2)"),
        (SIGMA, "sqrt(857)/3"),
    ],
)
def test_a_slip_of_brackets_is_named(quantity, text):
    assert mark_number(text, quantity, 0.01) == Mark(False, BRACKETS)
    assert mark_number(f"2*{text}", quantity, 0.01).hint != BRACKETS


def asking(lesson, ask):
    lesson = bundled_lesson(lesson)
    return drain(page_of(lesson, max(i for i, step in enumerate(lesson.steps) if step.ask == ask), None))


def measure(name, *counts):
    rows = (("+", "ill"), ("-", "ill"), ("+", "well"), ("-", "well"))
    table = StepTable("Tests", ("report", "truth"), rows, counts)
    state = {"tab": "evaluate", "evaluate": {"page": "classes", "part": "train", "positive": "ill"}}
    step = Step("A", table=table, question="?", ask=f"evaluate.{name}[ill]", state=state)
    return drain(page_of(Lesson("A", (step,)), 0, None))


@pytest.mark.parametrize(
    ("name", "counts", "right", "wrong", "mistake"),
    [
        ("specificity", (26, 2, 3, 40), "40/43", "26/28", "wrong class"),
        ("specificity", (26, 2, 3, 40), "0.93", "66/71", "accuracy for one class"),
        ("specificity", (26, 2, 3, 40), "93%", "40/42", "predicted for true total"),
        ("recall", (26, 2, 3, 40), "26/28", "40/43", "wrong class"),
        ("f1", (22, 5, 10, 40), "2*0.6875*0.815/(0.6875+0.815)", "(0.6875+0.815)/2", "mean for F1"),
        ("f1", (22, 5, 10, 40), "2*0.69*0.81/(0.69+0.81)", "0.5*(69% + 81%)", "mean for F1"),
        ("f1", (22, 5, 10, 40), "0.75", "(22/32+22/27)/2", "mean for F1"),
        ("f1", (22, 5, 10, 40), "44/59", "22/37", "hits not doubled"),
    ],
)
def test_another_measure_is_wrong_however_close_it_comes(name, counts, right, wrong, mistake):
    page = measure(name, *counts)
    assert page.mark(right).right
    assert page.mark(wrong) == Mark(False, HINTS[mistake])


@pytest.mark.parametrize(
    ("value", "text", "hint"),
    [
        (40 / 41, "0.97", MORE_DIGITS),
        (40 / 41, "97%", MORE_DIGITS),
        (0.2381, "0.03/(0.03+0.09)", CLOSE),
        (0.1649, "0.04/(0.04+0.19)", CLOSE),
        (0.8492, "0.86", CLOSE),
        (0.8492, "0.9", ""),
        (0.8492, "43/50", ""),
        (0.25, "0.26", ""),
    ],
)
def test_a_near_miss_is_told_so_if_rounding_can_explain_it(value, text, hint):
    assert mark_number(text, Quantity("a.b", "", value, percent), 0.005) == Mark(False, hint)


def test_brackets_are_blamed_only_where_they_would_help():
    smoothed = Quantity("a.b", "", 0.6, percent)
    for text in ("8+1/12+3", "8+1/(12+3)", "(8+1)/12+3"):
        assert mark_number(text, smoothed, 0.01) == Mark(False, BRACKETS)
    assert asking("why-naive", "explain.prior[Yes]").mark("9/5").hint == HINTS["odds for probability"]


def test_the_lines_of_repeated_evidence_say_that_they_rest_on_the_earlier_result():
    page = drain(page_of(skills()["practice-repeated-evidence"], 0, None, seed="one"))
    rule = page.start.project.view.bayes
    assert all(f"| {rule.positive} before" in line.quantity.label for line in page.lines)
    from_old_prior = f"{rule.history[0][0]}*{rule.likelihood(0, rule.observed)}"
    assert page.mark(from_old_prior, part=1) == Mark(False, HINTS["earlier result forgotten"])


def test_a_worked_line_says_equals_only_where_its_arithmetic_holds_as_shown():
    assert asking("digits", "features.blank_odds").solution[0].endswith("7.1% ≈ 0.9286")
    assert asking("digits", "explain.lead").solution[0].endswith("2.24 = 13.4")
    assert asking("density", "band.rectangle[disease]").solution[-1].endswith("≈ 0.04766")
    assert asking("bayes-rule", "bayes.evidence").solution[-1].endswith("0.27 + 0.14 = 0.41")


@pytest.mark.parametrize("format", [percent, number])
@pytest.mark.parametrize("text", ["0.41*100", "41*1", "82/2", "41", "0.8", "1.1", "0.41", "41%", "2/5=41"])
def test_what_costs_no_try_is_the_same_whatever_the_answer_is(text, format):
    def seen_for_free(p):
        quantity = Quantity(
            "a.b", "", p, format, common_mistakes={"complement": 1 - p, "wrong class": p + 0.69}
        )
        try:
            mark_number(text, quantity, 0.01)
        except InputError as error:
            return typed_value(text, quantity), str(error)
        return typed_value(text, quantity), ""

    assert seen_for_free(0.41) == seen_for_free(0.008) == seen_for_free(0.7)


@pytest.mark.parametrize(
    ("right", "hint"), [(0.478, HINTS["prior forgotten"]), (0.474, MORE_DIGITS)], ids=["cut off", "rounded"]
)
def test_a_rounded_mistake_is_named_unless_the_answer_rounds_to_the_same(right, hint):
    quantity = Quantity("a.b", "", right, number, common_mistakes={"prior forgotten": 0.466})
    assert mark_number("0.47", quantity, 0.001) == Mark(False, hint)


@pytest.mark.parametrize(
    ("lesson", "ask", "prior"),
    [("bayes-rule", "bayes.posterior", "7.5%"), ("by-hand", "features.posterior[disease]", "0.47")],
)
def test_the_prior_is_named_when_it_is_given_for_the_posterior(lesson, ask, prior):
    assert asking(lesson, ask).mark(prior).mistake == "prior for posterior"


def test_the_exact_odds_of_a_small_probability_are_named():
    small = Quantity("a.b", "", 0.02 / 0.66, percent)
    assert mark_number("0.02/0.64", small, 0.01).mistake == "odds for probability"


def test_a_probability_may_be_typed_as_one_count_of_another():
    page = asking("why-naive", "explain.prior[Yes]")
    assert [page.mark(text).right for text in ("9 of 14", "9 out of 14 days", "8 of 14")] == [
        True,
        True,
        False,
    ]


def test_a_mistake_above_one_is_told_both_of_its_readings():
    page = asking("bayes-rule", "bayes.evidence")
    assert page.mark("1.1").mistake == "prior forgotten"
    assert page.mark("1.1").hint.startswith("It is not 1.1%. Did you mean the plain number 1.1?")


def test_the_baseline_is_worked_out_from_its_counts():
    assert "71 ÷ 114" in asking("judging", "evaluate.baseline").solution[-1]
