"""The dice of the last scene. Their looks hold them in place when the locator blinks."""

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
        self.changed_at = frame.time
        self._patch = Patch(frame.picture, resting.die.box_xyxy)

    @property
    def missing(self) -> bool:
        return not self.in_sight and not self.under_hand

    def look_for(self, frame: Frame, dice: list[Die], activity: Activity) -> Die | None:
        """Checks its place in this frame, and returns whichever of `dice` it is."""
        if self.missing and frame.time - self.changed_at > GONE_AFTER_S:
            return None
        die, before = self.resting.die, (self.in_sight, self.under_hand)
        overlaps = boxes.iou(die.box_xyxy[None], boxes_of(dice))[0]
        here = dice[int(overlaps.argmax())] if overlaps.max(initial=0) > 0.5 else None
        turned = here is not None and here.sure and here.face != die.face
        least = SAME_LOOK_DESPITE_FACE if turned else SAME_LOOK
        picture = frame.picture
        self.in_sight = self._patch.likeness(picture) > least or self._patch.out_of_focus(picture)
        hidden = activity.share(activity.hands | activity.left_lying, die.box_xyxy, 1.5) > 0.15
        self.under_hand = hidden and not self.in_sight
        if (self.in_sight, self.under_hand) != before:
            self.changed_at = frame.time
        return here if self.in_sight else None
