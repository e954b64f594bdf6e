"""Ultralytics YOLO datasets: labels in a `labels` folder, or beside the photos."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import yaml

from vision import boxes
from vision.arrays import Floats
from vision.class_names import faces_by_class
from vision.datasets.example import Example, read_text
from vision.errors import VisionError

PHOTOS = {".jpg", ".jpeg", ".png", ".bmp", ".webp", ".heic", ".tif", ".tiff"}


def load(folder: Path) -> list[Example]:
    """Every split of it. A photo with no label file is left out; an empty one means no dice."""
    names = _names(folder)
    faces = faces_by_class(names)
    if not faces:
        raise VisionError(
            f"{folder}: none of its classes names a face: {', '.join(names.values())}"
        )
    by_class = {index: faces.get(index) for index in names}
    photos = (path for path in sorted(folder.rglob("*")) if path.suffix.casefold() in PHOTOS)
    labelled = ((photo, _label_file(photo)) for photo in photos if not photo.name.startswith("."))
    return [_example(photo, labels, by_class) for photo, labels in labelled if labels]


def _names(folder: Path) -> dict[int, str]:
    """With none given, classes 0 to 5 are faces 1 to 6."""
    for path in (*sorted(folder.glob("*.y*ml")), *sorted(folder.parent.glob("data.yaml"))):
        try:
            names = yaml.safe_load(read_text(path))["names"]
            pairs = names.items() if isinstance(names, dict) else enumerate(list(names))
            return {int(index): str(name) for index, name in pairs}
        except (yaml.YAMLError, KeyError, TypeError, ValueError) as error:
            raise VisionError(f"{path}: it does not list the classes under “names”") from error
    listed = next(folder.rglob("classes.txt"), None)
    return dict(enumerate(read_text(listed).strip().splitlines() if listed else "123456"))


def _label_file(photo: Path) -> Path | None:
    beside = photo.with_suffix(".txt")
    mirrored = (
        parent.with_name("labels") / beside.relative_to(parent)
        for parent in photo.parents
        if parent.name == "images"
    )
    return next((path for path in (*mirrored, beside) if path.is_file()), None)


def _example(photo: Path, labels: Path, by_class: Mapping[int, int | None]) -> Example:
    faces, found = [], []
    for number, line in enumerate(read_text(labels).splitlines(), start=1):
        try:
            if line.strip():
                index, box = _row(line, by_class)
                if face := by_class[index]:
                    faces.append(face)
                    found.append(box)
        except ValueError as error:
            raise VisionError(f"{labels}, line {number}: {error}") from error
    return Example(photo, tuple(faces), np.reshape(found, (-1, 4)))


def _row(line: str, classes: Mapping[int, object]) -> tuple[int, Floats]:
    """A polygon gives its bounding box."""
    try:
        index, *numbers = map(float, line.split())
    except ValueError:
        raise ValueError("expected a class and numbers") from None
    if index not in classes:
        raise ValueError(f"there is no class {index:g}")
    values = np.array(numbers)
    if len(values) < 4 or len(values) % 2 or not (np.abs(values - 0.5) < 0.6).all():
        raise ValueError("expected a box or a polygon, in shares of the picture")
    if len(values) == 4:
        return int(index), boxes.around(values[:2], values[2:])
    points = values.reshape(-1, 2)
    return int(index), np.concatenate([points.min(axis=0), points.max(axis=0)])
