"""What the user is looking at. Nothing here changes the fitted model."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from gnb_desktop.study.topics.band import BandView
from gnb_desktop.study.topics.bayes import BayesView
from gnb_desktop.study.topics.boundary import BoundaryView
from gnb_desktop.study.topics.data import DataView
from gnb_desktop.study.topics.evaluate import EvaluateView
from gnb_desktop.study.topics.explain.view import ExplainView
from gnb_desktop.study.topics.features import FeaturesView
from gnb_desktop.study.topics.lanes import LanesView
from gnb_desktop.study.topics.sweep import SweepView

TabName: TypeAlias = Literal[
    "data", "features", "explain", "band", "sweep", "evaluate", "boundary", "lanes", "bayes"
]

TABS: dict[TabName, str] = {
    "data": "Data",
    "features": "Features",
    "explain": "Explain",
    "band": "Band",
    "sweep": "Sweep",
    "evaluate": "Evaluate",
    "boundary": "Boundary",
    "lanes": "Lanes",
    "bayes": "Bayes’ rule",
}


@dataclass(frozen=True)
class View:
    """A name or row that the table lacks is never an error: each topic falls back on its default."""

    tab: TabName = "features"
    feature: str | None = None
    # Counted from 0, and shown counted from 1.
    row: int = 0
    data: DataView = field(default_factory=DataView)
    features: FeaturesView = field(default_factory=FeaturesView)
    explain: ExplainView = field(default_factory=ExplainView)
    band: BandView = field(default_factory=BandView)
    sweep: SweepView = field(default_factory=SweepView)
    evaluate: EvaluateView = field(default_factory=EvaluateView)
    boundary: BoundaryView = field(default_factory=BoundaryView)
    lanes: LanesView = field(default_factory=LanesView)
    bayes: BayesView = field(default_factory=BayesView)
