"""What lies outside the play area is never stored, recorded or exported."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from queue import Empty, Queue
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from rules.games import SETUPS
from server.cli.commands.score_video import follow
from server.table.camera.feeds import Feed, video
from tests.support import amend, change, eventually, game_of, taps, thrown, write_video
from vision.media import VideoFile
from vision.media.photos import open_frame, to_jpeg
from vision.render.film import Film, Stage

AREA = {"left": 0, "top": 0.2, "right": 1, "bottom": 1}
STAGE = Stage((480, 270), dice_across=14, landing_ltrb=(0.2, 0.4, 0.8, 0.75))


def with_room(picture):
    """Along the top, in a colour that no table has."""
    picture = picture.copy()
    picture[: len(picture) // 6] = 255, 0, 255
    return picture


def shows_room(jpeg):
    blue, green, red = open_frame(jpeg).reshape(-1, 3).T
    return bool(((blue > 180) & (green < 80) & (red > 180)).any())


def stored(server):
    """By where they are kept: every picture in the data folder."""
    folder = server.data_dir
    return {
        "moves": [path.read_bytes() for path in folder.glob("pictures/*.jpg")],
        "replays": [
            replay.read(name)
            for replay in map(ZipFile, folder.glob("pictures/*.zip"))
            for name in replay.namelist()
        ],
        "datasets": [path.read_bytes() for path in folder.glob("datasets/*/pictures/*")],
        "recordings": [f.jpeg for path in folder.rglob("*.mkv") for f in VideoFile(path).frames()],
    }


def in_report(server):
    report = server.http.get("/api/games/1/exports/report").text
    return [b64decode(text) for text in re.findall(r"image/jpeg;base64,([^\"]+)", report)]


def limit(server):
    assert server.edit("zones", zones={"play": AREA}).is_success


def plug_in(server):
    """A live camera, and how to have it watch some frames to their end."""
    waiting = Queue()

    def frames(_):
        while not server.http.is_closed:
            with suppress(Empty):
                frame = waiting.get(timeout=0.05)
                yield replace(frame, picture=with_room(frame.picture))
                waiting.task_done()

    def show(*actions):
        for frame in chain(*actions):
            waiting.put(frame)
        eventually(lambda: not waiting.unfinished_tasks)

    server.app.use(Feed("browser", "a camera", frames, "page"))
    return show


def test_nothing_kept_shows_the_room_and_the_recording_replays_the_same(server, detector):
    film, show = Film(4, STAGE), plug_in(server)
    server.new_game("Ann")
    show(film.wait(0.3))  # which the replay of the first throw would reach back to
    limit(server)
    server.http.post("/api/recording", json={"on": True})
    show(film.wait(0.3), film.throw([2, 5]), film.wait(2.2))
    assert shows_room(server.app.camera.preview.jpeg)
    record, report = server.record, in_report(server)
    assert re.search("numbers (2 5|5 2)", record)
    file = server.app.camera.recorder.view.file
    server.http.post("/api/recording", json={"on": False})
    setup = SETUPS.validate_python({"game": "rollacka", "players": ["Ann"]})
    result, questions = follow(VideoFile(server.data_dir / file).frames(), setup, detector)
    assert (result.game, questions) == (game_of(record), 0)

    server.http.post("/api/datasets", json={"name": "Ours"})
    server.http.post("/api/datasets/1/capture", json={})
    show(film.throw([3]), film.wait(0.6))
    assert len(stored(server)["datasets"]) == 1
    for where, pictures in (stored(server) | {"report": report}).items():
        assert pictures, where
        assert not any(map(shows_room, pictures)), where


def test_the_area_holds_with_no_game_and_after_a_restart(server, start_server):
    film = Film(4, STAGE)
    server.new_game("Ann")
    limit(server)
    plug_in(server)(film.wait(0.1))
    server.http.delete("/api/games/1")
    server.kill()

    again = start_server("--source", "99", "--record", server.data_dir / "early.mkv")
    plug_in(again)(film.wait(0.1))
    again.http.post("/api/datasets", json={"name": "Ours"})
    again.http.post("/api/datasets/1/snap", json={})
    again.http.post("/api/recording", json={"on": False})
    kept = stored(again)
    assert [shows_room(jpeg) for jpeg in kept["datasets"] + kept["recordings"]] == [False] * 4
    assert again.new_game("Bo").json()["game"]["zones"]["play"] == AREA


def test_pictures_from_before_the_limit_stay_but_go_no_further(server):
    film, show = Film(4, STAGE), plug_in(server)
    server.new_game("Ann")
    show(film.wait(0.3), film.throw([2, 5]), film.wait(2.2))
    (before,) = stored(server)["moves"]
    assert shows_room(before)
    limit(server)
    assert server.play("roll", *[1] * 8).is_success  # its picture is the last scene's
    pictures = stored(server)["moves"]
    pictures.remove(before)
    assert [shows_room(jpeg) for jpeg in pictures + in_report(server)] == [False] * 3

    assert amend(server, 1, change("amend", 1, "numbers", 3, 4)).is_success
    server.http.post("/api/datasets", json={"name": "Ours"})
    server.http.post("/api/datasets/1/jobs/corrections")
    eventually(lambda: not server.http.get("/api/datasets/1").json()["job"]["running"])
    (taught,) = stored(server)["datasets"]
    replay = server.http.get("/api/games/1/replays/1").json()
    shown = [b64decode(frame["picture"].partition(",")[2]) for frame in replay]
    shown.append(server.http.get("/api/games/1/pictures/1").content)
    assert not any(map(shows_room, [taught, *shown]))


@pytest.mark.parametrize("area", [AREA, {"left": 0.9, "top": 0, "right": 1, "bottom": 1}])
def test_a_photo_is_read_whole_and_kept_only_round_its_dice(server, detector, area):
    stage = Stage((640, 480), dice_across=16, landing_ltrb=(0.2, 0.6, 0.8, 0.8))
    server.new_game("Ann")
    server.edit("zones", zones={"play": area})
    photo = to_jpeg(with_room(thrown([2, 5], stage)))
    server.http.post("/api/game/photo?game=1&revision=0", content=photo)
    (kept,), (exported,) = stored(server)["moves"], in_report(server)
    for jpeg in (kept, exported):
        assert not shows_room(jpeg)
        assert sorted(die.face for die in detector.read(open_frame(jpeg)).dice) == [2, 5]


def test_a_new_game_of_any_kind_keeps_the_area_with_its_zones_inside(server):
    server.new_game("Ann", "Bo", game="roll-for-it")
    server.new_game("Ann", "Bo")
    limit(server)
    server.import_record("game rollacka; players Cy")  # the newest, but never on the table
    for options in ({}, {"game": "roll-for-it"}, {"game": "yahtzee", "aside": "zone"}):
        zones = server.new_game("Ann", "Bo", **options).json()["game"]["zones"]
        assert zones["play"] == AREA
        assert min(zone["top"] for zone in zones.values()) == AREA["top"]
    assert server.http.post("/api/games/1/resume").json()["game"]["zones"]["play"] == AREA
    server.edit("zones", zones={})
    assert server.new_game("Ann").json()["game"]["zones"]["play"]["top"] == 0


def test_a_film_has_an_area_of_its_own(server, tmp_path):
    server.new_game("Ann")
    server.edit("zones", zones={"play": AREA | {"top": 0.5}})
    server.app.use(video(write_video(tmp_path / "film.mp4", Film(4, STAGE).wait(0.1))))
    assert server.new_game("Bo").json()["game"]["zones"]["play"]["top"] == 0
    limit(server)
    assert (
        server.new_game("Bo", game="yahtzee", aside="zone").json()["game"]["zones"]["play"] == AREA
    )


def test_a_zone_s_name_makes_way_for_the_dice_in_it(start_server, opening_video, open_page):
    server = start_server("--source", opening_video)
    server.new_game("Ann", aside="zone")
    eventually(lambda: server.state["camera"]["state"] == "ended")
    page = open_page(server)
    expect(page.locator(".outline")).to_have_count(8)
    boxes = page.evaluate("import('/state.js').then(({ store }) => store.state.outlines)")
    top, bottom = min(die["box"][1] for die in boxes), max(die["box"][3] for die in boxes)
    name = page.locator(".zone-aside span")
    for edges, place in [((0, 1), "low"), ((0, bottom), "high"), ((top, bottom), "")]:
        server.edit(
            "zones", zones={"aside": AREA | dict(zip(("top", "bottom"), edges, strict=True))}
        )
        expect(name).to_have_class(place)
        expect(name).to_be_visible(visible=bool(place))


def test_a_zone_that_is_left_outside_the_area_comes_along(server, open_page):
    server.new_game("Ann", aside="zone")
    server.edit("zones", zones={"play": AREA | {"top": 0.3}})
    plug_in(server)(Film(4, STAGE).wait(0.1))
    page = open_page(server)
    taps(page, "Camera", "Mark the play area")
    page.get_by_label("Play area: top left corner").press("ArrowDown")
    eventually(lambda: server.game["zones"]["aside"]["top"] == pytest.approx(0.31))
