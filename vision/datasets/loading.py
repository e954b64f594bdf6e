"""What the loaders of all formats share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from vision.detection.class_names import faces_by_class
from vision.errors import VisionError

PHOTOS = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".heic", ".heif", ".avif", ".tif", ".tiff"}
SPLITS = {"train": "train", "val": "val", "valid": "val", "validation": "val", "test": "test"}


@dataclass
class Loading:
    """With `problems`, a bad row is noted there and the rest is loaded."""

    told: Mapping[str, int] = field(default_factory=dict)  # faces by class name; 0 for no die
    problems: list[str] | None = None
    unclear: set[str] = field(default_factory=set)  # classes in use that name no face

    def face(self, names: Mapping[int, str], index: int) -> int:
        if index not in names:
            raise ValueError(f"there is no class {index}")
        face = self.told.get(names[index], faces_by_class(names).get(index))
        if face is None:
            self.unclear.add(names[index])
        return face or 0

    def complain(self, problem: str) -> None:
        if self.problems is None:
            raise VisionError(problem)
        self.problems.append(problem)


def files_in(folder: Path) -> Iterator[Path]:
    """Without those that macOS and other tools hide in it."""
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden:
            yield path


def photos_in(folder: Path) -> Iterator[Path]:
    return (path for path in files_in(folder) if path.suffix.casefold() in PHOTOS)


def split_of(path: Path, folder: Path) -> str:
    """By the names on its way, as in `valid/a.jpg`, `images/val2017/a.jpg` and `x_val.json`."""
    *parents, name = path.relative_to(folder).parts
    words = [*parents, *([Path(name).stem.rpartition("_")[2]] if path.suffix == ".json" else [])]
    found = (SPLITS.get(word.casefold().rstrip("0123456789")) for word in reversed(words))
    return next(filter(None, found), "")
