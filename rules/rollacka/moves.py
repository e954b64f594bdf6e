"""Rollacka's moves. Taps, typed records and the camera all make these."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.dice import Faces


@dataclass(frozen=True)
class Numbers:
    faces: Faces
    kind: Literal["numbers"] = "numbers"


@dataclass(frozen=True)
class Roll:
    faces: Faces
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Keep:
    faces: Faces
    kind: Literal["keep"] = "keep"


@dataclass(frozen=True)
class Bonus:
    """Clears one of `player`'s boxes worth `face` in `round`, which counts from 1."""

    player: str
    round: int
    face: int
    kind: Literal["bonus"] = "bonus"


Move: TypeAlias = Numbers | Roll | Keep | Bonus
