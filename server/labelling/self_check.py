"""An import's check of itself: it tries the model on some photos of each folder."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from server.labelling import doubts
from server.labelling.doubts import Sample
from server.labelling.found import Doubt
from server.labelling.jobs import Progress
from server.labelling.labels import Read
from vision.datasets import Example
from vision.datasets.turns import orientation_of
from vision.detection.class_names import Classes
from vision.media.photos import data_url, to_jpeg

PHOTOS_TRIED, FEWEST_TRIED = 60, 4  # in all, and from each folder


def checked(
    examples: Sequence[Example],
    classes: Classes,
    read: Callable[[Path], list[Read]],
    progress: Progress,
) -> tuple[Doubt | None, list[Example]]:
    """With the examples as its mend would leave them. A folder that is sound stays as it is."""
    groups = defaultdict[object, list[Example]](list)
    for example in (example for example in examples if example.faces):
        groups[example.path.parent, orientation_of(example.path) > 1].append(example)
    share = max(FEWEST_TRIED, PHOTOS_TRIED // max(len(groups), 1))
    tried = [(key, e) for key, group in groups.items() for e in group[:: -(-len(group) // share)]]
    samples = defaultdict[object, list[Sample]](list)
    for key, example in progress(tried, "Checking the labels", len(tried)):
        samples[key].append(Sample(example, read(example.path)))

    in_use = {face for example in examples for face in example.faces if face > 0}
    mends, sheets, mended = list[doubts.Mend](), [], dict[Path, Example]()

    def face_mend(samples: Sequence[Sample]) -> doubts.Mend:
        return doubts.face_mend(samples, in_use, classes)

    for wrong, diagnose in [(doubts.lie_beside, doubts.box_mend), (doubts.misnamed, face_mend)]:
        everything = [sample for group in samples.values() for sample in group]
        suspects = [sample for group in samples.values() if wrong(group) for sample in group]
        if not (suspects := suspects or (everything if wrong(everything) else [])):
            continue
        mends.append(mend := diagnose(suspects))
        sheets.append(doubts.crop_sheet(suspects, classes))
        for key, group in samples.items():
            if doubts.agreement(after := mend.tried_on(group)) >= doubts.agreement(group):
                samples[key], groups[key] = after, [_unvouched(mend.apply(e)) for e in groups[key]]
                mended |= {example.path: example for example in groups[key]}
    if not mends:
        return None, list(examples)
    remedies = [mend.remedy for mend in mends]
    doubt = Doubt(
        cause=" ".join(mend.cause for mend in mends),
        mend=", and ".join(remedies) if all(remedies) else "",
        sheet=data_url(to_jpeg(sheets[0])),
    )
    return doubt, [mended.get(example.path, example) for example in examples]


def _unvouched(example: Example) -> Example:
    """Whoever checked these labels did not check what a mend makes of them."""
    sources = tuple("imported" if source == "person" else source for source in example.sources)
    source = "imported" if example.source == "person" else example.source
    return replace(example, sources=sources, source=source)
