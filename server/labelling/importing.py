"""An import in two steps: say what the files hold, and only then store it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from server.errors import AppError
from server.labelling import doubts, self_check
from server.labelling import labels as labelling
from server.labelling.collection import Collection
from server.labelling.delivery import Delivery
from server.labelling.found import Answers, ClassFound, Found
from server.labelling.intake import Intake
from server.labelling.jobs import Progress
from server.labelling.labels import UNNAMED, Label, Read
from vision.datasets import Example, provenance
from vision.datasets.clean import cleaned
from vision.datasets.loading import ANY_FACE, Loading
from vision.datasets.splits import original_named, recording_named
from vision.detection.class_names import SIX_FACES, Classes, as_classes, number_named
from vision.detection.detector import Detector
from vision.errors import VisionError
from vision.media.photos import open_photo


class Import:
    def __init__(
        self,
        collection: Collection,
        delivery: Delivery,
        detector_for: Callable[[Classes], Detector],
        keep_copies: bool = False,
    ) -> None:
        self._collection, self._delivery, self._keep_copies = collection, delivery, keep_copies
        self._detector_for = cache(detector_for)
        self._read = cache(
            lambda classes, path: labelling.reads(self._detector_for(classes), open_photo(path))
        )

    def survey(self, answers: Answers | None, progress: Progress) -> Found:
        """With no answers at all, any labels among the files are ignored."""
        delivery, self._answers = self._delivery, answers or Answers()
        loading, examples = (
            self._loaded(answers) if answers else (Loading(self._collection.classes), [])
        )
        self._classes, doubt = loading.classes, None
        if not loading.unclear:
            doubt, mended = self_check.checked(
                examples, loading.classes, lambda path: self._read(loading.classes, path), progress
            )
            examples = mended if doubt and doubt.mend and self._answers.mend else examples
        left_out = self._sort_out(examples)
        unread = delivery.unread(loading) if answers else {}
        lost = [f"{path}: {why}" for path, why in unread.items() if why]
        left_out += [
            f"{path}: not a photo, a video or labels" for path in unread if not unread[path]
        ]
        sheets = map(self._collection.sheet, self._relabelled)
        return Found(
            pictures=len(self._new),
            unlabelled=sum(example.boxes_xyxy is None for example in self._new),
            videos=len(delivery.videos),
            names=[
                ClassFound(name=delivery.brief(name), labels=loading.used[name], face=face)
                for name, face in loading.faces.items()
                if loading.used[name]
            ],
            classes=list(loading.classes),
            own_classes=loading.classes != self._collection.classes,
            splits=Counter(example.split for example in self._new if example.split),
            relabelled=len(self._relabelled),
            relabelled_checked=sum(
                "person" in (s.source, *(label.source for label in s.labels)) for s in sheets
            ),
            problems=list(
                map(delivery.brief, [*delivery.problems, *(loading.problems or []), *lost])
            ),
            left_out=list(map(delivery.brief, left_out)),
            doubt=doubt,
        )

    def store(self, progress: Progress, complain: Callable[[str], None]) -> Intake:
        """What the last survey found."""
        self._collection.use_classes(self._classes)
        intake = Intake(
            self._collection,
            self._detector_for(self._classes),
            lambda problem: complain(self.brief(problem)),
        )
        intake.repeats = len(self._delivery.photos) - len(self._new)
        for example in progress(self._new, "Reading", len(self._new)):
            try:
                self._add(example, intake)
            except VisionError as error:
                intake.complain(f"{example.path}: {error}")
        for video in self._delivery.videos:
            intake.video(video, progress)
        updates = self._relabelled.items() if self._answers.update else ()
        for id_, example in progress(updates, "Updating labels", len(updates)):
            with self._collection.editing(id_) as sheet:
                sheet.labels = _labels(example, sheet.seen)
                sheet.source = "model" if ANY_FACE in example.faces else example.source
            intake.repeats, intake.updated = intake.repeats - 1, intake.updated + 1
        return intake

    def brief(self, message: str) -> str:
        return self._delivery.brief(message)

    def _loaded(self, answers: Answers) -> tuple[Loading, list[Example]]:
        had, told = self._collection.classes, answers.faces
        if answers.own_classes and any(face > 0 for face in told.values()):
            raise AppError("a class is either kept as it is named, or given a face; not both")
        if any(face > len(had) for face in told.values()):
            raise AppError(f"the dataset has only {len(had)} classes")
        examples = self._delivery.labelled(loading := Loading(had, told, []))
        blank, own = had == SIX_FACES and not self._collection.has(), answers.own_classes
        if own is None:
            own = blank and not any(told.values()) and _other_dice(loading)
        if not (own and loading.faces):
            return loading, examples
        if blank:
            classes = as_classes(name for name in loading.faces if name not in told)
        else:
            classes = as_classes([*had, *loading.unclear])
            told = {name: face for name, face in loading.faces.items() if face is not None}
        return (loading := Loading(classes, told, [])), self._delivery.labelled(loading)

    def _sort_out(self, labelled: Sequence[Example]) -> list[str]:
        """Into new photos and those with new labels. It gives why any are left out."""
        given = {example.path: example for example in labelled}
        self._new, self._relabelled = list[Example](), dict[int, Example]()
        left_out, first = [], {self._delivery.photos[path]: path for path in given}
        for path, file in self._delivery.photos.items():
            example = _named(given.get(path) or Example(path, source="model"))
            if id_ := self._collection.copy_of(file, example.name):
                sheet = self._collection.sheet(id_)
                if path in given and not _same(_labels(example, sheet.seen), sheet.labels):
                    self._relabelled[id_] = example
                else:
                    left_out.append(f"{path}: the dataset has it already, as “{sheet.name}”")
            elif self._keep_copies or path in given or first.setdefault(file, path) == path:
                self._new.append(example)
            else:
                left_out.append(f"{path}: the same photo as {first[file].name}")
        return left_out

    def _add(self, example: Example, intake: Intake) -> None:
        picture = open_photo(example.path)
        file, seen = cleaned(example.path.read_bytes(), picture), intake.read(picture)
        if self._answers.mend is not False and example.faces:
            sample = doubts.Sample(example, seen)
            if doubts.lie_beside([sample]):
                intake.complain(f"{example.path}: its boxes lie beside the dice, so check it")
                example = replace(example, source="model")
        labels = (
            labelling.pre_labels(seen) if example.boxes_xyxy is None else _labels(example, seen)
        )
        if ANY_FACE in example.faces:
            example = replace(example, source="model")
        intake.add(example, file, picture, labels, seen)


def _other_dice(loading: Loading) -> bool:
    """Plainly so. One class may be any die, and six may be the usual faces in other words."""
    exported_here = any(path.name == provenance.FILE for path in loading.read)
    symbols = len(loading.faces) not in (1, 6) and not any(loading.faces.values())
    return exported_here or symbols or any((number_named(n) or 0) > 6 for n in loading.faces)


def _named(example: Example) -> Example:
    name = example.path.stem.encode(errors="replace").decode()
    throw, recording = original_named(name), recording_named(name)
    return replace(
        example, name=name, throw=example.throw or throw, recording=example.recording or recording
    )


def _labels(example: Example, seen: Sequence[Read]) -> list[Label]:
    """Where a class says only that it is a die, the face is the model's."""
    under = doubts.Sample(example, seen).under if ANY_FACE in example.faces else {}
    return [
        Label(box=box.tolist(), face=under[at].face if at in under else UNNAMED, source="model")
        if face == ANY_FACE
        else Label(box=box.tolist(), face=face, source=source)
        for at, (face, box, source) in enumerate(example.labels())
    ]


def _same(first: Sequence[Label], second: Sequence[Label]) -> bool:
    return len(first) == len(second) and all(
        any(
            a.face == b.face and np.allclose(a.box, b.box, atol=provenance.ROUNDING) for b in second
        )
        for a in first
    )
