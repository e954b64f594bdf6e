"""The table at rest."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from vision.detection.colour import Tint
from vision.detection.reading import Die, Reading
from vision.media import Frame

# What happened to a die since the last scene. A "knocked" die moved with no hand on it, a "placed"
# one came from under a hand without rolling, and a "found" one came while nobody was looking.
Motion: TypeAlias = Literal["untouched", "carried", "knocked", "tumbled", "placed", "found"]


@dataclass(frozen=True)
class RestingDie:
    track: int  # stays the same until the die is thrown again
    die: Die
    motion: Motion
    tint: Tint
    thrown: float = 0  # the likelihood that it has been, since the last scene


@dataclass(frozen=True)
class Scene:
    frame: Frame  # the one that shows it best
    dice: tuple[RestingDie, ...]
    covered: tuple[RestingDie, ...] = ()  # last seen where a hand now lies
    doubtful: tuple[Die, ...] = ()  # weak candidates, and dice on a palm
    after_gap: bool = False  # the table changed while the view was blocked, or no frames came

    @property
    def reading(self) -> Reading:
        return Reading(tuple(resting.die for resting in self.dice), self.doubtful)
