"""Opening an SQLite file, and bringing its format up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path

from pydantic import ValidationError

from server.errors import StorageError


@contextmanager
def guarded(folder: Path) -> Iterator[None]:
    """Turns the faults of the disk and of what is on it into messages."""
    try:
        yield
    except (ValidationError, JSONDecodeError) as error:
        raise StorageError(f"something stored in {folder} is damaged") from error
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise StorageError(
            f"cannot write to {folder} ({reason}). Is the disk full or read-only?"
        ) from error


def open_database(path: Path, migrations: Sequence[str]) -> sqlite3.Connection:
    """Writes nothing to a file that is damaged, or newer than this program."""
    if path.exists():
        _check(path, len(migrations))
    db = sqlite3.connect(path, check_same_thread=False)
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    for version in range(_version(db), len(migrations)):
        db.executescript(
            f"BEGIN; {migrations[version]} PRAGMA user_version = {version + 1}; COMMIT;"
        )
    return db


def _check(path: Path, newest: int) -> None:
    db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
    try:
        if _version(db) > newest:
            raise StorageError(f"{path} needs a newer Dicekeeper")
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
