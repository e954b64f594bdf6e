"""What hides the table: a hand, a cup, something before the lens, or the dark.

Cover is a large thing that has sharp edges or has put dice out of sight. Once it has lain still for
long enough, it counts as table, until what lay beneath it shows again.
"""

import cv2
import numpy as np

from vision.arrays import Floats
from vision.geometry import boxes
from vision.tracking import thumbnails
from vision.tracking.things import Things
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.view import View

SUDDEN_LIGHT, SHARP = 0.25, 0.15  # in log brightness
LEARNING_S = 0.6


class Cover:
    def __init__(self, view: View) -> None:
        self._view = view
        self.table = view.now.copy()  # without its dice, and in the light of the first frame
        self._beneath = view.now.copy()  # the table without the things that came to count as it
        self._light: Floats = np.zeros(3, np.float32)
        self.mask = np.zeros(view.now.shape[:2], bool)
        self._covered_at = np.full(self.mask.shape, -1e9)
        self._bare_at = np.full(self.mask.shape, -1e9)  # just before it was last covered
        self._moved_at = np.full(self.mask.shape, -1e9)
        self._updated_at = -np.inf
        self._stirring = self.moving = self.mask
        self._die_px = 1.0
        self._unblocked_at = -np.inf
        self.moved_at = -np.inf
        self.rolled_at = -np.inf  # when a thing too blurred to detect last moved
        self.upset = False  # the last frame was changed all over

    @property
    def blocked(self) -> bool:
        return bool(np.count_nonzero(self.mask) > THRESHOLDS.blocked * self.mask.size)

    def idle(self, now: float) -> bool:
        return now - self._view.changed_at > THRESHOLDS.idle_s and not self.mask.any()

    def share(self, box: Floats, since: float | None = None) -> float:
        """How much of a box on the table is covered, or has been since that time."""
        region = self._view.region(box)
        part = self.mask[region] if since is None else self._covered_at[region] >= since
        return int(np.count_nonzero(part)) / max(part.size, 1)

    def bare_at(self, box: Floats) -> float:
        """When cover last came over most of a box on the table."""
        times = np.sort(self._bare_at[self._view.region(box)], axis=None)
        return float(times[len(times) // 2]) if len(times) else -np.inf

    def look_for_rolling(self, still_xyxy: Floats) -> None:
        """Notes if a small thing moves clear of all cover. A fast die is too blurred to detect."""
        if not self._stirring.any():
            return
        near = thumbnails.grown(self._covered_at > self._updated_at - 0.2, 1.5 * self._die_px)
        free = self._stirring & ~near & ~self._view.mask(boxes.scaled(still_xyxy, 1.3))
        widths = boxes.sizes_wh(boxes.of_blobs(free)) / self._die_px
        if ((widths.min(axis=1) > 0.45) & (widths.max(axis=1) < 6)).any():
            self.rolled_at = self._updated_at

    def update(self, time: float, seen_xyxy: Floats, unseen_xyxy: Floats, die_px: float) -> None:
        """Takes the boxes of the dice in sight, and of those that should be and are not."""
        view = self._view
        beyond = thumbnails.relit(view.now, -self._light)
        self.table, self._beneath = (view.realigned(m, beyond) for m in (self.table, self._beneath))
        elapsed, self._die_px = time - self._updated_at, die_px * view.zoom
        self._stirring = self.moving = np.zeros_like(self.mask)
        self.upset = False
        pause = THRESHOLDS.idle_s if self.idle(time) else LEARNING_S / 3
        if view.changed_at < time and elapsed < pause:
            self._covered_at[self.mask] = time
            return
        self._updated_at = time
        moving = self._find_movement(time)
        dice, around = (view.mask(boxes.scaled(seen_xyxy, by)) for by in (1.1, 2))
        now = self._evenly_lit(dice_missing=len(unseen_xyxy) > len(seen_xyxy))
        original = ~thumbnails.grown(thumbnails.differs(now, self._beneath), self._die_px / 2)
        uncovered = thumbnails.grown(original & self.mask, self._die_px / 2)
        cv2.copyTo(self._beneath, uncovered.view(np.uint8), self.table)
        things = Things(now, self.table, dice, around, self._die_px)
        self._stirring = things.solid & thumbnails.grown(moving, 1)
        unseen = view.mask(boxes.scaled(unseen_xyxy, 0.5))
        before, self.mask = self.mask, self._find_cover(time, now, things, unseen)
        self._bare_at[self.mask & ~before] = time
        if not (self.blocked and dice.any() and self.mask[around].mean() > THRESHOLDS.holding):
            self._unblocked_at = time
        elif time - self._unblocked_at > THRESHOLDS.pause_s:  # dice lie on it, so it is the table
            self.table, self.mask, self.upset = now, np.zeros_like(dice), True
        self._covered_at[self.mask] = time
        if self.mask.any():
            self.moved_at = float(self._moved_at[self.mask].max())
        bare = ~(thumbnails.grown(self.mask, self._die_px) | around | self._stirring)
        if self.mask.any():  # a hand's shadow, once learnt, would leave a bright patch behind
            bare &= things.shade > -thumbnails.VISIBLE
        weight = min(0.5, elapsed / LEARNING_S)
        for memory, where in (self.table, bare), (self._beneath, bare & original):
            cv2.accumulateWeighted(now, memory, weight, where.view(np.uint8))

    def _find_movement(self, time: float) -> Floats:
        now, before = self._view.now, self._view.previous
        step = cv2.cvtColor(now - before, cv2.COLOR_BGR2GRAY)
        moving: Floats = np.abs(thumbnails.without_bands(step)) > thumbnails.VISIBLE
        self.moving = moving & thumbnails.differs(now, before)
        self._moved_at[self.moving] = time
        return moving

    def _evenly_lit(self, dice_missing: bool) -> Floats:
        """A sudden change is no change of light if it leaves a part out, or takes the dice."""
        now = self._view.now
        if not self.blocked:
            light = thumbnails.light(now, self.table, ~self.mask)
            self.upset = bool(np.abs(light - self._light).max() > SUDDEN_LIGHT)
            left_out = np.abs(now[::5, ::5] - self.table[::5, ::5] - light) > SUDDEN_LIGHT
            if not (self.upset and (dice_missing or left_out.any(axis=2).mean() > 0.2)):
                self._light = light
        return thumbnails.relit(now, -self._light)

    def _find_cover(self, time: float, now: Floats, things: Things, unseen: Floats) -> Floats:
        cover = np.zeros_like(self.mask)
        for outline in things.outlines():
            patch = cv2.drawContours(np.zeros(cover.shape, np.uint8), [outline], 0, (1,), -1) > 0
            if (patience := self._patience(now, things, outline, patch, unseen)) is None:
                continue
            if time - self._moved_at[patch].max() < patience:
                cover |= patch
            else:
                self.table[patch] = now[patch]
        return things.bridged(cover)

    def _patience(
        self, now: Floats, things: Things, outline: Floats, patch: Floats, unseen: Floats
    ) -> float | None:
        """How long a patch must lie still to count as table. None if it is only light."""
        hides_dice, inside = (patch & unseen).any(), things.inside(outline)
        if patch.mean() > THRESHOLDS.blocked or not inside.any():
            return np.inf if hides_dice else THRESHOLDS.patience_s
        if self._vacated(now, outline[inside, 0], patch):
            return 0
        strong = things.strong(patch)
        if not (things.sharp(patch) or (hides_dice and strong)):
            return None
        if hides_dice:
            return THRESHOLDS.hiding_s if strong else THRESHOLDS.lingering_s
        if inside.all() or things.oblong(outline, patch):
            return THRESHOLDS.lost_s
        if not strong:
            return THRESHOLDS.patience_s
        return THRESHOLDS.lingering_s if things.reaches_in(outline) else THRESHOLDS.lost_s

    def _vacated(self, now: Floats, border_xy: Floats, patch: Floats) -> bool:
        """Its border has lost its edges, and not only those of a pattern that goes on beside it."""
        (x, y), beside = border_xy.T, thumbnails.grown(patch, 8) & ~thumbnails.grown(patch, 3)
        was, is_now = thumbnails.edges(self.table, 2), thumbnails.edges(now, 2)
        return bool(was[y, x].mean() > SHARP + max(is_now[y, x].mean(), 1.3 * was[beside].mean()))
