"""Whether a scene is due. A hand that comes early can delay one, but never lose it."""

import math
from collections.abc import Sequence

from vision.tracking.cover import Cover
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track

DUE = ""


class Timing:
    def __init__(self, cover: Cover, start: float) -> None:
        self._cover = cover
        self._now = self._looked_at = start
        self._spun_at = self._covered_at = self._blind_at = -math.inf
        self._held = False  # dice show on a palm, or on a card that is not yet let go
        self._smeared = False  # something that moves may be a die, though it does not count yet
        self.after_gap = False  # nobody was looking, and the table has not been checked since

    def watch(self, tracks: Sequence[Track], now: float) -> None:
        self._now = now
        if self._cover.upset or now - self._looked_at > THRESHOLDS.not_looking_s:
            self.after_gap, self._blind_at = True, now
        if not self._cover.blocked:
            self._looked_at = now
        if self._cover.mask.any():
            self._covered_at = now
        self._held = any(t.in_sight and t.rest.plain and not t.rest.on_table for t in tracks)
        self._smeared = any(t.state == "moving" and t.in_sight and t.rest.looks > 1 for t in tracks)
        if any(track.state == "moving" and track.counts for track in tracks):
            self._spun_at = now

    def reason_to_wait(self, arrivals: Sequence[Track], reported: Sequence[Track]) -> str:
        if arrivals:
            return self._wait_for_arrivals(arrivals, reported)
        if left_at := [track.left_at for track in reported if track.state == "gone"]:
            return self._wait_for_departures(self._now - max(left_at))
        in_the_open = self._now - max(self._blind_at, self._covered_at) > THRESHOLDS.pause_s
        if in_the_open or self._now - self._blind_at > THRESHOLDS.patience_s:
            self.after_gap = False
        return "the view is blocked" if self._cover.blocked else "no die has come to rest, or left"

    def _wait_for_arrivals(self, arrivals: Sequence[Track], reported: Sequence[Track]) -> str:
        now, last = self._now, max(track.rest.since for track in arrivals)
        if now == self._spun_at and now - last < THRESHOLDS.spinning_s:
            return "a die is still moving"
        if (
            now - self._cover.rolled_at < THRESHOLDS.rest_s
            and now - last < THRESHOLDS.spinning_s / 2
        ):
            return "something is still rolling"
        if now - last >= THRESHOLDS.patience_s:
            return DUE
        if any(t.state == "resting" and not t.in_sight for t in (*arrivals, *reported)):
            return "a die may have moved again"
        if any(track.taken and track.landed for track in arrivals):
            return DUE
        paused = now - max(last, self._cover.rolled_at) >= THRESHOLDS.pause_s
        if not paused and (self._smeared or not all(t.rest.die.sure for t in arrivals)):
            return "a face is unclear"
        return self._wait_for_hands(arrivals, reported, paused)

    def _wait_for_hands(
        self, arrivals: Sequence[Track], reported: Sequence[Track], paused: bool
    ) -> str:
        if self._held and all(track.handled for track in arrivals):
            return "other dice are still held"
        no_hand = self._now - self._covered_at > THRESHOLDS.lost_s
        if no_hand or self._now - self._cover.moved_at >= THRESHOLDS.pause_s:
            return DUE
        if any(track.touched(self._cover) for track in arrivals):
            return "a hand is at the dice"
        if all(t.handled for t in arrivals) and any(t.state == "hidden" for t in reported):
            return "a hand is over other dice"
        return DUE if paused else "a hand is moving, and may uncover more"

    def _wait_for_departures(self, waited: float) -> str:
        """Nobody is waiting for this scene, and the dice may be on their way somewhere."""
        if self._cover.blocked:
            return "the view is blocked"
        if self._now - max(self._spun_at, self._cover.rolled_at) < THRESHOLDS.pause_s:
            return "a die is still moving"
        no_hand = min(waited, self._now - self._covered_at) > THRESHOLDS.lost_s
        return DUE if no_hand or waited >= THRESHOLDS.patience_s else "dice are being picked up"
