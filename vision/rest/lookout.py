"""Reads frame after frame, at the scale that suits this table's dice."""

import math

import numpy as np

from vision import boxes
from vision.finder import Finder
from vision.reading import Reading, boxes_of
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

    def look(self, frame: Frame, changed: bool) -> Reading:
        self._survey_due |= changed
        pause = CHECK_EVERY_S if self.die_px else SEARCH_EVERY_S
        if self._survey_due and frame.time - self._surveyed_at >= pause:
            self._surveyed_at, self._survey_due = frame.time, False
            sure = [die for die in self._finder.read(frame.picture).dice if die.sure]
            if sure:
                size = float(np.median(boxes.sides(boxes_of(sure))))
                # A needless change of scale would shift every box a little.
                if not self.die_px or not 0.8 < size / self.die_px < 1.25:
                    self.die_px, changed = size, True
        if changed and self.die_px:
            self._reading = self._finder.read_at(frame.picture, self.die_px)
        return self._reading
