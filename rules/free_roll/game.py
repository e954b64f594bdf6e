"""Throws, one after another, with no turns and no end."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces, check_faces
from rules.errors import IllegalMoveError

MOST_DICE = 200
SUMS_KEPT = 10


@dataclass(frozen=True)
class Roll:
    faces: Faces
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True)
class Game:
    sums: tuple[int, ...] = ()  # of the latest throws

    players = ("The table",)
    player, seat, finished = players[0], 0, False

    @property
    def totals(self) -> dict[str, int]:
        return {self.player: sum(self.sums[-1:])}

    @property
    def winners(self) -> list[str]:
        return []

    def choices(self) -> list[Roll]:
        return []

    def push(self, move: Roll) -> "Game":
        check_faces(move.faces)
        if not 1 <= len(move.faces) <= MOST_DICE:
            raise IllegalMoveError(f"a throw has 1 to {MOST_DICE} dice")
        return Game((*self.sums, sum(move.faces))[-SUMS_KEPT:])
