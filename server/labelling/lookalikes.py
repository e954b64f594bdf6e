"""Ordering crops by how like one of them they look, whichever way round they lie."""

from collections.abc import Sequence

import cv2
import numpy as np

from server.labelling.collection import Crop
from vision.arrays import Floats

RINGS, SPOKES = 12, 48
SHIFTS = [(x, y) for x in (-6, -3, 0, 3, 6) for y in (-6, -3, 0, 3, 6)]  # a box is never quite true


def most_like(model: Crop, crops: Sequence[Crop]) -> list[Crop]:
    wanted = np.conj([_spectrum(model, shift) for shift in SHIFTS])

    def likeness(crop: Crop) -> float:
        return float(np.fft.irfft((wanted * _spectrum(crop, (0, 0))).sum(axis=2), axis=1).max())

    return sorted(crops, key=likeness, reverse=True)


def _spectrum(crop: Crop, shift: tuple[int, int]) -> Floats:
    """Of the face's middle, unrolled so that a turn of the die is a shift along the first axis."""
    grey = np.asarray(cv2.imdecode(np.frombuffer(crop.jpeg, np.uint8), cv2.IMREAD_GRAYSCALE))
    smooth, middle = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), 1.5), len(grey) / 2
    centre = (middle + shift[0], middle + shift[1])
    polar = cv2.warpPolar(smooth, (RINGS, SPOKES), centre, 0.5 * middle, cv2.INTER_LINEAR)
    polar = (polar - polar.mean()) * np.sqrt(np.arange(RINGS))
    return np.fft.rfft(polar / (np.linalg.norm(polar) + 1e-6), axis=0)
