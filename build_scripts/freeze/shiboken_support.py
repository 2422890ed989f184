"""PySide's Python helpers, compiled. Embedded in its library as source, they are compiled at every launch."""

import os
import py_compile
import shutil
import subprocess
import sys
from pathlib import Path

import shiboken6

_FOLDER = "files.dir"


def compiled_helpers(work: Path) -> list[tuple[str, str]]:
    """PyInstaller's `datas` for the folder that PySide prefers to its embedded copy."""
    # This setting makes PySide write them out beside itself, so it is given a copy to write in.
    copy = shutil.copytree(Path(shiboken6.__file__).parent, work / "shiboken6", dirs_exist_ok=True)
    command = [sys.executable, "-B", "-c", "import shiboken6"]
    subprocess.run(command, cwd=work, env=os.environ | {"SBK_EMBED": "0"}, check=True)
    for source in list((copy / _FOLDER).rglob("*.py")):
        py_compile.compile(str(source), f"{source}c", source.name, doraise=True)
        source.unlink()
    return [(str(copy / _FOLDER), f"shiboken6/{_FOLDER}")]
