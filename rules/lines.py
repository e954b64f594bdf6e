"""The lines of a game record, whatever the game."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic

from rules.dice import Faces
from rules.errors import MalformedError, RuleError
from rules.ruling import GameT

MOST_BYTES, MOST_LINES = 4_000_000, 10_000
COMMAS = "put commas between players, as in “players Ann, Bo”"

# Word processors and phones turn typed quotes into curly ones.
# Nothing is tried twice, so that a huge line is refused in proportion to its length.
_NAME = re.compile(r'\s*+(?:"((?:[^"]|"")*)"|“([^”]{,999})”|([^",#]*+))\s*+(,|#.*|$)')
_KEYWORD = re.compile(r"([^\s,:#]*)[\s,:]*(.*)")


@dataclass(frozen=True)
class Line:
    number: int
    keyword: str
    rest: str

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Puts this line's number before any refusal."""
        try:
            yield
        except RuleError as error:
            raise type(error)(f"line {self.number}: {error}") from None

    @property
    def words(self) -> list[str]:
        return self.rest.partition("#")[0].replace(",", " ").casefold().split()

    @property
    def faces(self) -> Faces:
        for word in self.words:
            if not re.fullmatch("[1-6]", word):
                raise MalformedError(f"“{word}” is not a face: write 1 to 6, with spaces between")
        return tuple(map(int, self.words))


@dataclass(frozen=True)
class Record(Generic[GameT]):
    options: Mapping[str, object]  # its name as `game`, and what was chosen at its start
    game: GameT  # after the last move
    moves: Sequence[object]


def split_lines(text: str) -> list[Line]:
    lines = []
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", text), start=1):
        content = raw.lstrip("\ufeff").strip()
        if (parts := _KEYWORD.fullmatch(content)) and content and not content.startswith("#"):
            lines.append(Line(number, parts[1].casefold(), parts[2]))
        if len(lines) > MOST_LINES:
            raise MalformedError(f"line {number}: a record can have at most {MOST_LINES:,} moves")
    return lines


def split_names(text: str) -> list[str]:
    """Names between commas, quoted as in CSV, up to any comment."""
    names, at = [], 0
    while found := _NAME.match(text, at):
        quoted, curly, bare, end = found.groups()
        names.append(
            quoted.replace('""', '"') if quoted else curly or " ".join((bare or "").split())
        )
        if end != ",":
            return names if names[-1] else names[:-1]
        at = found.end()
    raise MalformedError(
        'a name with a comma, # or quote goes in double quotes, as in "Smith, Jr."'
    )


def quote_name(name: str) -> str:
    plain = not re.search('[",#“:]', name) and name == " ".join(name.split())
    return name if plain else '"' + name.replace('"', '""') + '"'


def read_players(lines: Sequence[Line], start: Callable[[list[str]], GameT]) -> GameT:
    """Starts a game from a record's second line."""
    players = lines[1] if len(lines) > 1 else lines[0]
    with players.blamed():
        if players.keyword != "players":
            raise MalformedError("the players come after the game, as in “players Ann, Bo”")
        names = split_names(players.rest)
        try:
            return start(names)
        except MalformedError as error:
            if lacks_commas(players, names):
                raise MalformedError(f"{error}; {COMMAS}") from None
            raise


def lacks_commas(players: Line, names: Sequence[str]) -> bool:
    """Perhaps: it may also be one player with two names."""
    return len(names) == 1 and " " in names[0] and not players.rest.startswith(('"', "“"))


def write_heading(game: str, players: Sequence[str]) -> list[str]:
    names = ", ".join(map(quote_name, players))
    if names == players[0] and " " in names:  # or it would look as if a comma were missing
        names = f'"{names}"'
    return [f"game {game}", f"players {names}"]
