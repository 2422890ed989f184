"""The blackboard calculation behind one prediction."""

from gnb_desktop.study.topics.explain.figures import quantities
from gnb_desktop.study.topics.explain.sentences import headline, remarks, verdict
from gnb_desktop.study.topics.explain.sheet import Sheet
from gnb_desktop.study.topics.explain.view import ExplainView
from gnb_desktop.study.topics.explain.working import Working, work_out

__all__ = ["ExplainView", "Sheet", "Working", "headline", "quantities", "remarks", "verdict", "work_out"]
