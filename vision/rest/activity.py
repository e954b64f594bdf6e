"""Where hands are and what is moving, judged on a thumbnail.

A hand is a large change from the remembered table that reaches in from the picture's edge and has
a sharp outline. Shadows, exposure and focus change no colours and draw no new outlines.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import boxes
from vision.arrays import Floats, Picture
from vision.finder import resized
from vision.sources import Frame

THUMBNAIL_PX = 192
VISIBLE_CHANGE = 0.16  # in log brightness
COLOUR_CHANGE = 0.14
DEEPEST_SHADOW = -0.9
SHARP_OUTLINE = 0.22
BECOMES_TABLE_S = 6.0  # a thing that lies still this long is part of the table
CARD_BECOMES_TABLE_S = 0.15


@dataclass(frozen=True)
class Activity:
    hands: Floats  # masks of the thumbnail
    left_lying: Floats  # hands or things that lay still so long that they count as table
    something_rolls: bool  # movement clear of any hand: a fast die is too blurred to locate
    changed_xyxy: Floats  # in the frame's pixels
    zoom: float

    def share(self, mask: Floats, box: Floats, grown: float = 1) -> float:
        """How much of a box, in the frame's pixels, a mask covers."""
        part = mask[_region(boxes.scaled(box, grown) * self.zoom)]
        return float(part.mean()) if part.size else 0


class ActivityMeter:
    def __init__(self, first: Frame) -> None:
        self._zoom = THUMBNAIL_PX / max(first.picture.shape)
        self._now = self._thumbnail(first.picture)
        # With its dice, and as it was before they came: the place a die has left is no hand.
        self._table = self._bare_table = self._now
        self._last_changed = np.zeros_like(self._now)
        self._moved_at = np.full(self._now.shape[:2], first.time)
        self._hands = self._left_lying = self._moving = np.zeros(self._now.shape[:2], bool)
        self._time = first.time
        self._changed: Floats = np.zeros((0, 4))

    def take(self, frame: Frame) -> Floats:
        """Boxes round whatever differs from when it was last in such a box."""
        previous, self._now, self._time = self._now, self._thumbnail(frame.picture), frame.time
        drifted = _strongest(self._now - self._last_changed) > VISIBLE_CHANGE / 2
        if np.count_nonzero(drifted) < 2:
            self._moving, self._changed = np.zeros_like(drifted), np.zeros((0, 4))
            return self._changed
        self._moving = _strongest(_difference(self._now, previous)) > VISIBLE_CHANGE
        self._moved_at[self._moving] = frame.time
        self._left_lying = self._left_lying & ~_grown(self._moving)
        blobs = boxes.padded(boxes.of_blobs(drifted), 1)
        for blob in blobs:
            self._last_changed[_region(blob)] = self._now[_region(blob)]
        self._changed = np.asarray(blobs / self._zoom)
        return self._changed

    def activity(self, dice_xyxy: Floats, die_px: float) -> Activity:
        if len(self._changed) or self._hands.any():
            self._hands = self._find_hands(self._mask(dice_xyxy, 1.15), die_px * self._zoom)
        rolls = bool(self._moving.any() and (self._moving & ~_grown(self._hands)).sum() > 2)
        return Activity(self._hands, self._left_lying, rolls, self._changed, self._zoom)

    def remember_table(self, dice_xyxy: Floats) -> None:
        """Takes the latest frame, apart from hands and what is near them, as the table."""
        near_hand = _grown(self._hands)
        self._table = self._updated(self._table, near_hand)
        self._bare_table = self._updated(self._bare_table, near_hand | self._mask(dice_xyxy, 1.8))

    def _updated(self, table: Floats, hidden: Floats) -> Floats:
        relit = self._now - _difference(self._now, table)
        return np.where(hidden[..., None], relit, self._now)

    def _mask(self, boxes_xyxy: Floats, grown: float) -> Floats:
        mask = np.zeros_like(self._hands)
        for box in boxes.scaled(boxes_xyxy, grown) * self._zoom:
            mask[_region(box)] = True
        return mask

    def _thumbnail(self, picture: Picture) -> Floats:
        """In log brightness, where a change of light is a sum. The offset calms dark noise."""
        small = cv2.GaussianBlur(resized(picture, self._zoom), (3, 3), 0)
        return np.log(small.astype(np.float32) + 20)

    def _find_hands(self, dice: Floats, die_px: float) -> Floats:
        solid = _solid(self._now, self._table) & _solid(self._now, self._bare_table) & ~dice
        width = int(np.clip(die_px * 0.5, 3, 11)) | 1
        finger = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))
        mask = cv2.morphologyEx(solid.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
        mask = cv2.morphologyEx(mask, cv2.MORPH_OPEN, finger)
        hands = np.zeros_like(solid)
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            x, y = outline[:, 0].T
            inside = (x > 0) & (y > 0) & (x < mask.shape[1] - 1) & (y < mask.shape[0] - 1)
            if inside.all() or cv2.contourArea(outline) < 3 * die_px**2:
                continue
            if inside.any() and not _has_outline(self._now, self._table, x[inside], y[inside]):
                continue
            region = cv2.drawContours(np.zeros_like(mask), [outline], 0, (1,), -1) > 0
            patience = CARD_BECOMES_TABLE_S if _oblong(outline, region | dice) else BECOMES_TABLE_S
            if self._time - self._moved_at[region].max() > patience:
                self._table = self._updated(self._table, ~region)
                self._left_lying = self._left_lying | region
            else:
                hands |= region
        return np.asarray(hands)


def _solid(now: Floats, table: Floats) -> Floats:
    """Where something other than a shadow lies on the table."""
    blue, green, red = cv2.split(_difference(now, table))
    low, high = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
    # Some tint is allowed in a shadow, which is lit by other lamps than the table is.
    recoloured = high - low > COLOUR_CHANGE - 0.3 * np.minimum(high, 0)
    return np.asarray(recoloured | (low > VISIBLE_CHANGE) | (high < DEEPEST_SHADOW))


def _oblong(outline: Floats, filled: Floats) -> bool:
    """Like a card or a scorepad at the picture's edge, and unlike a hand."""
    corners = cv2.boxPoints(cv2.minAreaRect(outline)).round().astype(np.int32)
    rectangle = cv2.fillConvexPoly(np.zeros(filled.shape, np.uint8), corners, (1,)) > 0
    return bool(filled[rectangle].mean() > 0.88)


def _grown(mask: Floats) -> Floats:
    return cv2.dilate(mask.astype(np.uint8), np.ones((15, 15), np.uint8)) > 0


def _region(box: Floats) -> tuple[slice, slice]:
    left, top, right, bottom = np.maximum(box, 0).astype(int)
    return np.s_[top : bottom + 1, left : right + 1]


def _difference(now: Floats, before: Floats) -> Floats:
    """With the change that the whole picture shares, exposure and white balance, taken out."""
    change = now - before
    return np.asarray(change - np.median(change[::6, ::6].reshape(-1, 3), axis=0))


def _strongest(change: Floats) -> Floats:
    blue, green, red = cv2.split(np.abs(change))
    return cv2.max(cv2.max(blue, green), red)


def _has_outline(now: Floats, table: Floats, x: Floats, y: Floats) -> bool:
    """False for a soft shadow, and for the place where a remembered thing no longer is."""
    kernel = np.ones((5, 5), np.uint8)
    present, remembered = (
        float(_strongest(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, kernel))[y, x].mean())
        for picture in (now, table)
    )
    return present > max(SHARP_OUTLINE, remembered)
