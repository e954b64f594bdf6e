"""The reader's examples. Nothing here may crop or erase: a lost pip changes the answer."""

import json
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch.utils.data import Dataset

from vision import boxes
from vision.arrays import Floats, Picture
from vision.crops import CROP_MARGIN, CROP_PX, reader_input
from vision.training.shards import NOT_A_DIE, Shard

NOT_A_DIE_SHARE = 0.36  # fixed, so that more clutter in the tiles does not make it doubt dice


class CropDataset(Dataset[dict[str, Any]]):
    """`length` crops drawn afresh each epoch, so that an epoch stays short enough to lose."""

    torch_transforms = None  # Ultralytics copies this attribute to the model

    def __init__(self, shards: Sequence[Shard], length: int) -> None:
        self.length = length
        self.samples: list[tuple[Any, ...]] = [
            (shard.folder, *crop)
            for shard in shards
            for crop in json.loads(shard.index.read_text())
        ]
        self._dice = [sample for sample in self.samples if sample[3] != NOT_A_DIE]
        self._others = [sample for sample in self.samples if sample[3] == NOT_A_DIE]

    def __len__(self) -> int:
        return self.length

    def __getitem__(self, index: int) -> dict[str, Any]:
        # Seeded from torch, which Ultralytics seeds and which differs between loader workers.
        rng = np.random.default_rng([int(torch.randint(1 << 31, ())), index])
        pool = (self._others if rng.random() < NOT_A_DIE_SHARE else self._dice) or self.samples
        folder, image, box, face, upright = pool[rng.integers(len(pool))]
        tile = cv2.imdecode(np.fromfile(folder / image, np.uint8), cv2.IMREAD_COLOR)
        crop = _recolour(rng, _jitter(rng, np.asarray(tile), np.array(box), upright))
        return {"img": torch.from_numpy(reader_input(crop)).contiguous(), "cls": face}


def _jitter(rng: Generator, tile: Picture, box: Floats, upright: bool) -> Picture:
    side = float(boxes.sides(box))
    angle = rng.normal(0, 0.1) + (0 if upright else rng.integers(4) * np.pi / 2)
    rotation = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    stretch = np.diag([rng.choice([-1, 1]), 1]) + rng.normal(0, 0.05, (2, 2))
    linear = rotation @ stretch * side * CROP_MARGIN / CROP_PX * np.exp(rng.normal(0, 0.07))
    centre = boxes.centres(box) - 0.5 + rng.normal(0, 0.035, 2) * side
    to_tile = np.column_stack([linear, centre - linear @ np.full(2, CROP_PX / 2 - 0.5)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size = (CROP_PX, CROP_PX)
    return cv2.warpAffine(tile, to_tile, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def _recolour(rng: Generator, crop: Picture) -> Picture:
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
