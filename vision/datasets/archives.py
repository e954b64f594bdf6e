"""Unpacking what people send, within its folder and within limits."""

import re
import shutil
import zlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from pathvalidate import sanitize_filename

from vision.errors import VisionError

MOST_FILES = 200_000
MOST_DEPTH = 100  # of folders; far deeper, making and deleting them overflows the stack
MOST_GROWTH = 20  # photos hardly shrink
ALWAYS_ALLOWED = 200_000_000
NAMED_IN_UTF8 = 0x800


def path_within(folder: Path, name: str) -> Path:
    parts = [
        sanitize_filename(part, "_") for part in re.split(r"[/\\]", name) if part not in ("", ".")
    ]
    outside = name.startswith(("/", "\\")) or re.match("[A-Za-z]:", name)
    if outside or not parts or any(not part.strip(". ") for part in parts):
        raise VisionError(f"“{name}” would lie outside its folder")
    if len(parts) > MOST_DEPTH:
        raise VisionError(f"“{parts[-1]}” lies more than {MOST_DEPTH} folders deep")
    return folder.joinpath(*parts)


def unzip(archive: Path, folder: Path) -> None:
    """Checks every name and size first. `zipfile` reads no more than a member's stated size."""
    try:
        with ZipFile(archive) as zipped:
            members = [member for member in zipped.infolist() if not member.is_dir()]
            targets = [path_within(folder, _name(member)) for member in members]
            size = sum(member.file_size for member in members)
            most = max(ALWAYS_ALLOWED, MOST_GROWTH * archive.stat().st_size)
            if len(members) > MOST_FILES or size > most:
                raise VisionError(
                    f"{len(members):,} files of {size / 1e6:,.0f} MB is too much for it"
                )
            folder.mkdir(parents=True, exist_ok=True)
            if 2 * size > shutil.disk_usage(folder).free:
                raise VisionError("the disk has no room to unpack it")
            for member, target in zip(members, targets, strict=True):
                target.parent.mkdir(parents=True, exist_ok=True)
                if target.exists():
                    raise VisionError(f"it holds two files called {target.name}")
                with zipped.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (VisionError, BadZipFile, RuntimeError, OSError, EOFError, zlib.error) as error:
        shutil.rmtree(folder, ignore_errors=True)  # or photos could go in without their labels
        reason = f"it is cut short or damaged ({error})" if isinstance(error, BadZipFile) else error
        raise VisionError(f"{archive.name}: {reason}") from error


def _name(member: ZipInfo) -> str:
    """A Mac writes names in UTF-8 without saying so."""
    if not member.flag_bits & NAMED_IN_UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename
