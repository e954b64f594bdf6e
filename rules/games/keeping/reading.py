"""Reading a definition's file. A refusal gives the line and the cause."""

import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.errors import MalformedError
from rules.games.keeping import house
from rules.games.keeping.definition import (
    AnyDefinition,
    DefinitionError,
    Path,
    SheetDefinition,
    StakeDefinition,
)
from rules.phrases import Phrase, _
from rules.text import decoded

MOST_CHARACTERS, MOST_LINES = 20_000, 500
MOST_BYTES = 4 * MOST_CHARACTERS
TOO_LONG = _(
    "a definition has at most {most:,} characters and {lines} lines",
    most=MOST_CHARACTERS,
    lines=MOST_LINES,
)
CAUSES = {  # by pydantic's type of error, or ours
    "extra_forbidden": _("{key} is not a key that can go here"),
    "missing": _("{key} is missing"),
    "tuple_type": _("{key} must be a list, in square brackets"),
    "int_type": _("{key} must be a whole number"),
    "points": _(
        "{key} must be a whole number, or one of “sets”, “sum”, “rest”, “face” and “triple”"
    ),
    "empty": _("{key} is empty"),
    "name": _("{key} must be small letters and digits, joined by hyphens, as in “full-house”"),
    "string_pattern_mismatch": _("{key} must be plain text"),
}


def decode(data: bytes) -> str:
    """Whichever way an editor saved it."""
    if len(data) > MOST_BYTES:
        raise MalformedError(TOO_LONG)
    text = decoded(data)[0]
    if "\0" in text or text.startswith("{\\rtf"):
        raise MalformedError(_("line 1: a definition must be saved as plain text"))
    return tidy(text)


def tidy(text: str) -> str:
    text = text.lstrip("\ufeff").replace("\xa0", " ")  # as a copy from a web page has
    return re.sub(r"\r\n?", "\n", text).rstrip() + "\n"


def slug(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.casefold()))


@lru_cache(maxsize=200)
def read_definition(text: str, first_line: int = 1) -> AnyDefinition:
    lines = tidy(text).split("\n")[:-1]
    if len(text) > MOST_CHARACTERS or len(lines) > MOST_LINES:
        raise MalformedError(TOO_LONG)
    try:
        return definition_of(tomllib.loads("\n".join(lines)))
    except DefinitionError as error:
        line, cause = _line_of(error.path, lines), str(error)
    except (ValueError, RecursionError) as error:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        line = int(place[1] or len(lines)) if place else 1
        fault = str(error)[: place.start()].lower() if place else _("something is far too long")
        cause = _("this is not valid TOML: {fault}", fault=fault)
        if re.search("[“”]", lines[line - 1]):
            cause += "; " + _('text goes between straight quotes, as in "Yatzy"')
        elif fault.startswith("unclosed"):
            cause += "; " + _(
                "is a comma or a bracket missing, here or at the end of the line before?"
            )
        elif re.search(r"=\s*\d{1,3},\d{3}\b", lines[line - 1]):
            cause += "; " + _("write a number with no comma, as in 10000")
    raise MalformedError(_("line {line}: {cause}", line=line + first_line - 1, cause=cause))


def definition_of(data: dict[str, Any]) -> AnyDefinition:
    if ("boxes" in data) == ("scores" in data):
        raise DefinitionError(("scores",), _("a game has either [[boxes]] or [[scores]]"))
    try:
        read = (SheetDefinition if "boxes" in data else StakeDefinition).model_validate(data)
    except ValidationError as error:
        # A misspelt key also leaves the right one missing, and is the better thing to say.
        found = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        raise _worded(found) from None
    for path, cause in house.faults(read):
        raise DefinitionError(path, cause)
    return read


def _worded(found: Mapping[str, Any]) -> DefinitionError:
    if isinstance(own := found.get("ctx", {}).get("error"), DefinitionError):
        return own
    path: Path = found["loc"]
    keys = [key for key in path if isinstance(key, str) and not re.search(r"\[|^constrained", key)]
    match kind := found["type"]:
        case "string_pattern_mismatch" if not found["input"]:
            kind = "empty"
        case "string_pattern_mismatch" if "a-z" in found["ctx"]["pattern"]:
            kind = "name"
        case "int_type" if keys[-1] == "points" and path[0] != "bonuses":
            kind = "points"
    if kind in CAUSES:
        return DefinitionError(path, Phrase(CAUSES[kind], key=repr(keys[-1])))
    cause = re.sub("(Input|Tuple|String) should", "must", found["msg"])
    return DefinitionError(path, f"{keys[-1]!r} {cause.replace(' after validation', '')}")


def _line_of(path: Path, lines: list[str]) -> int:
    """The first that takes the file furthest along that path: tomllib keeps no positions."""
    line, deepest, start = 1, 0, 1
    for count in range(1, len(lines) + 1):
        for closing in ("", "\n]"):
            with suppress(tomllib.TOMLDecodeError):
                depth = _depth(tomllib.loads("\n".join(lines[:count]) + closing), path)
                line, deepest = (start, depth) if depth > deepest else (line, deepest)
                start = count + 1
                break
    return line


def _depth(data: Any, path: Path) -> int:
    try:
        return 1 + _depth(data[path[0]], path[1:])
    except (LookupError, TypeError):
        return 0
