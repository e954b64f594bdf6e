"""Rendered films through the real models."""

from itertools import chain, islice

import cv2
import numpy as np
import pytest

from tests.simulation import films
from vision import boxes
from vision.reading import boxes_of
from vision.render.film import FPS, Film, Stage
from vision.render.paint import hsv
from vision.render.style import Style
from vision.sources import Frame
from vision.tracking import Tracker


@pytest.fixture
def film():
    return Film(3, Stage((640, 432)))


@pytest.fixture
def watch(finder, film):
    """Gives the scenes in some frames, each as its faces and the first letters of their motions."""
    tracker = Tracker(finder)

    def scenes(*parts):
        seen = [scene for frame in chain(*parts) if (scene := tracker.watch(frame))]
        return [" ".join(sorted(f"{r.die.face}{r.motion[0]}" for r in s.dice)) for s in seen]

    assert scenes(film.wait(0.2)) == []
    return scenes


@pytest.fixture
def thrown(film, watch):
    assert watch(film.throw([1, 4, 6]), film.wait(0.5)) == ["1t 4t 6t"]


def altered(frames, change):
    frames = list(frames)
    for at, frame in enumerate(frames):
        strength = min(1, 2 * np.sin(np.pi * at / len(frames)))
        yield Frame(change(frame.picture, strength), frame.time)


def shadow(picture, strength):
    shaded = picture.copy()
    reach = int(picture.shape[1] * strength * 0.8)
    shaded[:, :reach] //= 2
    return shaded


def exposure(picture, strength):
    return cv2.convertScaleAbs(picture, alpha=1 - 0.6 * strength)


def autofocus(picture, strength):
    return cv2.GaussianBlur(picture, (0, 0), 0.1 + 4 * strength)


def darkness(picture, strength):
    return picture // 20 if strength > 0.5 else picture


def test_a_throw_is_reported_once_and_never_while_it_tumbles(film, watch):
    assert watch(film.throw([1, 2, 3, 4, 5, 6])) == []
    assert watch(film.wait(0.3)) == ["1t 2t 3t 4t 5t 6t"]
    assert watch(film.wait(3)) == []


def test_a_throw_collected_within_half_a_second_is_caught(film, watch):
    assert watch(film.throw([2, 2, 5]), film.wait(0.3)) == ["2t 2t 5t"]
    assert watch(film.collect(film.pieces), film.wait(0.6)) == [""]


@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("change", [shadow, exposure, autofocus, darkness])
def test_changes_of_light_and_focus_are_not_throws(film, watch, change):
    assert watch(altered(film.wait(3), change), film.wait(1)) == []


@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("seconds", [1, 8])
def test_a_hand_resting_on_dice_changes_nothing(film, watch, seconds):
    assert watch(film.reach(film.pieces[0].xy, 0.3), film.wait(seconds)) == []
    assert watch(film.withdraw(), film.wait(1)) == []


def test_a_hand_resting_on_the_only_die_does_not_clear_the_table(film, watch):
    assert watch(film.throw([3]), film.wait(0.5)) == ["3t"]
    assert (
        watch(film.reach(film.pieces[0].xy, 0.3), film.wait(8), film.withdraw(), film.wait(1)) == []
    )


@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("pause", [0, 1])
def test_the_same_faces_thrown_again_are_a_new_throw(film, watch, pause):
    frames = chain(
        film.collect(film.pieces), film.wait(pause), film.throw([1, 4, 6]), film.wait(0.5)
    )
    assert [scene for scene in watch(frames) if scene] == ["1t 4t 6t"]


@pytest.mark.usefixtures("thrown")
def test_one_die_thrown_again_to_the_same_face_is_a_new_throw(film, watch):
    scenes = watch(film.collect(film.pieces[2:]), film.throw([6]), film.wait(0.5))
    assert scenes[-1] == "1u 4u 6t"


@pytest.mark.usefixtures("thrown")
def test_a_die_slid_aside_is_carried(film, watch):
    scenes = watch(film.slide(film.pieces[0], film.size * 0.1), film.withdraw(), film.wait(0.5))
    assert scenes == ["1c 4u 6u"]


@pytest.mark.usefixtures("thrown")
def test_a_bumped_camera_is_not_a_throw(film, watch):
    bumped = (Frame(np.roll(f.picture, (9, 25), (0, 1)), f.time) for f in film.wait(2))
    assert watch(bumped) == []


@pytest.mark.usefixtures("thrown")
def test_a_die_picked_up_and_put_down_is_carried(film, watch):
    scenes = watch(film.carry(film.pieces[1], film.size * 0.15), film.withdraw(), film.wait(0.5))
    assert scenes == ["1u 4c 6u"]


@pytest.mark.usefixtures("thrown")
def test_a_die_of_another_colour_is_another_die(film, watch):
    die = film.pieces[1]
    scenes = watch(film.carry(die, film.size * 0.15))
    die.style, die.layers = Style(hsv(0, 0.9, 0.8), hsv(0, 0, 1)), None
    assert scenes + watch(film.withdraw(), film.wait(0.5)) == ["1u 4p 6u"]


@pytest.mark.usefixtures("thrown")
def test_a_die_knocked_over_by_a_throw_is_not_part_of_it(film, watch):
    def frames():
        for at, frame in enumerate(film.throw([2, 2])):
            if at == 14:
                die = film.pieces[0]
                die.face, die.xy, die.layers = 3, die.xy - film.edge, None
            yield frame

    assert watch(frames(), film.wait(0.5)) == ["2t 2t 3k 4u 6u"]


@pytest.mark.usefixtures("thrown")
def test_a_lamp_switched_on_is_no_throw_and_the_next_one_counts(film, watch):
    frames = chain(film.wait(1), film.collect(film.pieces[2:]), film.throw([5]), film.wait(0.5))
    assert watch(films.lit(frames, (0.5, 0.7, 0.95))) == ["1u 4u 5t"]


def test_nothing_outside_the_play_area_is_watched(finder, film):
    tracker, frames = Tracker(finder), chain(film.wait(0.2), film.throw(range(1, 7)), film.wait(1))
    (scene,) = [scene for frame in frames if (scene := tracker.watch(frame, (0.5, 0, 1, 1)))]
    inside = sorted((p for p in film.pieces if p.xy[0] > 320), key=lambda piece: piece.xy[0])
    assert 0 < len(inside) < 6
    assert np.allclose(boxes.centres(boxes_of(scene.reading.dice)), [p.xy for p in inside], atol=4)


def test_dice_already_lying_there_are_found_not_thrown(finder, film):
    list(film.throw([2, 5]))
    tracker = Tracker(finder)
    (scene,) = filter(None, map(tracker.watch, film.wait(1)))
    assert [resting.motion for resting in scene.dice] == ["found", "found"]


def test_a_slow_camera_still_catches_a_throw(film, watch):
    frames = list(chain(film.throw([1, 2, 6]), film.wait(0.6)))
    assert watch(frames[:: FPS // 8]) == ["1t 2t 6t"]


def test_dice_pushed_over_a_table_the_colour_of_the_hand_are_carried(finder):
    frames, *_ = films.film("rollacka", 3)
    tracker = Tracker(finder)
    *_, slid = filter(None, map(tracker.watch, islice(frames, int(8.5 * FPS))))
    assert [resting.motion for resting in slid.dice] == ["carried"] * 5
