"""The calculation's formulas with their numbers filled in."""

import re
from unicodedata import normalize

import numpy as np

from gnb_desktop.study.formats import digits_for, from_log, number, short
from gnb_desktop.study.topics.explain.factors import Factor, Share, absent_from
from gnb_desktop.study.topics.explain.sheet import Sheet, log_text
from gnb_desktop.study.topics.explain.working import Working
from gnb_desktop.ui.widgets.formula import plain
from gnb_desktop.wording import clipped

_MOST_CLASSES = 3
_MOST_TERMS = 7
_RULE = r"\frac{P(C) ∏_i P(x_i | C)}{∑_k P(C_k) ∏_i P(x_i | C_k)}"
_LOG_RULE = r"\text{exp}\paren{\text{ln} P(C) + ∑_i \text{ln} P(x_i | C) − \text{ln} P(x)}"


def blackboard(sheet: Sheet) -> list[str]:
    """Each class's product, where it is short enough to write out, and then Bayes' rule for the winner."""
    working = sheet.working
    used = [factor for factor in working.factors if not factor.skipped]
    lines = [_score(sheet, used, k) for k in written(working)] if len(used) <= _MOST_TERMS else []
    rule = f"P(C | x) = {_LOG_RULE if sheet.logs else _RULE}"
    k = working.label
    if k < 0:
        return [*lines, rf"{rule} = \frac{{0}}{{0}}\text{{, which is undefined}}"]
    if sheet.logs:
        filled = (
            rf"\text{{exp}}({_up(log_text(working.scores[k]))} − ({_up(log_text(working.log_evidence))}))"
        )
    else:
        products = [sheet.product(j).partition(" = ")[0] for j in range(min(len(working.classes), 4))]
        below = (
            " + ".join(products) if len(products) <= _MOST_CLASSES else sheet.evidence().partition(" = ")[0]
        )
        filled = _over(sheet.product(k).partition(" = ")[0], below)
    return [
        *lines,
        rf"{rule}\text{{,   so   }}P({_name(working, k)} | x) = {filled} {_equals(sheet.posterior(k))}",
    ]


def origin(working: Working, factor: Factor) -> list[str]:
    """Where one factor comes from, a line for each class."""
    if factor.skipped:
        return []
    line = {"prior": _prior, "number": _gaussian, "absent": _absent}.get(factor.kind, _counted)
    return [f"{line(working, factor, k)} = {_up(from_log(factor.log[k]))}" for k in written(working)]


def written(working: Working) -> tuple[int, ...]:
    """The classes that get a line."""
    return tuple(range(len(working.classes))) if len(working.classes) <= _MOST_CLASSES else working.pair


def _up(figures: str) -> str:
    """Upright, with powers of ten set as powers."""
    parts = re.split("([⁻⁰¹²³⁴-⁹]+)", figures)
    return "".join(f"^{{{normalize('NFKC', p)}}}" if i % 2 else rf"\text{{{p}}}" for i, p in enumerate(parts))


def _equals(figures: str) -> str:
    return f"> {_up(figures[1:])}" if figures.startswith(">") else f"= {_up(figures)}"


def _over(above: str, below: str) -> str:
    return rf"\frac{{{_up(above)}}}{{{_up(below)}}}"


def _name(working: Working, k: int) -> str:
    return plain(clipped(working.classes[k], 22))


def _score(sheet: Sheet, used: list[Factor], k: int) -> str:
    working = sheet.working
    if sheet.logs:
        terms = " + ".join(
            (f"{f.times} " if f.times > 1 else "") + rf"\text{{ln }}{_term(working, f, k)}" for f in used
        )
        return f"{_name(working, k)}:  {terms} = {_up(log_text(working.scores[k]))}"
    terms = " × ".join(
        rf"\paren{{{_term(working, f, k)}}}^{{{f.times}}}" if f.times > 1 else _term(working, f, k)
        for f in used
    )
    exact, _, decimal = sheet.product(k).rpartition(" = ")
    return (
        f"{_name(working, k)}:  {terms} = "
        + (f"{_over(*exact.split('/'))} = " if exact else "")
        + _up(decimal)
    )


def _term(working: Working, factor: Factor, k: int) -> str:
    return (
        _over(*factor.share.parts(k)) if factor.share and working.fractions else _up(from_log(factor.log[k]))
    )


def _prior(working: Working, factor: Factor, k: int) -> str:
    return f"P({_name(working, k)})" + (f" = {_over(*factor.share.parts(k))}" if factor.share else "")


def _counted(working: Working, factor: Factor, k: int) -> str:
    share = factor.share
    assert share is not None
    alpha = short(share.added(k))
    filled = _over(f"{share.counts[k]} + {alpha}", f"{share.totals[k]} + {alpha} × {share.outcomes}")
    return f"P({plain(clipped(factor.word or factor.value, 16))} | {_name(working, k)}) = {filled}"


def _absent(working: Working, factor: Factor, k: int) -> str:
    words = working.analysis.model.texts[factor.column]
    absent = np.flatnonzero(absent_from(words, working.words_of(factor.column)))
    shares = (Share(words.totals - words.counts[i], words.totals, words.alpha, 2) for i in absent[:3])
    terms = [_over(*share.parts(k)) for share in shares] + ["…"] * (len(absent) > 3)
    return rf"P(\text{{absent}} | {_name(working, k)})" + (f" = {' × '.join(terms)}" if terms else "")


def _gaussian(working: Working, factor: Factor, k: int) -> str:
    it, x, name = working.analysis.gaussian(factor.column), factor.x, _name(working, k)
    mu, sigma = number(it.mu[k], digits_for(it.mu[k], it.sigma[k])), number(it.sigma[k])
    minus_mu = f"− ({mu})" if it.mu[k] < 0 else f"− {mu}"

    def shown(value: float) -> str:
        return short(value, digits_for(value, it.sigma[k] / 10))

    if it.band is None:
        z = _over(f"{shown(x)} {minus_mu}", sigma)
        height = rf"\frac{{1}}{{{_up(sigma)}\sqrt{{2π}}}}"
        return (
            rf"p({_up(shown(x))} | {name}) = {height} \text{{exp}}\paren{{−\frac{{1}}{{2}}\paren{{{z}}}^2}}"
        )
    half = it.band_width(it.band, it.band_scale)[k] / 2
    upper, lower = (_over(f"{shown(edge)} {minus_mu}", sigma) for edge in (x + half, x - half))
    return rf"P(\text{{band}} | {name}) = Φ\paren{{{upper}}} − Φ\paren{{{lower}}}"
