"""Teaching from a dataset, and judging the result. This runs in a process of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from server.errors import AppError
from vision.datasets import Example
from vision.datasets.splits import with_splits
from vision.detection.detector import Detector
from vision.detection.own_model import load_detector, need_train_extra
from vision.detection.scratch import use_scratch
from vision.evaluation.comparison import ORDINARY_THROWS, Scores, compare, opened, ordinary_throws
from vision.media.photos import to_jpeg

REPORT = "report.json"
FEWEST_PICTURES = 5


class Report(BaseModel):
    dataset: str
    taught_from: int  # pictures
    held_back: Scores
    ordinary: Scores
    ordinary_still_read: bool
    pairs: int  # pictures of old beside new, as `held-back-N.jpg` from 0


def divide(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """To learn from, and to hold back. The same table may be in both, but no throw is."""
    need_train_extra("teaching")
    own_splits = {e.split for e in examples} >= {"train", "val"}
    split = with_splits([replace(e, recording="", split=e.split * own_splits) for e in examples])
    taught, held = ([e for e in split if (e.split == "train") == side] for side in (True, False))
    if sum(bool(example.faces) for example in examples) < FEWEST_PICTURES or not (taught and held):
        raise AppError(
            f"teaching needs at least {FEWEST_PICTURES} checked pictures of different throws, "
            "and works best from 30"
        )
    return taught, held


def give_lesson(
    name: str,
    examples: Sequence[Example],
    models: tuple[Path, Path | None],
    out: Path,
    effort: float,
    tell: Callable[[str, float], None],
) -> Report:
    """`models` are the checkpoints to start from, and the model in use if it is another."""
    taught, held = divide(examples)
    start, in_use = models
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=out, prefix="work") as work:
        use_scratch(Path(work))
        from vision.training.teach import teach

        teach(
            taught, start, Path(work), out, effort, lambda doing, share: tell(doing, 0.95 * share)
        )
    tell("Comparing old and new", 0.95)
    old, new = load_detector(in_use or start), Detector(out)
    held_back, pairs = compare(old, new, opened(held))
    ordinary, _ = compare(
        old, new, ordinary_throws(max(5, round(ORDINARY_THROWS * min(effort, 1))))
    )
    for number, picture in enumerate(pairs):
        (out / f"held-back-{number}.jpg").write_bytes(to_jpeg(picture))
    report = Report(
        dataset=name,
        taught_from=len(taught),
        held_back=held_back,
        ordinary=ordinary,
        ordinary_still_read=ordinary.no_worse,
        pairs=len(pairs),
    )
    (out / REPORT).write_text(report.model_dump_json(indent=1), encoding="utf-8")  # marks it whole
    return report
