"""One labelled photo."""

from dataclasses import dataclass
from pathlib import Path

from vision.arrays import Floats
from vision.errors import VisionError


@dataclass(frozen=True)
class Example:
    path: Path
    faces: tuple[int, ...] = ()
    boxes_xyxy: Floats | None = None  # in shares of the upright picture, where they are known
    total: int | None = None  # where only the sum of the faces is known


def read_text(path: Path) -> str:
    """As editors and spreadsheets save it."""
    data = path.read_bytes()
    wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeError:
            continue
    raise VisionError(f"{path}: not a text file")
