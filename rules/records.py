"""Game records: the plain-text form of a game."""

from rules.errors import MalformedError
from rules.games import Game, game_name, module_of
from rules.lines import Record, split_lines


def read_record(text: str) -> Record[Game]:
    """A refusal begins with `line N: `."""
    lines = split_lines(text)
    if not lines:
        raise MalformedError("line 1: the record is empty; it starts with “game rollacka”")
    with lines[0].blamed():
        if lines[0].keyword != "game":
            raise MalformedError("a record starts by naming its game, as in “game rollacka”")
        name = game_name(" ".join(lines[0].words))
    record: Record[Game] = module_of(name).read_record(lines)
    return record
