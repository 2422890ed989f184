"""Explain: why did the model predict this?"""

from gnb_desktop.ui.tabs.explain.tab import ExplainTab

TAB = ExplainTab
