"""Reads frame after frame, at the scale that suits this table's dice, and only where asked."""

import math
from collections.abc import Sequence

import numpy as np

from vision import boxes
from vision.arrays import Floats
from vision.finder import Finder
from vision.reading import Die, Reading, boxes_of
from vision.sources import Frame

SEARCH_EVERY_S = 0.15  # until the dice's size is known
CHECK_EVERY_S = 2.0  # afterwards, in case the camera or the dice have changed


class Lookout:
    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._surveyed_at = -math.inf
        self._survey_due = True
        self._reading = Reading(())
        self.die_px: float | None = None

    def look(self, frame: Frame, changed_xyxy: Floats, calm: bool) -> Reading:
        """`calm` says that no throw is waiting, so that there is time for a survey."""
        self._survey_due |= len(changed_xyxy) > 0
        pause = CHECK_EVERY_S if self.die_px else SEARCH_EVERY_S
        spare_time = not self.die_px or (calm and not len(changed_xyxy))
        due = self._survey_due and spare_time and frame.time - self._surveyed_at >= pause
        rescaled = due and self._survey(frame)
        if self.die_px and rescaled:
            self._reading = self._finder.read_at(frame.picture, self.die_px)
        elif self.die_px and len(changed_xyxy):
            # Wider than what it replaces, so that no die falls between the two.
            replaced, read = (boxes.padded(changed_xyxy, self.die_px * n) for n in (0.5, 0.8))
            old, new = self._reading, self._finder.read_at(frame.picture, self.die_px, read)
            fresh = boxes_of(new.dice + new.doubtful)

            def unchanged(dice: Sequence[Die]) -> tuple[Die, ...]:
                lying = boxes_of(dice)
                stale = boxes.within(lying, replaced) | (boxes.iou(lying, fresh) > 0.3).any(axis=1)
                return tuple(die for die, gone in zip(dice, stale, strict=True) if not gone)

            self._reading = Reading(
                unchanged(old.dice) + new.dice, unchanged(old.doubtful) + new.doubtful
            )
        return self._reading

    def _survey(self, frame: Frame) -> bool:
        """Looks at every scale. Whether the dice's size has changed."""
        self._surveyed_at, self._survey_due = frame.time, False
        sure = [die for die in self._finder.survey(frame.picture).dice if die.sure]
        if not sure:
            return False
        size = float(np.median(boxes.sides(boxes_of(sure))))
        # A needless change of scale would shift every box a little.
        if self.die_px and 0.8 < size / self.die_px < 1.25:
            return False
        self.die_px = size
        return True
