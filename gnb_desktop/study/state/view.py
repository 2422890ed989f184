"""What the user is looking at, with a class for each tab. Nothing here changes the fitted model."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

import numpy as np

from gnb_desktop.bayes.evaluation.splits import LARGEST_SEED
from gnb_desktop.messages import InputError
from gnb_desktop.study.state.bayes_rule import BayesView

TabName: TypeAlias = Literal[
    "data", "features", "explain", "band", "sweep", "evaluate", "compare", "boundary", "lanes", "bayes"
]

TABS: dict[TabName, str] = {
    "data": "Data",
    "features": "Features",
    "explain": "Explain",
    "band": "Band",
    "sweep": "Sweep",
    "evaluate": "Evaluate",
    "compare": "Compare",
    "boundary": "Boundary",
    "lanes": "Lanes",
    "bayes": "Bayes’ rule",
}

Curve: TypeAlias = Literal["likelihood", "joint", "posterior"]
Order: TypeAlias = Literal["telling", "common", "alphabet"]
Part: TypeAlias = Literal["train", "test"]
LONGEST_VALUE = 100_000
# A drawing's strokes. Each point is (across, down), from 0 to 1.
Strokes: TypeAlias = tuple[tuple[tuple[float, float], ...], ...]
MOST_POINTS = 5_000
# As `ExplainView.factor`, this selects the rows below the factors.
TOTAL = "total"
NARROWEST, WIDEST = 0.001, 100.0
MAX_STEPS, MAX_SPLITS = 200, 500
PageName: TypeAlias = Literal[
    "confusion", "classes", "threshold", "calibration", "folds", "learning", "conventions", "independence"
]
MAX_FOLDS = MAX_BINS = 20
MOST_INVENTED = 10_000
Guess: TypeAlias = Literal["real", "invented"]
MAX_NEIGHBOURS = 1000
Tool: TypeAlias = Literal["add", "spray", "move", "erase"]
RivalName: TypeAlias = Literal["lda", "qda", "logistic", "knn", "joint", "majority"]
# Stands for infinite log odds, which a saved threshold cannot hold.
CERTAIN = 1e200


@dataclass(frozen=True)
class DataView:
    """`true` and `predicted` are classes, and `sort_column` is read when `sort` is `column`."""

    part: Literal["all", "train", "test"] = "all"
    true: str | None = None
    predicted: str | None = None
    mistakes: bool = False
    sort: Literal["row", "column", "part", "predicted", "probability"] = "row"
    sort_column: str | None = None
    descending: bool = False
    page: Literal["rows", "pictures", "columns", "classes"] = "rows"


@dataclass(frozen=True)
class FeaturesView:
    """`x` is in the unit of `feature`, and is forgotten when another feature is shown."""

    show: Literal["pictures", "one", "overview", "table", "invented", "game"] = "one"
    curve: Curve = "likelihood"
    histogram: bool = True
    feature: str | None = None
    x: float | None = None
    level: str | None = None
    word: str | None = None
    search: str = ""
    order: Order = "telling"
    # Of the overview, counted from 0.
    page: int = 0
    # The classes whose pictures are compared. None takes those most often confused.
    first: str | None = None
    second: str | None = None

    def __post_init__(self) -> None:
        if self.x is not None and not math.isfinite(self.x):
            raise InputError("x must be a finite number.")
        if self.page < 0:
            raise InputError("The overview has no page before the first.")


def check_sample_seed(seed: int) -> None:
    if not 0 <= seed <= LARGEST_SEED:
        raise InputError(f"A sample’s seed must be a whole number from 0 to {LARGEST_SEED:,}, not {seed}.")


@dataclass(frozen=True)
class InventView:
    """How many rows the model invents, by which seed, and the state of the game “real or invented?”."""

    rows: int = 200
    seed: int = 0
    round: int = 0
    # The guess in this round, once it is made.
    guess: Guess | None = None
    guesses: int = 0
    right: int = 0

    def __post_init__(self) -> None:
        check_sample_seed(self.seed)
        if not 1 <= self.rows <= MOST_INVENTED:
            raise InputError(f"The window invents from 1 to {MOST_INVENTED:,} rows, not {self.rows:,}.")
        if self.round < 0 or not 0 <= self.right <= self.guesses:
            raise InputError("The game’s round or score is impossible.")

    def with_seed(self, seed: int) -> "InventView":
        """Return the view with another seed. That deals another round, which has no guess yet."""
        return self if seed == self.seed else replace(self, seed=seed, guess=None)


@dataclass(frozen=True)
class ExplainView:
    # A typed-in case has only `values`. Otherwise they replace those of the view's row.
    typed: bool = False
    # By column name. An empty text blanks the value.
    values: dict[str, str] = field(default_factory=dict)
    arithmetic: Literal["products", "logs"] = "products"
    # None shows fractions while the counts are small.
    fractions: bool | None = None
    strongest_first: bool = False
    # `prior`, `factor[column]`, `word[word]`, `absent[column]` or `total`.
    factor: str | None = None
    # The classes at the two ends of the waterfall. None takes the most probable.
    left: str | None = None
    right: str | None = None
    # The rest is for a table of pixels. With `alone`, the picture is of one class's score, and not of a lead.
    show: Literal["table", "picture"] = "table"
    alone: bool = False
    # While `drawn`, the case is `strokes`, and `values` replace its pixels.
    drawn: bool = False
    strokes: Strokes = ()

    def __post_init__(self) -> None:
        if sum(map(len, self.strokes)) > MOST_POINTS:
            raise InputError(f"A drawing can have at most {MOST_POINTS:,} points. Clear it, and draw again.")
        if not all(it and all(0 <= x <= 1 and 0 <= y <= 1 for x, y in it) for it in self.strokes):
            raise InputError("Each stroke of a drawing needs points, with coordinates from 0 to 1.")
        for name, value in self.values.items():
            if len(value) > LONGEST_VALUE:
                raise InputError(f"A value of “{name}” can have at most {LONGEST_VALUE:,} characters.")

    def for_another_row(self) -> "ExplainView":
        return replace(self, typed=False, values={}, drawn=False, strokes=())


@dataclass(frozen=True)
class BandView:
    """`centre` is in the unit of `feature`, and is forgotten when another feature is shown."""

    feature: str | None = None
    centre: float | None = None
    # In standard deviations. While the model classifies with bands, its own width is the one shown.
    width: float = 0.5
    unit: Literal["feature", "sigma"] = "feature"

    def __post_init__(self) -> None:
        if not 1e-12 <= self.width <= 1e6:
            raise InputError("A band must be from 10⁻¹² to a million standard deviations wide.")


@dataclass(frozen=True)
class SweepView:
    """Widths are in standard deviations."""

    start: float = 0.1
    stop: float = 2.0
    steps: int = 21
    splits: int = 20
    both_scales: bool = True
    show: Literal["plot", "table"] = "plot"

    def __post_init__(self) -> None:
        for width in (self.start, self.stop):
            if not NARROWEST <= width <= WIDEST:
                raise InputError(f"A sweep’s widths must be from {NARROWEST:g} to {WIDEST:g}, not {width:g}.")
        if self.start >= self.stop:
            raise InputError(f"The last width ({self.stop:g}) must be above the first ({self.start:g}).")
        if not 2 <= self.steps <= MAX_STEPS:
            raise InputError(f"A sweep takes from 2 to {MAX_STEPS} steps, not {self.steps}.")
        if not 1 <= self.splits <= MAX_SPLITS:
            raise InputError(f"A sweep repeats over 1 to {MAX_SPLITS} splits, not {self.splits}.")

    @property
    def widths(self) -> tuple[float, ...]:
        """The widths to try, rounded to 12 digits, since any of them may become the model's setting."""
        return tuple(float(f"{w:.12g}") for w in np.linspace(self.start, self.stop, self.steps))


# The sweep that a lesson's step and the command line start from, and a table too large to sweep often.
SINGLE_SWEEP = SweepView(splits=1, both_scales=False)


@dataclass(frozen=True)
class EvaluateView:
    page: PageName = "confusion"
    part: Part = "test"
    # The class that is set against the rest: by default the rarest.
    positive: str | None = None
    # The threshold. As a posterior it would round to 1 while many rows were still above it.
    log_odds: float = 0.0
    bins: int = 10
    folds: int = 5
    leave_one_out: bool = False
    # The posterior from which a mistake counts as confident.
    confident: float = 0.99
    # The cell of the confusion matrix whose pictures are shown. None takes the commonest mistake.
    true: str | None = None
    predicted: str | None = None
    show: Literal["plot", "table"] = "plot"

    def __post_init__(self) -> None:
        if not abs(self.log_odds) <= 2 * CERTAIN:
            raise InputError(f"The threshold’s log odds must be within ±{2 * CERTAIN:g}.")
        if not 2 <= self.bins <= MAX_BINS:
            raise InputError(f"Use from 2 to {MAX_BINS} bins, not {self.bins}.")
        if not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"Use from 2 to {MAX_FOLDS} folds, not {self.folds}.")
        if not 0.5 <= self.confident <= 1:
            raise InputError("A confident posterior must be from 50% to 100%.")


@dataclass(frozen=True)
class CompareView:
    """`rivals` are the ones that are ticked. With `folds="loo"`, each training row is a fold."""

    rivals: tuple[RivalName, ...] = ()
    # Whether Compare, which would otherwise open on one model, shows two rivals while none is ticked.
    usual_rivals: bool = True
    neighbours: int = 5
    folds: int | Literal["loo"] = 10
    page: Literal["models", "columns", "tuning"] = "models"
    show: Literal["accuracy", "roc", "calibration", "learning", "rows"] = "accuracy"
    # Ids of models: the one that is picked, and the two whose disagreements are listed.
    model: str | None = None
    first: str | None = None
    second: str | None = None
    # What stands beside the columns' switches. `copies` are of the view's feature.
    beside: Literal["selection", "copies"] = "selection"
    # The setting that is tuned, and its range. None takes the usual end.
    knob: str | None = None
    start: float | None = None
    stop: float | None = None

    def __post_init__(self) -> None:
        if not all(end is None or 1e-9 <= end <= 1e9 for end in (self.start, self.stop)):
            raise InputError("The values to try must be from 10⁻⁹ to 10⁹.")
        if not 1 <= self.neighbours <= MAX_NEIGHBOURS:
            raise InputError(f"Use from 1 to {MAX_NEIGHBOURS:,} neighbours, not {self.neighbours}.")
        if self.folds != "loo" and not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"Use from 2 to {MAX_FOLDS} folds, or leave one out, not {self.folds}.")

    @property
    def shown_rivals(self) -> tuple[RivalName, ...]:
        return ("logistic", "majority") if self.usual_rivals and not self.rivals else self.rivals


@dataclass(frozen=True)
class BoundaryView:
    """The probe's `x` is a value of the feature `across`, and `y` of the feature `up`."""

    across: str | None = None
    up: str | None = None
    x: float | None = None
    y: float | None = None
    points: Literal["train", "test", "none"] = "train"
    ellipses: bool = True
    tilted: bool = False
    # Each feature's own curves along its axis. None shows them while painting.
    curves: bool | None = None
    invented: bool = False
    # Whether the rivals that `CompareView` ticks have their maps beside ours.
    rivals: bool = False
    painting: bool = False
    tool: Tool = "add"
    # The class that is painted.
    brush: str | None = None

    def __post_init__(self) -> None:
        if not all(math.isfinite(value or 0) for value in (self.x, self.y)):
            raise InputError("The probe must be at finite numbers.")


@dataclass(frozen=True)
class LanesView:
    colour: Literal["prediction", "truth"] = "prediction"
    rows: Literal["test", "train", "all"] = "test"
    rings: bool = True
    s: float = 20.0
    d: float = 3.0
    s_dot: float = 10.0
    d_dot: float = -0.45
    # The lane change to play, and whether its path is on the road.
    manoeuvre: Literal["left", "right"] = "left"
    trail: bool = False

    def __post_init__(self) -> None:
        if not all(map(math.isfinite, self.car)):
            raise InputError("A car's position and speeds must be numbers.")

    @property
    def car(self) -> tuple[float, float, float, float]:
        return self.s, self.d, self.s_dot, self.d_dot


@dataclass(frozen=True)
class View:
    """A name or row that the table lacks is never an error: each topic falls back on its default."""

    tab: TabName = "features"
    feature: str | None = None
    # Counted from 0, and shown counted from 1.
    row: int = 0
    data: DataView = field(default_factory=DataView)
    features: FeaturesView = field(default_factory=FeaturesView)
    invent: InventView = field(default_factory=InventView)
    explain: ExplainView = field(default_factory=ExplainView)
    band: BandView = field(default_factory=BandView)
    sweep: SweepView = field(default_factory=SweepView)
    evaluate: EvaluateView = field(default_factory=EvaluateView)
    compare: CompareView = field(default_factory=CompareView)
    boundary: BoundaryView = field(default_factory=BoundaryView)
    lanes: LanesView = field(default_factory=LanesView)
    bayes: BayesView = field(default_factory=BayesView)
