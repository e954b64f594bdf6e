"""Taking frames from a camera as they come, and noticing when they do not."""

import threading
import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from vision.errors import VisionError
from vision.media.frame import Frame

SILENT_S = 2
STALLED_S = 10  # longer than a compressed stream of a still table repeats one picture
OPENING_S = 10  # more, for the first frame


class StalledError(VisionError):
    """A live source gives no picture, or always the same one."""


class NewestFrame:
    """A slot between a camera and its reader. A frame not taken in time is dropped."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._frame: Frame | None = None
        self.closed = False

    def put(self, frame: Frame) -> None:
        with self._changed:
            self._frame = frame
            self._changed.notify()

    def close(self) -> None:
        with self._changed:
            self.closed = True
            self._changed.notify()

    def __iter__(self) -> Iterator[Frame | None]:
        """None stands for a silence, so that the reader can say so."""
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._frame or self.closed, SILENT_S)
                frame, self._frame = self._frame, None
                if frame is None and self.closed:
                    return
            yield frame


class Watchdog:
    """Notices a camera stuck on one picture. A working sensor never gives the same one twice."""

    def __init__(self) -> None:
        self._last = b""
        self._stuck = False

    def moving(self, frames: Iterable[Frame | None]) -> Iterator[Frame | None]:
        """After a stall, the frames resume only with one that differs."""
        deadline = time.monotonic() + OPENING_S + STALLED_S
        for frame in frames:
            if frame and (sample := frame.picture[::9, ::9].tobytes()) != self._last:
                self._last, self._stuck, deadline = sample, False, time.monotonic() + STALLED_S
            elif time.monotonic() > deadline:
                self._stuck = True
                raise StalledError
            yield None if self._stuck else frame


def newest(camera: Generator[Frame | None, None, None]) -> Iterator[Frame | None]:
    """Reads a camera in a thread of its own, so that no frame waits in a buffer and goes stale.

    The camera gives None for a frame that it could not decode.
    """
    slot, failures = NewestFrame(), list[Exception]()

    def fill() -> None:
        try:
            with closing(camera):
                for frame in camera:
                    if slot.closed:
                        break
                    if frame:
                        slot.put(frame)
        except Exception as error:  # noqa: BLE001 (raised below, to the reader)
            failures.append(error)
        slot.close()

    filler = threading.Thread(target=fill, name="capture", daemon=True)
    filler.start()
    try:
        yield from slot
    finally:
        slot.close()
        filler.join(1)  # so that the device is free for whoever opens it next
    if failures:
        raise failures[0]
