"""A die lying still, and the evidence of every look at it."""

from dataclasses import replace

from vision.arrays import Floats
from vision.detection import colour
from vision.detection.reading import Die
from vision.geometry import boxes
from vision.tracking.patch import Patch
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS

ROUNDING = 0.06  # in dice widths: a patch is found to the nearest of its pixels
SMEARED_LOOK = 0.05  # the weight of a look at a die that has just moved, whose pips may double
UNCLEAR_LOOK = 0.005  # and of one with a finger at the die, which may hide a pip


class Rest:
    def __init__(self, die: Die, shot: Shot) -> None:
        self.die = die  # the mean of all looks
        self.since = self.until = self.touched_at = self._jolted_at = shot.time
        self.box = self.first_box = die.box_xyxy  # where its patch is, and was at first
        self.patch = Patch(shot, self.box)
        self.tint: colour.Tint = ()
        self.looks = 0
        self.seen_clear = False  # of any hand
        self.on_table = False  # and not on a palm
        self._weight = self._best = 0.0

    @property
    def seconds(self) -> float:
        return self.until - self.since

    @property
    def settled(self) -> bool:
        """A die that keeps its look for long is at rest, however the camera shakes."""
        still = self.until - self._jolted_at >= THRESHOLDS.rest_s
        return self.looks > 1 and (still or self.seconds >= THRESHOLDS.pause_s)

    @property
    def plain(self) -> bool:
        return self.looks > 1 and self.die.plain

    def go_on(self, box: Floats, time: float) -> None:
        if box is not self.box:
            allowed = ROUNDING + THRESHOLDS.creep_per_s * (time - self.until)
            if boxes.widths_apart(self.box, box) > allowed:
                self._jolted_at = time
            self.die = replace(self.die, box_xyxy=self.die.box_xyxy + box - self.box)
        self.box, self.until = box, time

    def add(self, look: Die, shot: Shot, clear: bool) -> None:
        jolted = self._jolted_at == shot.time
        weight = (1 if clear else UNCLEAR_LOOK) * (SMEARED_LOOK if jolted else 1)
        self.looks, self._weight = self.looks + 1, self._weight + weight
        if clear and not self.seen_clear and self.looks > 1:  # the first has a finger in it
            self.box = self.first_box = look.box_xyxy
            self.patch = Patch(shot, self.box)
        self.seen_clear |= clear
        self.touched_at = self.touched_at if clear else shot.time
        # Most rests end at the next frame, so the first look's colour is not worth measuring.
        if self.looks > 1 and weight * look.confidence > self._best * 1.05:
            self._best, self.die = weight * look.confidence, replace(self.die, colour=look.colour)
            self.tint = colour.tint(shot.picture, shot.to_picture(look.box_xyxy))
        mean, share = self.die, weight / self._weight
        self.die = Die(
            mean.box_xyxy + share * (look.box_xyxy - mean.box_xyxy),
            mean.probabilities + share * (look.probabilities - mean.probabilities),
            mean.colour,
            mean.belief + share * (look.belief - mean.belief),
        )
