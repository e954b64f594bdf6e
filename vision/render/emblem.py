"""Made-up emblems, such as some dice carry on one face."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Floats

EMBLEM_PX = 64


def emblem(rng: Generator) -> Floats:
    """A mask of the face: a solid shape with holes, or a line drawing."""
    mask, middle = np.zeros((EMBLEM_PX, EMBLEM_PX), np.uint8), EMBLEM_PX // 2
    reach, corners = middle * rng.uniform(0.5, 0.8), int(rng.integers(5, 17))
    angles = np.linspace(0, 2 * np.pi, corners, endpoint=False)
    spikes = 1 - rng.uniform(0, 0.6) * (rng.random(corners) < 0.5)
    outline = middle + reach * (spikes * [np.cos(angles), np.sin(angles)]).T
    solid = rng.random() < 0.5
    if solid or rng.random() < 0.6:
        weight = -1 if solid else int(rng.integers(2, 5))
        cv2.drawContours(mask, [outline.astype(np.int32)], 0, (1,), weight)
    for _ in range(rng.integers(1, 6)):
        stroke = middle + rng.uniform(-0.75, 0.75, (rng.integers(2, 4), 2)) * reach
        cv2.polylines(mask, [stroke.astype(np.int32)], False, (not solid,), int(rng.integers(2, 5)))
    if rng.random() < 0.6:
        mask[:, middle:] = mask[:, middle - 1 :: -1]
    return mask > 0
