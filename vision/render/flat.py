"""Flat things, drawn square-on and then laid on the table in the camera's view."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.geometry import boxes
from vision.render.paint import Sprite, paste, shadow_of, to_canvas, to_picture
from vision.render.style import Light

UNIT_PX = 64  # the width of a die, as flat things are drawn


@dataclass
class Flat:
    """A drawing in BGRA. Lengths are in dice's widths, from its top left corner."""

    bgra: Picture
    thickness: float = 0
    marks: list[Floats] = field(default_factory=list)  # boxes of the parts that look like a die

    @classmethod
    def blank(cls, width: float, height: float, thickness: float = 0) -> "Flat":
        return cls(np.zeros((_px(height), _px(width), 4), np.uint8), thickness)

    @property
    def size_wh(self) -> Floats:
        return np.array([side / UNIT_PX for side in self.bgra.shape[1::-1]])

    def slab(self, box: Floats, colour: Floats, rounding: float = 0) -> None:
        left, top, right, bottom = boxes.padded(box, -rounding).tolist()
        corners = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        self.polygon(corners, colour, rounding)

    def polygon(self, corners: Floats, colour: Floats, rounding: float = 0) -> None:
        outline = [(corners * UNIT_PX).round().astype(np.int32)]
        cv2.fillPoly(self.bgra, outline, _ink(colour))
        cv2.polylines(self.bgra, outline, True, _ink(colour), max(1, _px(2 * rounding)))

    def disc(self, centre_xy: Floats, radius: float, colour: Floats) -> None:
        centre = [_px(value) for value in centre_xy]
        cv2.circle(self.bgra, centre, _px(radius), _ink(colour), -1, cv2.LINE_AA)

    def text(self, centre_xy: Floats, text: str, height: float, colour: Floats) -> None:
        scale, weight = height * UNIT_PX / 22, 1 + _px(height / 9)
        (width, tall), _ = cv2.getTextSize(text, 0, scale, weight)
        corner = (_px(centre_xy[0]) - width // 2, _px(centre_xy[1]) + tall // 2)
        cv2.putText(self.bgra, text, corner, 0, scale, _ink(colour), weight)

    def lay(self, canvas: Floats, light: Light, view: Floats, unit_px: float, at: Floats) -> Floats:
        """Puts its centre `at` a place on the canvas, and returns the boxes of its marks there."""
        linear = view[:2, :2] * unit_px
        shift = at - linear @ self.size_wh / 2
        doubled = np.column_stack([linear / UNIT_PX, shift + 0.25]) * 2  # to smooth its edges
        height, width = canvas.shape[:2]
        large = cv2.warpAffine(self.bgra, doubled, (2 * width, 2 * height))
        bgra = to_canvas(cv2.resize(large, (width, height), interpolation=cv2.INTER_AREA))
        colour, alpha = bgra[..., :3], np.ascontiguousarray(bgra[..., 3])
        middle, rise = np.array([width // 2, height // 2]), self.thickness * unit_px
        foot = view[:2, 2] * rise
        shadow = shadow_of(alpha, light.shadow, 0.5 + rise * light.softness)
        paste(canvas, shadow, middle + foot - rise * light.towards_lamp[:2])
        for step in np.linspace(1, 0, min(4, int(np.hypot(*foot))), endpoint=False):
            paste(canvas, Sprite(colour * 0.65, alpha), middle + foot * step)
        paste(canvas, Sprite(colour, alpha), middle)
        marks = np.reshape(self.marks, (-1, 4))
        # A mark's corners are rounded, so turning widens its box less than a square's.
        reach = (np.abs(linear * boxes.sizes_wh(marks)[:, None]) ** 1.15).sum(axis=2) ** (1 / 1.15)
        return boxes.around(boxes.centres(marks) @ linear.T + shift, reach)


def pip_spots(count: int) -> Floats:
    """Where the pips of a face or of half a domino are, from -1 to 1."""
    pairs = np.array([(1, -1), (1, 1), (1, 0), (0, 1)][: count // 2]).reshape(-1, 2)
    return np.vstack([pairs, -pairs, np.zeros((count % 2, 2))])


def _px(length: float) -> int:
    return round(length * UNIT_PX)


def _ink(colour: Floats) -> list[int]:
    return [*to_picture(colour).ravel().tolist(), 255]
