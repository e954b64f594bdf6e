"""Finds and reads the dice in one picture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Floats, Picture
from vision.detection import shipped
from vision.detection.colour import colour_name
from vision.detection.emblems import with_emblems_guessed
from vision.detection.networks import STRIDE, Locator, Reader
from vision.detection.reading import CONVINCING, UNMISTAKABLE, Die, Reading, boxes_of
from vision.geometry import boxes

LIVE_DIE_PX = 30  # any less is faster, but loses dice smaller than the rest, as on cards
SMALL_DIE_PX = 28
LARGEST_SIDE_PX = 1600
SMALLEST_SIDE_PX = 100
PERHAPS_A_DIE = 0.3


class Detector:
    def __init__(self, models: Path = shipped.MODELS) -> None:
        self._locator = Locator(models / "locator.onnx")
        self._reader = Reader(models / "reader.onnx")

    def read(self, picture: Picture) -> Reading:
        """Looks at every scale, so dice of any size and of mixed sizes are found."""
        candidates, located = self._locate_everywhere(picture)
        reading = self._read(picture, candidates, located, least_best=CONVINCING)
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
        closer, scores = self._locate(picture, ((level, part) for part in _quarters(level)))
        candidates, located = np.vstack([candidates, closer]), np.hstack([located, scores])
        return self._read(picture, candidates, located, least_best=CONVINCING)

    def survey(self, picture: Picture) -> Reading:
        """As `read`, without the slow closer look that small dice get."""
        return self._read(picture, *self._locate_everywhere(picture))

    def read_at(
        self, picture: Picture, die_px: float, regions: Floats | None = None, closer: float = 1
    ) -> Reading:
        """A quick look for dice of about a known size, if need be only in some regions."""
        zoom = min(LIVE_DIE_PX / die_px, 1.25) * closer
        level = resized(picture, zoom)
        if regions is None:
            regions = np.array([[0, 0, *picture.shape[1::-1]]])
        parts = _parts(level, boxes.padded(regions * zoom, LIVE_DIE_PX * 0.7 * closer))
        candidates, located = self._locate(picture, [(level, part) for part in parts])
        wanted = boxes.within(candidates, regions)
        return self._read(picture, *_parted(candidates[wanted], located[wanted], die_px), die_px)

    def suspects(self, picture: Picture) -> Floats:
        """Every box that the locator proposes, before the reader has its say."""
        return self._locate_everywhere(picture)[0]

    def _filling(self, picture: Picture) -> Die | None:
        """A die that fills the photo shows no outline to locate, until it is given a margin."""
        zoom = 2 * LIVE_DIE_PX / max(picture.shape)
        small, margin = resized(picture, zoom), LIVE_DIE_PX
        framed = cv2.copyMakeBorder(small, margin, margin, margin, margin, cv2.BORDER_REPLICATE)
        large = (d for d in self.survey(framed).dice if boxes.sides(d.box_xyxy) > 1.2 * margin)
        if not (die := next((die for die in large if die.belief >= CONVINCING), None)):
            return None
        box = np.clip((die.box_xyxy - margin) / zoom, 0, picture.shape[1::-1] * 2)
        return replace(die, box_xyxy=box)

    def _locate_everywhere(self, picture: Picture) -> tuple[Floats, Floats]:
        levels = _pyramid(picture)
        return self._locate(picture, ((v, np.array([0, 0, *v.shape[1::-1]])) for v in levels))

    def _locate(
        self, picture: Picture, views: Iterable[tuple[Picture, Floats]]
    ) -> tuple[Floats, Floats]:
        """Each view is a resized copy of the picture, and a box to search in it."""
        found, scores = [np.zeros((0, 4))], [np.zeros(0)]
        for level, (left, top, right, bottom) in views:
            part_boxes, part_scores = self._locator.locate(level[top:bottom, left:right])
            usable = boxes.sizes_wh(part_boxes).min(axis=1, initial=np.inf) > 8
            zoom_xy = np.divide(picture.shape[1::-1], level.shape[1::-1])
            found.append((part_boxes[usable] + (left, top, left, top)) * np.tile(zoom_xy, 2))
            scores.append(part_scores[usable])
        return np.concatenate(found), np.concatenate(scores)

    def _read(
        self,
        picture: Picture,
        candidates: Floats,
        located: Floats,
        die_px: float | None = None,
        least_best: float = 0,
    ) -> Reading:
        """Unless the best candidate is believed as much as `least_best`, all are doubtful."""
        probabilities = self._reader.read(picture, candidates)
        belief = np.sqrt(located) * probabilities.sum(axis=1)
        belief = _weighed_by_size(candidates, belief, die_px)
        dice: list[Die] = []
        doubtful: list[Die] = []
        for group in _same_die(candidates, belief):
            weights = belief[group] ** 4
            weights /= weights.sum()
            box, faces = weights @ candidates[group], weights @ probabilities[group]
            die = Die(box, faces, colour_name(picture, box), float(belief[group[0]]))
            counted = die.counted and belief.max() >= least_best
            (dice if counted else doubtful).append(die)
        dice.sort(key=lambda die: die.box_xyxy[0])
        return Reading(tuple(with_emblems_guessed(dice)), tuple(doubtful))


def resized(picture: Picture, zoom: float) -> Picture:
    """Shrinks by halves first, which is several times faster than INTER_AREA at an odd ratio."""
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    while picture.shape[1] >= 2 * width and picture.shape[0] >= 2 * height:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2))
    return cv2.resize(picture, (width, height))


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


def _parts(level: Picture, regions: Floats) -> Floats:
    """Boxes that cover the regions, on the locator's grid so that its answers do not shift."""
    cells = np.zeros([-(-side // STRIDE) for side in level.shape[:2]], bool)
    for left, top, right, bottom in np.maximum(regions // STRIDE, 0).astype(int):
        cells[top : bottom + 1, left : right + 1] = True
    return boxes.of_blobs(cells) * STRIDE


def _parted(candidates: Floats, located: Floats, die_px: float) -> tuple[Floats, Floats]:
    """Two dice that lie flush may get one long box, so its two ends are read as well."""
    sizes, short = boxes.sizes_wh(candidates), boxes.sizes_wh(candidates).min(axis=1, keepdims=True)
    long = (sizes.max(axis=1) > 1.6 * short[:, 0]) & (short[:, 0] > 0.65 * die_px)
    centres, reach = boxes.centres(candidates[long]), (sizes - short)[long] / 2
    ends = [boxes.around(centres + way * reach, short[long]) for way in (-1, 1)]
    scores = [np.where(long, 0.7 * located, located), located[long], located[long]]
    return np.vstack([candidates, *ends]), np.hstack(scores)


def _weighed_by_size(candidates: Floats, belief: Floats, die_px: float | None) -> Floats:
    """Dice on one table are of much the same size, which pips, crumbs and coasters are not."""
    if not len(candidates):
        return belief
    sides, areas = boxes.sides(candidates), boxes.areas(candidates)
    inside = boxes.shared_area(candidates, candidates) > 0.65 * areas[:, None]
    pips = (inside & (sides > 2 * sides[:, None]) & (belief > belief[:, None])).any(axis=1)
    # Each thing has one vote, however large it is.
    votes = belief**8 * ~pips
    support = (np.abs(np.log2(sides[:, None] / sides)) < 0.5) @ votes
    apart = np.abs(np.log2(sides / (die_px or sides[(support * belief).argmax()])))
    weighed = belief ** (1 + 4 * np.maximum(apart - 0.7, 0)) * np.where(apart > 1.3, 0.4, 1)
    # A thing that looks just like a die is never dropped in silence for its size.
    least = PERHAPS_A_DIE * ((belief > UNMISTAKABLE) & ~pips)
    return np.asarray(np.maximum(weighed, least))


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
