"""A photo as a dataset keeps it: upright, and with nothing about where or when it was taken."""

import io

import cv2
from PIL import Image

from vision.arrays import Picture
from vision.media.photos import ORIENTATION, to_jpeg

START_OF_SCAN, COMMENT, JFIF, ADOBE = 0xDA, 0xFE, 0xE0, 0xEE


def cleaned(file: bytes, picture: Picture) -> tuple[bytes, str]:
    """With its suffix. `picture` is the file opened. An upright JPEG or a PNG loses no detail."""
    with Image.open(io.BytesIO(file)) as image:
        upright = image.getexif().get(ORIENTATION, 1) == 1
        kind, plain = image.format, image.mode in ("RGB", "L")
    if kind in ("JPEG", "MPO") and upright and plain and (bare := _without_metadata(file)):
        return bare, ".jpg"
    if kind == "PNG":
        return cv2.imencode(".png", picture)[1].tobytes(), ".png"
    return to_jpeg(picture, 95), ".jpg"


def _without_metadata(jpeg: bytes) -> bytes | None:
    """Also without what phones append after the picture: a second one, or a video."""
    kept, at = [jpeg[:2]], 2
    while jpeg[at : at + 1] == b"\xff" and at + 4 < len(jpeg):
        marker, end = jpeg[at + 1], at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if marker == START_OF_SCAN:
            last = jpeg.find(b"\xff\xd9", end)
            return b"".join([*kept, jpeg[at : last + 2]]) if last > 0 else None
        if marker in (JFIF, ADOBE) or not (0xE0 <= marker <= 0xEF or marker == COMMENT):
            kept.append(jpeg[at:end])
        at = end
    return None
