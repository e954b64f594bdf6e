"""Geometry of boxes, given as rows of left, top, right, bottom."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry.pairing import cheapest_pairs

NOWHERE: Floats = np.zeros((0, 4))
# NumPy's time on so few numbers is all in its calls, so one product with a matrix beats slices.
_TO_CENTRE = np.tile(np.eye(2) / 2, (2, 1))
_TO_SIZE = np.array([(-1, 0), (0, -1), (1, 0), (0, 1)], np.int8)
_TO_BOTH_CORNERS = np.tile(np.eye(2), 2)
_TO_MIDDLE = _TO_CENTRE @ _TO_BOTH_CORNERS


def sizes_wh(boxes: Floats) -> Floats:
    return np.asarray(boxes @ _TO_SIZE)


def sides(boxes: Floats) -> Floats:
    """The longer side of each box."""
    sizes = sizes_wh(boxes)
    return np.asarray(np.maximum(sizes[..., 0], sizes[..., 1]))


def areas(boxes: Floats) -> Floats:
    sizes = sizes_wh(boxes)
    return np.asarray(sizes[..., 0] * sizes[..., 1])


def centres(boxes: Floats) -> Floats:
    return np.asarray(boxes @ _TO_CENTRE)


def around(centres_xy: Floats, size_wh: Floats | float) -> Floats:
    return np.concatenate([centres_xy - size_wh / 2, centres_xy + size_wh / 2], axis=-1)


def scaled(boxes: Floats, factor: float) -> Floats:
    return np.asarray(boxes * factor + boxes @ _TO_MIDDLE * (1 - factor))


def moved(boxes: Floats, transform: Floats) -> Floats:
    """With their centres put through an affine transform, and their sizes kept."""
    middles = centres(boxes)
    return shifted(boxes, middles @ transform[:2, :2].T + transform[:2, 2] - middles)


def shifted(boxes: Floats, by_xy: Floats) -> Floats:
    return np.asarray(boxes + by_xy @ _TO_BOTH_CORNERS)


def widths_apart(first: Floats, second: Floats) -> Floats:
    """The distance between centres, in the first box's longer side."""
    shift = centres(first) - centres(second)
    return np.asarray(np.hypot(shift[..., 0], shift[..., 1]) / sides(first))


def shared_area(first: Floats, second: Floats) -> Floats:
    """A row for each of `first` and a column for each of `second`."""
    low = np.maximum(first[:, None, :2], second[None, :, :2])
    high = np.minimum(first[:, None, 2:], second[None, :, 2:])
    sizes = np.maximum(high - low, 0)
    return np.asarray(sizes[..., 0] * sizes[..., 1])


def iou(first: Floats, second: Floats) -> Floats:
    shared = shared_area(first, second)
    return np.asarray(shared / (areas(first)[:, None] + areas(second)[None] - shared + 1e-9))


def matches(first: Floats, second: Floats) -> dict[int, int]:
    """Pairs the boxes of one thing, by index. One may cover only a die's top face."""
    smaller = np.minimum.outer(areas(first), areas(second))
    near = np.argwhere(shared_area(first, second) > 0.5 * smaller).tolist()
    overlap = iou(first, second)
    return cheapest_pairs({(one, other): -overlap[one, other] for one, other in near})


def union(boxes: Floats) -> Floats:
    """One box round them all, or none if there are none."""
    return np.hstack([boxes[:, :2].min(0), boxes[:, 2:].max(0)])[None] if len(boxes) else boxes


def padded(boxes: Floats, margin: float) -> Floats:
    return np.asarray(boxes + np.array([-margin, -margin, margin, margin]))


def clipped(boxes: Floats, bounds: Floats) -> Floats:
    """To one box, or each to its own."""
    return np.minimum(np.maximum(boxes, bounds[..., [0, 1, 0, 1]]), bounds[..., [2, 3, 2, 3]])


def within(boxes: Floats, regions: Floats) -> Floats:
    """Whether each box's centre lies in any of the regions."""
    points = centres(boxes)[:, None]
    inside = np.asarray(((points >= regions[:, :2]) & (points <= regions[:, 2:])).all(axis=2))
    return np.asarray(inside.any(axis=1))


def of_blobs(mask: Floats) -> Floats:
    """The box of each connected part of a mask."""
    outlines = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    xyxy = [(x, y, x + w, y + h) for x, y, w, h in map(cv2.boundingRect, outlines[0])]
    return np.array(xyxy, int).reshape(-1, 4)
