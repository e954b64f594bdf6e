"""What YOLO and COCO have no place for: who made each label, and which photos belong together."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from pydantic import BaseModel, TypeAdapter, ValidationError

from vision.arrays import Floats
from vision.datasets.example import Example, Files, Source, read_text
from vision.datasets.loading import Loading, files_in, plain
from vision.detection.class_names import Classes

FILE = "provenance.json"
ROUNDING = 0.001  # of a box by another tool, as a share of the picture


class Note(BaseModel):
    source: Source
    sources: tuple[Source, ...]
    # Each one's class and box, to tell whether it was changed. The first release wrote none.
    labels: list[tuple[str, float, float, float, float]] | None = None
    throw: str = ""
    recording: str = ""

    def source_of(self, name: str, box: Floats) -> Source | None:
        for (noted, *edges), source in zip(self.labels or (), self.sources, strict=False):
            if noted == name and np.abs(box - edges).max() < ROUNDING:
                return source
        return None


NOTES = TypeAdapter(dict[str, Note])


def write(examples: Mapping[str, Example], classes: Classes) -> Files:
    def note(example: Example) -> Note:
        labels = [(classes[face - 1], *box.round(6) + 0.0) for face, box, _ in example.labels()]
        return Note.model_validate(vars(example) | {"labels": labels})

    notes = {f"images/{name}": note(example) for name, example in sorted(examples.items())}
    yield FILE, NOTES.dump_json(notes, indent=1).decode()


def applied(folder: Path, examples: Iterable[Example], loading: Loading) -> list[Example]:
    notes = dict[str, Note]()
    for path in (path for path in files_in(folder) if path.name == FILE):
        loading.read.add(path)
        try:
            listed = NOTES.validate_json(read_text(path))
            notes |= {plain(str(path.parent / name)): note for name, note in listed.items()}
        except ValidationError:
            loading.complain(f"{path} is damaged, so it is not known who made the labels")
    noted = ((example, notes.get(plain(str(example.path)))) for example in examples)
    return [_vouched(e, note, loading.classes) if note else e for e, note in noted]


def _vouched(example: Example, note: Note, classes: Classes) -> Example:
    """Nobody here vouches for what has been changed since it was exported."""
    names = dict(enumerate(classes, start=1))
    found = [note.source_of(names.get(face, ""), box) for face, box, _ in example.labels()]
    if note.labels is None and len(note.sources) == len(found):
        found = list(note.sources)
    unchanged = all(found) and len(found) == len(note.sources) and example.source == "imported"
    return replace(
        example,
        sources=tuple(source or "imported" for source in found),
        source=note.source if unchanged else example.source,
        throw=note.throw,
        recording=note.recording,
    )
