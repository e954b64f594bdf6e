"""What a referee is told about the table, and what it answers."""

from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

MoveT = TypeVar("MoveT")

# What happened to a die since the last scene. A "found" die lay there when the camera started.
Motion: TypeAlias = Literal["untouched", "carried", "tumbled", "found"]


@dataclass(frozen=True)
class SeenDie:
    track: int  # stays the same until the die is thrown again
    face: int
    motion: Motion
    sure: bool = True
    probabilities: tuple[float, ...] = ()  # of faces 1 to 6
    centre_xy: tuple[float, float] = (0, 0)
    size: float = 0
    colour: str = ""


@dataclass(frozen=True)
class Scene:
    """The table at rest. `covered` are the dice last seen where a hand now lies."""

    time: float
    dice: tuple[SeenDie, ...]
    covered: tuple[SeenDie, ...] = ()

    @property
    def cleared(self) -> bool:
        return not self.dice and not self.covered


@dataclass(frozen=True)
class Option(Generic[MoveT]):
    label: str
    moves: tuple[MoveT, ...] = ()


@dataclass(frozen=True)
class Question(Generic[MoveT]):
    """The first option is the referee's best guess, which stands until someone picks another."""

    text: str
    options: tuple[Option[MoveT], ...]


@dataclass(frozen=True)
class Ruling(Generic[MoveT]):
    moves: tuple[MoveT, ...] = ()
    thrown: tuple[SeenDie, ...] = ()  # the dice of the throw among `moves`, in its order
    question: Question[MoveT] | None = None
