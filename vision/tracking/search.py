"""Where to run the detector, and at what scale."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision import boxes
from vision.arrays import Floats
from vision.finder import Finder
from vision.reading import Die, boxes_of
from vision.tracking.steadier import Shot

USUAL_DICE_ACROSS = 22
SURVEY_EVERY_S = 0.15  # until dice have been seen to land
CHECK_EVERY_S = 2.0  # afterwards, in case the camera or the dice have changed
CLOSER = 1.4


class Search:
    def __init__(self, finder: Finder, picture_px: int) -> None:
        self.finder = finder
        self.die_px = picture_px / USUAL_DICE_ACROSS
        self._confirmed = False
        self._surveyed_at = -math.inf
        self._unsurveyed: Floats = np.zeros((0, 4))

    def learn(self, die_px: float) -> None:
        """From dice that have landed, so that a print or a keyboard cannot set the size."""
        self._rescale(die_px)
        self._confirmed, self._unsurveyed = True, np.zeros((0, 4))

    def detect(self, shot: Shot, changed: Floats, old: Floats, calm: bool) -> list[Die]:
        """All boxes are on the table. `old` things have never moved, and so set no size."""
        dice = self._read(shot, changed, self.die_px)
        self._unsurveyed = boxes.union(np.vstack([self._unsurveyed, changed]))
        pause = CHECK_EVERY_S if self._confirmed else SURVEY_EVERY_S
        due = len(self._unsurveyed) and shot.time - self._surveyed_at >= pause
        if due and (calm or not self._confirmed):
            area, self._unsurveyed = self._unsurveyed, np.zeros((0, 4))
            self._surveyed_at = shot.time
            sizes = _sizes(dice, old) or _sizes(self._survey(shot, area[0]), old)
            if sizes and self._rescale(float(np.median(sizes))):
                self._confirmed = False
                return self._read(shot, area, self.die_px)
        return dice

    def look_closer(self, shot: Shot, xyxy: Floats) -> list[Die]:
        """For dice that are unclear at the quick scale."""
        return self._read(shot, xyxy, self.die_px, CLOSER)

    def _read(self, shot: Shot, regions: Floats, die_px: float, closer: float = 1) -> list[Die]:
        if not len(regions):
            return []
        wanted = boxes.padded(shot.to_picture(regions), die_px / 2)
        reading = self.finder.read_at(shot.picture, die_px, wanted, closer)
        return _on_table(shot, (*reading.dice, *reading.doubtful), np.zeros(4))

    def _survey(self, shot: Shot, area: Floats) -> list[Die]:
        """At every scale."""
        padded = boxes.padded(shot.to_picture(area), self.die_px)
        left, top, right, bottom = np.maximum(padded, 0).astype(int).tolist()
        part = shot.picture[top:bottom, left:right]
        dice = self.finder.survey(part).dice if part.size else ()
        return _on_table(shot, dice, np.array([left, top, left, top]))

    def _rescale(self, die_px: float) -> bool:
        """A needless change of scale would shift every box a little."""
        if 0.85 < die_px / self.die_px < 1.18:
            return False
        self.die_px = die_px
        return True


def _on_table(shot: Shot, dice: Sequence[Die], offset: Floats) -> list[Die]:
    places = shot.to_table(boxes_of(dice) + offset)
    return [replace(die, box_xyxy=box) for die, box in zip(dice, places, strict=True)]


def _sizes(dice: Sequence[Die], old: Floats) -> list[float]:
    plain = boxes_of(die for die in dice if die.plain)
    return list(boxes.sides(plain[~boxes.within(plain, old)]))
