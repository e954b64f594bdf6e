"""A die's colour: an everyday name for it, and a measure that holds when the light changes."""

import colorsys
from typing import TypeAlias

import numpy as np

from vision.arrays import Floats, Picture
from vision.geometry import boxes
from vision.geometry.crops import window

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
    step = max(1, len(picture) // 24)
    body, table = _body(picture, box), np.median(picture[::step, ::step].reshape(-1, 3), axis=0)
    ratio = (body + 2) / (table + 2)
    # A channel that the die hardly reflects is mostly glare and noise.
    return tuple(np.log(ratio + 0.1 * ratio.max()).round(3).tolist())


def gap(first: Tint, second: Tint) -> float:
    """Brightness counts for little, because a hand's shadow changes it."""
    gaps = np.subtract(first, second)
    return float(np.linalg.norm(gaps - 0.75 * gaps.mean()))


def _body(picture: Picture, box: Floats) -> Floats:
    """The median is the body's colour, because pips cover less than half of a die."""
    middle = window(picture, boxes.centres(box), 0.7 * float(boxes.sizes_wh(box).min()), 24)
    pixels = np.sort(middle.reshape(-1, 3), axis=0, kind="stable")  # far faster than np.median
    return np.asarray(pixels[len(pixels) // 2], float)
