"""The parts of a frame that may hold a die, packed into one small picture for the locator."""

import math
from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection.networks import LEAST_BOX_PX, STRIDE, Locator
from vision.geometry import boxes
from vision.geometry.crops import resized

LARGE_SEARCH = 0.3  # of the picture
SAMPLES = 12  # across a die, which puts two on each pip
# A sensor's noise grows as the root of the light, so on this scale one threshold suits all of it.
ROOT = (16 * np.sqrt(np.arange(256))).astype(np.uint8)
BARE, BARE_SHARE = 14, 0.1  # the most contrast of bare table, and as a share of the picture's most
MARGIN = 3  # samples of table that the locator gets round anything
SHELF_PX = 256
Pair: TypeAlias = tuple[int, int]


def worth_searching(picture: Picture, die_px: float, zoom: float, regions: Floats) -> Floats:
    """Boxes that cover the regions, in pixels of the zoomed picture.

    They lie on the locator's grid, so that its answers do not shift. Only a large search leaves
    bare table out, since a blurred die is found a little more often with more table round it.
    """
    wanted = np.zeros([math.ceil(side * zoom / STRIDE) for side in picture.shape[:2]], bool)
    for left, top, right, bottom in np.maximum(regions * (zoom / STRIDE), 0).astype(int).tolist():
        wanted[top : bottom + 1, left : right + 1] = True
    if np.count_nonzero(wanted) > LARGE_SEARCH * wanted.size:
        contrast = _contrast(picture, min(1, SAMPLES / die_px), STRIDE / zoom, wanted.shape[::-1])
        wanted &= contrast > min(BARE, BARE_SHARE * contrast.max())
    return boxes.of_blobs(wanted) * STRIDE


def locate_in(
    locator: Locator, picture: Picture, zoom: float, parts: Floats
) -> tuple[Floats, Floats]:
    """All the parts in one run, which costs far less than one for each."""
    corners, size = _shelved(boxes.sizes_wh(parts).tolist())
    mosaic = np.empty((*size[::-1], 3), np.uint8)
    cv2.rectangle(mosaic, (0, 0), size, cv2.mean(picture[::64, ::64]), cv2.FILLED)
    places, shifts = [], []
    sources = (parts / zoom).astype(int).tolist()
    for (left, top, right, bottom), (x, y) in zip(sources, corners, strict=True):
        part = resized(picture[top:bottom, left:right], zoom, 2.5)[: size[1] - y, : size[0] - x]
        height, width = part.shape[:2]
        mosaic[y : y + height, x : x + width] = part
        places.append((x, y, x + width, y + height))
        shifts.append((left - x / zoom, top - y / zoom) * 2)
    found, scores = locator.locate(mosaic)
    own = boxes.shared_area(found, laid := np.array(places, float)).argmax(axis=1)
    found = boxes.clipped(found, laid[own])
    usable = boxes.sizes_wh(found).min(axis=1) > LEAST_BOX_PX
    return (found / zoom + np.array(shifts)[own])[usable], scores[usable]


def _contrast(picture: Picture, scale: float, cell_px: float, cells_wh: Sequence[int]) -> Picture:
    """The most in or near each cell."""
    grey = cv2.cvtColor(resized(picture, scale, longest_stride=math.inf), cv2.COLOR_BGR2GRAY)
    contrast = cv2.morphologyEx(cv2.LUT(grey, ROOT), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    cell = cell_px * scale
    near = cv2.dilate(contrast, np.ones((round(cell) + 2 * MARGIN,) * 2, np.uint8))
    middles = np.array([(cell, 0, cell / 2 - 0.5), (0, cell, cell / 2 - 0.5)])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(near, middles, cells_wh, None, flags, cv2.BORDER_REPLICATE)


def _shelved(sizes_wh: Sequence[Pair]) -> tuple[list[Pair], Pair]:
    """A corner for each, on shelves that are filled tallest first, and the size of them all."""
    corners, room = [(0, 0)] * len(sizes_wh), max(SHELF_PX, *(width for width, _ in sizes_wh))
    x = y = right = bottom = 0
    for at, (width, height) in sorted(enumerate(sizes_wh), key=lambda part: -part[1][1]):
        if x + width > room:
            x, y = 0, bottom
        corners[at], x = (x, y), x + width
        right, bottom = max(right, x), max(bottom, y + height)
    return corners, (right, bottom)
