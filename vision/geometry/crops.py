"""Resizing pictures, and cutting a die out for the reader the same way in training and in play."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.geometry.boxes import centres

CROP_PX = 48
CROP_MARGIN = 1.25


def resized(picture: Picture, zoom: float, longest_stride: float = 2) -> Picture:
    """Shrinks by halves first, which is several times faster than INTER_AREA at an odd ratio."""
    width, height = max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))
    while min(picture.shape[1] / width, picture.shape[0] / height) >= longest_stride:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


def window(picture: Picture, centre_xy: Floats, side: float, out_px: int) -> Picture:
    """A square of the picture, resized. Whatever lies beyond the picture repeats its edge."""
    whole = max(2, round(side))
    height, width = picture.shape[:2]
    x, y = centre_xy.tolist()
    left = min(max(round(x - whole / 2), 1 - whole), width - 1)
    top = min(max(round(y - whole / 2), 1 - whole), height - 1)
    part = picture[max(top, 0) : top + whole, max(left, 0) : left + whole]
    if part.shape[:2] != (whole, whole):
        beyond = [max(0, n) for n in (-top, top + whole - height, -left, left + whole - width)]
        part = cv2.copyMakeBorder(
            part, beyond[0], beyond[1], beyond[2], beyond[3], cv2.BORDER_REPLICATE
        )
    # INTER_AREA is ten times slower, and needed only where pixels would otherwise be skipped.
    method = cv2.INTER_AREA if whole > 2 * out_px else cv2.INTER_LINEAR
    return cv2.resize(part, (out_px, out_px), interpolation=method)


def cut(picture: Picture, box: Floats) -> Picture:
    left, top, right, bottom = box.tolist()
    return window(picture, centres(box), max(right - left, bottom - top) * CROP_MARGIN, CROP_PX)


def reader_input(crop: Picture) -> Floats:
    """Channels first, RGB, with the exposure evened out."""
    values = np.ascontiguousarray(crop.transpose(2, 0, 1)[::-1], np.float32)
    mean, spread = cv2.meanStdDev(values.reshape(1, -1))
    values -= mean.item()
    values /= spread.item() + 2
    return values
