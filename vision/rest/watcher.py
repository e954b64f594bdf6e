"""Decides when the table has come to rest in a new way."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from vision import boxes
from vision.arrays import Picture
from vision.finder import Finder
from vision.reading import Die, Reading, boxes_of
from vision.rest.activity import Activity, ActivityMeter
from vision.rest.arrivals import Arrival, follow
from vision.rest.identity import identify
from vision.rest.known import Known, look_for
from vision.rest.lookout import Lookout
from vision.rest.patch import Patch
from vision.rest.scene import Scene
from vision.sources import Frame

# How long everything must have been still.
REST_S = 0.2
REST_BESIDE_HAND_S = 0.33  # it may be about to uncover another die
REST_AFTER_REMOVAL_S = 0.4  # nobody is waiting for this scene
PATIENCE_S = 1.5  # then a hand lying close, or movement elsewhere, no longer holds a scene up
AGREEING_FRAMES = 3
AGREE_WITHIN_S = 0.6  # or else it is no die

# How much of the ground round a die is hand.
HELD, TOUCHED = 0.35, 0.06

WHOLE_PICTURE = (0, 0, 1, 1)
LEAST_AREA_PX = 64

_TRACKS = count(1)  # shared, so that a game can go on from one camera to the next


class Watcher:
    """Give it each frame of one camera, in order."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._area_xyxy: list[int] = []
        self.still = False  # nothing changed in the last frame

    def use(self, finder: Finder) -> None:
        """Another model, with the dice on the table still known."""
        if finder is not self._finder:
            self._finder, self._lookout = finder, Lookout(finder)

    def _begin(self, frame: Frame) -> None:
        self._meter, self._lookout = ActivityMeter(frame), Lookout(self._finder)
        self._known: list[Known] = []
        self._lifted: list[Known] = []  # reported gone, and may yet be put down again
        self._arrivals: list[Arrival] = []
        self._last_scene: Picture | None = None
        self._hand_seen = False  # since the last throw
        self._began_at = self._stirred_at = self._remembered_at = frame.time

    @property
    def dice(self) -> list[tuple[int | None, Die]]:
        """What is in sight now, each with its track once it has been part of a scene."""
        known = [(k.resting.track, k.resting.die) for k in self._known if k.in_sight]
        arriving = [(None, a.die) for a in self._arrivals if a.looks > 1]
        return [(track, self._in_frame(die)) for track, die in (*known, *arriving)]

    def watch(self, frame: Frame, area: Sequence[float] = WHOLE_PICTURE) -> Scene | None:
        """Only `area` is watched: its left, top, right and bottom, in shares of the picture."""
        left, top, right, bottom = xyxy = _pixels(area, frame)
        part = Frame(frame.picture[top:bottom, left:right], frame.time)
        if xyxy != self._area_xyxy:
            self._area_xyxy = xyxy
            self._begin(part)
        if not (scene := self._watch(part)):
            return None
        dice, covered = (
            tuple(replace(resting, die=self._in_frame(resting.die)) for resting in group)
            for group in (scene.dice, scene.covered)
        )
        return Scene(frame, dice, covered, tuple(map(self._in_frame, scene.doubtful)))

    def _in_frame(self, die: Die) -> Die:
        return replace(die, box_xyxy=die.box_xyxy + self._area_xyxy[:2] * 2)

    def _watch(self, frame: Frame) -> Scene | None:
        self.still = _blank(frame)
        if self.still:
            return None
        # An arrival's face is the average of fresh looks, even if nothing seems to change.
        unsettled = boxes_of(a.latest for a in self._arrivals if a.looks < AGREEING_FRAMES)
        changed = np.vstack([self._meter.take(frame), boxes.scaled(unsettled, 0.1)])
        self.still = not len(changed)
        reading = self._lookout.look(frame, changed, calm=not self._arrivals)
        die_px = self._lookout.die_px or max(frame.picture.shape) / 25
        activity = self._meter.activity(boxes_of(reading.dice), die_px)
        unknown = look_for(self._known, frame, reading.dice, activity)
        unknown = [die for die in unknown if die.sure or not self._lay_there(die, frame)]
        in_sight = [known.resting.die for known in self._known if known.in_sight]
        self._arrivals = follow(self._arrivals, unknown, in_sight, frame, activity)
        self._hand_seen |= bool(activity.hands.any())
        if activity.something_rolls:
            self._stirred_at = frame.time
        steady = [
            a for a in self._arrivals if a.looks >= AGREEING_FRAMES and a.seen_at == frame.time
        ]
        if self._at_rest(frame.time, steady, activity):
            self._arrivals = steady
            return self._scene(frame, reading)
        quiet_s = frame.time - max(self._stirred_at, self._remembered_at)
        if not self._arrivals and quiet_s > PATIENCE_S:
            self._remembered_at = frame.time
            self._meter.remember_table(boxes_of(reading.dice))  # daylight drifts
        return None

    def _lay_there(self, die: Die, frame: Frame) -> bool:
        """Print that passes for a die now and then must not be taken for one arriving."""
        before = self._last_scene
        return before is not None and Patch(before, die.box_xyxy).likeness(frame.picture) > 0.9

    def _at_rest(self, now: float, arrivals: list[Arrival], activity: Activity) -> bool:
        known = self._known
        if not arrivals and not any(k.missing for k in known):
            return False
        unsteady = (a for a in self._arrivals if a not in arrivals)
        if any(
            now - a.still_since < AGREE_WITHIN_S and (a.latest.sure or a.moved_freely)
            for a in unsteady
        ):
            return False
        hand = max(
            (activity.share(activity.hands, a.die.box_xyxy, 1.8) for a in arrivals), default=0
        )
        # A known die that a hand passes over must not hold up a throw that lies in plain sight.
        changes = [a.still_since for a in arrivals] + [k.changed_at for k in known if k.missing]
        dice_still = now - max(changes)
        if dice_still >= PATIENCE_S:
            return hand < HELD
        if hand > TOUCHED or self._hidden():
            return False
        if activity.hands.any():
            wait = REST_BESIDE_HAND_S if arrivals else PATIENCE_S
        else:
            wait = REST_S if arrivals else REST_AFTER_REMOVAL_S
        return min(dice_still, now - self._stirred_at) >= wait - 1e-3

    def _hidden(self) -> list[Known]:
        """Where as many dice have arrived as are out of sight, none can be under the hand."""
        unaccounted = (
            sum(not k.in_sight for k in self._known) + len(self._lifted) - len(self._arrivals)
        )
        return [known for known in self._known if known.under_hand][: max(0, unaccounted)]

    def _scene(self, frame: Frame, reading: Reading) -> Scene | None:
        stay, hidden = [known for known in self._known if known.in_sight], self._hidden()
        left = [known for known in self._known if known not in stay + hidden]
        arrived = identify(self._arrivals, left + self._lifted, _TRACKS, self._hand_seen)
        if all(arrival.still_since == self._began_at for arrival in self._arrivals):
            arrived = [replace(resting, motion="found") for resting in arrived]
        for known in stay + hidden:
            known.resting = replace(known.resting, motion="untouched")
        before = {known.resting.track for known in self._known}
        stay += [Known(resting, frame) for resting in arrived]
        self._known, self._arrivals = stay + hidden, []
        after = {known.resting.track for known in self._known}
        motions = {resting.motion for resting in arrived}
        self._lifted = [known for known in self._lifted + left if known.resting.track not in after]
        for known in self._lifted:
            known.lifted = known.handled = True
        if "tumbled" in motions or not after:
            self._lifted, self._hand_seen = [], False
        dice = tuple(sorted((k.resting for k in stay), key=lambda r: r.die.box_xyxy[0]))
        placed = boxes_of(resting.die for resting in dice)
        self._meter.remember_table(placed)
        self._last_scene = frame.picture
        if after == before and motions <= {"untouched"}:
            return None
        doubtful = [
            d
            for d in reading.doubtful + reading.dice
            if (boxes.iou(d.box_xyxy[None], placed) < 0.3).all()
        ]
        return Scene(frame, dice, tuple(known.resting for known in hidden), tuple(doubtful))


def _pixels(area: Sequence[float], frame: Frame) -> list[int]:
    """Never so few that there is nothing to look at."""
    size = np.array(frame.picture.shape[1::-1])
    high = np.maximum(np.multiply(area[2:], size), np.minimum(size, LEAST_AREA_PX))
    low = np.clip(np.multiply(area[:2], size), 0, np.maximum(high - LEAST_AREA_PX, 0))
    return [round(edge) for edge in (*low, *high)]


def _blank(frame: Frame) -> bool:
    """The light is off or the lens is covered, which is no reason to think the dice have gone."""
    return bool(frame.picture[::16, ::16].max() < 24)
