"""For a sheet that is too large to solve: what this turn can do for each box, played for alone."""

import numpy as np

from rules.dice import Faces
from rules.games.keeping.card import matched, points
from rules.games.keeping.coach.plays import PLACES, check_advisable, keeping
from rules.games.keeping.coach.throws import throws_of
from rules.games.keeping.sheet import SheetGame
from rules.interface import Advice
from rules.interface.board import View
from rules.phrases import _, joined, term


class Odds(View):
    """Each under the play that is best for it, with all the throws left. No extras are counted."""

    chance: float  # of making the box
    average: float  # of its points
    keep: Faces  # for that average; all the dice to stop


class OddsAdvice(Advice):
    odds: dict[str, Odds]  # by empty box


def odds(game: SheetGame) -> OddsAdvice:
    last = game.waiting[0].faces if game.all_thrown and game.waiting else game.dice
    check_advisable(game, [last])
    rules, throws, dice = game.rules, throws_of(game.rules), tuple(sorted(last))
    boxes, sign = game.cards[game.seat].empty, -1 if rules.lowest_wins else 1
    made = [[matched(rules, box, hand) is not None for box in boxes] for hand in throws.hands]
    worth = [[sign * points(rules, box, hand) for box in boxes] for hand in throws.hands]
    hands = np.hstack([made, worth], dtype=float)
    held = tuple(sorted(game.held or ()))
    keeps = game.keeps() if dice and not game.dice_to_throw else [held]
    kept = throws.kept(hands, game.throws_left)
    options = {dice: hands[throws.hands[dice]]} if dice and not game.dice_to_throw else {}
    options |= {keep: kept[throws.keeps[keep]] for keep in keeps}
    chances, averages = np.hsplit(np.array([*options.values()]).round(PLACES), 2)
    found = {
        box: Odds(chance=chance.max(), average=sign * mean.max(), keep=[*options][mean.argmax()])
        for box, chance, mean in zip(boxes, chances.T, averages.T, strict=True)
    }
    details = []
    for name, own in sorted(found.items(), key=lambda item: -sign * item[1].average):
        box = rules.named[name]
        line = _("{box}: average {average:.1f}", box=box.label, **dict(own))
        if box.fixed or (own.chance < 1 and not box.face):
            line = _("{box}: {chance:.1%}, average {average:.1f}", box=box.label, **dict(own))
        choice = _("Stop") if own.keep == dice else keeping(own.keep, rules.dice)
        details.append(joined(". ", [line, choice * (len(options) > 1)]) + ".")
    text = _(
        "{title} is too large to solve, so here are {name}'s odds for each box.",
        title=term(rules.title),
        name=game.player,
    )
    return OddsAdvice(text=text, details=details, odds=found)
