"""Finds and reads the dice in one picture."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from vision import boxes, shipped
from vision.arrays import Floats, Picture
from vision.colour import colour_name
from vision.networks import Locator, Reader
from vision.reading import Die, Reading

IDEAL_DIE_PX = 36
LARGEST_SIDE_PX = 1600
SMALLEST_SIDE_PX = 100
SURELY_A_DIE = 0.5
PERHAPS_A_DIE = 0.3


class Finder:
    def __init__(self, models: Path = shipped.MODELS) -> None:
        self._locator = Locator(models / "locator.onnx")
        self._reader = Reader(models / "reader.onnx")

    def read(self, picture: Picture) -> Reading:
        """Looks at every scale, so dice of any size and of mixed sizes are found."""
        return self._read(picture, _pyramid(picture))

    def read_at(self, picture: Picture, die_px: float) -> Reading:
        """A quick look for dice of about a known size."""
        zoom = min(IDEAL_DIE_PX / die_px, 1.25, LARGEST_SIDE_PX / max(picture.shape))
        return self._read(picture, [resized(picture, zoom)])

    def suspects(self, picture: Picture) -> Floats:
        """Every box that the locator proposes, before the reader has its say."""
        return self._locate(picture, _pyramid(picture))[0]

    def _locate(self, picture: Picture, levels: Iterable[Picture]) -> tuple[Floats, Floats]:
        found, scores = [], []
        for level in levels:
            level_boxes, level_scores = self._locator.locate(level)
            usable = boxes.sizes_wh(level_boxes).min(axis=1, initial=np.inf) > 8
            zoom_xy = np.divide(picture.shape[1::-1], level.shape[1::-1])
            found.append(level_boxes[usable] * np.tile(zoom_xy, 2))
            scores.append(level_scores[usable])
        return np.concatenate(found), np.concatenate(scores)

    def _read(self, picture: Picture, levels: Iterable[Picture]) -> Reading:
        candidates, located = self._locate(picture, levels)
        probabilities = self._reader.read(picture, candidates)
        belief = np.sqrt(located) * probabilities.sum(axis=1)
        belief *= _size_prior(boxes.sides(candidates), belief)
        dice: list[Die] = []
        doubtful: list[Die] = []
        for group in _same_die(candidates, belief):
            box = np.average(candidates[group], axis=0, weights=belief[group] ** 4)
            faces = np.average(probabilities[group], axis=0, weights=belief[group] ** 4)
            die = Die(box, faces, colour_name(picture, box))
            (dice if belief[group[0]] >= SURELY_A_DIE else doubtful).append(die)
        dice.sort(key=lambda die: die.box_xyxy[0])
        return Reading(tuple(dice), tuple(doubtful))


def resized(picture: Picture, zoom: float) -> Picture:
    """Shrinks by halves first, which is several times faster than INTER_AREA at an odd ratio."""
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


def _pyramid(picture: Picture) -> Iterator[Picture]:
    level = resized(picture, min(1, LARGEST_SIDE_PX / max(picture.shape)))
    yield level
    while max(level.shape) >= 2 * SMALLEST_SIDE_PX:
        yield (level := resized(level, 0.5))


def _size_prior(sides: Floats, belief: Floats) -> Floats:
    """Dice on one table are of much the same size, which pips, crumbs and coasters are not."""
    if not len(sides):
        return belief
    octaves = np.abs(np.log2(sides[:, None] / sides))
    # Larger boxes count for more: every die brings several pips that may pass for small dice.
    support = (octaves < 0.5) @ (belief**8 * sides)
    apart = octaves[(support * belief).argmax()]
    return np.asarray(belief ** (4 * np.maximum(apart - 0.7, 0)) * np.where(apart > 1.7, 0.3, 1))


def _same_die(candidates: Floats, belief: Floats) -> Iterator[Floats]:
    """Indices of the boxes that agree on one die, best first. Boxes of its parts are dropped."""
    areas = boxes.areas(candidates)
    nested = boxes.shared_area(candidates, candidates) > 0.65 * np.minimum.outer(areas, areas)
    alike = boxes.iou(candidates, candidates) > 0.5
    left = np.argsort(-belief)
    left = left[belief[left] >= PERHAPS_A_DIE]
    while len(left):
        yield left[alike[left[0], left]]
        left = left[~nested[left[0], left]]
