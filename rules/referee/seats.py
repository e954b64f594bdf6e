"""Whose arm that is. Each seat's place and look, and how far they stray, are learnt in play.

A gap between two arms is evidence by how much more often one person leaves it than two people do.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

REMEMBERED, FADING = 6, 0.7  # arms of each seat, and the weight of each against the next
MISTAKEN, MOVED, RECOLOURED = 0.02, 0.02, 0.1  # how often the arm, its place or a colour misleads
ALIKE = 0.3  # how often two people's colours are, as bare arms are, and hands on one cup
OWN_COLOUR, OTHER_COLOUR = 0.04, 0.2  # the spread of the gaps


class Arm(NamedTuple):
    bearing: float  # of its shoulder from the picture's centre, in radians
    look: tuple[float, ...] = ()  # three numbers for the hand and three for the sleeve, if seen
    spread: float = 0.15  # how far off the bearing may well be


@dataclass(frozen=True)
class Seats:
    arms: tuple[tuple[Arm, ...], ...] = ()  # of each seat, the latest first

    def likelihoods(self, arm: Arm, seats: Sequence[int]) -> list[float]:
        """Of that arm if it is each seat's own, over a stranger's."""
        learnt = {seat: _likelihood(arm, own) for seat, own in enumerate(self.arms) if own}
        nearest = max(learnt.values(), default=1)
        return [learnt.get(seat) or 1 + self._crowding * (nearest - 1) for seat in seats]

    @cached_property
    def _crowding(self) -> float:
        """The share of players who pass for another, as one who has yet to throw may too."""
        learnt = [own for own in self.arms if own]
        alike = (any(_likelihood(a[0], b) > 1 for b in learnt if b is not a) for a in learnt)
        return sum(alike) / (len(learnt) + 1)

    def learning(self, seat: int, arm: Arm) -> "Seats":
        arms = [*self.arms, *[()] * (seat + 1 - len(self.arms))]
        arms[seat] = (arm, *arms[seat][: REMEMBERED - 1])
        return Seats(tuple(arms))


@lru_cache(maxsize=1024)  # most hypotheses agree about most seats
def _likelihood(arm: Arm, own: tuple[Arm, ...]) -> float:
    strays = [min(_turn(*pair) ** 2, 6) for pair in pairwise(own)]
    unsteady = math.sqrt((2 + sum(strays)) / (2 + len(strays)))
    weights = [FADING**age for age in range(len(own))]
    alike = sum(by * _alike(arm, old, unsteady) for by, old in zip(weights, own, strict=True))
    return MISTAKEN + (1 - MISTAKEN) * alike / sum(weights)


def _alike(arm: Arm, old: Arm, unsteady: float) -> float:
    # A stranger may sit anywhere. Student's density is 3/8 at its peak.
    there = _student(_turn(arm, old), unsteady, 1) * 3 / 8 / math.hypot(arm.spread, old.spread)
    ratio = MOVED + (1 - MOVED) * there * math.tau
    for at in range(0, min(len(arm.look), len(old.look)), 3):
        gap = math.dist(arm.look[at : at + 3], old.look[at : at + 3])
        same, other = _student(gap, OWN_COLOUR, 3), _student(gap, OTHER_COLOUR, 3)
        ratio *= (same + RECOLOURED * (other - same)) / (other + ALIKE * (same - other))
    return ratio


def _turn(arm: Arm, old: Arm) -> float:
    """In spreads."""
    return math.remainder(arm.bearing - old.bearing, math.tau) / math.hypot(arm.spread, old.spread)


def _student(gap: float, spread: float, dimensions: int) -> float:
    """With four degrees of freedom, and but for a constant."""
    return math.pow(1 + (gap / spread) ** 2 / 4, -2 - dimensions / 2) / spread**dimensions
