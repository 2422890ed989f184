"""One module a tab: its part of the view, what it computes, and `quantities(analysis, view)`."""
