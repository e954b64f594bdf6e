"""Comings, goings, breaks and overrulings: the moves of every game that only a person can make."""

from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.errors import MalformedError
from rules.interface.moves import Move, PlayerName
from rules.phrases import _, term

NewName: TypeAlias = Annotated[str, Field(title=term("Name"), json_schema_extra={"format": "name"})]

MOST_POINTS = 999_999  # that a person gives at once


def check_points(points: int) -> None:
    if abs(points) > MOST_POINTS:
        raise MalformedError(
            _("at most {most} points are added or taken off at once", most=MOST_POINTS)
        )


class Arrangement(Move):
    """Never among a game's legal moves, or the referee would imagine it."""


@dataclass(frozen=True)
class Join(Arrangement):
    player: NewName
    kind: Literal["join"] = "join"

    lines = ("join {player}",)
    wording = _("{player} joins")


@dataclass(frozen=True)
class Leave(Arrangement):
    player: PlayerName
    kind: Literal["leave"] = "leave"

    lines = ("leave {player}",)
    wording = _("{player} leaves")


@dataclass(frozen=True)
class Rename(Arrangement):
    seat: int  # from 1
    player: NewName
    kind: Literal["rename"] = "rename"

    lines = ("rename {seat} {player}",)
    wording = _("Player {seat} is now called {player}")


@dataclass(frozen=True)
class Reseat(Arrangement):
    seat: int  # from 1
    player: PlayerName
    kind: Literal["seat"] = "seat"

    lines = ("seat {seat} {player}",)
    wording = _("{player} moves to seat {seat}")


@dataclass(frozen=True)
class Up(Arrangement):
    player: PlayerName
    kind: Literal["up"] = "up"

    lines = ("up {player}",)
    wording = _("It is {player}'s turn")
    label = _("Somebody else's turn")


@dataclass(frozen=True)
class Adjust(Arrangement):
    points: Annotated[int, Field(ge=-MOST_POINTS, le=MOST_POINTS)]
    player: PlayerName
    kind: Literal["adjust"] = "adjust"

    lines = ("adjust {points} {player}",)
    wording = _("{player}'s total is adjusted by {points:+}")
    label = _("An adjustment")


@dataclass(frozen=True)
class Finish(Arrangement):
    kind: Literal["finish"] = "finish"

    lines = ("finish",)
    wording = _("The game is finished early")


@dataclass(frozen=True)
class Pause(Arrangement):
    kind: Literal["pause"] = "pause"

    lines = ("pause",)
    wording = _("The game is paused")


@dataclass(frozen=True)
class Resume(Arrangement):
    kind: Literal["resume"] = "resume"

    lines = ("resume",)
    wording = _("Play goes on")


BREAKS = (Pause, Resume)
ARRANGEMENTS = (Join, Leave, Finish, Rename, Reseat, Up, Adjust, *BREAKS)
