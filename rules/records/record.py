"""A whole record, read and written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.errors import IllegalMoveError, MalformedError
from rules.games import DEFAULT_GAME, GAMES, game_name
from rules.interface import Game, Move, Roll, Setup
from rules.records import forms
from rules.records.lines import COMMAS, Line, lacks_commas, players_line, split_lines, split_names


@dataclass(frozen=True)
class Record:
    setup: Setup
    game: Game  # after the last move
    moves: Sequence[Move]


def read_record(text: str) -> Record:
    """A refusal begins with `line N: `."""
    setup, lines = _heading(split_lines(text))
    options = {line.number: option for line in lines if (option := _option(setup, line))}
    for line in (line for line in lines if line.number in options):
        with line.blamed():
            setup = setup.model_copy(update=dict([options[line.number]]))
            setup.start()  # which refuses a house rule that cannot be played
    game, moves = setup.start(), list[Move]()
    for line in lines:
        with line.blamed():
            if line.number not in options:
                moves.append(_move(setup, line))
                game = game.push(moves[-1])
            elif line.keyword == "rule" and (game.turn or any(isinstance(m, Roll) for m in moves)):
                raise IllegalMoveError("a house rule must come before the first roll")
    return Record(setup, game, moves)


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    lines = [f"game {setup.game}"] + [players_line(setup.players)] * bool(setup.most_players)
    chosen = setup.model_dump(exclude_defaults=True)
    lines += [
        forms.write(own, chosen) for name, own in setup.option_lines.items() if name in chosen
    ]
    lines += [forms.write(move.lines, vars(move)) for move in moves]
    return "\n".join(lines) + "\n"


def with_rule(setup: Setup, rule: str) -> Setup:
    """`rule` is what follows that word in a record."""
    if not (option := _option(setup, split_lines(f"rule {rule}")[0])):
        known = (forms.shown(own[0]).partition(" ") for own in setup.option_lines.values())
        listed = ", ".join(rest for keyword, _, rest in known if keyword == "rule") or "none"
        raise MalformedError(f"“{rule}” is not a house rule of {setup.title}, which has: {listed}")
    setup = setup.model_copy(update=dict([option]))
    setup.start()  # which refuses a house rule that cannot be played
    return setup


def _heading(lines: Sequence[Line]) -> tuple[Setup, Sequence[Line]]:
    """The game and its players, and the lines after them."""
    if not lines:
        raise MalformedError(f"line 1: the record is empty; it starts with “game {DEFAULT_GAME}”")
    with lines[0].blamed():
        if lines[0].keyword != "game":
            raise MalformedError(f"a record starts by naming its game, as in “game {DEFAULT_GAME}”")
        kind = GAMES[game_name(lines[0].rest.partition("#")[0].replace(",", " "))]
    if not kind.most_players:
        return kind.chosen([], {}), lines[1:]
    players = lines[1] if len(lines) > 1 else lines[0]
    with players.blamed():
        if players.keyword != "players":
            raise MalformedError("the players come after the game, as in “players Ann, Bo”")
        names = split_names(players.rest)
        try:
            return kind.chosen(names, {}), lines[2:]
        except MalformedError as error:
            if lacks_commas(players.rest, names):
                raise MalformedError(f"{error}; {COMMAS}") from None
            raise


def _option(setup: Setup, line: Line) -> tuple[str, object] | None:
    for name, own in setup.option_lines.items():
        for form in own:
            if (read := forms.read(form, line, {})) is not None:
                return name, read.get(name, True)
    return None


def _move(setup: Setup, line: Line) -> Move:
    for kind in setup.moves:
        for form in kind.lines:
            if (read := forms.read(form, line, kind.spellings)) is not None:
                return kind(**read)
    known = [*(kind.lines for kind in setup.moves), *setup.option_lines.values()]
    if meant := [form for own in known for form in own if forms.keyword(form) == line.keyword]:
        raise MalformedError(f"write it as {' or '.join(f'“{forms.shown(f)}”' for f in meant)}")
    *others, last = dict.fromkeys(forms.keyword(own[0]) for own in known)
    expected = f"{', '.join(others)} or {last}" if others else last
    raise MalformedError(f"expected {expected}, not “{line.keyword}”")
