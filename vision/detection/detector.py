"""Finds and reads the dice in one picture."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection import shipped
from vision.detection.candidates import read_boxes
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.emblems import without_digits
from vision.detection.mosaic import locate_in, worth_searching
from vision.detection.networks import INT8, LEAST_BOX_PX, Locator, Networks, NoReader
from vision.detection.reading import CONVINCING, Die, Reading, boxes_of
from vision.geometry import boxes
from vision.geometry.crops import resized

LIVE_DIE_PX = 30  # any less may lose dice smaller than the rest, as on cards
HURRIED_DIE_PX = 24  # when all of a frame has changed
SMALL_DIE_PX = 28
LARGEST_SIDE_PX = 1600
SMALLEST_SIDE_PX = 100


class Detector:
    """Photos get the models in full precision, and live frames their 8-bit copies, if any."""

    def __init__(self, models: Path = shipped.MODELS) -> None:
        self._exact = Networks.exact(models)
        quantised = (models / f"locator{INT8}").exists()
        self._quick = Networks.quick(models) if quantised else self._exact
        self.classes: Classes = self._exact.reader.classes

    def read(self, picture: Picture) -> Reading:
        """Looks at every scale, so dice of any size and of mixed sizes are found."""
        reading = self._search(picture)
        return without_digits(reading) if self.classes == SIX_FACES else reading

    def survey(self, picture: Picture) -> Reading:
        """A quick look at every scale, without the closer one that small dice get in a photo."""
        return _survey(self._quick, picture)

    def read_at(
        self, picture: Picture, die_px: float, regions: Floats | None = None, closer: float = 1
    ) -> Reading:
        """A quick look for dice of about a known size, if need be only in some regions."""
        locator, reader = self._quick
        height, width = picture.shape[:2]
        regions = np.array([[0.0, 0, width, height]]) if regions is None else regions
        share = min(1, boxes.areas(regions).sum() / (width * height))
        # So that no frame costs more than a whole one, but for a closer look.
        px = min(LIVE_DIE_PX, HURRIED_DIE_PX / math.sqrt(share + 1e-9) if closer == 1 else math.inf)
        zoom = min(px / die_px, 1.25) * closer
        parts = worth_searching(picture, die_px, zoom, boxes.padded(regions, 0.7 * die_px))
        if not len(parts):
            return Reading(())
        candidates, located = locate_in(locator, picture, zoom, parts)
        wanted = boxes.within(candidates, regions)
        candidates, located = _parted(candidates[wanted], located[wanted], die_px)
        return read_boxes(reader, picture, candidates, located, die_px)

    def suspects(self, picture: Picture) -> Floats:
        """Every box that the locator proposes, before the reader has its say."""
        return _locate_everywhere(self._exact.locator, picture)[0]

    def _search(self, picture: Picture) -> Reading:
        locator, reader = self._exact
        candidates, located = _locate_everywhere(locator, picture)
        reading = read_boxes(reader, picture, candidates, located, only_look=True)
        if not reading.dice and (close_up := self._filling(picture)):
            return Reading((close_up,), reading.doubtful)
        zoom = _top_zoom(picture)
        sure = boxes_of(die for die in reading.dice if die.sure)
        small = (
            np.quantile(boxes.sides(sure), 0.25) * zoom < SMALL_DIE_PX if len(sure) else zoom < 0.7
        )
        if not small:
            return reading
        level = resized(picture, 1.8 * zoom)
        closer, scores = _locate(locator, picture, ((level, part) for part in _quarters(level)))
        candidates, located = np.vstack([candidates, closer]), np.hstack([located, scores])
        return read_boxes(reader, picture, candidates, located, only_look=True)

    def _filling(self, picture: Picture) -> Die | None:
        """A die that fills the photo shows no outline to locate, until it is given a margin."""
        zoom = 2 * LIVE_DIE_PX / max(picture.shape)
        small, margin = resized(picture, zoom), LIVE_DIE_PX
        framed = cv2.copyMakeBorder(small, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
        dice = _survey(self._exact, framed).dice
        large = (d for d in dice if boxes.sides(d.box_xyxy) > 1.2 * margin)
        if not (die := next((die for die in large if die.belief >= CONVINCING), None)):
            return None
        box = np.clip((die.box_xyxy - margin) / zoom, 0, picture.shape[1::-1] * 2)
        return replace(die, box_xyxy=box)


class BoxFinder(Detector):
    """Finds dice of any kind, and reads none of them."""

    def __init__(self) -> None:
        super().__init__()
        self._exact = self._exact._replace(reader=NoReader())
        self._quick = self._quick._replace(reader=NoReader())
        self.classes = ()

    def _filling(self, picture: Picture) -> None:
        """With no reader to say otherwise, any tray would be such a die."""


def _survey(networks: Networks, picture: Picture) -> Reading:
    return read_boxes(networks.reader, picture, *_locate_everywhere(networks.locator, picture))


def _locate_everywhere(locator: Locator, picture: Picture) -> tuple[Floats, Floats]:
    levels = _pyramid(picture)
    return _locate(locator, picture, ((v, np.array([0, 0, *v.shape[1::-1]])) for v in levels))


def _locate(
    locator: Locator, picture: Picture, views: Iterable[tuple[Picture, Floats]]
) -> tuple[Floats, Floats]:
    """Each view is a resized copy of the picture, and a box to search in it."""
    found, scores = [np.zeros((0, 4))], [np.zeros(0)]
    for level, (left, top, right, bottom) in views:
        part_boxes, part_scores = locator.locate(level[top:bottom, left:right])
        usable = boxes.sizes_wh(part_boxes).min(axis=1, initial=np.inf) > LEAST_BOX_PX
        zoom_xy = np.divide(picture.shape[1::-1], level.shape[1::-1])
        found.append((part_boxes[usable] + (left, top, left, top)) * np.tile(zoom_xy, 2))
        scores.append(part_scores[usable])
    return np.concatenate(found), np.concatenate(scores)


def _top_zoom(picture: Picture) -> float:
    return min(1, LARGEST_SIDE_PX / int(max(picture.shape)))


def _quarters(level: Picture) -> list[Floats]:
    """Overlapping, and each no larger than the pyramid's top, which bounds the memory taken."""
    across, down = ([(0, n // 2 + 48), (max(0, n // 2 - 48), n)] for n in level.shape[1::-1])
    return [np.array([left, top, right, bottom]) for left, right in across for top, bottom in down]


def _pyramid(picture: Picture) -> Iterator[Picture]:
    level = resized(picture, _top_zoom(picture))
    yield level
    while max(level.shape) >= 2 * SMALLEST_SIDE_PX:
        yield (level := resized(level, 0.5))


def _parted(candidates: Floats, located: Floats, die_px: float) -> tuple[Floats, Floats]:
    """Two dice that lie flush may get one long box, so its two ends are read as well."""
    short = (sizes := boxes.sizes_wh(candidates)).min(axis=1, keepdims=True)
    long = (sizes.max(axis=1) > 1.6 * short[:, 0]) & (short[:, 0] > 0.65 * die_px)
    if not long.any():
        return candidates, located
    centres, reach = boxes.centres(candidates[long]), (sizes - short)[long] / 2
    ends = [boxes.around(centres + way * reach, short[long]) for way in (-1, 1)]
    scores = [np.where(long, 0.7 * located, located), located[long], located[long]]
    return np.vstack([candidates, *ends]), np.hstack(scores)
