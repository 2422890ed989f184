"""Data: what is in the table, how is it split, and which rows does the model get wrong?"""

from gnb_desktop.ui.tabs.data.tab import DataTab

TAB = DataTab
