"""Opening an SQLite file, and bringing its format up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from json import JSONDecodeError
from pathlib import Path, PurePath
from urllib.parse import quote

from pydantic import ValidationError

from rules.phrases import _
from server.errors import StorageError
from server.storage.folder import on_a_network

IN_USE_ON_WINDOWS = (32, 33)  # a sharing violation, and a lock violation


@contextmanager
def guarded(folder: Path) -> Iterator[None]:
    """Turns the faults of the disk and of what is on it into messages."""
    try:
        yield
    except (ValidationError, JSONDecodeError) as error:
        raise StorageError(_("something stored in {folder} is damaged", folder=folder)) from error
    except (OSError, sqlite3.Error) as error:
        raise StorageError(_cause(folder, error)) from error


def _cause(folder: Path, error: OSError | sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if getattr(error, "winerror", None) in IN_USE_ON_WINDOWS or code.startswith("SQLITE_BUSY"):
        file = getattr(error, "filename", None)
        if file:
            return _("another program has {file} open. Close it there, and try again", file=file)
        return _(
            "another program has a database in {folder} open. Close it there, and try again",
            folder=folder,
        )
    reason = getattr(error, "strerror", None) or error
    if on_a_network(folder):
        return _(
            "cannot write to {folder} ({reason}). It is on a network drive: is that connected?",
            folder=folder,
            reason=reason,
        )
    return _(
        "cannot write to {folder} ({reason}). Is the disk full or read-only?",
        folder=folder,
        reason=reason,
    )


def open_database(path: Path, migrations: Sequence[str], used: bool) -> sqlite3.Connection:
    """Writes nothing to a file that is damaged, or newer than this program.

    `used` says that other files show the database to have been made before.
    """
    if path.exists() and path.stat().st_size > 1:  # less is no more than an empty file to SQLite
        _check(path, len(migrations))
    elif used:  # SQLite would start afresh without a word, and delete its write-ahead log
        raise _damaged(path)
    db = sqlite3.connect(path, check_same_thread=False)
    # A write-ahead log needs shared memory, which a network drive does not give.
    journal = "DELETE" if on_a_network(path) else "WAL"
    db.executescript(
        f"PRAGMA journal_mode = {journal}; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
    )
    for version in range(_version(db), len(migrations)):
        db.executescript(
            f"BEGIN; {migrations[version]} PRAGMA user_version = {version + 1}; COMMIT;"
        )
    return db


def open_to_read(path: PurePath) -> sqlite3.Connection:
    # Not `as_uri`, which gives a Windows share a host name that SQLite refuses.
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode=ro", uri=True)


def _check(path: Path, newest: int) -> None:
    db = open_to_read(path)
    try:
        if _version(db) > newest:
            raise StorageError(_("{path} needs a newer Dicekeeper", path=path))
        sound = db.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError:  # a fault of the disk, and not of the file
        raise
    except sqlite3.DatabaseError:
        sound = False
    finally:
        db.close()
    if not sound:
        raise _damaged(path)


def _damaged(path: Path) -> StorageError:
    fault = _("{path} is missing", path=path)
    if path.exists():
        fault = _("{path} is damaged, and has been left as it is", path=path)
    remedy = _("Put back a copy of its folder, or start afresh in another with --data-dir")
    return StorageError(fault + ". " + remedy)


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])
