"""The game on the table now. Its owner makes every change; readers take `view` or `reading`."""

import gc
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime

from rules.errors import IllegalMoveError, RuleError
from rules.interface import Move, Setup
from rules.phrases import _
from rules.referee import Doubt
from server.errors import AppError, StaleError, StorageError
from server.storage.album import Replay, picture_name
from server.storage.people import People, Person
from server.storage.store import Store
from server.storage.stored_game import StoredGame
from server.storage.summaries import Summary
from server.table.play.logbook import Logbook, finish_broken_undos
from server.table.play.match import Match
from server.table.play.owner import Owner, Result, owned
from server.table.play.play_area import WHOLE, area_of, usual_area, with_area
from server.table.play.scenes import Sighting
from server.table.play.views import GameView, game_view

# Dice have lain still for longer when they are reported, so a recording resumed here finds them.
RESUME_EARLY_S = 0.05
MANY_OBJECTS = 50_000  # as a game of some thousand moves has


class Table:
    def __init__(self, store: Store, on_change: Callable[[], None] = lambda: None) -> None:
        finish_broken_undos(store)
        self.owner, self._store, self._on_change = Owner(), store, on_change
        self.album, self.reading = store.album, store.reading
        self.people = People(store, (s for _, s in self._setups()))
        self._match: Match | None = None
        self._latest: Sighting | None = None
        self._problem: str | None = None
        self.view: GameView | None = None  # replaced whole, so any thread may read it

    # Changes

    @owned
    def see(self, sighting: Sighting) -> None:
        self._latest = sighting
        if match := self._match:
            with self._changing():
                before = match.book.revision
                try:
                    match.see(sighting)
                except AppError as error:
                    self._problem = _("The last throw is not saved yet: {error}", error=error)
                except RuleError as error:
                    self._problem = _("I could not follow the last throw: {error}.", error=error)
                if match.book.revision > before:
                    self._problem = None

    @owned
    def edit(
        self, game: int, revision: int | None, author: str, change: Callable[[Match], Result]
    ) -> Result:
        """For a writer who has seen that revision, or to whom any will do."""
        if (match := self._match) is None:
            raise IllegalMoveError(_("no game has been started"))
        if match.book.id != game or revision not in (match.book.revision, None):
            raise StaleError
        with self._changing():
            match.book.author = author
            result, self._problem = change(match), None
            return result

    def go_on(self, match: Match) -> None:
        """An `edit`. Dice that have lain still since before the game began are new to it."""
        if self._latest and not match.referee.seen.number:
            match.see(self._latest)
        match.go_on()

    @owned
    def revise(
        self, game: int, revision: int | None, author: str, change: Callable[[Match], None]
    ) -> None:
        """Any stored game, on the table or not."""
        if self.view and self.view.id == game:
            return self.edit(game, revision, author, change)
        book = Logbook(self._store, game)
        if revision not in (book.revision, None):
            raise StaleError
        book.author = author
        change(Match(book))
        return self._keep_summary(book)

    @owned
    def new_game(self, setup: Setup) -> None:
        """The camera has seldom moved since the last game, so its zones carry over."""
        names, earlier = setup.suggested_zones().keys(), (s for _, s in self._setups())
        alike = (s for s in earlier if s.suggested_zones().keys() == names)
        alike = (s for s in alike if not s.demo and s.film == setup.film)
        if not setup.demo:
            filmed = (area_of(s) for _, s in self._setups() if s.film == setup.film)
            area = next(filmed, None) if setup.film else usual_area(self._store)
            setup = with_area(setup.with_zones(next(alike, setup).zones), area)
        self.take_up(self._store.new_game(setup))

    @owned
    def add_game(
        self,
        setup: Setup,
        moves: Sequence[Move],
        doubts: Sequence[Doubt],
        author: str,
        started: datetime | None,
    ) -> int:
        """To the past games."""
        game = self._store.new_game(setup, moves, author, started, doubts)
        self.sum_up([game])
        return game

    @owned
    def sum_up(self, games: Iterable[int]) -> None:
        """So that the standings need not replay them. They do without if this fails."""
        summaries = {}
        for game in games:
            with suppress(StorageError):
                summaries[game] = Summary.of(StoredGame(self._store, game)).model_dump_json()
        with suppress(StorageError):
            self._store.save_summaries(summaries)

    @owned
    def take_up(self, game: int) -> None:
        with self._changing():
            match = self._opened(game)
            if (setup := match.book.setup).live:
                if area_of(setup) == WHOLE and (area := usual_area(self._store) or WHOLE) != WHOLE:
                    match.move_zones(with_area(setup, area).zones)  # or it would show the room
                self._store.save_setting("game", str(game))
            if self._match:
                self._keep_summary(self._match.book)
            self._match, self._problem = match, None

    @owned
    def resume(self, demo: bool = False, film: str = "") -> None:
        """Goes to the latest game of the demo or of that film, or else back to the players' own."""
        with self._changing():
            self._match = None
            if demo or film:
                apart = (id_ for id_, s in self._setups() if (s.demo, s.film) == (demo, film))
                game = next(apart, 0)
            else:  # with none of their own, the table stays as they left it
                films = (id_ for id_, setup in self._setups() if setup.film)
                game = int(self._store.setting("game") or next(films, 0))
            try:
                if game in self._store.games():
                    self._match = self._opened(game)
            except StorageError as error:
                self._problem = _("The last game could not be opened: {error}.", error=error)

    @owned
    def delete(self, game: int) -> None:
        with self._changing():
            self._store.delete_game(game)
            if self._match and self._match.book.id == game:
                self._match = None

    @owned
    def save_setting(self, name: str, value: str) -> None:
        self._store.save_setting(name, value)

    @owned
    def remember(self, people: Sequence[Person]) -> None:
        self.people.remember(people)
        self._on_change()

    @owned
    def forget(self, name: str) -> None:
        self.people.forget(name)
        self._on_change()

    @owned
    def lose_sight(self) -> None:
        self._latest = None
        if self._match:
            self._match.lose_sight()

    @owned
    def keep_replay(self, sighting: Sighting, replay: Replay) -> None:
        """If the scene is behind a move or a doubt."""
        if self.view and self.album.has(name := picture_name(self.view.id, sighting.jpeg)):
            self.album.add_replay(name, replay)

    # Reading

    @property
    def problem(self) -> str | None:
        match = self._match
        return self._problem or (match and match.book.damage) or self.album.problem

    @contextmanager
    def looking_at(self, game: int | None = None) -> Iterator[StoredGame]:
        """Any stored game; by default the one on the table."""
        if not (game := game or (view.id if (view := self.view) else None)):
            raise IllegalMoveError(_("no game has been started"))
        with self.reading() as archive:
            yield StoredGame(archive, game)

    def setting(self, name: str) -> str | None:
        with self.reading() as archive:
            return archive.setting(name)

    def resume_time(self, camera: str) -> float:
        """Where to go on with a recording, so that no throw in it counts twice."""
        with self.reading() as archive:
            origins = archive.origins(view.id) if (view := self.view) else {}
        seen = [origin.evidence for origin in origins.values() if origin.evidence]
        times = [evidence.time for evidence in seen if evidence.camera == camera]
        return max(0, max(times, default=0) - RESUME_EARLY_S)

    def _opened(self, game: int) -> Match:
        """Python would search a long game for garbage again and again, and then in mid-move."""
        gc.disable()
        try:
            return Match(Logbook(self._store, game).put_on_table())
        finally:
            if gc.get_count()[0] > MANY_OBJECTS:
                gc.collect()
            gc.enable()

    def _keep_summary(self, book: StoredGame) -> None:
        """As `sum_up` does, of a game that is open already."""
        with suppress(StorageError):
            self._store.save_summaries({book.id: Summary.of(book).model_dump_json()})

    def _setups(self) -> Iterator[tuple[int, Setup]]:
        for game in self._store.games():
            with suppress(StorageError):  # one damaged game must not stop the next
                yield game, self._store.setup(game)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        try:
            yield
        finally:
            match = self._match
            self.view = game_view(match.book, match.referee) if match else None
            self._on_change()
