"""The play that gives the best average, worked backwards from a full card.

All that matters of a card is which boxes are filled, its upper total up to 63, and whether its
Yahtzee box holds 50. The table gives the points still to come for each such card.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from rules.dice import FACES, Faces
from rules.games.yahtzee.card import (
    BOXES,
    FIXED,
    UPPER,
    UPPER_BONUS,
    UPPER_TARGET,
    YAHTZEE_BONUS,
    Box,
    Card,
    Entry,
    points,
)
from rules.games.yahtzee.game import DICE, THROWS
from rules.interface.lookup import Progress

Values: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

SHAPE = (2 ** len(BOXES), 2, UPPER_TARGET + 1)  # filled boxes as bits; 50 held; upper total
UPPERS = np.arange(UPPER_TARGET + 1)
HANDFULS = [list(combinations_with_replacement(FACES, size)) for size in range(DICE + 1)]
ROW = {faces: row for handfuls in HANDFULS for row, faces in enumerate(handfuls)}
ALIKE = [(face,) * DICE for face in FACES]


def build(progress: Progress) -> bytes:
    table = np.zeros(SHAPE)
    for done, filled in enumerate(range(len(table) - 2, -1, -1)):
        if done % 64 == 0:
            progress(done / len(table))
        fifty = _fifty(filled)
        table[filled, fifty] = _before_throwing(_best_box(table, filled), THROWS)[0][0]
    return table.tobytes()


class Coach:
    """Each figure is the card's final total, on average."""

    def __init__(self, table: bytes) -> None:
        self._table = np.frombuffer(table).reshape(SHAPE)

    def between_turns(self, card: Card) -> float:
        return card.total + float(self._table[_place(card)])

    def boxes(self, card: Card, faces: Faces) -> dict[Box, float]:
        return {box: self.between_turns(card.filling(box, faces)) for box in card.open_to(faces)}

    def keeps(self, card: Card, throws: int) -> dict[Faces, float]:
        """For every handful, kept with that many throws to come."""
        filled, fifty, upper = _place(card)
        kept = _before_throwing(_best_box(self._table, filled)[:, fifty, upper], throws)
        return {faces: card.total + float(kept[len(faces)][row]) for faces, row in ROW.items()}


def _place(card: Card) -> tuple[int, int, int]:
    fifty = "yahtzee" in card.filled and card.filled["yahtzee"].points > 0
    return sum(map(_bit, card.filled)), int(fifty), min(card.upper, UPPER_TARGET)


def _bit(box: Box) -> int:
    return 1 << BOXES.index(box)


def _fifty(filled: int) -> slice:
    """An empty Yahtzee box cannot hold 50, which saves a quarter of the work."""
    return slice(2 if filled & _bit("yahtzee") else 1)


def _best_box(table: Values, filled: int) -> Values:
    """What the last throw is worth from then on: by hand, 50 held and upper total."""
    card = Card(tuple(Entry(box, (), 0, 0, 0) for box in BOXES if filled & _bit(box)))
    empty = (box for box in BOXES if box not in card.filled)
    best = np.full((len(HANDFULS[DICE]), *table[filled, _fifty(filled)].shape), -np.inf)
    for box in empty:
        scores, rows = _scores(box)
        np.maximum(best, _scoring(table, filled, box, scores)[rows], out=best)
    for faces in filter(card.is_joker, ALIKE):
        jokers = (
            _scoring(table, filled, box, np.array([points(box, faces, joker=True)]))[0]
            for box in card.open_to(faces)
        )
        best[ROW[faces]] = np.max(list(jokers), axis=0) + np.array([[0], [YAHTZEE_BONUS]])
    return best


def _scoring(table: Values, filled: int, box: Box, scores: Indices) -> Values:
    """For each of those scores in that box, it and all that is to come."""
    after, gain = table[filled | _bit(box)], scores[:, None, None]
    if box == "yahtzee":
        return np.asarray(gain + after[(scores == FIXED[box]).astype(int), None])
    after = after[_fifty(filled)]
    if box not in UPPER:
        return np.asarray(gain + after)
    upper = np.minimum(UPPERS + scores[:, None], UPPER_TARGET)
    bonus = UPPER_BONUS * ((upper == UPPER_TARGET) & (UPPERS < UPPER_TARGET))
    return np.asarray(gain + bonus[:, None] + after[:, upper].swapaxes(0, 1))


def _before_throwing(hands: Values, throws: int) -> list[Values]:
    """What each handful is worth if it is kept, by its size."""
    kept = [hands]
    for size in reversed(range(DICE)):  # dice that are thrown together may as well fall one by one
        kept.insert(0, kept[0][_one_more(size)].mean(axis=0))
    if throws == 1:
        return kept
    best = kept[0]
    for size in range(1, DICE + 1):  # the best part of a handful is all of it, or part of one less
        best = np.maximum(kept[size], best[_one_fewer(size)].max(axis=0))
    return _before_throwing(best, throws - 1)


@cache
def _scores(box: Box) -> tuple[Indices, Indices]:
    """The different scores that it can hold, and which of them each hand makes."""
    return np.unique([points(box, faces) for faces in HANDFULS[DICE]], return_inverse=True)


@cache
def _one_more(size: int) -> Indices:
    return np.array([[ROW[tuple(sorted((*h, face)))] for h in HANDFULS[size]] for face in FACES])


@cache
def _one_fewer(size: int) -> Indices:
    return np.array([[ROW[h[:at] + h[at + 1 :]] for h in HANDFULS[size]] for at in range(size)])
