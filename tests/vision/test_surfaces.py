"""Dice on busy surfaces, and things that are not dice with pips."""

from dataclasses import replace

import numpy as np
import pytest

from vision.detection import shipped
from vision.detection.candidates import read_boxes
from vision.detection.networks import Networks
from vision.geometry import boxes
from vision.render.camera import photograph
from vision.render.die import Die, lying, turn
from vision.render.paint import hsv, paste, to_picture
from vision.render.pattern import busy_table
from vision.render.polyhedron import Polyhedron
from vision.render.style import Light, Style, random_light, random_style
from vision.render.tile import render_tile

PLACES = np.array([(50.0, 55), (140, 60), (95, 140)])


def busy_throw(seed):
    rng = np.random.default_rng([23, seed])
    light, view = random_light(rng), turn((1, 0, 0), -rng.uniform(0, 0.7))
    canvas, style = busy_table(rng, 192, view, 36), replace(random_style(rng), emblem_face=0)
    faces = rng.integers(1, 7, len(PLACES)).tolist()
    for face, place in zip(faces, PLACES, strict=True):
        die = Die(style, lying(face, rng.uniform(0, 7)), view, 36, seed)
        paste(canvas, die.shadow(light), place)
        paste(canvas, die.sprite(light), place)
    return photograph(rng, canvas, 0.5), sorted(faces)


def test_dice_on_busy_surfaces_are_mostly_read_and_seldom_wrongly_and_surely(detector):
    readings = [(detector.read(photo), faces) for photo, faces in map(busy_throw, range(30))]
    wrong = [read for read, faces in readings if sorted(die.face for die in read.dice) != faces]
    assert len(wrong) <= 4
    assert sum(reading.sure for reading in wrong) <= 1


@pytest.mark.parametrize(("located", "sure"), [(0.8, False), (0.55, False), (0.3, True)])
def test_a_photo_with_a_dies_outline_is_never_surely_empty(located, sure):
    reader, blank = Networks.exact(shipped.MODELS).reader, np.full((99, 99, 3), 128, np.uint8)
    box = np.array([[20.0, 20, 70, 70]])
    reading = read_boxes(reader, blank, box, np.array([located]), only_look=True)
    assert (reading.dice, reading.sure) == ((), sure)


def test_polyhedral_dice_are_given_no_sure_face(detector):
    for seed in range(6):
        canvas = np.full((192, 192, 3), 0.7, np.float32)
        style = Style(body=hsv(seed / 6, 0.8, 0.5), pips=hsv(0, 0, 1))
        paste(canvas, Polyhedron(style, np.eye(3), np.eye(3), 40, seed).sprite(Light()), PLACES[2])
        assert not any(die.sure for die in detector.read(to_picture(canvas)).dice)


def test_dice_with_digits_are_seldom_given_a_face(detector):
    readings = []
    for seed in range(18):
        canvas = np.full((192, 192, 3), 0.7, np.float32)
        style = Style(body=hsv(seed / 18, 0.8, 0.5), pips=hsv(0, 0, 1), numerals=True)
        die = Die(style, lying(1 + seed % 6, seed), turn((1, 0, 0), -0.3), 44, seed)
        paste(canvas, die.sprite(Light()), PLACES[2])
        readings.append(detector.read(to_picture(canvas)))
    assert sum(bool(reading.dice) for reading in readings) <= 3
    assert not any(reading.dice and reading.sure for reading in readings)


@pytest.mark.parametrize(("length", "faces"), [(46, [5]), (80, [])])
def test_a_thing_as_long_as_a_domino_is_doubted_whatever_it_shows(length, faces):
    canvas = np.full((192, 192, 3), 0.3, np.float32)
    paste(canvas, Die(Style(), lying(5, 0), np.eye(3), length).sprite(Light()), np.array([96, 96]))
    box = boxes.around(np.array([[96.0, 96]]), np.array([44, length]))
    reader = Networks.exact(shipped.MODELS).reader
    reading = read_boxes(reader, to_picture(canvas), box, np.array([0.9]), only_look=True)
    assert ([die.face for die in reading.dice], reading.sure) == (faces, bool(faces))


def test_numbered_dice_are_listed_apart_from_those_with_pips():
    tiles = (render_tile(np.random.default_rng(seed), 192) for seed in range(200))
    tile = next(tile for tile in tiles if tile.numbered_xyxy)
    assert all(0 <= face <= 6 for face in tile.faces)
    assert not any((tile.boxes_xyxy == box).all(axis=1).any() for box in tile.numbered_xyxy)
