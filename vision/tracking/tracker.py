"""Takes each frame through the steps: steady, detect, find cover, follow, report."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from vision import boxes
from vision.arrays import Floats
from vision.finder import Finder
from vision.reading import Die, boxes_of
from vision.sources import Frame
from vision.tracking.cover import Cover
from vision.tracking.furniture import Furniture
from vision.tracking.matching import match
from vision.tracking.reporter import Reporter
from vision.tracking.scene import Scene
from vision.tracking.search import Search
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track
from vision.tracking.view import View

WHOLE_PICTURE = (0, 0, 1, 1)
LEAST_AREA_PX = 64
IDLE_STEP_S = 0.09  # a still table is looked at only ten times a second
BLACK = 24  # the level of the picture's brightest part


class Tracker:
    """Give it each frame of one camera, in order."""

    def __init__(self, finder: Finder) -> None:
        self.finder = finder  # may be changed, with the dice on the table still known
        self.tracks: list[Track] = []
        self.shot: Shot | None = None
        self.still = False  # nothing changed in the last frame
        self._area_xyxy: list[int] = []

    @property
    def dice(self) -> list[tuple[int | None, Die]]:
        """What is in sight now, each with its number once it has been part of a scene."""
        shown = (t for t in self.tracks if t.in_sight and t.rest.looks > 1)
        return [
            (track.number, self.shot.in_frame(track.rest.die))
            for track in shown
            if self.shot and (track.number or track.counts)
        ]

    def scenes(self, frames: Iterable[Frame]) -> Iterator[Scene]:
        """Those of a whole recording."""
        yield from filter(None, map(self.watch, frames))
        yield from self.finish()

    def watch(self, frame: Frame, area: Sequence[float] = WHOLE_PICTURE) -> Scene | None:
        """Only `area` is watched: its left, top, right and bottom, in shares of the picture."""
        left, top, right, bottom = xyxy = _pixels(area, frame)
        picture, corner = frame.picture[top:bottom, left:right], np.array([left, top])
        if self.shot and self._idle and frame.time - self.shot.time < IDLE_STEP_S:
            return None
        if picture[::16, ::16].max() < BLACK and picture[::4, ::4].max() < BLACK:
            self.still = True
            return None  # which leaves a gap in the frames
        if xyxy != self._area_xyxy or not self.shot:
            self._area_xyxy = xyxy
            self._begin(Shot(frame, picture, corner, np.eye(3)))
        assert self.shot
        previous_time = self.shot.time
        self.shot = shot = self.view.take(frame, picture, corner, self.cover.mask)
        self._follow(shot, previous_time)
        if self.cover.upset or shot.time - self._looked_at > THRESHOLDS.not_looking_s:
            self.reporter.lose_sight(shot.time)
        if not self.cover.blocked:
            self._looked_at = shot.time
        self._furniture.sort_out(self.tracks, shot.time)
        return self._noted(self.reporter.report(self.tracks, shot))

    def finish(self) -> Iterator[Scene]:
        """The scenes that were waiting when the frames ended."""
        if self.shot:
            self._furniture.sort_out(self.tracks, self.shot.time, ended=True)
            while scene := self._noted(self.reporter.finish(self.tracks, self.shot)):
                yield scene

    @property
    def _idle(self) -> bool:
        unsettled = (t.state == "moving" or (t.number is None and t.counts) for t in self.tracks)
        return self.still and not any(unsettled) and not self.cover.mask.any()

    def _begin(self, first: Shot) -> None:
        self.shot, self.tracks, self._looked_at = first, [], first.time
        self._swept_at = -np.inf
        self.view = View(first.picture)
        self.cover = Cover(self.view)
        self.reporter = Reporter(self.cover)
        self._search = Search(self.finder, max(first.picture.shape))
        self._furniture = Furniture(first)

    def _follow(self, shot: Shot, previous_time: float) -> None:
        tracks = [track for track in self.tracks if track.state != "gone"]
        places = _places(tracks)
        stirred = boxes.shared_area(places, self.view.changed_xyxy).any(axis=1)
        for track, changed in zip(tracks, stirred, strict=True):
            track.look(shot, changed or (track.number is None and not track.furniture))
        self.view.dismiss(_places(t for t in tracks if t.exactly_as_it_lay), shot.time)
        self.still = self.view.changed_at < shot.time
        dice = self._detect(shot, tracks)
        pairs = match(tracks, dice)

        seen = [t for t in tracks if t.in_sight and (t.number or t.furniture or t.convincing)]
        unseen = [t for t in tracks if t.number and not t.in_sight and t not in pairs]
        plain = boxes_of(die for die in dice if die.counted)
        in_sight = np.vstack([_places(seen), plain])
        self.cover.update(shot.time, in_sight, _places(unseen), self._search.die_px)
        for track in tracks:
            track.follow(pairs.get(track), shot, self.cover, previous_time)
        self._renew(shot, [die for die in dice if die not in pairs.values()], previous_time)

    def _renew(self, shot: Shot, strangers: Sequence[Die], previous_time: float) -> None:
        """Starts and ends tracks, so that no two lie on one die."""
        # Half a die, beside a finger, is no second die.
        whole = [t for t in self.tracks if t.in_sight and (t.number or t.convincing)]
        places = boxes.scaled(_places(whole), 0.9)
        twice = np.tril(boxes.iou(places, places) > 0.5, -1).any(axis=1)
        doubles = [t for t, again in zip(whole, twice, strict=True) if again and not t.number]
        parts = boxes.within(boxes_of(strangers), places)
        self.tracks = [t for t in self.tracks if t.matters(shot.time) and t not in doubles] + [
            Track(die, shot, self.cover, previous_time)
            for die, part in zip(strangers, parts, strict=True)
            if not part
        ]

    def _detect(self, shot: Shot, tracks: Sequence[Track]) -> list[Die]:
        """Where the picture has changed, and wherever a die is new or may have moved."""
        new = [t for t in tracks if t.number is None and t.in_sight and not t.furniture]
        fresh = [t for t in new if shot.time - t.rest.touched_at < THRESHOLDS.pause_s]
        missed = [t for t in self.tracks if not t.in_sight and t.sought(shot.time)]
        regions = np.vstack([self.view.changed_xyxy, boxes.scaled(_places(fresh + missed), 0.1)])
        old = _places(track for track in tracks if track.from_the_start)
        self._search.finder = self.finder
        dice = self._search.detect(shot, regions, old, calm=self.still and not fresh + missed)

        # Once the last die has stopped, a second look finds any that the quick one missed.
        stopped = max((t.rest.since for t in new if t.counts), default=-np.inf)
        flying = any(t.state == "moving" and t.counts and not t.in_sight for t in tracks)
        if sweep := stopped > self._swept_at and not flying:
            self._swept_at = shot.time
        unclear = [t for t in fresh if t.rest.seconds and not t.rest.plain]
        closer = self._search.look_closer(shot, boxes.scaled(_places(unclear), 0.1), sweep)
        return _better_of(dice, closer)

    def _noted(self, scene: Scene | None) -> Scene | None:
        if scene and self.shot:
            new = [d for d in scene.dice if d.motion in ("tumbled", "placed") and d.die.sure]
            if len(new) > 1 or any(resting.motion == "tumbled" for resting in new):
                self._search.learn(boxes_of(resting.die for resting in new))
            self._furniture.note_scene(self.shot, self._search.landed_px)
        return scene


def _better_of(quick: Sequence[Die], closer: Sequence[Die]) -> list[Die]:
    """One detection of each die."""
    dice = sorted([*quick, *closer], key=lambda die: -die.belief * die.confidence)
    same = boxes.iou(boxes_of(dice), boxes_of(dice)) > 0.45
    return [die for at, die in enumerate(dice) if not same[at, :at].any()]


def _places(tracks: Iterable[Track]) -> Floats:
    return np.reshape([track.rest.box for track in tracks], (-1, 4))


def _pixels(area: Sequence[float], frame: Frame) -> list[int]:
    """Never so few that there is nothing to look at."""
    size = np.array(frame.picture.shape[1::-1])
    high = np.maximum(np.multiply(area[2:], size), np.minimum(size, LEAST_AREA_PX))
    low = np.clip(np.multiply(area[:2], size), 0, np.maximum(high - LEAST_AREA_PX, 0))
    return [round(edge) for edge in (*low, *high)]
