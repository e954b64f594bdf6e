"""Where a model confidently disagrees with a photo's labels, and dice that are labelled twice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Floats
from vision.detection.reading import Die, boxes_of
from vision.geometry import boxes

CONFIDENT = 0.97
ONE_DIE_IOU = 0.6


@dataclass(frozen=True)
class Finding:
    label: int | None  # the index of the one disputed; none for a die without a box
    die: Die | None
    twice: bool = False  # another label is on the same die


def audit(labelled_xyxy: Floats, faces: Sequence[int], dice: Sequence[Die]) -> Iterator[Finding]:
    def die_under(label: int) -> Die | None:
        at = boxes.matches(labelled_xyxy[[label]], boxes_of(dice)).get(0)
        return None if at is None else dice[at]

    spare = set[int]()
    for pair in np.argwhere(np.triu(boxes.iou(labelled_xyxy, labelled_xyxy) > ONE_DIE_IOU, 1)):
        first, second = pair.tolist()
        if not spare & {first, second}:
            die = die_under(first)
            spare.add(
                label := first if die and faces[first] != faces[second] == die.face else second
            )
            yield Finding(label, die, twice=True)
    kept = [label for label in range(len(faces)) if label not in spare]
    pairs = boxes.matches(labelled_xyxy[kept], boxes_of(dice))
    label_of = {die: kept[at] for at, die in pairs.items()}
    for index, die in enumerate(dice):
        given = label_of.get(index)
        if die.confidence >= CONFIDENT and (given is None or faces[given] != die.face):
            yield Finding(given, die)
