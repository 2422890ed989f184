"""The blackboard calculation behind one prediction."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gnb_desktop.study.analysis import Analysis
from gnb_desktop.study.quantity import Quantity

if TYPE_CHECKING:
    from gnb_desktop.study.view import View


def quantities(analysis: Analysis, view: View) -> list[Quantity]:
    # Every launch imports this package, for its view alone.
    from gnb_desktop.study.topics.explain import figures

    return figures.quantities(analysis, view)
