"""Opening the SQLite file, and bringing its format up to date."""

import sqlite3
from pathlib import Path

from server.errors import StorageError

# Each leads from the format before it to the next. Never edit one: add another.
MIGRATIONS = [
    """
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
    """,
    """
    ALTER TABLE revisions ADD COLUMN author TEXT NOT NULL DEFAULT '';
    CREATE INDEX entries_by_target ON entries (target);
    INSERT INTO settings SELECT 'game', id FROM games
        WHERE NOT json_extract(setup, '$.demo') ORDER BY id DESC LIMIT 1;
    """,
]


def open_database(path: Path) -> sqlite3.Connection:
    """Writes nothing to a file that is damaged, or newer than this program."""
    if path.exists():
        _check(path)
    db = sqlite3.connect(path, check_same_thread=False)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    for version in range(_version(db), len(MIGRATIONS)):
        db.executescript(
            f"BEGIN; {MIGRATIONS[version]} PRAGMA user_version = {version + 1}; COMMIT;"
        )
    return db


def _check(path: Path) -> None:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    try:
        if _version(db) > len(MIGRATIONS):
            raise StorageError(f"the games in {path.parent} need a newer Dicekeeper")
        sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # a fault of the disk, and not of the file
        raise
    except sqlite3.DatabaseError:
        sound = False
    finally:
        db.close()
    if not sound:
        raise StorageError(
            f"{path} is damaged, and has been left as it is. Put back a copy of its folder, "
            "or start afresh in another with --data-dir"
        )


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
