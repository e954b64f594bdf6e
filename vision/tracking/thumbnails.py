"""Small copies of the picture, in log brightness, where a change of light is a sum."""

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.geometry.crops import resized

THUMBNAIL_PX = 224
FLOOR = 20  # added to every level, which calms noise in the dark
LOG = np.log(np.arange(256, dtype=np.float32) + FLOOR)
VISIBLE, SLIP = 0.07, 0.2
THREE = np.ones((3, 3), np.uint8)


def thumbnail(picture: Picture) -> Floats:
    small = resized(picture, THUMBNAIL_PX / max(picture.shape))
    return cv2.LUT(cv2.GaussianBlur(small, (3, 3), 0.6), LOG)


def light(now: Floats, before: Floats, where: Floats | None = None) -> Floats:
    """The change in blue, green and red that most of the picture, or of a mask, shares."""
    change = (now[::5, ::5] - before[::5, ::5]).reshape(-1, 3)
    pixels = np.sort(change if where is None else change.compress(where[::5, ::5].flat, 0), axis=0)
    return np.asarray(pixels[len(pixels) // 2])


def relit(picture: Floats, change: Floats) -> Floats:
    return cv2.add(picture, (*change.tolist(), 0))


def differs(now: Floats, before: Floats) -> Floats:
    """Where exposure, focus or a slip of one pixel does not explain the difference."""
    now = relit(now, -light(now, before))
    high, low = cv2.dilate(before, THREE), cv2.erode(before, THREE)
    # Half a pixel's slip also flattens or heightens a peak, by a share of the contrast there.
    most = cv2.addWeighted(high, 1 + SLIP, low, -SLIP, VISIBLE)
    least = cv2.addWeighted(low, 1 + SLIP, high, -SLIP, -VISIBLE)
    return np.asarray(cv2.inRange(now, least, most) == 0)


def shading(now: Floats, before: Floats) -> tuple[Floats, Floats]:
    """The log of how much lighter each pixel is, and the change of colour that this leaves."""
    levels, old = (cv2.max(cv2.exp(picture) - FLOOR, (1, 1, 1, 1)) for picture in (now, before))
    grey, old_grey = (cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in (levels, old))
    shaded = cv2.multiply(old, cv2.cvtColor(cv2.divide(grey, old_grey), cv2.COLOR_GRAY2BGR))
    blue, green, red = cv2.split(now - cv2.log(shaded + FLOOR))
    spread = cv2.max(cv2.max(blue, green), red) - cv2.min(cv2.min(blue, green), red)
    return cv2.log(cv2.divide(grey + 5, old_grey + 5)), spread


def without_bands(level: Floats) -> Floats:
    """A flickering lamp changes whole rows of the sensor, which a phone may have turned."""
    plain = level.copy()
    for axis, sample in enumerate([level[::4], level[:, ::4]]):
        without = level - np.sort(sample, axis).take([sample.shape[axis] // 2], axis)
        cv2.copyTo(without, (np.abs(without) < np.abs(plain)).view(np.uint8), plain)
    return plain


def edges(picture: Floats, reach: int = 1) -> Floats:
    """Within reach of each pixel, in whichever colour shows them best."""
    blue, green, red = cv2.split(
        cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, THREE, iterations=reach)
    )
    return cv2.max(cv2.max(blue, green), red)


def grown(mask: Floats, by: float) -> Floats:
    side = 2 * round(by) + 1
    return cv2.dilate(mask.view(np.uint8), np.ones((side, side), np.uint8)).view(bool)


def region(box: Floats) -> tuple[slice, slice]:
    left, top, right, bottom = map(int, np.maximum(box, 0).tolist())
    return slice(top, bottom + 1), slice(left, right + 1)
