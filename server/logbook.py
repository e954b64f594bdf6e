"""One stored game: its log, and the state that follows from it."""

import json
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from rules.errors import IllegalMoveError
from rules.games import Game
from rules.log import Change, Source, drafted, moves_in_force, replay, undoing
from rules.ruling import Made
from server.errors import StorageError
from server.games import Setup
from server.storage.store import Store, Witnessed


class Logbook:
    def __init__(self, store: Store, id_: int) -> None:
        self.store, self.id, self.setup = store, id_, store.setup(id_)
        self.author = ""  # of the changes that people make next
        self._load()

    def _load(self) -> None:
        self.entries = self.store.entries(self.id, self.setup)
        try:
            self.moves = moves_in_force(self.entries)
            played = replay(self.setup.start(), self.moves)
            if played.illegal:
                raise played.illegal[1]
        except ValueError as error:
            raise StorageError(f"game {self.id} in {self.store.folder} is damaged") from error
        self.game: Game = played.game

    @property
    def revision(self) -> int:
        return self.entries[-1].revision if self.entries else 0

    @property
    def record(self) -> str:
        return self.setup.record(self.game, self.moves.values())

    def change_setup(self, setup: Setup) -> None:
        self.store.save_setup(self.id, setup)
        self.setup = setup

    @property
    def doubts(self) -> list[str]:
        """What was still being asked when the game was last played."""
        return list(json.loads(self.store.setting(f"doubts-{self.id}") or "[]"))

    @doubts.setter
    def doubts(self, texts: list[str]) -> None:
        if texts != self.doubts:
            self.store.save_setting(f"doubts-{self.id}", json.dumps(texts))

    def write(self, made: Sequence[Made], source: Source) -> None:
        """Stores the least changes that make these the moves in force."""
        if changes := list(self._changes(made)):
            self._append(changes, source)

    def amend(self, changes: Sequence[Change[Any]]) -> None:
        """Refused unless every later move still fits, so that none is dropped silently."""
        moves = moves_in_force(drafted(self.entries, changes))
        if illegal := replay(self.setup.start(), moves).illegal:
            number = list(moves).index(illegal[0]) + 1
            raise IllegalMoveError(f"move {number} would no longer fit: {illegal[1]}")
        if changes:
            self._append([(change, None) for change in changes], "person")

    def undo(self) -> int:
        """Returns the revision undone."""
        changes = undoing(self.entries)
        undone = next(entry.revision for entry in self.entries if entry.id == changes[0].target)
        self._append([(change, None) for change in changes], "person")
        return undone

    def _append(self, changes: Sequence[Witnessed], source: Source) -> None:
        author = self.author if source == "person" else ""
        self.store.append(self.id, self.revision + 1, source, author, changes)
        self._load()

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
