"""Teaching from a few photos.

Pip dice fine-tune both models, mixed with renders so that they forget little. Other faces get a
reader of their own, and the locator is fine-tuned only if it does not find them.
"""

import shutil
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

import numpy as np

from vision.datasets import Example
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.detector import Detector
from vision.detection.networks import OWN_READER, Reader
from vision.detection.reading import SURE_CONFIDENCE
from vision.geometry import boxes
from vision.geometry.crops import resized
from vision.media.photos import open_photo, to_jpeg
from vision.training import shards
from vision.training.photos import Photo
from vision.training.quantise import quantise
from vision.training.recipe import Round

PLAN = Round(
    rendered_tiles=1000,
    photo_tiles=750,
    locator_epochs=4,
    reader_epochs=4,
    learning_rate=0.0005,
    crops_per_epoch=8000,
    mirror_photos=False,
)
KEPT_PX = 1600
LEAST_LOCATED = 0.9
Report: TypeAlias = Callable[[str, float], None]


def teach(
    examples: Sequence[Example],
    classes: Classes,
    start: Path,
    work: Path,
    out: Path,
    effort: float,
    report: Report,
) -> None:
    """`report` hears what is being done, and the share of all that is finished."""
    from vision.training import trainers  # here, so that tile workers do not load PyTorch
    from vision.training.own_reader import train_own_reader

    report("Making examples", 0)
    detector = Detector(start)
    photos = [_photo(e, detector, work / f"{n}.jpg") for n, e in enumerate(examples) if e.faces]
    strange = _strange_faces(photos, classes, Reader(start / "reader.onnx"))
    if not strange:
        return _fine_tune(photos, ["locator", "reader"], start, work, out, effort, report)
    for model in (*start.glob("locator.*"), *start.glob("reader.*")):
        shutil.copyfile(model, out / model.name)
    done = 0.0
    if _share_located(photos, detector) < LEAST_LOCATED:
        done = 0.6
        _fine_tune(photos, ["locator"], start, work, out, effort, lambda d, s: report(d, done * s))

    def on_batch(share: float) -> None:
        report("Learning their faces", done + (1 - done) * share)

    train_own_reader(start / "reader.pt", photos, classes, strange, work / "own", effort, on_batch)
    return trainers.export(work / "own", out / Path(OWN_READER).stem)


def _fine_tune(
    photos: Sequence[Photo],
    names: Sequence[str],
    start: Path,
    work: Path,
    out: Path,
    effort: float,
    report: Report,
) -> None:
    from vision.training import trainers

    counts = ("rendered_tiles", "photo_tiles", "crops_per_epoch")
    plan = PLAN.model_copy(update={n: max(64, round(getattr(PLAN, n) * effort)) for n in counts})
    if "reader" not in names:  # and its faces may be none of the reader's
        photos = [replace(photo, faces=[1] * len(photo.faces)) for photo in photos]
    tiles = shards.plan(work / "tiles", plan.rendered_tiles, 1000, rendered=True)
    tiles += shards.plan(work / "tiles", plan.photo_tiles, 1000, rendered=False)
    checks = shards.plan(work / "checks", 32, 0, rendered=True)
    for done, _ in enumerate(shards.write_all(tiles + checks, photos, start), start=1):
        report("Making examples", 0.2 * done / len(tiles + checks))

    def reporter(doing: str, step: int) -> Callable[[float], None]:
        return lambda share: report(doing, 0.2 + 0.8 * (step + share) / len(names))

    lessons = {
        "locator": (trainers.train_locator, "Learning to find the dice"),
        "reader": (trainers.train_reader, "Learning their faces"),
    }
    for step, name in enumerate(names):
        train, doing = lessons[name]
        train(start / f"{name}.pt", tiles, checks, plan, work / name, reporter(doing, step))
        trainers.export(work / name, out / name)
    quantise(out, tiles)


def _strange_faces(photos: Sequence[Photo], classes: Classes, reader: Reader) -> set[int]:
    """Those that need a reader of their own, as digits and emblems do. None, for mere hard pips."""
    if classes != SIX_FACES:
        return {face for photo in photos for face in photo.faces}
    known = defaultdict[int, list[bool]](list)
    for photo in photos:
        read = reader.read(photo.picture(), photo.boxes_xyxy)
        for face, probabilities in zip(photo.faces, read, strict=True):
            known[face].append(probabilities[face - 1] >= SURE_CONFIDENCE)
    if all(len(sure) < 2 or np.mean(sure) > 1 / 3 for sure in known.values()):
        return set()
    return {face for face, sure in known.items() if np.mean(sure) < 0.8}


def _share_located(photos: Sequence[Photo], detector: Detector) -> float:
    overlaps = (boxes.iou(p.boxes_xyxy, detector.suspects(p.picture())) for p in photos)
    return float(np.hstack([overlap.max(axis=1, initial=0) > 0.5 for overlap in overlaps]).mean())


def _photo(example: Example, detector: Detector, small: Path) -> Photo:
    """A smaller copy, since every tile opens its photo afresh."""
    picture = open_photo(example.path)
    picture = resized(picture, min(1, KEPT_PX / max(picture.shape)))
    small.write_bytes(to_jpeg(picture, 95))
    xyxy = np.asarray(example.boxes_xyxy) * (picture.shape[1::-1] * 2)
    suspects = detector.suspects(picture)
    wrong = suspects[(boxes.iou(suspects, xyxy) < 0.2).all(axis=1)]
    # Never turned round, since nothing says that they were not taken from low down.
    return Photo(small, xyxy, list(example.faces), True, example.source != "model", wrong)
