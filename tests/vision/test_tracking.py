"""Rendered films through the real models."""

from dataclasses import replace
from itertools import chain, compress, cycle, islice

import cv2
import numpy as np
import pytest

from tests.simulation import films
from vision.detection.reading import boxes_of
from vision.geometry import boxes
from vision.media import Frame
from vision.media.photos import open_frame, to_jpeg
from vision.render.die import Die, lying
from vision.render.film import FPS, Film, Piece, Stage, wobbled
from vision.render.paint import Decal, hsv
from vision.render.style import Light, Style
from vision.tracking import Tracker
from vision.tracking.rest import Rest
from vision.tracking.search import Search
from vision.tracking.steadier import Shot
from vision.tracking.view import View


@pytest.fixture
def film():
    return Film(3, Stage((640, 432)))


@pytest.fixture
def watch(detector, film):
    """Gives the scenes in some frames, each as its faces and the first letters of their motions."""
    tracker = Tracker(detector)

    def scenes(*parts):
        seen = [scene for frame in chain(*parts) if (scene := tracker.watch(frame))]
        return [" ".join(sorted(f"{r.die.face}{r.motion[0]}" for r in s.dice)) for s in seen]

    assert scenes(film.wait(0.2)) == []
    return scenes


@pytest.fixture
def thrown(film, watch):
    assert watch(film.throw([1, 4, 6]), film.wait(0.5)) == ["1t 4t 6t"]


def shot_of(frame):
    return Shot(frame, frame.picture, np.zeros(2), np.eye(3))


def test_the_look_at_a_die_as_it_stops_leaves_no_doubt_of_its_face(detector, film):
    *_, frame = film.throw([4])
    (die,) = detector.read(frame.picture).dice
    smeared = replace(die, probabilities=np.roll(die.probabilities, 2))  # into a 6
    shots = [shot_of(Frame(frame.picture, at / 15)) for at in range(3)]
    rest = Rest(smeared, shots[0])
    for look, shot in zip((smeared, die, die), shots, strict=True):
        rest.add(look, shot, clear=True)
    assert (rest.die.face, rest.die.sure) == (4, True)


def test_a_place_is_searched_once_more_when_its_change_has_ended(film):
    def calmed(frame):
        view.take(shot_of(frame), bare, glance=False)
        return view.calmed(frame.time)

    view = View(next(film.wait(1)).picture)
    bare, view.changed_at = np.zeros(view.now.shape[:2], bool), 0
    list(map(calmed, film.wait(0.3)))
    film.pieces.append(Piece(6, np.array([200.0, 150])))
    (again,) = np.vstack([calmed(frame) for frame in film.wait(1)])
    assert boxes.centres(again) == pytest.approx((200, 150), abs=10)


def test_dice_far_smaller_than_those_that_land_are_sought_once_one_has_been_put_down(detector):
    film, search = Film(3, Stage((1280, 720), dice_across=44)), Search(detector, 1280)
    film.pieces += [Piece(5, np.array([x, 90.0])) for x in (330, 330 + film.edge)]
    (frame,) = film.wait(1 / FPS)
    shot, there = shot_of(frame), np.array([[300, 60, 390, 120]])
    search.learn(np.array([[0, 0, 60, 60]]))
    search.note(np.array([[0, 0, film.edge, film.edge]]))
    assert [die.face for die in search.detect(shot, there, boxes.NOWHERE, calm=False)] == [5, 5]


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


@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("idle_s", [1.7, 2.2])
def test_a_table_that_is_only_glanced_at_shows_a_change_at_once(film, watch, idle_s):
    assert watch(film.wait(idle_s)) == []
    film.pieces.remove(next(piece for piece in film.pieces if piece.face == 4))
    assert watch(film.wait(0.6)) == ["1u 6u"]


def test_a_throw_collected_within_half_a_second_is_caught(film, watch):
    assert watch(film.throw([2, 2, 5]), film.wait(0.3)) == ["2t 2t 5t"]
    assert watch(film.collect(film.pieces), film.wait(0.6)) == [""]


@pytest.mark.slow
@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("change", [shadow, exposure, autofocus, darkness])
def test_changes_of_light_and_focus_are_not_throws(film, watch, change):
    assert watch(altered(film.wait(3), change), film.wait(1)) == []


@pytest.mark.slow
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


def test_nothing_outside_the_play_area_is_watched(detector, film):
    tracker, frames = (
        Tracker(detector),
        chain(film.wait(0.2), film.throw(range(1, 7)), film.wait(1)),
    )
    (scene,) = [scene for frame in frames if (scene := tracker.watch(frame, (0.5, 0, 1, 1)))]
    inside = sorted((p for p in film.pieces if p.xy[0] > 320), key=lambda piece: piece.xy[0])
    assert 0 < len(inside) < 6
    assert np.allclose(boxes.centres(boxes_of(scene.reading.dice)), [p.xy for p in inside], atol=4)


def test_dice_already_lying_there_are_found_not_thrown(detector, film):
    list(film.throw([2, 5]))
    tracker = Tracker(detector)
    (scene,) = filter(None, map(tracker.watch, film.wait(1)))
    assert [resting.motion for resting in scene.dice] == ["found", "found"]


def test_a_slow_camera_still_catches_a_throw(film, watch):
    frames = list(chain(film.throw([1, 2, 6]), film.wait(0.6)))
    assert watch(frames[:: FPS // 8]) == ["1t 2t 6t"]


@pytest.mark.slow
def test_dice_pushed_over_a_table_the_colour_of_the_hand_are_carried(detector):
    frames, *_ = films.film("rollacka", 3)
    tracker = Tracker(detector)
    *_, slid = filter(None, map(tracker.watch, islice(frames, int(8.5 * FPS))))
    assert [resting.motion for resting in slid.dice] == ["carried"] * 5


def scenes_of(detector, *parts):
    return list(Tracker(detector).scenes(chain(*parts)))


def faces(scenes):
    """Of those with dice in them."""
    shown = ("".join(sorted(str(resting.die.face) for resting in s.dice)) for s in scenes)
    return list(filter(None, shown))


def two_throws(film, rest_s=0.25):
    for throw in ([2, 5, 6], [1, 3, 4]):
        yield from chain(film.wait(0.4), film.throw(throw), film.wait(rest_s))
        yield from film.collect(film.pieces)


def changed(change):
    return lambda frames: (Frame(change(f.picture, f.time), f.time) for f in frames)


def banded(picture, time):
    rows = np.linspace(0, 6, len(picture))[:, None, None]
    return (picture * (0.78 + 0.22 * np.sin(2 * np.pi * (rows + 2.3 * time)))).astype(np.uint8)


def hunting(picture, time):
    blurred = cv2.GaussianBlur(picture, (0, 0), 0.7 + 0.5 * np.sin(7 * time))
    return cv2.convertScaleAbs(blurred, alpha=0.8 + 0.2 * np.sin(3 * time))


def grainy(picture, time):
    grain = np.random.default_rng(round(time * FPS)).normal(0, 6, picture.shape)
    return np.clip(picture * 0.5 + grain, 0, 255).astype(np.uint8)


def handheld(picture, time):
    move = cv2.getRotationMatrix2D((320, 216), 1.5 * np.sin(2 * time), 1)
    move[:, 2] += 12 * np.sin(2.3 * time), 9 * np.sin(1.4 * time)
    return cv2.warpAffine(picture, move, (640, 432), borderMode=cv2.BORDER_REFLECT)


CAMERAS = {
    "steady": lambda frames: frames,
    "wobbling": lambda frames: (wobbled(frame, 4) for frame in frames),
    "handheld": changed(handheld),
    "flickering": changed(banded),
    "hunting": changed(hunting),
    "grainy": changed(grainy),
    "compressed": changed(lambda picture, _: open_frame(to_jpeg(picture, 20))),
    "uneven": lambda frames: compress(frames, cycle([1, 0, 0, 1, 1, 0, 1, 0, 0, 0])),
    "60 a second": lambda frames: (
        Frame(f.picture, f.time + n / 60) for f in frames for n in (0, 1)
    ),
}


@pytest.fixture(scope="module", params=[None, films.tartan, films.parquet])
def hurried(request):
    table = request.param
    cloth = table and table(np.random.default_rng(0), (640, 432)).astype(np.float32)
    return list(two_throws(Film(5, Stage((640, 432), table=cloth))))


@pytest.mark.slow
@pytest.mark.parametrize("camera", CAMERAS)
def test_hands_that_come_back_at_once_lose_no_throw_on_any_camera(detector, camera, hurried):
    assert faces(scenes_of(detector, CAMERAS[camera](hurried))) == ["256", "134"]


def test_a_recording_that_ends_just_after_a_throw_has_it(detector, film):
    frames = chain(film.wait(0.3), film.throw([2, 5, 6]), film.wait(1 / FPS))
    assert faces(scenes_of(detector, frames)) == ["256"]


def test_a_recording_that_ends_as_dice_are_picked_up_says_that_they_left(detector, film):
    def frames():
        yield from chain(film.wait(0.3), film.throw([2, 5]), film.wait(0.5))
        yield from film.collect(film.pieces)

    tracker = Tracker(detector)
    (thrown,) = filter(None, map(tracker.watch, frames()))
    (last,) = tracker.finish()
    assert {gone.track for gone in last.left} == {resting.track for resting in thrown.dice}


@pytest.mark.slow
def test_a_hand_that_came_to_count_as_a_patterned_table_leaves_no_cover_behind(detector):
    cloth = films.tartan(np.random.default_rng(0), (640, 432)).astype(np.float32)
    film, tracker = Film(3, Stage((640, 432), table=cloth, fps=10)), Tracker(detector)
    resting = chain(film.wait(0.3), film.reach(film.size / 2, 0.3), film.wait(7))
    assert not any(map(tracker.watch, chain(resting, film.withdraw(), film.wait(0.3))))
    assert not tracker.follower.cover.mask.any()


def test_a_die_taken_while_another_still_spins_stays_in_its_throw(detector, film):
    def frames():
        yield from chain(film.wait(0.3), film.throw([2, 5]))
        first, last = sorted(film.pieces, key=lambda piece: piece.xy[0])
        for frame in chain(film.wait(0.2), film.collect([first]), film.wait(0.3)):
            last.yaw, last.layers = last.yaw + 0.5, None
            yield frame
        yield from film.wait(0.6)

    whole, after = scenes_of(detector, frames(), film.wait(1))
    assert faces([whole]) == ["25"]
    assert [resting.motion for resting in whole.dice] == ["tumbled", "tumbled"]
    assert len(after.dice) == 1


def test_a_hand_that_lingers_in_view_holds_no_throw_up(detector, film):
    frames = chain(film.wait(0.3), film.throw([2, 5, 6]))
    tracker, hover = Tracker(detector), film.reach(film.size * (0.1, 1), 0.1)
    assert faces(filter(None, map(tracker.watch, chain(frames, hover, film.wait(0.5))))) == ["256"]


def blocked(frames):
    """Something slides in before the lens, stays, and slides away."""
    frames = list(frames)
    for at, frame in enumerate(frames):
        picture, reach = frame.picture.copy(), min(at + 1, len(frames) - at) * 110
        picture[:, :reach] = (120, 70, 50)
        yield Frame(picture, frame.time)


NOT_LOOKING = {
    "blocked": blocked,
    "black": changed(lambda picture, _: picture // 20),
    "no frames": lambda frames: compress(frames, cycle([0])),
}


@pytest.mark.slow
@pytest.mark.usefixtures("thrown")
@pytest.mark.parametrize("how", NOT_LOOKING)
def test_dice_that_reappear_as_they_were_are_the_same_dice(film, watch, how):
    assert watch(NOT_LOOKING[how](film.wait(8)), film.wait(1)) == []
    again = watch(film.collect(film.pieces[2:]), film.throw([5]), film.wait(0.5))
    assert again == ["1u 4u 5t"]


@pytest.mark.slow
@pytest.mark.parametrize("how", NOT_LOOKING)
def test_dice_thrown_unseen_are_said_to_follow_a_time_of_not_looking(detector, film, how):
    def unseen():
        yield from chain(film.wait(0.3), film.collect(film.pieces[1:]), film.throw([2, 3]))
        yield from film.wait(0.5)

    seen = chain(film.wait(0.3), film.throw([1, 4, 6]), film.wait(0.5))
    before, after = scenes_of(detector, seen, NOT_LOOKING[how](unseen()), film.wait(1))
    assert (before.after_gap, after.after_gap) == (False, True)
    motions = {resting.die.face: resting.motion for resting in after.dice}
    assert motions == {1: "untouched", 2: "found", 3: "found"}


def test_a_large_print_of_a_die_is_no_throw_and_hides_none(detector):
    film = Film(3, Stage((640, 432), landing_ltrb=(0.4, 0.3, 0.9, 0.8)))
    lid = Die(Style(), lying(4, 0), np.eye(3), 4 * film.edge).sprite(Light(ambient=1))
    film.pieces.append(Piece(0, np.array([90, 90]), layers=(Decal.of(lid), Decal.of(lid))))
    frames = list(chain(film.wait(1.5), film.throw([2, 5, 6]), film.wait(0.5)))
    assert [die.face for die in detector.read(frames[0].picture).dice] == [4]
    assert faces(scenes_of(detector, frames)) == ["256"]
    photo = detector.read(frames[-1].picture)
    assert (sorted(die.face for die in photo.dice), photo.sure) == ([2, 5, 6], False)


def test_dice_shown_on_a_palm_are_no_throw(detector, film):
    palm, shown = film.size / 2, Die(Style(), lying(3, 0.4), np.eye(3), film.edge).sprite(Light())

    def on_palm(frames):
        for frame in frames:
            for side in (-1, 1):
                Decal.of(shown).stamp(frame.picture, palm + np.array([side * 0.6 * film.edge, 0]))
            yield frame

    showing = chain(film.wait(0.3), film.reach(palm, 0.3), on_palm(film.wait(2)), film.withdraw())
    assert faces(scenes_of(detector, showing, film.throw([1, 4]), film.wait(0.5))) == ["14"]


def test_how_likely_a_die_is_to_have_been_thrown_is_passed_on(detector, film):
    def handling():
        slid, turned, _ = film.pieces
        yield from chain(film.slide(slid, film.size * 0.1), film.withdraw(), film.wait(0.6))
        yield from film.reach(turned.xy, 0.2)
        turned.face, turned.xy, turned.layers = 2, turned.xy + film.edge * 0.7, None
        yield from chain(film.wait(0.4), film.withdraw(), film.wait(0.6))

    throwing = chain(film.wait(0.3), film.throw([1, 4, 6]), film.wait(0.6))
    scenes = scenes_of(detector, throwing, handling())
    thrown, slid, turned = ([r.thrown for r in s.dice if r.motion != "untouched"] for s in scenes)
    assert min(thrown) > 0.9
    assert max(slid + turned) < 0.1


def test_another_face_in_the_same_outline_is_another_die(detector, film):
    def swapped():
        yield from film.reach(film.pieces[0].xy, 0.2)
        film.pieces[0].face, film.pieces[0].layers = 3, None
        yield from chain(film.wait(0.3), film.withdraw(), film.wait(1))

    throwing = chain(film.wait(0.3), film.throw([5]), film.wait(0.5))
    assert faces(scenes_of(detector, throwing, swapped())) == ["5", "3"]


def test_a_die_that_rests_and_is_knocked_on_before_the_throw_ends_counts_once(detector, film):
    def frames():
        yield from chain(film.wait(0.3), film.throw([2, 5]))
        knocked, spinning = film.pieces
        for at, frame in enumerate(film.wait(1)):
            spinning.yaw, spinning.layers = spinning.yaw + 0.5, None
            knocked.xy = knocked.xy + 1.5 * film.edge * (at == 15)
            yield frame

    assert faces(scenes_of(detector, frames(), film.wait(2))) == ["25"]
