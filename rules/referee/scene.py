"""What the referee is told about the table. Positions are shares of the picture's sides."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

# What happened to a die since the last scene. The first three keep its track; the rest start one.
Motion: TypeAlias = Literal[
    "untouched",
    "carried",
    "knocked",  # moved with no hand on it, perhaps onto another face
    "tumbled",
    "placed",  # came from under a hand or cup, and was not seen to roll
    "found",  # lay there when the camera started, or came while it could not see
]
HINT_OF_A_THROW = 0.28


@dataclass(frozen=True)
class SeenDie:
    track: int
    face: int
    motion: Motion
    sure: bool = True
    probabilities: tuple[float, ...] = ()  # of faces 1 to 6
    centre_xy: tuple[float, float] = (0, 0)
    size: float = 0  # a share of the picture's width
    colour: str = ""
    tint: tuple[float, ...] = ()  # log of its blue, green and red over the table's
    thrown: float = 0  # the likelihood that it was, since the last scene

    @property
    def perhaps_no_die(self) -> bool:
        """Other dice are unsure only in their face."""
        return not self.sure and sum(self.probabilities or (1,)) < 0.9

    @property
    def perhaps_twin(self) -> bool:
        """It may have landed just where another with its face was picked up."""
        return self.motion == "untouched" and self.thrown > HINT_OF_A_THROW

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
