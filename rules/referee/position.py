"""A game so far, with the die behind each face."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, TypeAlias

from rules.dice import UNKNOWN, Faces
from rules.errors import IllegalMoveError
from rules.interface import ASIDE, THROWN, Chance, DiceMove, Game, Move, Place, Put, Throw, faces_in
from rules.phrases import _

# They rise through a game, and rival hypotheses give the same ids to the moves that they agree on.
MoveId: TypeAlias = tuple[int, ...]


class Die(NamedTuple):
    id: int  # its track when it was thrown; negative if the camera did not see that
    face: int


Dice: TypeAlias = tuple[Die, ...]


class TrackedMove(NamedTuple):
    id: MoveId
    move: Move
    dice: tuple[int, ...]  # their ids, in the order of its faces
    scene: int  # the number of the one that shows it
    final: bool  # a person's word

    def with_dice(self, dice: Sequence[Die]) -> "TrackedMove":
        assert isinstance(self.move, DiceMove)
        move = self.move.showing(tuple(die.face for die in dice))
        return self._replace(move=move, dice=tuple(die.id for die in dice))

    @property
    def shown(self) -> Dice:
        return tuple(map(Die, self.dice, faces_in(self.move)))

    @property
    def gist(self) -> Move:
        """The same whichever dice it was made with."""
        move = self.move
        return move.showing(tuple(sorted(move.faces))) if isinstance(move, DiceMove) else move


@dataclass(frozen=True, slots=True, eq=False)
class Position:
    """Each links to the one before, so hypotheses share the past that they agree on."""

    game: Game
    places: Mapping[Place, Dice]
    last: TrackedMove | None = None
    before: "Position | None" = None
    length: int = 0  # in moves
    lowest_id: int = 0
    unknown: tuple[int, ...] = ()  # the dice that a score rests on, and that nobody saw

    def play(
        self, move: Move, dice: Sequence[Die] = (), scene: int = 0, final: bool = False
    ) -> "Position":
        """Faces that `dice` lack are taken from the throw for a `Put`, and else are unseen."""
        if len(dice) != len(faces := faces_in(move)):
            source = self.places.get(THROWN, ()) if isinstance(move, Put) else ()
            dice = self.pick([*dice, *(die for die in source if die not in dice)], faces)
        anchor, nth = self.last.id[:2] if self.last else (0, 0)
        id_ = (scene, 0) if scene > anchor and isinstance(move, Chance) else (anchor, nth + 1)
        return self.push(TrackedMove(id_, move, tuple([die.id for die in dice]), scene, final))

    def push(self, tracked: TrackedMove) -> "Position":
        move, moved, places = tracked.move, tracked.shown, {}
        game = self.game.push(move)
        for place, faces in game.lying().items():
            old = self.places.get(place, ())
            if place == THROWN and isinstance(move, Throw):  # dice that were held may join it
                places[place] = self.pick([*moved, *self.places.get(ASIDE, ())], faces)
            elif len(old) == len(faces) and faces == tuple([die.face for die in old]):
                places[place] = old
            else:
                stay = [die for die in old if die.id not in tracked.dice]
                places[place] = self.pick([*stay, *moved], faces)
        unknown = self.unknown
        if UNKNOWN in faces_in(move) and isinstance(move, Put | Throw):
            waiting = places.get(THROWN, ()) if game.turn == self.game.turn else ()
            kept = (die for dice in places.values() for die in dice if die not in waiting)
            counted = moved if isinstance(move, Put) else set(moved).intersection(kept)
            unknown += tuple(sorted(d.id for d in counted if not d.face and d.id not in unknown))
        lowest = min(self.lowest_id, 0, *tracked.dice)
        return Position(game, places, tracked, self, self.length + 1, lowest, unknown)

    def unseen(self, faces: Faces) -> Dice:
        return tuple(map(Die, count(self.lowest_id - 1, -1), faces))

    def pick(self, dice: Sequence[Die], faces: Faces) -> Dice:
        """Dice with these faces: the first of `dice` that show them or may, then unseen ones."""
        ids, shown, picked = [die.id for die in dice], [die.face for die in dice], []
        for at, face in enumerate(faces):
            id_ = self.lowest_id - 1 - at
            if (twin := face if face in shown else UNKNOWN) in shown:
                id_ = ids.pop(shown.index(twin))
                shown.remove(twin)
            picked.append(Die(id_, face))
        return tuple(picked)

    def history(self) -> Iterator[tuple["Position", TrackedMove]]:
        """Each move with the position before it, the latest first."""
        position = self
        while position.before and position.last:
            yield position.before, position.last
            position = position.before

    def back_to(self, length: int) -> tuple["Position", list[TrackedMove]]:
        """The position after so many moves, and the moves since."""
        position, moves = self, []
        while position.length > length and position.before and position.last:
            moves.append(position.last)
            position = position.before
        return position, moves[::-1]

    def replaying(self, moves: Iterable[TrackedMove]) -> "Position":
        position = self
        for tracked in moves:
            position = position.push(tracked)
        return position

    def origin(self, id_: int) -> tuple["Position", TrackedMove]:
        """The move of chance that brought that die, with the position before it."""
        for _die, before, tracked in self.origins([id_]):
            return before, tracked
        raise IllegalMoveError(_("that die is not part of this game"))

    def origins(self, ids: Iterable[int]) -> Iterator[tuple[int, "Position", TrackedMove]]:
        """Of several dice in one look back, the latest first."""
        wanted = set(ids)
        for before, tracked in self.history():
            if not wanted:
                return
            if isinstance(tracked.move, Chance):
                yield from ((id_, before, tracked) for id_ in tracked.dice if id_ in wanted)
                wanted.difference_update(tracked.dice)

    def rereading(self, id_: int, face: int, by_a_person: bool = False) -> "Position":
        """As if that die had shown that face all along."""

        def mended(tracked: TrackedMove) -> TrackedMove:
            if id_ not in tracked.dice:
                return tracked
            old = tracked.shown[tracked.dice.index(id_)]
            if tracked.final and old.face not in (face, UNKNOWN) and not by_a_person:
                raise IllegalMoveError(_("a person has said otherwise"))
            return tracked.with_dice([Die(id_, face) if d == old else d for d in tracked.shown])

        start, moves = self.back_to(self.origin(id_)[0].length)
        return start.replaying(map(mended, moves))

    def replacing(self, start: int, end: int, moves: Sequence[TrackedMove]) -> "Position":
        """With these in place of that span of moves, whose ids they take."""
        position, since = self.back_to(start)
        ids = [tracked.id for tracked in since[: end - start]]
        ids += [(*ids[-1], n) for n in range(len(moves) - len(ids))]
        renamed = (tracked._replace(id=id_) for tracked, id_ in zip(moves, ids, strict=False))
        return position.replaying([*renamed, *since[end - start :]])

    def vouching_for(self, at: int) -> "Position":
        before, since = self.back_to(at)
        return before.replaying([*(t._replace(final=True) for t in since[:1]), *since[1:]])

    def end_of_turn(self, turn: int) -> "Position":
        """Or as far as that turn has come."""
        position = self
        while position.before and position.before.game.turn > turn:
            position = position.before
        return position

    def with_automatic_moves(self) -> "Position":
        position = self
        while move := position.game.automatic_move():
            position = position.play(move)
        return position


def parting(
    first: Position, second: Position
) -> tuple[Position, list[TrackedMove], list[TrackedMove]]:
    """The last position that two share, and the moves of each since."""
    a, b = first.back_to(second.length)[0], second.back_to(first.length)[0]
    while a is not b and a.before and b.before:
        a, b = a.before, b.before
    return a, first.back_to(a.length)[1], second.back_to(a.length)[1]
