"""Decides when the table has come to rest in a new way."""

from dataclasses import replace
from itertools import count

from vision import boxes
from vision.finder import Finder
from vision.reading import Die, Reading, boxes_of
from vision.rest.activity import Activity, ActivityMeter
from vision.rest.arrivals import Arrival, follow
from vision.rest.identity import identify
from vision.rest.known import Known
from vision.rest.lookout import Lookout
from vision.rest.scene import RestingDie, Scene
from vision.sources import Frame

# How long everything must have been still.
REST_S = 0.2
REST_BESIDE_HAND_S = 0.33  # it may be about to uncover another die
REST_AFTER_REMOVAL_S = 0.4  # nobody is waiting for this scene
PATIENCE_S = 1.5  # then a hand lying close, or movement elsewhere, no longer holds a scene up
AGREEING_FRAMES = 3

# How much of the ground round a die is hand.
HELD, TOUCHED = 0.35, 0.06


class Watcher:
    """Give it each frame of one camera, in order."""

    def __init__(self, finder: Finder) -> None:
        self._finder = finder
        self._tracks = count(1)
        self._shape: tuple[int, ...] = ()

    def _begin(self, frame: Frame) -> None:
        self._shape = frame.picture.shape
        self._meter, self._lookout = ActivityMeter(frame), Lookout(self._finder)
        self._known: list[Known] = []
        self._lifted: list[RestingDie] = []  # reported gone, and may yet be put down again
        self._arrivals: list[Arrival] = []
        self._hand_seen = False  # since the last throw
        self._began_at = self._stirred_at = frame.time

    @property
    def dice(self) -> list[tuple[int | None, Die]]:
        """What is in sight now, each with its track once it has been part of a scene."""
        known = [(k.resting.track, k.resting.die) for k in self._known if k.in_sight]
        return [*known, *((None, a.die) for a in self._arrivals if a.looks > 1)]

    def watch(self, frame: Frame) -> Scene | None:
        if frame.picture.shape != self._shape:
            self._begin(frame)
        if _blank(frame):
            return None
        reading = self._lookout.look(frame, self._meter.take(frame))
        die_px = self._lookout.die_px or max(self._shape) / 25
        activity = self._meter.activity(boxes_of(reading.dice), die_px)
        unknown = list(reading.dice)
        for known in self._known:
            if die := known.look_for(frame, unknown, activity):
                unknown.remove(die)
        self._arrivals = follow(self._arrivals, unknown, frame, activity)
        self._hand_seen |= bool(activity.hands.any())
        if activity.something_rolls:
            self._stirred_at = frame.time
        if self._at_rest(frame.time, activity):
            return self._scene(frame, reading)
        if not self._arrivals and frame.time - self._stirred_at > PATIENCE_S:
            self._meter.remember_table(boxes_of(reading.dice))  # daylight drifts
        return None

    def _at_rest(self, now: float, activity: Activity) -> bool:
        known, arrivals = self._known, self._arrivals
        if not arrivals and not any(k.missing for k in known):
            return False
        if any(a.looks < AGREEING_FRAMES or a.seen_at < now for a in arrivals):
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
        left = [known.resting for known in self._known if known not in stay + hidden]
        arrived = identify(self._arrivals, left + self._lifted, self._tracks, self._hand_seen)
        if all(arrival.still_since == self._began_at for arrival in self._arrivals):
            arrived = [replace(resting, motion="found") for resting in arrived]
        for known in stay + hidden:
            known.resting = replace(known.resting, motion="untouched")
        before = {known.resting.track for known in self._known}
        stay += [Known(resting, frame) for resting in arrived]
        self._known, self._arrivals = stay + hidden, []
        after = {known.resting.track for known in self._known}
        motions = {resting.motion for resting in arrived}
        self._lifted = [resting for resting in self._lifted + left if resting.track not in after]
        if "tumbled" in motions or not after:
            self._lifted, self._hand_seen = [], False
        dice = tuple(sorted((k.resting for k in stay), key=lambda r: r.die.box_xyxy[0]))
        placed = boxes_of(resting.die for resting in dice)
        self._meter.remember_table(placed)
        if after == before and motions <= {"untouched"}:
            return None
        doubtful = [
            d for d in reading.doubtful if (boxes.iou(d.box_xyxy[None], placed) < 0.3).all()
        ]
        return Scene(frame, dice, tuple(known.resting for known in hidden), tuple(doubtful))


def _blank(frame: Frame) -> bool:
    """The light is off or the lens is covered, which is no reason to think the dice have gone."""
    return bool(frame.picture[::16, ::16].max() < 24)
