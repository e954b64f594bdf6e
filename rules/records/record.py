"""A whole record, read and written."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from rules.errors import IllegalMoveError, MalformedError
from rules.games import DEFAULT_GAME, GAMES, defined, game_name
from rules.games.keeping.reading import read_definition, slug
from rules.interface import Game, Move, Roll, Setup
from rules.phrases import Phrase, _, listed
from rules.records import forms
from rules.records.lines import Line, raw_lines, split_lines
from rules.records.names import (
    COMMAS,
    ONE_PLAYER,
    check_uncut,
    lacks_commas,
    players_line,
    split_names,
)

DEFINES = "|"  # starts each line of a definition that the record carries


@dataclass(frozen=True)
class Record:
    setup: Setup
    game: Game  # after the last move
    moves: Sequence[Move]


def read_record(text: str) -> Record:
    """A refusal begins with `line N: `."""
    setup, players, lines = _heading(text)
    if not (setup.most_players and lacks_commas(players.rest, setup.players)):
        return _played(setup, lines)
    hint = Phrase(ONE_PLAYER, name=setup.players[0])
    try:
        record = _played(setup, lines)
    except IllegalMoveError as error:
        raise IllegalMoveError(
            _("{error}. In line {line}, {hint}", error=error, line=players.number, hint=hint)
        ) from None
    # Shared among several, the same turns would give other scores.
    named = any(vars(move).get("player") for move in record.moves)
    if record.game.turn and not (record.game.played_out or named):
        raise MalformedError(_("line {line}: {cause}", line=players.number, cause=hint))
    return record


def _played(setup: Setup, lines: Sequence[Line]) -> Record:
    keywords = {forms.keyword(form) for own in setup.option_lines.values() for form in own}
    options = set[int]()
    for line in (line for line in lines if line.keyword in keywords):
        with line.blamed():
            if changed := _with_option(setup, line):
                options.add(line.number)
                setup = changed
    game, moves, rolled = setup.start(), list[Move](), False
    for line in lines:
        with line.blamed():
            if line.number not in options:
                moves.append(move := _move(setup, line))
                if player := vars(move).get("player"):
                    check_uncut(line.rest, player, game.players)
                game, rolled = game.push(move), rolled or isinstance(move, Roll)
            elif line.keyword == "rule" and (game.turn or rolled):
                raise IllegalMoveError(_("a house rule must come before the first roll"))
    return Record(setup, game, moves)


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    lines = [f"game {setup.game}"] + [players_line(setup.players)] * bool(setup.most_players)
    lines += [f"{DEFINES} {line}".rstrip() for line in setup.own_definition.split("\n")[:-1]]
    chosen = setup.house_rules
    lines += [
        forms.write(own, chosen) for name, own in setup.option_lines.items() if name in chosen
    ]
    lines += [forms.write(move.lines, vars(move)) for move in moves]
    return "\n".join(lines) + "\n"


def with_rule(setup: Setup, rule: str) -> Setup:
    """`rule` is what follows that word in a record."""
    if not (changed := _with_option(setup, next(split_lines(f"rule {rule}")))):
        known = (forms.shown(own[0]).partition(" ") for own in setup.option_lines.values())
        rules = ", ".join(rest for keyword, _, rest in known if keyword == "rule") or "none"
        raise MalformedError(
            _(
                "“{rule}” is not a house rule of {title}, which has: {rules}",
                rule=rule,
                title=setup.title,
                rules=rules,
            )
        )
    return changed


def _heading(text: str) -> tuple[Setup, Line, Sequence[Line]]:
    """The game and its players, the last line that they take, and the lines after it."""
    every = list(split_lines(text))
    lines = [line for line in every if line.keyword != DEFINES]
    definition = _definition(text, [line.number for line in every if line.keyword == DEFINES])
    if not lines:
        raise MalformedError(
            _(
                "line 1: the record is empty; it starts with “game {default_game}”",
                default_game=DEFAULT_GAME,
            )
        )
    with lines[0].blamed():
        if lines[0].keyword != "game":
            raise MalformedError(
                _(
                    "a record starts by naming its game, as in “game {default_game}”",
                    default_game=DEFAULT_GAME,
                )
            )
        name = lines[0].rest.partition("#")[0]
        kind = defined(definition, slug(name)) if definition else GAMES[game_name(name)]
    if not kind.most_players:
        return kind.chosen([], {}), lines[0], lines[1:]
    players = lines[1] if len(lines) > 1 else lines[0]
    with players.blamed():
        if players.keyword != "players":
            raise MalformedError(_("the players come after the game, as in “players Ann, Bo”"))
        names = split_names(players.rest)
        try:
            return kind.chosen(names, {}), players, lines[2:]
        except MalformedError as error:
            if lacks_commas(players.rest, names):
                raise MalformedError(str(error) + "; " + COMMAS) from None
            raise


def _definition(text: str, numbers: Sequence[int]) -> str:
    """The one on those lines, if there are any."""
    if not numbers:
        return ""
    raw = raw_lines(text)[numbers[0] - 1 : numbers[-1]]
    definition = "\n".join(line.partition(DEFINES)[2].removeprefix(" ") for line in raw)
    if len(raw) > len(numbers):
        raise MalformedError(
            _("line {line}: a definition's lines must all stand together", line=numbers[0])
        )
    read_definition(definition, first_line=numbers[0])
    return definition


def _with_option(setup: Setup, line: Line) -> Setup | None:
    for name, own in setup.option_lines.items():
        for form in own:
            if (read := forms.read(form, line, setup.spellings)) is not None:
                setup = setup.model_copy(update={name: read.get(name, True)})
                setup.start()  # which refuses a house rule that cannot be played
                return setup
    return None


def _move(setup: Setup, line: Line) -> Move:
    spellings = setup.spellings
    for kind in setup.moves:
        for form in kind.lines:
            if (read := forms.read(form, line, spellings)) is not None:
                return kind(**read)
    known = [*(kind.lines for kind in setup.moves), *setup.option_lines.values()]
    if meant := [form for own in known for form in own if forms.keyword(form) == line.keyword]:
        ways = listed((f"“{forms.shown(form)}”" for form in meant), either=True)
        raise MalformedError(_("write it as {ways}", ways=ways))
    expected = listed(dict.fromkeys(forms.keyword(own[0]) for own in known), either=True)
    raise MalformedError(
        _("expected {expected}, not “{keyword}”", expected=expected, keyword=line.keyword)
    )
