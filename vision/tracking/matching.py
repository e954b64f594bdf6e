"""Which detection belongs to which track."""

from collections.abc import Sequence

import numpy as np

from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes
from vision.geometry.pairing import cheapest_pairs
from vision.tracking.thresholds import THRESHOLDS
from vision.tracking.track import Track

# What a difference costs, as the dice widths that would cost as much.
ANOTHER_FACE, ANOTHER_COLOUR, STILL_HIDDEN = 0.3, 1.0, 1.0


def match(tracks: Sequence[Track], dice: Sequence[Die]) -> dict[Track, Die]:
    """Cheapest pairs first, by place, face and colour."""
    if not tracks or not dice:
        return {}
    before = [track.rest.die for track in tracks]
    apart = boxes.widths_apart(boxes_of(before)[:, None], boxes_of(dice))
    faces, now = (np.array([die.probabilities for die in group]) for group in (before, dice))
    colours = np.not_equal.outer(*([die.colour for die in group] for group in (before, dice)))
    cost = (
        apart
        + ANOTHER_FACE * (1 - faces @ now.T)
        + ANOTHER_COLOUR * colours * (apart > THRESHOLDS.same_place)
    )
    cost += STILL_HIDDEN * np.array([[t.state == "hidden" and not t.in_sight] for t in tracks])
    reach = np.array([_reach(track) for track in tracks])
    within_reach = np.argwhere(apart < reach[:, None]).tolist()
    return cheapest_pairs({(tracks[row], dice[at]): cost[row, at] for row, at in within_reach})


def _reach(track: Track) -> float:
    if track.in_sight or track.state == "hidden":
        return THRESHOLDS.same_place
    return THRESHOLDS.reach if track.state == "moving" else THRESHOLDS.strayed
