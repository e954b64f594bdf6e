"""Labelled photos, in the formats that people have them in."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np

from vision.datasets import answers, coco, provenance, yolo
from vision.datasets.example import Example, Files
from vision.datasets.loading import Loading
from vision.datasets.splits import with_splits
from vision.detection.class_names import SIX_FACES, Classes
from vision.errors import VisionError

Format: TypeAlias = Literal["yolo", "coco"]


def load(path: Path, classes: Classes = SIX_FACES) -> list[Example]:
    """`path` is a dataset's folder, or the `answers.csv` or `data.yaml` in it."""
    if not path.exists():
        raise VisionError(f"{path}: no such folder")
    folder, loading = path if path.is_dir() else path.parent, Loading(classes)
    listed = path if path.suffix == ".csv" else folder / "answers.csv"
    examples = answers.load(listed) if listed.is_file() else load_boxes(folder, loading)
    if not examples:
        raise VisionError(f"{path}: no labelled photos; it needs YOLO, COCO or an answers.csv")
    if loading.unclear and not any(example.faces for example in examples):
        names = ", ".join(sorted(loading.unclear))
        raise VisionError(f"{path}: none of its classes names a face: {names}")
    return examples


def load_boxes(folder: Path, loading: Loading) -> list[Example]:
    """The photos that have YOLO or COCO labels, anywhere in a folder."""
    by_path = dict[Path, Example]()
    for example in coco.load(folder, loading) + yolo.load(folder, loading):
        first = by_path.setdefault(example.path, example)
        if not _same_labels(first, example):
            loading.complain(f"{example.path}: two files give it different labels")
            fuller = max(first, example, key=lambda e: len(e.faces))
            by_path[example.path] = replace(fuller, source="model")  # it waits to be checked
    return provenance.applied(folder, by_path.values(), loading)


def _same_labels(*examples: Example) -> bool:
    first, second = (np.array([[face, *box] for face, box, _ in e.labels()]) for e in examples)
    return len(first) == len(second) and all(
        np.abs(second - label).max(axis=1).min() < 0.005 for label in first
    )


def write(examples: Sequence[Example], format_: Format, classes: Classes) -> Files:
    """Each photo keeps its name. Those that share one go in numbered folders."""
    placed, taken = dict[str, Example](), Counter[tuple[str, str]]()
    for example in with_splits(examples):
        taken[key := (example.split, example.name.casefold())] += 1
        folder = example.split + (f"/{taken[key]}" if taken[key] > 1 else "")
        placed[f"{folder}/{example.name}{example.path.suffix}"] = example
    yield from (yolo if format_ == "yolo" else coco).write(placed, classes)
    yield from provenance.write(placed, classes)
    yield from ((f"images/{name}", example.path) for name, example in placed.items())


__all__ = ["Example", "Format", "load", "load_boxes", "write"]
