"""The list of past games."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from pydantic import BaseModel

from rules.phrases import Words, _
from server.errors import StorageError
from server.storage.archive import Archive
from server.storage.stored_game import StoredGame


class PastGame(BaseModel):
    id: int
    started: str
    title: Words
    result: Words
    totals: dict[str, int] = {}
    finished: bool = False
    provisional: bool = False
    damaged: bool = False
    notice: Words = ""


def past_games(archive: Archive, before: int | None, demos: bool) -> Iterator[PastGame]:
    """The latest to have been played first, and only those after `before` in that order."""
    started = archive.games()
    ids = sorted(started, key=lambda id_: _seconds(started[id_]), reverse=True)
    if before in started:
        ids = ids[ids.index(before) + 1 :]
    elif before is not None:  # it has been deleted
        ids = [id_ for id_ in ids if id_ < before]
    for id_ in ids:
        if demos or not _is_demo(archive, id_):
            yield past_game(archive, id_, started[id_])


def _seconds(started: str) -> float:
    with suppress(ValueError):
        return datetime.fromisoformat(started).timestamp()
    return 0


def _is_demo(archive: Archive, id_: int) -> bool:
    with suppress(StorageError):
        return archive.setup(id_).demo
    return False


def past_game(archive: Archive, id_: int, started: str) -> PastGame:
    try:
        book = StoredGame(archive, id_)
    except StorageError:
        result = _("This game is damaged and cannot be opened")
        return PastGame(
            id=id_, started=started, title=_("Game {game}", game=id_), result=result, damaged=True
        )
    game, title = book.game, book.setup.known_as
    if book.setup.demo:
        title = _("{title} (demo)", title=title)
    elif book.setup.film:
        title = _("{title} (film)", title=title)
    return PastGame(
        id=id_,
        started=started,
        title=title,
        result=book.result.verdict if game.finished else _("Not finished"),
        totals=game.totals,
        finished=game.finished,
        provisional=book.result.provisional,
        damaged=bool(book.damage),
        notice=book.damage or book.assumption,
    )
