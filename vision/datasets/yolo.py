"""Ultralytics YOLO datasets: labels in a `labels` folder, or beside the photos."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from vision.arrays import Floats
from vision.datasets.example import Example, Files, read_text
from vision.datasets.loading import Loading, photos_in, split_of
from vision.errors import VisionError
from vision.geometry import boxes

NAME_FILES = ("data.y*ml", "dataset.y*ml", "classes.txt", "*.names", "labels/classes.txt", "*.y*ml")


def load(folder: Path, loading: Loading | None = None) -> list[Example]:
    """Every split of it. A photo with no label file is left out; an empty one means no dice."""

    @cache
    def names(place: Path) -> dict[int, str]:
        """From the nearest file that has them. With none, classes 0 to 5 are faces 1 to 6."""
        inside = place.is_relative_to(folder)
        patterns = NAME_FILES if inside else ["data.yaml"]  # the folder may be one split
        if path := next((path for name in patterns for path in sorted(place.glob(name))), None):
            return _names(path)
        return (
            names(place.parent) if inside and place != place.parent else dict(enumerate("123456"))
        )

    labelled = ((photo, _label_file(photo)) for photo in photos_in(folder))
    return [
        _example(photo, labels, names(labels.parent), split_of(photo, folder), loading or Loading())
        for photo, labels in labelled
        if labels
    ]


def write(examples: Mapping[str, Example]) -> Files:
    """`examples` are by their paths under `images`."""
    splits = {example.split for example in examples.values()}
    folders: dict[str, str] = {
        name: f"images/{name}" for name in ("train", "val", "test") if name in splits
    }
    first = next(iter(folders.values()), "images")  # Ultralytics insists on both
    folders = {"train": first, "val": first} | folders
    names = dict(enumerate("123456"))
    yield "data.yaml", yaml.safe_dump({**folders, "names": names}, sort_keys=False)
    for name, example in examples.items():
        yield f"labels/{name.rpartition('.')[0]}.txt", "".join(_rows(example))


def _rows(example: Example) -> Iterable[str]:
    for face, box, _ in example.labels():
        numbers = (*boxes.centres(box), *boxes.sizes_wh(box))
        yield f"{face - 1} {' '.join(f'{number:.8f}'.rstrip('0') + '0' for number in numbers)}\n"


def _names(path: Path) -> dict[int, str]:
    if path.suffix not in (".yaml", ".yml"):
        return dict(enumerate(line.strip() for line in read_text(path).strip().splitlines()))
    try:
        names = yaml.safe_load(read_text(path).replace("\xa0", " ").expandtabs(2))["names"]
        pairs = names.items() if isinstance(names, dict) else list(enumerate(names))
        if isinstance(names, str) or not all(isinstance(name, str | int) for _, name in pairs):
            raise TypeError
        return {int(index): str(name) for index, name in pairs}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise VisionError(f"{path}, line {line}: {error.problem}") from error
    except (yaml.YAMLError, KeyError, TypeError, ValueError, RecursionError) as error:
        raise VisionError(f"{path}: it does not list the classes under “names”") from error


def _label_file(photo: Path) -> Path | None:
    beside = photo.with_suffix(".txt")
    mirrored = (
        parent.with_name("labels") / beside.relative_to(parent)
        for parent in photo.parents
        if parent.name == "images"
    )
    cased = (path.with_suffix(end) for path in (*mirrored, beside) for end in (".txt", ".TXT"))
    return next((path for path in cased if path.is_file()), None)


def _example(
    photo: Path, labels: Path, names: Mapping[int, str], split: str, loading: Loading
) -> Example:
    faces, found, whole = [], [], True
    for number, line in enumerate(read_text(labels).splitlines(), start=1):
        try:
            if line.strip():
                index, box = _row(line)
                if face := loading.face(names, index):
                    faces.append(face)
                    found.append(box)
        except ValueError as error:
            loading.complain(f"{labels}, line {number}: {error}")
            whole = False
    return Example(
        photo,
        tuple(faces),
        np.reshape(found, (-1, 4)),
        sources=tuple("imported" for _ in faces),
        source="imported" if whole else "model",  # so that it waits to be checked
        split=split,
    )


def _row(line: str) -> tuple[int, Floats]:
    """A polygon gives its bounding box."""
    try:
        index, *numbers = map(float, line.split())
    except ValueError:
        raise ValueError("expected a class and numbers") from None
    if not index.is_integer():
        raise ValueError(f"there is no class {index:g}")
    values = np.array(numbers[:4] if len(numbers) == 5 else numbers)  # the fifth is a confidence
    if len(values) < 4 or len(values) % 2 or not (np.abs(values - 0.5) < 0.6).all():
        raise ValueError("expected a box or a polygon, in shares of the picture")
    points = values.reshape(-1, 2)
    box = np.concatenate([points.min(axis=0), points.max(axis=0)])
    box = boxes.around(*points) if len(values) == 4 else box
    if boxes.sizes_wh(box).min() <= 0:
        raise ValueError("the box has no width or no height")
    return int(index), box
