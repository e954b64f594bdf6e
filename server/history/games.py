"""The list of past games, and adding to it from a record."""

from pydantic import BaseModel

from rules.records import read_record
from server.errors import StorageError
from server.games import setup_of
from server.games.setup import verdict
from server.logbook import Logbook
from server.storage.store import Store


class PastGame(BaseModel):
    id: int
    started: str
    title: str
    result: str
    totals: dict[str, int] = {}
    finished: bool = False
    damaged: bool = False


def past_game(store: Store, id_: int, started: str) -> PastGame:
    try:
        book = Logbook(store, id_)
    except StorageError:
        result = "This game is damaged and cannot be opened"
        return PastGame(id=id_, started=started, title=f"Game {id_}", result=result, damaged=True)
    game = book.game
    return PastGame(
        id=id_,
        started=started,
        title=book.setup.title + (" (demo)" if book.setup.demo else ""),
        result=verdict(game) if game.finished else "Not finished",
        totals=game.totals,
        finished=game.finished,
    )


def import_record(store: Store, text: str, author: str) -> int:
    record = read_record(text)
    return store.new_game(setup_of(record), record.moves, author)
