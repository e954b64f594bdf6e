"""What Roll For It! asks of the camera, on rendered tables."""

from itertools import chain, combinations

import numpy as np
import pytest

from rules.referee.colours import ALIKE, distance
from tests.simulation import films
from vision.detection import colour
from vision.detection.reading import boxes_of
from vision.geometry import boxes
from vision.render.film import Film, Piece
from vision.tracking import Tracker


@pytest.mark.slow
def test_cards_are_read_as_they_are_turned_up():
    assert all(films.read_card(seed) == (True, True) for seed in range(15))


@pytest.mark.parametrize("table", range(len(films.TABLES)))
def test_colours_hold_under_other_lamps_and_tell_dice_apart(table):
    film = Film(table, films.stage(table, (960, 540)))
    for row, style in enumerate(films.DICE):
        film.pieces += [
            Piece(n, np.array([100.0 * n, 70 + 80 * row]), n, style) for n in range(1, 7)
        ]
    frame = next(film.wait(1))

    def tints(gains):
        (relit,) = films.lit([frame], gains)
        each = [
            colour.tint(relit.picture, boxes.around(p.xy, film.edge * 1.2)) for p in film.pieces
        ]
        return list(map(tuple, np.median(np.reshape(each, (-1, 6, 3)), axis=1)))

    daylight, *others = map(tints, films.GAINS)
    assert min(distance(*pair) for pair in combinations(daylight, 2)) > ALIKE
    for relit in others:
        assert max(map(distance, daylight, relit)) < ALIKE / 2


def test_a_full_table_of_48_small_dice_is_read_at_1080p(detector):
    rng = np.random.default_rng(0)
    film = Film(0, films.stage(2, (1920, 1080), dice_across=80, landing_ltrb=(0.2, 0.6, 0.8, 0.9)))
    for n in range(42):
        spot = np.array([200 + n % 14 // 4 * 330 + n % 14 * 34, 150 + n // 14 * 36.0])
        film.pieces.append(Piece(int(rng.integers(1, 7)), spot, rng.random(), films.DICE[n % 6]))
    tracker, frames = (
        Tracker(detector),
        chain(film.wait(0.5), film.throw(range(1, 7)), film.wait(0.5)),
    )
    *_, scene = filter(None, map(tracker.watch, frames))
    found = boxes.centres(boxes_of(scene.reading.dice))
    nearest = [scene.dice[np.hypot(*(found - piece.xy).T).argmin()] for piece in film.pieces]
    assert len(scene.dice) == 48
    assert [resting.die.face for resting in nearest] == [piece.face for piece in film.pieces]
    assert [resting.motion for resting in nearest] == ["untouched"] * 42 + ["tumbled"] * 6
