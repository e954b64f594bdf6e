"""The game logs in SQLite, with their pictures in a folder beside it. See docs/storage.md."""

import json
import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeAlias

from pydantic import BaseModel, ValidationError

from rules.log import Change, Entry, Source
from rules.scene import SeenDie
from server.errors import StaleError, StorageError
from server.games import SETUPS, Setup

FORMAT_VERSION = 1
SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    setup TEXT NOT NULL
);
CREATE TABLE revisions (
    game INTEGER NOT NULL REFERENCES games,
    revision INTEGER NOT NULL,
    written TEXT NOT NULL,
    source TEXT NOT NULL,
    PRIMARY KEY (game, revision)
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    target INTEGER REFERENCES entries,
    move TEXT,
    picture TEXT,
    evidence TEXT,
    FOREIGN KEY (game, revision) REFERENCES revisions
);
CREATE INDEX entries_by_game ON entries (game);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Evidence(BaseModel):
    """What the camera made of a move's picture."""

    camera: str
    time: float
    dice: tuple[SeenDie, ...]
    tracks: tuple[int, ...]  # of the move's dice, in the order of its faces


@dataclass(frozen=True)
class Witness:
    jpeg: bytes
    evidence: Evidence


Witnessed: TypeAlias = tuple[Change[Any], Witness | None]


class Store:
    """Not thread-safe: the table is its one writer."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with self._guarded():
            (folder / "pictures").mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(folder / "dicekeeper.sqlite3", check_same_thread=False)
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise StorageError(f"the games in {folder} need a newer Dicekeeper")
            self._db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
            )
            if version == 0:
                self._db.executescript(SCHEMA)

    def close(self) -> None:
        self._db.close()

    def new_game(self, setup: Setup) -> int:
        with self._guarded(), self._db:
            insert = "INSERT INTO games (started, setup) VALUES (?, ?)"
            return self._db.execute(insert, (_now(), setup.model_dump_json())).lastrowid or 0

    def save_setup(self, game: int, setup: Setup) -> None:
        with self._guarded(), self._db:
            update = "UPDATE games SET setup = ? WHERE id = ?"
            self._db.execute(update, (setup.model_dump_json(), game))

    def games(self) -> Iterator[tuple[int, Setup]]:
        """Newest first."""
        with self._guarded():
            for id_, text in self._db.execute("SELECT id, setup FROM games ORDER BY id DESC"):
                yield id_, SETUPS.validate_json(text)

    def entries(self, game: int, setup: Setup) -> list[Entry[Any]]:
        query = """SELECT id, revision, source, action, move, target
                   FROM entries JOIN revisions USING (game, revision) WHERE game = ? ORDER BY id"""
        read = setup.moves.validate_json
        with self._guarded():
            return [
                Entry(id_, revision, source, Change(action, move and read(move), target))
                for id_, revision, source, action, move, target in self._db.execute(query, (game,))
            ]

    def append(
        self, game: int, revision: int, source: Source, changes: Iterable[Witnessed]
    ) -> None:
        """All or nothing, and on the disk when it returns."""
        with self._guarded(), self._db:
            try:
                row = (game, revision, _now(), source)
                self._db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?)", row)
            except sqlite3.IntegrityError:
                raise StaleError from None
            for change, witness in changes:
                move = change.move and json.dumps(asdict(change.move))
                picture = witness and self._save_picture(game, witness.jpeg)
                evidence = witness and witness.evidence.model_dump_json()
                self._db.execute(
                    "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                    (game, revision, change.action, change.target, move, picture, evidence),
                )

    def last_evidence(self, game: int) -> Evidence | None:
        query = "SELECT evidence FROM entries WHERE game = ? AND evidence NOT NULL"
        with self._guarded():
            seen = (
                Evidence.model_validate_json(row[0]) for row in self._db.execute(query, (game,))
            )
            return max(seen, key=lambda evidence: evidence.time, default=None)

    def setting(self, name: str) -> str | None:
        with self._guarded():
            row = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def save_setting(self, name: str, value: str) -> None:
        with self._guarded(), self._db:
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _save_picture(self, game: int, jpeg: bytes) -> str:
        """Named by its content, so that the moves of one scene share a file."""
        name = f"pictures/{game}-{sha256(jpeg).hexdigest()[:16]}.jpg"
        path = self._folder / name
        if not path.exists() or path.stat().st_size != len(jpeg):
            with path.open("wb") as file:
                file.write(jpeg)
                file.flush()
                os.fsync(file.fileno())
        return name

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            raise StorageError(f"a game in {self._folder} is damaged") from error
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", None) or error
            raise StorageError(f"cannot keep games in {self._folder}: {reason}") from error


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
