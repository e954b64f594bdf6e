"""What a referee works on and what it answers, whatever the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import count
from typing import Any, ClassVar, Generic, Protocol, Self, TypeAlias, TypeVar

from rules.dice import Faces
from rules.scene import Scene, SeenDie

Tracks: TypeAlias = tuple[int, ...]
# A die of a move: its track, negative if the camera did not see it, and its face.
Held: TypeAlias = tuple[int, int]
UNSEEN_FROM = 1_000_000  # below the tracks that an umpire gives to missed dice
DID_NOT_COUNT = "That didn't count"
THROWS = ("roll", "numbers", "opening")  # the kinds of move that are one


class Playable(Protocol):
    def push(self, move: Any) -> Self: ...

    def choices(self) -> Sequence[Any]: ...


GameT = TypeVar("GameT", bound=Playable)


@dataclass(frozen=True)
class Made:
    """A move, with the die behind each of its faces and whatever shows that it was made."""

    move: Any
    tracks: Tracks = ()
    evidence: Any = None

    @property
    def dice(self) -> list[Held]:
        return list(zip(self.tracks, getattr(self.move, "faces", ()), strict=True))


@dataclass(frozen=True)
class Position(Generic[GameT]):
    """A game so far, and all that a referee remembers. Frozen, so that any can be gone back to."""

    start: GameT
    game: GameT
    made: tuple[Made, ...] = ()
    loose: frozenset[int] = frozenset()  # thrown, but in no move
    glimpses: tuple[Scene, ...] = ()  # scenes without a throw since the last move
    hint: str = ""
    memory: Any = None  # whatever else this game's referee needs
    lowest_track: int = -UNSEEN_FROM  # kept, since a search at every move slows a long game

    def push(self, move: object, tracks: Tracks = ()) -> Self:
        game = self.game.push(move)
        made = self.made + (Made(move, tracks),)  # noqa: RUF005 (unpacking would copy it twice)
        lowest = min((self.lowest_track, *tracks))
        return type(self)(self.start, game, made, memory=self.memory, lowest_track=lowest)

    def rewritten(self, made: Sequence[Made]) -> Self:
        game = reduce(lambda game, step: game.push(step.move), made, self.start)
        return replace(self._with(made), game=game)

    def _with(self, made: Sequence[Made]) -> Self:
        lowest = min((-UNSEEN_FROM, *(track for step in made for track in step.tracks)))
        return replace(self, made=tuple(made), lowest_track=lowest)

    def unseen(self, faces: Faces) -> list[Held]:
        """Dice for the next move that the camera did not see, with tracks that no others have."""
        return list(zip(count(self.lowest_track - 1, -1), faces))

    def pick(self, dice: Sequence[Held], faces: Faces) -> list[Held]:
        """Dice with these faces: from `dice` as far as they go, and unseen ones after that."""
        if not dice:
            return self.unseen(faces)
        left, picked = list(dice), []
        for stand_in in self.unseen(faces):
            picked.append(next((die for die in left if die[1] == stand_in[1]), stand_in))
            left = [die for die in left if die != picked[-1]]
        return picked

    def retracked(self, new_by_old: Mapping[int, int]) -> Self:
        if not new_by_old:
            return self
        made = [replace(m, tracks=tuple(new_by_old.get(t, t) for t in m.tracks)) for m in self.made]
        return self._with(made)

    def adopting(self, strangers: Sequence[SeenDie], lost: Sequence[Held]) -> tuple[Self, set[int]]:
        """Takes dice in the picture for lost ones with the same faces, and says which it took.

        This links the picture to a throw entered by hand, to a game resumed, or to a die put back.
        """
        found: dict[int, int] = {}
        for die in strangers:
            twins = (track for track, face in lost if face == die.face and track not in found)
            if twin := next(twins, None):
                found[twin] = die.track
        return self.retracked(found), set(found.values())


def held(dice: Iterable[SeenDie]) -> list[Held]:
    return [(die.track, die.face) for die in dice]


def split(dice: Sequence[Held]) -> tuple[Faces, Tracks]:
    return tuple(face for _, face in dice), tuple(track for track, _ in dice)


@dataclass(frozen=True)
class Option(Generic[GameT]):
    label: str
    position: Position[GameT]
    face: int | None = None  # options that share a label are offered as a row of dice


@dataclass(frozen=True)
class Ruling(Generic[GameT]):
    """With a question, the first option is the best guess, and stands until someone answers."""

    options: Sequence[Option[GameT]]
    question: str = ""
    short_beside: int | None = None  # the camera may have missed a die that came with this one
    wants: str = ""  # the kind of move that a person can enter as the answer
    # A later ruling that takes up these dice makes the question needless.
    awaits: frozenset[int] = frozenset()
    takes_up: frozenset[int] = frozenset()

    @classmethod
    def plain(cls, position: Position[GameT]) -> "Ruling[GameT]":
        return cls([Option("", position)])

    @property
    def position(self) -> Position[GameT]:
        return self.options[0].position


class Referee(Protocol[GameT]):
    faces_stand: ClassVar[bool]  # a die keeps the face that it landed on, even if knocked over

    def judge(self, position: Position[GameT], scene: Scene) -> Ruling[GameT]: ...

    def enter(self, position: Position[GameT], move: Any) -> Position[GameT]:
        """Makes a move whose dice the camera did not see."""

    def play(self, position: Position[GameT], move: Any, scene: Scene) -> Ruling[GameT]:
        """A person's move, made with that scene on the table."""

    def as_it_lies(self, position: Position[GameT], scene: Scene) -> Position[GameT]:
        """The game made to agree with the table."""

    def dealt(self, position: Position[GameT]) -> Position[GameT]:
        """With any moves that are the referee's own to make."""

    def spent_tracks(self, position: Position[GameT]) -> set[int]:
        """Dice that were in a throw but whose faces no longer matter."""
