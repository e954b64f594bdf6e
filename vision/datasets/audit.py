"""Where a model confidently disagrees with a photo's labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vision.arrays import Floats
from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes

CONFIDENT = 0.97


@dataclass(frozen=True)
class Finding:
    label: int | None  # the index of the one disputed; none for a die without a box
    die: Die


def audit(labelled_xyxy: Floats, faces: Sequence[int], dice: Sequence[Die]) -> Iterator[Finding]:
    label_of = {die: label for label, die in boxes.matches(labelled_xyxy, boxes_of(dice)).items()}
    for index, die in enumerate(dice):
        label = label_of.get(index)
        if die.confidence >= CONFIDENT and (label is None or faces[label] != die.face):
            yield Finding(label, die)
