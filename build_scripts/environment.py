"""The development environment: a virtual environment from pinned versions, and Qt's system libraries."""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PINS = ROOT / "build_scripts" / "pins.txt"
VENV = ROOT / ".venv"

# What Qt loads on Linux, and the Debian package that holds each.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libwayland-client.so.0": "libwayland-client0",
    "libwayland-cursor.so.0": "libwayland-cursor0",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def say(message: str) -> None:
    print(f"==> {message}", file=sys.stderr, flush=True)


def run(*command: str | Path, env: dict[str, str] | None = None, **options: Any) -> None:
    """Run a command that must succeed, with `env` added to this process's variables."""
    subprocess.run([str(part) for part in command], check=True, env=os.environ | (env or {}), **options)


def program(venv: Path, name: str = "python") -> Path:
    return venv / "Scripts" / f"{name}.exe" if os.name == "nt" else venv / "bin" / name


def requirements(*groups: str) -> list[str]:
    """The app's dependencies and those of the named groups in pyproject.toml."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    extra = [name for group in groups for name in project["dependency-groups"][group]]
    return project["project"]["dependencies"] + extra


def prepare(*groups: str) -> Path:
    """Install whatever is missing for the app and the named groups, and return the interpreter."""
    install_libraries(QT_LIBRARIES)
    python = program(VENV)
    if not (python.exists() and program(VENV, "pip").exists()):
        _create_venv()
    wanted = requirements(*groups)
    digest = hashlib.sha256(PINS.read_bytes() + repr(wanted).encode()).hexdigest()
    stamp = VENV / "-".join(["installed", *groups])
    if not stamp.exists() or stamp.read_text() != digest:
        say(f"Installing the pinned packages in {VENV}")
        pip = [python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        run(*pip, "--constraint", PINS, *wanted, stdout=sys.stderr)
        stamp.write_text(digest)
    return python


def _create_venv() -> None:
    if importlib.util.find_spec("ensurepip") is None:  # Debian and Ubuntu package it apart
        install_system_packages({"venv": f"python3.{sys.version_info.minor}-venv"})
    run(sys.executable, "-m", "venv", "--clear", VENV)


def install_libraries(packages: dict[str, str]) -> None:
    """On Linux, install those of the libraries, each given with its Debian package, that are missing."""
    if sys.platform == "linux":
        install_system_packages({name: package for name, package in packages.items() if not _loads(name)})


def install_programs(packages: dict[str, str]) -> None:
    """The same for programs."""
    if sys.platform == "linux":
        install_system_packages(
            {name: package for name, package in packages.items() if not shutil.which(name)}
        )


def install_system_packages(missing: dict[str, str]) -> None:
    """Install the Debian packages. Where that fails, name them and go on, as few tasks need them all."""
    if not missing:
        return
    if shutil.which("apt-get") is None:
        say(f"Please install these with your system's package manager: {', '.join(missing)}")
    elif not _apt_install(missing.values()):
        say(f"Please ask an administrator to run: apt-get install {' '.join(missing.values())}")


def _apt_install(packages: Iterable[str]) -> bool:
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and shutil.which("sudo") is None:
        return False
    say(f"Installing system packages: {' '.join(packages)}")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"], stdout=sys.stderr)  # one unreachable source must not stop the install
    return (
        subprocess.call([*apt, "install", "-y", "--no-install-recommends", *packages], stdout=sys.stderr) == 0
    )


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
