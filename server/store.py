"""The game logs in SQLite, with their pictures in a folder beside it. See docs/storage.md."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal
from uuid import uuid4

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.log import Change, Entry, Source
from rules.rollacka import Move
from rules.scene import SeenDie
from server.errors import StaleError, StorageError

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
    picture TEXT,
    evidence TEXT,
    PRIMARY KEY (game, revision)
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    action TEXT NOT NULL,
    target INTEGER REFERENCES entries,
    move TEXT,
    FOREIGN KEY (game, revision) REFERENCES revisions
);
CREATE INDEX entries_by_game ON entries (game);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
MOVE: TypeAdapter[Move] = TypeAdapter(Move)


class Setup(BaseModel):
    game: Literal["rollacka"] = "rollacka"
    players: list[str]  # in playing order
    one_is_enough: bool = False
    demo: bool = False


class Evidence(BaseModel):
    """What the camera made of a revision's picture."""

    camera: str
    time: float
    dice: list[SeenDie]
    thrown: list[int] = []  # the tracks of the throw, in the order of its faces


@dataclass(frozen=True)
class Witness:
    jpeg: bytes
    evidence: Evidence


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

    def latest_game(self, demo: bool) -> tuple[int, Setup] | None:
        with self._guarded():
            for id_, text in self._db.execute("SELECT id, setup FROM games ORDER BY id DESC"):
                if (setup := Setup.model_validate_json(text)).demo == demo:
                    return id_, setup
        return None

    def entries(self, game: int) -> list[Entry[Move]]:
        query = """SELECT id, revision, source, action, move, target
                   FROM entries JOIN revisions USING (game, revision) WHERE game = ? ORDER BY id"""
        with self._guarded():
            return [
                Entry(
                    id_, revision, source, Change(action, move and MOVE.validate_json(move), target)
                )
                for id_, revision, source, action, move, target in self._db.execute(query, (game,))
            ]

    def append(
        self,
        game: int,
        revision: int,
        source: Source,
        changes: Sequence[Change[Move]],
        witness: Witness | None,
    ) -> None:
        """All or nothing, and on the disk when it returns."""
        with self._guarded(), self._db:
            picture = witness and self._save_picture(game, revision, witness.jpeg)
            evidence = witness and witness.evidence.model_dump_json()
            row = (game, revision, _now(), source, picture, evidence)
            try:
                self._db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?, ?)", row)
            except sqlite3.IntegrityError:
                raise StaleError from None
            for change in changes:
                move = change.move and MOVE.dump_json(change.move).decode()
                self._db.execute(
                    "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?)",
                    (game, revision, change.action, change.target, move),
                )

    def last_evidence(self, game: int) -> Evidence | None:
        query = """SELECT evidence FROM revisions WHERE game = ? AND source = 'camera'
                   ORDER BY revision DESC"""
        with self._guarded():
            row = self._db.execute(query, (game,)).fetchone()
            return Evidence.model_validate_json(row[0]) if row else None

    def setting(self, name: str) -> str | None:
        with self._guarded():
            row = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def save_setting(self, name: str, value: str) -> None:
        with self._guarded(), self._db:
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def _save_picture(self, game: int, revision: int, jpeg: bytes) -> str:
        # The random part keeps a write that turns out stale from replacing another's picture.
        name = f"pictures/{game}-{revision}-{uuid4().hex[:8]}.jpg"
        with (self._folder / name).open("wb") as file:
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
