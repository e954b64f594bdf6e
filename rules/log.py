"""A game as an append-only log, and its state as a fold over the moves in force."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

from rules.errors import IllegalMoveError, MalformedError
from rules.ruling import GameT

MoveT = TypeVar("MoveT")
Source: TypeAlias = Literal["camera", "person"]
Action: TypeAlias = Literal["move", "amend", "insert", "retract"]


@dataclass(frozen=True)
class Change(Generic[MoveT]):
    """A move, or an edit of entry `target`: amend its move, insert before it, or retract it."""

    action: Action
    move: MoveT | None = None
    target: int | None = None


@dataclass(frozen=True)
class Entry(Generic[MoveT]):
    id: int
    revision: int  # entries written together share one, and are undone together
    source: Source
    change: Change[MoveT]


def standing(entries: Sequence[Entry[MoveT]]) -> list[Entry[MoveT]]:
    """The entries that are neither retractions nor retracted. A retraction can be retracted."""
    retracted: set[int | None] = set()
    for entry in reversed(entries):
        if entry.change.action == "retract" and entry.id not in retracted:
            retracted.add(entry.change.target)
    return [e for e in entries if e.change.action != "retract" and e.id not in retracted]


def playing_order(entries: Sequence[Entry[MoveT]]) -> list[int]:
    """The ids of the entries that made a move, whether or not it still stands."""
    order: list[int] = []
    for entry in entries:
        if entry.change.action == "move":
            order.append(entry.id)
        elif entry.change.action == "insert" and entry.change.target is not None:
            order.insert(order.index(entry.change.target), entry.id)
    return order


def moves_in_force(entries: Sequence[Entry[MoveT]]) -> dict[int, MoveT]:
    """The moves in playing order, by the id of the entry that first made each."""
    moves: dict[int, MoveT] = {}
    for entry in standing(entries):
        move, target = entry.change.move, entry.change.target
        if move is not None and entry.change.action != "amend":
            moves[entry.id] = move
        elif move is not None and target in moves:
            moves[target] = move
    return {id_: moves[id_] for id_ in playing_order(entries) if id_ in moves}


def drafted(
    entries: Sequence[Entry[MoveT]], changes: Sequence[Change[MoveT]]
) -> list[Entry[MoveT]]:
    """The log as a person's changes would leave it. Until stored, their ids are -1, -2 and on."""
    draft, live = list(entries), set(moves_in_force(entries))
    for number, change in enumerate(changes, start=1):
        if (change.move is None) != (change.action == "retract"):
            raise MalformedError("every change but a retraction needs a move")
        if change.target not in ({None} if change.action == "move" else live):
            raise MalformedError(f"there is no move {change.target} to {change.action}")
        if change.action == "retract":
            live -= {change.target}
        elif change.action != "amend":
            live.add(-number)
        draft.append(Entry(-number, 0, "person", change))
    return draft


def undoing(entries: Sequence[Entry[MoveT]]) -> list[Change[MoveT]]:
    """The retractions that take back the latest revision that still stands."""
    left = standing(entries)
    if not left:
        raise IllegalMoveError("there is nothing to undo")
    revision = left[-1].revision
    return [Change("retract", target=entry.id) for entry in left if entry.revision == revision]


@dataclass(frozen=True)
class Replay(Generic[GameT]):
    game: GameT  # as it stands before the first illegal move, if there is one
    illegal: tuple[int, IllegalMoveError] | None = None


def replay(game: GameT, moves: Mapping[int, object]) -> Replay[GameT]:
    for id_, move in moves.items():
        try:
            game = game.push(move)
        except IllegalMoveError as error:
            return Replay(game, (id_, error))
    return Replay(game)
