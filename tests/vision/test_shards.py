import json
from collections import Counter

import cv2
import numpy as np

from vision.detection import shipped
from vision.render.table import random_table
from vision.training import shards
from vision.training.photos import load_set
from vision.training.recipe import PhotoSet


def crops(shard):
    return [(image, *box, face) for image, box, face, _ in json.loads(shard.index.read_text())]


def test_photos_without_dice_teach_what_is_not_a_die(tmp_path):
    for part in ("images", "labels"):
        (tmp_path / part).mkdir()
    table = random_table(np.random.default_rng(0), 400)
    cv2.imwrite(str(tmp_path / "images" / "empty.png"), cv2.convertScaleAbs(table, alpha=255))
    (tmp_path / "labels" / "empty.txt").touch()
    (shard,) = shards.plan(tmp_path / "tiles", 12, seed=0, rendered=False)
    shard.write(load_set(tmp_path, PhotoSet()), None)
    assert [path.read_text() for path in shard.folder.glob("labels/*")] == [""] * 12
    assert {crop[-1] for crop in crops(shard)} == {shards.NOT_A_DIE}


def test_only_the_few_crops_that_the_reader_finds_hard_are_repeated(tmp_path):
    (shard,) = shards.plan(tmp_path, 40, seed=0, rendered=True)
    shard.write([], shipped.MODELS)
    times = Counter(Counter(crops(shard)).values())
    assert 0 < times[2] + times[3] < times[1] / 3
