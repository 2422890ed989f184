"""Install the wheel, and the last commit by its Git address, each in a clean environment, and run them."""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

from build_scripts.checks.running import Variables, output_of, parser_for, screen, screenshot, self_test
from build_scripts.environment import ROOT, VENV, program, run, say


def build_wheel(out: Path) -> Path:
    for old in out.glob("*.whl"):
        old.unlink()
    run(program(VENV, "uv"), "build", "--quiet", "--python", sys.executable, "--out-dir", out, ROOT)
    wheel = next(out.glob("*.whl"))
    files = [path.relative_to(ROOT) for path in (ROOT / "resources").rglob("*") if path.is_file()]
    with zipfile.ZipFile(wheel) as archive:
        missing = {f"gnb_desktop/{path.as_posix()}" for path in files} - set(archive.namelist())
    if missing:
        sys.exit(f"The wheel lacks: {', '.join(sorted(missing))}")
    say(f"{wheel}: {wheel.stat().st_size / 2**20:.1f} MiB")
    return wheel


def check(name: str, source: str, out: Path, display: Variables) -> None:
    say(f"Installing {source}")
    with tempfile.TemporaryDirectory() as folder:
        venv = Path(folder)
        run(sys.executable, "-m", "venv", venv)
        pip = [program(venv), "-m", "pip", "--disable-pip-version-check"]
        run(*pip, "install", "--quiet", "--no-compile", source, cwd=venv)
        if "scikit-learn" in output_of([*pip, "freeze"], display):
            sys.exit("Installing the package brought scikit-learn with it.")
        app = [program(venv, "gnb-desktop")]
        self_test(app, out / f"{name}-self-test.json", display)
        screenshot(app, out / f"{name}.png", display)


def main() -> None:
    out = parser_for("package", __doc__).parse_args().out
    os.environ.pop("PYTHONPATH", None)  # dev.py points it at the clone
    sources = {"wheel": str(build_wheel(out)), "git": f"git+{ROOT.as_uri()}"}
    with screen() as display:
        for name, source in sources.items():
            check(name, source, out, display)
    say(f"Passed. The wheel, the reports and the pictures are in {out}")


if __name__ == "__main__":
    main()
