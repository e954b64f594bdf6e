"""Video files, and telling them from photos."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import cv2

from vision.arrays import Picture
from vision.errors import VisionError
from vision.media import notes
from vision.media.animations import Frames, moving_picture
from vision.media.frame import Frame
from vision.media.photos import NotAPhotoError, open_photo

# OpenCV fails alike at a damaged frame and at the end, so only this many in a row are the end.
MOST_DAMAGED = 2000
UNDECODED = (cv2.CAP_PROP_FORMAT, -1)
MISSING_END_S = 1  # a file's stated length is only roughly that of its pictures

Warn = Callable[[str], object]


class VideoFile:
    """Gives every frame that can be decoded, so a file reads the same on any machine."""

    def __init__(self, path: Path, warn: Warn = lambda _: None) -> None:
        if not path.is_file():
            raise VisionError("no such file")
        self._path, self._warn = path, warn
        self.frame_count, self._length_s = 0, 0.0
        if moving := moving_picture(path):
            self._frames: Frames = moving
            return
        with self._open(*UNDECODED) as capture:
            is_recording = notes.has_note(next(_packets(capture), b""))
        self._frames = self._recorded if is_recording else self._decoded
        with self._open() as capture:
            if not is_recording:  # whose uneven frames make these estimates worthless
                self.frame_count = max(0, int(capture.get(cv2.CAP_PROP_FRAME_COUNT)))
                self._length_s = self.frame_count * _step_s(capture)
            # FFmpeg will also "play" a text file, as terminal art.
            is_text = capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
            if is_text or not any(capture.grab() for _ in range(MOST_DAMAGED)):
                raise VisionError("not a photo or video that can be read")

    def frames(self, start: float = 0) -> Iterator[Frame]:
        """Damage leaves a gap in the frames' times, and one warning at the end."""
        now, damaged_at = start, list[float]()
        for frame in self._frames(start):
            if frame:
                now = frame.time
                yield frame
            else:
                damaged_at.append(now)
        if damaged_at:
            self._warn(
                f"the video is damaged after {damaged_at[0]:.1f} s; "
                "what could not be decoded was skipped, so a throw may be missing"
            )

    def _decoded(self, start: float) -> Iterator[Frame | None]:
        with self._open() as capture:
            step = _step_s(capture)
            now, count, failures = -step, 0, 0
            while failures < MOST_DAMAGED:
                if not capture.grab():
                    failures += 1
                    continue
                if failures:
                    yield None
                stamped = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                now = stamped if stamped > now else now + step * (1 + failures)
                count, failures = count + 1, 0
                if now >= start:
                    decoded, picture = capture.retrieve()
                    yield Frame(picture, now) if decoded else None
        if count < self.frame_count and now + step < self._length_s - MISSING_END_S:
            yield None

    def _recorded(self, start: float) -> Iterator[Frame | None]:
        """Decoded as they were when live: FFmpeg's decoder gives slightly different pixels."""
        with self._open(*UNDECODED) as capture:
            yield from notes.noted_frames(_packets(capture), start)

    @contextmanager
    def _open(self, *settings: int) -> Iterator[cv2.VideoCapture]:
        backend = cv2.CAP_FFMPEG if settings else cv2.CAP_ANY
        capture = cv2.VideoCapture(str(self._path.resolve()), backend, settings)
        try:
            yield capture
        finally:
            capture.release()


def photo_or_video(path: Path, warn: Warn) -> Picture | VideoFile:
    """By what is in the file, whatever its name."""
    if not moving_picture(path):
        with suppress(NotAPhotoError):
            return open_photo(path)
    return VideoFile(path, warn)


def _packets(capture: cv2.VideoCapture) -> Iterator[bytes]:
    while (read := capture.read())[0]:
        yield read[1].tobytes()


def _step_s(capture: cv2.VideoCapture) -> float:
    fps = capture.get(cv2.CAP_PROP_FPS)
    return 1 / fps if 1 <= fps <= 1000 else 1 / 30
