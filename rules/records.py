"""Game records: the plain-text form of a game."""

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from rules import roll_for_it, rollacka
from rules.errors import MalformedError
from rules.lines import Line, Record, split_lines

AnyGame: TypeAlias = rollacka.Game | roll_for_it.Game
READERS: dict[str, Callable[[Sequence[Line]], Record[Any]]] = {
    "rollacka": rollacka.read_record,
    "roll-for-it": roll_for_it.read_record,
}


def game_name(typed: str) -> str:
    name = "-".join(typed.casefold().replace("!", "").split())
    if name not in READERS:
        raise MalformedError(f"unknown game “{name}”; Dicekeeper knows {' and '.join(READERS)}")
    return name


def read_record(text: str) -> Record[AnyGame]:
    """A refusal begins with `line N: `."""
    lines = split_lines(text)
    if not lines:
        raise MalformedError("line 1: the record is empty; it starts with “game rollacka”")
    with lines[0].blamed():
        if lines[0].keyword != "game":
            raise MalformedError("a record starts by naming its game, as in “game rollacka”")
        name = game_name(" ".join(lines[0].words))
    return READERS[name](lines)
