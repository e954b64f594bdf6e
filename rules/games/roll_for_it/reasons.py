"""Why each card of Roll For It! was won, and the scorecard for paper."""

from collections.abc import Iterator, Sequence

from rules.dice import count_dice, spell
from rules.games.roll_for_it import moves
from rules.games.roll_for_it.cards import POINTS_BY_DICE, Card
from rules.games.roll_for_it.game import RollForItGame
from rules.interface import Reason, Roll, Row, Sheet, Step
from rules.interface.scorecard import spell_sum


def reasons(steps: Sequence[Step[RollForItGame]]) -> Iterator[tuple[str, Reason]]:
    """Named `SEAT-CARD`, both counted from 0."""
    throw = 0
    for step in steps:
        before, move, seat = step.before, step.move, step.before.seat
        if isinstance(move, Roll):
            throw = step.id
        won = step.after.won[seat]
        if isinstance(move, moves.Placement) and len(won) > len(before.won[seat]):
            card, earlier = won[-1], before.at(move.slot, seat)
            title = f"{before.player} takes card {move.slot} for {card.points} points"
            rule = (
                f"The card pictures {spell(card.faces)}. {before.player} "
                + (f"had {spell(earlier)} at it, and " if earlier else "")
                + f"placed {spell(move.faces)} from this throw, which matches every picture. "
                + _worth(card)
            )
            total = f"{before.player} then has {spell_sum([card.points for card in won])}."
            yield f"{seat}-{len(won) - 1}", Reason(title, throw, rule, total)


def _worth(card: Card) -> str:
    if POINTS_BY_DICE.get(len(card.faces)) == card.points:
        return f"A card of {count_dice(len(card.faces))} is worth {card.points}."
    return f"The players set its worth to {card.points}."


def sheet(game: RollForItGame) -> Sheet:
    rows = (
        [Row(str(number), card.faces, card.points) for number, card in enumerate(cards, start=1)]
        for cards in game.won
    )
    return Sheet("Card", "", dict(zip(game.players, rows, strict=True)))
