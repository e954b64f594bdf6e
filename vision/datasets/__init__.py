"""Labelled photos, in the formats that people have them in."""

from pathlib import Path

from vision.datasets import answers, yolo
from vision.datasets.example import Example
from vision.errors import VisionError


def load(path: Path) -> list[Example]:
    """`path` is a dataset's folder, or the `answers.csv` or `data.yaml` in it."""
    if not path.exists():
        raise VisionError(f"{path}: no such folder")
    folder = path if path.is_dir() else path.parent
    listed = path if path.suffix == ".csv" else folder / "answers.csv"
    examples = answers.load(listed) if listed.is_file() else yolo.load(folder)
    if not examples:
        raise VisionError(f"{path}: no labelled photos; it needs YOLO labels or an answers.csv")
    return examples


__all__ = ["Example", "load"]
