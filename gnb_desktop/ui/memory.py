"""Giving freed memory back to the system."""

import ctypes
import sys
from typing import TypeVar

from gnb_desktop.work import Job

T = TypeVar("T")

# The names and numbers of glibc's malloc.h.
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3


def with_room(job: Job[T]) -> Job[T]:
    """For a job that may fill a lot of memory.

    Left to itself, glibc keeps freed arrays in a pool for each thread, and the pools outgrow a large table.
    """
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.mallopt(_M_MMAP_THRESHOLD, 4 << 20)
        libc.mallopt(_M_TRIM_THRESHOLD, 16 << 20)
        libc.malloc_trim(ctypes.c_size_t(0))
    return (yield from job)
