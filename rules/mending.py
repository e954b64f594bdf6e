"""After a past move is changed: which later ones no longer fit, and what would mend each."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.dice import Faces, without
from rules.errors import RuleError
from rules.log import Change
from rules.replay import Step
from rules.ruling import THROWS, GameT

LOOK_AHEAD = 24  # moves by which a mend is judged
MOST_MENDS = 3
MOST_SEARCHES = 20  # beyond these, a misfit is only offered for removal


def play_through(
    game: GameT, moves: Mapping[int, Any], stored: Mapping[int, Any]
) -> list[Step[GameT]]:
    """`stored` are the moves before the change, which show what it brought in and took out."""
    steps, fresh, searches = list[Step[GameT]](), Faces(), 0
    in_order, removed_before = list(moves.values()), _removed(stored, moves)
    removed: list[object] = []  # since the last throw
    for at, (id_, move) in enumerate(moves.items()):
        removed += removed_before.get(id_, [])
        try:
            steps.append(Step(id_, move, game, game.push(move)))
            removed = [] if move.kind in THROWS else removed
        except RuleError as error:
            searches += 1
            later = in_order[at + 1 : at + 1 + LOOK_AHEAD]
            choices = game.choices() if searches <= MOST_SEARCHES else ()
            ranked = sorted(
                _mends(game, choices, id_, move),
                key=lambda mend: _rank(mend[0], mend[1], move, fresh, removed, later),
            )
            mends = [change for change, _ in ranked[:MOST_MENDS]]
            steps.append(Step(id_, move, game, ranked[0][1], str(error), mends))
        fresh = without(_faces(move), _faces(stored.get(id_))) or fresh
        game = steps[-1].after
    return steps


def _removed(stored: Mapping[int, Any], moves: Mapping[int, Any]) -> dict[int, list[object]]:
    """By the move that followed them."""
    found, gone = {}, list[object]()
    for id_, move in stored.items():
        if id_ not in moves:
            gone.append(move)
        elif gone:
            found[id_], gone = gone, []
    return found


def _rank(
    mend: Change[Any],
    after: GameT,
    move: object,
    fresh: Faces,
    removed: Sequence[object],
    later: Sequence[object],
) -> tuple[int, ...]:
    """Least for the likeliest. Putting back what a person has just removed is the last resort."""
    restores = mend.action == "insert" and _gist(mend.move) in map(_gist, removed)
    # Dice at a card are there for all to see, whichever mend would suit the later moves best.
    same_card = mend.action == "amend" and _slot(move) and _slot(mend.move) == _slot(move)
    if same_card and not without(_faces(mend.move), _faces(move) + fresh):
        return restores, 0, _unlikeness(mend, move, fresh), _misfits(after, later)
    return restores, 1, _misfits(after, later), _unlikeness(mend, move, fresh)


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
    moved = _slot(mend.move) != _slot(move)
    return len(without(old, new)) + len(without(new, old + fresh)) + moved


def _gist(move: object) -> object:
    return type(move), _slot(move), sorted(_faces(move))


def _slot(move: object) -> str:
    return getattr(move, "slot", "")


def _faces(move: object) -> Faces:
    return getattr(move, "faces", ())
