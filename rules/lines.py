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

# Word processors and phones turn typed quotes into curly ones.
_NAME = re.compile(r'\s*(?:"((?:[^"]|"")*)"|“([^”]*)”|([^",#]*))\s*(,|#.*|$)')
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


def decode_record(data: bytes) -> str:
    """As Notepad, PowerShell and TextEdit save text."""
    if len(data) > MOST_BYTES:
        raise MalformedError(f"too long to be a game record, at over {MOST_BYTES // 10**6} MB")
    if data.startswith((b"\xff\xfe", b"\xfe\xff")):
        return data.decode("utf-16", errors="replace")
    if data.startswith(b"{\\rtf"):
        raise MalformedError("line 1: this is rich text; save the record as plain text")
    if b"\0" in data:
        raise MalformedError("not a text file, so not a game record")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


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
        return start(split_names(players.rest))


def write_heading(game: str, players: Sequence[str]) -> list[str]:
    return [f"game {game}", "players " + ", ".join(map(quote_name, players))]
