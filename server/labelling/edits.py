"""A person's edits. Each says what it replaces, so it never lands on a die that they did not see.

An edit may be sent twice, and with its two sides swapped it is its own Undo.
"""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from server.errors import AppError
from server.labelling.collection import Collection, Sheet, stale
from server.labelling.labels import UNNAMED, Boxed, Label, boxes_of
from vision.datasets.example import Source
from vision.geometry import boxes


class Marks(BaseModel):
    labels: list[Label] = Field(default=[], max_length=1000, description="All, or some.")
    source: Source | None = None
    at: Boxed | None = Field(default=None, description="The box of a finding that is dismissed.")


class LabelEdit(BaseModel):
    picture: int = Field(ge=1, lt=2**63)
    before: Marks
    after: Marks


def apply(collection: Collection, edits: Sequence[LabelEdit]) -> None:
    """All of them, or none."""
    if any(label.face > len(collection.classes) for e in edits for label in e.after.labels):
        raise AppError("the dataset has no such class")
    with collection.transaction():
        for edit in edits:
            with collection.editing(edit.picture) as sheet:
                _apply(sheet, edit.before, edit.after)


def _apply(sheet: Sheet, before: Marks, after: Marks) -> None:
    sheet.labels = _merged(sheet, before.labels, after.labels)
    sheet.source = after.source or sheet.source
    if after.source == "person":
        if _without(sheet.labels, after.labels):  # which that person has not seen
            raise stale(f"the picture “{sheet.name}”")
        if any(label.face == UNNAMED for label in sheet.labels):
            raise AppError("give every die its class first")
    elif sheet.source == "person" and any(label.source == "model" for label in sheet.labels):
        sheet.source = "model"  # it is no longer as that person left it
    settled, reopened = (_read_meant(sheet, marks) for marks in (after, before))
    for at, read in enumerate(sheet.seen):
        read.dismissed = at == settled or (read.dismissed and at != reopened)


def _read_meant(sheet: Sheet, marks: Marks) -> int | None:
    return boxes.matches(boxes_of([marks.at] if marks.at else []), boxes_of(sheet.seen)).get(0)


def _merged(sheet: Sheet, before: list[Label], after: list[Label]) -> list[Label]:
    if (now := sheet.labels) in (before, after):
        return after
    gone, new = _without(before, after), _without(after, before)
    if _without(gone, now):
        changed = boxes.matches(boxes_of(gone), boxes_of(_without(now, after)))
        if _without(new, now) or (changed and not new):
            raise stale(f"that die in “{sheet.name}”")
        return now  # it has been done already
    new = new if gone else _without(new, now)
    merged = []
    for label in now:
        if label in gone:
            gone.remove(label)
            merged += [new.pop(0)] if new else []
        else:
            merged.append(label)
    return merged + new


def _without(labels: list[Label], others: list[Label]) -> list[Label]:
    """Of two that are just alike, one may remain."""
    left = list(labels)
    for label in others:
        if label in left:
            left.remove(label)
    return left
