"""One module a tab, named as the view names it, with its class as `TAB`."""
