"""Writing video with each frame at its own time. PyAV takes 17 MB, so import this when needed."""

from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Literal

import av

from vision.errors import VisionError
from vision.media.frame import Frame
from vision.media.photos import PHOTOS

TICK = Fraction(1, 1000)
CONTAINERS = {".mp4": "mp4", ".mov": "mov"}  # any other name gets Matroska
# Frames reach the file as they come, and it needs no index at its end, so it survives a kill.
AS_THEY_COME = {"flush_packets": "1", "cluster_size_limit": "1", "movflags": "frag_keyframe"}


class VideoWriter:
    """H.264 encodes each frame's `picture`. MJPEG stores each frame's `jpeg` as it is.

    It raises OSError if the file exists or cannot be written.
    """

    def __init__(self, path: Path, codec: Literal["h264", "mjpeg"] = "h264") -> None:
        if path.suffix.casefold() in {*PHOTOS, ".gif"}:
            raise VisionError(
                f"{path.name} is a name for a picture, and this is a video; end it in .mkv or .mp4"
            )
        self._path, self._codec, self._last_tick = path, codec, -1
        self._file = path.open("xb", buffering=0)
        container = CONTAINERS.get(path.suffix.casefold(), "matroska")
        self._video = av.open(self._file, "w", container, container_options=AS_THEY_COME)

    def write(self, frame: Frame) -> None:
        (stream,) = self._video.streams.video or [self._add_stream(frame)]
        self._last_tick = tick = max(self._last_tick + 1, round(frame.time / TICK))
        if self._codec == "mjpeg":
            packet = av.Packet(frame.jpeg)
            packet.stream, packet.time_base, packet.is_keyframe = stream, TICK, True
            packet.pts = packet.dts = tick
            self._video.mux(packet)
        else:
            picture = av.VideoFrame.from_ndarray(frame.picture.astype("uint8"), "bgr24")
            picture.pts, picture.time_base = tick, TICK
            self._video.mux(stream.encode(picture))

    def close(self) -> None:
        """With no frame there is no video, and so no file."""
        # Only the index is left to write, and a full disk leaves the video whole without it.
        with self._file, suppress(OSError, av.FFmpegError):
            self._video.close()
        if self._last_tick < 0:
            self._path.unlink(missing_ok=True)

    def _add_stream(self, first: Frame) -> av.VideoStream:
        height, width = first.picture.shape[:2]
        stream = self._video.add_stream(self._codec, 30)
        stream.codec_context.time_base = stream.time_base = TICK
        if self._codec == "mjpeg":
            stream.width, stream.height, stream.pix_fmt = width, height, "yuvj420p"
        else:
            stream.width, stream.height = width + width % 2, height + height % 2
            # No frame is held back, so none is left to flush.
            stream.options = {"preset": "veryfast", "tune": "zerolatency"}
        return stream
