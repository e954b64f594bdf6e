"""Which games there are. docs/adding-a-game.md says what each name must lead to."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

from rules.errors import MalformedError
from rules.ruling import Playable

GAMES = ("rollacka", "roll-for-it", "free-roll")


class Game(Playable, Protocol):
    @property
    def players(self) -> Sequence[str]: ...

    @property
    def seat(self) -> int: ...

    @property
    def player(self) -> str: ...

    @property
    def totals(self) -> dict[str, int]: ...

    @property
    def finished(self) -> bool: ...

    @property
    def winners(self) -> list[str]: ...


def game_name(typed: str) -> str:
    name = "-".join(typed.casefold().replace("!", "").split())
    if name not in GAMES:
        raise MalformedError(f"unknown game “{name}”; Dicekeeper knows {', '.join(GAMES)}")
    return name


def module_of(game: str, package: str = "rules") -> Any:
    return import_module(f"{package}.{game.replace('-', '_')}")
