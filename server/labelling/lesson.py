"""Teaching from a dataset, and judging the result. This runs in a process of its own."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from server.errors import AppError
from server.labelling.collection import Collection
from vision.datasets import Example
from vision.datasets.splits import with_splits
from vision.detection.class_names import SIX_FACES, Classes
from vision.detection.detector import Detector
from vision.detection.own_model import load_detector, need_train_extra
from vision.detection.scratch import use_scratch
from vision.evaluation.comparison import ORDINARY_THROWS, Scores, compare, opened, ordinary_throws
from vision.media.photos import to_jpeg

REPORT = "report.json"
FEWEST_PICTURES, FEWEST_OF_A_CLASS, FEWEST_TRIED = 5, 3, 50


class Report(BaseModel):
    dataset: str
    classes: Classes = SIX_FACES
    taught_from: int  # pictures
    held_back: Scores
    ordinary: Scores  # of no dice, if the classes are others
    ordinary_still_read: bool
    pairs: int  # pictures of old beside new, as `held-back-N.jpg` from 0
    caveats: list[str] = []


def divide(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """To learn from, and to hold back. The same table may be in both, but no throw is."""
    need_train_extra("teaching")
    examples = [e for e in examples if e.source != "model" or set(e.sources) == {"person"}]
    if {e.split for e in examples} >= {"train", "val"}:
        split = with_splits([replace(e, recording="") for e in examples])
    else:
        split = _class_by_class([replace(e, recording="", split="") for e in examples])
    taught, held = ([e for e in split if (e.split == "train") == side] for side in (True, False))
    if sum(bool(example.faces) for example in examples) < FEWEST_PICTURES or not (taught and held):
        raise AppError(
            f"teaching needs at least {FEWEST_PICTURES} checked pictures of different throws, "
            "and works best from 30"
        )
    return taught, held


def _class_by_class(examples: Sequence[Example]) -> list[Example]:
    """Where each picture shows one class, chance alone could hold back all of one."""
    shown, alike = defaultdict[str, set[int]](set), defaultdict[int, list[Example]](list)
    for example in examples:
        shown[example.throw] |= set(example.faces)
    for example in examples:
        alike[min(faces) if len(faces := shown[example.throw]) == 1 else 0].append(example)
    split = [example for group in alike.values() for example in with_splits(group)]
    return split if any(e.split == "val" for e in split) else with_splits(examples)


def _caveats(taught: Sequence[Example], held: Sequence[Example], classes: Classes) -> list[str]:
    learnt, tried = (Counter(f for e in side for f in e.faces) for side in (taught, held))

    def names(counts: Counter[int], fewest: int) -> str:
        return ", ".join(name for at, name in enumerate(classes, start=1) if counts[at] < fewest)

    scarce, untried = names(learnt, FEWEST_OF_A_CLASS), names(tried, 1)
    caveats = [
        scarce and f"It saw fewer than {FEWEST_OF_A_CLASS} dice of: {scarce}.",
        untried and f"No die was held back to try it on: {untried}.",
        "So few dice held back give only a rough idea." * (tried.total() < FEWEST_TRIED),
        "On another table, or in other light, it may do worse.",
    ]
    return list(filter(None, caveats))


def give_lesson(
    collection: Collection,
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

        def told(doing: str, share: float) -> None:
            tell(doing, 0.95 * share)

        teach(taught, collection.classes, start, Path(work), out, effort, told)
    tell("Comparing old and new", 0.95)
    old, new = load_detector(in_use or start, any_classes=True), Detector(out)
    held_back, pairs = compare(old, new, opened(held))
    throws = max(5, round(ORDINARY_THROWS * min(effort, 1))) if new.classes == SIX_FACES else 0
    ordinary, _ = compare(old, new, ordinary_throws(throws))
    for number, picture in enumerate(pairs):
        (out / f"held-back-{number}.jpg").write_bytes(to_jpeg(picture))
    report = Report(
        dataset=collection.name,
        classes=collection.classes,
        taught_from=len(taught),
        held_back=held_back,
        ordinary=ordinary,
        ordinary_still_read=bool(throws) and ordinary.no_worse,
        pairs=len(pairs),
        caveats=_caveats(taught, held, new.classes),
    )
    (out / REPORT).write_text(report.model_dump_json(indent=1), encoding="utf-8")  # marks it whole
    return report
