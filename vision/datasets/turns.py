"""Boxes that were drawn on a photo before it was turned or flipped."""

from pathlib import Path

import numpy as np
from PIL import Image

from vision.arrays import Floats
from vision.media.photos import ORIENTATION, UNREADABLE

# By EXIF's number for each.
TURNS = {
    2: "flipped left to right",
    3: "turned upside down",
    4: "flipped top to bottom",
    5: "flipped and turned",
    6: "turned clockwise",
    7: "turned and flipped",
    8: "turned anticlockwise",
}


def turned(xyxy: Floats, orientation: int) -> Floats:
    """Boxes in shares of a photo as it is stored, in shares of the upright picture."""
    corners = xyxy.reshape(-1, 2, 2)
    corners = corners[..., ::-1] if orientation > 4 else corners
    flipped = (orientation in (2, 3, 6, 7), orientation in (3, 4, 7, 8))
    return np.sort(np.where(flipped, 1 - corners, corners), axis=1).reshape(xyxy.shape)


def orientation_of(photo: Path) -> int:
    """1 if it is stored upright. A HEIC is turned as it opens, and has this noted apart."""
    try:
        with Image.open(photo) as image:
            found = image.info.get("original_orientation") or image.getexif().get(ORIENTATION)
    except UNREADABLE:
        return 1
    return found if found in TURNS else 1
