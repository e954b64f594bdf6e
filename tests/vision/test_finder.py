import cv2
import numpy as np
import pytest

from vision import boxes
from vision.reading import boxes_of
from vision.render.film import Film
from vision.render.paint import hsv
from vision.render.style import Style


def still(faces, style=None):
    film = Film(1)
    *_, last = film.throw(faces, style)
    return last.picture, sorted(film.pieces, key=lambda piece: piece.xy[0])


@pytest.mark.parametrize("zoom", [0.55, 1, 4])
def test_dice_of_any_size_are_read_where_they_lie(finder, zoom):
    picture, pieces = still([1, 2, 3, 4, 5, 6])
    reading = finder.read(cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    assert [die.face for die in reading.dice] == [piece.face for piece in pieces]
    found = boxes.centres(boxes_of(reading.dice)) / zoom
    assert np.abs(found - [piece.xy for piece in pieces]).max() < 5
    assert reading.sure


@pytest.mark.parametrize(("hue", "name"), [(0, "red"), (0.62, "blue")])
def test_colours_are_named(finder, hue, name):
    picture, _ = still([3, 6], Style(body=hsv(hue, 0.9, 0.8), pips=hsv(0, 0, 1)))
    assert [die.colour for die in finder.read(picture).dice] == [name, name]


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (480, 640)])
def test_a_blank_picture_of_any_shape_has_no_dice(finder, shape):
    assert finder.read(np.full((*shape, 3), 128, np.uint8)).dice == ()
