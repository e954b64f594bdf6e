"""The lines of a game record, whatever the game."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rules.errors import MalformedError, RuleError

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


def lacks_commas(typed: str, names: Sequence[str]) -> bool:
    """Perhaps: it may also be one player with two names."""
    return len(names) == 1 and " " in names[0] and not typed.startswith(('"', "“"))


def players_line(players: Sequence[str]) -> str:
    names = ", ".join(map(quote_name, players))
    if names == players[0] and " " in names:  # or it would look as if a comma were missing
        names = f'"{names}"'
    return f"players {names}"
