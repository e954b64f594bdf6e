"""How the demo's players choose, by rules of thumb that need no coach."""

from rules.games.yahtzee.card import FIXED, UPPER, fits
from rules.games.yahtzee.game import THROWS, YahtzeeGame
from rules.interface import Keep, Move

RUNS = ((2, 3, 4, 5), (1, 2, 3, 4), (3, 4, 5, 6))


def move(game: YahtzeeGame) -> Move | None:
    if game.dice_to_throw:
        return None
    card, dice = game.cards[game.seat], game.dice
    made = [box for box in card.open_to(dice) if box in FIXED and fits(box, dice)]
    if game.throws == THROWS or fits("yahtzee", dice) or made not in ([], ["small-straight"]):
        return game.ending_move()
    if run := next((run for run in RUNS if set(run) <= set(dice)), None):
        if "large-straight" not in card.filled:
            return Keep(run)
        if made:
            return game.ending_move()
    face = max(dice, key=lambda f: (dice.count(f) + (UPPER[f - 1] not in card.filled), f))
    return Keep((face,) * dice.count(face))
