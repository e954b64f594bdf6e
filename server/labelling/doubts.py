"""Whether an import's labels as a whole fit what the model sees, and if not, the likely cause."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from server.labelling.labels import Read, boxes_of
from vision.arrays import Floats, Picture
from vision.datasets import Example
from vision.datasets.turns import TURNS, orientation_of, turned
from vision.detection.class_names import Classes
from vision.geometry import boxes
from vision.geometry.crops import window
from vision.media.photos import open_photo

FEWEST_DISPUTED = 3
FEWEST_OF_A_CLASS = 5
CROPS, CROP_PX = 6, 160


@dataclass(frozen=True)
class Sample:
    """A labelled photo, and what the model reads in it."""

    example: Example
    seen: Sequence[Read]

    @property
    def under(self) -> dict[int, Read]:
        """The die under each label that is on one."""
        xyxy, found = np.asarray(self.example.boxes_xyxy), boxes_of(self.seen)
        pairs = boxes.matches(xyxy, found).items()
        fitting = ((at, r) for at, r in pairs if boxes.areas(xyxy[at]) < 5 * boxes.areas(found[r]))
        return {at: self.seen[r] for at, r in fitting}

    @property
    def read_as(self) -> list[tuple[int, int]]:
        """The face given and the face read, of each die that the model is sure of."""
        pairs = ((self.example.faces[at], read) for at, read in self.under.items())
        return [(face, read.face) for face, read in pairs if face > 0 and read.die.sure]


@dataclass(frozen=True)
class Mend:
    cause: str
    remedy: str = ""
    apply: Callable[[Example], Example] = lambda example: example

    def tried_on(self, samples: Sequence[Sample]) -> list[Sample]:
        return [replace(sample, example=self.apply(sample.example)) for sample in samples]


def lie_beside(samples: Sequence[Sample]) -> bool:
    """Only if the model does see dice there: it may be blind to this kind."""
    could = sum(min(len(s.example.faces), sum(read.counted for read in s.seen)) for s in samples)
    return 2 * _placed(samples) < could >= _labels(samples) / 2


def misnamed(samples: Sequence[Sample]) -> bool:
    """Most of all the labels, or nearly all of one class."""
    given = Counter(face for sample in samples for face in sample.example.faces)
    disputed = Counter(face for s in samples for face, read in s.read_as if face != read)
    return FEWEST_DISPUTED <= disputed.total() > given.total() / 2 or any(
        FEWEST_OF_A_CLASS <= count >= 0.9 * given[face] for face, count in disputed.items()
    )


def agreement(samples: Sequence[Sample]) -> int:
    return _placed(samples) + sum(face == read for s in samples for face, read in s.read_as)


def box_mend(samples: Sequence[Sample]) -> Mend:
    best = max(_moves(), key=lambda mend: agreement(mend.tried_on(samples)))
    if _placed(best.tried_on(samples)) >= 0.7 * _labels(samples):
        return best
    return Mend(
        "The boxes lie beside the dice. The photos may have been cropped or renamed since they "
        "were labelled, or the rows may not be a box's middle and size."
    )


def face_mend(samples: Sequence[Sample], in_use: set[int], classes: Classes) -> Mend:
    votes = defaultdict[int, Counter[int]](Counter)
    for face, read in (pair for sample in samples for pair in sample.read_as):
        votes[face][read] += 1
    best = {face: count.most_common(1)[0] for face, count in sorted(votes.items())}
    faces = {face: read for face, (read, n) in best.items() if n >= 0.7 * votes[face].total()}
    disputed = sum(n for face, count in votes.items() for read, n in count.items() if read != face)
    cause = f"The model is sure of another face for {disputed} of {_labels(samples)} labels tried."
    if faces.keys() < in_use or len(set(faces.values())) < len(faces):
        return Mend(f"{cause} The list of classes may be missing, or in another order.")
    why = {1: "numbered from 0", -1: "numbered from 1, and taken to be from 0"}
    shift, *others = {read - face for face, read in faces.items()}
    changes = (f"{classes[a - 1]} as {classes[b - 1]}" for a, b in faces.items() if a != b)
    return Mend(
        f"{cause} The classes seem to be {(not others and why.get(shift)) or 'in another order'}.",
        f"take {', '.join(changes)}",
        lambda e: replace(e, faces=tuple(faces.get(face, face) for face in e.faces)),
    )


def crop_sheet(samples: Sequence[Sample], classes: Classes) -> Picture:
    """Some labels that do not fit, each over its crop."""
    crops = list[Picture]()
    for sample in samples:
        under = sample.under
        for at, (face, box, _) in enumerate(sample.example.labels()):
            if len(crops) < CROPS and (at not in under or under[at].face not in (0, face)):
                name = classes[face - 1] if face > 0 else "a die"
                crops.append(_captioned(open_photo(sample.example.path), box, f"labelled {name}"))
    return np.hstack(crops)


def _moves() -> Iterator[Mend]:
    def moving(cause: str, remedy: str, move: Callable[[Example, Floats], Floats]) -> Mend:
        return Mend(
            f"The boxes lie beside the dice: {cause}.",
            remedy,
            lambda e: replace(e, boxes_xyxy=move(e, np.asarray(e.boxes_xyxy))),
        )

    def turning(orientation: int) -> Mend:
        cause = f"the photos were {TURNS[orientation]} after they were labelled"
        return moving(cause, "turn the boxes likewise", lambda _, xyxy: turned(xyxy, orientation))

    def shifting(way: int) -> Mend:
        cause = "a box's corner has been mixed up with its middle"
        return moving(
            cause,
            "shift each box by half its size",
            lambda _, xyxy: xyxy + way * np.tile(boxes.sizes_wh(xyxy), 2) / 2,
        )

    yield moving(
        "they were drawn before the photos were turned upright by their EXIF rotation",
        "turn the boxes with their photos",
        lambda example, xyxy: turned(xyxy, orientation_of(example.path)),
    )
    yield from map(turning, TURNS)
    yield from map(shifting, (1, -1))


def _captioned(picture: Picture, box: Floats, caption: str) -> Picture:
    xyxy = box * (picture.shape[1::-1] * 2)
    crop = window(picture, boxes.centres(xyxy), 1.3 * float(boxes.sides(xyxy)), CROP_PX)
    crop = cv2.copyMakeBorder(crop, 30, 0, 3, 3, cv2.BORDER_CONSTANT, value=(255, 255, 255))
    return cv2.putText(
        crop, caption, (6, 21), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0), 1, cv2.LINE_AA
    )


def _placed(samples: Sequence[Sample]) -> int:
    return sum(len(sample.under) for sample in samples)


def _labels(samples: Sequence[Sample]) -> int:
    return sum(len(sample.example.faces) for sample in samples)
