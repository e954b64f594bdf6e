"""Yahtzee: five dice, three throws a turn, thirteen boxes."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rules.games.yahtzee import advice, board, coach, demo, reasons
from rules.games.yahtzee.game import YahtzeeGame
from rules.games.yahtzee.guide import GUIDE
from rules.games.yahtzee.moves import Score, Stand
from rules.interface import (
    ARRANGEMENTS,
    Board,
    Keep,
    Lookup,
    Move,
    Reason,
    Roll,
    Setup,
    Sheet,
    Step,
    Tabletop,
    WholeTurn,
)


class Yahtzee(Setup[YahtzeeGame]):
    title = "Yahtzee"
    intro = "Five dice, thirteen boxes, and the highest total wins. The first player listed starts."
    guide = GUIDE
    early_finish = "A round that not everyone has played does not count."
    moves = (Roll, Keep, Score, Stand, WholeTurn, *ARRANGEMENTS)
    board_type = board.YahtzeeBoard
    lookup = Lookup("yahtzee-1", coach.build, advice.advice)

    game: Literal["yahtzee"] = "yahtzee"

    def start(self) -> YahtzeeGame:
        return YahtzeeGame.start(self.players)

    def board(self, game: YahtzeeGame, table: Tabletop) -> Board:
        return board.board(game, table)

    def calls(self, step: Step[YahtzeeGame]) -> Iterable[str]:
        return board.calls(step)

    def reasons(self, steps: Sequence[Step[YahtzeeGame]]) -> Iterable[tuple[str, Reason]]:
        return reasons.reasons(steps)

    def sheet(self, game: YahtzeeGame, steps: Sequence[Step[YahtzeeGame]]) -> Sheet:
        return reasons.sheet(game)

    def demo_move(self, game: YahtzeeGame) -> Move | None:
        return demo.move(game)
