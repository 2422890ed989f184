"""Run the tests with each Python given, on the oldest and on the newest libraries that we allow."""

import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from build_scripts.checks.running import parser_for
from build_scripts.environment import ROOT, VENV, program, requirements, run, say

UV = program(VENV, "uv")
RESOLUTIONS = {"oldest": "lowest-direct", "newest": "highest"}
VERSIONS = (
    "import platform, PySide6; print(f'Python {platform.python_version()}, PySide6 {PySide6.__version__}')"
)


def install(venv: Path, interpreter: str, libraries: str) -> bytes:
    """Make the environment, and return the versions of the app's libraries in it."""
    run(UV, "venv", "--quiet", "--no-project", "--no-python-downloads", "--python", interpreter, venv)
    options = ["--quiet", "--python", program(venv)]
    run(UV, "pip", "install", *options, "--resolution", RESOLUTIONS[libraries], *requirements())
    versions = subprocess.check_output(
        [UV, "pip", "freeze", "--python", program(venv)], stderr=subprocess.DEVNULL
    )
    # The test tools must fit around those versions, not move them.
    run(UV, "pip", "install", *options, "--constraint", "-", *requirements("test"), input=versions)
    return versions


def passes(interpreter: str, libraries: str, arguments: list[str], out: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        versions = install(Path(folder), interpreter, libraries)
        python = program(Path(folder))
        title = subprocess.check_output([python, "-c", VERSIONS], text=True).strip()
        log = out / f"{title.split()[1].rstrip(',')}-{libraries}.log"
        with log.open("wb", buffering=0) as file:
            file.write(versions)
            command = [python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
            status = subprocess.call(command, cwd=ROOT, stdout=file, stderr=subprocess.STDOUT)
    verdict = log.read_text(encoding="utf-8", errors="replace").splitlines()[-1]
    say(f"{'FAILED' if status else 'Passed'} on {title} ({libraries}): {verdict}. See {log}")
    return status == 0


def main() -> None:
    parser = parser_for("matrix", __doc__)
    parser.add_argument(
        "pythons", nargs="*", default=[sys.executable], metavar="PYTHON", help="default: this one"
    )
    parser.add_argument("--only", choices=RESOLUTIONS, help="test just these libraries")
    parser.add_argument("--pytest", type=shlex.split, default=[], metavar="ARGUMENTS", help="for pytest")
    options = parser.parse_args()
    results = [
        passes(interpreter, libraries, options.pytest, options.out)
        for interpreter in options.pythons
        for libraries in ([options.only] if options.only else RESOLUTIONS)
    ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
