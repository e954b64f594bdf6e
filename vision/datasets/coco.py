"""COCO datasets: one JSON file for each split."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from vision.arrays import Floats
from vision.datasets.example import Example, Files, read_text
from vision.datasets.loading import Loading, files_in, photos_in, split_of
from vision.errors import VisionError
from vision.geometry import boxes
from vision.media.photos import stored_size

MALFORMED = (KeyError, TypeError, ValueError, AttributeError, OverflowError)


def load(folder: Path, loading: Loading) -> list[Example]:
    examples, photos = list[Example](), defaultdict[str, list[Path]](list)
    for photo in photos_in(folder):
        photos[photo.name].append(photo)
    for path in files_in(folder):
        if path.suffix.casefold() == ".json" and '"annotations"' in (text := read_text(path)):
            try:
                examples += _examples(path, json.loads(text), folder, photos, loading)
            except json.JSONDecodeError as error:
                loading.complain(f"{path}, line {error.lineno}: {error.msg}")
            except (*MALFORMED, RecursionError):
                loading.complain(f"{path}: COCO needs lists of images, annotations and categories")
    return examples


def write(examples: Mapping[str, Example]) -> Files:
    """`examples` are by their paths under `images`."""
    for split in sorted({example.split for example in examples.values()}):
        images, annotations = list[object](), list[object]()
        own = ((name, example) for name, example in examples.items() if example.split == split)
        for id_, (name, example) in enumerate(own, start=1):
            width, height = stored_size(example.path)[0]
            file = name.partition("/")[2]
            images.append({"id": id_, "file_name": file, "width": width, "height": height})
            for face, box, source in example.labels():
                xywh = np.hstack([box[:2], boxes.sizes_wh(box)]) * (width, height, width, height)
                annotations.append(
                    {
                        "id": len(annotations) + 1,
                        "image_id": id_,
                        "category_id": face,
                        "bbox": xywh.round(6).tolist(),
                        "area": round(xywh[2] * xywh[3], 2),
                        "iscrowd": 0,
                        "source": source,
                    }
                )
        categories = [{"id": face, "name": str(face)} for face in range(1, 7)]
        whole = {"images": images, "annotations": annotations, "categories": categories}
        yield f"annotations/instances_{split}.json", json.dumps(whole, indent=1)


def _examples(
    path: Path, coco: Any, folder: Path, photos: Mapping[str, list[Path]], loading: Loading
) -> Iterator[Example]:
    names, by_image = {c["id"]: str(c["name"]) for c in coco["categories"]}, defaultdict(list)
    split = split_of(path, folder)
    for annotation in coco["annotations"]:
        by_image[annotation["image_id"]].append(annotation)
    for image in coco["images"]:
        # Looked up among the folder's own photos, so that a name cannot lead outside it.
        parts = tuple(image["file_name"].replace("\\", "/").split("/"))
        photo = max(
            photos.get(parts[-1], []),
            key=lambda p: (
                split_of(p, folder) == split,
                p.parts[-len(parts) :] == parts,
                -len(p.parts),
            ),
            default=None,
        )
        if photo is None:
            loading.complain(f"{path}: the photo {image['file_name']} is missing")
            continue
        faces, found = [], []
        for annotation in by_image[image["id"]]:
            try:
                if face := loading.face(names, annotation["category_id"]):
                    found.append(_box(annotation["bbox"], image, photo))
                    faces.append(face)
            except (*MALFORMED, VisionError) as error:
                loading.complain(f"{path}, annotation {annotation.get('id')}: {error}")
        yield Example(photo, tuple(faces), np.reshape(found, (-1, 4)), split=split)


def _box(xywh: Any, image: Any, photo: Path) -> Floats:
    """Tools that ignore EXIF give a turned photo's size, and its boxes, as stored."""
    stored, orientation = stored_size(photo)
    turned = orientation > 4
    try:
        size: tuple[float, ...] = tuple(float(image.get(n) or 0) for n in ("width", "height"))
        left, top, width, height = map(float, xywh)
    except MALFORMED:
        raise ValueError("the box, or its photo's size, is not made of numbers") from None
    size = size if min(size) >= 1 else stored[::-1] if turned else stored
    corners = np.array([[left, top], [left + width, top + height]]) / size
    if not (min(width, height) > 0 and (np.abs(corners - 0.5) < 0.6).all()):
        raise ValueError("the box is not within the photo")
    if turned and size == stored != stored[::-1]:
        flipped = (orientation in (6, 7), orientation in (7, 8))
        corners = np.sort(np.where(flipped, 1 - corners[:, ::-1], corners[:, ::-1]), axis=0)
    return np.asarray(corners.ravel())
