"""What Undo and Redo would reverse, as a fold over a log's revisions.

Undo retracts every entry of a change, its retractions too. Redo retracts the Undo's entries.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.log.entries import Entry, Kind, Revision, Source


@dataclass(frozen=True, slots=True)
class Undoable:
    """One change to a game, whatever it took to store it."""

    revision: int  # the latest to make it, undo it or redo it
    source: Source
    kind: Kind
    entries: Sequence[Entry]
    undone_by: Sequence[Entry] = ()
    summary: str = ""  # as its Undo gave it


class UndoStack:
    def __init__(self) -> None:
        self.done: list[Undoable] = []
        self.undone: list[Undoable] = []

    def add(self, revision: Revision, entries: Sequence[Entry]) -> None:
        number, reverts = revision.number, revision.reverts
        if self._is_unmarked_undo(revision, entries):
            self.undone.append(replace(self.done.pop(), revision=number, undone_by=entries))
        elif revision.kind == "undo" and (change := _take(self.done, reverts)):
            self.undone.append(
                replace(change, revision=number, undone_by=entries, summary=revision.summary)
            )
        elif revision.kind == "redo" and (change := _take(self.undone, reverts)):
            self.done.append(replace(change, revision=number))
        else:
            self.undone.clear()
            self._add_change(Undoable(number, revision.source, revision.kind, entries))

    def _add_change(self, change: Undoable) -> None:
        if change.kind == "repair":  # before it the game did not play through
            self.done.clear()
        elif change.kind != "deal":
            self.done.append(change)
        elif self.done:  # a card is turned up because of the change before it
            self.done[-1] = replace(
                self.done[-1], entries=[*self.done[-1].entries, *change.entries]
            )

    def _is_unmarked_undo(self, revision: Revision, entries: Sequence[Entry]) -> bool:
        if not (self.done and is_unmarked_removal(revision, entries)):
            return False
        return {e.change.target for e in entries} == {e.id for e in self.done[-1].entries}


def is_unmarked_removal(revision: Revision, entries: Sequence[Entry]) -> bool:
    """All that an Undo left behind before revisions had kinds."""
    by_hand = not revision.kind and revision.source == "person"
    return by_hand and all(entry.change.action == "retract" for entry in entries)


def _take(changes: list[Undoable], revision: int | None) -> Undoable | None:
    places = (at for at in reversed(range(len(changes))) if changes[at].revision == revision)
    return None if (at := next(places, None)) is None else changes.pop(at)
