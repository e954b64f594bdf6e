"""Which newly arrived dice were thrown, and which are old dice put somewhere else."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from vision import boxes
from vision.rest.arrivals import Arrival
from vision.rest.scene import RestingDie

SAME_THROW_S = 0.5  # the dice of one throw stop within about this of each other


def identify(
    arrivals: Sequence[Arrival],
    departed: Sequence[RestingDie],
    new_tracks: Iterator[int],
    hand_seen: bool,
) -> list[RestingDie]:
    """A die that shows a departed die's face was carried, unless it came down with a throw.

    Doubt goes to "carried": a re-throw to the same face that is taken for a slide leaves the score
    as it is, while a slide taken for a throw would set the wrong dice aside.
    """
    left = list(departed)
    origins: dict[Arrival, RestingDie] = {}
    for arrival in sorted(arrivals, key=lambda a: a.still_since):
        matches = [old for old in left if _same_face(old, arrival)]
        # Where hands do not show against the table, a die being pushed also seems to move freely.
        rolled = arrival.turned_over or (hand_seen and arrival.moved_freely)
        if matches and not rolled:
            origins[arrival] = max(matches, key=lambda old: _nearness(old, arrival))
            left.remove(origins[arrival])
    throw_at = min((a.still_since for a in arrivals if a not in origins), default=math.inf)
    dice = []
    for arrival in arrivals:
        old = origins.get(arrival)
        if old and _overlap(old, arrival) > 0.8:
            dice.append(RestingDie(old.track, old.die, "untouched"))
        elif old and arrival.still_since < throw_at - SAME_THROW_S:
            dice.append(RestingDie(old.track, arrival.die, "carried"))
        else:
            dice.append(RestingDie(next(new_tracks), arrival.die, "tumbled"))
    return dice


def _same_face(old: RestingDie, arrival: Arrival) -> bool:
    return float(old.die.probabilities @ arrival.die.probabilities) > 0.1


def _overlap(old: RestingDie, arrival: Arrival) -> float:
    return float(boxes.iou(old.die.box_xyxy[None], arrival.die.box_xyxy[None])[0, 0])


def _nearness(old: RestingDie, arrival: Arrival) -> float:
    return -float(np.abs(old.die.box_xyxy - arrival.die.box_xyxy).sum())
