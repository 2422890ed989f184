"""The terms that are multiplied: the prior, one for each column, and one for each word of a text."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from gnb_desktop.bayes.classifier import Model
from gnb_desktop.bayes.gaussian import Gaussian
from gnb_desktop.bayes.inputs import Floats, Ints, Mask
from gnb_desktop.bayes.tokens import split_words
from gnb_desktop.bayes.words import Words
from gnb_desktop.study.formats import digits_for, short
from gnb_desktop.study.topics.explain.case import Case
from gnb_desktop.wording import counted

_LONGEST_NUMBER = 9


@dataclass(frozen=True)
class Share:
    """(count + α) / (total + α × outcomes), for each class."""

    counts: Ints
    totals: Ints
    alpha: float = 0
    outcomes: int = 1

    def added(self, k: int) -> float:
        """A class with nothing counted finds all outcomes equally likely, whatever α is."""
        return self.alpha if self.totals[k] else self.alpha or 1

    def parts(self, k: int) -> tuple[str, str]:
        count, total, alpha = self.counts[k], self.totals[k], self.added(k)
        if not alpha:
            return str(count), str(total)
        return f"{count} + {short(alpha)}", f"{total} + {short(alpha * self.outcomes)}"

    def text(self, k: int) -> str:
        return ("({})/({})" if self.added(k) else "{}/{}").format(*self.parts(k))

    def exact(self, k: int) -> Fraction:
        alpha = Fraction(str(self.added(k)))
        return (int(self.counts[k]) + alpha) / (int(self.totals[k]) + alpha * self.outcomes)


@dataclass(frozen=True, eq=False)
class Factor:
    """`log` holds each class's log-likelihood, which enters the score `times` times."""

    id: str
    kind: Literal["prior", "number", "category", "text", "word", "absent"]
    label: str
    value: str
    log: Floats
    column: str = ""
    word: str = ""
    x: float = math.nan
    times: int = 1
    share: Share | None = None
    skipped: Literal["blank", "unseen", "not a number"] | None = None

    @property
    def contribution(self) -> Floats:
        return self.times * self.log


def factors_of(model: Model, case: Case) -> list[Factor]:
    cells: dict[str, list[float | str]] = {name: [x] for name, x in case.numbers.items()}
    cells |= {name: [case.values[name]] for name in model.categories}
    factors = [_prior(model)]
    for name, log in zip(model.names, model.contributions(model.encode(cells), 0), strict=True):
        value = case.values[name]
        if name in model.texts:
            factors += _text(model, name, value)
        elif name in model.categories:
            factors.append(_category(model, name, value, log))
        else:
            factors.append(_number(model, name, value, case.numbers[name], log))
    return factors


def absent_from(words: Words, present: list[str]) -> Mask:
    absent = np.ones(len(words.counts), dtype=bool)
    absent[[words.index[word] for word in present if word in words.index]] = False
    return absent


def _prior(model: Model) -> Factor:
    priors = model.options.priors
    counts = (model.counts > 0).astype(int) if priors == "equal" else model.counts
    share = None if isinstance(priors, dict) else Share(counts, np.full_like(counts, counts.sum()))
    return Factor("prior", "prior", "prior", "", model.log_prior, share=share)


def _number(model: Model, name: str, text: str, x: float, log: Floats) -> Factor:
    id = f"factor[{name}]"
    if math.isnan(x):
        return Factor(id, "number", name, text, log, name, skipped="not a number" if text else "blank")
    if len(text) > _LONGEST_NUMBER:
        gaussian = model.likelihoods[name]
        assert isinstance(gaussian, Gaussian)
        text = short(x, digits_for(x, float(gaussian.sigma.min()) / 100, least=5))
    return Factor(id, "number", name, text.replace("-", "−"), log, name, x=x)


def _category(model: Model, name: str, level: str, log: Floats) -> Factor:
    it, id = model.categories[name], f"factor[{name}]"
    if level not in it.index:
        return Factor(id, "category", name, level, log, name, skipped="unseen" if level else "blank")
    share = Share(it.counts[it.index[level]], it.totals, it.alpha, len(it.counts))
    return Factor(id, "category", name, level, log, name, share=share)


def _text(model: Model, name: str, text: str) -> Iterator[Factor]:
    words, nothing = model.texts[name], np.zeros(len(model.classes))
    found = Counter(split_words(text, model.options.convention))
    presence = words.text_model == "presence"
    if not text or not (found or presence):
        yield Factor(f"factor[{name}]", "text", name, "", nothing, name, skipped="blank")
        return
    before = f"{name}: " if len(model.texts) > 1 else ""
    for word, n in found.items():
        id, label = f"word[{before}{word}]", f"{before}“{word}”"
        if (i := words.index.get(word)) is None:
            yield Factor(id, "word", label, "unknown", nothing, name, word, skipped="unseen")
        else:
            times, value = (1, "present") if presence else (n, {1: "once", 2: "twice"}.get(n, f"{n:,} times"))
            share = Share(words.counts[i], words.totals, words.alpha, words.outcomes)
            yield Factor(
                id, "word", label, value, words.log_likelihood[i], name, word, times=times, share=share
            )
    if presence:
        absent = absent_from(words, list(found))
        log, value = words.log_absent[absent].sum(axis=0), counted(int(absent.sum()), "word")
        yield Factor(f"absent[{name}]", "absent", f"{before}absent words", value, log, name)
