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

    def box_at(self, centre_xy: Floats) -> Floats:
        """Its outline's box when pasted there."""
        x, y, width, height = cv2.boundingRect((self.alpha > 0.4).astype(np.uint8))
        corner = centre_xy.round() - np.array(self.alpha.shape[::-1]) // 2 + (x, y)
        return np.array([*corner, *(corner + np.array([width, height]))])


@dataclass(frozen=True)
class Decal:
    """A sprite in 8 bits and without its empty edges, for drawing frame after frame."""

    colour: Picture
    see_through: Picture
    corner_xy: Floats  # from the sprite's centre

    @classmethod
    def of(cls, sprite: Sprite) -> "Decal":
        x, y, width, height = cv2.boundingRect(to_picture(sprite.alpha))
        part = np.s_[y : y + height, x : x + width]
        see_through = cv2.merge([to_picture(1 - sprite.alpha[part])] * 3)
        corner = (x, y) - np.array(sprite.alpha.shape[::-1]) // 2
        return cls(to_picture(sprite.colour[part]), see_through, corner)

    def turned(self) -> "Decal":
        """By half a turn."""
        corner = -self.corner_xy - self.colour.shape[1::-1]
        return Decal(cv2.flip(self.colour, -1), cv2.flip(self.see_through, -1), corner)

    def smeared(self, by_xy: Floats) -> "Decal":
        """Roughly as a shutter shows it, if it moves that far meanwhile."""
        x, y = (np.abs(by_xy) // 2).astype(int).tolist()
        if not (x or y):
            return self
        colour, see_through = (
            cv2.blur(
                cv2.copyMakeBorder(part, y, y, x, x, cv2.BORDER_CONSTANT, value=[empty] * 3),
                (2 * x + 1, 2 * y + 1),
            )
            for part, empty in [(self.colour, 0), (self.see_through, 255)]
        )
        return Decal(colour, see_through, self.corner_xy - (x, y))

    def stamp(self, picture: Picture, centre_xy: Floats) -> None:
        under, part = _overlap(picture, self.colour, centre_xy + self.corner_xy)
        if under.size:
            dimmed = cv2.multiply(under, self.see_through[part], scale=1 / 255)
            under[:] = cv2.add(dimmed, self.colour[part])


def paste(canvas: Floats, sprite: Sprite, centre_xy: Floats) -> None:
    corner = np.round(centre_xy) - np.array(sprite.alpha.shape[::-1]) // 2
    under, part = _overlap(canvas, sprite.alpha, corner)
    under *= 1 - sprite.alpha[part][..., None]
    under += sprite.colour[part]


def _overlap(canvas: Floats, top: Floats, corner_xy: Floats) -> tuple[Floats, tuple[slice, slice]]:
    """The part of the canvas that `top` covers from that corner, and the part of it that does."""
    x, y = round(corner_xy[0]), round(corner_xy[1])
    rows, columns = (
        slice(max(start, 0), max(start + length, 0))
        for start, length in zip((y, x), top.shape, strict=False)
    )
    under, top_row, left = canvas[rows, columns], rows.start - y, columns.start - x
    return under, np.s_[top_row : top_row + under.shape[0], left : left + under.shape[1]]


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
