"""Run a built or installed app, away from the source and from the settings of whoever checks it."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from build_scripts.environment import ROOT, install_programs, run, say

Command = Sequence[str | Path]
Variables = dict[str, str]

# Generous, for a busy machine under Wine. It only stops a hang.
TIMEOUT = 480
SIZE = "1366x768"


def parser_for(name: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"dev.py {name}", description=description)
    parser.add_argument(
        "--out", type=_folder, default=str(ROOT / "build" / name), help=f"for results (default: build/{name})"
    )
    return parser


def _folder(name: str) -> Path:
    Path(name).mkdir(parents=True, exist_ok=True)
    return Path(name).resolve()


@contextmanager
def screen() -> Iterator[Variables]:
    """On Linux, start an X server of our own. Yields the variables that send a window to it."""
    if sys.platform != "linux":
        yield {}
        return
    install_programs({"Xvfb": "xvfb"})
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1440x900x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            if not (number := server.stdout.readline().strip()):
                sys.exit("Xvfb did not start.")
            yield {"DISPLAY": f":{number}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


@contextmanager
def started(command: Command, display: Variables, **options: object) -> Iterator[subprocess.Popen]:
    """Start the app in an empty folder that is also its home, and stop it on leaving."""
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "XDG_"))}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = inherited | display | {"HOME": home}
        with subprocess.Popen(command, cwd=home, env=env, stdin=subprocess.DEVNULL, **options) as process:
            try:
                yield process
            finally:
                process.kill()


def output_of(command: Command, display: Variables) -> str:
    with started(command, display, stdout=subprocess.PIPE, encoding="utf-8") as process:
        output, _ = process.communicate(timeout=TIMEOUT)
    if process.returncode:
        sys.exit(f"{output}\nStatus {process.returncode} from: {' '.join(map(str, command))}")
    return output


def self_test(app: Command, report: Path, display: Variables) -> None:
    report.unlink(missing_ok=True)
    with started([*app, "--self-test", report], display) as process:
        status = process.wait(TIMEOUT)
    if not report.exists():
        sys.exit(f"The self-test ended with status {status} and wrote no report.")
    if status:
        sys.exit(f"{report.read_text(encoding='utf-8')}\nThe self-test failed with status {status}.")
    say(f"The self-test passed: {report}")


def screenshot(app: Command, picture: Path, display: Variables) -> None:
    picture.unlink(missing_ok=True)
    output_of([*app, "--size", SIZE, "--screenshot", picture], display)
    say(f"Saved {picture}, {picture.stat().st_size // 1024} KiB")


def open_own_file(windowed: Command, console: Command, out: Path, display: Variables) -> None:
    """Take a file with an awkward name through the command line to a project, and open that in a window."""
    data, project = out / "données d'été.csv", out / "leçon Ωμέγα.gnb"
    rows = [f"{size + 10 * (size % 2)},{'größer' if size % 2 else 'μικρό'}\n" for size in range(8)]
    data.write_text("size,class\n" + "".join(rows), encoding="utf-16")
    project.unlink(missing_ok=True)
    output_of([*console, "export", data, "-o", project], display)
    classes = json.loads(output_of([*console, "evaluate", project, "--json"], display))["classes"]
    table = output_of([*console, "evaluate", project], display)
    if classes != {"größer": 4, "μικρό": 4} or "μικρό" not in table:
        sys.exit(f"The command line misread or misprinted the classes:\n{classes}\n{table}")
    photograph([*windowed, project], "Ωμέγα", out / "screen.png", display)


def photograph(command: Command, title: str, picture: Path, display: Variables) -> None:
    """Wait for a window whose title holds the text, and save the X server's own view of it."""
    from PIL import ImageGrab

    install_programs({"xdotool": "xdotool"})
    with started(command, display) as process:
        search = ["timeout", "120", "xdotool", "search", "--sync", "--onlyvisible", "--name", title]
        run(*search, env=display | {"LC_ALL": "C.UTF-8"}, stdout=subprocess.DEVNULL)
        time.sleep(5)  # a window is on screen before it is painted
        ImageGrab.grab(xdisplay=display["DISPLAY"]).save(picture)
        if process.poll() is not None:
            sys.exit(f"The window closed by itself, with status {process.returncode}.")
    say(f"A window opened on the file: {picture}")
