"""The coaches' tables, each worked out once and kept in the data folder."""

import io
import os
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from rules.interface import Lookup
from rules.interface.lookup import Progress
from server.storage.folder import write_whole

MEMBER, MOST_KEPT = "table", 12


def table_for(lookup: Lookup, folder: Path, progress: Progress) -> bytes:
    """It is zipped for the checksum: one that is damaged is worked out again."""
    path = folder / "coach" / f"{lookup.name}.zip"
    with suppress(OSError, BadZipFile, KeyError, EOFError, RuntimeError), ZipFile(path) as kept:
        return kept.read(MEMBER)
    with ZipFile(packed := io.BytesIO(), "w") as keeping:
        keeping.writestr(MEMBER, table := lookup.build(progress))
    with suppress(OSError):  # a full or read-only disk costs only the time to work it out again
        write_whole(path, packed.getvalue())
        for old in sorted(path.parent.glob("*.zip"), key=os.path.getmtime)[:-MOST_KEPT]:
            old.unlink()
    return table
