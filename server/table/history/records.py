"""A stored game as a record, and a record as a stored game.

What no score depends on, such as the date and whether it was a demo, travels in one comment.
"""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from rules.errors import MalformedError
from rules.games import SETUPS
from rules.phrases import _, joined
from rules.records.doubts import result_of
from rules.records.files import read_record_file
from server.storage.stored_game import StoredGame
from server.table.history.games import PastGame, past_game
from server.table.play.table import Table

NOTE = "# Played with Dicekeeper: "
# Every system can turn these into local time.
EARLIEST, LATEST = datetime(1971, 1, 1, tzinfo=UTC), datetime(3000, 1, 1, tzinfo=UTC)


class Note(BaseModel):
    started: Annotated[AwareDatetime, Field(ge=EARLIEST, le=LATEST)] | None = None
    options: dict[str, object] = {}


def export_record(book: StoredGame) -> str:
    in_record = {"players", "definition", *book.setup.option_lines}
    options = book.setup.model_dump(exclude_defaults=True, exclude=in_record)
    note = Note(started=datetime.fromisoformat(book.archive.games()[book.id]), options=options)
    damage = book.damage and f"# {book.damage}\n"
    return f"{book.record}{damage}{NOTE}{note.model_dump_json()}\n"


def import_record(table: Table, data: bytes, author: str) -> PastGame:
    saved = read_record_file(data)
    record, lines = saved.record, enumerate(saved.text.splitlines(), start=1)
    number, line = next(((n, line) for n, line in lines if line.startswith(NOTE)), (0, "{}"))
    try:
        note = Note.model_validate_json(line.removeprefix(NOTE))
        in_record = {"game", "players", "definition", *record.setup.option_lines}
        noted = {key: value for key, value in note.options.items() if key not in in_record}
        setup = SETUPS.validate_python(noted | record.setup.model_dump(include=in_record))
    except ValidationError as error:
        raise MalformedError(
            _("line {line}: this comment is damaged; remove it", line=number)
        ) from error
    doubts = result_of(saved).doubts
    game = table.add_game(setup, record.moves, doubts, author, note.started)
    with table.reading() as archive:
        added = past_game(archive, game, archive.games()[game])
    added.notice = joined(" ", (notice.capitalize() + "." for notice in saved.notices))
    return added
