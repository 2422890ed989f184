"""What goes into the double-click builds. gnb-desktop.spec puts it together."""
