"""Reading and writing records of free rolls."""

from collections.abc import Iterable, Sequence

from rules.dice import spell
from rules.errors import MalformedError
from rules.free_roll.game import Game, Roll
from rules.lines import Line, Record


def read_record(lines: Sequence[Line]) -> Record[Game]:
    game, played = Game(), []
    for line in lines[1:]:
        with line.blamed():
            if line.keyword != "roll":
                raise MalformedError(f"expected roll, not “{line.keyword}”")
            played.append(Roll(line.faces))
            game = game.push(played[-1])
    return Record({"game": "free-roll"}, game, played)


def write_record(moves: Iterable[Roll]) -> str:
    return "".join(["game free-roll\n", *(f"roll {spell(move.faces)}\n" for move in moves)])
