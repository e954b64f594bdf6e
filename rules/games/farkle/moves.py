"""The moves that Farkle has besides throwing and keeping."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces
from rules.interface.moves import Move, Put


@dataclass(frozen=True)
class Bank(Move):
    kind: Literal["bank"] = "bank"

    lines = ("bank",)
    wording = "{name} banks"
    label = "A bank"


@dataclass(frozen=True)
class Stop(Put):
    """Ends the turn on those dice of the throw, and banks whatever the rules allow.

    It is what a camera sees of a bank, and stays legal when one of its dice is corrected.
    """

    faces: Faces
    kind: Literal["stop"] = "stop"

    lines = ("stop {faces}",)
    wording = "{name} stops on {faces}"
    question = "Did {name} bank, or throw again?"
    clears = True
