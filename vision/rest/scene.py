"""The table at rest."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from vision.colour import Tint
from vision.reading import Die, Reading
from vision.sources import Frame

# What happened to a die since the last scene. A "knocked" die moved with no hand on it, a "placed"
# one came from under a hand without rolling, and a "found" one lay there when watching began.
Motion: TypeAlias = Literal["untouched", "carried", "knocked", "tumbled", "placed", "found"]


@dataclass(frozen=True)
class RestingDie:
    track: int  # stays the same until the die is thrown again
    die: Die
    motion: Motion
    tint: Tint


@dataclass(frozen=True)
class Scene:
    frame: Frame
    dice: tuple[RestingDie, ...]
    covered: tuple[RestingDie, ...] = ()  # last seen where a hand now lies
    doubtful: tuple[Die, ...] = ()

    @property
    def reading(self) -> Reading:
        return Reading(tuple(resting.die for resting in self.dice), self.doubtful)
