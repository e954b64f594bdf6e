"""The one board of all these games. It has either a sheet or a stake."""

from rules.dice import Faces
from rules.games.keeping.card import Entry
from rules.games.keeping.stake import StakeTurn
from rules.interface import Board, DieView
from rules.interface.board import View
from rules.phrases import Words


class RowView(View):
    """A line of the card. The reason for its score is named `SEAT-ID`."""

    id: str  # the box's name, with “.2” and so on for its further lines
    box: str  # for a `score` move
    title: Words
    picture: Faces  # dice that make it; none if any do
    hint: Words  # what it needs and scores


class BonusView(View):
    title: Words
    after: str  # the id of the last row that counts for it
    target: int
    points: int


class ColumnView(View):
    """One player's card."""

    filled: dict[str, Entry]  # by row
    towards: list[int]  # by bonus: the sum of its boxes
    bonuses: list[int]  # by bonus: what it has earned
    saved_throws: int


class HandView(View):
    """Dice that have no box yet. Once ended, their reason is named `waiting-TURN`."""

    seat: int
    faces: Faces
    turn: int
    ended: bool  # so only the box is left to choose
    offers: dict[str, Entry]  # by row; none until that player's earlier hands have theirs


class LastScore(View):
    player: str
    points: int
    box: Words


class SheetView(View):
    rows: list[RowView]
    bonuses: list[BonusView]
    cards: list[ColumnView]  # by seat
    hands: list[HandView]  # the oldest first
    on_show: list[int]  # the seats whose cards are on the table
    throws_left: int
    keeps: list[Faces] | None  # those that the rules allow now, sorted; None if they allow any
    typed_whole: bool  # the dice are a whole turn, so there is no throw to correct
    last_score: LastScore | None


class Stake(View):
    """How the turn stands once those dice of the throw are set aside."""

    faces: Faces
    points: int
    dice: int  # in the next throw
    risk: float  # that it loses the turn
    may_bank: bool


class Loss(View):
    """The throw that has just lost a turn."""

    player: str
    points: int
    dice: list[DieView]


class StakeView(View):
    bust_name: Words
    chooses: bool  # dice are set aside by a `keep`; if not, a throw counts at once
    stakes: list[Stake]  # the best first; with nothing to choose from, the one that stands
    least_bank: int
    may_pass: bool  # the turn can be ended for no points
    passes_to: str  # who is then to be put `up`; empty if ending the turn does it
    piggyback: Stake | None  # a throw of that many dice goes on from the bank before
    loss: Loss | None
    turns: tuple[tuple[StakeTurn, ...], ...]  # the latest, by seat


class KeepingBoard(Board):
    dice: int  # that the game is played with
    aside: list[DieView]  # kept from earlier throws
    sheet: SheetView | None = None
    stake: StakeView | None = None
