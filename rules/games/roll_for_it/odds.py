"""The exact chance that the next throw can finish each card."""

from dataclasses import dataclass
from functools import cache

from rules.dice import Faces, outcomes, without
from rules.errors import IllegalMoveError
from rules.games.roll_for_it.cards import DICE_EACH
from rules.games.roll_for_it.game import RollForItGame
from rules.interface import Advice


@dataclass(frozen=True)
class Odds:
    as_placed: float
    taking_back: float


class OddsAdvice(Advice):
    odds: dict[str, Odds]  # by slot


def advice(game: RollForItGame) -> OddsAdvice:
    if not (in_words := chances(game)):
        raise IllegalMoveError("there are odds only before a throw, with cards turned up")
    return OddsAdvice(
        text=f"{game.player}'s chances of finishing each card with this throw:",
        details=[f"{slot}: {words}" for slot, words in in_words.items()],
        odds=odds(game),
    )


def chances(game: RollForItGame) -> dict[str, str]:
    """In words, by slot. There are none after the throw."""

    def percent(chance: float) -> str:
        return f"{chance * 100:.2g}%"

    if game.finished or game.thrown:
        return {}
    can_take_back = game.free_dice(game.seat) < DICE_EACH
    return {
        slot: percent(o.as_placed) + f", or {percent(o.taking_back)} taking back" * can_take_back
        for slot, o in odds(game).items()
    }


def odds(game: RollForItGame) -> dict[str, Odds]:
    """By slot, for the player in turn."""
    free = game.free_dice(game.seat)
    return {
        slot: Odds(chance(game.needs(slot), free), chance(card.faces, DICE_EACH))
        for slot, card in game.cards.items()
        if card and all(card.faces)
    }


@cache
def chance(wanted: Faces, dice: int) -> float:
    return sum(share for faces, share in outcomes(dice) if not without(wanted, faces))
