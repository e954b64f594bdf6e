"""The numbers that the tracker's decisions turn on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    """Lengths are in dice widths, and times in seconds."""

    # Following one die
    same_place: float = 0.3
    reach: float = 3.0  # how far a moving die is followed from one frame to the next
    creep_per_s: float = 1.5  # a die that keeps its look and moves no faster lies still
    strayed: float = 1.0  # until it has crept this far
    same_look: float = 0.85  # correlation with how it looked when it stopped
    same_face: float = 0.95  # the correlation that outweighs a detection of another face
    rest_s: float = 0.09  # three steps at 30 frames a second, and one at 10
    lost_s: float = 0.15  # out of sight, with nothing in the way

    # Hands and whatever else hides the table
    cover_area: float = 8.0  # of the smallest, unless it reaches in from the edge
    touching: float = 0.06  # the share of the ground round a die that is covered
    hiding: float = 0.2  # the share of a die's place
    holding: float = 0.6  # the share of the ground round a die on a palm
    lingering_s: float = 6.0  # a thing at the picture's edge then counts as table
    hiding_s: float = 60.0  # or then, if there are dice under it
    blocked: float = 0.6  # the share of the picture
    not_looking_s: float = 0.8  # time enough to throw unseen
    idle_s: float = 1.0  # with no change or cover; the table is then looked over only as often

    # Reporting
    pause_s: float = 0.33  # the wait where a hand moves in view, or a face is unclear
    patience_s: float = 1.2  # then no hand holds a scene up
    spinning_s: float = 5.0  # nor, then, a die that will not stop
    same_throw_s: float = 0.6  # the dice of one throw stop within about this of each other
    nudge: float = 3.0  # how far a die goes that is knocked, or turned over by hand
    hand: float = 5.0  # the dice that one hand puts down lie closer together
    other_size: float = 1.7  # times as wide as the dice that land, or as narrow


THRESHOLDS = Thresholds()
