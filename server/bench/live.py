"""A real server process, fed throws as a browser's camera and watched as a display."""

import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import psutil
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import ClientConnection, connect

from server.api.sockets import CAPTURE_TIME
from server.bench.frames import STAGE
from server.commands.terminal import with_progress
from server.errors import AppError
from vision.media.photos import to_jpeg
from vision.render.film import FPS, Film

THROWS = 24  # each the whole of a turn in round 1 or 2


@dataclass(frozen=True)
class Served:
    frames_per_second: float
    latency_p95: float
    memory_mb: float
    start: float


@dataclass
class Shown:
    """When things reached the display."""

    pictures: list[float] = field(default_factory=list)
    throws: dict[int, float] = field(default_factory=dict)  # by the first die's track


def measure() -> Served:
    jpegs, flights = _footage()
    with _server() as (process, host, start_s):
        _request(host, "/api/games", {"players": [{"name": str(n)} for n in range(12)]})
        numbers = {"kind": "numbers", "faces": [2, 5]}
        _request(host, "/api/game/moves", {"game": 1, "revision": 0, "move": numbers})
        with (
            _display(host) as shown,
            connect(f"ws://{host}/ws/camera", proxy=None, max_queue=None) as camera,
        ):
            sent, memory = [], 0
            began = time.perf_counter()
            for at, jpeg in enumerate(with_progress(jpegs, "Playing", len(jpegs))):
                time.sleep(max(0, began + at / FPS - time.perf_counter()))
                sent.append(began + at / FPS)
                camera.send(CAPTURE_TIME.pack(at / FPS) + jpeg)
                memory = max(memory, process.memory_info().rss)
    if len(shown.throws) != THROWS:
        raise AppError(f"{len(shown.throws)} of {THROWS} throws were scored, so there is no figure")
    delays = np.subtract(list(shown.throws.values()), [sent[last] for _, last in flights])
    # Dice in flight are the hardest frames, and the only ones that are all worth showing.
    spans = [(sent[first], sent[last]) for first, last in flights]
    pictures = sum(begin <= at < end for begin, end in spans for at in shown.pictures)
    rate = pictures / sum(end - begin for begin, end in spans)
    return Served(rate, float(np.percentile(delays, 95)) * 1000, memory / 1e6, start_s * 1000)


def _footage() -> tuple[list[bytes], list[tuple[int, int]]]:
    """The frames, and for each throw those in which its dice are first seen and stop."""
    film, rng = Film(0, STAGE), np.random.default_rng(0)
    jpegs, flights = [to_jpeg(frame.picture, 85) for frame in film.wait(1)], []
    for throw in with_progress(range(THROWS), "Filming", THROWS):
        faces, first = rng.integers(1, 7, 8 - throw // 12).tolist(), len(jpegs) + 5
        jpegs += [to_jpeg(frame.picture, 85) for frame in film.throw(faces)]
        flights.append((first, len(jpegs) - 1))
        rest = chain(film.wait(0.6), film.collect(film.pieces), film.wait(0.2))
        jpegs += [to_jpeg(frame.picture, 85) for frame in rest]
    return jpegs, flights


@contextmanager
def _server() -> Iterator[tuple[psutil.Process, str, float]]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        options = ["--no-browser", "--port", "0", "--data-dir", folder, "--source", "99"]
        began = time.perf_counter()
        command = [sys.executable, "-P", "-m", "server", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                if not (host := re.search(r"http://(\S+)", server.stdout.readline())):
                    raise AppError("the server did not start")
                _request(host[1], "/")
                start_s, process = time.perf_counter() - began, psutil.Process(server.pid)
                # On Windows, an environment's Python is a launcher for the real one.
                yield [process, *process.children()][-1], host[1], start_s
            finally:
                server.kill()


def _request(host: str, path: str, body: object = None) -> None:
    data = json.dumps(body).encode() if body else None
    request = Request(f"http://{host}{path}", data, {"Content-Type": "application/json"})
    build_opener(ProxyHandler({})).open(request).close()


@contextmanager
def _display(host: str) -> Iterator[Shown]:
    shown = Shown()

    def watch(socket: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            socket.send("picture")
            for message in socket:
                if isinstance(message, bytes):
                    shown.pictures.append(time.perf_counter())
                    socket.send("picture")
                elif (state := json.loads(message).get("state")) and state["game"]["board"]["roll"]:
                    track = state["game"]["board"]["roll"][0]["track"]
                    shown.throws.setdefault(track, time.perf_counter())

    with connect(f"ws://{host}/ws", proxy=None) as socket:
        threading.Thread(target=watch, args=[socket], daemon=True).start()
        yield shown
