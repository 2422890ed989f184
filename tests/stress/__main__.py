"""The long run: python -m tests.stress --actions 20000 --seed 1. Set QT_QPA_PLATFORM to use a screen."""

import argparse
import faulthandler
import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

_HUNG_SECONDS = 120


def main():
    # As in the app, and before numpy is loaded.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gnb_desktop.ui.app import application
    from gnb_desktop.ui.commands.errors import surviving_errors
    from tests.stress import memory
    from tests.stress.monkey import Monkey

    parser = argparse.ArgumentParser(prog="python -m tests.stress", description=__doc__)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trace", action="store_true", help="print each move, to find one that crashes")
    asked = parser.parse_args()

    def trace(line):
        faulthandler.dump_traceback_later(_HUNG_SECONDS, exit=True)
        if asked.trace:
            print(line, file=sys.stderr, flush=True)

    faulthandler.enable()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, began = application(), time.monotonic()
    with TemporaryDirectory(prefix="gnb-stress-") as folder:
        monkey = surviving_errors(lambda: Monkey(Path(folder), asked.seed, trace).run(asked.actions))
    print(
        f"Seed {asked.seed}, {app.platformName()}: {monkey.done:,} actions, {time.monotonic() - began:.0f} s"
    )
    print(f"  controls and menu items used: {len(monkey.used)}")
    for name in ("actions during a job", "quits during a job", "comparisons"):
        print(f"  {name}: {monkey.counts[name]:,}")
    print(f"  slowest action: {monkey.slowest[0]:.1f} s, {monkey.slowest[1]}")
    for name, slope in memory.growth(monkey.samples).items():
        last = monkey.samples[max(monkey.samples)][name]
        print(f"  {name}: {last:,} at the end, {slope:+.1f} in 1,000 actions (limit {memory.LIMITS[name]})")
    print(monkey.report() or "No faults.")
    return bool(monkey.faults)


sys.exit(main())
