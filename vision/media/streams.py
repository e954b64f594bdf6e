"""Cameras on the network. PyAV takes 17 MB, so import this when needed."""

import errno
import ssl
import time
from collections.abc import Generator, Iterator
from contextlib import suppress

import av
from av.container import InputContainer

from vision.errors import VisionError
from vision.media.addresses import Address
from vision.media.frame import Frame
from vision.media.photos import open_frame

TIMEOUT_S = 15
STILL_EVERY_S = 1 / 20
NO_VIDEO = "What it sends is no video or picture. Is that its web page?"
NO_ANSWER = "It does not answer."
CAUSES: dict[type[Exception], str] = {
    av.HTTPUnauthorizedError: "It wants a name and password, or other ones.",
    av.HTTPForbiddenError: "It refuses access.",
    av.HTTPNotFoundError: "It has nothing at that path.",
    av.HTTPServerError: "It is busy, or has a fault.",
    av.InvalidDataError: NO_VIDEO,
    av.ExitError: NO_ANSWER,
    TimeoutError: NO_ANSWER,
    ConnectionRefusedError: "Nothing listens on that port.",
}


def stream_frames(address: Address) -> Generator[Frame | None, None, None]:
    """Until it ends, each at the time when it came. None stands for a bad frame.

    An address that gives one picture is asked again and again.
    """
    try:
        while True:
            asked_at = time.monotonic()
            with _open(address) as stream:
                if not stream.streams.video:
                    raise VisionError(NO_VIDEO)
                try:
                    yield from _frames(stream)
                except av.FFmpegError as error:
                    if error.errno != errno.EIO:  # as it calls the end of a reply with no length
                        raise
                if not stream.format.name.endswith(("_pipe", "image2")):
                    return
            time.sleep(max(0, asked_at + STILL_EVERY_S - time.monotonic()))
            yield None
    except av.FFmpegError as error:
        raise VisionError(_cause(error, address)) from None  # whose text has the password in it


def _open(address: Address) -> InputContainer:
    # There is no need to wait while FFmpeg measures the frame rate.
    options = {"fpsprobesize": "0", "analyzeduration": "1000000"}
    options["tls_verify"] = "0" if address.at_home else "1"
    if authorities := ssl.get_default_verify_paths().cafile:
        options["ca_file"] = authorities
    return av.open(address.url, options=options, timeout=TIMEOUT_S)


def _frames(stream: InputContainer) -> Iterator[Frame | None]:
    while True:
        with suppress(av.InvalidDataError, VisionError):
            for packet in stream.demux(video=0):
                now = time.monotonic()
                if packet.stream.codec_context.name != "mjpeg":
                    for frame in packet.decode():
                        if isinstance(frame, av.VideoFrame):
                            yield Frame(frame.to_ndarray(format="bgr24"), now)
                elif jpeg := bytes(packet):
                    yield Frame(open_frame(jpeg), now, jpeg)
            return
        yield None


def _cause(error: av.FFmpegError, address: Address) -> str:
    if cause := next((text for kind, text in CAUSES.items() if isinstance(error, kind)), None):
        return cause
    if error.errno == errno.EIO:  # which is all that FFmpeg says of either
        untrusted = ", or no secure connection to it can be trusted" if address.secure else ""
        return f"Its name is unknown{untrusted}."
    return f"{error.strerror}."
