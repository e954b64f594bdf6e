"""The real server process, over HTTP."""

import json
import sqlite3
import threading
import time
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from server import demo
from tests.support import dicekeeper, eventually, only_error, write_video
from vision.photos import open_photo, to_jpeg
from vision.render.film import FPS, Film


def opening(film):
    yield from chain(film.wait(0.5), film.throw([2, 5]), film.wait(0.6))
    yield from chain(film.collect(film.pieces), film.wait(0.6))
    yield from chain(film.throw([1, 1, 2, 3, 4, 5, 6, 6]), film.wait(1))


def test_the_page_and_the_api_description_are_served(server):
    assert "<title>Dicekeeper</title>" in server.http.get("/").text
    assert "/api/game/moves" in server.http.get("/openapi.json").json()["paths"]


def test_a_killed_server_resumes_its_game(server, start_server):
    server.new_game("#1 Dad", "Smith, Jr.")
    server.play("numbers", 2, 5)
    server.play("roll", 2, 5, 1, 1, 1, 1, 1, 6)
    server.edit("done")
    before = server.game
    server.kill()
    again = start_server("--source", "99")
    assert again.game == before
    score = json.loads(dicekeeper("score", "--json", "-", stdin=again.record).stdout)
    assert score["totals"] == {"#1 Dad": 11, "Smith, Jr.": 0}


def test_refused_changes_say_why_and_change_nothing(server):
    server.new_game("Ann")
    server.play("numbers", 2, 5)
    before, whole = server.game, {"left": 0, "top": 0, "right": 1, "bottom": 1}
    for reply, status, detail in [
        (server.play("roll", 1, 2), 422, "Ann must throw 8 dice, not 2"),
        (server.play("roll", *[7] * 8), 422, "a die shows 1 to 6, not 7"),
        (server.play("juggle"), 422, "body.move: "),
        (server.edit("done"), 422, "there is no throw to keep"),
        (server.edit("undo", revision=0), 409, "the game has just changed"),
        (
            server.edit("corrections", track=before["board"]["numbers"][0]["track"], face=5),
            422,
            "the two numbers",
        ),
        (server.edit("corrections", track=99, face=5), 422, "that die is not"),
        (server.edit("void"), 422, "I saw no throw"),
        (server.edit("zones", zones={"Q": whole}), 422, "no zone is called Q"),
        (server.edit("zones", zones={"play": whole | {"left": 2}}), 422, "body.zones.play"),
        (server.edit("answers", question="7", choice={"label": "Yes"}), 409, "the game has just"),
        (server.new_game("Bo", game="roll-for-it"), 422, "the game is for 2 to 8 players"),
        (server.new_game("Bo", game="chess"), 422, "unknown game"),
        (server.new_game("Bo", "bo"), 422, "two players are called bo"),
    ]:
        assert (reply.status_code, reply.json()["detail"][: len(detail)]) == (status, detail)
    assert server.game == before


def test_a_busy_port_is_one_clear_line(server):
    server.new_game("Ann")
    result = dicekeeper("--no-browser", "--port", server.port, "--data-dir", server.data_dir)
    assert only_error(result).startswith(f"cannot use port {server.port}")
    assert server.game["totals"] == {"Ann": 0}


def test_a_second_copy_cannot_overwrite_a_move(server, start_server):
    server.new_game("Ann")
    second = start_server("--source", "99")
    server.play("numbers", 2, 5)
    assert second.play("numbers", 1, 3).status_code == 409
    assert second.record == server.record


@pytest.mark.parametrize(("damaged", "message"), [(True, "cannot keep games"), (False, "a newer")])
def test_a_database_that_cannot_be_used_is_left_alone(tmp_path, damaged, message):
    path = tmp_path / "dicekeeper.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    if damaged:
        path.write_bytes(b"not a database" * 100)
    before = path.read_bytes()
    assert message in only_error(dicekeeper("--no-browser", "--port", 0, "--data-dir", tmp_path))
    assert path.read_bytes() == before


def test_other_sites_can_neither_look_nor_touch(server):
    assert server.http.get("/api/state", headers={"Host": "other.example"}).status_code == 403
    foreign = {"Origin": "http://other.example"}
    assert (
        server.http.post("/api/camera", json={"choice": "demo"}, headers=foreign).status_code == 403
    )
    with pytest.raises(InvalidStatus):
        connect(f"ws://127.0.0.1:{server.port}/ws", origin=foreign["Origin"], proxy=None)


def test_a_video_is_logged_with_its_pictures_and_not_counted_twice(start_server, tmp_path, finder):
    video = write_video(tmp_path / "opening.mp4", opening(Film(4)))
    server = start_server("--source", video)
    server.new_game("Ann", "Bo")
    eventually(lambda: server.board["roll"])
    logged = server.query("SELECT source, picture FROM entries NATURAL JOIN revisions ORDER BY id")
    assert [source for source, _ in logged] == ["camera", "camera"]
    dice = finder.read(open_photo(server.data_dir / logged[1][1])).dice
    assert sorted(die.face for die in dice) == [1, 1, 2, 3, 4, 5, 6, 6]

    record = server.record
    server.kill()
    again = start_server("--source", video)
    eventually(lambda: again.state["camera"]["state"] == "ended")
    assert (again.record, again.game["questions"]) == (record, [])


def test_a_stream_is_followed_and_its_password_stays_hidden(start_server):
    jpegs = [to_jpeg(frame.picture) for frame in opening(Film(4))]
    play = threading.Event()

    class Webcam(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(OSError):
                for jpeg in chain(iter(lambda: None if play.is_set() else jpegs[0], None), jpegs):
                    self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n")
                    self.wfile.write(b"Content-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg))
                    time.sleep(1 / FPS)

    with ThreadingHTTPServer(("127.0.0.1", 0), Webcam) as webcam:
        threading.Thread(target=webcam.serve_forever, daemon=True).start()
        server = start_server("--source", f"http://me:secret@127.0.0.1:{webcam.server_port}/video")
        server.new_game("Ann")
        eventually(lambda: server.state["camera"]["state"] == "on")
        play.set()
        roll = eventually(lambda: server.board["roll"])
        eventually(lambda: "has stopped" in server.state["camera"]["message"])
        webcam.shutdown()
    assert sorted(die["face"] for die in roll) == [1, 1, 2, 3, 4, 5, 6, 6]
    shown = f"{server.state} {server.query('SELECT * FROM entries')}"
    server.kill()
    assert "secret" not in shown + server.errors


def test_the_demo_plays_its_own_game_and_leaves_the_players_game_alone(server, start_server):
    server.new_game("Cy")
    server.play("numbers", 1, 6)
    before = server.game
    server.kill()
    showing = start_server("--demo")
    roll = eventually(lambda: showing.board["roll"])
    assert sorted(die["face"] for die in roll) == sorted(list(demo.rollacka.script())[1].faces)
    showing.http.post("/api/camera", json={"choice": "off"})
    assert showing.game == before


def test_the_demo_can_show_roll_for_it(start_server):
    showing = start_server("--demo", "--game", "roll-for-it")
    eventually(lambda: showing.board["roll"])
    assert [player["colour"] for player in showing.board["players"]] == ["red", "blue"]


def test_an_on_screen_deck_and_zones_outlast_a_restart(server, start_server):
    server.new_game("Ann", "Bo", game="roll-for-it", on_screen_deck=True)
    zone = {"left": 0, "top": 0, "right": 0.2, "bottom": 0.4}
    server.edit("zones", zones={"A": zone})
    before = server.game
    assert all(slot["pictured"] for slot in before["board"]["slots"])
    server.kill()
    again = start_server("--source", "99")
    assert again.game == before
    assert again.new_game("Cy", "Di", game="roll-for-it").json()["game"]["zones"]["A"] == zone
