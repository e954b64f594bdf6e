"""The game logs in SQLite, with their pictures in a folder beside it."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, TypeAlias

from filelock import FileLock, Timeout
from pydantic import BaseModel

from rules.log import Change, Entry, Source
from rules.scene import SeenDie
from server.errors import MissingError, StorageError
from server.games import SETUPS, Setup
from server.storage import formats
from server.storage.album import BUDGET_MB, Album
from server.storage.database import guarded, open_database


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


@dataclass(frozen=True)
class Origin:
    """Where an entry came from."""

    written: str
    author: str
    picture: str | None
    evidence: Evidence | None


class Store:
    """Not thread-safe: the table is its one writer."""

    def __init__(self, folder: Path, picture_budget_mb: float = BUDGET_MB) -> None:
        self.folder = folder
        self._lock = FileLock(folder / "dicekeeper.lock", thread_local=False)
        with guarded(self.folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire(blocking=False)
            except Timeout:
                raise StorageError(
                    f"another Dicekeeper is already using {folder}. "
                    "Use that one, or choose another folder with --data-dir"
                ) from None
            self._db = open_database(folder / "dicekeeper.sqlite3", formats.GAMES)
            self.album = Album(folder, picture_budget_mb)

    def close(self) -> None:
        self._db.close()
        self._lock.release()

    def new_game(self, setup: Setup, moves: Iterable[object] = (), author: str = "") -> int:
        with guarded(self.folder), self._db:
            insert = "INSERT INTO games (started, setup) VALUES (?, ?)"
            game = self._db.execute(insert, (_now(), setup.model_dump_json())).lastrowid or 0
            # A revision each, so that Undo takes back one move and not the whole game.
            for revision, move in enumerate(moves, start=1):
                self._append(game, revision, "person", author, [(Change("move", move), None)])
            return game

    def delete_game(self, game: int) -> None:
        with guarded(self.folder):
            with self._db:
                self._db.execute("DELETE FROM entries WHERE game = ?", (game,))
                self._db.execute("DELETE FROM revisions WHERE game = ?", (game,))
                self._db.execute("DELETE FROM games WHERE id = ?", (game,))
                self._db.execute("DELETE FROM settings WHERE name = ?", (f"doubts-{game}",))
            self.album.forget(game)

    def games(self) -> dict[int, str]:
        """When each was started, by id, newest first."""
        with guarded(self.folder):
            return dict(self._db.execute("SELECT id, started FROM games ORDER BY id DESC"))

    def setup(self, game: int) -> Setup:
        with guarded(self.folder):
            row = self._db.execute("SELECT setup FROM games WHERE id = ?", (game,)).fetchone()
            if row is None:
                raise MissingError(f"there is no game {game}")
            return SETUPS.validate_json(row[0])

    def save_setup(self, game: int, setup: Setup) -> None:
        with guarded(self.folder), self._db:
            update = "UPDATE games SET setup = ? WHERE id = ?"
            self._db.execute(update, (setup.model_dump_json(), game))

    def amended_games(self) -> list[int]:
        query = """SELECT DISTINCT game FROM entries JOIN revisions USING (game, revision)
                   WHERE action = 'amend' AND source = 'person'"""
        with guarded(self.folder):
            return [game for (game,) in self._db.execute(query)]

    def entries(self, game: int, setup: Setup) -> list[Entry[Any]]:
        query = """SELECT id, revision, source, action, move, target
                   FROM entries JOIN revisions USING (game, revision) WHERE game = ? ORDER BY id"""
        read = setup.moves.validate_json
        with guarded(self.folder):
            return [
                Entry(id_, revision, source, Change(action, move and read(move), target))
                for id_, revision, source, action, move, target in self._db.execute(query, (game,))
            ]

    def origins(self, game: int) -> dict[int, Origin]:
        """By entry."""
        query = """SELECT id, written, author, picture, evidence
                   FROM entries JOIN revisions USING (game, revision) WHERE game = ?"""
        with guarded(self.folder):
            return {
                id_: Origin(written, author, picture, seen and Evidence.model_validate_json(seen))
                for id_, written, author, picture, seen in self._db.execute(query, (game,))
            }

    def append(
        self, game: int, revision: int, source: Source, author: str, changes: Iterable[Witnessed]
    ) -> None:
        """All or nothing, and on the disk when it returns. Target -N is the Nth of `changes`."""
        with guarded(self.folder), self._db:
            self._append(game, revision, source, author, changes)

    def _append(
        self, game: int, revision: int, source: Source, author: str, changes: Iterable[Witnessed]
    ) -> None:
        row = (game, revision, _now(), source, author)
        self._db.execute("INSERT INTO revisions VALUES (?, ?, ?, ?, ?)", row)
        ids: dict[int | None, int | None] = {}
        for number, (change, witness) in enumerate(changes, start=1):
            move = change.move and json.dumps(asdict(change.move))
            picture = witness and self.album.add(game, witness.jpeg)
            evidence = witness and witness.evidence.model_dump_json()
            target = ids.get(change.target, change.target)
            ids[-number] = self._db.execute(
                "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (game, revision, change.action, target, move, picture, evidence),
            ).lastrowid

    def setting(self, name: str) -> str | None:
        with guarded(self.folder):
            row = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def save_setting(self, name: str, value: str) -> None:
        with guarded(self.folder), self._db:
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")
