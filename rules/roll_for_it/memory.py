"""What the referee of Roll For It! remembers about the picture, and where things are in it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median
from typing import Any, TypeAlias

from rules.dice import Faces
from rules.roll_for_it.game import Game
from rules.roll_for_it.moves import Place, Roll
from rules.ruling import Position
from rules.scene import SeenDie, Zone

At: TypeAlias = Position[Game]
Dice: TypeAlias = Sequence[SeenDie]
Tint: TypeAlias = tuple[float, ...]

FORGET_EVERY, KEPT_THROWS = 250, 50  # moves; throws
ALIKE = 0.3
BRIGHTNESS_WEIGHT = 0.4  # shadows change brightness far more than hue


@dataclass(frozen=True)
class Layout:
    throwing: Zone
    cards: Mapping[str, Zone]

    @classmethod
    def suggested(cls, slots: Sequence[str]) -> "Layout":
        """Cards in a row along the top, and the rest of the picture to throw in."""
        width = 1 / len(slots)
        zones = [
            Zone(n * width + 0.005, 0.01, (n + 1) * width - 0.005, 0.52) for n in range(len(slots))
        ]
        return cls(Zone(0.005, 0.54, 0.995, 0.99), dict(zip(slots, zones, strict=True)))

    def slot_of(self, die: SeenDie) -> str | None:
        return next((slot for slot, zone in self.cards.items() if zone.holds(die)), None)


@dataclass(frozen=True)
class Memory:
    tints: Mapping[int, Tint] = field(default_factory=dict)  # by seat
    colours: Mapping[int, str] = field(default_factory=dict)
    paper: Tint = ()  # of the dice pictured on cards
    owners: Mapping[int, int] = field(default_factory=dict)  # seats by track
    landed: frozenset[int] = frozenset()  # lie where they were thrown
    pictures: Mapping[str, tuple[SeenDie, ...]] = field(default_factory=dict)  # by slot
    pending: Mapping[str, Faces] = field(default_factory=dict)  # provisional placements
    marks: Mapping[int, str] = field(default_factory=dict)  # what is wrong with a die, by track
    ever_marked: frozenset[int] = frozenset()

    def seats_like(self, dice: Dice, players: int) -> list[int]:
        """Whose these could be. A colour not yet learnt is anyone's who has not shown theirs."""
        gaps = {seat: distance(tint_of(dice), tint) for seat, tint in self.tints.items()}
        nearest = min(gaps.values(), default=math.inf)
        unknown = [seat for seat in range(players) if seat not in gaps]
        if unknown and nearest > ALIKE:
            return unknown
        return unknown + [seat for seat, gap in gaps.items() if gap <= nearest + ALIKE / 2]

    def look_alikes(self) -> list[tuple[int, int]]:
        tints = self.tints
        return [
            (a, b) for a in tints for b in tints if a < b and distance(tints[a], tints[b]) < ALIKE
        ]


def memory(at: At) -> Memory:
    remembered: Memory = at.memory or Memory()
    return remembered


def noting(at: At, **changes: Any) -> At:
    known = replace(memory(at), **changes)
    if at.made and len(at.made) % FORGET_EVERY == 0:
        known = replace(known, owners=_still_wanted(at, known.owners))
    return replace(at, memory=known)


def _still_wanted(at: At, owners: Mapping[int, int]) -> dict[int, int]:
    """Without dice of old throws that were never seen or placed, which slow a long game."""
    throws = [made for made in at.made[-3 * FORGET_EVERY :] if isinstance(made.move, Roll)]
    old = {track for made in throws[:-KEPT_THROWS] for track in made.tracks if track < 0}
    placed = (made for made in at.made[-3 * FORGET_EVERY :] if isinstance(made.move, Place))
    old.difference_update(*(made.tracks for made in placed))
    return {track: seat for track, seat in owners.items() if track not in old}


def learning(at: At, seat: int, dice: Dice) -> At:
    """Each throw moves a colour a little, so that it follows the evening's light."""
    known, seen = memory(at), tint_of(dice)
    old = known.tints.get(seat, seen)
    tint = tuple(0.75 * a + 0.25 * b for a, b in zip(old, seen, strict=True))
    return noting(
        at,
        tints={**known.tints, seat: tint},
        colours={seat: dice[0].colour, **known.colours},
        owners={**known.owners, **{die.track: seat for die in dice}},
    )


def tint_of(dice: Dice) -> Tint:
    return tuple(map(median, zip(*(die.tint for die in dice), strict=True)))


def distance(first: Tint, second: Tint) -> float:
    gaps = [a - b for a, b in zip(first, second, strict=False)]
    brighter = sum(gaps) / len(gaps) if gaps else 0
    return math.hypot(*(gap - brighter for gap in gaps), BRIGHTNESS_WEIGHT * brighter)
