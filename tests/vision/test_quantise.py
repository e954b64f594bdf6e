import shutil

import numpy as np
import pytest

from tests.support import thrown
from vision.detection import shipped
from vision.detection.detector import Detector
from vision.detection.networks import Networks
from vision.geometry import boxes
from vision.render.paint import hsv
from vision.render.style import Style
from vision.training import shards

FACES = [1, 2, 3, 4, 5, 6]


@pytest.fixture(scope="module")
def picture():
    return thrown(FACES, style=Style(body=hsv(0, 0.9, 0.8), pips=hsv(0, 0, 1)), seed=1)


@pytest.fixture
def floats_only(tmp_path):
    for name in ("locator.onnx", "reader.onnx"):
        shutil.copy(shipped.MODELS / name, tmp_path)
    return tmp_path


def assert_copies_agree(models, picture):
    exact, quick = Networks.exact(models), Networks.quick(models)
    (found, scores), (quick_found, quick_scores) = (
        networks.locator.locate(picture, least_score=0.5) for networks in (exact, quick)
    )
    same = boxes.iou(found, quick_found).argmax(axis=1)
    assert len(found) == len(quick_found) == len(FACES)
    assert np.abs(quick_found[same] - found).max() < 2
    assert np.abs(quick_scores[same] - scores).max() < 0.08
    faces, quick_faces = (networks.reader.read(picture, found) for networks in (exact, quick))
    assert np.abs(quick_faces - faces).max() < 0.02


def test_the_shipped_8_bit_models_agree_with_the_full_ones(picture):
    assert_copies_agree(shipped.MODELS, picture)


def test_dice_across_the_seams_of_a_large_picture_are_located_once(picture):
    large = np.tile(picture[:-20], (2, 2, 1))
    exact, quick = Networks.exact(shipped.MODELS), Networks.quick(shipped.MODELS)
    found, quick_found = (n.locator.locate(large, least_score=0.5)[0] for n in (exact, quick))
    assert len(found) == len(quick_found) == 4 * len(FACES)
    assert np.abs(quick_found[boxes.iou(found, quick_found).argmax(axis=1)] - found).max() < 2


@pytest.mark.slow
def test_fresh_8_bit_models_agree_with_the_full_ones(picture, floats_only):
    from vision.training.quantise import quantise

    (shard,) = shards.plan(floats_only / "tiles", 64, 0, rendered=True)
    shard.write([], None)
    quantise(floats_only, [shard])
    assert_copies_agree(floats_only, picture)


def test_a_model_with_no_8_bit_copies_still_reads_live_frames(picture, floats_only):
    reading = Detector(floats_only).read_at(picture, die_px=50)
    assert sorted(die.face for die in reading.dice) == FACES
