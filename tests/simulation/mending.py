"""Players who are asked to check the score, and put the latest turn right on the timeline."""

from contextlib import suppress
from itertools import product, takewhile

from rules.errors import RuleError
from rules.games.keeping.moves import Score
from rules.games.roll_for_it.moves import TakeBack
from rules.interface import Roll
from rules.interface.arrangements import Up
from rules.referee import Referee


def mended(referee, notice, log, then, now):
    """From the notice's turn on. Where it began may be in dispute, so that can be one earlier."""
    log = [(at, move) for at, move in log if at < now]
    turns = [n for n, (at, move) in enumerate(log) if isinstance(move, Up) and at <= then]
    for turn, first in product((notice.turn, notice.turn - 1), turns[:-3:-1]):
        with suppress(RuleError):
            yield amended(referee, notice, turn, [move for _, move in log[first:]])


def amended(referee, notice, turn, moves):
    """As a match amends a game: the referee starts again from the moves. Boxes stay as tapped."""
    firsts = (b for b, t in referee.position.history() if isinstance(t.move, Roll | TakeBack))
    start = [referee.position, *takewhile(lambda before: before.game.turn >= turn, firsts)][-1]
    position, tapped = start, referee.moves[start.length :]
    boxes = [move for move in tapped if isinstance(move, Score)]
    for move in moves:
        game = position.game
        if game.mid_turn and (move is None or isinstance(move, Up)):
            position = position.play(game.ending_move(), final=True)
        if move and not (isinstance(move, Up) and move.player == position.game.player):
            position = position.play(move, final=True).with_automatic_moves()
    for box in boxes:
        position = position.play(box, final=True)
    doubts = [d for d in referee.doubts if d.end <= start.length and d.id != notice.id]
    log = [(tracked.move, tracked.final) for tracked in position.back_to(0)[1]]
    return Referee.resume(referee.setup, log, doubts).knowing_the_table(referee)
