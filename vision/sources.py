"""Where frames come from. Every frame carries its own time, in seconds."""

import sys
import threading
import time
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.errors import VisionError

STREAM_TIMEOUT_MS = 15_000
STALLED_S = 10  # longer than a compressed stream of a still table repeats one picture


class StalledError(VisionError):
    """A live source gives no picture, or always the same one."""


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time: float


class VideoFile:
    """Gives every frame, so a file reads the same on any machine."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise VisionError("no such file")
        self._path = path
        capture = self._open()
        self.frame_count = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
        # FFmpeg will also "play" a text file, as terminal art.
        is_text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        readable = capture.read()[0] and not is_text
        capture.release()
        if not readable:
            raise VisionError("not a photo or video that can be read")

    def frames(self, start: float = 0) -> Generator[Frame, None, None]:
        capture = self._open()
        fps = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / fps if 1 <= fps <= 1000 else 1 / 30
        now = -step
        try:
            while capture.grab():
                stamped = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamped if stamped > now else now + step
                if now >= start and (read := capture.retrieve())[0]:
                    yield Frame(read[1], now)
        finally:
            capture.release()

    def _open(self) -> cv2.VideoCapture:
        return cv2.VideoCapture(str(self._path.resolve()))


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

    def __iter__(self) -> Iterator[Frame]:
        while True:
            with self._changed:
                if not self._changed.wait_for(lambda: self._frame or self.closed, STALLED_S):
                    raise StalledError
                frame, self._frame = self._frame, None
            if frame is None:
                return
            yield frame


class Watchdog:
    """Notices a camera stuck on one picture. A working sensor never gives the same one twice."""

    def __init__(self) -> None:
        self._last = b""
        self._stuck = False

    def moving(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """After a stall, the frames resume only with one that differs."""
        changed_at = time.monotonic()
        for frame in frames:
            if (sample := frame.picture[::9, ::9].tobytes()) != self._last:
                self._last, self._stuck, changed_at = sample, False, time.monotonic()
            elif time.monotonic() - changed_at > STALLED_S:
                self._stuck = True
                raise StalledError
            if not self._stuck:
                yield frame


def live_frames(device: int | str) -> Generator[Frame, None, None]:
    """The newest frames of a webcam or stream URL, until it fails. None if it does not open."""
    capture, slot = _open_live(device), NewestFrame()

    def fill() -> None:
        while not slot.closed and (read := capture.read())[0]:
            slot.put(Frame(read[1], time.monotonic()))
        capture.release()
        slot.close()

    filler = threading.Thread(target=fill, name="capture", daemon=True)
    filler.start()
    try:
        yield from slot
    finally:
        slot.close()
        filler.join(1)  # so that the device is free for whoever opens it next


def ask_camera_permission() -> None:
    """macOS shows its permission prompt only to the main thread, so call this from there."""
    if sys.platform == "darwin":
        cv2.VideoCapture(0).release()


def _open_live(device: int | str) -> cv2.VideoCapture:
    if isinstance(device, str):
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC]
        settings = [value for limit in limits for value in (limit, STREAM_TIMEOUT_MS)]
        return cv2.VideoCapture(device, cv2.CAP_FFMPEG, settings)
    capture = cv2.VideoCapture(device)
    # Many webcams give 720p at full rate only when compressed.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 1280)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 720)
    return capture
