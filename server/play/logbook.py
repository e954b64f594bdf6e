"""One stored game, to change. Nothing is stored unless the game still plays through."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Self

from rules.errors import IllegalMoveError
from rules.interface import Setup
from rules.log.entries import Change, Kind, Revision, Source, drafted, moves_in_force
from rules.log.replay import replay
from rules.log.undo import Undoable, is_unmarked_removal
from rules.referee import Doubt
from server.errors import StaleError, StorageError
from server.play import events
from server.play.scenes import Sighting
from server.storage.doubts import StoredDoubt, in_force, write_doubts
from server.storage.store import Store, Witnessed
from server.storage.stored_game import StoredGame


class Logbook(StoredGame):
    def __init__(self, store: Store, id_: int) -> None:
        super().__init__(store, id_)
        self._store = store
        self.author = ""  # of the changes that people make next
        self._on_table = False  # other programs hear of no other game

    def put_on_table(self) -> Self:
        """A game that was there before a restart is no news."""
        self._on_table = True
        if self._store.setting("announced") != str(self.id):
            with suppress(StorageError), self._store.transaction():  # a full disk hides no game
                self._store.add_events(self.id, events.on_opening(self))
                self._store.save_setting("announced", str(self.id))
        return self

    def change_setup(self, setup: Setup) -> None:
        self._store.save_setup(self.id, setup)
        self.setup = setup

    def write(
        self, changes: Sequence[Witnessed], source: Source, kind: Kind, summary: str = ""
    ) -> None:
        """A person's word gets a revision even if it changes no move, so that it can be undone."""
        if changes or source == "person":
            self._append(changes, source, kind, summary=summary)

    def note_doubts(self, doubts: Iterable[Doubt], sightings: Mapping[int, Sighting]) -> None:
        """`sightings` are by the numbers of their scenes."""
        entries, noted = list(self.moves), []
        for doubt in doubts:
            stored = StoredDoubt(doubt=doubt, entries=tuple(entries[doubt.start : doubt.end]))
            if (old := self.doubts.get(doubt.id)) and old.picture:
                stored.picture, stored.dice = old.picture, old.dice
            elif sighting := sightings.get(doubt.scene):
                stored.picture = self._store.album.add(self.id, sighting.jpeg)
                stored.dice = tuple(d for d in sighting.scene.dice if d.track in doubt.tracks)
            noted.append(stored)
        self._keep_doubts(noted)

    def amend(self, changes: Sequence[Change]) -> None:
        drafted(self.entries, changes)  # refuses those that make no sense
        if changes:
            self._append([(change, None) for change in changes], "person", "amendment")
            amended = {change.target for change in changes}
            self._keep_doubts([d for d in self.doubts.values() if amended.isdisjoint(d.entries)])

    def _keep_doubts(self, doubts: Sequence[StoredDoubt]) -> None:
        if doubts != list(self.doubts.values()):
            self.doubts = {stored.doubt.id: stored for stored in doubts}
            with suppress(StorageError):  # the move is stored, and must be shown
                self._store.save_setting(f"doubts-{self.id}", write_doubts(doubts))

    def undo(self, revision: int | None = None) -> Undoable:
        """The last change, or the one of that revision if only the camera has played since."""
        if not (last := self.undoable):
            raise IllegalMoveError("there is nothing to undo")
        if revision in (None, last.revision):
            return self._take_back(last)
        done = self.stack.done
        at = next((at for at, change in enumerate(done) if change.revision == revision), None)
        if at is None or any(change.source != "camera" for change in done[at + 1 :]):
            raise StaleError
        since = {e.change.target for change in done[at + 1 :] for e in change.entries} - {None}
        if not any(since & {entry.id, entry.change.target} for entry in done[at].entries):
            with suppress(IllegalMoveError):
                return self._take_back(done[at])
        raise IllegalMoveError(
            f"nothing was taken back, because {self.describe(last)} has just followed. "
            "Undo again takes that back"
        )

    def redo(self) -> Undoable:
        if not (change := self.redoable):
            raise IllegalMoveError("there is nothing to redo")
        again = _retracting(entry.id for entry in change.undone_by)
        self._append(again, "person", "redo", change.revision, change.summary or "the change")
        return change

    def finish_broken_undo(self) -> None:
        """Before format 3, Undo could take back part of an amendment and leave the rest."""
        done = self.stack.done
        if self.damage and len(done) > 1 and is_unmarked_removal(self.latest, done[-1].entries):
            self._take_back(done[-1])
            self._take_back(done[-1])

    def _take_back(self, change: Undoable) -> Undoable:
        back = _retracting(entry.id for entry in change.entries)
        self._append(back, "person", "undo", change.revision, self.describe(change))
        return change

    def _append(
        self,
        changes: Sequence[Witnessed],
        source: Source,
        kind: Kind,
        reverts: int | None = None,
        summary: str = "",
    ) -> None:
        """The one place that adds to a game's log."""
        author = self.author if source == "person" else ""
        # Play goes on from the last good move, so those after it are retracted first.
        repairs = bool(self.left_out) and not reverts
        revisions = [
            (Revision(self.revision + 1 + repairs, source, kind, reverts, summary), changes)
        ]
        if repairs:
            repair = Revision(self.revision + 1, source, "repair")
            revisions.insert(0, (repair, _retracting(self.left_out)))
        with self._store.transaction():
            added = [(r, self._store.append(self.id, r, author, c)) for r, c in revisions]
            moves = moves_in_force([*self.entries, *(e for _, new in added for e in new)])
            played = replay(self.start, moves, self.steps)
            if played.fault:
                number = len(played.steps) + 1
                raise IllegalMoveError(f"move {number} would no longer fit: {played.fault}")
            if self._on_table:
                written = {entry.id for _, new in added for entry in new}
                self._store.add_events(self.id, events.on_change(self, played.steps, written, kind))
        for revision, entries in added:
            self._add(revision, entries)
        self._stand_at(moves, played)
        self._keep_doubts(list(in_force(list(self.doubts.values()), list(self.moves))))


def finish_broken_undos(store: Store) -> None:
    for game in store.games_ending_in_unmarked_removals():
        with suppress(StorageError, IllegalMoveError):  # it then opens as any damaged game does
            Logbook(store, game).finish_broken_undo()


def _retracting(ids: Iterable[int]) -> Sequence[Witnessed]:
    return [(Change("retract", target=id_), None) for id_ in ids]
