"""The game logs in SQLite, with their pictures in a folder beside it."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock, Timeout

from rules.interface import Move, Setup
from rules.log.entries import Change, Entry, Kind, Revision
from rules.phrases import Phrase
from rules.referee import Doubt
from server.errors import StorageError
from server.storage import formats
from server.storage.album import BUDGET_MB, Album
from server.storage.archive import PHRASES, Archive, Event, Evidence
from server.storage.database import guarded, open_database, open_to_read
from server.storage.doubts import DoubtChange, StoredDoubt, write_doubts
from server.storage.elbow_room import ElbowRoom
from server.storage.journal import Seen, Tap

DATABASE, LOCK = "dicekeeper.sqlite3", "dicekeeper.lock"


@dataclass(frozen=True)
class Witness:
    jpeg: bytes
    evidence: Evidence


Witnessed: TypeAlias = tuple[Change, Witness | None]


class Store(Archive):
    """The table's owner is its one writer. Only `reading` may be called from other threads."""

    def __init__(self, folder: Path, picture_budget_mb: float = BUDGET_MB) -> None:
        self._lock = FileLock(folder / LOCK, thread_local=False)
        with guarded(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise StorageError(
                    f"another Dicekeeper is already using {folder}. "
                    "Use that one, or choose another folder with --data-dir"
                ) from None
            path, pictures = folder / DATABASE, folder / "pictures"
            # The album's folder is made only once the database is whole.
            used = pictures.exists() if path.exists() else any(pictures.glob("*"))
            db = open_database(path, formats.GAMES, used)
            super().__init__(folder, db, Album(folder, picture_budget_mb))
            self._elbow_room = ElbowRoom(folder)

    def close(self) -> None:
        self._db.close()
        self._lock.release()

    @contextmanager
    def reading(self) -> Iterator[Archive]:
        """The games as they are now, on a connection that the writer never waits for."""
        with guarded(self.folder), closing(open_to_read(self.folder / DATABASE)) as db:
            db.execute("BEGIN")
            yield Archive(self.folder, db, self.album)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and on the disk when it ends."""
        with guarded(self.folder), self._db:
            yield

    def new_game(
        self,
        setup: Setup,
        moves: Iterable[Move] = (),
        author: str = "",
        started: datetime | None = None,
        doubts: Iterable[Doubt] = (),
    ) -> int:
        """With the moves of a record, which has been played through in reading it."""
        with self.transaction():
            insert = "INSERT INTO games (started, setup) VALUES (?, ?)"
            row = (_stamp(started), setup.model_dump_json())
            game = self._db.execute(insert, row).lastrowid or 0
            # A revision each, so that Undo takes back one move and not the whole game.
            state, ids = setup.start(), []
            for number, move in enumerate(moves, start=1):
                kind: Kind = "deal" if move == state.automatic_move() else "move"
                state, revision = state.push(move), Revision(number, "person", kind)
                ids += [self.append(game, revision, author, [(Change("move", move), None)])[0].id]
            if noted := [StoredDoubt(doubt=d, entries=tuple(ids[d.start : d.end])) for d in doubts]:
                self.save_doubts(game, noted)
            return game

    def delete_game(self, game: int) -> None:
        """Its pictures go first, which makes room on a full disk."""
        with guarded(self.folder):
            self.album.forget(game)
        with self._elbow_room.lent(), self.transaction():
            self._db.execute("DELETE FROM entries WHERE game = ?", (game,))
            self._db.execute("DELETE FROM revisions WHERE game = ?", (game,))
            self._db.execute("DELETE FROM games WHERE id = ?", (game,))
            self._db.execute("DELETE FROM settings WHERE name = ?", (f"doubts-{game}",))

    def save_setup(self, game: int, setup: Setup) -> None:
        with self.transaction():
            update = "UPDATE games SET setup = ? WHERE id = ?"
            self._db.execute(update, (setup.model_dump_json(), game))

    def append(
        self, game: int, revision: Revision, author: str, changes: Iterable[Witnessed]
    ) -> list[Entry]:
        """Within a transaction. Target -N is the Nth of `changes`."""
        told = replace(revision, summary=_text(revision.summary))
        self._db.execute(
            """INSERT INTO revisions (game, written, author, revision, source, kind, reverts,
               summary) VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            (game, _stamp(), _text(author), *vars(told).values()),
        )
        self._db.execute("DELETE FROM summaries WHERE game = ?", (game,))
        entries: list[Entry] = []
        for change, witness in changes:
            if change.target and change.target < 0:
                change = replace(change, target=entries[-change.target - 1].id)
            move = change.move and json.dumps(vars(change.move))
            picture = witness and self.album.add(game, witness.jpeg)
            evidence = witness and witness.evidence.model_dump_json()
            id_ = self._db.execute(
                "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (game, revision.number, change.action, change.target, move, picture, evidence),
            ).lastrowid
            entries.append(Entry(id_ or 0, revision.number, revision.source, change))
        return entries

    def save_doubts(self, game: int, doubts: Sequence[StoredDoubt]) -> None:
        """Within a transaction."""
        row = (f"doubts-{game}", write_doubts(doubts))
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", row)
        self._db.execute("DELETE FROM summaries WHERE game = ?", (game,))

    def annotate(self, game: int, revision: int, change: DoubtChange, tap: Tap | None) -> None:
        """Within the transaction of that revision."""
        doubts = change.model_dump_json() if change.opened or change.closed else None
        update = "UPDATE revisions SET doubts = ?, tap = ? WHERE game = ? AND revision = ?"
        self._db.execute(update, (doubts, tap and tap.packed(), game, revision))

    def add_scene(self, game: int, revision: int, seen: Seen) -> None:
        with self.transaction():
            row = (game, revision, seen.packed())
            self._db.execute("INSERT INTO scenes VALUES (NULL, ?, ?, ?)", row)

    def save_summaries(self, by_game: Mapping[int, str]) -> None:
        with self.transaction():
            self._db.executemany("REPLACE INTO summaries VALUES (?, ?)", by_game.items())

    def add_events(self, game: int, events: Iterable[Event]) -> None:
        """Within a transaction."""
        rows = [(game, name, json.dumps({"game": game} | data)) for name, data in events]
        self._db.executemany("INSERT INTO events VALUES (NULL, ?, ?, ?)", rows)

    def save_setting(self, name: str, value: str) -> None:
        with self.transaction():
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def _text(words: str) -> str:
    """A phrase is stored as JSON, so that it can be said again in another language."""
    return PHRASES.dump_json(words).decode() if isinstance(words, Phrase) else words


def _stamp(time: datetime | None = None) -> str:
    return (time or datetime.now(UTC)).astimezone(UTC).isoformat(timespec="milliseconds")
