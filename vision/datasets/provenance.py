"""What YOLO and COCO have no place for: who made each label, and which photos belong together."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from vision.datasets.example import Example, Files, Source, read_text
from vision.datasets.loading import Loading, files_in

FILE = "provenance.json"


class Note(BaseModel):
    source: Source
    sources: tuple[Source, ...]
    throw: str = ""
    recording: str = ""


NOTES = TypeAdapter(dict[str, Note])


def write(examples: Mapping[str, Example]) -> Files:
    notes = {f"images/{name}": Note.model_validate(vars(e)) for name, e in examples.items()}
    yield FILE, NOTES.dump_json(dict(sorted(notes.items())), indent=1).decode()


def applied(folder: Path, examples: Iterable[Example], loading: Loading) -> list[Example]:
    notes = dict[Path, Note]()
    for path in (path for path in files_in(folder) if path.name == FILE):
        try:
            notes |= {path.parent / n: v for n, v in NOTES.validate_json(read_text(path)).items()}
        except ValidationError:
            loading.complain(f"{path} is damaged, so it is not known who made the labels")

    def noted(example: Example) -> Example:
        note = notes.get(example.path)
        if note is None or len(note.sources) != len(example.faces):  # edited in another tool
            return example
        return replace(example, **vars(note))

    return list(map(noted, examples))
