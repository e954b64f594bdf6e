import cv2
import numpy as np
import pytest

from vision.geometry import boxes
from vision.render.die import Die, lying, turn
from vision.render.style import Light, Style
from vision.render.target_card import target_card
from vision.render.tile import render_tile

ASIAN = Style(pip_spread=0.4, pip_radius=0.17, one_scale=2.4, two_scale=1.3, two_abreast=0.3)


def blobs(mask):
    """The centre of each."""
    return cv2.connectedComponentsWithStats(mask.astype(np.uint8))[3][1:]


def pips(style, face, yaw):
    sprite = Die(style, lying(face, yaw), np.eye(3), 80).sprite(Light())
    return blobs((sprite.alpha > 0.99) & (sprite.colour.mean(axis=2) < 0.25))


@pytest.mark.parametrize("style", [Style(), ASIAN])
@pytest.mark.parametrize("face", range(1, 7))
def test_a_die_seen_from_above_has_as_many_pips_as_its_label(style, face):
    assert len(pips(style, face, 0.4)) == face


def test_an_asian_two_lies_along_an_axis():
    first, second = pips(ASIAN, 2, 0)
    assert sorted(np.abs(first - second)) == pytest.approx([0, 24], abs=1.5)


@pytest.mark.parametrize("faces", [[1, 2], [1, 3, 5], [6, 4, 1, 2], [1, 2, 3, 4, 5, 6]])
def test_a_cards_boxes_hold_its_pictured_dice_however_it_is_turned(faces):
    canvas, view = np.ones((500, 500, 3), np.float32), turn((0, 0, 1), 0.3 * len(faces))
    card = target_card(np.random.default_rng(len(faces)), faces)
    pictured = card.lay(canvas, Light(), view, 60, np.array([250, 250]))
    y, x = np.mgrid[:500, :500]
    for face, (across, down) in zip(faces, boxes.centres(pictured), strict=True):
        inside_outline = np.hypot(x - across, y - down) < 23
        assert len(blobs(inside_outline & (canvas.max(axis=2) < 0.3))) == face


def test_a_seed_fixes_a_tile():
    first, again, other = (render_tile(np.random.default_rng(seed), 192) for seed in (1, 1, 2))
    assert np.array_equal(first.picture, again.picture)
    assert not np.array_equal(first.picture, other.picture)


def test_every_box_of_a_tile_has_a_face():
    for seed in range(60):
        tile = render_tile(np.random.default_rng(seed), 192)
        assert tile.picture.shape == (192, 192, 3)
        assert tile.boxes_xyxy.shape == (len(tile.faces), 4)
