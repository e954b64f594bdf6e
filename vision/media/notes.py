"""A recording's frames are JPEGs, each with a comment that gives its exact time and its zones."""

from collections.abc import Iterable, Iterator

from pydantic import BaseModel, FiniteFloat, ValidationError

from vision.errors import VisionError
from vision.media.frame import Frame, Zones
from vision.media.photos import open_frame

START, COMMENT, SIGNATURE = b"\xff\xd8", b"\xff\xfe", b"Dicekeeper "
TEXT_AT = len(START + COMMENT) + 2  # after the comment's length, which counts its own two bytes


class Note(BaseModel):
    time: FiniteFloat
    zones: Zones


def with_note(jpeg: bytes, note: Note) -> bytes:
    text = SIGNATURE + note.model_dump_json().encode()
    return START + COMMENT + (len(text) + 2).to_bytes(2) + text + jpeg.removeprefix(START)


def has_note(jpeg: bytes) -> bool:
    return jpeg.startswith(START + COMMENT) and jpeg.startswith(SIGNATURE, TEXT_AT)


def noted_frames(jpegs: Iterable[bytes], start: float) -> Iterator[Frame | None]:
    """From that time on. None stands for one that is damaged."""
    for noted in jpegs:
        end = TEXT_AT - 2 + int.from_bytes(noted[TEXT_AT - 2 : TEXT_AT])
        try:
            note = Note.model_validate_json(noted[TEXT_AT:end].removeprefix(SIGNATURE))
            if note.time >= start:
                jpeg = START + noted[end:]
                yield Frame(open_frame(jpeg), note.time, jpeg, note.zones)
        except (ValidationError, VisionError):
            yield None
