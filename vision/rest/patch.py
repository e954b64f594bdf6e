"""What a die looked like, to tell whether it still lies exactly so."""

import cv2
import numpy as np

from vision import boxes
from vision.arrays import Floats, Picture
from vision.crops import window

PATCH_PX = 24
FOCUS_BLURS = (0.6, 1.5, 3.0)
FEATURELESS = 0.5  # grey levels; OpenCV calls a flat patch a perfect match


class Patch:
    def __init__(self, picture: Picture, box: Floats) -> None:
        self._centre, self._side = boxes.centres(box), float(boxes.sides(box))
        pixels = self._cut(picture)
        self._blurred = [cv2.GaussianBlur(pixels, (0, 0), blur) for blur in FOCUS_BLURS]
        self._blurred_contrast = _contrast(self._blurred[-1])

    def likeness(self, picture: Picture) -> float:
        """Correlation with the same place in `picture`: 1 if only the light has changed."""
        now = self._softened(picture)
        return _correlation(self._blurred[0], now) if _contrast(now) >= FEATURELESS else 0

    def out_of_focus(self, picture: Picture) -> bool:
        """Whether `picture` shows this same die, only blurred."""
        now = self._softened(picture)
        # A blurred die is only a blob, and so may a patch of table be, but a far fainter one.
        if _contrast(now) < max(self._blurred_contrast / 2, FEATURELESS):
            return False
        sharp, *soft = (_correlation(version, now) for version in self._blurred)
        return max(soft) > max(sharp, 0.85)

    def _softened(self, picture: Picture) -> Floats:
        return cv2.GaussianBlur(self._cut(picture), (0, 0), FOCUS_BLURS[0])

    def _cut(self, picture: Picture) -> Floats:
        return window(picture, self._centre, self._side, PATCH_PX).astype(np.float32)


def _contrast(pixels: Floats) -> float:
    return float(cv2.meanStdDev(pixels)[1].max())


def _correlation(first: Floats, second: Floats) -> float:
    return float(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0])
