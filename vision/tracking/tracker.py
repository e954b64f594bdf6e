"""Frames in, scenes out."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

import numpy as np

from vision.arrays import Picture
from vision.detection.detector import Detector
from vision.detection.reading import Die, boxes_of
from vision.media import Frame
from vision.tracking.follower import Follower
from vision.tracking.furniture import Furniture
from vision.tracking.reporter import Reporter
from vision.tracking.scene import Scene
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.timing import Timing

WHOLE_PICTURE = (0, 0, 1, 1)
LEAST_AREA_PX = 64
BLACK = 24  # the level of the picture's brightest part
STEADY_S = 0.5
Activity: TypeAlias = Literal["waiting", "hand", "reading", "blind"]


class Tracker:
    """Give it each frame of one camera, in order."""

    def __init__(self, detector: Detector) -> None:
        self.detector = detector  # may be changed, with the dice on the table still known
        self.follower: Follower | None = None
        self.reason = ""  # for the latest decision
        self.still = False  # nothing changed in the last frame
        self.activity: Activity = "waiting"
        self._active_at = 0.0
        self._area_xyxy: list[int] = []

    @property
    def dice(self) -> list[tuple[int | None, Die]]:
        """What is in sight now, each with its number once it has been part of a scene."""
        if not (follower := self.follower):
            return []
        shown = (t for t in follower.tracks if t.in_sight and t.rest.looks > 1)
        return [
            (t.number or None, follower.shot.in_frame(t.rest.die))
            for t in shown
            if t.number or t.counts
        ]

    def scenes(self, frames: Iterable[Frame]) -> Iterator[Scene]:
        """Those of a whole recording."""
        yield from filter(None, map(self.watch, frames))
        yield from self.finish()

    def watch(self, frame: Frame, area: Sequence[float] = WHOLE_PICTURE) -> Scene | None:
        """Only `area` is watched: its left, top, right and bottom, in shares of the picture."""
        if self.follower and _can_rest(self.follower, frame.time):
            return None
        left, top, right, bottom = xyxy = _pixels(area, frame)
        shot = Shot(frame, frame.picture[top:bottom, left:right], np.array([left, top]), np.eye(3))
        if _black(shot.picture):  # which leaves a gap in the frames
            self.still, self.reason = True, "the picture is black"
            self.activity = "blind"
            return None
        other_dice = (
            self.follower and self.follower.search.detector.classes != self.detector.classes
        )
        if not self.follower or other_dice or xyxy != self._area_xyxy:
            self._area_xyxy, self.follower = xyxy, Follower(self.detector, shot)
            self._reporter = Reporter(Timing(self.follower.cover, frame.time), self.follower.arms)
            self._furniture = Furniture(shot)
        follower = self.follower
        follower.search.detector = self.detector
        follower.follow(shot)
        self._furniture.sort_out(follower.tracks, frame.time)
        scene = self._reporter.report(follower.tracks, follower.shot)
        self.still, self.reason = follower.still, self._reporter.reason
        self._note_activity(follower, bool(scene))
        if scene:
            self._learn_from(scene, follower)
        return scene

    def finish(self) -> Iterator[Scene]:
        """The scenes that were waiting when the frames ended."""
        if follower := self.follower:
            for track in follower.tracks:
                if track.state == "moving" and track.in_sight and track.rest.looks > 1:
                    track.settle(follower.shot.time)
            self._furniture.sort_out(follower.tracks, follower.shot.time, ended=True)
            while scene := self._reporter.report(follower.tracks, follower.shot, ended=True):
                self._learn_from(scene, follower)
                yield scene

    def _note_activity(self, follower: Follower, reported: bool) -> None:
        """It holds for a moment, so that it does not flicker. A cup that stands is no hand."""
        now, cover = follower.shot.time, follower.cover
        seen: Activity
        if cover.blocked:
            seen = "blind"
        elif any(t.in_sight and t.counts and not (t.number or t.handled) for t in follower.tracks):
            seen = "reading"
        elif now == cover.moved_at or any(t.state == "hidden" for t in follower.tracks):
            seen = "hand"
        else:
            seen = "waiting"
        if reported or seen in (self.activity, "reading") or now - self._active_at > STEADY_S:
            self.activity, self._active_at = seen, now

    def _learn_from(self, scene: Scene, follower: Follower) -> None:
        came = [d for d in scene.dice if d.motion not in ("untouched", "found") and d.die.sure]
        follower.search.note(boxes_of(resting.die for resting in came))
        new = [resting for resting in came if resting.motion in ("tumbled", "placed")]
        if len(new) > 1 or any(resting.motion == "tumbled" for resting in new):
            follower.search.learn(boxes_of(resting.die for resting in new))
        self._furniture.note_scene(follower.shot, follower.search.landed_px)


def _can_rest(follower: Follower, now: float) -> bool:
    """A table on which nothing happens needs only some of the frames."""
    unsettled = (t.state == "moving" or (not t.number and t.counts) for t in follower.tracks)
    soon = 0 < now - follower.shot.time < THRESHOLDS.rest_s
    return soon and follower.still and not any(unsettled) and not follower.cover.mask.any()


def _black(picture: Picture) -> bool:
    """The coarse look saves time, and the fine one finds dice on a black cloth."""
    return all(picture[::step, ::step].max() < BLACK for step in (64, 4))


def _pixels(area: Sequence[float], frame: Frame) -> list[int]:
    """Never so few that there is nothing to look at."""
    size = np.array(frame.picture.shape[1::-1])
    high = np.maximum(np.multiply(area[2:], size), np.minimum(size, LEAST_AREA_PX))
    low = np.clip(np.multiply(area[:2], size), 0, np.maximum(high - LEAST_AREA_PX, 0))
    return [round(edge) for edge in (*low, *high)]
