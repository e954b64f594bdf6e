"""One stored game, to change. Nothing is stored unless the game still plays through."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Self

from rules.errors import IllegalMoveError
from rules.interface import Setup, Step
from rules.log.entries import Change, Entry, Kind, Revision, Source, drafted, moves_in_force
from rules.log.replay import Replay, replay
from rules.log.undo import Undoable, is_unmarked_removal
from rules.phrases import _
from rules.referee import Doubt, Result, Scene
from rules.referee.rates import Tally
from server.errors import StaleError, StorageError
from server.storage.doubts import DoubtChange, StoredDoubt, still_open
from server.storage.habits import remember_habits, remembered_habits
from server.storage.journal import Seen, Tap
from server.storage.store import Store, Witnessed
from server.storage.stored_game import StoredGame
from server.table.play import events
from server.table.play.scenes import Sighting


class Logbook(StoredGame):
    def __init__(self, store: Store, id_: int) -> None:
        super().__init__(store, id_)
        self._store = store
        self.author = ""  # of the changes that people make next
        self.tap = Tap()  # behind the next move, answer or correction that a person makes
        self.habits = remembered_habits(store) if self.setup.live else {}  # as it was opened
        self._afresh = True  # until a scene is kept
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

    def keep_scene(self, scene: Scene) -> None:
        """Before the referee sees it, so that one which it fails on is kept too."""
        with suppress(StorageError):
            seen = Seen(scene=scene, zones=self.setup.zones, afresh=self._afresh)
            seen.habits = self.habits if self._afresh else None
            self._store.add_scene(self.id, self.revision, seen)
            self._afresh = False

    def keep_habits(self, habits: Tally) -> None:
        if self._on_table and self.setup.live:
            with suppress(StorageError):
                remember_habits(self._store, habits)

    def write(
        self,
        changes: Sequence[Witnessed],
        doubts: Sequence[Doubt],
        sightings: Mapping[int, Sighting],
        source: Source,
        kind: Kind,
        summary: str = "",
    ) -> None:
        """With the doubts that are then open. `sightings` are by the numbers of their scenes.

        A person's word gets a revision even if it changes no move, so that it can be undone.
        """

        def noted(steps: Sequence[Step]) -> list[StoredDoubt]:
            return [self._noted(doubt, steps, sightings.get(doubt.scene)) for doubt in doubts]

        if changes or source == "person":
            self._append(changes, noted, source, kind, summary=summary)
        elif (now := noted(self.steps)) != list(self.doubts.values()):
            with suppress(StorageError):  # it is tried again with the next scene or move
                with self._store.transaction():
                    self._publish(self._played.followed_by({}), now, (), kind)
                self.doubts = {stored.doubt.id: stored for stored in now}

    def _noted(self, doubt: Doubt, steps: Sequence[Step], seen: Sighting | None) -> StoredDoubt:
        stored = StoredDoubt.among(steps, doubt)
        if (old := self.doubts.get(doubt.id)) and old.picture and old.doubt.scene == doubt.scene:
            stored.picture, stored.dice = old.picture, old.dice
        elif seen:
            stored.picture = self._store.album.add(self.id, seen.jpeg)
            stored.dice = tuple(die for die in seen.scene.dice if die.track in doubt.tracks)
        return stored

    def amend(self, changes: Sequence[Change]) -> None:
        drafted(self.entries, changes)  # refuses those that make no sense
        if changes:
            amended = {change.target for change in changes}
            others = [d for d in self.doubts.values() if amended.isdisjoint(d.entries)]
            left = partial(still_open, others, self.setup)
            self._append([(change, None) for change in changes], left, "person", "amendment")

    def undo(self, revision: int | None = None) -> Undoable:
        """The last change, or the one of that revision if only the camera has played since."""
        if not (last := self.undoable):
            raise IllegalMoveError(_("there is nothing to undo"))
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
            _(
                "nothing was taken back, because {change} has just followed. Undo again takes "
                "that back",
                change=self.describe(last),
            )
        )

    def redo(self) -> Undoable:
        if not (change := self.redoable):
            raise IllegalMoveError(_("there is nothing to redo"))
        self._reverse(change, change.undone_by, "redo", change.summary or _("the change"))
        return change

    def finish_broken_undo(self) -> None:
        """Before format 3, Undo could take back part of an amendment and leave the rest."""
        done = self.stack.done
        if self.damage and len(done) > 1 and is_unmarked_removal(self.latest, done[-1].entries):
            self._take_back(done[-1])
            self._take_back(done[-1])

    def _take_back(self, change: Undoable) -> Undoable:
        self._reverse(change, change.entries, "undo", self.describe(change))
        return change

    def _reverse(self, change: Undoable, entries: Iterable[Entry], kind: Kind, words: str) -> None:
        did = self._store.doubt_change(self.id, change.revision)
        doubts = partial(still_open, did.reversed_in(list(self.doubts.values())), self.setup)
        retractions = _retracting(entry.id for entry in entries)
        self._append(retractions, doubts, "person", kind, change.revision, words)

    def _append(
        self,
        changes: Sequence[Witnessed],
        doubts_among: Callable[[Sequence[Step]], list[StoredDoubt]],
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
            played = self._played_with([entry for _, new in added for entry in new])
            doubts = doubts_among(played.steps)
            change = DoubtChange.between(list(self.doubts.values()), doubts)
            tapped = source == "person" and kind in ("move", "answer", "correction")
            self._store.annotate(self.id, added[-1][0].number, change, self.tap if tapped else None)
            self._publish(played, doubts, {entry.id for _, new in added for entry in new}, kind)
        for revision, entries in added:
            self._add(revision, entries)
        self._stand_at(played, doubts)

    def _played_with(self, new: Sequence[Entry]) -> Replay:
        if not self.damage and all(entry.change.action == "move" for entry in new):
            played = self._played.followed_by({entry.id: entry.change.move for entry in new})
        else:
            played = replay(self.start, moves_in_force([*self.entries, *new]), self.steps)
        if played.fault:
            number = len(played.steps) + 1
            raise IllegalMoveError(
                _("move {number} would no longer fit: {fault}", number=number, fault=played.fault)
            )
        return played

    def _publish(
        self, played: Replay, doubts: list[StoredDoubt], new: Container[int], kind: Kind
    ) -> None:
        """In the moves' own transaction, so that no kill leaves a result looking certain."""
        if doubts != list(self.doubts.values()):
            self._store.save_doubts(self.id, doubts)
        if self._on_table:
            result = Result(played.game, [stored.doubt for stored in doubts])
            self._store.add_events(self.id, events.on_change(self, played, result, new, kind))


def finish_broken_undos(store: Store) -> None:
    for game in store.games_ending_in_unmarked_removals():
        with suppress(StorageError, IllegalMoveError):  # it then opens as any damaged game does
            Logbook(store, game).finish_broken_undo()


def _retracting(ids: Iterable[int]) -> Sequence[Witnessed]:
    return [(Change("retract", target=id_), None) for id_ in ids]
