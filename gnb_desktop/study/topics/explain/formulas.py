"""The calculation's formulas with their numbers filled in, as markup."""

from gnb_desktop.study.families.factor import Factor
from gnb_desktop.study.formatting.numbers import rounds_to_certain, short
from gnb_desktop.study.formatting.typesetting import exp_markup, number_markup, over, plain, upright
from gnb_desktop.study.topics.explain.calculation_table import CalculationTable, log_text
from gnb_desktop.study.topics.explain.working import Working

_MOST_CLASSES = 3
_MOST_TERMS = 7
_RULE = r"\frac{P(C) ∏_i P(x_i | C)}{∑_k P(C_k) ∏_i P(x_i | C_k)}"
_LOG_RULE = r"\text{exp}\paren{\text{ln} P(C) + ∑_i \text{ln} P(x_i | C) − \text{ln} P(x)}"


def blackboard(sheet: CalculationTable, asked: str = "") -> list[str]:
    """Return each class's product, where it is short enough to write out, and Bayes' rule for one class.

    That is the class whose posterior has the id `asked`, or else the winner.
    """
    working = sheet.working
    ids = [f"explain.posterior[{name}]" for name in working.classes]
    k = ids.index(asked) if asked in ids and working.label >= 0 else working.label
    used = [factor for factor in working.factors if not factor.skipped]
    lines = [_score(sheet, used, j) for j in written(working)] if len(used) <= _MOST_TERMS else []
    rule = f"P(C | x) = {_LOG_RULE if working.in_logs else _RULE}"
    if k < 0:
        return [*lines, rf"{rule} = \frac{{0}}{{0}}\text{{, which is undefined}}"]
    if working.in_logs:
        filled = rf"\text{{exp}}({_log(working.scores[k])} − ({_log(working.log_evidence)}))"
    elif len(working.classes) <= _MOST_CLASSES:
        filled = over(_product(sheet, k), upright(" + ").join(_product(sheet, j) for j in written(working)))
    else:
        evidence = sheet.exact_evidence
        filled = over(_product(sheet, k), upright(evidence) if evidence else exp_markup(working.log_evidence))
    capped = rounds_to_certain(working.posterior[k]) and sum(working.scores > -float("inf")) > 1
    result = f"= {upright(sheet.posterior(k))}"
    if capped and k == working.label and not sheet.exact_posterior(k):
        result = f"> {upright('99.9%')}"
    return [
        *lines,
        rf"{rule}\text{{,   so   }}P({_name(working, k)} | x) = {filled} {result}",
        *_stakes(working),
    ]


def _stakes(working: Working) -> list[str]:
    """Return the step that costs add: each class's cost × posterior, the winner's first."""
    if working.costs is None:
        return []
    terms = [
        rf"{_name(working, k)}\text{{:  }}{upright(short(working.costs[k], 4))}"
        f" × {number_markup(working.posterior[k])} = {number_markup(working.at_stake[k])}"
        for k in sorted(written(working), key=lambda k: k != working.label)
    ]
    return [r"\text{cost} × P(C | x)\text{ is, for }" + r"\text{;   }".join(terms)]


def origin(working: Working, factor: Factor) -> list[str]:
    """Return where one factor comes from, a line for each class."""
    classes = () if factor.skipped else written(working)
    return [f"{factor.formula(k)} = {exp_markup(factor.log[k])}" for k in classes]


def written(working: Working) -> tuple[int, ...]:
    """Return the classes that get a line: all of a few, or else the pair that is compared."""
    return tuple(range(len(working.classes))) if len(working.classes) <= _MOST_CLASSES else working.pair


def _name(working: Working, k: int) -> str:
    return plain(working.class_titles[k], 22)


def _log(x: float) -> str:
    return upright(log_text(x)) if abs(x) < 1e6 else number_markup(x)


def _product(sheet: CalculationTable, k: int) -> str:
    return upright(exact) if (exact := sheet.exact_product(k)) else exp_markup(sheet.working.scores[k])


def _score(sheet: CalculationTable, used: list[Factor], k: int) -> str:
    working = sheet.working
    terms = [
        (f.share.markup(k) if f.share and working.fractions else exp_markup(f.log[k]), f.times) for f in used
    ]
    if working.in_logs:
        total = " + ".join((f"{n} " if n > 1 else "") + rf"\text{{ln }}{term}" for term, n in terms)
        return f"{_name(working, k)}:  {total} = {_log(working.scores[k])}"
    steps = [" × ".join(rf"\paren{{{term}}}^{{{n}}}" if n > 1 else term for term, n in terms)]
    if exact := sheet.exact_product(k):
        steps.append(over(upright(exact.numerator), upright(exact.denominator)))
    return f"{_name(working, k)}:  {' = '.join(steps)} = {exp_markup(working.scores[k])}"
