"""Reading and writing Rollacka records."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.dice import spell
from rules.errors import IllegalMoveError, MalformedError
from rules.lines import Line, Record, quote_name, read_players, split_names, write_heading
from rules.rollacka.game import Game
from rules.rollacka.moves import Bonus, Keep, Move, Numbers, Roll

HOUSE_RULE = "one-is-enough"
_BONUS = re.compile(r"([0-9]{1,2})[\s,]+([0-9])[\s,]+(.*)")


def read_record(lines: Sequence[Line]) -> Record[Game]:
    """Plays a record's lines, of which the first names the game."""
    game, played = read_players(lines, Game.start), []
    for line in lines[2:]:
        with line.blamed():
            if line.keyword == "rule":
                game = _with_rule(game, line)
            else:
                played.append(_move(line))
                game = game.push(played[-1])
    return Record({"game": "rollacka", "one_is_enough": game.one_is_enough}, game, played)


def write_record(game: Game, moves: Iterable[Move]) -> str:
    lines = write_heading("rollacka", game.players)
    if game.one_is_enough:
        lines.append(f"rule {HOUSE_RULE}")
    for move in moves:
        if isinstance(move, Bonus):
            lines.append(f"bonus {move.round} {move.face} {quote_name(move.player)}")
        else:
            lines.append(f"{move.kind} {spell(move.faces)}")
    return "\n".join(lines) + "\n"


def _with_rule(game: Game, line: Line) -> Game:
    if "-".join(line.words) != HOUSE_RULE:
        raise MalformedError(f"the only house rule is “rule {HOUSE_RULE}”")
    if game.roll or game.aside or game.written[0].turns:
        raise IllegalMoveError("a house rule must come before the first roll")
    return replace(game, one_is_enough=True)


def _move(line: Line) -> Move:
    match line.keyword:
        case "numbers":
            return Numbers(line.faces)
        case "roll":
            return Roll(line.faces)
        case "keep":
            return Keep(line.faces)
        case "bonus":
            parts = _BONUS.fullmatch(line.rest)
            if not parts or len(names := split_names(parts[3])) != 1:
                raise MalformedError("write a bonus as “bonus ROUND FACE NAME”")
            return Bonus(names[0], int(parts[1]), int(parts[2]))
    raise MalformedError(f"expected numbers, roll, keep, bonus or rule, not “{line.keyword}”")
