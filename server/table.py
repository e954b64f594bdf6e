"""The game on the table now. Every change passes through its lock, so the log has one writer."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.errors import IllegalMoveError
from server.errors import AppError, StaleError
from server.games import Setup
from server.logbook import Logbook
from server.match import Match
from server.scenes import Sighting
from server.store import Store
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
        """The camera has seldom moved since the last game, so its zones carry over."""
        setup.start()  # refuses bad names before anything is stored
        with self._changing():
            names, earlier = setup.suggested_zones().keys(), (s for _, s in self._store.games())
            alike = (s for s in earlier if not s.demo and s.suggested_zones().keys() == names)
            if not setup.demo:
                setup = setup.with_zones(next(alike, setup).zones)
            self._match = Match(Logbook(self._store, self._store.new_game(setup), setup))

    def resume(self, demo: bool = False) -> None:
        """Goes back to the latest game, or to the latest demo."""
        with self._changing():
            latest = next((game for game in self._store.games() if game[1].demo == demo), None)
            self._match = Match(Logbook(self._store, *latest)) if latest else None

    @contextmanager
    def editing(self, game: int, revision: int | None) -> Iterator[Match]:
        """The match, for a writer who has seen that revision of it, or to whom any will do."""
        with self._changing():
            match = self._playing()
            if match.book.id != game or revision not in (match.book.revision, None):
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

    def question_picture(self, question_id: str) -> bytes | None:
        with self._lock:
            asked = [q for q in self._playing().questions if q.id == question_id and q.evidence]
            return asked[0].evidence.jpeg if asked else None

    def resume_time(self, camera: str) -> float:
        """Where to go on with a recording, so that no throw in it counts twice."""
        with self._lock:
            last = self._store.last_evidence(self._match.book.id) if self._match else None
        return max(0, last.time - RESUME_EARLY_S) if last and last.camera == camera else 0

    def record(self) -> str:
        with self._lock:
            book = self._playing().book
            return book.setup.record(book.game, book.moves.values())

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
