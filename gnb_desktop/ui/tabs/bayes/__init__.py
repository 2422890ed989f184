"""Bayes' rule: what does one result do to a belief?"""

from gnb_desktop.ui.tabs.bayes.tab import BayesTab

TAB = BayesTab
