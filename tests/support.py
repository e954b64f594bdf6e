"""Running the real command, and filming tables for it."""

import io
import math
import os
import re
import shutil
import sqlite3
import subprocess
import sysconfig
import tempfile
import time
from contextlib import ExitStack, closing
from functools import reduce
from itertools import chain, islice
from pathlib import Path

import cv2
import httpx

from rules.games.rollacka.game import RollackaGame
from rules.records.record import read_record
from server.table import demo
from tests import in_process
from vision.media import Frame
from vision.media.writing import VideoWriter
from vision.render.film import FPS, Film

SHARED = Path(__file__).parents[2] / "shared"
OWN_COMMAND = shutil.which("dicekeeper", path=sysconfig.get_path("scripts"))
COMMAND = os.environ.get("DICEKEEPER_COMMAND", OWN_COMMAND)
SLOW_FPS = 15  # for long films, which then take half as long to follow


def dicekeeper(*args, stdin=None, command=None):
    """In this process, unless a program is named, such as the installed `COMMAND`."""
    if command is None:
        return in_process.run(list(map(str, args)), stdin or "")
    return subprocess.run(
        [command, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=tempfile.gettempdir(),
        env=os.environ | {"PYTHONUTF8": "1"},
        timeout=600,
    )


def only_error(result):
    assert result.returncode != 0
    (line,) = result.stderr.splitlines()
    return line


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def write_video(path, frames, fps=FPS):
    """By OpenCV, as another program would, unless it has no FFmpeg."""
    pictures = (frame.picture for frame in islice(frames, None, None, FPS // fps))
    size = (first := next(pictures)).shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), fps, size)
    if writer.isOpened():
        for picture in chain([first], pictures):
            writer.write(picture)
        writer.release()
        return path
    path.unlink(missing_ok=True)
    with closing(VideoWriter(path)) as ours:
        for number, picture in enumerate(chain([first], pictures)):
            ours.write(Frame(picture, number / fps))
    return path


def opening(film):
    """The numbers, 2 and 5, and a first throw."""
    yield from chain(film.wait(0.5), film.throw([2, 5]), film.wait(0.6))
    yield from chain(film.collect(film.pieces), film.wait(0.6))
    yield from chain(film.throw([1, 1, 2, 3, 4, 5, 6, 6]), film.wait(1))


def thrown(faces, stage=None, style=None, seed=4):
    film = Film(seed, stage)
    return after(film, film.throw(faces, style))


def after(film, frames):
    """The picture that follows those frames, which are not drawn."""
    film.start = math.inf
    assert list(frames) == []
    film.start = 0
    return next(film.wait(1)).picture


def game_of(record):
    return read_record(record).game


def true_game(seed):
    return reduce(RollackaGame.push, demo.rollacka.script(seed), RollackaGame.start(demo.PLAYERS))


def serving(data_dir, options):
    return list(map(str, ["--no-browser", "--port", "0", "--data-dir", data_dir, *options]))


class Server:
    """The installed command, in a process of its own."""

    def __init__(self, data_dir, *options, launcher=(COMMAND,), env=None):
        self.process = subprocess.Popen(
            [*map(str, launcher), *serving(data_dir, options)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            cwd=data_dir.parent,
            env=env,
        )
        greeting = self.process.stdout.readline()
        assert greeting, (self.process.stderr.read(), self.process.wait())
        self._connect(data_dir, greeting)

    def _connect(self, data_dir, greeting):
        self.data_dir = data_dir
        self.url, self.port = re.search(r"http://\S+:(\d+)", greeting).group(0, 1)
        # It is plain HTTP, and loading the certificates would take longer than starting.
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)

    def kill(self):
        if not self.http.is_closed:
            self.process.kill()
            self.errors = self.process.communicate()[1]
            self.http.close()

    @property
    def state(self):
        return self.http.get("/api/state").json()

    @property
    def game(self):
        return self.state["game"]

    @property
    def totals(self):
        return {seat["name"]: seat["total"] for seat in self.game["seats"]}

    @property
    def board(self):
        return self.game["board"]

    @property
    def record(self):
        return self.http.get("/api/game/record").text

    def new_game(self, *names, **options):
        players = [{"name": name} for name in names]
        return self.http.post("/api/games", json={"players": players, **options})

    def edit(self, path, **body):
        game = self.game
        seen = {"game": game["id"], "revision": game["revision"]}
        return self.http.post(f"/api/game/{path}", json=seen | body)

    def play(self, kind, *faces):
        return self.edit("moves", move={"kind": kind, "faces": faces})

    def import_record(self, text):
        return self.http.post("/api/games/import", content=text.replace("; ", "\n").encode())

    def put_on_table(self, record):
        game = self.import_record(record).json()["id"]
        self.http.post(f"/api/games/{game}/resume")
        return game

    def timeline(self, game):
        return self.http.get(f"/api/games/{game}/timeline").json()

    def query(self, sql):
        with closing(sqlite3.connect(self.data_dir / "dicekeeper.sqlite3")) as db, db:
            return db.execute(sql).fetchall()


class ServerInProcess(Server):
    """The same in a thread, with its `app` at hand and what it `said` as it started."""

    def __init__(self, data_dir, *options):
        self._errors = io.StringIO()
        with ExitStack() as starting:
            starting.enter_context(in_process.logged_to(self._errors))
            serve = in_process.Serving(serving(data_dir, options))
            starting.callback(serve.stop)
            self._running = starting.pop_all()
        self.app, self.said = serve.app, serve.said
        self._connect(data_dir, self.said)

    @property
    def process(self):
        raise TypeError("a test that needs a real process has the mark @pytest.mark.process")

    def kill(self):
        """Stops it as Ctrl+C would."""
        self.http.close()
        self._running.close()
        self.errors = self._errors.getvalue()


def change(action, target, kind=None, *faces):
    return {"action": action, "target": target, "move": kind and {"kind": kind, "faces": faces}}


def amend(server, game, *changes, path="amendments", **options):
    body = {"revision": server.timeline(game)["revision"], "changes": changes}
    return server.http.post(f"/api/games/{game}/{path}", json=body, **options)


def tap(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def fill_in_players(page, *names):
    for seat, name in enumerate(names):
        page.get_by_label("Name", exact=True).nth(seat).fill(name)


def taps(page, *names):
    for name in names:
        tap(page, name)
