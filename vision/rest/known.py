"""The dice of the last scene. Their looks hold them in place when the locator blinks."""

from collections.abc import Sequence

from vision import boxes
from vision.reading import Die, boxes_of
from vision.rest.activity import Activity
from vision.rest.patch import Patch
from vision.rest.scene import RestingDie
from vision.sources import Frame

SAME_LOOK = 0.8
SAME_LOOK_DESPITE_FACE = 0.97
GONE_AFTER_S = 0.25  # from then on a die in its place is an arrival, however alike


class Known:
    def __init__(self, resting: RestingDie, frame: Frame) -> None:
        self.resting = resting
        self.in_sight, self.under_hand = True, False
        self.changed_at = self.touched_at = frame.time
        self.handled = False  # a hand was at it when it went out of sight
        self.lifted = False  # a scene has gone by without it
        self._patch = Patch(frame.picture, resting.die.box_xyxy)

    @property
    def missing(self) -> bool:
        return not self.in_sight and not self.under_hand

    def look_for(self, frame: Frame, here: Die | None, activity: Activity) -> None:
        """Checks its place in this frame, where `here` is whatever die has been found there."""
        die, before = self.resting.die, (self.in_sight, self.under_hand)
        if self.missing and frame.time - self.changed_at > GONE_AFTER_S:
            return
        turned = here is not None and here.sure and here.face != die.face
        least = SAME_LOOK_DESPITE_FACE if turned else SAME_LOOK
        picture = frame.picture
        self.in_sight = self._patch.likeness(picture) > least or self._patch.out_of_focus(picture)
        hidden = activity.share(activity.hands | activity.left_lying, die.box_xyxy, 1.5) > 0.15
        self.under_hand = hidden and not self.in_sight
        touched = activity.share(activity.hands, die.box_xyxy, 2) > 0
        self.handled = not self.in_sight and (self.handled or touched or hidden)
        if (self.in_sight, self.under_hand) != before:
            self.changed_at = frame.time
        if before[0] and not self.in_sight:
            self.touched_at = frame.time


def look_for(
    known: Sequence[Known], frame: Frame, dice: Sequence[Die], activity: Activity
) -> list[Die]:
    """Checks the places where something has changed, and returns the dice that are not known."""
    places = boxes_of(old.resting.die for old in known)
    overlaps = boxes.iou(places, boxes_of(dice))
    stirred = boxes.shared_area(places, activity.changed_xyxy).sum(axis=1)
    unknown = dict.fromkeys(dice)
    for old, overlap, changed in zip(known, overlaps, stirred, strict=True):
        here = dice[int(overlap.argmax())] if overlap.max(initial=0) > 0.5 else None
        if changed or not old.in_sight:
            old.look_for(frame, here, activity)
        if here and old.in_sight:
            unknown.pop(here, None)
    return list(unknown)
