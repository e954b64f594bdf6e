"""The game on the table now. Every change passes through its lock, so the log has one writer."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.errors import IllegalMoveError
from rules.rollacka import Game, write_record
from server.errors import AppError, StaleError
from server.logbook import Logbook
from server.match import Match, Sighting
from server.store import Setup, Store
from server.views import GameView, game_view

# A scene is reported this long after the dice stop, so a recording resumed here shows them still.
RESUME_EARLY_S = 0.2


class Table:
    def __init__(self, store: Store, on_change: Callable[[], None] = lambda: None) -> None:
        self._store, self._on_change = store, on_change
        self._lock = threading.RLock()
        self._match: Match | None = None
        self.view: GameView | None = None  # replaced whole, so it is read without the lock
        self.problem: str | None = None

    def new_game(self, setup: Setup) -> None:
        Game.start(setup.players)  # refuses bad names before anything is stored
        with self._changing():
            self._match = Match(Logbook(self._store, self._store.new_game(setup), setup))

    def resume(self, demo: bool = False) -> None:
        """Goes back to the latest game, or to the latest demo."""
        with self._changing():
            latest = self._store.latest_game(demo)
            self._match = Match(Logbook(self._store, *latest)) if latest else None

    @contextmanager
    def editing(self, game: int, revision: int) -> Iterator[Match]:
        """The match, for a writer who has seen that revision of it."""
        with self._changing():
            match = self._playing()
            if (match.book.id, match.book.revision) != (game, revision):
                raise StaleError
            yield match
            self.problem = None

    def see(self, sighting: Sighting) -> None:
        with self._changing():
            if self._match:
                before = self._match.book.revision
                try:
                    self._match.see(sighting)
                except AppError as error:
                    self.problem = f"The last throw was not recorded: {error}"
                if self._match.book.revision > before:
                    self.problem = None

    def change_camera(self) -> None:
        with self._lock:
            if self._match:
                self._match.change_camera()

    def shown_face(self, track: int) -> int | None:
        with self._lock:
            return self._match.shown_face(track) if self._match else None

    def resume_time(self, camera: str) -> float:
        """Where to go on with a recording, so that no throw in it counts twice."""
        with self._lock:
            last = self._store.last_evidence(self._match.book.id) if self._match else None
        return max(0, last.time - RESUME_EARLY_S) if last and last.camera == camera else 0

    def record(self) -> str:
        with self._lock:
            book = self._playing().book
            return write_record(book.game, book.moves.values())

    @property
    def usual_camera(self) -> str:
        with self._lock:
            return self._store.setting("camera") or "0"

    @usual_camera.setter
    def usual_camera(self, choice: str) -> None:
        with self._lock:
            self._store.save_setting("camera", choice)

    def _playing(self) -> Match:
        if self._match is None:
            raise IllegalMoveError("no game has been started")
        return self._match

    @contextmanager
    def _changing(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            finally:
                self.view = game_view(self._match) if self._match else None
                self._on_change()
