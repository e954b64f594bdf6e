"""Playing a list of moves through."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Generic

from rules.errors import RuleError
from rules.log import Change
from rules.ruling import GameT


@dataclass(frozen=True, slots=True)
class Step(Generic[GameT]):
    """A move that does not fit has a `misfit`, and `after` then follows its first mend."""

    id: int
    move: Any
    before: GameT
    after: GameT
    misfit: str = ""
    mends: Sequence[Change[Any]] = ()


@dataclass(frozen=True)
class Replay(Generic[GameT]):
    """Up to the first move that cannot be played, if there is one."""

    game: GameT
    steps: Sequence[Step[GameT]]
    fault: str = ""  # why the next move cannot be played


def replay(
    start: GameT, moves: Mapping[int, object], known: Sequence[Step[GameT]] = ()
) -> Replay[GameT]:
    """Moves that begin as the `known` steps do are not played again."""
    steps = []
    for step, (id_, move) in zip(known, moves.items(), strict=False):
        if step.id != id_ or step.move is not move:
            break
        steps.append(step)
    game = steps[-1].after if steps else start
    for id_, move in islice(moves.items(), len(steps), None):
        if move is None:
            return Replay(game, steps, "it cannot be read")
        try:
            steps.append(Step(id_, move, game, game := game.push(move)))
        except RuleError as error:
            return Replay(game, steps, str(error))
    return Replay(game, steps)
