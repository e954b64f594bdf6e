"""Drawing on a canvas: a float32 BGR picture whose values run from 0 to 1."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats, Picture


@dataclass(frozen=True)
class Sprite:
    """A cut-out, centred in its arrays. `colour` is already multiplied by `alpha`."""

    colour: Floats
    alpha: Floats


def paste(canvas: Floats, sprite: Sprite, centre_xy: Floats) -> None:
    height, width = sprite.alpha.shape
    left, top = round(centre_xy[0]) - width // 2, round(centre_xy[1]) - height // 2
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, canvas.shape[1]), min(top + height, canvas.shape[0])
    if x0 < x1 and y0 < y1:
        part = np.s_[y0 - top : y1 - top, x0 - left : x1 - left]
        canvas[y0:y1, x0:x1] *= 1 - sprite.alpha[part][..., None]
        canvas[y0:y1, x0:x1] += sprite.colour[part]


def shadow_of(alpha: Floats, darkness: float, softness: float) -> Sprite:
    blurred = cv2.GaussianBlur(alpha, (0, 0), softness) * darkness
    return Sprite(np.zeros((*alpha.shape, 3), np.float32), blurred)


def hsv(hue: float, saturation: float, value: float) -> Floats:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Floats:
    return hsv(rng.random(), rng.random(), rng.uniform(0.05, 1))


def noise(rng: Generator, size_wh: tuple[int, int], cell_wh: tuple[float, float]) -> Floats:
    """Smooth noise of about unit strength, with blobs the size of `cell_wh`."""
    columns, rows = (int(side / cell) + 2 for side, cell in zip(size_wh, cell_wh, strict=True))
    coarse = rng.standard_normal((rows, columns), np.float32)
    return cv2.resize(coarse, size_wh, interpolation=cv2.INTER_CUBIC)


def to_picture(canvas: Floats) -> Picture:
    return cv2.convertScaleAbs(np.maximum(canvas, 0), alpha=255)


def to_canvas(picture: Picture) -> Floats:
    return picture.astype(np.float32) / np.float32(255)
