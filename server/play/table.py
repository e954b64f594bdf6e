"""The game on the table now. Every change to the store passes through its lock."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rules.errors import IllegalMoveError, RuleError
from rules.games import Game
from rules.log import Change
from server.errors import AppError, StaleError, StorageError
from server.games import Setup
from server.play.logbook import Logbook, finish_broken_undos
from server.play.match import Match
from server.play.scenes import Sighting
from server.play.views import GameView, game_view
from server.storage.album import Replay, picture_name
from server.storage.store import Store
from server.storage.stored_game import StoredGame

# Dice have lain still for longer when they are reported, so a recording resumed here finds them.
RESUME_EARLY_S = 0.05


class Table:
    def __init__(self, store: Store, on_change: Callable[[], None] = lambda: None) -> None:
        self._store, self._on_change = store, on_change
        self.album, self.reading = store.album, store.reading  # these need no lock
        finish_broken_undos(store)
        self._lock = threading.RLock()
        self._match: Match | None = None
        self._problem: str | None = None
        self.view: GameView | None = None  # replaced whole, so it is read without the lock

    @property
    def problem(self) -> str | None:
        match = self._match
        return self._problem or (match and match.book.damage) or self.album.problem

    def new_game(self, setup: Setup) -> None:
        """The camera has seldom moved since the last game, so its zones carry over."""
        with self._changing():
            names, earlier = setup.suggested_zones().keys(), (s for _, s in self._setups())
            alike = (s for s in earlier if not s.demo and s.suggested_zones().keys() == names)
            if not setup.demo:
                setup = setup.with_zones(next(alike, setup).zones)
            self.take_up(self._store.new_game(setup))

    def take_up(self, game: int) -> None:
        with self._changing():
            match = Match(Logbook(self._store, game))
            if not match.book.setup.demo:
                self._store.save_setting("game", str(game))
            self._match, self._problem = match, None

    def resume(self, demo: bool = False) -> None:
        """Goes back to the players' game, or to the latest demo."""
        with self._changing():
            self._match = None
            demos = (id_ for id_, setup in self._setups() if setup.demo)
            game = next(demos, 0) if demo else int(self._store.setting("game") or 0)
            try:
                if game in self._store.games():
                    self._match = Match(Logbook(self._store, game))
            except StorageError as error:
                self._problem = f"The last game could not be opened: {error}."

    @contextmanager
    def editing(self, game: int, revision: int | None, author: str = "") -> Iterator[Match]:
        """The match, for a writer who has seen that revision of it, or to whom any will do."""
        with self._changing():
            match = self._playing()
            if match.book.id != game or revision not in (match.book.revision, None):
                raise StaleError
            match.book.author = author
            yield match
            self._problem = None

    def amend(self, game: int, revision: int, author: str, changes: Sequence[Change[Any]]) -> None:
        """In any stored game."""
        with self._lock:
            if self.view and self.view.id == game:
                with self.editing(game, revision, author) as match:
                    return match.amend(changes)
            book = Logbook(self._store, game)
            if book.revision != revision:
                raise StaleError
            book.author = author
            return book.amend(changes)

    def delete(self, game: int) -> None:
        with self._changing():
            self._store.delete_game(game)
            if self._match and self._match.book.id == game:
                self._match = None

    @contextmanager
    def looking_at(self, game: int) -> Iterator[StoredGame]:
        """Any stored game, without holding up the one on the table."""
        with self.reading() as archive:
            yield StoredGame(archive, game)

    @contextmanager
    def store(self) -> Iterator[Store]:
        """For a short write that leaves the game on the table as it is."""
        with self._lock:
            yield self._store

    def see(self, sighting: Sighting) -> None:
        with self._changing():
            if self._match:
                before = self._match.book.revision
                try:
                    self._match.see(sighting)
                except AppError as error:
                    self._problem = f"The last throw is not saved yet: {error}"
                except RuleError as error:
                    self._problem = f"I could not follow the last throw: {error}."
                if self._match.book.revision > before:
                    self._problem = None

    def lose_sight(self) -> None:
        with self._lock:
            if self._match:
                self._match.umpire.lose_sight()

    def keep_replay(self, sighting: Sighting, replay: Replay) -> None:
        """If the scene is behind a move, or may be once a question is answered."""
        with self._lock:
            if self._match:
                name = picture_name(self._match.book.id, sighting.jpeg)
                asked = any(question.evidence is sighting for question in self._match.questions)
                if asked or self.album.has(name):
                    self.album.add_replay(name, replay)

    def question_picture(self, question_id: str) -> bytes | None:
        with self._lock:
            asked = [q for q in self._playing().questions if q.id == question_id and q.evidence]
            return asked[0].evidence.jpeg if asked else None

    def resume_time(self, camera: str) -> float:
        """Where to go on with a recording, so that no throw in it counts twice."""
        with self._lock:
            origins = self._store.origins(self._match.book.id) if self._match else {}
        seen = [origin.evidence for origin in origins.values() if origin.evidence]
        times = [evidence.time for evidence in seen if evidence.camera == camera]
        return max(0, max(times, default=0) - RESUME_EARLY_S)

    def in_play(self) -> tuple[Setup, Game]:
        with self._lock:
            book = self._playing().book
            return book.setup, book.game

    def record(self) -> str:
        with self._lock:
            return self._playing().book.record

    def _setups(self) -> Iterator[tuple[int, Setup]]:
        for game in self._store.games():
            with suppress(StorageError):  # one damaged game must not stop the next
                yield game, self._store.setup(game)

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
