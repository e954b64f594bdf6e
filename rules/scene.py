"""What a referee is told about the table. Places are shares of the picture's width and height."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.dice import Faces
from rules.errors import MalformedError

# What happened to a die since the last scene. The first three keep its track; the rest start one.
Motion: TypeAlias = Literal[
    "untouched",
    "carried",
    "knocked",  # moved with no hand on it, perhaps onto another face
    "tumbled",
    "placed",  # came from under a hand or cup, and was not seen to roll
    "found",  # lay there when the camera started, or came while it could not see
]


@dataclass(frozen=True)
class SeenDie:
    track: int  # negative for a die that the camera missed and a person added
    face: int
    motion: Motion
    sure: bool = True
    probabilities: tuple[float, ...] = ()  # of faces 1 to 6
    centre_xy: tuple[float, float] = (0, 0)
    size: float = 0  # a share of the picture's width
    colour: str = ""
    tint: tuple[float, ...] = ()  # log of its blue, green and red over the table's
    thrown: float = 1  # the likelihood that it was, since the last scene

    @property
    def perhaps_no_die(self) -> bool:
        """Other dice are unsure only in their face."""
        return not self.sure and sum(self.probabilities or (1,)) < 0.9

    @property
    def new(self) -> bool:
        return self.motion in ("tumbled", "placed", "found")


@dataclass(frozen=True)
class Scene:
    """The table at rest."""

    time: float
    dice: tuple[SeenDie, ...]
    covered: tuple[SeenDie, ...] = ()  # last seen where a hand now lies
    doubtful: tuple[SeenDie, ...] = ()  # things that may be dice
    after_gap: bool = False  # the table changed while the camera could not see it

    @property
    def cleared(self) -> bool:
        return not self.dice and not self.covered


@dataclass(frozen=True)
class Zone:
    left: float
    top: float
    right: float
    bottom: float

    def __post_init__(self) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise MalformedError("a zone is a rectangle within the picture")

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def holds(self, die: SeenDie) -> bool:
        x, y = die.centre_xy
        return self.left <= x <= self.right and self.top <= y <= self.bottom


def faces_of(dice: Iterable[SeenDie]) -> Faces:
    return tuple(die.face for die in dice)


def tracks_of(dice: Iterable[SeenDie]) -> tuple[int, ...]:
    return tuple(die.track for die in dice)
