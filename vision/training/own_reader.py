"""Training a second reader, for faces that are not pips.

Its class 0 is all that it should leave alone: pip dice, and what is no die. A crop is turned
every way, but never mirrored, for a mirrored digit is another picture.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator

from vision.arrays import Floats, Picture
from vision.detection.class_names import Classes
from vision.geometry import boxes
from vision.geometry.crops import CROP_MARGIN, CROP_PX, reader_input, window
from vision.render.tile import render_tile
from vision.training.crop_dataset import recolour
from vision.training.photos import Photo
from vision.training.shards import TILE_PX
from vision.training.trainers import last_checkpoint

STEPS, STEPS_A_FACE = 500, 50
BATCH, LEARNING_RATE = 64, 0.003
RENDERED_TILES = 400
RENDERED_SHARE, AROUND_SHARE = 0.3, 0.1  # of a batch; the rest is shared evenly among the faces
PATCH_PX, PATCH_SIDES = 112, 2.2  # room to turn a crop in


def train_own_reader(
    start: Path,
    photos: Sequence[Photo],
    classes: Classes,
    faces: set[int],
    run: Path,
    effort: float,
    on_batch: Callable[[float], None],
) -> None:
    """It learns only `faces`, from the reader's checkpoint, and leaves its own in `run`."""
    rng, patches = np.random.default_rng(0), defaultdict[int, list[Picture]](list)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    for photo in photos:
        picture = photo.picture()
        patches[0] += [_patch(picture, box) for box in _not_dice(rng, photo, picture)]
        for face, box in zip(photo.faces, photo.boxes_xyxy, strict=True):
            patches[face if face in faces else 0].append(_patch(picture, box))
    rendered = list(_rendered(rng, max(20, round(RENDERED_TILES * min(effort, 1)))))
    pools = [(0, rendered), (0, patches[0] or rendered), *((f, patches[f]) for f in sorted(faces))]
    each = (1 - RENDERED_SHARE - AROUND_SHARE) / len(faces)
    shares = [RENDERED_SHARE, AROUND_SHARE, *[each] * len(faces)]

    checkpoint = torch.load(start, weights_only=False, map_location="cpu")
    model = checkpoint["model"].float().requires_grad_(True).train()
    head, model.names = model.model[-1], dict(enumerate(["none of these", *classes]))
    head.linear = torch.nn.Linear(head.linear.in_features, len(model.names))
    model.to(memory_format=torch.channels_last)
    steps = max(20, round((STEPS + STEPS_A_FACE * len(faces)) * effort))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, steps, pct_start=0.1)
    for step in range(steps):
        drawn = [pools[at] for at in rng.choice(len(pools), BATCH, p=shares)]
        crops = [recolour(rng, _turned(rng, pool[rng.integers(len(pool))])) for _, pool in drawn]
        batch = torch.from_numpy(np.stack([reader_input(crop) for crop in crops]))
        answers = torch.tensor([face for face, _ in drawn])
        optimiser.zero_grad()
        torch.autograd.backward(torch.nn.functional.cross_entropy(model(batch), answers))
        optimiser.step()
        schedule.step()
        on_batch((step + 1) / steps)
    last_checkpoint(run).parent.mkdir(parents=True)
    torch.save(checkpoint, last_checkpoint(run))


def _not_dice(rng: Generator, photo: Photo, picture: Picture) -> Floats:
    """The locator's false alarms, parts of the dice, and pieces of table up to the whole photo."""
    dice, size_wh = photo.boxes_xyxy, np.array(picture.shape[1::-1])
    sides = boxes.sides(dice)[:, None]
    parts = boxes.around(
        boxes.centres(dice) + rng.normal(0, 0.2, (len(dice), 2)) * sides, sides / 3
    )
    if not photo.complete:
        return parts
    table = boxes.around(rng.random((8, 2)) * size_wh, sides.mean() * rng.uniform(0.5, 3, (8, 1)))
    table = np.vstack([table, [0, 0, *size_wh]])
    clear = table[(boxes.iou(table, dice) < 0.1).all(axis=1)]
    return np.vstack([parts, clear, photo.false_alarms_xyxy])


def _rendered(rng: Generator, tiles: int) -> Iterator[Picture]:
    for _ in range(tiles):
        tile = render_tile(rng, TILE_PX)
        yield from (_patch(tile.picture, box) for box in (*tile.boxes_xyxy, *tile.decoys_xyxy))


def _patch(picture: Picture, box: Floats) -> Picture:
    return window(picture, boxes.centres(box), float(boxes.sides(box)) * PATCH_SIDES, PATCH_PX)


def _turned(rng: Generator, patch: Picture) -> Picture:
    """Squeezed a little between two turns, as if seen from any side."""
    first, second = (
        cv2.getRotationMatrix2D((0, 0), angle, 1)[:, :2] for angle in rng.uniform(0, 360, 2)
    )
    squeeze, side = (
        np.diag(np.exp(rng.normal(rng.normal(0, 0.12), 0.09, 2))),
        PATCH_PX / PATCH_SIDES,
    )
    linear = first @ squeeze @ second * side * CROP_MARGIN / CROP_PX
    centre = PATCH_PX / 2 - 0.5 + rng.normal(0, 0.06, 2) * side
    to_patch = np.column_stack([linear, centre - linear @ np.full(2, CROP_PX / 2 - 0.5)])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (CROP_PX, CROP_PX)
    return cv2.warpAffine(patch, to_patch, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
