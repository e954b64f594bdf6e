"""The running application: a table, a camera, and which game goes with which camera."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from server import demo, feeds
from server.camera import Camera
from server.feeds import Feed
from server.games import SETUPS, Setup
from server.storage.store import Store
from server.table import Table
from server.views import State
from vision.finder import Finder


class App:
    def __init__(self, store: Store, finder: Finder) -> None:
        self._listeners: set[Callable[[], object]] = set()
        self._switching = threading.RLock()
        self.table = Table(store, self._announce)
        self.camera = Camera(finder, self.table, self._announce)
        self.table.resume()

    @property
    def state(self) -> State:
        game, camera = self.table.view, self.camera
        advice = [*camera.advice, *(game.setup.crowding(camera.die_area) if game else ())]
        return State(game=game, camera=camera.view, advice=advice, problem=self.table.problem)

    def usual_feed(self) -> Feed | None:
        with self.table.store() as store:
            choice = store.setting("camera") or "0"
        return feeds.webcam(int(choice)) if choice.isdecimal() else None

    def use_as_usual(self, choice: str) -> None:
        """A webcam's index, or "off"."""
        with self.table.store() as store:
            store.save_setting("camera", choice)
        self.use(self.usual_feed())

    def use(self, feed: Feed | None) -> None:
        """The demo has a game of its own, so it never touches the players' game."""
        with self._switching:
            self.camera.use(None)
            if feed and feed.choice == "demo":
                self.table.resume(demo=True)
                last = self.table.view
                if last is None or last.finished or last.setup.game != feed.game:
                    setup = {"game": feed.game, "players": demo.PLAYERS, "demo": True}
                    self.table.new_game(SETUPS.validate_python(setup))
            elif self.table.view and self.table.view.setup.demo:
                self.table.resume()
            self.camera.use(feed)

    def new_game(self, setup: Setup) -> None:
        setup.start()  # refuses bad names before a recording is stopped for nothing
        with self._changing_game():
            self.table.new_game(setup)

    def take_up(self, game: int) -> None:
        with self._changing_game():
            self.table.take_up(game)

    @contextmanager
    def _changing_game(self) -> Iterator[None]:
        """A recording starts again with the other game; the demo makes way for it."""
        with self._switching:
            feed = self.camera.feed
            if not feed or feed.kind != "recording":
                yield
                return
            self.camera.use(None)
            try:
                yield
            finally:
                self.camera.use(self.usual_feed() if feed.choice == "demo" else feed)

    @contextmanager
    def changes(self) -> Iterator[asyncio.Event]:
        """An event in the running loop that is set whenever there is something new to show."""
        loop, event = asyncio.get_running_loop(), asyncio.Event()

        def listener() -> None:
            loop.call_soon_threadsafe(event.set)

        self._listeners.add(listener)
        try:
            yield event
        finally:
            self._listeners.discard(listener)

    def _announce(self) -> None:
        for listener in self._listeners.copy():
            listener()
