"""Time gnb-desktop beside its peers, and print each figure against its target as Markdown."""

import argparse
import os
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from build_scripts.bench import peers, results
from build_scripts.bench.timing import Setup, in_new_process
from build_scripts.checks.running import screen
from build_scripts.environment import ROOT, say

# Each is a module here, with a function `measure(setup)` that gives tables.
PARTS = (
    "launch",
    "models",
    "families",
    "sweeps",
    "comparing",
    "frames",
    "painting",
    "freezes",
    "pictures",
    "loading",
    "growth",
    "homework",
)
# These load numpy before they start the app, which would otherwise limit its threads itself.
_IN_THE_WINDOW = ("frames", "painting", "freezes", "pictures")


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="dev.py bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="smaller inputs and fewer repeats")
    mode.add_argument("--install-peers", action="store_true", help="install Weka and Orange, and stop")
    parser.add_argument(
        "--binary",
        type=Path,
        default=ROOT / "dist" / "gnb-desktop" / "gnb-desktop",
        help="the app to launch (default: the one that `dev.py bundle` builds)",
    )
    arguments = parser.parse_args()
    if unknown := [part for part in arguments.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]}. Choose from {', '.join(PARTS)}.")
    return arguments


def main() -> int:
    arguments, began = parse(), time.monotonic()
    if arguments.install_peers:
        peers.install()
        return 0
    print(results.machine(), end="\n\n")
    if arguments.quick:
        print("Quick mode: the inputs are smaller than those that the targets are set for.\n")
    verdicts = []
    with tempfile.TemporaryDirectory(prefix="gnb-bench-") as folder, screen() as display:
        os.environ.update(display)
        setup = Setup(Path(folder), arguments.binary.resolve(), arguments.quick)
        for part in arguments.parts or PARTS:
            say(f"{part}, at {time.monotonic() - began:.0f} s")
            os.environ["GNB_DESKTOP_HOME"] = str(setup.folder / f"home for {part}")
            with patch.dict(os.environ, {"OPENBLAS_NUM_THREADS": "1"} if part in _IN_THE_WINDOW else {}):
                tables = in_new_process(f"build_scripts.bench.{part}:measure", setup)
            verdicts += [row[-1] for table in tables for row in table.rows]
            print("\n\n".join(table.markdown() for table in tables), end="\n\n", flush=True)
    counts = (f"{verdicts.count(word)} {word}" for word in (results.MET, results.MISSED, results.SKIPPED))
    say(f"Targets: {', '.join(counts)}, in {time.monotonic() - began:.0f} s")
    return 0


if __name__ == "__main__":
    sys.exit(main())
