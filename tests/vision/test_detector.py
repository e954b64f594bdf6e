import cv2
import numpy as np
import pytest

from rules.games.roll_for_it.cards import shuffled_deck
from server.table.demo.roll_for_it import STAGE
from tests.simulation import films
from tests.support import after
from vision.detection.mosaic import worth_searching
from vision.detection.reading import boxes_of
from vision.geometry import boxes
from vision.render.camera import photograph
from vision.render.die import Die, lying
from vision.render.film import Film, Piece
from vision.render.hand import hand_sprite
from vision.render.paint import Decal, hsv, paste
from vision.render.style import Light, Style
from vision.render.table import random_table
from vision.render.trinket import trinket


def still(faces, style=None):
    film = Film(1)
    return after(film, film.throw(faces, style)), sorted(film.pieces, key=lambda piece: piece.xy[0])


def clutter(seed):
    rng = np.random.default_rng([99, seed])
    table = random_table(rng, 400)
    paste(table, hand_sprite(rng, 90, rng.uniform(0, 7), arm_palms=2), rng.uniform(0, 400, 2))
    for place in rng.uniform(0, 400, (3, 2)):
        paste(table, trinket(rng, Light(), 45), place)
    return photograph(rng, table, 1)


@pytest.mark.parametrize("zoom", [0.55, 1, 4])
def test_dice_of_any_size_are_read_where_they_lie(detector, zoom):
    picture, pieces = still([1, 2, 3, 4, 5, 6])
    reading = detector.read(
        cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    )
    assert [die.face for die in reading.dice] == [piece.face for piece in pieces]
    found = boxes.centres(boxes_of(reading.dice)) / zoom
    assert np.abs(found - [piece.xy for piece in pieces]).max() < 5
    assert reading.sure


@pytest.mark.parametrize(("hue", "name"), [(0, "red"), (0.62, "blue")])
def test_colours_are_named(detector, hue, name):
    picture, _ = still([3, 6], Style(body=hsv(hue, 0.9, 0.8), pips=hsv(0, 0, 1)))
    assert [die.colour for die in detector.read(picture).dice] == [name, name]


@pytest.mark.parametrize("shape", [(1, 1), (3, 4000), (480, 640)])
def test_a_blank_picture_of_any_shape_has_no_dice(detector, shape):
    assert detector.read(np.full((*shape, 3), 128, np.uint8)).dice == ()


def test_twenty_pixel_dice_are_found_in_a_large_photo(detector):
    small = cv2.resize(
        still([1, 2, 3, 4, 5, 6])[0], None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA
    )
    photo = cv2.copyMakeBorder(small, 800, 800, 1000, 1000, cv2.BORDER_REPLICATE)
    assert sorted(die.face for die in detector.read(photo).dice) == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("seed", [3, 7, 10])
def test_the_quick_look_finds_a_cards_dice_though_they_are_smaller_than_the_real_ones(
    detector, seed
):
    faces = shuffled_deck(seed, boxes=1)[0]
    film = Film(seed, films.stage(seed, (960, 540), dice_across=STAGE.dice_across))
    *_, frame = *film.lay_card(faces, 5, film.size * (0.16, 0.27)), *film.wait(0.1)
    pictured_px = np.median(boxes.sides(boxes_of(detector.read(frame.picture).dice)))
    reading = detector.read_at(frame.picture, die_px=1.4 * pictured_px)
    assert sorted(die.face for die in reading.dice) == sorted(faces)


def test_fifty_touching_dice_are_all_read(detector):
    film = Film(1)
    for n in range(50):
        place = np.array([n % 10, n // 10]) * film.edge * 1.04 + (250, 150)
        film.pieces.append(Piece(1 + n % 6, place, yaw=n % 4 * np.pi / 2))
    (frame,) = film.wait(1 / 30)
    found = sorted(die.face for die in detector.read(frame.picture).dice)
    assert found == sorted(piece.face for piece in film.pieces)


def test_hands_coins_keys_and_dotted_cloth_are_seldom_taken_for_dice_and_never_surely(detector):
    readings = [detector.read(clutter(seed)) for seed in range(40)]
    assert sum(bool(reading.dice) for reading in readings) <= 2
    assert not any(reading.dice and reading.sure for reading in readings)


@pytest.mark.parametrize("seed", [63, 110, 133])
def test_a_photo_whose_best_die_is_unconvincing_has_none_and_is_unsure(detector, seed):
    reading = detector.read(clutter(seed))
    assert not reading.dice
    assert not reading.sure


@pytest.mark.parametrize(("emblem", "plain"), [(1, 6), (6, 1)])
def test_an_emblem_is_the_face_that_the_other_dice_lack_and_is_never_sure(detector, emblem, plain):
    picture, _ = still([emblem, plain, plain, 3], Style(emblem_face=emblem))
    reading = detector.read(picture)
    assert sorted(die.face for die in reading.dice) == sorted([emblem, plain, plain, 3])
    assert not reading.sure


@pytest.mark.parametrize("face", [2, 5, 6])
def test_a_die_that_fills_the_photo_is_read(detector, face):
    picture = np.full((400, 400, 3), 90, np.uint8)
    die = Die(Style(), lying(face, 0), np.eye(3), 370).sprite(Light())
    Decal.of(die).stamp(picture, np.array([200, 200]))
    assert [die.face for die in detector.read(picture).dice] == [face]


def dimmed(picture):
    return picture // 6


def hazy(picture):
    return picture // 4 + 170


@pytest.mark.parametrize("light", [np.copy, dimmed, hazy])
def test_the_quick_look_at_a_whole_frame_finds_dice_where_they_lie(detector, light):
    film = Film(1)
    width, height = film.size
    places = [(26, 26), (200, 250), (245, 250), (500, 100), (700, 400), (width - 26, height - 26)]
    film.pieces += [Piece(face, np.array(xy, float)) for face, xy in enumerate(places, 1)]
    dice = detector.read_at(light(after(film, [])), 1.25 * film.edge).dice
    assert [die.face for die in dice] == [1, 2, 3, 4, 5, 6]
    assert np.abs(boxes.centres(boxes_of(dice)) - places).max() < 6


def test_bare_table_is_left_out_of_a_large_search_only():
    picture, _ = still([2, 5])
    whole, corner = np.array([[0, 0, 960, 540]]), np.array([[0, 0, 100, 100]])
    assert 0 < boxes.areas(worth_searching(picture, 50, 1, whole)).sum() < 0.06 * 960 * 540
    assert worth_searching(picture, 50, 1, corner).tolist() == [[0, 0, 112, 112]]
