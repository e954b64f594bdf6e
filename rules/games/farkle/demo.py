"""How the demo's players choose."""

from rules.games.farkle.game import FarkleGame
from rules.interface import Keep, Move

BANKS_AT = 350


def move(game: FarkleGame) -> Move | None:
    """Sets aside all that scores, and banks a fair sum unless there are six to throw again."""
    if not game.roll:
        return None
    best = game.scoring_dice(game.roll)
    enough = game.at_stake + game.worth(best) >= max(game.least_bank, BANKS_AT)
    return game.ending_move() if enough and len(best) < len(game.roll) else Keep(best)
