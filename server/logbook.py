"""One stored game: its log, and the state that follows from it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.errors import IllegalMoveError
from rules.log import Change, Entry, Source, moves_in_force, replay
from rules.rollacka import Bonus, Game, Keep, Move, Roll
from server.errors import StaleError
from server.store import Setup, Store, Witness


@dataclass(frozen=True)
class Slot:
    """One die of a recorded throw."""

    entry: int
    index: int


class Logbook:
    def __init__(self, store: Store, id_: int, setup: Setup) -> None:
        self._store, self.id, self.setup = store, id_, setup
        self._start = Game.start(setup.players, setup.one_is_enough)
        self._load()

    @property
    def revision(self) -> int:
        return self.entries[-1].revision if self.entries else 0

    def write(
        self, changes: Sequence[Change[Move]], source: Source, witness: Witness | None
    ) -> None:
        """Stores the changes, unless they would leave any move illegal."""
        revision = self.revision + 1
        drafts = [Entry(-1 - n, revision, source, change) for n, change in enumerate(changes)]
        outcome = replay(self._start, Game.push, moves_in_force(self.entries + drafts))
        if outcome.illegal:
            raise outcome.illegal[1]
        try:
            self._store.append(self.id, revision, source, changes, witness)
        except StaleError:  # another copy of Dicekeeper wrote first
            self._load()
            raise
        self._load()

    def face(self, slot: Slot) -> int | None:
        move = self.moves.get(slot.entry)
        if move is None or isinstance(move, Bonus | Keep) or not 0 <= slot.index < len(move.faces):
            return None
        return move.faces[slot.index]

    def last_throw(self) -> list[Slot]:
        """The latest roll, or before the first roll, the numbers."""
        throws = [id_ for id_, move in self.moves.items() if move.kind in ("numbers", "roll")]
        return self._slots(throws[-1]) if throws else []

    def numbers(self) -> list[Slot]:
        return self._slots(next(iter(self.moves))) if self.moves else []

    def aside(self) -> list[Slot]:
        """Where each die set aside in this turn was thrown."""
        kept: list[Slot] = []
        thrown: list[Slot] = []
        for id_, move in self.moves.items():
            if isinstance(move, Roll):
                thrown = self._slots(id_)
            elif isinstance(move, Keep):
                for face in move.faces:
                    kept.append(next(slot for slot in thrown if self.face(slot) == face))
                    thrown.remove(kept[-1])
        return kept[len(kept) - len(self.game.aside) :]

    def correction(self, slot: Slot, face: int) -> list[Change[Move]]:
        """Amends a die's face in its throw, and in the move that set it aside."""
        was = self.face(slot)
        if was is None:
            raise IllegalMoveError("that die is not part of this game")
        changes = [self._amended(slot, face)]
        order = list(self.moves)
        later = (
            id_ for id_ in order[order.index(slot.entry) + 1 :] if self.moves[id_].kind != "bonus"
        )
        following = next(later, 0)
        if isinstance(keep := self.moves.get(following), Keep) and was in keep.faces:
            changes.append(self._amended(Slot(following, keep.faces.index(was)), face))
        return changes

    def _amended(self, slot: Slot, face: int) -> Change[Move]:
        move = self.moves[slot.entry]
        assert not isinstance(move, Bonus)
        faces = (*move.faces[: slot.index], face, *move.faces[slot.index + 1 :])
        return Change("amend", replace(move, faces=faces), slot.entry)

    def _slots(self, entry: int) -> list[Slot]:
        move = self.moves[entry]
        return [] if isinstance(move, Bonus) else [Slot(entry, i) for i in range(len(move.faces))]

    def _load(self) -> None:
        self.entries = self._store.entries(self.id)
        self.moves = moves_in_force(self.entries)
        self.game = replay(self._start, Game.push, self.moves).game
