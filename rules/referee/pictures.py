"""Telling the dice pictured on cards from real ones."""

import math
from collections.abc import Sequence, Set
from dataclasses import dataclass

from rules.interface import Layout
from rules.referee.colours import ALIKE, Tint, distance, tint_of
from rules.referee.scene import SeenDie

MOST_TINTS = 12


@dataclass(frozen=True)
class Palette:
    paper: Tint = ()  # of the dice pictured on cards
    dice: tuple[Tint, ...] = ()  # of dice seen to be thrown

    def sorting(
        self, come: Sequence[SeenDie], strangers: Set[int], layout: Layout
    ) -> tuple["Palette", set[int]]:
        """The tracks that are print, of the dice that have come or moved, and what they teach."""
        thrown = [d for d in come if _landed(d, layout) and layout.throwing.holds(*d.centre_xy)]
        real = self._with_dice(tint_of(thrown)) if thrown else self.dice
        paper, printed = self.paper, set[int]()
        for zone in layout.zones.values():
            there = [die for die in come if zone.holds(*die.centre_xy)]
            if thrown:  # a white die may roll as far as the cards
                there = [die for die in there if die.thrown < 0.5 or not _like(die, real[-1:])]
            new = [die for die in there if die.track in strangers]
            ink = paper or max((d.tint for d in new if not _like(d, real)), key=sum, default=())
            ink = ink or max((die.tint for die in new), key=sum, default=())
            card = [die for die in there if _nearer(die, ink, real)]
            lone_white_die = len(new) == 1 and _like(new[0], real)
            if len(card) > 1 and any(die in new for die in card) and not lone_white_die:
                paper = tint_of(card)
                printed |= {die.track for die in card if die in new or len(new) > 1}
                # Other print on a card, such as its points, may pass for a die too.
                printed |= {die.track for die in new if real and not _like(die, real)}
        stray = (d for d in come if d.track in strangers and d not in thrown and not _like(d, real))
        # What is put down where dice are thrown is a white die sooner than a card.
        stray = (d for d in stray if d.motion == "found" or not layout.throwing.holds(*d.centre_xy))
        printed |= {die.track for die in stray if paper and _nearer(die, paper, real)}
        return Palette(paper, real), printed

    def is_paper(self, die: SeenDie) -> bool:
        return distance(die.tint, self.paper) < 2 * ALIKE

    def _with_dice(self, tint: Tint) -> tuple[Tint, ...]:
        others = (old for old in self.dice if distance(old, tint) > ALIKE / 2)
        return (*others, tint)[-MOST_TINTS:]


def _landed(die: SeenDie, layout: Layout) -> bool:
    """A card that is put down may pass for dice out of a cup, but only in its own zone."""
    from_a_cup = die.motion == "placed" and die.thrown > 0.5 and not layout.zone_at(*die.centre_xy)
    return from_a_cup or die.motion == "tumbled"


def _like(die: SeenDie, tints: Sequence[Tint]) -> bool:
    return any(distance(die.tint, tint) < ALIKE for tint in tints)


def _nearer(die: SeenDie, paper: Tint, real: Sequence[Tint]) -> bool:
    to_dice = min((distance(die.tint, tint) for tint in real), default=math.inf)
    return distance(die.tint, paper) < min(1.5 * ALIKE, to_dice + ALIKE / 2)
