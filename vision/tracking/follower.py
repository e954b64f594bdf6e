"""Keeps the tracks in step with the frames: steady, detect, find cover, match."""

from collections.abc import Iterable, Sequence

import numpy as np

from vision.arrays import Floats
from vision.detection.detector import Detector
from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes
from vision.geometry.pairing import cheapest_pairs
from vision.tracking.arms import Arms
from vision.tracking.cover import Cover
from vision.tracking.search import Search
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track
from vision.tracking.view import View


class Follower:
    def __init__(self, detector: Detector, first: Shot) -> None:
        self.shot = first
        self.tracks: list[Track] = []
        self.still = False  # nothing changed in the last frame
        self._view, self._calmed = View(first.picture), boxes.NOWHERE
        self.cover = Cover(self._view)
        self.arms = Arms(self._view, self.cover)
        self.search = Search(detector, max(first.picture.shape))
        self._previous_time = self._swept_at = self._followed_at = first.time

    def follow(self, unsteadied: Shot) -> None:
        self._previous_time = self.shot.time
        idle = self._idle(unsteadied.time)
        self.shot = shot = self._view.take(unsteadied, self.cover.mask, glance=idle)
        if idle and self._view.unchanged:
            for track in (track for track in self.tracks if track.in_sight):
                track.rest.until = shot.time
            return
        self._followed_at = shot.time
        tracks = [track for track in self.tracks if track.state != "gone"]
        stirred = boxes.shared_area(_places(tracks), self._view.changed_xyxy).sum(axis=1)
        stirred += len(self._calmed)  # a die as pale as the table may leave with no change
        for track, changed in zip(tracks, stirred, strict=True):
            if changed or not track.in_sight or (not track.number and not track.furniture):
                track.look(shot)
        self._view.dismiss(_places(t for t in tracks if t.exactly_as_it_lay), shot.time)
        self.still, self._calmed = self._view.changed_at < shot.time, self._view.calmed(shot.time)
        dice = self._detect(tracks)
        pairs = _match(tracks, dice)

        seen = _places(
            t for t in tracks if t.in_sight and (t.number or t.furniture or t.convincing)
        )
        unseen = _places(t for t in tracks if t.number and not t.in_sight and t not in pairs)
        counted = boxes_of(die for die in dice if die.counted)
        self.cover.update(shot.time, np.vstack([seen, counted]), unseen, self.search.die_px)
        self.arms.watch(shot.time, self.search.die_px)
        for track in tracks:
            track.follow(pairs.get(track), shot, self.cover, self._previous_time)
        followed = [die for track, die in pairs.items() if track.claims(die)]
        self._renew([die for die in dice if die not in followed])
        lying = _places(t for t in self.tracks if t.in_sight and t.rest.since < shot.time)
        self.cover.look_for_rolling(lying)

    def _idle(self, now: float) -> bool:
        """Then a glance will do for most frames."""
        lying = (t.state == "gone" or (t.state == "resting" and t.in_sight) for t in self.tracks)
        return (
            0 < now - self._followed_at < THRESHOLDS.idle_s and self.cover.idle(now) and all(lying)
        )

    def _detect(self, tracks: Sequence[Track]) -> list[Die]:
        """Where the picture changes or has just calmed, and where a die is new or may have left."""
        shot = self.shot
        new = [t for t in tracks if not t.number and t.in_sight and not t.furniture]
        fresh = [t for t in new if shot.time - t.rest.touched_at < THRESHOLDS.pause_s]
        wanted = fresh + [t for t in self.tracks if t.sought(shot.time, self._previous_time)]
        changes = self._view.changed_xyxy, self._calmed
        regions = np.vstack([*changes, boxes.scaled(_places(wanted), 0.1)])
        old = _places(track for track in tracks if track.from_the_start)
        dice = self.search.detect(shot, regions, old, calm=not len(regions))

        # Once the last die has stopped, a second look finds any that the quick one missed.
        rolled_at = self.cover.rolled_at
        stopped = max([rolled_at, *(t.rest.since for t in new if t.counts)])
        flying = any(t.state == "moving" and t.counts and not t.in_sight for t in tracks)
        if sweep := stopped >= self._swept_at and not flying and rolled_at < self._previous_time:
            self._swept_at = shot.time
        unclear = _places(t for t in fresh if t.rest.seconds and not t.rest.plain)
        return _best_of_each(
            dice + self.search.look_closer(shot, boxes.scaled(unclear, 0.1), sweep)
        )

    def _renew(self, strangers: Sequence[Die]) -> None:
        """Starts and ends tracks, so that no two lie on one die."""
        whole = [t for t in self.tracks if t.in_sight and (t.number or t.convincing)]
        places = boxes.scaled(boxes_of(track.rest.die for track in whole), 0.9)
        doubles = [whole[at] for at in _repeats(places) if not whole[at].number]
        # Half a die, beside a finger, is no second die.
        parts = boxes.within(boxes_of(strangers), places)
        self.tracks = [t for t in self.tracks if t.matters(self.shot.time) and t not in doubles]
        self.tracks += [
            Track(die, self.shot, self.cover, self._previous_time)
            for die, part in zip(strangers, parts, strict=True)
            if not part
        ]


def _match(tracks: Sequence[Track], dice: Sequence[Die]) -> dict[Track, Die]:
    """Nearest first. A track that is still hidden counts as a width further off."""
    apart = boxes.widths_apart(_places(tracks)[:, None], boxes_of(dice))
    near = np.argwhere(apart < np.array([track.reach for track in tracks])[:, None]).tolist()
    hidden = [track.state == "hidden" and not track.in_sight for track in tracks]
    return cheapest_pairs({(tracks[t], dice[d]): apart[t, d] + hidden[t] for t, d in near})


def _best_of_each(dice: Sequence[Die]) -> list[Die]:
    ranked = sorted(dice, key=lambda die: -die.belief * die.confidence)
    repeats = _repeats(boxes_of(ranked))
    return [die for at, die in enumerate(ranked) if at not in repeats]


def _repeats(xyxy: Floats) -> list[int]:
    """The indices of the boxes that lie on an earlier one."""
    return list(np.flatnonzero(np.tril(boxes.iou(xyxy, xyxy) > 0.45, -1).any(axis=1)))


def _places(tracks: Iterable[Track]) -> Floats:
    return np.array([track.rest.box for track in tracks]).reshape(-1, 4)
