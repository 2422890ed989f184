"""What the Boundary tab draws: points, ellipses, the posterior map and the lines between classes."""

from dataclasses import dataclass

import numpy as np

from gnb_desktop.bayes.classifier import Classifier
from gnb_desktop.bayes.decision import normalise
from gnb_desktop.bayes.inputs.columns import Floats, Ints
from gnb_desktop.study.experiments.sampling import sample
from gnb_desktop.study.formatting.ranges import grid
from gnb_desktop.study.topics.boundary.pair_statistics import values
from gnb_desktop.study.topics.boundary.plane import Plane
from gnb_desktop.wording import plural

_MOST_POINTS = 1_500
_MAP_SCORES = 150_000
_TURN = np.linspace(0, 2 * np.pi, 73)
CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])
_FEWEST_INVENTED, _MOST_INVENTED = 100, 400

# The range of x, and of y.
Spans = tuple[tuple[float, float], tuple[float, float]]


@dataclass(frozen=True)
class Points:
    """`xy` is (2, len(rows)). `drawn` rows were taken from `among`, and those with a gap then left out."""

    rows: Ints
    xy: Floats
    drawn: int
    among: int

    def note(self) -> str:
        if not self.among:
            return "There are no test rows."
        said = [f"A sample of {self.drawn:,} of the {self.among:,} rows."] if self.drawn < self.among else []
        if gaps := self.drawn - len(self.rows):
            said.append(plural(gaps, "1 row lacks a value.", f"{gaps:,} rows lack a value."))
        return " ".join([*said, "Click a point to explain it."])


def points(plane: Plane, part: Ints) -> Points:
    rows = sample(part, _MOST_POINTS)
    xy = values(plane, rows)
    whole = ~np.isnan(xy).any(axis=0)
    return Points(rows[whole], xy[:, whole], len(rows), len(part))


def limits(plane: Plane) -> Spans:
    """Return each axis's range: the training values, the ellipses, and any test values not far beyond."""
    found = []
    for family, test in zip(plane.families, points(plane, plane.analysis.split.test).xy, strict=True):
        curves, (low, high) = family.curves, family.extent
        low = max(low, min(curves.seen.low, float(np.min(curves.mu - 2 * curves.sigma))))
        high = min(high, max(curves.seen.high, float(np.max(curves.mu + 2 * curves.sigma))))
        near = test[(2 * low - high < test) & (test < 2 * high - low)]
        low, high = float(near.min(initial=low)), float(near.max(initial=high))
        found.append((low - 0.04 * (high - low), high + 0.04 * (high - low)))
    return found[0], found[1]


def around(xy: Floats) -> Spans:
    """Return ranges with room around (2, n) points that no model has been fitted to."""
    low, high = (xy.min(axis=1), xy.max(axis=1)) if xy.size else np.zeros((2, 2))
    margin = np.where(high > low, high - low, np.maximum(np.abs(high), 1)) / 2
    (left, bottom), (right, top) = (low - margin).tolist(), (high + margin).tolist()
    return (left, right), (bottom, top)


def widened(spans: Spans, xy: Floats) -> Spans:
    """Return the ranges with room for any of the (2, n) points that lie outside them."""
    found = []
    for (low, high), known in zip(spans, xy, strict=True):
        least, most = float(known.min(initial=low)), float(known.max(initial=high))
        margin = 0.04 * (most - least)
        found.append((least - margin * (least < low), most + margin * (most > high)))
    return found[0], found[1]


def marginal(plane: Plane, axis: int, span: tuple[float, float]) -> tuple[Floats, Floats]:
    """Return values along an axis, and each class's likelihood of them as (len(values), K)."""
    family = plane.families[axis]
    x = grid(family.curves, *span, 72)
    return x, np.exp(family.curves.log_likelihood(family.nearest(x)))


def invented(plane: Plane) -> tuple[Floats, Ints]:
    """Return (2, n) points that the model draws from itself, always by one seed, and their classes."""
    model, random = plane.analysis.model, np.random.default_rng(22)
    # As many are drawn for every class, so that the points glide and do not jump while one is painted.
    counts = np.ceil(model.prior * np.clip(len(plane.analysis.split.train), _FEWEST_INVENTED, _MOST_INVENTED))
    classes = np.arange(len(counts)).repeat(_MOST_INVENTED)
    wanted = np.tile(np.arange(_MOST_INVENTED), len(counts)) < counts[classes]
    xy = np.array([family.likelihood.sample(classes, random) for family in plane.families], float)
    return xy[:, wanted], classes[wanted]


def ellipses(plane: Plane, radius: float, r: Floats | float = 0.0) -> Floats:
    """Return each class's contour at `radius` σ for correlation `r`, as (K, 2, points)."""
    across, up = plane.axes_curves
    lean = np.broadcast_to(r, across.mu.shape)[:, None]
    u, v = CIRCLE[0], lean * CIRCLE[0] + np.sqrt(1 - lean**2) * CIRCLE[1]
    x, y = (it.mu[:, None] + radius * it.sigma[:, None] * z for it, z in ((across, u), (up, v)))
    return np.stack([x, y], axis=1)


@dataclass(frozen=True)
class Map:
    """`label` and `lead` are (len(y), len(x)); `lead` is the winner's posterior less the runner-up's.

    `boundary` is (2, ends): the two ends of each short piece of the decision boundary, one after the other.
    """

    x: Floats
    y: Floats
    label: Ints
    lead: Floats
    boundary: Floats


def posterior_map(plane: Plane, spans: Spans, rough: bool = False) -> Map:
    """Return what the model predicts over the plane, from its two columns alone. `rough` is quicker."""
    side = 44 if rough else int(np.clip(np.sqrt(_MAP_SCORES / len(plane.analysis.classes)), 64, 128))
    x, y = (np.linspace(*span, side) for span in spans)
    model, (across, up) = plane.analysis.model, plane.families
    flat = model.scores(plane.inputs(np.tile(across.nearest(x), side), up.nearest(y).repeat(side)))
    return map_of(model, x, y, flat)


def map_of(model: Classifier, x: Floats, y: Floats, flat: Floats) -> Map:
    """Return the map of a model's scores on a square grid, which `flat` lists along x and then up y."""
    found, side = model.decide(flat), len(x)
    # The boundary lies where two classes have as much at stake.
    scores = (flat if model.costs is None else flat + np.log(model.costs)).T.reshape(-1, side, side)
    at_stake = found.posterior if model.costs is None else normalise(flat + np.log(model.costs))
    posterior, label = at_stake.T, found.label.reshape(side, side)
    best = posterior.max(axis=0)
    posterior[found.label, np.arange(side * side)] = 0
    lead = (best - posterior.max(axis=0)).reshape(side, side)
    column, row = _boundary(scores, label)
    steps = np.arange(side)
    return Map(x, y, label, lead, np.array([np.interp(column, steps, x), np.interp(row, steps, y)]))


@np.errstate(invalid="ignore", divide="ignore")
def _crossings(scores: Floats, label: Ints) -> Floats:
    """Return how far from each grid point to the next their winners tie, or NaN if one class wins both."""
    row, column = np.nonzero(label[:, :-1] != label[:, 1:])
    here, there = label[row, column], label[row, column + 1]
    ahead = scores[here, row, column] - scores[there, row, column]
    behind = scores[there, row, column + 1] - scores[here, row, column + 1]
    found = np.full((len(label), label.shape[1] - 1), np.nan)
    found[row, column] = np.clip(np.nan_to_num(ahead / (ahead + behind), nan=0.5), 0, 1)
    return found


def _boundary(scores: Floats, label: Ints) -> Floats:
    """Return the boundary's segments by marching squares: the ties on a square's sides join in the middle."""
    along, upward = _crossings(scores, label), _crossings(scores.transpose(0, 2, 1), label.T).T
    sides = np.array([along[:-1], along[1:], upward[:, :-1], upward[:, 1:]])
    row, column = np.nonzero(~np.isnan(sides).all(axis=0))
    bottom, top, left, right = t = sides[:, row, column]
    ties = np.array(
        [[column + bottom, column + top, column, column + 1], [row, row + 1, row + left, row + right]]
    )
    crossed = ~np.isnan(t)
    middle = np.sum(ties, axis=1, where=crossed, keepdims=True) / crossed.sum(axis=0)
    return np.stack([ties[:, crossed], np.broadcast_to(middle, ties.shape)[:, crossed]], axis=2).reshape(
        2, -1
    )
