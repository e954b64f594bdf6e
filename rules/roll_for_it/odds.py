"""The exact chance that the next throw can finish each card."""

from dataclasses import dataclass
from functools import cache

from rules.dice import Faces, outcomes, without
from rules.roll_for_it.cards import DICE_EACH
from rules.roll_for_it.game import Game


@dataclass(frozen=True)
class Odds:
    as_placed: float
    taking_back: float


def odds(game: Game) -> dict[str, Odds]:
    """By slot, for the player in turn."""
    free = game.free_dice(game.seat)
    return {
        slot: Odds(chance(game.needs(slot), free), chance(card.faces, DICE_EACH))
        for slot, card in game.cards.items()
        if card
    }


@cache
def chance(wanted: Faces, dice: int) -> float:
    return sum(share for faces, share in outcomes(dice) if not without(wanted, faces))
