"""Players' names."""

import unicodedata
from collections.abc import Sequence

from rules.errors import IllegalMoveError, MalformedError

LONGEST_NAME = 60


def name_key(name: str) -> str:
    """Equal for names that a person would take for the same."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def check_names(names: Sequence[str], fewest: int, most: int) -> None:
    if not fewest <= len(names) <= most:
        raise MalformedError(f"the game is for {fewest} to {most} players, not {len(names)}")
    seen = set()
    for name in names:
        if not name.strip():
            raise MalformedError("every player needs a name")
        if len(name) > LONGEST_NAME:
            raise MalformedError(f"a name can have at most {LONGEST_NAME} characters")
        if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
            raise MalformedError("a name cannot hold line breaks or control characters")
        if name_key(name) in seen:
            raise MalformedError(f"two players are called {name}")
        seen.add(name_key(name))


def seat_of(players: Sequence[str], name: str) -> int:
    for seat, player in enumerate(players):
        if name_key(player) == name_key(name):
            return seat
    raise IllegalMoveError(f"no player is called {name}")
