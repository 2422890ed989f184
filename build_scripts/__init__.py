"""Scripts that set up, build and check gnb-desktop. Start at dev.py."""
