import cv2
import numpy as np
import pytest

from vision.render.die import Die, lying
from vision.render.style import Light, Style
from vision.render.tile import render_tile


@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_seen_from_above_has_as_many_pips_as_its_label(face):
    sprite = Die(Style(), lying(face, 0.4), np.eye(3), 80).sprite(Light())
    pips = (sprite.alpha > 0.99) & (sprite.colour.mean(axis=2) < 0.25)
    assert cv2.connectedComponents(pips.astype(np.uint8))[0] - 1 == face


def test_a_seed_fixes_a_tile():
    first, again, other = (render_tile(np.random.default_rng(seed), 192) for seed in (1, 1, 2))
    assert np.array_equal(first.picture, again.picture)
    assert not np.array_equal(first.picture, other.picture)
    assert len(first.boxes_xyxy) == len(first.faces)
