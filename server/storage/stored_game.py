"""One stored game, to read: its log, and the state that follows from it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice

from rules.errors import RuleError
from rules.interface import Move, Step
from rules.log.entries import Change, Entry, Kind, Revision, drafted, moves_in_force, standing
from rules.log.replay import Replay, replay
from rules.log.undo import Undoable, UndoStack
from rules.phrases import _, joined
from rules.records.doubts import with_doubts
from rules.records.record import write_record
from rules.referee import Referee, Result
from rules.referee.rates import Tally
from server.errors import StorageError
from server.storage.archive import Archive
from server.storage.doubts import StoredDoubt, still_open

NAMES: dict[Kind, str] = {
    "answer": _("the answer"),
    "acceptance": _("“Accept as it stands”"),
    "second-thought": _("the referee's second thought"),
    "correction": _("the correction"),
    "void": _("“That didn't count”"),
    "go-on": _("“Use the dice as they lie”"),
    "amendment": _("the changes on the timeline"),
}
MOVES_NAMED = 3
ASSUMED = _("The players accepted a die that nobody saw as the worst face for whoever threw it.")


class StoredGame:
    """A log that does not play through opens up to its last good move, and says so in `damage`."""

    def __init__(self, archive: Archive, id_: int) -> None:
        self.archive, self.id, self.setup = archive, id_, archive.setup(id_)
        try:
            self.start = self.setup.start()
        except RuleError as error:
            raise StorageError(
                _("game {game} in {folder} is damaged", game=id_, folder=archive.folder)
            ) from error
        self.entries: list[Entry] = []
        self.latest = Revision(0, "person", "")
        self.reverted: Revision | None = None  # the latest Undo or Redo
        self.second_thought: Revision | None = None  # the referee's latest
        self.stack = UndoStack()
        by_revision = defaultdict[int, list[Entry]](list)
        for entry in archive.entries(id_):
            by_revision[entry.revision].append(entry)
        for revision in archive.revisions(id_):
            self._add(revision, by_revision[revision.number])
        self.moves: dict[int, Move] = {}
        moves = moves_in_force(self.entries)
        played = replay(self.start, moves)
        self._stand_at(played, still_open(archive.doubts(id_), self.setup, played.steps))
        if played.fault:
            self.left_out = list(moves)[len(self.moves) :]
            self.damage = _(
                "This game is damaged at move {move} of {count} ({fault}), so it opens up to "
                "the move before.",
                move=len(self.moves) + 1,
                count=len(moves),
                fault=played.fault,
            )

    def _add(self, revision: Revision, entries: Sequence[Entry]) -> None:
        self.entries += entries
        self.latest = revision
        self.reverted = revision if revision.reverts else self.reverted
        if revision.kind == "second-thought":
            self.second_thought = revision
        self.stack.add(revision, entries)

    def _stand_at(self, played: Replay, doubts: Iterable[StoredDoubt]) -> None:
        self._played, self.game, self.steps = played, played.game, played.steps
        while len(self.moves) > played.known:
            self.moves.popitem()
        self.moves.update((step.id, step.move) for step in played.steps[played.known :])
        self.doubts = {stored.doubt.id: stored for stored in doubts}
        self.left_out, self.damage = list[int](), ""

    @property
    def revision(self) -> int:
        return self.latest.number

    @property
    def result(self) -> Result:
        return Result(self.game, [stored.doubt for stored in self.doubts.values()])

    def steps_of(self, entries: Iterable[int | None]) -> list[Step]:
        """Those that are in force. They are mostly the last, so the search starts there."""
        ids = {id_ for id_ in entries if id_ in self.moves}
        return [*islice((step for step in reversed(self.steps) if step.id in ids), len(ids))][::-1]

    @property
    def record(self) -> str:
        text = write_record(self.setup, self.moves.values())
        note = self.assumption and f"# {self.assumption}\n"
        return with_doubts(text, len(self.moves), self.result) + note

    @property
    def assumption(self) -> str:
        """For lists and exports, so that no made-up face passes for one that was seen."""
        accepted = (change for change in self.stack.done if change.kind == "acceptance")
        return ASSUMED if any(change.entries for change in accepted) else ""

    @property
    def undoable(self) -> Undoable | None:
        return self.stack.done[-1] if self.stack.done and not self.damage else None

    @property
    def redoable(self) -> Undoable | None:
        return self.stack.undone[-1] if self.stack.undone and not self.damage else None

    def resumed_referee(self, habits: Tally | None = None) -> Referee:
        """One that knows only what is stored."""
        by_people = (entry for entry in standing(self.entries) if entry.source == "person")
        final = {e.change.target if e.change.action == "amend" else e.id for e in by_people}
        moves = ((move, id_ in final) for id_, move in self.moves.items())
        return Referee.resume(self.setup, moves, self.result.doubts, habits)

    def drafted(self, changes: Sequence[Change]) -> tuple[list[Entry], dict[int, Move]]:
        """The log and the moves as a person's changes would leave them."""
        entries, left_out = drafted(self.entries, changes), set(self.left_out)
        return entries, {
            i: m for i, m in moves_in_force(entries).items() if m and i not in left_out
        }

    def describe(self, change: Undoable) -> str:
        """A change that is in force, as it would follow "Took back"."""
        steps = self.steps_of(
            e.change.target if e.change.action == "amend" else e.id for e in change.entries
        )
        moves = [*dict.fromkeys(s.before.describe(s.move) for s in steps[:MOVES_NAMED])]
        removed = sum(entry.change.action == "retract" for entry in change.entries)
        removals = (
            [_("{removed} removed", removed=removed)]
            if removed and change.kind == "amendment"
            else []
        )
        told = joined("; ", moves + ["…"] * (len(steps) > MOVES_NAMED) + removals)
        edited = not change.kind and any(e.change.action != "move" for e in change.entries)
        if name := NAMES.get(change.kind, _("the change") if edited else ""):
            return name + " (" + told + ")" if told else name
        if change.source == "camera":
            return (
                _("the camera's “{moves}”", moves=told)
                if told
                else _("the camera's removal of a move")
            )
        return _("“{moves}”", moves=told) if told else _("the removal of a move")
