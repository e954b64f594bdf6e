"""After a past move is changed: which later ones no longer fit, and what would mend each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from rules.dice import Faces, without
from rules.errors import RuleError
from rules.log import Change
from rules.ruling import GameT

LOOK_AHEAD = 24  # moves by which a mend is judged
MOST_MENDS = 3
MOST_SEARCHES = 20  # beyond these, a misfit is only offered for removal


@dataclass(frozen=True)
class Step(Generic[GameT]):
    """A move that does not fit has a `misfit`, and `after` then follows its first mend."""

    id: int
    move: Any
    before: GameT
    after: GameT
    misfit: str = ""
    mends: Sequence[Change[Any]] = ()


def play_through(
    game: GameT, moves: Mapping[int, Any], stored: Mapping[int, Any]
) -> list[Step[GameT]]:
    """`stored` are the moves before the change, which show what dice it brought in."""
    steps, fresh, searches = list[Step[GameT]](), Faces(), 0
    in_order = list(moves.values())
    for at, (id_, move) in enumerate(moves.items()):
        try:
            steps.append(Step(id_, move, game, game.push(move)))
        except RuleError as error:
            searches += 1
            later = in_order[at + 1 : at + 1 + LOOK_AHEAD]
            choices = game.choices() if searches <= MOST_SEARCHES else ()
            ranked = sorted(
                _mends(game, choices, id_, move),
                key=lambda mend: (_misfits(mend[1], later), _unlikeness(mend[0], move, fresh)),
            )
            mends = [change for change, _ in ranked[:MOST_MENDS]]
            steps.append(Step(id_, move, game, ranked[0][1], str(error), mends))
        fresh = without(_faces(move), _faces(stored.get(id_))) or fresh
        game = steps[-1].after
    return steps


def _mends(
    game: GameT, choices: Sequence[Any], id_: int, move: Any
) -> Iterator[tuple[Change[Any], GameT]]:
    """None of them invents a throw."""
    yield Change("retract", target=id_), game
    for choice in choices:
        if not (chosen := _after(game, choice)):
            continue
        if choice.kind == move.kind:
            yield Change("amend", choice, id_), chosen
        if both := _after(chosen, move):
            yield Change("insert", choice, id_), both


def _after(game: GameT, move: object) -> GameT | None:
    try:
        return game.push(move)
    except RuleError:
        return None


def _misfits(game: GameT, moves: Sequence[object]) -> int:
    count = 0
    for move in moves:
        after = _after(game, move)
        game, count = after or game, count + (after is None)
    return count


def _unlikeness(mend: Change[Any], move: object, fresh: Faces) -> int:
    """A die that was misread is most likely still the one that was kept or placed."""
    old, new = _faces(move), _faces(mend.move)
    if mend.action != "amend":
        return len(old) + 1 if mend.action == "retract" else 1
    moved = getattr(mend.move, "slot", None) != getattr(move, "slot", None)
    return len(without(old, new)) + len(without(new, old + fresh)) + moved


def _faces(move: object) -> Faces:
    return getattr(move, "faces", ())
