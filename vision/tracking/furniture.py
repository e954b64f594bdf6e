"""What has never moved is probably furniture: a keyboard, a board's print, the lid of the box."""

from collections.abc import Sequence

import numpy as np

from vision.detection.reading import UNMISTAKABLE
from vision.geometry import boxes
from vision.tracking.steadier import Shot
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track

LARGE = 0.2  # of the picture's shorter side


class Furniture:
    def __init__(self, first: Shot) -> None:
        self._first = self._last_scene = first.in_grey()
        self._landed_px: float | None = None

    def note_scene(self, shot: Shot, landed_px: float | None) -> None:
        self._last_scene, self._landed_px = shot.in_grey(), landed_px

    def sort_out(self, tracks: Sequence[Track], now: float, ended: bool = False) -> None:
        """Marks the furniture among the tracks that are in no scene yet."""
        new = [track for track in tracks if not track.number and track.rested_at is not None]
        for track in (track for track in new if track.rested_at == now):
            known = np.reshape([other.rest.box for other in tracks if other.number], (-1, 4))
            if not boxes.within(track.rest.box[None], known).item():
                track.from_the_start = _lay_there(track, self._first)
                track.furniture = track.from_the_start or self._came_with_other_things(track)
        old = [track for track in new if track.from_the_start]
        plain = [t for t in old if t.rest.die.sure and t.rest.die.belief > UNMISTAKABLE]
        if self._last_scene is self._first and plain:
            landed = [t for t in new if t.counts and not t.from_the_start]
            if die_px := self._size_of_old_dice(plain, landed, ended):
                alike = [t for t in old if t.rest.die.counted and _alike(_px(t), die_px)]
                cluttered = 2 * len(plain) <= len(alike)
                for track in alike:
                    track.furniture = cluttered and track not in plain

    def _came_with_other_things(self, track: Track) -> bool:
        if self._landed_px and not _alike(_px(track), self._landed_px) and not track.rolled:
            return _px(track) > self._landed_px or not track.rest.die.sure
        return not track.rest.die.sure and _lay_there(track, self._last_scene)

    def _size_of_old_dice(
        self, plain: Sequence[Track], landed: Sequence[Track], ended: bool
    ) -> float | None:
        """Several small things pass for dice. A lone or large one must wait for better proof."""
        small = [t for t in plain if _px(t) < LARGE * min(self._first.picture.shape[:2])]
        if len(small) > 1:
            return _median_px(small)
        if landed:
            die_px = _median_px(landed)
            return die_px if any(_alike(_px(track), die_px) for track in plain) else None
        taken = [track for track in plain if ended or track.state == "gone"]
        return _median_px(taken) if taken else None


def _median_px(tracks: Sequence[Track]) -> float:
    return float(np.median([_px(track) for track in tracks]))


def _px(track: Track) -> float:
    return float(boxes.sides(track.rest.box))


def _alike(first_px: float, second_px: float) -> bool:
    return 1 / THRESHOLDS.other_size < first_px / second_px < THRESHOLDS.other_size


def _lay_there(track: Track, earlier: Shot) -> bool:
    return track.rest.patch.find(earlier, track.rest.box)[0] > THRESHOLDS.same_look
