"""One die, from its first sighting, through its rest, until it leaves its place."""

from typing import Literal, TypeAlias

from vision import boxes
from vision.arrays import Floats
from vision.reading import CONVINCING, Die
from vision.tracking.cover import Cover
from vision.tracking.rest import Rest
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS

State: TypeAlias = Literal["moving", "resting", "hidden", "gone"]


class Track:
    def __init__(self, die: Die, shot: Shot, cover: Cover, previous_time: float) -> None:
        self.state: State = "moving"
        self.reason = "first seen"
        self.number: int | None = None  # once a scene has held it
        self.furniture = False  # it has lain there all along, and has not passed for a die
        self.from_the_start = False
        self.rested_at: float | None = None
        self.left_at = shot.time
        self.rolled = False  # seen to move with no hand on it
        self.taken = False  # a hand was at it when it went out of sight
        self.in_sight = True
        self._free_faces: set[int] = set()
        self._uncovered_at = shot.time
        self._disputed_since: float | None = None
        self._sighting = 1.0, die.box_xyxy
        self._stop(die, shot, cover, previous_time)

    @property
    def turned_over(self) -> bool:
        """It showed different faces with no hand on it."""
        return len(self._free_faces) > 1

    @property
    def convincing(self) -> bool:
        """A knuckle may pass for a die, so a weak detection must outlast the hand."""
        die = self.rest.die
        return die.belief >= CONVINCING or (self.rest.seen_clear and (die.counted or die.sure))

    @property
    def counts(self) -> bool:
        """As a die on the table."""
        return not self.furniture and self.rest.on_table and self.convincing

    @property
    def landed(self) -> bool:
        """It rested long enough to count, even if it is there no longer."""
        free = self.taken and (self.turned_over or not self.handled)
        return free or self.rest.seconds >= THRESHOLDS.pause_s

    def matters(self, now: float) -> bool:
        if self.state != "gone":
            return True
        return self.rested_at is not None and now - self.left_at < 5 * THRESHOLDS.patience_s

    def look(self, shot: Shot, changed: bool) -> None:
        """Whether it lies as it did, by its pixels alone."""
        if changed or not self.in_sight:
            self._sighting = self.rest.patch.find(shot, self.rest.box)
            self.in_sight = self._sighting[0] > THRESHOLDS.same_look
        else:
            self._sighting = self._sighting[0], self.rest.box

    def follow(self, die: Die | None, shot: Shot, cover: Cover, previous_time: float) -> None:
        """Takes this frame's detection of it, if there is one."""
        if self.state == "moving":
            self._follow_moving(die, shot, cover, previous_time)
        else:
            self._follow_resting(die, shot, cover, previous_time)

    def _follow_moving(self, die: Die | None, shot: Shot, cover: Cover, previous: float) -> None:
        rest, (_, box) = self.rest, self._sighting
        allowed = 0.06 + THRESHOLDS.creep_per_s * (shot.time - rest.since)
        still = self.in_sight and boxes.widths_apart(rest.first_box, box) <= allowed
        if die and not (still and boxes.widths_apart(box, die.box_xyxy) < THRESHOLDS.same_place):
            went, was_free = boxes.widths_apart(rest.box, die.box_xyxy), not self.handled
            self._stop(die, shot, cover, previous)
            self.rolled |= was_free and not self.handled and went > THRESHOLDS.same_place
            self.reason = "moved" if went > THRESHOLDS.same_place else "looks different"
        elif still:
            self._stay(die, shot, cover)
            if rest.looks > 1 and rest.seconds >= THRESHOLDS.rest_s - 0.01:
                self.state, self.reason, self.rested_at = "resting", "lay still", shot.time
            elif rest.looks == 1 and rest.seconds > THRESHOLDS.lost_s:
                self.state, self.reason, self.in_sight = "gone", "detected only once", False
        elif shot.time - rest.until > THRESHOLDS.lost_s:
            self.state, self.reason = "gone", "lost in flight"

    def _follow_resting(self, die: Die | None, shot: Shot, cover: Cover, previous: float) -> None:
        rest, (likeness, box) = self.rest, self._sighting
        same_face = die is not None and die.face == rest.die.face and die.counted
        if boxes.widths_apart(rest.first_box, box) > THRESHOLDS.strayed and self.in_sight:
            self._leave(shot, cover, "slid away")
        elif die and die.sure and not same_face and likeness < 0.95 and self._clear(cover):
            self._disputed_since = self._disputed_since or shot.time
            self.in_sight = False
            if shot.time - self._disputed_since >= THRESHOLDS.lost_s:
                self._leave(shot, cover, "shows another face")
        elif self.in_sight or same_face or rest.patch.out_of_focus(shot, rest.box):
            if not self.in_sight:
                self._sighting = likeness, rest.box
            if self.state == "hidden":
                self.state, self.reason = "resting", "back in sight"
            self.in_sight, self.taken, self._disputed_since = True, False, None
            self._stay(die if self.number is None else None, shot, cover)
        elif cover.share(boxes.scaled(rest.box, 1.2)) > 0.2:
            self.state, self.reason, self.taken = "hidden", "covered", True
            self._uncovered_at = shot.time
        elif shot.time - max(rest.until, self._uncovered_at) >= THRESHOLDS.lost_s:
            self._leave(shot, cover, "the table is bare there")

    def _stop(self, die: Die, shot: Shot, cover: Cover, previous_time: float) -> None:
        self.rest, self._sighting, self.in_sight = Rest(die, shot), (1.0, die.box_xyxy), True
        since = min(previous_time, shot.time - THRESHOLDS.lost_s)
        self.handled = cover.share(self._ground, since) > THRESHOLDS.touching  # as it stopped
        hidden = cover.share(die.box_xyxy, since) > 0.5
        self.hidden_from = cover.bare_at(die.box_xyxy) if hidden else shot.time
        self.out_of_reach = not cover.share(self._ground, shot.time - THRESHOLDS.same_throw_s)
        if die.confidence > 0.6 and not self.handled:
            self._free_faces.add(die.face)
        self._stay(die, shot, cover)

    def _stay(self, die: Die | None, shot: Shot, cover: Cover) -> None:
        rest = self.rest
        rest.go_on(self._sighting[1], shot.time)
        if die or not rest.on_table:
            covered = cover.share(self._ground)
            rest.on_table |= covered < THRESHOLDS.holding or self.rolled
            if die:
                rest.add(die, shot, covered <= THRESHOLDS.touching)

    def _leave(self, shot: Shot, cover: Cover, reason: str) -> None:
        self.taken |= cover.share(self._ground, self.rest.until) > THRESHOLDS.touching
        self.state, self.reason, self.in_sight = "gone", reason, False
        self.left_at = shot.time

    def touched(self, cover: Cover) -> bool:
        return not self._clear(cover)

    def _clear(self, cover: Cover) -> bool:
        return cover.share(self._ground) <= THRESHOLDS.touching

    @property
    def _ground(self) -> Floats:
        return boxes.scaled(self.rest.box, 2)
