"""What a die looked like, to tell whether it still lies so when the detector blinks."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry import boxes
from vision.geometry.crops import window
from vision.tracking.steadier import Shot

PATCH_PX, SEARCH_PX = 20, 4
SOFTENED, OUT_OF_FOCUS = 0.7, 2.2  # blurs, in the patch's pixels
FEATURELESS = 0.5  # grey levels; OpenCV calls a flat patch a perfect match


class Patch:
    def __init__(self, shot: Shot, box: Floats) -> None:
        self._side = float(boxes.sides(box))
        self._surroundings = self._cut(shot, box)
        self._pixels = self._surroundings[SEARCH_PX:-SEARCH_PX, SEARCH_PX:-SEARCH_PX]

    def find(self, shot: Shot, box: Floats) -> tuple[float, Floats]:
        """Its best correlation near a box on the table, and the box that has it."""
        pixels = self._cut(shot, box)
        if _contrast(pixels) < FEATURELESS:
            return 0, box
        likeness, at = _best(pixels, self._pixels)
        return likeness, boxes.shifted(box, (at - SEARCH_PX) * (self._side / PATCH_PX))

    def likeness(self, other: "Patch") -> float:
        return _best(other._surroundings, self._pixels)[0]

    def out_of_focus(self, shot: Shot, box: Floats) -> bool:
        """Whether the box holds this same die, only blurred."""
        pixels = self._cut(shot, box)[SEARCH_PX - 1 : 1 - SEARCH_PX, SEARCH_PX - 1 : 1 - SEARCH_PX]
        # A blurred die is only a blob, and so may a patch of table be, but a far fainter one.
        if _contrast(pixels) < max(_contrast(self._blurred) / 2, FEATURELESS):
            return False
        return _best(pixels, self._blurred)[0] > max(0.9, _best(pixels, self._pixels)[0])

    @cached_property
    def _blurred(self) -> Floats:
        return cv2.GaussianBlur(self._pixels, (0, 0), OUT_OF_FOCUS)

    def _cut(self, shot: Shot, box: Floats) -> Floats:
        out_px = PATCH_PX + 2 * SEARCH_PX
        centre, side = boxes.centres(shot.to_picture(box)), self._side * out_px / PATCH_PX
        # A large die goes by way of twice the size: halving is far faster than any other average.
        first = window(shot.picture, centre, side, out_px * (2 if side > 2 * out_px else 1))
        grey = first if first.ndim == 2 else cv2.cvtColor(first, cv2.COLOR_BGR2GRAY)
        pixels = cv2.resize(grey, (out_px, out_px))
        return cv2.GaussianBlur(pixels.astype(np.float32), (0, 0), SOFTENED)


def _contrast(pixels: Floats) -> float:
    return float(cv2.meanStdDev(pixels)[1].item())


def _best(pixels: Floats, wanted: Floats) -> tuple[float, Floats]:
    _, best, _, at = cv2.minMaxLoc(cv2.matchTemplate(pixels, wanted, cv2.TM_CCOEFF_NORMED))
    return best, np.array(at)
