"""Why each box of Yahtzee holds what it does, and the card for paper."""

from collections.abc import Iterator, Sequence

from rules.dice import spell
from rules.games.yahtzee.card import (
    BOXES,
    FIXED,
    LOWER,
    TITLES,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    Box,
    Card,
    Entry,
    fits,
)
from rules.games.yahtzee.game import YahtzeeGame, box_name
from rules.interface import Reason, Roll, Row, Sheet, Step, WholeTurn
from rules.interface.scorecard import spell_sum

NEEDS: dict[Box, str] = {
    "three-of-a-kind": "three dice alike",
    "four-of-a-kind": "four dice alike",
    "full-house": "three of one face and two of another",
    "small-straight": "four faces in a row",
    "large-straight": "five faces in a row",
    "yahtzee": "five dice alike",
    "chance": "any dice",
}


def reasons(steps: Sequence[Step[YahtzeeGame]]) -> Iterator[tuple[str, Reason]]:
    """Named `SEAT-BOX`, or `waiting-TURN`, both from 0. The throw is the turn's last."""
    if not steps:
        return
    game = steps[-1].after
    throws = {s.before.turn: s.id for s in steps if isinstance(s.move, Roll | WholeTurn)}
    for seat, (name, card) in enumerate(zip(game.players, game.cards, strict=True)):
        for entry in card.entries:
            title = f"{name}: {entry.points} in {box_name(entry.box)}"
            reason = Reason(title, throws[entry.turn], _rule(entry), _sum(entry))
            yield f"{seat}-{entry.box}", reason
    for hand in game.waiting:
        title, dice = f"{game.players[hand.seat]}'s dice", f"They were {spell(sorted(hand.faces))}."
        rule = "They score nothing until a box is chosen."
        yield f"waiting-{hand.turn}", Reason(title, throws[hand.turn], rule, dice)


def _rule(entry: Entry) -> str:
    box = entry.box
    if box in UPPER:
        rule = f"This box counts the dice that show {UPPER.index(box) + 1}."
    elif fits(box, entry.faces):
        rule = f"With {NEEDS[box]}, this box scores {FIXED.get(box, 'the sum of all five')}."
    elif entry.points:
        rule = "The Yahtzee box was filled, so five alike were a joker and scored in full."
    else:
        rule = f"This box needs {NEEDS[box]}, so these dice score 0."
    return rule + f" A further Yahtzee earns {entry.bonus} more." * bool(entry.bonus)


def _sum(entry: Entry) -> str:
    faces = sorted(entry.faces)
    counted = [f for f in faces if entry.box in LOWER or UPPER[f - 1] == entry.box]
    added = entry.points and entry.box not in FIXED
    return f"The dice were {spell(faces)}: {spell_sum(counted) if added else entry.points}."


def sheet(game: YahtzeeGame) -> Sheet:
    rows = (list(_rows(card)) for card in game.cards)
    return Sheet("Box", "", dict(zip(game.players, rows, strict=True)))


def _rows(card: Card) -> Iterator[Row]:
    for box in BOXES:
        if entry := card.filled.get(box):
            yield Row(TITLES[box], tuple(sorted(entry.faces)), entry.points)
        if box == UPPER[-1] and card.upper_bonus:
            yield Row("Upper bonus", (), UPPER_BONUS, f"{card.upper}, with {UPPER_TARGET} needed")
    for entry in card.entries:
        if entry.bonus:
            yield Row("Yahtzee bonus", entry.faces, entry.bonus, f"with {box_name(entry.box)}")
