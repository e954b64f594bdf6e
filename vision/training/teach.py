"""Fine-tuning both models on a few photos, mixed with renders so that they forget little."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from vision.datasets import Example
from vision.detection.detector import Detector, resized
from vision.geometry import boxes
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
)
KEPT_PX = 1600


def teach(
    examples: Sequence[Example],
    start: Path,
    work: Path,
    out: Path,
    effort: float,
    report: Callable[[str, float], None],
) -> None:
    """`report` hears what is being done, and the share of all that is finished."""
    from vision.training import trainers  # here, so that tile workers do not load PyTorch

    counts = ("rendered_tiles", "photo_tiles", "crops_per_epoch")
    plan = PLAN.model_copy(update={n: max(64, round(getattr(PLAN, n) * effort)) for n in counts})
    detector = Detector(start)
    photos = [_photo(e, detector, work / f"{n}.jpg") for n, e in enumerate(examples) if e.faces]
    tiles = shards.plan(work / "tiles", plan.rendered_tiles, 1000, rendered=True)
    tiles += shards.plan(work / "tiles", plan.photo_tiles, 1000, rendered=False)
    checks = shards.plan(work / "checks", 32, 0, rendered=True)
    report("Making examples", 0)
    for done, _ in enumerate(shards.write_all(tiles + checks, photos, start), start=1):
        report("Making examples", 0.2 * done / len(tiles + checks))

    def reporter(doing: str, base: float) -> Callable[[float], None]:
        return lambda share: report(doing, base + 0.4 * share)

    for name, train, on_batch in [
        ("locator", trainers.train_locator, reporter("Learning to find the dice", 0.2)),
        ("reader", trainers.train_reader, reporter("Learning their faces", 0.6)),
    ]:
        train(start / f"{name}.pt", tiles, checks, plan, work / name, on_batch)
        trainers.export(work / name, out / name)
    quantise(out, tiles)


def _photo(example: Example, detector: Detector, small: Path) -> Photo:
    """A smaller copy, since every tile opens its photo afresh."""
    picture = open_photo(example.path)
    picture = resized(picture, min(1, KEPT_PX / max(picture.shape)))
    small.write_bytes(to_jpeg(picture, 95))
    xyxy = np.asarray(example.boxes_xyxy) * (picture.shape[1::-1] * 2)
    suspects = detector.suspects(picture)
    wrong = suspects[(boxes.iou(suspects, xyxy) < 0.2).all(axis=1)]
    # Never turned round, since nothing says that they were not taken from low down.
    return Photo(small, xyxy, list(example.faces), True, True, wrong)
