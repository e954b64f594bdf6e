"""Geometry of boxes, given as rows of left, top, right, bottom."""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry.pairing import cheapest_pairs

NOWHERE: Floats = np.zeros((0, 4))


def sizes_wh(boxes: Floats) -> Floats:
    return np.asarray(boxes[..., 2:] - boxes[..., :2])


def sides(boxes: Floats) -> Floats:
    """The longer side of each box."""
    return np.asarray(sizes_wh(boxes).max(axis=-1))


def areas(boxes: Floats) -> Floats:
    return np.asarray(sizes_wh(boxes).prod(axis=-1))


def centres(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., 2:] + boxes[..., :2]) / 2)


def around(centres_xy: Floats, size_wh: Floats | float) -> Floats:
    return np.concatenate([centres_xy - size_wh / 2, centres_xy + size_wh / 2], axis=-1)


def scaled(boxes: Floats, factor: float) -> Floats:
    return around(centres(boxes), sizes_wh(boxes) * factor)


def moved(boxes: Floats, transform: Floats) -> Floats:
    """With their centres put through an affine transform, and their sizes kept."""
    shift = centres(boxes) @ (transform[:2, :2] - np.eye(2)).T + transform[:2, 2]
    return np.asarray(boxes + np.concatenate([shift, shift], axis=-1))


def widths_apart(first: Floats, second: Floats) -> Floats:
    """The distance between centres, in the first box's longer side."""
    shift = centres(first) - centres(second)
    return np.asarray(np.hypot(shift[..., 0], shift[..., 1]) / sides(first))


def shared_area(first: Floats, second: Floats) -> Floats:
    """A row for each of `first` and a column for each of `second`."""
    low = np.maximum(first[:, None, :2], second[None, :, :2])
    high = np.minimum(first[:, None, 2:], second[None, :, 2:])
    return np.asarray(np.maximum(high - low, 0).prod(axis=-1))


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


def within(boxes: Floats, regions: Floats) -> Floats:
    """Whether each box's centre lies in any of the regions."""
    points = centres(boxes)[:, None]
    inside = np.asarray(((points >= regions[:, :2]) & (points <= regions[:, 2:])).all(axis=2))
    return np.asarray(inside.any(axis=1))


def of_blobs(mask: Floats) -> Floats:
    """The box of each connected part of a mask."""
    outlines = cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    xywh = np.reshape([cv2.boundingRect(outline) for outline in outlines[0]], (-1, 4))
    return np.hstack([xywh[:, :2], xywh[:, :2] + xywh[:, 2:]])
