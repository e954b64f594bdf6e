"""Where to run the detector, and at what scale."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from vision.arrays import Floats
from vision.detection.detector import Detector
from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes
from vision.geometry.boxes import NOWHERE
from vision.tracking.steadier import Shot

USUAL_DICE_ACROSS = 22
SURVEY_EVERY_S = 0.15  # until dice have been seen to land
CHECK_EVERY_S = 2.0  # afterwards, in case the camera or the dice have changed
STIR_ENDS_S = 0.3
CLOSER = 1.4
TURNED = 1.25  # times as wide as a straight die, which is the usual box
SIZES_KEPT = 24


class Search:
    def __init__(self, detector: Detector, picture_px: int) -> None:
        self.detector = detector
        self.die_px = picture_px / USUAL_DICE_ACROSS
        self._landed_px: deque[float] = deque(maxlen=SIZES_KEPT)
        self._lain_px: deque[float] = deque(maxlen=2 * SIZES_KEPT)  # thrown or put down
        self._confirmed = False
        self._surveyed_at = self._changed_at = -math.inf
        self._unsurveyed = self._stirred = NOWHERE

    @property
    def landed_px(self) -> float | None:
        return median(self._landed_px) if self._landed_px else None

    def learn(self, landed: Floats) -> None:
        """From the boxes of thrown dice, so that a print or a keyboard cannot set the size."""
        if not self._confirmed:
            self._landed_px.clear()
        self._landed_px += boxes.sides(landed).tolist()
        self.die_px = median(self._landed_px)
        self._confirmed, self._unsurveyed = True, NOWHERE

    def note(self, came: Floats) -> None:
        """To a low camera, dice that are set aside at the far edge are much smaller."""
        self._lain_px += boxes.sides(came).tolist()

    @property
    def _sought_px(self) -> float:
        least = min(self._lain_px, default=self.die_px)
        return min(self.die_px, max(TURNED * least, self.die_px / CLOSER))

    def detect(self, shot: Shot, changed: Floats, old: Floats, calm: bool) -> list[Die]:
        """All boxes are on the table. `old` things have never moved, and so set no size."""
        dice = self._read(shot, changed)
        if len(changed):
            self._unsurveyed = boxes.union(np.vstack([self._unsurveyed, changed]))
            earlier = self._stirred if shot.time - self._changed_at < STIR_ENDS_S else NOWHERE
            self._stirred, self._changed_at = boxes.union(np.vstack([earlier, changed])), shot.time
        pause = CHECK_EVERY_S if self._confirmed else SURVEY_EVERY_S
        due = len(self._unsurveyed) and shot.time - self._surveyed_at >= pause
        if due and (calm or not self._confirmed):
            area, self._unsurveyed, self._surveyed_at = self._unsurveyed, NOWHERE, shot.time
            sizes = _sizes(dice, old) or _sizes(self._survey(shot, area[0]), old)
            if sizes and abs(math.log2(median(sizes) / self.die_px)) > 0.3:
                self.die_px, self._confirmed = median(sizes), False
                return self._read(shot, area)
        return dice

    def look_closer(self, shot: Shot, xyxy: Floats, sweep: bool) -> list[Die]:
        """At dice that are unclear at the quick scale. A sweep takes in all the latest stir."""
        return self._read(shot, np.vstack([xyxy, self._stirred]) if sweep else xyxy, CLOSER)

    def _read(self, shot: Shot, regions: Floats, closer: float = 1) -> list[Die]:
        if not len(regions):
            return []
        wanted = boxes.padded(shot.to_picture(regions), self.die_px / 2)
        reading = self.detector.read_at(shot.picture, self._sought_px, wanted, closer)
        return _on_table(shot, (*reading.dice, *reading.doubtful), np.zeros(4))

    def _survey(self, shot: Shot, area: Floats) -> list[Die]:
        """At every scale."""
        padded = boxes.padded(shot.to_picture(area), self.die_px)
        left, top, right, bottom = np.maximum(padded, 0).astype(int).tolist()
        part = shot.picture[top:bottom, left:right]
        dice = self.detector.survey(part).dice if part.size else ()
        return _on_table(shot, dice, np.array([left, top, left, top]))


def _on_table(shot: Shot, dice: Sequence[Die], offset: Floats) -> list[Die]:
    places = shot.to_table(boxes_of(dice) + offset)
    return [replace(die, box_xyxy=box) for die, box in zip(dice, places, strict=True)]


def _sizes(dice: Sequence[Die], old: Floats) -> list[float]:
    plain = boxes_of(die for die in dice if die.plain)
    return list(boxes.sides(plain[~boxes.within(plain, old)]))
