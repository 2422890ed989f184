"""Whether memory grows steadily, judged from samples that are taken in one and the same state."""

import ctypes
import gc
import mmap
import sys
from itertools import combinations
from pathlib import Path
from statistics import median

from PySide6.QtWidgets import QApplication

# The growth in 1,000 actions that counts as a leak.
LIMITS = {"resident MiB": 4, "Qt objects": 10, "Python objects": 500}
WARM_UP, LEAST_SAMPLES = 3000, 6


def sample():
    gc.collect()
    tops = [widget for widget in QApplication.topLevelWidgets() if widget.parent() is None]
    found = {
        "Qt objects": sum(map(_count, tops)),
        "Python objects": len(gc.get_objects()),
    }
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)
        found["resident MiB"] = int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE >> 20
    return found


def _count(parent):
    return 1 + sum(map(_count, parent.children()))


def growth(samples):
    """For 1,000 actions: the median of the slopes between all pairs, which one step up does not move."""
    warm = [(at, found) for at, found in samples.items() if at >= WARM_UP]
    if len(warm) < LEAST_SAMPLES:
        return {}
    return {
        name: median(1000 * (b[name] - a[name]) / (j - i) for (i, a), (j, b) in combinations(warm, 2))
        for name in warm[0][1]
    }
