"""What hides the table: a hand, a cup, something before the lens, or the dark.

Cover is a large patch that differs from the remembered table in more than its shade, and that has
a sharp outline or has put dice out of sight.
"""

import cv2
import numpy as np

from vision import boxes
from vision.arrays import Floats
from vision.tracking import thumbnails
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.view import SLACK_PX, View

# In log brightness.
BRIGHTER, RECOLOURED, DEEPEST_SHADOW, SUDDEN_LIGHT = 0.2, 0.14, -1.3, 0.25
EDGE, SHARP = 0.2, 0.22  # across three pixels, and across five
LEARNING_S = 0.6


class Cover:
    def __init__(self, view: View) -> None:
        self._view = view
        self._table = view.now.copy()  # without its dice, and in the light of the first frame
        self._light: Floats = np.zeros(3, np.float32)
        self.mask = np.zeros(view.now.shape[:2], bool)
        self._covered_at = np.full(self.mask.shape, -1e9)
        self._bare_at = np.full(self.mask.shape, -1e9)  # just before it was last covered
        self._moved_at = np.full(self.mask.shape, -1e9)
        self._updated_at = -np.inf
        self._stirring = self.mask
        self._die_px = 1.0
        self._unblocked_at = -np.inf
        self.upset = False  # the last frame was changed all over

    @property
    def blocked(self) -> bool:
        return bool(np.count_nonzero(self.mask) > THRESHOLDS.blocked * self.mask.size)

    def share(self, box: Floats, since: float | None = None) -> float:
        """How much of a box on the table is covered, or has been since that time."""
        region = self._view.region(box)
        part = self.mask[region] if since is None else self._covered_at[region] >= since
        return int(np.count_nonzero(part)) / max(part.size, 1)

    def bare_at(self, box: Floats) -> float:
        """When cover last came over most of a box on the table."""
        times = np.sort(self._bare_at[self._view.region(box)], axis=None)
        return float(times[len(times) // 2]) if len(times) else -np.inf

    def something_rolls(self, still_xyxy: Floats) -> bool:
        """Whether a small thing moves clear of all cover. A fast die is too blurred to detect."""
        if not self._stirring.any():
            return False
        near = thumbnails.grown(self._covered_at > self._updated_at - 0.2, 1.5 * self._die_px)
        free = self._stirring & ~near & ~self._view.mask(boxes.scaled(still_xyxy, 1.3))
        widths = boxes.sizes_wh(boxes.of_blobs(free)) / self._die_px
        return bool(((widths.min(axis=1) > 0.45) & (widths.max(axis=1) < 6)).any())

    def update(self, time: float, seen_xyxy: Floats, unseen_xyxy: Floats, die_px: float) -> None:
        """Takes the boxes of the dice in sight, and of those that should be and are not."""
        view = self._view
        self._table = view.realigned(self._table, thumbnails.relit(view.now, -self._light))
        elapsed, self._die_px = time - self._updated_at, die_px * view.zoom
        self._stirring, self.upset = np.zeros_like(self.mask), False
        if view.changed_at < time and elapsed < LEARNING_S / 3:
            self._covered_at[self.mask] = time
            return
        self._updated_at = time
        moving = self._find_movement(time)
        dice, around = (view.mask(boxes.scaled(seen_xyxy, by)) for by in (1.1, 2))
        now = self._evenly_lit(dice_missing=len(unseen_xyxy) > len(seen_xyxy))
        shade, recoloured = thumbnails.shading(now, self._table)
        shade = thumbnails.without_bands(shade)
        solid = _solid(shade, recoloured)
        self._stirring = solid & thumbnails.grown(moving, 1)
        solid |= _outlined(shade, recoloured, around, self._die_px)
        unseen = view.mask(boxes.scaled(unseen_xyxy, 0.5))
        before, self.mask = self.mask, self._find_cover(time, now, solid, dice, unseen)
        self._bare_at[self.mask & ~before] = time
        if not (self.blocked and dice.any() and self.mask[around].mean() > THRESHOLDS.holding):
            self._unblocked_at = time
        elif time - self._unblocked_at > THRESHOLDS.pause_s:  # dice lie on it, so it is the table
            self._table, self.mask, self.upset = now, np.zeros_like(dice), True
        self._covered_at[self.mask] = time
        bare = ~(thumbnails.grown(self.mask, self._die_px) | around | self._stirring)
        if self.mask.any():  # a hand's shadow, once learnt, would leave a bright patch behind
            bare &= shade > -thumbnails.VISIBLE
        cv2.accumulateWeighted(now, self._table, min(1, elapsed / LEARNING_S), bare.view(np.uint8))

    def _find_movement(self, time: float) -> Floats:
        now, before = self._view.now, self._view.previous
        step = cv2.cvtColor(now - before, cv2.COLOR_BGR2GRAY)
        moving: Floats = np.abs(thumbnails.without_bands(step)) > thumbnails.VISIBLE
        self._moved_at[moving & thumbnails.differs(now, before)] = time
        return moving

    def _evenly_lit(self, dice_missing: bool) -> Floats:
        """A sudden change all over that takes the dice with it is no change of light."""
        now = self._view.now
        if not self.blocked:
            light = thumbnails.light(now, self._table, ~self.mask)
            self.upset = bool(np.abs(light - self._light).max() > SUDDEN_LIGHT)
            if not (self.upset and dice_missing):
                self._light = light
        return thumbnails.relit(now, -self._light)

    def _find_cover(
        self, time: float, now: Floats, solid: Floats, dice: Floats, unseen: Floats
    ) -> Floats:
        solid = (solid & ~dice).astype(np.uint8)
        width = int(np.clip(self._die_px / 2, 3, 11)) | 1
        finger = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
        solid = cv2.morphologyEx(solid, cv2.MORPH_CLOSE, thumbnails.THREE)
        solid = cv2.morphologyEx(solid, cv2.MORPH_OPEN, finger)
        gap = np.ones((int(1.6 * self._die_px) | 1,) * 2, np.uint8)
        solid |= dice & cv2.morphologyEx(solid, cv2.MORPH_CLOSE, gap)  # those on a palm
        cover = np.zeros_like(dice)
        for outline in cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            if self._large_enough(outline):
                patch = cv2.drawContours(np.zeros_like(solid), [outline], 0, (1,), -1) > 0
                patience = self._patience(now, outline, patch | dice, (patch & unseen).any())
                if patience and time - self._moved_at[patch].max() > patience:
                    self._table[patch] = now[patch]
                elif patience:
                    cover |= patch
        return cv2.morphologyEx(cover.view(np.uint8), cv2.MORPH_CLOSE, gap) > 0

    def _large_enough(self, outline: Floats) -> bool:
        """At the picture's edge a fingertip is, but not the sliver that a wobble leaves."""
        if not _inside(outline, self.mask).all():
            return bool(min(cv2.boundingRect(outline)[2:]) > self._die_px)
        least = min(THRESHOLDS.cover_area * self._die_px**2, self.mask.size / 10)
        return cv2.contourArea(outline) > least

    def _patience(self, now: Floats, outline: Floats, filled: Floats, hides_dice: bool) -> float:
        """How long a patch must lie still to count as table. 0 if it is no cover at all."""
        if cv2.contourArea(outline) > THRESHOLDS.blocked * filled.size:
            return np.inf if hides_dice else THRESHOLDS.patience_s
        points, inside = outline[:, 0], _inside(outline, filled)
        if not inside.any():
            return 0
        present, remembered = (
            thumbnails.sharpness(p, *points[inside].T) for p in (now, self._table)
        )
        if remembered > max(SHARP, present):
            self._moved_at[filled] = -1e9
            return 1e-3  # the place where something no longer is
        if hides_dice:
            return THRESHOLDS.hiding_s
        if present < SHARP:
            return 0
        arm = not inside.all() and not _oblong(outline, filled)
        return THRESHOLDS.lingering_s if arm else THRESHOLDS.lost_s


def _solid(shade: Floats, recoloured: Floats) -> Floats:
    """Where something other than a shadow lies on the table."""
    # Some tint is allowed in a shadow, which is lit by other lamps than the table is.
    tinted = recoloured > RECOLOURED - 0.15 * np.minimum(shade, 0)
    return np.asarray(tinted | (shade > BRIGHTER) | (shade < DEEPEST_SHADOW))


def _outlined(shade: Floats, recoloured: Floats, dice: Floats, die_px: float) -> Floats:
    """A hand of the table's colour differs from a shadow only by its sharp edges."""
    edges = cv2.morphologyEx(shade, cv2.MORPH_GRADIENT, thumbnails.THREE) > EDGE
    faint = (np.abs(shade) > thumbnails.VISIBLE) | (recoloured > RECOLOURED / 2)
    return np.asarray(faint & thumbnails.grown(edges & ~dice, die_px))


def _inside(outline: Floats, mask: Floats) -> Floats:
    """Which of its points are clear of the picture's edge."""
    last = np.subtract(mask.shape[::-1], SLACK_PX + 1)
    return np.asarray(((outline[:, 0] > SLACK_PX) & (outline[:, 0] < last)).all(axis=1))


def _oblong(outline: Floats, filled: Floats) -> bool:
    """Like a card or a scorepad at the picture's edge, and unlike a hand."""
    corners = cv2.boxPoints(cv2.minAreaRect(outline)).round().astype(np.int32)
    rectangle = cv2.fillConvexPoly(np.zeros(filled.shape, np.uint8), corners, (1,)) > 0
    return bool(filled[rectangle].mean() > 0.88)
