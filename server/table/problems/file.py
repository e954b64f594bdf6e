"""The zip. docs/problems.md lists what is in it."""

import io
import lzma
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import BaseModel, TypeAdapter, ValidationError

from rules.errors import RuleError
from rules.games import AnyMove, AnySetup
from rules.log.entries import Kind
from rules.records.record import read_record
from server.errors import AppError
from server.storage.journal import Seen, Tap

ABOUT, RECORD, JOURNAL, VIDEO = "about.json", "record.txt", "journal.json", "play-area.mkv"
MOST_MB, MOST_PART_MB = 200, 50
DAMAGE = (BadZipFile, EOFError, OSError, RuntimeError, ValueError, lzma.LZMAError, zlib.error)


class About(BaseModel):
    format: Literal[1]
    version: str
    system: str
    note: str
    setup: AnySetup
    video_from: float | None = None  # the time of its first frame, by the scenes' clock
    allowed: int = 0  # differences, where the file is a test


class Told(BaseModel):
    """A person's change, and the moves that stood after it."""

    kind: Kind
    tap: Tap = Tap()
    changed: bool = False  # any move
    overrules: bool = False  # the referee, where other taps only play the game
    undone: bool = False  # later, and for good
    kept: int = 0  # of the moves that stood after the change before
    moves: list[AnyMove]  # that follow those


_JOURNAL = TypeAdapter(tuple[list[AnyMove], list[Seen | Told]])


@dataclass(frozen=True)
class Problem:
    about: About
    record: str  # as the players left it
    start: list[AnyMove]  # the moves made before the first scene
    journal: Sequence[Seen | Told]

    @property
    def scenes(self) -> int:
        return sum(isinstance(line, Seen) for line in self.journal)

    def zipped(self, video: bytes = b"") -> bytes:
        with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as file:
            file.writestr(ABOUT, self.about.model_dump_json(indent=1))
            file.writestr(RECORD, self.record)
            file.writestr(JOURNAL, _JOURNAL.dump_json((self.start, list(self.journal))))
            if video:
                file.writestr(VIDEO, video, ZIP_STORED)
        return packed.getvalue()


def open_problem(path: Path) -> Problem:
    """Nothing is unpacked onto the disk."""
    if path.stat().st_size > MOST_MB * 10**6:
        raise AppError(f"{path} is too large to be a saved problem, at over {MOST_MB} MB")
    with path.open("rb") as source:
        try:
            with ZipFile(source) as file:
                about, record, journal = (_part(file, name) for name in (ABOUT, RECORD, JOURNAL))
            read = About.model_validate_json(about), record.decode("utf-8-sig")
            problem = Problem(*read, *_JOURNAL.validate_json(journal))
            problem.about.setup.start()  # these two refuse what cannot be played
            read_record(problem.record)
        except ValidationError as error:
            raise AppError(f"{path} is damaged, or from another version of Dicekeeper") from error
        except (AppError, RuleError) as error:
            raise AppError(f"{path}: {error}") from error
        except DAMAGE as error:
            raise AppError(f"{path} is not a zip, or is damaged or cut short") from error
    return problem


def _part(file: ZipFile, name: str) -> bytes:
    if name not in file.namelist():
        raise AppError(f"it has no {name}, so “Save this problem” did not write it")
    part = file.getinfo(name)
    if part.file_size > MOST_PART_MB * 10**6:
        raise AppError(f"its {name} is too large, at over {MOST_PART_MB} MB")
    with file.open(part) as opened:
        return opened.read(part.file_size)  # which unpacks no more, whatever is there
