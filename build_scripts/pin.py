"""Rewrite pins.txt: one list for every system and Python. Pins that still fit are kept."""

import sys

from build_scripts.environment import PINS, ROOT, VENV, program, run

GROUPS = ("test", "lint", "bundle", "uv")

if __name__ == "__main__":
    run(
        *(program(VENV, "uv"), "pip", "compile", "pyproject.toml", *(f"--group={group}" for group in GROUPS)),
        *("--universal", "--python-version=3.11", "--no-annotate", "--quiet", "--output-file", PINS),
        "--custom-compile-command=python3 build_scripts/dev.py pin",
        *sys.argv[1:],
        cwd=ROOT,
    )
