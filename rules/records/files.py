"""A game record as an editor saved it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.errors import MalformedError
from rules.phrases import Phrase, _
from rules.records.lines import MOST_BYTES, Line, split_lines
from rules.records.names import ONE_PLAYER, lacks_commas, split_names
from rules.records.record import Record, read_record
from rules.text import decoded

# Windows-1252 has no letter for these bytes, where other code pages do: its £ is a Polish Ł.
_UNSURE_LETTER = re.compile(r"[\x80-\x9f£³¥¹¯¿¼¾]")


@dataclass(frozen=True)
class RecordFile:
    text: str
    record: Record
    notices: list[str]  # on what may have been meant otherwise


def read_record_file(data: bytes) -> RecordFile:
    if len(data) > MOST_BYTES:
        raise MalformedError(
            _("too long to be a game record, at over {most} MB", most=MOST_BYTES // 10**6)
        )
    text, encoding = decoded(data)
    if text.startswith("{\\rtf"):
        raise MalformedError(_("line 1: this is rich text; save the record as plain text"))
    if "\0" in text:
        raise MalformedError(_("not a text file, so not a game record"))
    unicode = encoding.startswith("utf")
    players = next(
        (line for line in islice(split_lines(text), 1, 2) if line.keyword == "players"), None
    )
    notices = list(_notices(players, unicode)) if players else []
    return RecordFile(text, read_record(text), notices)


def _notices(players: Line, unicode: bool) -> Iterator[str]:
    with players.blamed():
        names = split_names(players.rest)
        told = ", ".join(names)
        if not unicode and _UNSURE_LETTER.search(told):
            raise MalformedError(
                _("the file does not say what the names' letters are; save the record as UTF-8")
            )
    if not unicode and not told.isascii():
        yield _(
            "line {line}: the names were read as {names}; if wrongly, save the record as UTF-8",
            line=players.number,
            names=told,
        )
    if lacks_commas(players.rest, names):
        yield _("line {line}: {cause}", line=players.number, cause=Phrase(ONE_PLAYER, name=told))
