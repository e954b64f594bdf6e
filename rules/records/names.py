"""Players' names, as they are written in a record."""

import re
from collections.abc import Iterator, Sequence

from rules.errors import MalformedError
from rules.phrases import _
from rules.players import name_key

COMMAS = _("put commas between players, as in “players Ann, Bo”, or one name in double quotes")
ONE_PLAYER = _(
    "“{name}” is one player; for more, put commas between players, as in “players Ann, Bo”, or "
    "one name in double quotes"
)
QUOTES = _('a name with a comma, # or quote goes in double quotes, as in "Smith, Jr."')

_FOR_COMMAS = ";\uff0c\uff1b\u3001\u060c\t"  # as spreadsheets and other scripts write them
# What follows a name, and may as well be the rest of it: Bo #2, #teamBo or C#.
_NO_COMMENT = re.compile(r"#[0-9]++\b|#(?:\s*+[0-9]++|[^\s,;]++)\s*+[,;]|(?<=\S)#\s*+(?:[,;]|$)")


def read_name(text: str) -> str | None:
    """The one name that the text holds, up to any comment."""
    names = _without_padding([name for name, _ in _between(",", text)])
    return names[0] if len(names) == 1 else None


def split_names(text: str) -> list[str]:
    """Names between commas, or else their stand-ins, quoted as in CSV, up to any comment."""
    unquoted = re.sub(r'"[^"]*+"|“[^”]{,999}+”', "name", text).partition("#")[0]
    separator = next((mark for mark in "," + _FOR_COMMAS if mark in unquoted.strip()), ",")
    found = list(_between(separator, text))
    last = found[-1][1]
    if last["bare"] is not None and _NO_COMMENT.match(text, last.start("end")):
        raise MalformedError(QUOTES + "; " + _("if this is a comment, start it with “# note:”"))
    return _without_padding([name for name, _ in found if name or separator != "\t"])


def _between(separator: str, text: str) -> Iterator[tuple[str, re.Match[str]]]:
    # Word processors and phones turn typed quotes into curly ones.
    # Nothing is tried twice, so that a huge line is refused in proportion to its length.
    space = rf"[^\S{separator}]*+"
    name = rf'''"(?P<quoted>(?:[^"]|"")*)"|“(?P<curly>[^”]{{,999}})”|(?P<bare>[^"{separator}#]*+)'''
    pattern, at = re.compile(rf"{space}(?:{name}){space}(?P<end>{separator}|#.*|$)"), 0
    while found := pattern.match(text, at):
        quoted, curly, bare, end = found.groups("")
        yield quoted.replace('""', '"') or curly or " ".join(bare.split()), found
        if end != separator:
            return
        at = found.end()
    raise MalformedError(QUOTES)


def _without_padding(names: list[str]) -> list[str]:
    """A spreadsheet fills each row out with empty cells."""
    while names and not names[-1]:
        names.pop()
    return names


def check_uncut(typed: str, name: str, players: Sequence[str]) -> None:
    """Refuses “Bo #2” read as Bo and a comment, in a game that has both."""
    for key in (name_key(player) for player in players if "#" in player):
        if key != name_key(name) and key.startswith(name_key(name)) and key in name_key(typed):
            raise MalformedError(QUOTES)


def lacks_commas(typed: str, names: Sequence[str]) -> bool:
    """Perhaps: it may also be one player with two names."""
    return len(names) == 1 and " " in names[0] and not re.match('["“]|[^#,]*+,', typed)


def quote_name(name: str) -> str:
    plain = not re.search(f'[",#“:{_FOR_COMMAS}]', name) and name == " ".join(name.split())
    return name if plain else '"' + " ".join(name.replace('"', '""').splitlines()) + '"'


def players_line(players: Sequence[str]) -> str:
    names = ", ".join(map(quote_name, players))
    if names == players[0] and " " in names:  # or it would look as if a comma were missing
        names = f'"{names}"'
    return f"players {names}"
