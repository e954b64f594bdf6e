"""Roll For It! in plain words."""

from collections.abc import Iterable, Iterator, Sequence

from rules.dice import count_dice, spell
from rules.replay import Step
from rules.roll_for_it import moves
from rules.roll_for_it.cards import POINTS_BY_DICE, Card
from rules.roll_for_it.game import Game
from rules.story import Reason, Row, Sheet, spell_sum


def describe(before: Game, move: moves.Move) -> str:
    name, faces = before.player, spell(sorted(getattr(move, "faces", ()))) or "no dice"
    wording = {
        "opening": "{name} throws {faces} for the start",
        "card": "Card {move.slot} is turned up: {faces}",
        "points": "Card {move.slot} is worth {move.points} points",
        "deck-empty": "The deck is empty",
        "takeback": "{name} takes back all dice",
        "roll": "{name} throws {faces}",
        "place": "{name} places {faces} at card {move.slot}",
        "end": "{name}'s turn ends",
        "lying": "{move.player} has {faces} at card {move.slot}",
    }
    return wording[move.kind].format(name=name, faces=faces, move=move)


def reasons(steps: Sequence[Step[Game]]) -> Iterator[tuple[str, Reason]]:
    """Named `SEAT-CARD`, both counted from 0."""
    throw = 0
    for step in steps:
        before, move, seat = step.before, step.move, step.before.seat
        if isinstance(move, moves.Roll):
            throw = step.id
        won = step.after.won[seat]
        if isinstance(move, moves.Place) and len(won) > len(before.won[seat]):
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


def sheet(game: Game, played: Iterable[moves.Move]) -> Sheet:
    rows = (
        [Row(str(number), card.faces, card.points) for number, card in enumerate(cards, start=1)]
        for cards in game.won
    )
    return Sheet("Card", "", dict(zip(game.players, rows, strict=True)))


def blank_moves(game: Game) -> dict[str, moves.Move]:
    return {
        **({"An opening throw": moves.Opening(())} if game.contenders else {}),
        "A throw": moves.Roll(()),
        "Dice placed": moves.Place("A", ()),
        "A card": moves.Deal(next(iter(game.awaited), "A"), ()),
        "A take-back": moves.TakeBack(),
        "The end of a turn": moves.End(),
    }
