"""After a past move is changed: which later ones no longer fit, and what would mend each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.dice import Faces, without
from rules.errors import RuleError
from rules.interface import ASIDE, DiceMove, Game, Move, Put, Step, Throw, faces_in
from rules.log.entries import Change

LOOK_AHEAD = 24  # moves by which a mend is judged
MOST_MENDS = 3
MOST_SEARCHES = 20  # beyond these, a misfit is only offered for removal


@dataclass(frozen=True, slots=True)
class Misfit(Step):
    """A move that the rules refuse. `after` follows its first mend."""

    rule: str
    mends: Sequence[Change]


def play_through(game: Game, moves: Mapping[int, Move], stored: Mapping[int, Move]) -> list[Step]:
    """`stored` are the moves before the change, which show what it brought in and took out."""
    steps, fresh, searches = list[Step](), Faces(), 0
    in_order, removed_before = list(moves.values()), _removed(stored, moves)
    removed: list[Move] = []  # since the last throw
    for at, (id_, move) in enumerate(moves.items()):
        removed += removed_before.get(id_, [])
        try:
            steps.append(Step(id_, move, game, game.push(move)))
            removed = [] if isinstance(move, Throw) else removed
        except RuleError as error:
            searches += 1
            later = in_order[at + 1 : at + 1 + LOOK_AHEAD]
            choices = game.legal_moves() if searches <= MOST_SEARCHES else ()
            ranked = sorted(
                _mends(game, choices, id_, move),
                key=lambda mend: _rank(mend[0], mend[1], move, fresh, removed, later),
            )
            mends = [change for change, _ in ranked[:MOST_MENDS]]
            steps.append(Misfit(id_, move, game, ranked[0][1], str(error), mends))
        fresh = without(faces_in(move), faces_in(stored.get(id_))) or fresh
        game = steps[-1].after
    return steps


def _removed(stored: Mapping[int, Move], moves: Mapping[int, Move]) -> dict[int, list[Move]]:
    """By the move that followed them."""
    found, gone = {}, list[Move]()
    for id_, move in stored.items():
        if id_ not in moves:
            gone.append(move)
        elif gone:
            found[id_], gone = gone, []
    return found


def _rank(
    mend: Change,
    after: Game,
    move: Move,
    fresh: Faces,
    removed: Sequence[Move],
    later: Sequence[Move],
) -> tuple[int, ...]:
    """Least for the likeliest. Putting back what a person has just removed is the last resort."""
    restores = mend.action == "insert" and _gist(mend.move) in map(_gist, removed)
    # Dice at a card are there for all to see, whichever mend would suit the later moves best.
    at_a_card = _destination(move) not in ("", ASIDE.name)
    same_card = (
        mend.action == "amend" and at_a_card and _destination(mend.move) == _destination(move)
    )
    if same_card and not without(faces_in(mend.move), faces_in(move) + fresh):
        return restores, 0, _unlikeness(mend, move, fresh), _misfits(after, later)
    return restores, 1, _misfits(after, later), _unlikeness(mend, move, fresh)


def _mends(
    game: Game, choices: Sequence[Move], id_: int, move: Move
) -> Iterator[tuple[Change, Game]]:
    """None of them invents a throw."""
    yield Change("retract", target=id_), game
    for choice in choices:
        if not (chosen := _after(game, choice)):
            continue
        if choice.kind == move.kind:
            ordered = _in_order_of(move, choice)
            yield Change("amend", ordered, id_), game.push(ordered)
        if both := _after(chosen, move):
            yield Change("insert", choice, id_), both


def _in_order_of(old: Move, new: Move) -> Move:
    """So that each die keeps its box on the scorecard, and a changed die takes the one left."""
    if not isinstance(new, DiceMove):
        return new
    gone, fresh = list(without(faces_in(old), new.faces)), list(without(new.faces, faces_in(old)))
    faces = []
    for face in faces_in(old):
        if face in gone:
            gone.remove(face)
            faces += [fresh.pop(0)] if fresh else []
        else:
            faces.append(face)
    return new.showing((*faces, *fresh))


def _after(game: Game, move: Move) -> Game | None:
    try:
        return game.push(move)
    except RuleError:
        return None


def _misfits(game: Game, moves: Sequence[Move]) -> int:
    count = 0
    for move in moves:
        after = _after(game, move)
        game, count = after or game, count + (after is None)
    return count


def _unlikeness(mend: Change, move: Move, fresh: Faces) -> int:
    """A die that was misread is most likely still the one that was kept or placed."""
    old, new = faces_in(move), faces_in(mend.move)
    if mend.action != "amend":
        return len(old) + 1 if mend.action == "retract" else 1
    moved = _destination(mend.move) != _destination(move)
    return len(without(old, new)) + len(without(new, old + fresh)) + moved


def _gist(move: Move | None) -> object:
    return type(move), _destination(move), sorted(faces_in(move))


def _destination(move: Move | None) -> str:
    return move.destination if isinstance(move, Put) else ""
