"""Files that Pillow opens as a picture, although they move."""

import io
import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice, pairwise
from mmap import ACCESS_READ, mmap
from pathlib import Path

from PIL import Image, ImageSequence

from vision.errors import VisionError
from vision.media.frame import Frame
from vision.media.photos import MOST_FRAME_PIXELS, UNREADABLE, as_picture, open_frame

# The further pictures in MPO, HEIC and TIFF are other views, depth maps or pages.
ANIMATED = ["GIF", "PNG", "WEBP"]
USUAL_DURATION_MS = 100  # what browsers give a frame that names none
FILM_JPEGS = 5  # a phone appends a few full-size pictures to a photo, but not so many
FILM_FPS = 25  # such a file holds no times, and this is what players assume
FILM_HEAD_BYTES = 16_000_000


Frames = Callable[[float], Iterator[Frame | None]]  # from that time on; None stands for damage


def moving_picture(path: Path) -> Frames | None:
    if _is_animation(path):
        return partial(_animation_frames, path)
    return partial(_jpeg_film_frames, path) if _is_jpeg_film(path) else None


def _is_animation(path: Path) -> bool:
    with suppress(*UNREADABLE), Image.open(path, formats=ANIMATED) as image:
        return getattr(image, "is_animated", False) and math.prod(image.size) <= MOST_FRAME_PIXELS
    return False


def _is_jpeg_film(path: Path) -> bool:
    """Motion JPEG with no container is one JPEG after another, all of one size."""
    with suppress(*UNREADABLE), Image.open(path, formats=["JPEG"]) as first:
        if first.format == "MPO":
            return False
        with path.open("rb") as file:
            sizes = islice(_jpeg_sizes(file.read(FILM_HEAD_BYTES)), 4 * FILM_JPEGS)
        return list(sizes).count(first.size) >= FILM_JPEGS
    return False


def _animation_frames(path: Path, start: float) -> Iterator[Frame | None]:
    """A picture that is held is repeated, as a pause in it is no gap."""
    now_ms = 0
    try:
        with Image.open(path) as image:
            for shown in ImageSequence.Iterator(image):
                picture = as_picture(shown)
                until_ms = now_ms + round(shown.info.get("duration") or USUAL_DURATION_MS)
                for at_ms in range(now_ms, until_ms, USUAL_DURATION_MS):
                    if at_ms / 1000 >= start:
                        yield Frame(picture, at_ms / 1000)
                now_ms = until_ms
    except UNREADABLE:
        yield None


def _jpeg_film_frames(path: Path, start: float) -> Iterator[Frame | None]:
    """FFmpeg would give only the first if the file is named .jpg."""
    with path.open("rb") as file, mmap(file.fileno(), 0, access=ACCESS_READ) as data:
        joins = (join.end() for join in re.finditer(rb"\xff\xd9[\0\s]*(?=\xff\xd8)", data))
        for number, (begin, end) in enumerate(pairwise([0, *joins, len(data)])):
            if (time := number / FILM_FPS) >= start:
                try:
                    yield Frame(open_frame(jpeg := data[begin:end]), time, jpeg)
                except VisionError:
                    yield None


def _jpeg_sizes(data: bytes) -> Iterator[tuple[int, int]]:
    for start in re.finditer(rb"\xff\xd8\xff", data):
        head = io.BytesIO(data[start.start() : start.start() + 2**18])
        with suppress(*UNREADABLE), Image.open(head, formats=["JPEG"]) as image:
            yield image.size
