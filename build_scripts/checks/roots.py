"""Small Debian systems in folders, to run the app where nothing of this machine can help it."""

import hashlib
import os
import shutil
import sys
from pathlib import Path

from build_scripts.checks.running import Variables
from build_scripts.environment import install_programs, run, say

# Outside the clone, so that a fresh clone finds the slow downloads done.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "gnb-desktop-build"


def debian_root(suite: str, packages: list[str]) -> Path:
    """A minimal Debian with just these packages, made on first use."""
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("This check makes a Debian system in a folder, so it needs Linux and root.")
    install_programs({"debootstrap": "debootstrap", "bwrap": "bubblewrap"})
    root = CACHE / f"{suite}-{hashlib.sha256(repr(packages).encode()).hexdigest()[:8]}"
    if not (root / "finished").exists():
        say(f"Making a Debian system in {root}")
        shutil.rmtree(root, ignore_errors=True)
        CACHE.mkdir(parents=True, exist_ok=True)
        with open(f"{root}.log", "w") as log:
            # Its mounts end with it, so that a failed run leaves a folder that is safe to delete.
            run("unshare", "--mount", "debootstrap", "--variant=minbase", suite, root, stdout=log)
            install = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
            run(*inside(root, {"DEBIAN_FRONTEND": "noninteractive"}, "--share-net"), *install, stdout=log)
        (root / "finished").touch()
    return root


def inside(root: Path, variables: Variables, *options: str | Path) -> list[str | Path]:
    """The start of a command that runs in the root, with no network, and leaves no process behind."""
    variables = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "LANG": "C.UTF-8"} | variables
    return [
        *("bwrap", "--unshare-net", "--unshare-pid", "--die-with-parent", "--clearenv"),
        *(part for name, value in variables.items() for part in ("--setenv", name, value)),
        *("--bind", root, "/", "--proc", "/proc", "--dev", "/dev", "--perms", "1777", "--tmpfs", "/tmp"),
        *("--ro-bind-try", "/tmp/.X11-unix", "/tmp/.X11-unix"),
        *options,
    ]


def share(*folders: Path) -> list[str | Path]:
    """Options for `inside` that show folders of this machine at the same paths."""
    return [part for folder in folders for part in ("--bind", folder, folder)]
