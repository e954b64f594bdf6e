"""Giving a past turn to another player, as changes to the log."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.errors import IllegalMoveError, RuleError
from rules.interface import Game, Move, Step
from rules.interface.arrangements import Arrangement, Up
from rules.log.entries import Change
from rules.log.mending import play_through
from rules.phrases import _
from rules.players import seat_of


def handover(
    steps: Sequence[Step], turn: int, player: str, onwards: bool, swap: bool = False
) -> list[Change]:
    """With `onwards`, the turns since move round the table with it; or else they stay as they are.

    They move no further than a turn of which a person has said whose it is. With `swap`, whoever
    loses the turn gets the other's next.
    """
    plays = (at for at, step in enumerate(steps) if not isinstance(step.move, Arrangement))
    if (first := next((at for at in plays if steps[at].before.turn == turn), None)) is None:
        raise IllegalMoveError(_("nothing has been played in that turn"))
    game = steps[first].before
    if (seat := seat_of(game.players, player)) in game.left:
        raise IllegalMoveError(_("{name} had left by then", name=player))
    places = game.present.index(seat) - game.present.index(game.seat)
    since = steps[first:]
    told = (step.after.turn for step in since if isinstance(step.move, Up))
    until = next(told, since[-1].after.turn + 1) if onwards else turn + 1
    states = [*(step.before for step in since), since[-1].after]
    owners = {state.turn: _along(state, places * (state.turn < until)) for state in states}
    if swap:
        seats = {state.turn: state.seat for state in states}
        owners |= dict.fromkeys([at for at in seats if seats[at] == seat][:1], game.seat)
    return list(_changes(since, owners))


def _along(game: Game, places: int) -> int:
    present = game.present
    return present[(present.index(game.seat) + places) % len(present)]


def _changes(steps: Sequence[Step], owners: dict[int, int]) -> Iterator[Change]:
    """A move that no longer fits is passed as its first mend would leave the game."""
    game = steps[0].before
    for step in steps:
        turn, move = step.before.turn_of(step.move), step.move
        plays = turn == step.before.turn and not isinstance(move, Arrangement)
        if plays and (up := _up(game, owners[turn])):
            game = game.push(up)
            yield Change("insert", up, step.id)
        if turn in owners and (move := _named(step, owners[turn])) != step.move:
            yield Change("amend", move, step.id)
        game = play_through(game, {step.id: move}, {})[0].after
    if up := _up(game, owners[steps[-1].after.turn]):
        yield Change("move", up)


def _up(game: Game, seat: int) -> Up | None:
    """If it is needed, and allowed."""
    with suppress(RuleError):
        if game.push(up := Up(game.players[seat])) is not game:
            return up
    return None


def _named(step: Step, owner: int) -> Move:
    """A move that scores a turn may say whose that is."""
    before, move = step.before, step.move
    scores_a_turn = before.turn_of(move) < step.after.turn and not isinstance(move, Arrangement)
    if scores_a_turn and vars(move).get("player"):
        return type(move)(**vars(move) | {"player": before.players[owner]})
    return move
