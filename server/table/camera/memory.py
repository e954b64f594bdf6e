"""Setting a process up for frames, which are large and pass through several threads."""

import ctypes
import gc
import platform

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # glibc's names
FRAME_BYTES = 7_000_000  # more than one at 1080p


def prepare_for_frames() -> None:
    """Call it once everything is imported, and before any thread starts."""
    gc.freeze()  # or now and then a frame waits 90 ms, while every module is searched for garbage
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)  # or each thread keeps as much as it has ever needed
        mallopt(M_MMAP_THRESHOLD, FRAME_BYTES)  # fresh pages for each frame would be slow
        mallopt(M_TRIM_THRESHOLD, 2 * FRAME_BYTES)
