"""A die's colour: an everyday name for it, and a measure that holds when the light changes."""

import colorsys
import math
import operator
from typing import TypeAlias

import numpy as np

from vision.arrays import Floats, Picture

Tint: TypeAlias = tuple[float, ...]

HUES = {
    15: "red",
    40: "orange",
    70: "yellow",
    170: "green",
    255: "blue",
    300: "purple",
    340: "pink",
}


def colour_name(picture: Picture, box: Floats) -> str:
    blue, green, red = (_body(picture, box) / 255).tolist()
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.35 or value < 0.12:
        return "white" if value > 0.45 else "grey" if value > 0.3 else "black"
    return next((name for limit, name in HUES.items() if hue * 360 < limit), "red")


def tint(picture: Picture, box: Floats) -> Tint:
    """The log of the die's blue, green and red over the table's, which share its light."""
    body, table = _body(picture, box), _median(picture, max(1, len(picture) // 24))
    ratio = (body + 2) / (table + 2)
    # A channel that the die hardly reflects is mostly glare and noise.
    return tuple(np.log(ratio + 0.1 * ratio.max()).round(3).tolist())


def gap(first: Tint, second: Tint) -> float:
    """Brightness counts for little, because a hand's shadow changes it."""
    blue, green, red = map(operator.sub, first, second)
    shared = 0.75 * (blue + green + red) / 3
    return math.hypot(blue - shared, green - shared, red - shared)


def _body(picture: Picture, box: Floats) -> Floats:
    """The median is the body's colour, because pips cover less than half of a die."""
    left, top, right, bottom = box.tolist()
    half, (height, width) = 0.35 * min(right - left, bottom - top), picture.shape[:2]
    x, y = min(max(left + right, 0) / 2, width - 1), min(max(top + bottom, 0) / 2, height - 1)
    rows, columns = (slice(max(0, int(at - half)), int(at + half) + 1) for at in (y, x))
    return _median(picture[rows, columns], 1 + int(half / 8))


def _median(picture: Picture, step: int) -> Floats:
    pixels = np.sort(picture[::step, ::step].reshape(-1, 3), axis=0, kind="stable")
    return np.asarray(pixels[len(pixels) // 2], float)  # far faster than np.median
