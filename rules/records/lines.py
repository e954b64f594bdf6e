"""The lines of a game record, whatever the game."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.errors import MalformedError, RuleError
from rules.phrases import _

MOST_BYTES, MOST_MOVES = 20_000_000, 500_000  # a move every five seconds, for a month on end

_KEYWORD = re.compile(r"([^\s,:;#]*);*[\s,:]*(.*)")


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
            raise type(error)(_("line {line}: {cause}", line=self.number, cause=error)) from None


def raw_lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", text)


def split_lines(text: str) -> Iterator[Line]:
    """Without blank lines and comments."""
    count = 0
    for number, raw in enumerate(raw_lines(text), start=1):
        parts = _KEYWORD.fullmatch(raw.lstrip("\ufeff").strip())
        if parts and (parts[1] or parts[2][:1] not in "#"):
            yield Line(number, parts[1].casefold(), parts[2])
            count += 1
        if count > MOST_MOVES:
            raise MalformedError(
                _(
                    "line {line}: a record can have at most {most:,} moves",
                    line=number,
                    most=MOST_MOVES,
                )
            )
