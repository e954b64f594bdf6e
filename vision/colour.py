"""An everyday name for a die's colour."""

import colorsys

import numpy as np

from vision import boxes
from vision.arrays import Floats, Picture
from vision.crops import window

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
    """The median is the body's colour, because pips cover less than half of a die."""
    middle = window(picture, boxes.centres(box), 0.7 * float(boxes.sizes_wh(box).min()), 12)
    blue, green, red = np.median(middle.reshape(-1, 3), axis=0) / 255
    hue, saturation, value = colorsys.rgb_to_hsv(red, green, blue)
    if saturation < 0.35 or value < 0.12:
        return "white" if value > 0.45 else "grey" if value > 0.3 else "black"
    return next((name for limit, name in HUES.items() if hue * 360 < limit), "red")
