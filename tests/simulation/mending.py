"""Players who are asked to check the score, and put the latest turn right on the timeline."""

from contextlib import suppress
from functools import reduce
from itertools import product, takewhile

from rules.errors import IllegalMoveError, RuleError
from rules.games.keeping.moves import Score
from rules.games.roll_for_it.moves import Placement, TakeBack
from rules.interface import Roll
from rules.interface.arrangements import Up
from rules.interface.rounds import GameOfRounds
from rules.referee import Referee


def mended(referee, notice, log, then):
    """Each start that the notice's turn may have, with the true moves played from there.

    Where it began may be what is wrong, so that can be a turn earlier on either side.
    """
    turns = [n for n, (at, move) in enumerate(log) if isinstance(move, Up) and at <= then]
    for turn, first in product((notice.turn, notice.turn - 1), turns[:-3:-1]):
        throws = (b for b, t in referee.position.history() if isinstance(t.move, Roll | TakeBack))
        start = [referee.position, *takewhile(lambda b, turn=turn: b.game.turn >= turn, throws)][-1]
        boxes = [move for move in referee.moves[start.length :] if isinstance(move, Score)]
        with suppress(RuleError):
            end = reduce(_play, [*(move for _, move in log[first:]), *boxes], start)
            # Dice at a card are shown at once, but are no move until the next throw.
            while isinstance(end.last.move, Placement) and end.game.won == end.before.game.won:
                end = end.before
            yield start, end


def _play(position, move):
    if position.game.mid_turn and (move is None or isinstance(move, Up)):
        position = position.play(position.game.ending_move(), final=True)
    if move is None or move == Up(position.game.player):
        return position
    if isinstance(move, Up) and isinstance(position.game, GameOfRounds):
        raise IllegalMoveError("that would leave a gap in somebody's card")
    return position.play(move, final=True).with_automatic_moves()


def amended(referee, notice, start, position):
    """As a match amends a game: the referee starts again from the moves."""
    doubts = [d for d in referee.doubts if d.end <= start.length and d.id != notice.id]
    moves = [(tracked.move, tracked.final) for tracked in position.back_to(0)[1]]
    return Referee.resume(referee.setup, moves, doubts).knowing_the_table(referee)
