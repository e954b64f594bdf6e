"""Dice on their way to a new place, followed from frame to frame."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision import boxes, colour
from vision.reading import Die, boxes_of
from vision.rest.activity import Activity
from vision.rest.patch import Patch
from vision.sources import Frame

STILL_SHIFT = 0.1  # of a die's width
STILL_LIKENESS = 0.88
REACH = 1.5  # die widths between frames
FORGOTTEN_AFTER_S = 0.15


class Arrival:
    def __init__(self, die: Die, frame: Frame, activity: Activity) -> None:
        self._free_faces: set[int] = set()
        self.moved_freely = False  # with no hand on it
        self.ever_handled = False
        self._settle(die, frame, activity)

    def _settle(self, die: Die, frame: Frame, activity: Activity) -> None:
        self.latest, self.looks = die, 1
        self.handled = activity.share(activity.hands, die.box_xyxy, grown=2.5) > 0
        self.ever_handled |= self.handled
        self.still_since = self.seen_at = frame.time
        self._box_sum, self._face_sum = die.box_xyxy, die.probabilities
        self._patch = Patch(frame.picture, die.box_xyxy)
        self._picture = frame.picture

    @property
    def die(self) -> Die:
        """The average of every look since it stopped."""
        return Die(self._box_sum / self.looks, self._face_sum / self.looks, self.latest.colour)

    @cached_property
    def tint(self) -> colour.Tint:
        """Ask only once it is at rest."""
        return colour.tint(self._picture, self.die.box_xyxy)

    @property
    def turned_over(self) -> bool:
        """It showed different faces with no hand on it."""
        return len(self._free_faces) > 1

    def follow(self, die: Die, frame: Frame, activity: Activity) -> None:
        shift = _distance(self.die, die)
        if shift > STILL_SHIFT or self._patch.likeness(frame.picture) < STILL_LIKENESS:
            before, was_handled = self.latest, self.handled
            self._settle(die, frame, activity)
            if not self.handled and not was_handled:
                self._free_faces |= {d.face for d in (before, die) if d.confidence > 0.6}
                self.moved_freely |= shift > 2 * STILL_SHIFT
        else:
            self.latest, self.seen_at, self._picture = die, frame.time, frame.picture
            self.looks += 1
            self._box_sum = self._box_sum + die.box_xyxy
            self._face_sum = self._face_sum + die.probabilities

    def still_there(self, frame: Frame) -> bool:
        return self.looks > 1 and self._patch.likeness(frame.picture) >= STILL_LIKENESS


def follow(
    arrivals: Sequence[Arrival],
    dice: Sequence[Die],
    known: Sequence[Die],
    frame: Frame,
    activity: Activity,
) -> list[Arrival]:
    """Pairs this frame's unknown dice with the arrivals so far, nearest first."""
    before, now = boxes_of(arrival.latest for arrival in arrivals), boxes_of(dice)
    shifts = boxes.centres(before)[:, None] - boxes.centres(now)
    widths = np.linalg.norm(shifts, axis=2) / boxes.sides(before)[:, None]
    unseen, new, followed = list(arrivals), list(dice), []
    for row, column in sorted(np.argwhere(widths < REACH).tolist(), key=lambda at: widths[*at]):
        arrival, die = arrivals[row], dice[column]
        if arrival in unseen and die in new:
            unseen.remove(arrival)
            new.remove(die)
            arrival.follow(die, frame, activity)
            followed.append(arrival)
    for arrival in unseen:
        if boxes.within(arrival.latest.box_xyxy[None], boxes_of([*dice, *known])).item():
            continue  # it was only that die, half covered
        covered = activity.share(activity.hands, arrival.latest.box_xyxy) > 0.3
        if arrival.still_there(frame):  # the locator blinked
            arrival.seen_at = frame.time
        if frame.time - arrival.seen_at < FORGOTTEN_AFTER_S or (covered and arrival.looks > 2):
            followed.append(arrival)
    return followed + [Arrival(die, frame, activity) for die in new]


def _distance(first: Die, second: Die) -> float:
    """In die widths."""
    shift = boxes.centres(first.box_xyxy) - boxes.centres(second.box_xyxy)
    return float(np.hypot(*shift) / boxes.sides(first.box_xyxy))
