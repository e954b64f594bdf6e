"""The things that can be the camera."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from server import demo
from server.errors import AppError
from vision.errors import VisionError
from vision.sources import Frame, NewestFrame, VideoFile, live_frames

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")


@dataclass(frozen=True)
class Feed:
    choice: str
    name: str  # is shown and stored, so it never holds a password
    frames: Callable[[float], Iterable[Frame]]  # from that time, if it is a recording
    kind: Literal["live", "recording", "page"]
    missing: str = ""
    ended: str = ""
    game: str = ""  # the one that a demo shows


def webcam(index: int) -> Feed:
    missing = "No camera found" if index == 0 else f"Camera {index} was not found"
    return Feed(
        str(index),
        f"camera {index}",
        lambda _: live_frames(index),
        "live",
        missing=f"{missing}. It may be unplugged, in use, or not allowed for this program.",
        ended="The camera has stopped. Trying again.",
    )


def stream(url: str) -> Feed:
    try:
        parts = urlsplit(url)
    except ValueError:
        parts = urlsplit("")
    if parts.scheme not in STREAM_SCHEMES or not parts.hostname:
        raise AppError("a stream address looks like http://host:port/video or rtsp://host/path")
    name = f"the stream at {parts.hostname}"
    return Feed(
        "stream",
        name,
        lambda _: live_frames(url),
        "live",
        missing=f"No picture comes from {name}. Trying again.",
        ended=f"The picture from {name} has stopped. Trying again.",
    )


def video(path: Path) -> Feed:
    try:
        file = VideoFile(path)
    except VisionError as error:
        raise AppError(f"{path}: {error}") from error
    return Feed("file", path.name, file.frames, "recording", ended="The video has ended.")


def demo_game(game: str) -> Feed:
    if game not in demo.FOOTAGE:
        raise AppError(f"there are demos of {' and '.join(demo.FOOTAGE)} only")

    def frames(start: float) -> Iterable[Frame]:
        return demo.FOOTAGE[game](start=start)

    return Feed("demo", "the demo", frames, "recording", ended="That was the demo.", game=game)


def browser(slot: NewestFrame) -> Feed:
    stopped = "The browser's camera has stopped."
    return Feed("browser", "the browser's camera", lambda _: slot, "page", stopped, stopped)


def from_source(source: str) -> Feed:
    """The feed for `--source`: a webcam's index, a stream's URL or a video file."""
    if source.isdecimal() and len(source) < 4:
        return webcam(int(source))
    return stream(source) if "://" in source else video(Path(source))


def in_real_time(frames: Iterable[Frame], stop: threading.Event) -> Iterator[Frame]:
    """Holds a recording to its own speed. On a slow machine it runs late but drops nothing."""
    offset = None
    for frame in frames:
        now = time.monotonic()
        if offset is None or now - frame.time > offset + 1:
            offset = now - frame.time
        stop.wait(frame.time + offset - now)
        yield frame
