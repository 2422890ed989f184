"""The standard calculations, opened into parts that a student can have checked one by one."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from gnb_desktop.bayes.likelihoods.gaussian import Gaussian
from gnb_desktop.messages import InputError
from gnb_desktop.study.families import counted_family
from gnb_desktop.study.families.factor import Share, amount
from gnb_desktop.study.families.prior import PriorFactor
from gnb_desktop.study.formatting.numbers import short
from gnb_desktop.study.formatting.posteriors import bounded_exp
from gnb_desktop.study.formatting.quantity import CommonMistake, Mistakes, Quantity
from gnb_desktop.study.lessons.steps.answers.calculator import calculate
from gnb_desktop.study.lessons.steps.placeholders import Scene
from gnb_desktop.study.state.bayes_rule import Result
from gnb_desktop.study.topics.band import band_of
from gnb_desktop.study.topics.explain.working import work_out
from gnb_desktop.study.topics.features import feature_of

_MOST_PARTS = 12
_PRIOR = "Divide the class’s training rows by all the training rows, unless the priors are given."
_LIKELIHOOD = "Look at this class alone. How likely is this value there?"
_PRODUCT = "Multiply the class’s prior by each of its likelihoods."
_EVIDENCE = "Add up the products of all the classes."
_Z = "Subtract the mean μ from the value, and divide by σ."
_DENSITY = "The density is exp(−z²/2) ÷ (σ × √(2π)), where z = (x − μ) ÷ σ for this class."
_PHI = "Look up Φ at this edge’s z. For a negative z, use Φ(−z) = 1 − Φ(z)."


@dataclass(frozen=True)
class SolutionLine:
    """A line of a calculation, in plain text. `working` is the arithmetic that gives the quantity."""

    quantity: Quantity
    working: str = ""
    hint: str = ""
    # The working in symbols, where its numbers are looked up.
    symbols: str = ""

    @property
    def text(self) -> str:
        start = " = ".join(filter(None, (self.quantity.label, self.symbols, self.working)))
        if (total := self._other_total) is not None:
            return f"{start} = {short(total)} (with unrounded terms, {self.quantity.text})"
        return f"{start} {'≈' if self._is_rounded else '='} {self.quantity.text}"

    @property
    def _other_total(self) -> float | None:
        """What a sum's rounded terms add up to, if that does not round to the result as shown."""
        if not re.fullmatch(r"−?[\d.]+( [+−] [\d.]+)+", self.working):
            return None
        try:
            shown, total = calculate(self.quantity.text.replace(",", "")), calculate(self.working).value
        except InputError:
            return None
        is_same = math.isclose(shown.value, total, abs_tol=1.001 * shown.rounding)
        return None if is_same else total

    @property
    def _is_rounded(self) -> bool:
        """Whether the result as shown differs from the working as shown or, with none, from its value."""
        try:
            shown, exact = (
                calculate(text.replace(",", "")).value
                for text in (self.quantity.text, self.working or str(self.quantity.value))
            )
        except InputError:
            return False
        return not math.isclose(shown, exact)


def calculation(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    """Return the lines that lead to a quantity. The last is the quantity, with more common mistakes."""
    lines = _CALCULATIONS.get(asked.id.partition("[")[0], lambda *_: [])(asked, scene)
    return (lines if len(lines) <= _MOST_PARTS + 1 else lines[-1:]) or [SolutionLine(asked)]


def with_single_signs(working: str) -> str:
    """Return a sum of signed numbers as it is written by hand: +3 + −2 becomes 3 − 2."""
    return re.sub(r"\+ ([+−])", r"\1 ", working).removeprefix("+")


def _shown(x: float | str) -> str:
    return f"({short(float(x), 5)})" if float(x) < 0 else short(float(x), 5)


def _joined(sign: str, lines: list[SolutionLine]) -> str:
    return f" {sign} ".join(_shown(line.quantity.value) for line in lines)


def _number(
    label: str, x: float, working: str, hint: str, mistake: CommonMistake | None = None
) -> SolutionLine:
    """Return a line for a number that no tab shows. Its opposite is what `mistake` gives."""
    mistakes = {mistake: -x} if mistake else {}
    quantity = Quantity("", label, x + 0.0, partial(short, digits=5), common_mistakes=mistakes)
    return SolutionLine(quantity, working, hint)


def _with_mistakes(quantity: Quantity, mistakes: Mistakes) -> Quantity:
    """Return a quantity with more common mistakes, without those that give its own value."""
    wrong = {name: x for name, x in mistakes.items() if not math.isclose(x, float(quantity.value))}
    return replace(quantity, common_mistakes=quantity.common_mistakes | wrong)


def _count(label: str, n: float | str, hint: str) -> SolutionLine:
    return SolutionLine(Quantity("", label, float(n), amount), hint=hint)


def _of_class(id: str, asked: Quantity, scene: Scene) -> Quantity:
    return scene[f"{id}[{scene.analysis.classes[asked.k or 0]}]"]


def _bayes(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    rule = scene.project.view.bayes
    named = asked.id.partition("[")[2].removesuffix("]") or rule.observed
    result: Result = "positive" if named == "positive" else "negative"
    cells = (
        ("true_positive", "false_positive") if result == "positive" else ("false_negative", "true_negative")
    )
    joints = []
    for side, cell in enumerate(cells):
        likelihood = rule.likelihood(side, result)
        working = f"{_shown(rule.share(side))} × {_shown(likelihood)}"
        hint = "Multiply this side’s prior by its chance of giving this result."
        joints.append(SolutionLine(scene[f"bayes.joint[{cell}]"], working, hint))
    lines = [
        *joints,
        SolutionLine(scene[f"bayes.evidence[{result}]"], _joined("+", joints), "Add the two products."),
    ]
    if asked.k is not None:
        last = _with_mistakes(asked, {"prior for posterior": rule.share(asked.k)})
        lines.append(SolutionLine(last, _joined("÷", [joints[asked.k], lines[-1]])))
    return _after_earlier_results(lines, scene, result) if rule.history else lines


def _after_earlier_results(lines: list[SolutionLine], scene: Scene, result: Result) -> list[SolutionLine]:
    """Return the lines of Bayes' rule after one for the new prior, each saying that it rests on that."""
    rule = scene.project.view.bayes
    before, seen = rule.history[-1]
    earlier = replace(rule, prior=before)
    first, second = (_shown(earlier.joint(side, seen)) for side in (0, 1))
    past, now = ", ".join(rule.name(each) for _, each in rule.history), rule.name(result)
    prior = replace(scene["bayes.prior"], label=f"New prior P({rule.sides[0]} | {past} before)")
    hint = "Use Bayes’ rule on the earlier result. Its posterior is the new prior."
    found = [SolutionLine(prior, f"{first} ÷ ({first} + {second})", hint)]
    hint = "Multiply this side’s new prior, from after the earlier result, by its chance of this result."
    # Each line's label and hint, and its value from the old prior.
    changes = [
        (f"P({name} and {now} now | {past} before)", hint, earlier.joint(side, result))
        for side, name in enumerate(rule.sides)
    ]
    changes.append((f"Evidence P({now} now | {past} before)", lines[2].hint, earlier.evidence(result)))
    k = lines[-1].quantity.k or 0
    changes.append((f"P({rule.sides[k]} | {past} before, {now} now)", "", earlier.posterior(k, result)))
    for line, (label, hint, forgotten) in zip(lines, changes, strict=False):
        quantity = _with_mistakes(line.quantity, {"earlier result forgotten": forgotten})
        found.append(SolutionLine(replace(quantity, label=label), line.working, hint))
    return found


def _z(label: str, x: float, curves: Gaussian, k: int) -> SolutionLine:
    mu, sigma = float(curves.mu[k]), float(curves.sigma[k])
    return _number(label, round((x - mu) / sigma, 12), f"({_shown(x)} − {_shown(mu)}) ÷ {_shown(sigma)}", _Z)


def _density(asked: Quantity, curves: object, x: float) -> list[SolutionLine]:
    if not isinstance(curves, Gaussian) or asked.k is None:
        return []
    line, sigma = _z("z", x, curves, asked.k), float(curves.sigma[asked.k])
    z = float(line.quantity.value)
    exponent, hint = -z * z / 2, "The exponent is −z²/2: square z, halve it, and make it negative."
    mistakes: dict[CommonMistake, float] = {
        "z for density": z,
        "sigma left out": float(asked.value) * sigma,
        "exponent sign": bounded_exp(-exponent) / (sigma * math.sqrt(math.tau)),
    }
    return [
        line,
        _number("Exponent", exponent, f"−({short(z, 5)})² ÷ 2", hint, "exponent sign"),
        SolutionLine(
            replace(asked, common_mistakes=asked.common_mistakes | mistakes),
            f"exp({short(exponent + 0.0, 5)}) ÷ ({_shown(sigma)} × √(2π))",
            _DENSITY,
        ),
    ]


def _area(asked: Quantity, curves: object, x: float, width: float) -> list[SolutionLine]:
    if not isinstance(curves, Gaussian) or asked.k is None:
        return []
    left = _z("z at the left edge", x - width / 2, curves, asked.k)
    right = _z("z at the right edge", x + width / 2, curves, asked.k)
    zs = [float(edge.quantity.value) for edge in (left, right)]
    exact = [math.erfc(-z / math.sqrt(2)) / 2 for z in zs]
    # A printed table has four decimals, which are too few for a thin band or a far tail.
    printed = [round(p, 4) for p in exact]
    pairs = zip((*printed, printed[1] - printed[0]), (*exact, exact[1] - exact[0]), strict=True)
    values = printed if all(math.isclose(a, b, rel_tol=0.003) for a, b in pairs) else exact
    areas = list(map(_phi, ("Φ at the left edge", "Φ at the right edge"), zs, values))
    return [left, right, *areas, SolutionLine(asked, _joined("−", areas[::-1]))]


def _phi(label: str, z: float, area: float) -> SolutionLine:
    """Return the line that looks up Φ(z) in a table, which has no negative z."""
    if z >= 0 or area != round(area, 4):
        return replace(_number(label, area, "", _PHI), symbols=f"Φ({short(z, 5)})")
    return replace(_number(label, area, f"1 − {_shown(1 - area)}", _PHI), symbols=f"1 − Φ({_shown(-z)})")


def _share(asked: Quantity, share: Share) -> list[SolutionLine]:
    k = asked.k or 0
    if share.is_given(k):
        return []
    lines = [
        _count(
            "Count in this class", share.counts[k], "Count only what belongs to this class, before any α."
        ),
        _count("Total that it is out of", share.totals[k], "Count all that it is a share of, before any α."),
    ]
    if share.alpha:
        lines.append(_count("Possible values", share.outcomes, "Count the different values in all classes."))
    mistakes = asked.common_mistakes | share.common_mistakes(k)
    mistakes["complement"] = 1 - float(asked.value)
    return [*lines, SolutionLine(replace(asked, common_mistakes=mistakes), share.text(k))]


def _prior(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    share = PriorFactor.of(scene.analysis.model).share
    return _share(asked, share) if share and scene.project.settings.priors is None else []


def _likelihood(asked: Quantity, scene: Scene, feature: str, x: float) -> list[SolutionLine]:
    curves = scene.analysis.curves(feature)
    if not isinstance(curves, Gaussian) or (curves.step is not None and curves.widths is None):
        return []
    if curves.widths is None or asked.id.startswith("features.density"):
        return _density(asked, curves, x)
    return _area(asked, curves, x, float(curves.widths[asked.k or 0]))


def _feature_likelihood(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    analysis = scene.analysis
    feature = feature_of(analysis, scene.project.view.feature)
    if analysis.kinds[feature] == "number":
        return _likelihood(asked, scene, feature, float(scene["features.value"].value))
    counted = counted_family(analysis, feature).likelihood
    if feature in analysis.model.typed:
        return []
    counts = np.full(len(counted.totals), float(_of_class("features.count", asked, scene).value))
    share = Share(counts, counted.totals, counted.alpha, counted.outcomes)
    return _share(asked, share.under(counted.convention))


def _factor(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    working, name = work_out(scene.analysis, scene.project.view), scene.analysis.classes[asked.k or 0]
    factor = next(each for each in working.factors if f"explain.{each.id}[{name}]" == asked.id)
    if factor.share:
        return _share(asked, factor.share)
    if scene.analysis.kinds.get(factor.column) != "number":
        return []
    return _likelihood(asked, scene, factor.column, float(working.case.values[factor.column].cell or 0))


def _product(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    if asked.id.startswith("features"):
        terms = [("features.prior", 1), ("features.likelihood", 1)]
    else:
        factors = work_out(scene.analysis, scene.project.view).factors
        terms = [(f"explain.{factor.id}", factor.times) for factor in factors if not factor.skipped]
    if len(terms) > _MOST_PARTS // 2 or len(terms) * len(scene.analysis.classes) > 1000:
        return []
    lines = [calculation(_of_class(id, asked, scene), scene)[-1] for id, _ in terms]
    lines = [replace(line, hint=line.hint or (_LIKELIHOOD if i else _PRIOR)) for i, line in enumerate(lines)]
    powers = (
        _shown(line.quantity.value) + (f"^{times}" if times > 1 else "")
        for line, (_, times) in zip(lines, terms, strict=True)
    )
    return [*lines, SolutionLine(asked, " × ".join(powers), _PRODUCT)]


def _posterior(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    """Return the lines for a posterior, or for the evidence, which has no class."""
    topic, classes = asked.id.partition(".")[0], scene.analysis.classes
    if len(classes) > _MOST_PARTS // 2:
        return []
    id = "features.joint" if topic == "features" else "explain.product"
    by_class = [calculation(scene[f"{id}[{name}]"], scene) for name in classes]
    products = [replace(lines[-1], hint=_PRODUCT) for lines in by_class]
    if sum(map(len, by_class)) >= _MOST_PARTS:
        by_class = [lines if k == asked.k else lines[-1:] for k, lines in enumerate(by_class)]
    lines = [line for each, product in zip(by_class, products, strict=True) for line in (*each[:-1], product)]
    lines.append(SolutionLine(scene[f"{topic}.evidence"], _joined("+", products), _EVIDENCE))
    if asked.k is None:
        return lines
    last = _with_mistakes(asked, {"prior for posterior": float(scene.analysis.model.prior[asked.k])})
    return [*lines, SolutionLine(last, f"{products[asked.k].quantity.text} ÷ {lines[-1].quantity.text}")]


def _moments(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    """Return the lines for a class's mean, variance or σ."""
    curves = scene.analysis.curves(feature_of(scene.analysis, scene.project.view.feature))
    if not isinstance(curves, Gaussian) or curves.rules[asked.k or 0] or curves.typed.any() or curves.step:
        return []
    # Features pads these with zeros, to line them up in its table. An unpadded answer keeps its digits.
    mean, variance, sigma = (
        each if each.id == asked.id and not each.text.endswith("0") else replace(each, format=short)
        for each in (_of_class(f"features.{name}", asked, scene) for name in ("mean", "variance", "sigma"))
    )
    n = int(curves.n[asked.k or 0])
    total = _number("Sum of the values", float(mean.value) * n, "", "Add up this class’s values only.")
    lines = [
        total,
        SolutionLine(mean, f"{total.quantity.text} ÷ {n}", "Divide the sum by the number of values."),
    ]
    if asked.id == mean.id:
        return lines
    if scene.project.settings.convention != "textbook":
        return []
    hint = "Subtract the mean from each value, square each difference, and add them up."
    squares = _number("Sum of the squared deviations", float(variance.value) * (n - 1), "", hint)
    lines += [
        squares,
        SolutionLine(variance, f"{squares.quantity.text} ÷ {n - 1}", "Divide that sum by n − 1."),
    ]
    return lines if asked.id == variance.id else [*lines, SolutionLine(sigma, f"√{_shown(variance.value)}")]


def _band(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    band = band_of(scene.analysis, scene.project.view)
    if asked.id.startswith("band.density"):
        return _density(asked, band.curves, band.centre)
    return _area(asked, band.curves, band.centre, float(band.widths[asked.k or 0]))


def _votes(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    """Return the line that adds a picture's cards up to its log odds or its score."""
    ids = ("prior_term", "pixels_sum", "pixels_for", "pixels_against", "other_columns")
    cards = filter(None, (scene.topic("explain").get(f"explain.{id}") for id in ids))
    return [SolutionLine(asked, with_single_signs(" + ".join(card.text for card in cards)))]


def _lead(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    return [SolutionLine(asked, f"{scene['compare.only_first'].text} − {scene['compare.only_second'].text}")]


def _correct(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    """Return the line for the best model's count: that of the next best, and the lead over it."""
    lead = scene.topic("compare").get("compare.lead")
    if lead is None or asked.id != f"compare.correct[{scene['compare.best'].value}]":
        return []
    return [SolutionLine(asked, f"{int(asked.value) - int(lead.value):,} + {lead.text}")]


def _counted_again(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    once, times = scene["compare.evidence_counted[1]"], int(asked.id.partition("[")[2].removesuffix("]"))
    return [SolutionLine(asked, " × ".join([once.text] * times))] if times > 1 else []


_CELLS = {
    "true_positives": "Count the rows that are in the class and were predicted to be.",
    "false_negatives": "Count the rows that are in the class but were predicted not to be.",
    "false_positives": "Count the rows that are not in the class but were predicted to be.",
    "true_negatives": "Count the rows that are not in the class and were predicted not to be.",
}
# The cell above the line, and those that join it below.
_MEASURES = {
    "evaluate.precision": ("true_positives", "false_positives"),
    "evaluate.recall": ("true_positives", "false_negatives"),
    "evaluate.specificity": ("true_negatives", "false_positives"),
    "evaluate.false_positive_rate": ("false_positives", "true_negatives"),
    "evaluate.f1": ("true_positives", "false_positives", "false_negatives"),
}


def _measure(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    cells = _MEASURES[asked.id.partition("[")[0]]
    lines = [SolutionLine(_of_class(f"evaluate.{cell}", asked, scene), hint=_CELLS[cell]) for cell in cells]
    twice = "2 × " if asked.id.startswith("evaluate.f1") else ""
    working = f"{twice}{lines[0].quantity.text} ÷ ({twice}{_joined('+', lines)})"
    return [*lines, SolutionLine(_with_mistakes(asked, _other_measures(asked, scene)), working)]


def _baseline(asked: Quantity, scene: Scene) -> list[SolutionLine]:
    rows = sum(float(scene[f"evaluate.{id}"].value) for id in ("correct", "mistakes"))
    return [SolutionLine(asked, f"{float(asked.value) * rows:,.0f} ÷ {rows:,.0f}")]


def _other_measures(asked: Quantity, scene: Scene) -> Mistakes:
    """Return the other ratios of the four counts that a student may give for a measure."""
    tp, fn, fp, tn = (float(_of_class(f"evaluate.{cell}", asked, scene).value) for cell in _CELLS)

    def share(part: float, rest: float) -> float:
        return part / (part + rest) if part + rest else math.nan

    precision, recall = share(tp, fp), share(tp, fn)
    by_measure: dict[str, Mistakes] = {
        "evaluate.precision": {"wrong class": share(tn, fn)},
        "evaluate.recall": {"wrong class": share(tn, fp)},
        "evaluate.specificity": {
            "wrong class": recall,
            "wrong class and total": precision,
            "predicted for true total": share(tn, fn),
        },
        "evaluate.false_positive_rate": {"wrong class": share(fn, tp)},
        "evaluate.f1": {
            "precision for F1": precision,
            "recall for F1": recall,
            "mean for F1": (precision + recall) / 2,
            "hits not doubled": share(tp, fp + fn),
        },
    }
    return by_measure[asked.id.partition("[")[0]] | {"accuracy for one class": share(tp + tn, fp + fn)}


_CALCULATIONS: dict[str, Callable[[Quantity, Scene], list[SolutionLine]]] = {
    id: lines
    for lines, ids in (
        (_bayes, "bayes.posterior bayes.alternative_posterior bayes.evidence"),
        (_prior, "features.prior explain.prior"),
        (_feature_likelihood, "features.likelihood features.density"),
        (_factor, "explain.factor explain.word"),
        (_product, "features.joint explain.product"),
        (_posterior, "features.posterior features.evidence explain.posterior explain.evidence"),
        (_moments, "features.mean features.variance features.sigma"),
        (_band, "band.probability band.density"),
        (_votes, "explain.lead explain.picture_score"),
        (_counted_again, "compare.evidence_counted"),
        (_lead, "compare.lead"),
        (_correct, "compare.correct"),
        (_baseline, "evaluate.baseline"),
        (_measure, " ".join(_MEASURES)),
    )
    for id in ids.split()
}
