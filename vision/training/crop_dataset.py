"""The reader's examples. Nothing here may crop or erase: a lost pip changes the answer."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.utils.data import Dataset

from vision.arrays import Floats, Picture
from vision.geometry import boxes
from vision.geometry.crops import CROP_MARGIN, CROP_PX, reader_input
from vision.training.shards import NOT_A_DIE, Shard

NOT_A_DIE_SHARE = 0.36  # fixed, so that more clutter in the tiles does not make it doubt dice


class CropDataset(Dataset[dict[str, Any]]):
    """`length` crops drawn afresh each epoch, so that an epoch stays short enough to lose.

    Shards list hard crops more than once. Only `mining` draws them more often for it.
    """

    torch_transforms = None  # Ultralytics copies this attribute to the model

    def __init__(
        self, shards: Sequence[Shard], length: int, mining: bool, mirror_photos: bool
    ) -> None:
        self.length, self._mirror_photos = length, mirror_photos
        listed = Counter(
            (shard, image, tuple(box), face, upright)
            for shard in shards
            for image, box, face, upright in json.loads(shard.index.read_text())
        )
        self.samples: list[tuple[Any, ...]] = list(listed)
        times = np.array(list(listed.values()), float)
        other = np.array([face == NOT_A_DIE for *_, face, _ in listed], bool)
        rendered = np.array([shard.rendered for shard, *_ in listed], bool)
        # Renders hold far more lookalikes than tables do, and half a domino is much like a die.
        weights = times if mining else np.where(other & rendered, times**-2, 1)
        for part, share in ((other, NOT_A_DIE_SHARE), (~other, 1 - NOT_A_DIE_SHARE)):
            weights[part] = weights[part] * share / weights[part].sum()
        self._cumulative = weights.cumsum() / weights.sum()

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> dict[str, Any]:
        # Seeded from torch, which Ultralytics seeds and which differs between loader workers.
        rng = np.random.default_rng([int(torch.randint(1 << 31, ())), index])
        drawn = self._cumulative[:-1].searchsorted(rng.random())
        shard, image, box, face, upright = self.samples[drawn]
        tile = cv2.imdecode(np.fromfile(shard.folder / image, np.uint8), cv2.IMREAD_COLOR)
        mirror = shard.rendered or self._mirror_photos
        crop = recolour(rng, _jitter(rng, np.asarray(tile), np.array(box), upright, mirror))
        return {"img": torch.from_numpy(reader_input(crop)).contiguous(), "cls": face}


def _jitter(rng: Generator, tile: Picture, box: Floats, upright: bool, mirror: bool) -> Picture:
    # The locator's box may take in a shadow on one side.
    slack = float(boxes.sides(box)) * rng.uniform(0, 0.3) * (rng.random() < 0.25)
    box = box + slack * (np.tile(rng.random(2), 2) - (1, 1, 0, 0))
    side = float(boxes.sides(box))
    angle = rng.normal(0, 0.1) + (0 if upright else rng.integers(4) * np.pi / 2)
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    stretch = np.diag([rng.choice([-1, 1]) if mirror else 1, 1]) + rng.normal(0, 0.05, (2, 2))
    linear = rotation @ stretch * side * CROP_MARGIN / CROP_PX * np.exp(rng.normal(0, 0.07))
    centre = boxes.centres(box) - 0.5 + rng.normal(0, 0.035, 2) * side
    to_tile = np.column_stack([linear, centre - linear @ np.full(2, CROP_PX / 2 - 0.5)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (CROP_PX, CROP_PX)
    return cv2.warpAffine(tile, to_tile, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def recolour(rng: Generator, crop: Picture) -> Picture:
    if rng.random() < 0.4:
        crop = crop[..., rng.permutation(3)]
    if rng.random() < 0.15:  # real dice come in few colours
        hue, *rest = cv2.split(cv2.cvtColor(np.ascontiguousarray(crop), cv2.COLOR_BGR2HSV_FULL))
        turned = cv2.merge([hue + np.uint8(rng.integers(256)), *rest])
        crop = cv2.cvtColor(turned, cv2.COLOR_HSV2BGR_FULL)
    if rng.random() < 0.02:
        crop = np.repeat(crop.mean(axis=2, keepdims=True), 3, axis=2)
    values: Floats = crop.astype(np.float32) * np.exp(rng.normal(0, 0.08, 3)).astype(np.float32)
    if rng.random() < 0.15:
        values = cv2.GaussianBlur(values, (0, 0), rng.uniform(0.4, 1))
    if rng.random() < 0.15:
        values += rng.standard_normal(values.shape, np.float32) * values.std() * 0.15 * rng.random()
    return values
