"""One stored game: its log, and the state that follows from it."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from rules.log import Change, Source, moves_in_force, replay, undoing
from rules.records import AnyGame
from rules.ruling import Made
from server.games import Setup
from server.store import Store, Witnessed


class Logbook:
    def __init__(self, store: Store, id_: int, setup: Setup) -> None:
        self._store, self.id, self.setup = store, id_, setup
        self.reload()

    def reload(self) -> None:
        self.entries = self._store.entries(self.id, self.setup)
        self.moves = moves_in_force(self.entries)
        self.game: AnyGame = replay(self.setup.start(), self.moves).game

    @property
    def revision(self) -> int:
        return self.entries[-1].revision if self.entries else 0

    def change_setup(self, setup: Setup) -> None:
        self._store.save_setup(self.id, setup)
        self.setup = setup

    @property
    def doubts(self) -> list[str]:
        """What was still being asked when the game was last played."""
        return list(json.loads(self._store.setting(f"doubts-{self.id}") or "[]"))

    @doubts.setter
    def doubts(self, texts: list[str]) -> None:
        if texts != self.doubts:
            self._store.save_setting(f"doubts-{self.id}", json.dumps(texts))

    def write(self, made: Sequence[Made], source: Source) -> None:
        """Stores the least changes that make these the moves in force."""
        if changes := list(self._changes(made)):
            self._append(changes, source)

    def undo(self) -> int:
        """Returns the revision undone."""
        changes = undoing(self.entries)
        undone = next(entry.revision for entry in self.entries if entry.id == changes[0].target)
        self._append([(change, None) for change in changes], "person")
        return undone

    def _append(self, changes: Sequence[Witnessed], source: Source) -> None:
        try:
            self._store.append(self.id, self.revision + 1, source, changes)
        finally:  # also when another copy of Dicekeeper wrote first
            self.reload()

    def _changes(self, made: Sequence[Made]) -> Iterator[Witnessed]:
        ids, old = list(self.moves), list(self.moves.values())
        matcher = SequenceMatcher(None, old, [step.move for step in made], autojunk=False)
        for tag, start, end, new_start, new_end in matcher.get_opcodes():
            if tag == "equal":
                continue
            left, following = ids[start:end], ids[end] if end < len(ids) else None
            for step in made[new_start:new_end]:
                witness = step.evidence.witness(step.tracks) if step.evidence else None
                before = left[0] if left else following
                if left and self.moves[left[0]].kind == step.move.kind:
                    yield Change("amend", step.move, left.pop(0)), witness
                else:
                    yield Change("insert" if before else "move", step.move, before), witness
            for id_ in left:
                yield Change("retract", target=id_), None
