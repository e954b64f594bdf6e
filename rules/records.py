"""Game records: the plain-text form of a game."""

from rules import rollacka
from rules.errors import MalformedError
from rules.lines import split_lines

READERS = {"rollacka": rollacka.read_record}


def read_record(text: str) -> rollacka.Game:
    """The game that a record leads to. A refusal begins with `line N: `."""
    lines = split_lines(text)
    if not lines:
        raise MalformedError("line 1: the record is empty; it starts with “game rollacka”")
    with lines[0].blamed():
        if lines[0].keyword != "game":
            raise MalformedError("a record starts by naming its game, as in “game rollacka”")
        name = "-".join(lines[0].words)
        if name not in READERS:
            raise MalformedError(f"unknown game “{name}”; Dicekeeper knows {', '.join(READERS)}")
    return READERS[name](lines)
