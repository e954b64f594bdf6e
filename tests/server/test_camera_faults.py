"""A camera that misbehaves: here a stream, which takes the same path as a webcam."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, cycle

import pytest

from tests.support import eventually
from vision.photos import to_jpeg
from vision.render.film import FPS, Film


class Webcam(BaseHTTPRequestHandler):
    def do_GET(self):
        camera = self.server
        while camera.mood == "slow":
            time.sleep(0.05)
        if camera.mood in ("busy", "refused", "unplugged"):
            self.send_error(403 if camera.mood == "refused" else 503)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while camera.mood != "unplugged":
                jpeg = camera.empty[0] if camera.mood == "frozen" else next(camera.frames)
                self.wfile.write(b"--frame\r\nContent-Type: image/jpeg\r\n")
                self.wfile.write(b"Content-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg))
                time.sleep(1 / FPS)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def film():
    film = Film(4)
    frames = chain(film.wait(0.5), film.throw([1, 1, 2, 3, 4, 5, 6, 6]), film.wait(1))
    return [to_jpeg(frame.picture) for frame in frames]


@pytest.fixture
def webcam(film):
    with ThreadingHTTPServer(("127.0.0.1", 0), Webcam) as camera:
        camera.empty, camera.frames = film[:5], cycle(film[:5])
        threading.Thread(target=camera.serve_forever, daemon=True).start()
        yield camera
        camera.mood = "unplugged"
        camera.shutdown()


@pytest.mark.parametrize(
    ("mood", "state", "message"),
    [
        ("slow", "starting", ""),
        ("busy", "missing", "No picture comes from the stream at 127.0.0.1"),
        ("refused", "missing", "No picture comes from"),
        ("frozen", "missing", "has frozen"),
        ("unplugged", "missing", "has stopped"),
    ],
)
def test_the_page_says_what_is_wrong_and_the_game_goes_on(
    start_server, webcam, film, mood, state, message
):
    def camera_is(state, message=""):
        camera = server.state["camera"]
        return camera["state"] == state and message in camera["message"]

    webcam.mood = "well" if mood == "unplugged" else mood
    server = start_server("--source", f"http://me:secret@127.0.0.1:{webcam.server_port}/video")
    if mood == "unplugged":
        eventually(lambda: camera_is("on"))
        webcam.mood = mood
    eventually(lambda: camera_is(state, message))
    assert server.http.get("/").is_success
    assert server.new_game("Ann").is_success
    assert server.play("numbers", 2, 5).is_success

    webcam.mood = "well"
    eventually(lambda: camera_is("on"))
    webcam.frames = chain(film, cycle(film[-5:]))  # the dice lie there, however busy the machine
    roll = eventually(lambda: server.board["roll"])
    assert sorted(die["face"] for die in roll) == [1, 1, 2, 3, 4, 5, 6, 6]
    shown = f"{server.state} {server.query('SELECT * FROM entries')}"
    server.kill()
    assert "secret" not in shown + server.errors
