"""Which newly arrived dice were thrown, and which are old dice that now lie somewhere else."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from vision import boxes, colour
from vision.arrays import Floats
from vision.rest.arrivals import Arrival
from vision.rest.known import Known
from vision.rest.scene import Motion, RestingDie

SAME_THROW_S = 0.5  # the dice of one throw stop within about this of each other
KNOCK_S, KNOCK_WIDTHS = 0.6, 3  # how long and how far a knocked die goes
NUDGE_WIDTHS = 1.5
ANOTHER_COLOUR = 0.55

Origins: TypeAlias = dict[Arrival, Known]


def identify(
    arrivals: Sequence[Arrival],
    departed: Sequence[Known],
    new_tracks: Iterator[int],
    hand_seen: bool,
) -> list[RestingDie]:
    """A die that shows a departed die's face was carried, unless it came down with a throw.

    Doubt goes to "carried": a re-throw to the same face that is taken for a slide leaves the score
    as it is, while a slide taken for a throw would set the wrong dice aside.
    """
    knocked = _shifted(arrivals, departed) or _knocked(arrivals, departed)
    others = [arrival for arrival in arrivals if arrival not in knocked]
    left = [known for known in departed if known not in knocked.values()]
    carried = _carried([a for a in others if not _rolled(a, hand_seen)], left)
    landed = [a for a in others if a not in carried and not a.handled and a.die.sure]
    thrown = landed + [arrival for arrival in others if _rolled(arrival, hand_seen)]
    throw_at = min((arrival.still_since for arrival in thrown), default=math.inf)
    dice = []
    for arrival in arrivals:
        old = knocked.get(arrival) or carried.get(arrival)
        with_the_throw = arrival.still_since > throw_at - SAME_THROW_S
        motion: Motion = "tumbled" if with_the_throw else "placed"
        if old and _same_face(old, arrival) and _overlap(old, arrival) > 0.8:
            dice.append(replace(old.resting, motion="untouched"))
        elif old and (arrival in knocked or not with_the_throw):
            motion = "knocked" if arrival in knocked else "carried"
            dice.append(RestingDie(old.resting.track, arrival.die, motion, arrival.tint))
        else:
            dice.append(RestingDie(next(new_tracks), arrival.die, motion, arrival.tint))
    return dice


def _shifted(arrivals: Sequence[Arrival], departed: Sequence[Known]) -> Origins:
    """Dice that all moved as one, because the camera or the table was bumped."""
    pairs = [
        (a, old) for a in arrivals for old in departed if _same_face(old, a) and not old.lifted
    ]
    if len(pairs) < 2:
        return {}
    shifts = np.array([_shift(old, arrival) for arrival, old in pairs])
    agreeing = max((np.hypot(*(shifts - shift).T) < 0.3 for shift in shifts), key=np.sum)
    together = dict(pair for pair, agrees in zip(pairs, agreeing, strict=True) if agrees)
    gone = sum(not old.lifted for old in departed)
    if len(together) < max(2, 0.75 * max(len(arrivals), gone)):
        return {}
    # Neighbours pushed along together were carried.
    span = np.ptp([boxes.centres(a.die.box_xyxy) for a in together], axis=0).max()
    pushed = span < 1.6 * len(together) * boxes.sides(arrivals[0].die.box_xyxy)
    return {} if pushed and any(old.handled for old in together.values()) else together


def _knocked(arrivals: Sequence[Arrival], departed: Sequence[Known]) -> Origins:
    """A die that left its place with no hand on it cannot have gone far."""
    origins: Origins = {}
    for old in departed:
        near = [
            arrival
            for arrival in arrivals
            if arrival not in origins
            and 0 <= arrival.still_since - old.changed_at < KNOCK_S
            and _distance(old, arrival) < KNOCK_WIDTHS
            and _same_colour(old, arrival)
        ]
        if near and not old.handled:
            origins[min(near, key=lambda a: _distance(old, a) - _same_face(old, a))] = old
    return origins


def _carried(arrivals: Sequence[Arrival], departed: Sequence[Known]) -> Origins:
    """Each from right beside where it lies, or else from the last twin to be picked up."""

    def unlikeliness(pair: tuple[Arrival, Known]) -> tuple[bool, float, float]:
        arrival, old = pair
        distance = _distance(old, arrival)
        nudged = distance < NUDGE_WIDTHS and not old.lifted
        return not nudged, 0 if nudged else abs(arrival.still_since - old.touched_at), distance

    pairs = [(a, old) for a in arrivals for old in departed if _same_face(old, a)]
    origins: Origins = {}
    for arrival, old in sorted(pairs, key=unlikeliness):
        if arrival not in origins and old not in origins.values() and _same_colour(old, arrival):
            origins[arrival] = old
    return origins


def _rolled(arrival: Arrival, hand_seen: bool) -> bool:
    # Where hands show faintly or not at all, a die being pushed also seems to move freely.
    return arrival.turned_over or (hand_seen and arrival.moved_freely and not arrival.ever_handled)


def _same_face(old: Known, arrival: Arrival) -> bool:
    return float(old.resting.die.probabilities @ arrival.die.probabilities) > 0.1


def _same_colour(old: Known, arrival: Arrival) -> bool:
    return colour.gap(old.resting.tint, arrival.tint) < ANOTHER_COLOUR


def _overlap(old: Known, arrival: Arrival) -> float:
    return float(boxes.iou(old.resting.die.box_xyxy[None], arrival.die.box_xyxy[None])[0, 0])


def _shift(old: Known, arrival: Arrival) -> Floats:
    """In die widths."""
    before = old.resting.die.box_xyxy
    shift = boxes.centres(arrival.die.box_xyxy) - boxes.centres(before)
    return np.asarray(shift / boxes.sides(before))


def _distance(old: Known, arrival: Arrival) -> float:
    return float(np.hypot(*_shift(old, arrival)))
