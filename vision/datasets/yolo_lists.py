"""The files beside YOLO labels that say what the classes are, and which photo is in which split."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from vision.datasets.example import read_text
from vision.datasets.loading import Photos, split_named
from vision.detection.class_names import faces_by_class
from vision.errors import VisionError

# Darknet's and CVAT's obj.names, Roboflow's _darknet.labels, and Label Studio's classes.txt.
LIST_OF_NAMES = re.compile(
    r".*\.(names|labels)|(.*[-_.])?(classes|labels|names|classnames|label_?(map|list))\.txt", re.I
)


@dataclass(frozen=True)
class ClassList:
    path: Path
    names: dict[int, str]
    keypoints: bool = False  # which then follow each box
    splits: dict[str, list[str]] = field(default_factory=dict)  # folders, or lists of photos


def class_lists(files: Iterable[Path]) -> Iterator[ClassList]:
    for path in files:
        if path.suffix.casefold() in (".yaml", ".yml"):
            text = read_text(path).replace("\xa0", " ").expandtabs(2)
            expected = path.stem.casefold() in ("data", "dataset")
            if expected or re.search(r"""(^|[{,]\s*)["']?names["']?\s*:""", text, re.M):
                yield _configured(path, text)
        elif LIST_OF_NAMES.fullmatch(path.name):
            lines = filter(None, map(str.strip, read_text(path).splitlines()))
            if not (names := dict(enumerate(lines))):
                raise VisionError(f"{path}: it should list the classes, and is empty")
            yield ClassList(path, names)


def list_for(labels: Path, lists: list[ClassList]) -> ClassList | None:
    """The nearest above that folder of labels, or else the nearest beside it."""
    for place in (labels, *labels.parents):
        if found := [each for each in lists if each.path.parent == place]:
            return _agreed(found)
    for place in (labels, *labels.parents):
        if found := [each for each in lists if each.path.is_relative_to(place)]:
            return _agreed(found)
    return None


def listed_splits(
    files: Iterable[Path], lists: list[ClassList], photos: Photos
) -> Iterator[tuple[Path, str, list[Path]]]:
    """Each file that lists a split's photos, with that split and those photos."""
    named = {
        Path(entry).name: split
        for each in lists
        for split, entries in reversed(each.splits.items())  # train, if one list serves twice
        for entry in entries
    }
    for path in files:
        if path.suffix.casefold() == ".txt":
            split = named.get(path.name) or split_named(path.stem.removeprefix("autosplit_"))
            lines = read_text(path).splitlines() if split else []
            found = (photo for line in lines for photo in photos.called(line))
            if listed := [p for p in found if p.is_relative_to(path.parent.parent)]:
                own = [photo for photo in listed if photo.is_relative_to(path.parent)]
                yield path, split, own or listed


def configured_split(photo: Path, classes: ClassList | None) -> str:
    """For folders whose names say nothing, as in `val: images/tuesday`."""
    for split, entries in classes.splits.items() if classes else ():
        for entry in entries:
            folder = "/".join(part for part in entry.split("/") if part.strip("."))
            if folder not in ("", "images") and f"/{folder}/" in photo.as_posix():
                return split
    return ""


def _agreed(lists: list[ClassList]) -> ClassList:
    def meaning(each: ClassList) -> dict[int, int | str]:
        return {**each.names, **faces_by_class(each.names)}

    first, *others = sorted(lists, key=lambda each: not (each.keypoints or each.splits))
    for other in others:
        if meaning(other) != meaning(first):
            raise VisionError(
                f"{first.path} and {other.path} list different classes; take the wrong one away"
            )
    return first


def _configured(path: Path, text: str) -> ClassList:
    try:
        config: Any = yaml.load(text, yaml.BaseLoader)  # all text, or `no` and `00` would be lost
        names = config["names"]
        pairs = names.items() if isinstance(names, dict) else list(enumerate(names))
        if isinstance(names, str):
            raise TypeError
        given = {split: config.get(split) or [] for split in ("train", "val", "test")}
        splits = {
            split: [entry.replace("\\", "/") for entry in ([v] if isinstance(v, str) else v)]
            for split, v in given.items()
            if v
        }
        ordered = dict(sorted((int(index), name.strip()) for index, name in pairs))
        return ClassList(path, ordered, "kpt_shape" in config, splits)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise VisionError(f"{path}, line {line}: {error.problem}") from error
    except (
        yaml.YAMLError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        RecursionError,
    ) as e:
        raise VisionError(f"{path}: it does not list the classes under “names”") from e
