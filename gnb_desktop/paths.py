"""Where the bundled files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# Builds carry the folder inside the package; a clone keeps it at the top level.
RESOURCES = _PACKAGE / "resources" if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent / "resources"
