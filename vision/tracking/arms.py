"""The arms that reach into the picture: where each comes from, how it looks, and what it moved.

Places are the thumbnail's pixels, as complex numbers, and lengths are in dice widths.
"""

import cmath
from collections import deque
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Floats
from vision.tracking import thumbnails
from vision.tracking.cover import Cover
from vision.tracking.scene import Arm, Departure
from vision.tracking.track import Track
from vision.tracking.view import INNER, View

LENGTH, HAND, SLEEVE = 28, (1, 6), (10, np.inf)  # back from the fingertips
STEP = 8  # how far a hand may go between frames
LOST_S, FLIGHT_S = 0.4, 0.8  # how long an arm may go unseen, and a thrown die
# To lightness, redness and blueness. Lightness strays most, with the lamp, so it counts for less.
TO_LOOK = np.array([(0.15, 0.15, 0.15), (0, -1, 1), (1, -1, 0)])
_TRIPS = count(1)


class Trip(NamedTuple):  # lasts until the hand goes back out of the picture
    number: int
    entry: complex


class Glimpse(NamedTuple):
    time: float
    trip: Trip
    outline: Floats
    root: complex  # where the arm crosses the picture's edge, or last did
    tip: complex
    length: float
    colours: list[Floats]  # of the hand and then the sleeve, as far as they show


class Arms:
    def __init__(self, view: View, cover: Cover) -> None:
        self._view, self._cover, self._die_px = view, cover, 1.0
        self._glimpses = deque[Glimpse](maxlen=900)
        self._stirs = deque[tuple[float, complex]](maxlen=300)  # when, and where, anything moved
        self._going: list[Glimpse] = []  # the latest of each trip that is not over
        self._moved_at, self._rim = np.full(cover.mask.shape, -np.inf), np.ones_like(cover.mask)
        self._rim[INNER] = False

    def watch(self, time: float, die_px: float) -> None:
        self._die_px, cover, seen = float(die_px * self._view.zoom), self._cover, []
        if np.count_nonzero(cover.moving) > self._die_px and not cover.blocked:
            self._stirs.append((time, complex(_places(cover.moving).mean())))
            self._moved_at[thumbnails.grown(cover.moving, self._die_px)] = time
            light = thumbnails.light(self._view.now, cover.table, ~cover.mask)
            now = thumbnails.relit(self._view.now, -light)
            # A hand of the table's own colour is no cover, and shows only as it moves.
            covers = np.count_nonzero(cover.mask & cover.moving) > self._die_px
            mask = cover.mask if covers else thumbnails.grown(cover.moving, 2)
            seen = self._moving(time, now, mask)
        self._glimpses += seen
        self._going = seen + [last for last in self._going if self._goes_on(last, time)]

    def departure(self, track: Track) -> Departure:
        time = track.rest.until
        seen = self._nearest(self._place(track.rest.box), time + LOST_S, STEP)
        return Departure(track.number, time, *((seen.trip.number, self._arm(seen)) if seen else ()))

    def that_brought(self, dice: Sequence[Track]) -> Arm | None:
        """Dice that roll in from a hand that barely shows, or not at all, point back to it."""
        if not (first := min(dice, key=lambda die: die.first_seen, default=None)):
            return None
        time, start = first.first_seen, self._place(first.first_box)
        arm = self._arm(seen) if (seen := self._nearest(start, time, LENGTH / 2)) else None
        rolls = (abs(self._place(die.first_box) - self._place(die.rest.box)) for die in dice)
        if arm and max(rolls) < self._die_px:
            return arm
        for at, place in reversed(self._stirs):  # back to where this movement began
            if 0 <= time - at < LOST_S / 3 and first.first_seen - at < FLIGHT_S:
                time, start = at, place
        if seen:  # a hand may fetch a cup first, or throw sideways, so its latest place counts
            trip = (g for g in reversed(self._glimpses) if g.trip == seen.trip)
            start = next(g.root for g in trip if g.time <= first.first_seen)
        end = sum(self._place(die.rest.box) for die in dice) / len(dice)
        spread = round(0.25 + 0.4 * self._die_px / (float(abs(start - end)) + 1), 3)
        back = Arm(self._bearing(end, start), arm.look if arm else (), spread)
        return back if spread < (arm.spread if arm else 1) else arm

    def _moving(self, time: float, now: Floats, mask: Floats) -> list[Glimpse]:
        """A cup that stands at the edge is no arm."""
        found = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        seen, large = [], (o for o in found if cv2.contourArea(o) > 2 * self._die_px**2)
        for outline in sorted(large, key=cv2.contourArea, reverse=True):
            shape = cv2.drawContours(np.zeros(mask.shape, np.uint8), [outline], 0, (1,), -1) > 0
            arm = self._going or (shape & self._rim).any()
            if arm and np.count_nonzero(shape & self._cover.moving) > self._die_px:
                seen.append(self._glimpse(time, now, outline, _places(shape)))
        return seen

    def _goes_on(self, last: Glimpse, time: float) -> bool:
        """Unseen in this frame, it needs two of: still there, far in, and only just seen."""
        there = bool(self._cover.mask[int(last.tip.imag), int(last.tip.real)])
        return there + (last.length > STEP) + (time - last.time < LOST_S) >= 2

    def _glimpse(self, time: float, now: Floats, outline: Floats, places: Floats) -> Glimpse:
        places = places[:: (step := len(places) // 500 + 1)]
        pixels = places.imag.astype(int), places.real.astype(int)
        now, table = now[pixels], self._cover.table
        shade, recoloured = thumbnails.shading(now[None], table[pixels][None])
        substance = (recoloured + np.maximum(shade, -shade / 4))[0] ** 2 + 1e-6  # unlike a shadow
        weights = substance * np.where(time - self._moved_at[pixels] < LOST_S, 1, 0.02)
        trip, root = self._trip_and_root(places, weights, self._rim[pixels])
        far = abs(places - root) / self._die_px
        length = float(far[weights >= weights.mean() / 2].max())
        tip = complex(np.average(places, weights=weights * (far >= 0.6 * length)))
        colours, ground = [], cv2.mean(table[::8, ::8])[:3]
        for low, high in HAND, SLEEVE:
            part = np.flatnonzero((length - far > low) & (length - far < high))
            if len(part) * step > 3 * self._die_px**2:
                plainest = np.sort(now[part[np.argsort(substance[part])[len(part) // 2 :]]], axis=0)
                colours.append(TO_LOOK @ (plainest[len(plainest) // 2] - ground))
        return Glimpse(time, trip, outline, root, tip, length, colours)

    def _trip_and_root(self, places: Floats, weights: Floats, rim: Floats) -> tuple[Trip, complex]:
        """A sleeve of the table's colour leaves the hand on its own, clear of the rim."""
        ends = (abs(places[rim] - g.root if rim.any() else places - g.tip) for g in self._going)
        gaps = [end.min() / self._die_px for end in ends]
        if min(gaps, default=STEP) >= STEP:
            root = np.average(places, weights=weights * (rim | ~rim.any()))
            return Trip(next(_TRIPS), root), root
        last = self._going.pop(gaps.index(min(gaps)))
        far = abs(places - last.trip.entry) / self._die_px
        rim &= far < far[rim].min(initial=np.inf) + STEP  # fingers or a cup may touch another edge
        return last.trip, np.average(places, weights=weights * rim) if rim.any() else last.root

    def _nearest(self, place: complex, time: float, within: float) -> Glimpse | None:
        """Just before that time."""

        def gap(seen: Glimpse) -> float:
            outside = -cv2.pointPolygonTest(seen.outline, (place.real, place.imag), True)
            return max(outside, 0) / self._die_px + STEP * (time - seen.time)

        lately = (g for g in self._glimpses if 0 <= time - g.time <= FLIGHT_S and g.colours)
        return min((g for g in lately if gap(g) < within), key=gap, default=None)

    def _arm(self, about: Glimpse) -> Arm:
        """By medians, since dice that leave the hand join its outline for a moment."""
        trip = (g for g in self._glimpses if g.trip == about.trip and g.colours)
        seen = [g for g in trip if abs(g.time - about.time) < 2 * FLIGHT_S]
        ways = np.exp([1j * self._bearing(g.tip, g.root) for g in seen])
        lengths = np.array([g.length for g in seen])
        misfits = np.average(abs(ways[:, None] - ways), axis=1, weights=lengths**2)
        scant = 0.5 / np.average(lengths, weights=lengths**2) + 0.2 / len(seen)
        spread = np.hypot(misfits.min(), 0.04 + scant)
        parts = ([g.colours[at] for g in seen if len(g.colours) > at] for at in (0, 1))
        look = [round(float(by), 3) for part in parts if part for by in np.median(part, axis=0)]
        return Arm(cmath.phase(ways[misfits.argmin()]), tuple(look), round(float(spread), 3))

    def _bearing(self, hand: complex, towards: complex) -> float:
        shoulder = hand + cmath.rect(LENGTH * self._die_px, cmath.phase(towards - hand))
        return cmath.phase(shoulder - complex(*self._rim.shape[::-1]) / 2)

    def _place(self, box: Floats) -> complex:
        rows, columns = self._view.region(box)
        return complex(columns.start + columns.stop, rows.start + rows.stop) / 2


def _places(mask: Floats) -> Floats:
    y, x = np.divmod(np.flatnonzero(mask), mask.shape[1])
    return np.asarray(x + 1j * y)
